# `make test-web` tests the web player, which `./bootstrap players web` has built. NAME picks tests by a pattern.

.PHONY: test-web lint-web

test-web: all $(NODE_PACKAGES)
	node --test --test-reporter=spec $(if $(NAME),--test-name-pattern='$(NAME)') tests/web/*_test.js

lint: lint-web

lint-web: $(if $(filter runtime/player/web/%,$(LINTED_JAVASCRIPT)),$(NODE_PACKAGES))
	@$(if $(filter runtime/player/web/%,$(LINTED_JAVASCRIPT)),$(NODE_BIN)/tsc --project tests/web)
