/* SDL, loaded only when a window is wanted. Loading it and the libraries behind it takes longer than all the
 * rest of a headless start, and a machine that only runs tests need not have it. */
#ifndef RUNTIME_PLAYER_SDL_H
#define RUNTIME_PLAYER_SDL_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "base/diagnostics.h"

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(Init) X(InitSubSystem) X(Quit) X(GetError) X(SetHint) X(GetCurrentVideoDriver) X(GetDisplayUsableBounds) \
    X(CreateWindow) X(DestroyWindow) X(GetWindowSize) X(GetWindowFlags) X(SetWindowFullscreen) \
    X(GetDisplayBounds) X(SetWindowSize) X(SetWindowPosition) \
    X(CreateRenderer) X(DestroyRenderer) X(GetRendererOutputSize) X(SetRenderDrawColor) X(RenderClear) \
    X(RenderCopy) X(RenderPresent) X(CreateTexture) X(DestroyTexture) X(UpdateTexture) X(SetTextureBlendMode) \
    X(SetRenderTarget) X(GetRendererInfo) X(ComposeCustomBlendMode) X(GL_GetProcAddress) \
    X(QuitSubSystem) X(SetWindowIcon) X(CreateRGBSurfaceWithFormatFrom) X(FreeSurface) \
    X(PollEvent) X(GetKeyName) X(GetScancodeName) X(GetKeyFromScancode) X(StartTextInput) X(StopTextInput) \
    X(NumJoysticks) X(IsGameController) \
    X(GameControllerOpen) X(GameControllerClose) X(GameControllerFromInstanceID) X(JoystickGetDeviceInstanceID) \
    X(GameControllerGetStringForButton) X(GameControllerGetStringForAxis) \
    X(OpenAudioDevice) X(PauseAudioDevice) X(CloseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize)
/* NULL if the host's SDL is older than 2.0.18. */
#define SDL_NEWER_FUNCTIONS(X) X(RenderGeometry) X(SetTextureScaleMode)
/* clang-format on */

typedef struct {
#define DECLARE(name) __typeof__(SDL_##name) *name; /* NOLINT(bugprone-macro-parentheses): it is a name */
    SDL_FUNCTIONS(DECLARE)
    SDL_NEWER_FUNCTIONS(DECLARE)
#undef DECLARE
} Sdl;

/* The library then stays loaded until the process ends. */
bool sdl_load(Sdl *sdl, const Diagnostics *diagnostics);
bool sdl_report_no_window(const Diagnostics *diagnostics, const char *cause);

#endif
