# Builds the programs into bin/ and everything else into build/. docs/internals/contributing.md lists the targets.

PREFIX ?= /usr/local
CFLAGS ?= -O2 -g1
PKG_CONFIG ?= pkg-config
VARIANT ?= release
# The folder in base/platform/ that talks to the system.
PLATFORM ?= posix
VERSION := $(shell sed -n 's/.*TROG_VERSION "\(.*\)"/\1/p' base/version.h)

# Each variant has its own folder, so none needs a `make clean` first.
BUILD := build/$(VARIANT)
BIN := $(if $(filter release,$(VARIANT)),bin,$(BUILD)/bin)
FLAGS_sanitize := -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
FLAGS_thread := -O1 -fsanitize=thread
FLAGS_coverage := -O0 --coverage -fprofile-update=atomic
FLAGS_fuzz := -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

# A variant that is named after a file in packaging/players/targets/ is a port. It takes its compiler and libraries
# from what `./bootstrap players` has written, where the others ask the system.
PORTS := $(basename $(notdir $(wildcard packaging/players/targets/*.sh)))
PORT := $(filter $(PORTS),$(VARIANT))
ifneq ($(PORT),)
include $(or $(wildcard $(BUILD)/port.mk),$(error run ./bootstrap players $(PORT) first))
endif

LUA := $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua,$(shell $(PKG_CONFIG) --exists $(name) && echo $(name))))
LIBRARY_PACKAGES := zlib libdeflate libxxhash libpng sndfile freetype2 theoradec vorbis ogg sqlite3 expat jansson \
	libutf8proc libmpg123 harfbuzz fribidi $(LUA)
COMPILER_PACKAGES := $(LIBRARY_PACKAGES) harfbuzz-subset libzstd libmicrohttpd libpcre2-8 minizip libjpeg libwebpdemux libexif
PLAYER_PACKAGES := $(LIBRARY_PACKAGES) sdl2
# See packaging/portable.mk. Only that Lua calls base/lua_calls.c, and so the linker is asked for it by name.
PORTABLE_LUA := $(if $(PORT),,$(BUILD)/portable/lua.a)
libraries = -u portable_snprintf \
	$(or $(PORT_ARCHIVES),$(PORTABLE_LUA) -Wl$(COMMA)--as-needed $(shell $(PKG_CONFIG) --libs $(1)) -lunistring) -lm $(LDLIBS)
COMMA := ,

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(if $(WERROR),-Werror)
# Contracting a * b + c would round differently from one processor to the next, and play must not.
LANGUAGE := -std=c11 -Werror=implicit-function-declaration -ffp-contract=off -iquote . -iquote $(BUILD)/generated \
	$(or $(PORT_FLAGS),$(patsubst -I%,-isystem %,$(filter-out -D_REENTRANT -pthread,$(shell $(PKG_CONFIG) --cflags $(COMPILER_PACKAGES) sdl2)))) \
	$(if $(TROG_MAX_SCENES),-DTROG_MAX_SCENES=$(TROG_MAX_SCENES))
# Only the platform's folder and the tests see what the C library declares beyond ISO C. Either flag that is
# filtered out above would declare some of it everywhere.
system_flags = $(if $(filter base/platform/posix/% tests/%,$(1)),-D_GNU_SOURCE -pthread)$(if \
	$(filter base/platform/web/%,$(1)),-D_GNU_SOURCE)
COMPILE := $(CC) $(LANGUAGE) $(WARNINGS) $(if $(PORT),,-fPIC -fvisibility=hidden) $(CPPFLAGS) $(CFLAGS) $(FLAGS_$(VARIANT))
LINK := $(CC) $(if $(PORT),,-pthread) $(CFLAGS) $(FLAGS_$(VARIANT)) $(LDFLAGS)

files = $(sort $(if $(wildcard $(1)),$(shell find $(wildcard $(1)) -name node_modules -prune -o -type f -name '$(2)' -print)))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

# A port has SDL linked in, and any other build loads the system's.
PLAYER_SOURCES := $(filter-out runtime/player/web/% runtime/player/sdl_$(if $(PORT),loaded,linked).c,$(call files,runtime/player,*.c))
OTHER_PLATFORMS := $(filter-out base/platform/$(PLATFORM)/%,$(wildcard base/platform/*/*.c))
LIBRARY_SOURCES := $(filter-out runtime/player/% $(OTHER_PLATFORMS),$(call files,base formats hml runtime,*.c))
COMPILER_SOURCES := $(call files,trogc editor,*.c)
SOURCES := $(LIBRARY_SOURCES) $(COMPILER_SOURCES) $(PLAYER_SOURCES)
COMMANDS := $(sort $(basename $(notdir $(wildcard trogc/cli/commands/*.c editor/commands/*.c))))

# Folders that are built into the programs: see base/embedded.h.
EMBEDDED := error_logs new_project editor_page licence code_editor
FOLDER_error_logs := errorlogs-template
FOLDER_new_project := trogc/new-project
FOLDER_editor_page := editor/page
FOLDER_licence := LICENSE

# The programs and the tests all link from one archive, and each takes only what it calls.
ARCHIVE := $(BUILD)/everything.a
ARCHIVE_OBJECTS := $(call objects,$(filter-out %/main.c,$(SOURCES))) $(EMBEDDED:%=$(BUILD)/generated/embedded_%.o)

.PHONY: all objects run clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(BIN)/trogc$(EXE) $(BIN)/trogplay$(EXE)

objects: $(call objects,$(SOURCES))

# packaging/delayed.mk adds an object.
$(BIN)/trogc$(EXE): $(BUILD)/trogc/cli/main.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(ARCHIVE) $(call libraries,$(COMPILER_PACKAGES))

# An exported game is this program with its libraries in lib/ beside it. The old kind of search path (RPATH) also
# serves the libraries that those need.
$(BIN)/trogplay: $(BUILD)/runtime/player/trogplay/main.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib' -o $@ $^ $(call libraries,$(PLAYER_PACKAGES))

$(ARCHIVE): $(ARCHIVE_OBJECTS) $(PORTABLE_LUA) $(BUILD)/sources.list
	@rm -f $@
	@$(AR) qcs $@ $(ARCHIVE_OBJECTS)

# To add two Vectors at once, GCC stores their halves and loads them whole, which stalls the processor.
$(BUILD)/runtime/physics/%.o: private COMPILE += -fno-tree-slp-vectorize

$(BUILD)/%.o: %.c $(BUILD)/flags.list
	@mkdir -p $(@D)
	$(COMPILE) $(call system_flags,$<) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(BUILD)/flags.list
	$(COMPILE) -c -o $@ $<

$(BUILD)/generated/embedded_%.c: scripts/embed $$(call files,$$(FOLDER_$$*),*) $(BUILD)/embedded_%.list
	@mkdir -p $(@D)
	sh scripts/embed embedded_$* $(FOLDER_$*) > $@

$(BUILD)/trogc/cli/main.o: $(BUILD)/generated/commands.inc
$(BUILD)/generated/commands.inc: $(BUILD)/commands.list
	@mkdir -p $(@D)
	@for name in $(COMMANDS); do echo "COMMAND($$name)"; done > $@

$(BUILD)/formats/rules/rules.o: $(BUILD)/generated/rule_tables.inc
$(BUILD)/generated/rule_tables.inc: $(BUILD)/rules.list
	@mkdir -p $(@D)
	@for table in $(LIST_rules); do echo "#include \"$$table\""; done > $@

# A .list file changes only when its words do, which rebuilds what depends on flags or on a set of files.
LIST_flags = $(COMPILE)
LIST_sources = $(SOURCES)
LIST_rules = $(filter-out %/rules.h,$(sort $(wildcard formats/rules/*.h))) base/system_rules.h
LIST_commands = $(COMMANDS)
$(foreach set,$(EMBEDDED),$(eval LIST_embedded_$(set) = $$(call files,$(FOLDER_$(set)),*)))
$(BUILD)/%.list: FORCE
	@mkdir -p $(@D)
	@echo '$(LIST_$*)' | cmp -s - $@ || echo '$(LIST_$*)' > $@

run: all
	@sh scripts/play-quest $(BIN)

clean:
	rm -rf bin build

include $(wildcard tests/tests.mk) $(filter-out tests/tests.mk,$(wildcard tests/*.mk tests/*/*.mk packaging/*.mk))
-include $(call files,$(BUILD),*.d)
