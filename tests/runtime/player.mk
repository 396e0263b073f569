# A player that is linked from the runtime and the files of runtime/player itself, and none of its folders.

$(BUILD)/bare-player: $(call objects,tests/runtime/player/bare_player.c $(filter-out %/sdl_loaded.c,$(wildcard runtime/player/*.c)) $(LIBRARY_SOURCES)) \
		$(BUILD)/generated/embedded_error_logs.o
	$(LINK) -o $@ $^ $(call libraries,$(PLAYER_PACKAGES))

ifneq ($(filter tests/runtime/player/core_test.c,$(TEST_SOURCES)),)
test: $(BUILD)/bare-player
endif
