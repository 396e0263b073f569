# What the tests of packs and of the HML share. It goes ahead of the archive, whose functions it calls.
PACK_FIXTURES := $(call objects,tests/formats/pack/pack_fixture.c tests/hml/mock_host.c)
$(BUILD)/run-tests: private LINK += $(PACK_FIXTURES)
$(BUILD)/run-tests: $(BUILD)/pack_fixtures_built.list

# A .list is left out of the link, so this has the tests linked again without naming the objects twice.
$(BUILD)/pack_fixtures_built.list: $(PACK_FIXTURES)
	@touch $@
