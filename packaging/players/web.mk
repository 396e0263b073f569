# The web player: WebAssembly modules, the page that plays one in a browser, and the script that plays one in Node.

WEB := runtime/player/web
# These need SDL, sockets, SQLite or Expat.
NOT_ON_THE_WEB := $(addprefix runtime/player/,sdl% window% gamepads% link/% trogplay/%) hml/save_database.c \
	formats/document/convert/% formats/link/message.c formats/link/client.c
WEB_OBJECTS := $(call objects,$(filter-out $(NOT_ON_THE_WEB),$(LIBRARY_SOURCES) $(PLAYER_SOURCES))) \
	$(BUILD)/generated/embedded_error_logs.o
WEB_FILES := $(patsubst $(WEB)/%,$(PLAYER_FOLDER)/%,$(filter-out %/protocol.js,$(wildcard $(WEB)/page/*)) \
	$(WEB)/trogplay.js $(WEB)/package.json)
# The stack is as large as Linux's. It comes first in memory, so that overrunning it traps. Some files of $(WEB)
# define functions that an archive has too, and the linker takes the first.
WEB_LDFLAGS := -Oz --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4gb -sINITIAL_MEMORY=32mb \
	-sSTACK_SIZE=8mb -Wl,--stack-first,--allow-multiple-definition -Wno-version-check

# Decoders are most of the download, so there are several modules, and trogc/export/web_module.c picks the smallest that
# plays a game. They are linked from the same objects. Calls into a library that is left out become idle imports.
WEB_MODULES := basic sounds fonts shaped full
LEFT_OUT_basic := brotli harfbuzz freetype mpg123 opus flac
LEFT_OUT_sounds := brotli harfbuzz freetype
LEFT_OUT_fonts := brotli harfbuzz fribidi unistring
LEFT_OUT_shaped := brotli libpng zlib
$(patsubst %,$(BUILD)/%.wasm,$(filter-out full,$(WEB_MODULES))): $(BUILD)/$(WEB)/browser_only.o
$(BUILD)/shaped.wasm: $(BUILD)/$(WEB)/usual_fonts.o

player: $(WEB_FILES) $(WEB_MODULES:%=$(PLAYER_FOLDER)/%.wasm.gz)

# A step's time goes into these. The rest is compiled for size.
$(addprefix $(BUILD)/runtime/,draw/% physics/% world/% audio/% script/% sandbox/% components/%): COMPILE += -Os
$(BUILD)/runtime/draw/spans_wasm.o $(BUILD)/runtime/draw/render_light.o: private COMPILE += -O2 -msimd128

$(BUILD)/web.a: $(WEB_OBJECTS) $(BUILD)/sources.list
	@rm -f $@
	@$(AR) qcs $@ $(WEB_OBJECTS)

$(BUILD)/%.wasm: $(patsubst %,$(BUILD)/$(WEB)/%.o,main window webgl save_files vorbis_windows) \
		$(BUILD)/packaging/players/left_out.o $(BUILD)/web.a $(BUILD)/port.mk packaging/players/web.mk
	$(LINK) $(WEB_LDFLAGS) $(if $(LEFT_OUT_$*),-sERROR_ON_UNDEFINED_SYMBOLS=0 -Wl$(COMMA)--allow-undefined) -o $@ \
		$(filter %.o,$^) $(BUILD)/web.a $(filter-out $(foreach name,$(LEFT_OUT_$*),%/lib$(name).a),$(libraries))

$(PLAYER_FOLDER)/%.wasm.gz: $(BUILD)/%.wasm
	@mkdir -p $(@D)
	zopfli --i3 -c $< > $@

$(WEB_FILES): $(PLAYER_FOLDER)/%: $(WEB)/%
	@install -D -m 644 $< $@
