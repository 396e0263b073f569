# What the tests of packs and of the HML share.
$(BUILD)/run-tests: $(call objects,tests/formats/pack/pack_fixture.c tests/hml/mock_host.c)
