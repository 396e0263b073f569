/* The system's SDL, loaded only when a window is wanted. */
#include "runtime/player/sdl.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/loader.h"
#include "base/platform/os.h"

#define SDL_LIBRARY "libSDL2-2.0.so.0"

/* The host's own SDL suits its display best. An exported game brings a spare, for a host that has none. */
static SharedLibrary *open_library(void) {
    SharedLibrary *library = loader_open(SDL_LIBRARY);
    Arena arena = {0};
    const char *spare =
        path_join(&arena, path_folder(&arena, os_program_path(&arena)), "lib/spare/" SDL_LIBRARY);
    if (library == NULL && spare != NULL && os_exists(spare)) {
        library = loader_open(spare);
    }
    arena_free(&arena);
    return library;
}

bool sdl_load(Sdl *sdl, const Diagnostics *diagnostics) {
    static const struct {
        const char *name;
        size_t offset;
        bool is_needed;
    } functions[] = {
#define NEEDED(name) {"SDL_" #name, offsetof(Sdl, name), true},
#define NEWER(name) {"SDL_" #name, offsetof(Sdl, name), false},
        SDL_FUNCTIONS(NEEDED) SDL_NEWER_FUNCTIONS(NEWER)
#undef NEEDED
#undef NEWER
    };
    SharedLibrary *library = open_library();
    if (library == NULL) {
        return sdl_report_no_window(diagnostics, loader_error());
    }
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        void *function = loader_find(library, functions[index].name);
        if (function == NULL && functions[index].is_needed) {
            return sdl_report_no_window(diagnostics, loader_error());
        }
        memcpy((char *)sdl + functions[index].offset, (const void *)&function, sizeof(function));
    }
    return true;
}
