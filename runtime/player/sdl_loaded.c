/* The system's SDL, loaded only when a window is wanted. */
#include "runtime/player/sdl.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/loader.h"
#include "base/platform/os.h"

#define SDL_LIBRARY "libSDL2-2.0.so.0"

/* An exported game brings its libraries in lib/. Some of them have a search path of their own that hides that
 * folder, so each is loaded by its path first, in as many passes as their order needs. */
static void load_exported_libraries(void) {
    Arena arena = {0};
    const char *folder = path_join(&arena, path_folder(&arena, os_program_path(&arena)), "lib");
    const char *own_sdl = path_join(&arena, folder, SDL_LIBRARY);
    StringList waiting = {0};
    bool goes_on = own_sdl != NULL && os_exists(own_sdl) && os_list_folder(&arena, folder, &waiting) == 0;
    while (goes_on) {
        goes_on = false;
        /* Backwards, so that libpulsecommon comes before libpulse can find the system's copy of it. */
        for (size_t index = waiting.count; index-- > 0;) {
            const char *path = path_join(&arena, folder, waiting.items[index]);
            if (path != NULL && loader_open(path) != NULL) {
                waiting.items[index] = waiting.items[--waiting.count];
                goes_on = true;
            }
        }
    }
    arena_free(&arena);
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
    load_exported_libraries();
    SharedLibrary *library = loader_open(SDL_LIBRARY);
    if (library == NULL) {
        return sdl_report_no_window(diagnostics, loader_error());
    }
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        void *function = loader_find(library, functions[index].name);
        if (function == NULL) {
            return sdl_report_no_window(diagnostics, loader_error());
        }
        memcpy((char *)sdl + functions[index].offset, (const void *)&function, sizeof(function));
    }
    return true;
}
