# `make fuzz` runs each libFuzzer target, or those in TARGETS, for FUZZ_SECONDS; with -j, several at once. What it
# learns stays in build/fuzz/corpus/. Copy a finding from build/fuzz/findings/ to tests/fuzz/seeds/NAME/, and every
# `make test` replays it.

FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang

.PHONY: fuzz

fuzz:
	$(MAKE) VARIANT=fuzz CC='$(FUZZ_CC)' $(addprefix run-fuzzer-,$(or $(TARGETS),$(FUZZ_TARGETS)))

$(BUILD)/fuzzer-%: $(BUILD)/tests/fuzz/fuzz_%.o $(ARCHIVE)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))

run-fuzzer-%: $(BUILD)/fuzzer-% FORCE
	@mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=60 -rss_limit_mb=4096 -max_len=8192 \
		-artifact_prefix=$(BUILD)/findings/$*- $(BUILD)/corpus/$* tests/fuzz/seeds/$* > $(BUILD)/$*.log 2>&1 \
		|| { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

$(BUILD)/replay-%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))

ifneq ($(filter tests/fuzz/%,$(TEST_SOURCES)),)
test: $(FUZZ_TARGETS:%=$(BUILD)/replay-%)
endif
