/* One step of sound. Every change of loudness glides over the step, so nothing clicks. */

#include "base/sort.h"
#include "runtime/audio/voices.h"

/* The loudest voices are mixed; the rest keep time in silence. */
#define MOST_HEARD 64
/* A loop this far outside its radius is looked at only now and then. */
#define FAR_MARGIN_PIXELS 256
#define FAR_CHECK_STEPS 6

static bool is_waiting(const Voice *voice) {
    return voice->scene != NULL && voice->scene->paused;
}

/* Whether a piece of music is heard, and so moves on. */
static bool music_runs(const Mixer *mixer, const Voice *voice, const Voice *current) {
    return !mixer->music_paused && !voice->stopped && (voice == current || voice_is_fading(voice));
}

static double locate(Voice *voice) {
    const SoundScene *scene = voice->scene;
    Vector position;
    if (voice->radius > 0 && scene != NULL && scene->locate != NULL &&
        scene->locate(scene->locate_context, voice->object_id, &position)) {
        voice->position = position;
    }
    return voice_place(voice);
}

static float loudness(Gain gain) {
    return gain.left + gain.right;
}

/* Sets the gain to reach, and lists the voice if any of the step will be heard. */
static bool aim(Mixer *mixer, Voice *voice, bool wanted) {
    double group_volume = voice->group == mixer->master ? 1 : voice->group->volume;
    float volume =
        wanted ? (float)(voice_level(voice, voice->age + 1) * group_volume * mixer->master->volume) : 0;
    voice->target = (Gain){volume * voice->placing.left, volume * voice->placing.right};
    if (loudness(voice->target) > 0 || !voice_is_silent(voice)) {
        return ARRAY_PUSH(&mixer->heard, voice);
    }
    return true;
}

static bool aim_loops(Mixer *mixer, const SoundScene *scene) {
    for (size_t index = 0; index < scene->loops.count; index++) {
        Voice *voice = scene->loops.items[index];
        if (voice->next_check > scene->clock) {
            continue;
        }
        if (!scene->paused && locate(voice) > voice->radius + FAR_MARGIN_PIXELS) {
            voice->next_check =
                scene->clock + FAR_CHECK_STEPS - (scene->clock + (int64_t)index) % FAR_CHECK_STEPS;
        }
        voice->age = scene->clock - voice->start;
        if (!aim(mixer, voice, !scene->paused)) {
            return false;
        }
    }
    return true;
}

static bool aim_voices(Mixer *mixer) {
    mixer->heard.count = 0;
    bool listed = true;
    const Voice *current = mixer_current_music(mixer);
    for (size_t index = 0; listed && index < mixer->music.count; index++) {
        locate(mixer->music.items[index]);
        listed = aim(mixer, mixer->music.items[index], music_runs(mixer, mixer->music.items[index], current));
    }
    for (size_t index = 0; listed && index < mixer->effects.count; index++) {
        Voice *voice = mixer->effects.items[index];
        locate(voice);
        listed = aim(mixer, voice, !voice->stopped && !is_waiting(voice));
    }
    for (const SoundScene *scene = mixer->scenes; listed && scene != NULL; scene = scene->next) {
        listed = aim_loops(mixer, scene);
    }
    return listed || diagnose_out_of_memory(&mixer->clips.diagnostics);
}

static int compare_loudest_first(const void *first_item, const void *second_item) {
    const Voice *first = *(Voice *const *)first_item;
    const Voice *second = *(Voice *const *)second_item;
    float difference = loudness(second->target) - loudness(first->target);
    if (difference != 0) {
        return difference > 0 ? 1 : -1;
    }
    return first->serial > second->serial ? 1 : -1;
}

static void silence_the_quietest(Mixer *mixer) {
    if (mixer->heard.count <= MOST_HEARD) {
        return;
    }
    sort_stably(mixer->heard.items, mixer->heard.count, sizeof(Voice *), compare_loudest_first);
    for (size_t index = MOST_HEARD; index < mixer->heard.count; index++) {
        if (!mixer->heard.items[index]->music) {
            mixer->heard.items[index]->target = (Gain){0, 0};
        }
    }
}

static bool mix_voice(Mixer *mixer, Voice *voice, float *mix) {
    if (loudness(voice->target) == 0 && voice_is_silent(voice)) {
        return true;
    }
    if (!clip_measure(&mixer->clips, voice->clip)) {
        return false;
    }
    uint32_t sample_rate = voice_rate(voice);
    FrameRange range = resample_shifted_range(sample_rate, voice->age, voice->shift);
    SoundLoop loop = voice->loop ? clip_loop(voice->clip, voice->points) : (SoundLoop){0};
    if (!playback_load(&voice->playback, &mixer->clips, voice->clip, range, loop)) {
        return false;
    }
    /* A sound that is just beginning keeps its attack, unless it fades in. */
    Gain from = voice->age == 0 && !voice_is_fading(voice) ? voice->target : voice->gain;
    ResampleInput input = {voice->playback.frames, sample_rate, voice->age, from,
                           voice->target,          voice->shift};
    if (!resample_add(&mixer->resampler, &input, mix)) {
        return diagnose_out_of_memory(&mixer->clips.diagnostics);
    }
    voice->gain = voice->target;
    /* Music that waits keeps its decoder, and goes on without a seek. */
    if (voice_is_silent(voice) && !voice->music) {
        playback_free(&voice->playback);
    }
    return true;
}

