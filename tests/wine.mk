# `make test-wine` runs the golden cases with trogc.exe and trogplay.exe, after `make VARIANT=windows`.

WINE_BIN := build/windows/wine

.PHONY: test-wine

$(WINE_BIN)/%:
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec wine "%s" "$$@"\n' '$(abspath build/windows/bin/$*.exe)' > $@
	@chmod +x $@

test-wine: $(WINE_BIN)/trogc $(WINE_BIN)/trogplay
	@WINEPREFIX="$${WINEPREFIX:-$$HOME/.wine}" WINEDEBUG=-all \
		$(MAKE) -s test ONLY='$(or $(ONLY),tests/golden)' PROGRAMS= TESTED_BIN=$(WINE_BIN) TESTED_VARIANT=windows
