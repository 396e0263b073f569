#include "runtime/player/window_sound.h"

#include "base/platform/os.h"

#define BUFFER_FRAMES 512
#define FRAME_BYTES (2 * sizeof(int16_t))
/* Looking for a device can take a frame's time, so it is done ever more rarely. */
#define FIRST_PAUSE_NS (OS_NS_PER_SECOND / 4)
#define LONGEST_PAUSE_NS (4 * (int64_t)OS_NS_PER_SECOND)

/* ALSA complains on stderr about each device that it tries and does not find. */
void sound_device_open(SoundDevice *device, const Sdl *sdl) {
    OsFile errors = os_silence_errors();
    if (sdl->InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AudioSpec format = {
            .freq = MIXER_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = BUFFER_FRAMES};
        device->id = sdl->OpenAudioDevice(NULL, 0, &format, NULL, 0);
    }
    os_restore_errors(errors);
    if (device->id != 0) {
        *device = (SoundDevice){.id = device->id};
        sdl->PauseAudioDevice(device->id, 0);
    }
}

void sound_device_close(SoundDevice *device, const Sdl *sdl) {
    if (device->id != 0) {
        sdl->CloseAudioDevice(device->id);
    }
    device->id = 0;
}

void sound_device_handle(SoundDevice *device, const Sdl *sdl, const SDL_AudioDeviceEvent *event) {
    bool is_lost = event->type == SDL_AUDIODEVICEREMOVED && device->id != 0 && event->which == device->id;
    /* Starting SDL's sound announces every device, which is no news to one who is looking already. */
    bool is_new = event->type == SDL_AUDIODEVICEADDED && device->id == 0 && device->retry_ns == 0;
    if (!event->iscapture && (is_lost || is_new)) {
        sound_device_close(device, sdl);
        *device = (SoundDevice){.retry_ns = os_monotonic_ns() + FIRST_PAUSE_NS, .pause_ns = FIRST_PAUSE_NS};
    }
}

void sound_device_recover(SoundDevice *device, const Sdl *sdl) {
    if (device->retry_ns == 0 || os_monotonic_ns() < device->retry_ns) {
        return;
    }
    device->pause_ns = 2 * device->pause_ns < LONGEST_PAUSE_NS ? 2 * device->pause_ns : LONGEST_PAUSE_NS;
    device->retry_ns = os_monotonic_ns() + device->pause_ns;
    /* From the start, since the sound server itself may have been restarted. */
    sdl->QuitSubSystem(SDL_INIT_AUDIO);
    sound_device_open(device, sdl);
}

void sound_device_play(SoundDevice *device, const Sdl *sdl, const int16_t *samples) {
    if (device->id != 0) {
        int16_t paced[2 * PACER_MOST_FRAMES];
        size_t count = sound_pacer_take(&device->pacer, sdl->GetQueuedAudioSize(device->id) / FRAME_BYTES,
                                        samples, paced);
        sdl->QueueAudio(device->id, paced, (Uint32)(count * FRAME_BYTES));
    }
}
