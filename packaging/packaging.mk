# The library, the generated manuals, and the ways to ship: install, dist and deb.

LIBDIR ?= $(PREFIX)/lib
SHARE := $(DESTDIR)$(PREFIX)/share
SHARED_LIBRARY := libtroglodyte.so.$(firstword $(subst ., ,$(VERSION)))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/generated/embedded_error_logs.o
MANUALS := $(addprefix $(BUILD)/manuals/,trogc.1 trogplay.1 trogc.bash trogc.zsh troglodyte.lua)
GENERATED_DOCS := commands.md rules.md lua-reference.md
DIST := troglodyte-$(VERSION)

.PHONY: library manuals docs install dist deb

library: $(BUILD)/$(SHARED_LIBRARY) $(BUILD)/libtroglodyte.a
manuals: $(MANUALS) $(GENERATED_DOCS:%=$(BUILD)/manuals/%)

$(BUILD)/$(SHARED_LIBRARY): $(LIBRARY_OBJECTS) $(PORTABLE_LUA)
	$(LINK) -shared -Wl,-soname,$(SHARED_LIBRARY),--version-script,packaging/libtroglodyte.map -o $@ $^ \
		$(call libraries,$(LIBRARY_PACKAGES))

# One object whose inner names are local, so that they cannot clash with a game's own.
$(BUILD)/libtroglodyte.a: $(LIBRARY_OBJECTS) $(PORTABLE_LUA)
	$(LD) -r -o $(BUILD)/libtroglodyte.o $^
	$(OBJCOPY) --localize-hidden --wildcard --keep-global-symbol 'trog_*' $(BUILD)/libtroglodyte.o
	$(AR) rcs $@ $(BUILD)/libtroglodyte.o

$(BUILD)/write-manuals: $(call objects,$(call files,tools/manuals,*.c)) $(ARCHIVE)
	$(LINK) -o $@ $^ $(call libraries,$(COMPILER_PACKAGES))
$(BUILD)/tools/manuals/main.o: $(BUILD)/generated/commands.inc

$(BUILD)/manuals/%: $(BUILD)/write-manuals
	@mkdir -p $(@D)
	$< $* > $@

docs: all manuals
	cp $(GENERATED_DOCS:%=$(BUILD)/manuals/%) docs/reference/
	$(BIN)/trogc schema --markdown > docs/reference/file-reference.md

install: all library $(MANUALS)
	install -D -t '$(DESTDIR)$(PREFIX)/bin' $(BIN)/trogc $(BIN)/trogplay
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include' runtime/troglodyte.h
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/$(SHARED_LIBRARY) $(BUILD)/libtroglodyte.a
	ln -sf $(SHARED_LIBRARY) '$(DESTDIR)$(LIBDIR)/libtroglodyte.so'
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)/pkgconfig' packaging/troglodyte-unistring.pc
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		-e 's|@PACKAGES@|$(LIBRARY_PACKAGES)|; s|@RPATH@|$(if $(filter /usr,$(PREFIX)),, -Wl$(COMMA)-rpath$(COMMA)$${libdir})|' \
		packaging/troglodyte.pc.in > '$(DESTDIR)$(LIBDIR)/pkgconfig/troglodyte.pc'
	install -D -m 644 -t '$(SHARE)/man/man1' $(BUILD)/manuals/trogc.1 $(BUILD)/manuals/trogplay.1
	install -D -m 644 $(BUILD)/manuals/trogc.bash '$(SHARE)/bash-completion/completions/trogc'
	ln -sf trogc '$(SHARE)/bash-completion/completions/trogplay'
	install -D -m 644 $(BUILD)/manuals/trogc.zsh '$(SHARE)/zsh/$(ZSH_FOLDER)/_trogc'
	install -D -m 644 -t '$(SHARE)/troglodyte' $(BUILD)/manuals/troglodyte.lua
	install -D -m 644 -t '$(SHARE)/troglodyte/textmate' $(wildcard packaging/textmate/*.js*)
	install -D -m 644 -t '$(SHARE)/doc/troglodyte' README.md LICENSE
	for page in $(call files,docs,*); do install -D -m 644 $$page '$(SHARE)/doc/troglodyte/'$$page; done
	$(if $(READY_PLAYERS),install -d '$(SHARE)/troglodyte/players' && cp -R $(READY_PLAYERS) '$(SHARE)/troglodyte/players')

ZSH_FOLDER ?= site-functions

dist:
	@mkdir -p build
	git archive --prefix=$(DIST)/ -o build/$(DIST).tar.gz HEAD
	@echo build/$(DIST).tar.gz

deb: all library $(MANUALS) $(BUILD)/delayed/trogc
	rm -rf build/deb
	$(MAKE) install DESTDIR='$(abspath build/deb/root)' PREFIX=/usr ZSH_FOLDER=vendor-completions \
		LIBDIR=/usr/lib/$$($(CC) -print-multiarch)
	sh scripts/make-deb build/deb $(VERSION) '$(abspath $(BUILD)/delayed/trogc)'
