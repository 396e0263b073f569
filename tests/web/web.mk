# `make test-web` tests the web player, which `./bootstrap players web` has built. NAME picks tests by a pattern.

.PHONY: test-web bench-web lint-web

test-web: all $(NODE_PACKAGES)
	node --test --test-reporter=spec $(if $(NAME),--test-name-pattern='$(NAME)') tests/web/*_test.js

LOVE_JS := build/bench/love-js/node_modules/love.js/index.js

$(LOVE_JS):
	npm install --prefix build/bench/love-js --ignore-scripts --no-audit --no-fund love.js@11.4.1

bench-web: all $(NODE_PACKAGES) $(LOVE_JS)
	@node tests/web/start_bench.js $(LOVE_JS) $(RUNS)

lint: lint-web

lint-web: $(if $(filter runtime/player/web/%,$(LINTED_JAVASCRIPT)),$(NODE_PACKAGES))
	@$(if $(filter runtime/player/web/%,$(LINTED_JAVASCRIPT)),$(NODE_BIN)/tsc --project tests/web)
