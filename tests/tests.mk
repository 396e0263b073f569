# `make test`. ONLY narrows it to some folders, test sources or .case files.

TEST_SUPPORT := $(call files,tests/support,*.c)
ALL_TEST_SOURCES := $(call files,tests,*_test.c)
GOLDEN_CASES := $(if $(ONLY),$(call files,$(ONLY),*.case))
TEST_SOURCES := $(sort $(call files,$(or $(ONLY),tests),*_test.c) $(if $(GOLDEN_CASES),tests/golden_test.c))
# What the tests run, besides the test program. PROGRAMS= leaves it out, for tests that need none.
PROGRAMS ?= all
TESTED_BIN ?= $(BIN)
TESTED_VARIANT ?= $(VARIANT)
TROG_TEST_DATA ?= $(abspath ../shared/data)
SANITIZER_LOG := $(abspath $(BUILD))/sanitizer-report
LIST_tests = $(TEST_SOURCES)

.PHONY: test

$(BUILD)/run-tests: $(call objects,$(TEST_SOURCES) $(TEST_SUPPORT)) $(ARCHIVE) $(BUILD)/tests.list
	$(LINK) -o $@ $(filter-out %.list,$^) $(call libraries,$(COMPILER_PACKAGES) sdl2 criterion)

# Sanitizers write to files, so that a report fails the run even where it comes from a program that a test
# expects to fail, or after a test has passed. One that a test kills during its leak check leaves a line that is no report.
test: $(BUILD)/run-tests $(PROGRAMS)
	@rm -f $(SANITIZER_LOG).*
	@TROG_BIN='$(abspath $(TESTED_BIN))' TROG_BUILD='$(abspath $(BUILD))' TROG_VARIANT=$(TESTED_VARIANT) TROG_TEST_DATA='$(TROG_TEST_DATA)' \
		TROG_GOLDEN_CASES='$(GOLDEN_CASES)' TROG_GOLDEN_UPDATE='$(UPDATE)' \
		ASAN_OPTIONS='log_path=$(SANITIZER_LOG):allocator_may_return_null=1' \
		UBSAN_OPTIONS='log_path=$(SANITIZER_LOG):print_stacktrace=1' TSAN_OPTIONS='log_path=$(SANITIZER_LOG)' \
		$(BUILD)/run-tests $(TEST_OPTIONS); status=$$?; \
	for report in $(SANITIZER_LOG).*; do \
		if grep -qsv 'Unable to get registers from thread' "$$report"; then head -n 40 "$$report"; status=1; fi; \
	done; exit $$status
