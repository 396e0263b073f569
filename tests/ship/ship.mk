# The tests of the installed product use a real `make install`, into the build folder.

.PHONY: staged

staged: all library manuals
	@rm -rf $(BUILD)/staged
	@$(MAKE) -s install PREFIX='$(abspath $(BUILD))/staged' DESTDIR=

ifneq ($(filter tests/ship/%,$(TEST_SOURCES)),)
test: manuals $(if $(filter release,$(VARIANT)),staged)
endif
