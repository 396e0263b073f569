# The editor's page: its linters, and what its test in a browser needs. Neither is needed to build or run it.

NODE_FOLDER := build/node
NODE_PACKAGES := $(NODE_FOLDER)/installed
NODE_BIN := $(NODE_FOLDER)/node_modules/.bin
LINTED_JAVASCRIPT = $(call files,$(LINTED),*.js)

.PHONY: lint-javascript node-packages

$(NODE_PACKAGES): tests/editor/package.json tests/editor/package-lock.json
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
	@touch $@

node-packages: $(NODE_PACKAGES)

lint: lint-javascript

lint-javascript: $(if $(LINTED_JAVASCRIPT),$(NODE_PACKAGES))
	@$(if $(LINTED_JAVASCRIPT),$(NODE_BIN)/eslint --config tests/editor/eslint.config.js $(LINTED_JAVASCRIPT))
	@$(if $(LINTED_JAVASCRIPT),$(NODE_BIN)/tsc --project tests/editor)
	@$(if $(LINTED_JAVASCRIPT),$(NODE_BIN)/tsc --project tests/lsp)

# A trogc with one more member and one more row in the placement's table, and the same page. Only the files
# that handle placements are compiled again, and the field stays out of packs so that the usual trogplay serves.
NEW_ROW := $(BUILD)/new-row
NEW_ROW_SOURCES = $(filter-out formats/schema/scene.c,$(shell grep -rlE --include='*.c' 'Placement|objects\.items' formats trogc editor))
$(NEW_ROW)/trogc: $(BUILD)/trogc/cli/main.o $(ARCHIVE)
	@mkdir -p $(@D)/formats/schema
	@sed 's/^} Placement;/int32_t glow; &/' formats/schema/scene.h > $(@D)/formats/schema/scene.h
	@sed 's/{FIELD(Placement, name,/{FIELD(Placement, glow, 60, "glow", FIELD_INTEGER), RANGE(0, 90), .step = 5, .flags = FIELD_TEXT_ONLY, .group = "Light"},&/' \
		formats/schema/scene.c > $(@D)/scene.c
	$(CC) -iquote $(@D) $(LANGUAGE) $(LDFLAGS) -o $@ $(@D)/scene.c $(NEW_ROW_SOURCES) $^ $(call libraries,$(COMPILER_PACKAGES))

# Without a browser or npm, or if the packages cannot be fetched, the test says so: see require_tool.
ifneq ($(and $(filter release,$(VARIANT)),$(filter tests/editor/browser_test.c,$(TEST_SOURCES))),)
ifneq ($(shell command -v npm > /dev/null && { command -v chromium || command -v chromium-browser || command -v firefox-esr || command -v firefox; }),)
.PHONY: try-node-packages
try-node-packages:
	-@$(MAKE) -s node-packages
test: try-node-packages $(NEW_ROW)/trogc
endif
endif
