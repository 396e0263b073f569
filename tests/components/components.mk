# `make new-component` shows that the architecture page's component is all that a new one takes. A new member of
# Object means compiling everything again, which is why `make test` leaves it out.

NEW_COMPONENT := build/new-component

.PHONY: new-component

new-component:
	@python3 -B tests/components/new_component.py add $(NEW_COMPONENT)
	@$(MAKE) -s -C $(NEW_COMPONENT) VARIANT=release CFLAGS=-O0 WERROR=1 all
	@python3 -B tests/components/new_component.py play $(NEW_COMPONENT)
