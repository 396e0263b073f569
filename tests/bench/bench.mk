# `make bench` prints the table of docs/internals/performance.md. `./bootstrap packages bench` installs what it needs.
# PARTS picks some of: builds starts crowd frames scaling data lsp effects movers walkers bullets paths.

BENCH_PYTHON ?= /usr/bin/python3
BENCH_FOLDER ?= build/bench
RUNS ?= 3

.PHONY: bench

bench: all
	@PATH='$(abspath $(BIN))':"$$PATH" $(BENCH_PYTHON) -B tests/bench/bench.py $(BENCH_FOLDER) --runs $(RUNS) $(PARTS)
