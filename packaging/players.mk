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
player: $(PLAYER_PROGRAM) $(addprefix $(PLAYER_FOLDER)/Licences/,NOTICES.txt source.tar.xz)

# Without the compiler, which would take as long again to build.
$(BUILD)/player.a: $(PLAYER_OBJECTS) $(BUILD)/sources.list
	@rm -f $@
	@$(AR) qcs $@ $(PLAYER_OBJECTS)

$(PLAYER_FOLDER)/trogplay $(PLAYER_FOLDER)/trogplay.exe: PORT_ARCHIVES = $(PLAYER_ARCHIVES)
$(PLAYER_FOLDER)/trogplay $(PLAYER_FOLDER)/trogplay.exe: $(BUILD)/runtime/player/trogplay/main.o $(BUILD)/player.a \
		$(BUILD)/port.mk
	@mkdir -p $(@D)
	$(LINK) $(PLAYER_LDFLAGS) -s -o $@ $(filter %.o,$^) $(filter %.a,$^) $(libraries)

$(PLAYER_FOLDER)/Licences/NOTICES.txt: $(BUILD)/NOTICES.txt
	install -D -m 644 $< $@

# The LGPL lets a program link a library statically if its users get the means to link it again: see LGPL.txt.
RELINKED := $(call files,base formats hml runtime packaging errorlogs-template,*) scripts/embed Makefile bootstrap LICENSE
archive_sources = tar -c --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=go-w --exclude=.pc $(1) | xz -e
# The libraries' manuals, tests, other programs and generated build files, which the recipes do not use.
NOT_RELINKED := NEWS* ChangeLog CHANGELOG.md Makefile.in aclocal.m4 configure build m4 doc docs man* examples ports \
	programs tests src/tests src/libout123 src/libsyn123 src/libmpg123/*.S src/mpg123* src/out123* cmake CMakeLists.txt debian/changelog debian/patches
$(PLAYER_FOLDER)/Licences/source.tar.xz: $(RELINKED) $(BUILD)/port.mk
	@mkdir -p $(@D)
	$(call archive_sources,$(NOT_RELINKED:%=--exclude='tree/%') --exclude='mpg123/tree/src/[!cl]*.c' \
		$(RELINKED) $(LGPL_SOURCES)) > $@

-include packaging/players/$(PORT).mk
endif

.PHONY: dist-windows
dist-windows:
	$(MAKE) VARIANT=windows tools-zip
