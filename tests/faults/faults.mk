# Copies of the programs whose allocations and system calls can be made to fail. `make test` tries a sample of the
# faults, and `make faults` all of them. Even the release copies look for leaks at exit, which costs little.

FAILING := $(BUILD)/failing
FAILING_PROGRAMS := $(FAILING)/trogc $(FAILING)/trogplay
LINK_FAILING = $(LINK) $(if $(filter release,$(VARIANT)),-fsanitize=leak) \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))
INTERRUPT := PATH='$(abspath $(FAILING))':"$$PATH" python3 -B tests/faults/interrupt.py --jobs $$(getconf _NPROCESSORS_ONLN)

.PHONY: failing-programs faults kills

failing-programs: $(FAILING_PROGRAMS)

$(FAILING)/trogc: $(BUILD)/trogc/cli/main.o $(BUILD)/tests/faults/failing_system.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK_FAILING)

$(FAILING)/trogplay: $(BUILD)/runtime/player/trogplay/main.o $(BUILD)/tests/faults/failing_system.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK_FAILING)

faults: failing-programs
	$(INTERRUPT) fail $(SCENARIOS)

kills: failing-programs
	$(INTERRUPT) kill $(SCENARIOS)

ifneq ($(filter tests/faults/% tests/golden/system/%,$(TEST_SOURCES) $(GOLDEN_CASES)),)
test: failing-programs
endif
