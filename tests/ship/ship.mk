# The tests of the installed product use a real `make install`, into the build folder.

.PHONY: installed

installed: all library manuals
	@rm -rf $(BUILD)/installed
	@$(MAKE) -s install PREFIX='$(abspath $(BUILD))/installed' DESTDIR=

ifneq ($(filter tests/ship/%,$(TEST_SOURCES)),)
test: manuals $(if $(filter release,$(VARIANT)),installed)
endif
