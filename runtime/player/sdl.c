/* SDL, loaded only when a window is wanted. */
#include "runtime/player/sdl.h"

#include <dlfcn.h>
#include <string.h>

#include "formats/model/rules/player.h"
#include "formats/support/memory.h"

#define SDL_LIBRARY "libSDL2-2.0.so.0"

bool sdl_report_no_window(const Diagnostics *diagnostics, const char *cause) {
    Report report = {.rule = &rule_no_window, .hint = "pass --headless to play without a window"};
    return diagnose_report(diagnostics, &report, "cannot open a window: %s", cause);
}

bool sdl_load(Sdl *sdl, const Diagnostics *diagnostics) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ROW(name) {"SDL_" #name, offsetof(Sdl, name)},
        SDL_FUNCTIONS(ROW)
#undef ROW
    };
    void *library = dlopen(SDL_LIBRARY, RTLD_LAZY);
    if (library == NULL) {
        return sdl_report_no_window(diagnostics, dlerror());
    }
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        void *function = dlsym(library, functions[index].name);
        if (function == NULL) {
            return sdl_report_no_window(diagnostics, dlerror());
        }
        memcpy((char *)sdl + functions[index].offset, (const void *)&function, sizeof(function));
    }
    return true;
}
