# The editor's page edits scripts with CodeMirror 5, which is taken from the system and built into trogc.

# Debian's libjs-codemirror. npm's codemirror@5 has the same layout.
CODEMIRROR ?= /usr/share/javascript/codemirror
CODEMIRROR_SCRIPTS := lib/codemirror mode/lua/lua addon/edit/matchbrackets addon/comment/comment addon/dialog/dialog \
	addon/search/searchcursor addon/search/search addon/search/jump-to-line addon/selection/active-line
CODEMIRROR_STYLES := lib/codemirror addon/dialog/dialog

$(BUILD)/generated/embedded_code_editor.c: scripts/embed packaging/code_editor.mk \
		$(CODEMIRROR_SCRIPTS:%=$(CODEMIRROR)/%.js) $(CODEMIRROR_STYLES:%=$(CODEMIRROR)/%.css)
	@mkdir -p $(@D)/code_editor
	cat $(filter %.js,$^) > $(@D)/code_editor/codemirror.js
	cat $(filter %.css,$^) > $(@D)/code_editor/codemirror.css
	sh scripts/embed embedded_code_editor $(@D)/code_editor > $@

$(CODEMIRROR)/%:
	@echo "$@ is missing: install libjs-codemirror, or set CODEMIRROR to the folder of CodeMirror 5" >&2; exit 1
