/* The window's sound device, which may go and come back. */
#ifndef RUNTIME_PLAYER_WINDOW_SOUND_H
#define RUNTIME_PLAYER_WINDOW_SOUND_H

#include "runtime/player/sdl.h"
#include "runtime/player/sound_pacer.h"

/* All zero is closed. */
typedef struct {
    SDL_AudioDeviceID id; /* 0: none */
    SoundPacer pacer;
    int64_t retry_ns; /* when to look for a device again, by os_monotonic_ns; 0: never */
    int64_t pause_ns; /* before the try after that */
} SoundDevice;

/* Finding none is not a failure. */
void sound_device_open(SoundDevice *device, const Sdl *sdl);
void sound_device_close(SoundDevice *device, const Sdl *sdl);
void sound_device_handle(SoundDevice *device, const Sdl *sdl, const SDL_AudioDeviceEvent *event);
/* Call in each frame. */
void sound_device_recover(SoundDevice *device, const Sdl *sdl);
void sound_device_play(SoundDevice *device, const Sdl *sdl, const int16_t *samples); /* one step's */

#endif
