# `make test-wine` runs the golden cases with trogc.exe and trogplay.exe, after `make VARIANT=windows`.

WINE_BIN := build/windows/wine

.PHONY: test-wine lint-windows

$(WINE_BIN)/%:
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec wine "%s" "$$@"\n' '$(abspath build/windows/bin/$*.exe)' > $@
	@chmod +x $@

test-wine: $(WINE_BIN)/trogc $(WINE_BIN)/trogplay
	@WINEPREFIX="$${WINEPREFIX:-$$HOME/.wine}" WINEDEBUG=-all \
		$(MAKE) -s test ONLY='$(or $(ONLY),tests/golden)' PROGRAMS= TESTED_BIN=$(WINE_BIN) TESTED_VARIANT=windows

# Apart from `make lint`, because it needs MinGW's headers. Windows keeps numbers in pointers and pointers in numbers, and
# its headers ask for macros with reserved names.
lint-windows:
	@clang-tidy --quiet --checks=-performance-no-int-to-ptr,-bugprone-reserved-identifier $(wildcard base/platform/windows/*.c) \
		-- --target=x86_64-w64-mingw32 -std=c11 -iquote . -D__USE_MINGW_ANSI_STDIO=1 2> /dev/null
