# The ready-made players. `./bootstrap players TARGET` builds the libraries, and then runs `make player VARIANT=TARGET`.
#
# build/players/TARGET/ holds what an export copies: the program, and Licences/. A target whose player is more than
# one program has packaging/players/TARGET.mk, which adds files to `player` or gives PLAYER_PROGRAM a rule of its own.

READY_PLAYERS := $(wildcard $(PORTS:%=build/players/%))

ifneq ($(PORT),)
PLAYER_FOLDER := build/players/$(PORT)
PLAYER_PROGRAM := $(PLAYER_FOLDER)/trogplay$(EXE)
PLAYER_OBJECTS := $(call objects,$(LIBRARY_SOURCES) $(filter-out %/main.c,$(PLAYER_SOURCES))) \
	$(BUILD)/generated/embedded_error_logs.o

.PHONY: player
player: $(PLAYER_PROGRAM) $(PLAYER_FOLDER)/Licences/NOTICES.txt

# Without the compiler, which would take as long again to build.
$(BUILD)/player.a: $(PLAYER_OBJECTS) $(BUILD)/sources.list
	@rm -f $@
	@$(AR) qcs $@ $(PLAYER_OBJECTS)

$(PLAYER_FOLDER)/trogplay $(PLAYER_FOLDER)/trogplay.exe: $(BUILD)/runtime/player/trogplay/main.o $(BUILD)/player.a \
		$(BUILD)/port.mk
	@mkdir -p $(@D)
	$(LINK) $(PLAYER_LDFLAGS) -s -o $@ $(filter %.o %.a,$^) $(libraries)

$(PLAYER_FOLDER)/Licences/NOTICES.txt: $(BUILD)/NOTICES.txt
	install -D -m 644 $< $@

-include packaging/players/$(PORT).mk
endif
