# A trogc and a trogplay in which a few of today's rows hold only from edition 2027: a field (`opacity`), a read-only
# field (`width`), a method (`drop`), a handler (`message`) and a rule (`misspelt-handler`). Existing rows need no new
# code behind them. An object's `category` needs pack version 2.
# Only the three tables are compiled again; their objects then hide those in the archive.
LATER := $(BUILD)/later-edition
LATER_ROWS := ("object", "opacity"\|("object", "width"\|METHOD("drop"\|("handler", "message"

$(LATER)/tables.o: $(ARCHIVE) tests/editions/editions.mk
	@mkdir -p $(@D)/formats/api $(@D)/formats/rules
	@sed '/$(LATER_ROWS)/s/\.", */&.since = 2027, /; /$(LATER_ROWS)/s/\."),$$/.", .since = 2027),/' \
		formats/api/script_api_game.inc > $(@D)/formats/api/script_api_game.inc
	@sed '/^RULE(misspelt_handler/,/")$$/s/")$$/", .since = 2027)/' formats/rules/script.h > $(@D)/formats/rules/script.h
	@sed 's/{FIELD(Object, category,[^)]*),/& .pack_version = 2,/' formats/schema/object.c > $(@D)/object.c
	$(CC) -iquote $(@D) $(LANGUAGE) -fPIC -r -o $@ formats/api/script_api.c formats/rules/rules.c $(@D)/object.c

$(LATER)/trogc: $(BUILD)/trogc/cli/main.o $(LATER)/tables.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))

$(LATER)/trogplay: $(BUILD)/runtime/player/trogplay/main.o $(LATER)/tables.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(call libraries,$(PLAYER_PACKAGES))

ifneq ($(filter tests/editions/%,$(TEST_SOURCES)),)
test: $(LATER)/trogc $(LATER)/trogplay
endif
