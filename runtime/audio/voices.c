/* One playing sound. */
#include "runtime/audio/voices.h"

#include <math.h>

#include "base/memory.h"
#include "base/vector.h"

/* A sound wholly to one side still reaches the other ear a little, which is easier on headphones. */
#define WIDEST_PAN 0.9
/* The highest that a file may have. It bounds the size of a filter. */
#define HIGHEST_RATE 1000000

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

double voice_level(const Voice *voice, int64_t age) {
    const Fade *fade = &voice->fade;
    int64_t done = age - fade->start;
    return done >= fade->steps ? fade->to
                               : fade->from + (fade->to - fade->from) * (double)done / (double)fade->steps;
}

bool voice_is_fading(const Voice *voice) {
    return voice->age < voice->fade.start + voice->fade.steps;
}

void voice_fade_to(Voice *voice, double level, int64_t steps) {
    voice->fade = (Fade){voice_level(voice, voice->age), level, voice->age, steps};
}

void voice_leave(Voice *voice, int64_t steps) {
    bool is_waiting = voice->covered && !voice_is_fading(voice);
    if (steps == 0 || voice->age == 0 || is_waiting) {
        voice->stopped = true;
    } else if (!voice->leaving || voice->age + steps < voice->fade.start + voice->fade.steps) {
        voice->leaving = true;
        voice_fade_to(voice, 0, steps);
    }
}

uint32_t voice_rate(const Voice *voice) {
    uint32_t own = voice->clip->info.sample_rate;
    return voice->pitch == 1 ? own : (uint32_t)clamp(own * voice->pitch + 0.5, 1, HIGHEST_RATE);
}

void voice_set_pitch(Voice *voice, double pitch) {
    int64_t before = voice_rate(voice);
    voice->pitch = pitch;
    voice->shift += voice->age * MIXER_STEP_FRAMES * (before - voice_rate(voice));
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
    heir->pitch = voice->pitch;
    heir->shift = voice->shift;
    heir->fade = voice->fade;
    voice->playback = (Playback){0};
    voice->gain = (Gain){0, 0};
}

Voice *mixer_current_music(const Mixer *mixer) {
    for (size_t index = mixer->music.count; index > 0; index--) {
        if (!mixer->music.items[index - 1]->stopped && !mixer->music.items[index - 1]->leaving) {
            return mixer->music.items[index - 1];
        }
    }
    return NULL;
}
