/* One playing sound. */
#include "runtime/audio/voices.h"

#include <math.h>

#include "base/memory.h"

/* A sound wholly to one side still reaches the other ear a little, which is easier on headphones. */
#define WIDEST_PAN 0.9

void voice_free(Voice *voice) {
    playback_free(&voice->playback);
    voice->clip->users--;
    memory_free(voice);
}

bool voice_is_silent(const Voice *voice) {
    return voice->gain.left == 0 && voice->gain.right == 0;
}

double voice_place(Voice *voice) {
    const SoundScene *scene = voice->scene;
    if (voice->radius <= 0 || scene == NULL || !scene->has_listener) {
        return 0;
    }
    Vector offset = {voice->position.x - scene->listener.x, voice->position.y - scene->listener.y};
    double distance = sqrt(offset.x * offset.x + offset.y * offset.y);
    if (!(distance < voice->radius)) {
        voice->placing = (Gain){0, 0};
        return distance;
    }
    double nearness = 1 - distance / voice->radius;
    double sideways = (offset.x * scene->right.x + offset.y * scene->right.y) / (voice->radius / 2);
    double pan = WIDEST_PAN * fmax(-1, fmin(1, sideways));
    voice->placing = (Gain){(float)(nearness * fmin(1, 1 - pan)), (float)(nearness * fmin(1, 1 + pan))};
    return distance;
}

bool voice_plays_the_same(const Voice *first, const Voice *second) {
    return first->clip == second->clip && first->points.start == second->points.start &&
           first->points.end == second->points.end;
}

void voice_hand_over(Voice *voice, Voice *heir) {
    playback_free(&heir->playback);
    heir->playback = voice->playback;
    heir->age = voice->age;
    heir->gain = voice->gain;
    voice->playback = (Playback){0};
    voice->gain = (Gain){0, 0};
}

Voice *mixer_current_music(const Mixer *mixer) {
    for (size_t index = mixer->music.count; index > 0; index--) {
        if (!mixer->music.items[index - 1]->stopped) {
            return mixer->music.items[index - 1];
        }
    }
    return NULL;
}
