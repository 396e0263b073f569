# The tools for Windows: trogc.exe, with the ready-made player as its trogplay.exe.

TOOLS := build/troglodyte-$(VERSION)-windows

.PHONY: tools-zip

$(BIN)/trogplay.exe: $(PLAYER_PROGRAM)
	install -D $< $@

# trogc.exe has LGPL libraries linked in too, so the zip carries its sources and theirs.
tools-zip: all player
	rm -rf $(TOOLS) $(TOOLS).zip
	install -D -t $(TOOLS) $(BIN)/trogc.exe $(BIN)/trogplay.exe
	$(AR:ar=strip) $(TOOLS)/trogc.exe
	install -D -m 644 $(BUILD)/TOOL-NOTICES.txt $(TOOLS)/Licences/NOTICES.txt
	cp /usr/share/doc/libjs-codemirror/copyright $(TOOLS)/Licences/CodeMirror.txt
	$(call archive_sources,$(RELINKED) trogc editor $(TOOL_LGPL_SOURCES)) > $(TOOLS)/Licences/source.tar.xz
	cp -R README.md docs $(TOOLS)
	mkdir $(TOOLS)/players
	cp -R $(sort $(READY_PLAYERS) $(PLAYER_FOLDER)) $(TOOLS)/players
	cd build && zip -qrX $(notdir $(TOOLS)).zip $(notdir $(TOOLS))
	@echo $(TOOLS).zip
