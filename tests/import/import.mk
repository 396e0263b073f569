# `make compare-imports` checks imported maps against their editors' own pictures: see docs/internals/contributing.md.
# ONLY narrows it to the maps whose path holds that text.

.PHONY: compare-imports

$(BUILD)/png-difference: $(BUILD)/tests/import/png_difference.o
	$(LINK) -o $@ $^ $(call libraries,libpng)

compare-imports: all $(BUILD)/png-difference
	python3 tests/import/compare_with_editors.py --programs $(BIN) --difference $(BUILD)/png-difference \
		--data '$(TROG_TEST_DATA)' --work $(BUILD)/compare-imports --only '$(ONLY)'
