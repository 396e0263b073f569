# trogc loads these libraries when it first calls them: most runs need none, and loading them all takes as long as a
# build with no change. See docs/internals/compiler.md. `DELAYED_LIBRARIES=` links them in the ordinary way.

DELAYED_LIBRARIES ?= sndfile mpg123 theoradec vorbis ogg freetype harfbuzz harfbuzz-subset png16 jpeg webpdemux exif \
	microhttpd minizip zstd z pcre2-8 expat
# Sanitizers must know every library from the start, and a port has its own linked in.
DELAYED_STUBS := $(if $(filter release,$(VARIANT)),$(BUILD)/delayed/stubs.o)
LIST_delayed = $(DELAYED_LIBRARIES)

# trogc with an ordinary link, which shows what it takes from each library.
$(BUILD)/delayed/trogc: $(BUILD)/trogc/cli/main.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))

$(BUILD)/delayed/imports.inc: scripts/list-imports $(BUILD)/delayed/trogc $(BUILD)/delayed.list
	sh scripts/list-imports $(BUILD)/delayed/trogc $(DELAYED_LIBRARIES) > $@

$(BUILD)/delayed/stubs.o: packaging/delayed_stubs.S $(BUILD)/delayed/imports.inc
	$(CC) -iquote $(@D) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BIN)/trogc$(EXE): $(DELAYED_STUBS)