static int16_t to_sample(float value) {
    float scaled = value * 32768;
    if (!(scaled > INT16_MIN && scaled < INT16_MAX)) {
        return scaled > 0 ? INT16_MAX : INT16_MIN;
    }
    return (int16_t)(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

static bool step_feed(Mixer *mixer, float *mix) {
    return feed_step(&mixer->feed, &mixer->resampler, (float)mixer->master->volume, mix) ||
           diagnose_out_of_memory(&mixer->clips.diagnostics);
}

static bool render(Mixer *mixer, int16_t *samples) {
    float mix[2 * MIXER_STEP_FRAMES] = {0};
    bool mixed = aim_voices(mixer);
    silence_the_quietest(mixer);
    for (size_t index = 0; mixed && index < mixer->heard.count; index++) {
        mixed = mix_voice(mixer, mixer->heard.items[index], mix);
    }
    mixed = mixed && step_feed(mixer, mix);
    for (size_t index = 0; index < 2 * (size_t)MIXER_STEP_FRAMES; index++) {
        samples[index] = to_sample(mix[index]);
    }
    return mixed;
}

/* Music returns over the time in which the piece above it fades out. If that was the same piece, it goes on
 * from where it now is. */
static bool uncover_music(Mixer *mixer, Voice *voice, Voice *above) {
    int64_t steps = above != NULL && above->leaving ? above->fade.steps : 0;
    double pitch = voice->pitch;
    if (above != NULL && above->lapsing && voice_plays_the_same(above, voice)) {
        voice_hand_over(above, voice);
        above->stopped = true;
    }
    voice->covered = false;
    voice_fade_to(voice, voice->volume, steps);
    if (pitch != voice->pitch) {
        if (!clip_measure(&mixer->clips, voice->clip)) {
            return false;
        }
        voice_set_pitch(voice, pitch);
    }
    return true;
}

static bool end_lapsed_music(Mixer *mixer) {
    Voice *last = mixer->music.count > 0 ? mixer->music.items[mixer->music.count - 1] : NULL;
    for (size_t index = 0; index < mixer->music.count; index++) {
        Voice *voice = mixer->music.items[index];
        if (voice->lapsing && !voice->leaving) {
            voice_leave(voice, voice->own_fade_steps);
        }
    }
    Voice *current = mixer_current_music(mixer);
    return current == NULL || !current->covered ||
           uncover_music(mixer, current, last != current ? last : NULL);
}

static bool grow_older(Mixer *mixer, Voice *voice) {
    voice->age++;
    voice->stopped = voice->leaving && !voice_is_fading(voice);
    if (voice->loop) {
        return true;
    }
    if (!clip_measure(&mixer->clips, voice->clip)) {
        return false;
    }
    FrameRange range = resample_shifted_range(voice_rate(voice), voice->age, voice->shift);
    voice->stopped |= range.first >= (int64_t)voice->clip->info.frame_count;
    return true;
}

static void drop_stopped(VoiceList *list) {
    size_t kept = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (list->items[index]->stopped) {
            voice_free(list->items[index]);
        } else {
            list->items[kept++] = list->items[index];
        }
    }
    list->count = kept;
}

static bool advance(Mixer *mixer) {
    const Voice *current = mixer_current_music(mixer);
    bool advanced = true;
    for (size_t index = 0; advanced && index < mixer->music.count; index++) {
        Voice *voice = mixer->music.items[index];
        advanced = !music_runs(mixer, voice, current) || grow_older(mixer, voice);
    }
    for (size_t index = 0; advanced && index < mixer->effects.count; index++) {
        Voice *voice = mixer->effects.items[index];
        advanced = voice->stopped || is_waiting(voice) || grow_older(mixer, voice);
    }
    for (SoundScene *scene = mixer->scenes; scene != NULL; scene = scene->next) {
        scene->clock += !scene->paused;
    }
    drop_stopped(&mixer->music);
    drop_stopped(&mixer->effects);
    if (mixer->scene_ended) {
        clips_drop_unused(&mixer->clips);
        mixer->scene_ended = false;
    }
    return advanced;
}

bool mixer_step(Mixer *mixer, int16_t *samples) {
    return end_lapsed_music(mixer) && (samples != NULL ? render(mixer, samples) : step_feed(mixer, NULL)) &&
           advance(mixer);
}
