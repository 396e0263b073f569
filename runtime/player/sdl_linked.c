/* The SDL that is linked into a ready-made player. It opens the host's libraries itself, when it starts. */
#include "runtime/player/sdl.h"

bool sdl_load(Sdl *sdl, const Diagnostics *diagnostics) {
    (void)diagnostics;
#define ROW(name) .name = SDL_##name,
    *sdl = (Sdl){SDL_FUNCTIONS(ROW) SDL_NEWER_FUNCTIONS(ROW)};
#undef ROW
    return true;
}
