# `make lint` checks every language in the project, and `make format` lays out the C. ONLY narrows both.

LINTED := $(or $(ONLY),base formats hml runtime trogc editor tests examples tools scripts packaging)
LINTED_C := $(call files,$(LINTED),*.c)
# `make lint-windows` takes the first of these. The second compiles only within the source of utf8proc.
TIDIED_C := $(filter-out base/platform/windows/% packaging/players/trim_utf8proc.c,$(LINTED_C))
LINTED_HEADERS := $(call files,$(LINTED),*.h)
# Samples and seeds are stored inputs: some are frozen, and some are wrong on purpose.
LINTED_LUA := $(filter-out tests/samples/% tests/fuzz/seeds/% tests/frozen/%,$(call files,$(LINTED),*.lua))
LINTED_PYTHON := $(call files,$(LINTED),*.py)
TYPED_PYTHON := $(filter-out tests/%,$(LINTED_PYTHON))

.PHONY: lint lint-layout lint-includes lint-lua lint-python lint-shell format

lint: lint-layout lint-includes lint-lua lint-python lint-shell $(TIDIED_C:%=$(BUILD)/tidy/%.passed)

lint-layout:
	@$(if $(LINTED_C)$(LINTED_HEADERS),clang-format --dry-run -Werror $(LINTED_C) $(LINTED_HEADERS))

lint-includes:
	@python3 scripts/check_includes.py

lint-lua:
	@$(if $(LINTED_LUA),luacheck --quiet $(LINTED_LUA))

lint-python:
	@$(if $(LINTED_PYTHON),flake8 --max-line-length 120 $(LINTED_PYTHON))
	@$(if $(TYPED_PYTHON),mypy --strict --cache-dir $(BUILD)/mypy $(TYPED_PYTHON))

lint-shell:
	@$(if $(ONLY),,shellcheck bootstrap $(wildcard .ci/* packaging/players/build packaging/players/*.sh packaging/players/targets/*) \
		tools/arena_bot/record $(filter-out %.py,$(call files,scripts,*)))

$(BUILD)/tidy/%.passed: % .clang-tidy $(LINTED_HEADERS) | $(BUILD)/generated/commands.inc $(BUILD)/generated/rule_tables.inc
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(call system_flags,$<) -Xclang -analyzer-config -Xclang max-nodes=4000 > $@.log 2>&1 \
		|| { cat $@.log; exit 1; }
	@touch $@

format:
	clang-format -i $(LINTED_C) $(LINTED_HEADERS)
