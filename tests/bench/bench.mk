# `make bench` prints the table of docs/internals/performance.md. `./bootstrap packages bench` installs what it needs.
# PARTS picks some of: builds starts crowd frames scaling data lsp effects drawing gpu movers walkers bullets paths.

BENCH_PYTHON ?= /usr/bin/python3
BENCH_FOLDER ?= build/bench
RUNS ?= 3
PIXMAN_FLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags pixman-1))

.PHONY: bench

$(BUILD)/tests/bench/drawing.o: private COMPILE += $(PIXMAN_FLAGS)
$(BUILD)/tidy/tests/bench/drawing.c.passed: private LANGUAGE += $(PIXMAN_FLAGS)
$(BUILD)/bench-drawing: $(BUILD)/tests/bench/drawing.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(call libraries,$(LIBRARY_PACKAGES) pixman-1)

bench: all $(if $(filter drawing,$(or $(PARTS),drawing)),$(BUILD)/bench-drawing)
	@PATH='$(abspath $(BIN)):$(abspath $(BUILD))':"$$PATH" $(BENCH_PYTHON) -B tests/bench/bench.py $(BENCH_FOLDER) --runs $(RUNS) $(PARTS)
