/* Starting and ending voices. */
#include "runtime/audio/mixer.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/vector.h"
#include "formats/media/sound_encoding.h"
#include "runtime/audio/voices.h"

/* Past this, a new effect stops the oldest. */
#define MOST_EFFECTS 256

static bool out_of_memory(const Mixer *mixer) {
    return diagnose_out_of_memory(&mixer->clips.diagnostics);
}

static VolumeGroup *find_group(const Mixer *mixer, const char *name) {
    VolumeGroup *group = mixer->groups;
    while (group != NULL && strcmp(group->name, name) != 0) {
        group = group->next;
    }
    return group;
}

static VolumeGroup *need_group(Mixer *mixer, const char *name) {
    VolumeGroup *group = find_group(mixer, name);
    if (group != NULL) {
        return group;
    }
    size_t name_size = strlen(name) + 1;
    group = memory_allocate(sizeof(VolumeGroup) + name_size);
    if (group == NULL) {
        out_of_memory(mixer);
        return NULL;
    }
    group->next = mixer->groups;
    group->volume = 1;
    memcpy(group->name, name, name_size);
    mixer->groups = group;
    return group;
}

bool mixer_set_volume(Mixer *mixer, const char *group, double volume) {
    VolumeGroup *found = need_group(mixer, group);
    if (found != NULL) {
        found->volume = fmin(fmax(volume, 0), 1);
    }
    return found != NULL;
}

double mixer_volume(const Mixer *mixer, const char *group) {
    const VolumeGroup *found = find_group(mixer, group);
    return found != NULL ? found->volume : 1;
}

static SoundScene *find_scene(const Mixer *mixer, uint32_t state_id) {
    SoundScene *scene = mixer->scenes;
    while (scene != NULL && scene->state_id != state_id) {
        scene = scene->next;
    }
    return scene;
}

static SoundScene *need_scene(Mixer *mixer, uint32_t state_id) {
    SoundScene *scene = find_scene(mixer, state_id);
    if (scene != NULL) {
        return scene;
    }
    scene = memory_allocate(sizeof(SoundScene));
    if (scene == NULL) {
        out_of_memory(mixer);
        return NULL;
    }
    *scene = (SoundScene){.next = mixer->scenes, .state_id = state_id};
    mixer->scenes = scene;
    return scene;
}

Mixer *mixer_open(Hml *hml, const Diagnostics *diagnostics) {
    Mixer *mixer = memory_allocate_zeroed(1, sizeof(Mixer));
    if (mixer == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    mixer->clips = (Clips){.hml = hml, .diagnostics = *diagnostics};
    mixer->master = need_group(mixer, "master");
    if (mixer->master == NULL) {
        mixer_close(mixer);
        return NULL;
    }
    return mixer;
}

static void free_voices(VoiceList *list) {
    for (size_t index = 0; index < list->count; index++) {
        voice_free(list->items[index]);
    }
    memory_free(list->items);
}

void mixer_close(Mixer *mixer) {
    if (mixer == NULL) {
        return;
    }
    while (mixer->scenes != NULL) {
        SoundScene *scene = mixer->scenes;
        mixer->scenes = scene->next;
        free_voices(&scene->loops);
        memory_free(scene);
    }
    while (mixer->groups != NULL) {
        VolumeGroup *group = mixer->groups;
        mixer->groups = group->next;
        memory_free(group);
    }
    free_voices(&mixer->effects);
    free_voices(&mixer->music);
    memory_free(mixer->heard.items);
    int_map_free(&mixer->loops);
    clips_drop_unused(&mixer->clips);
    feed_free(&mixer->feed);
    resampler_free(&mixer->resampler);
    memory_free(mixer);
}

/* Fades and pitch */

static int64_t steps_of(double seconds) {
    return (int64_t)(fmin(seconds, LONGEST_FADE_SECONDS) * MIXER_RATE / MIXER_STEP_FRAMES + 0.5);
}

static int64_t fade_steps(const Voice *voice, double fade) {
    return fade < 0 ? voice->own_fade_steps : steps_of(fade);
}

/* A script may ask for the same in every step, which must not start the fade again. */
static bool adjust(Mixer *mixer, Voice *voice, const Sound *sound, PlayOptions options) {
    voice->volume = options.volume < 0 ? voice->volume : fmin(sound->volume * options.volume, 1);
    if (voice->fade.to != voice->volume || voice->leaving || options.fade == 0) {
        voice_fade_to(voice, voice->volume, fade_steps(voice, options.fade));
    }
    voice->leaving = false;
    double pitch = options.pitch < 0 ? voice->pitch : clamp(options.pitch, LOWEST_PITCH, HIGHEST_PITCH);
    if (voice->age == 0) {
        voice->pitch = pitch;
    } else if (pitch != voice->pitch) {
        if (!clip_measure(&mixer->clips, voice->clip)) {
            return false;
        }
        voice_set_pitch(voice, pitch);
    }
    return true;
}

/* Loops */

static bool add_loop(Mixer *mixer, Voice *voice) {
    if (!int_map_reserve(&mixer->loops, mixer->loops.count + 1) || !ARRAY_PUSH(&voice->scene->loops, voice)) {
        return false;
    }
    voice->loop_index = voice->scene->loops.count - 1;
    voice->start = voice->scene->clock - voice->age;
    voice->next_loop = int_map_get(&mixer->loops, (uint64_t)voice->object_id);
    return int_map_put(&mixer->loops, (uint64_t)voice->object_id, voice);
}

static bool voice_matches(const Voice *voice, SoundOwner owner, const char *name) {
    return voice->scene != NULL && voice->scene->state_id == owner.state_id &&
           voice->object_id == owner.object_id && (name == NULL || strcmp(voice->name, name) == 0);
}

static Voice *find_loop(const Mixer *mixer, SoundOwner owner, const char *name) {
    Voice *voice = int_map_get(&mixer->loops, (uint64_t)owner.object_id);
    while (voice != NULL && !voice_matches(voice, owner, name)) {
        voice = voice->next_loop;
    }
    return voice;
}

static void end_loop(Mixer *mixer, Voice *voice, double fade) {
    uint64_t key = (uint64_t)voice->object_id;
    Voice *first = int_map_get(&mixer->loops, key);
    Voice **link = &first;
    while (*link != voice) {
        link = &(*link)->next_loop;
    }
    *link = voice->next_loop;
    if (first != NULL) {
        int_map_put(&mixer->loops, key, first);
    } else {
        int_map_remove(&mixer->loops, key);
    }
    VoiceList *loops = &voice->scene->loops;
    loops->items[voice->loop_index] = loops->items[--loops->count];
    loops->items[voice->loop_index]->loop_index = voice->loop_index;
    voice->age = voice->scene->clock - voice->start;
    voice_leave(voice, fade_steps(voice, fade));
    voice->scene = voice->stopped ? NULL : voice->scene;
    /* Without memory to fade it, it just ends. */
    if (voice_is_silent(voice) || !ARRAY_PUSH(&mixer->effects, voice)) {
        voice_free(voice);
    }
}

/* Effects and music */

static Voice *take_voice(VoiceList *list, size_t index) {
    Voice *voice = list->items[index];
    list->count--;
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof(Voice *));
    return voice;
}

static void remove_voice(VoiceList *list, size_t index) {
    voice_free(take_voice(list, index));
}

/* Takes out a loop that is fading away, so that it can go on from where it is; or gives NULL. */
static Voice *recall_loop(Mixer *mixer, const Sound *sound, SoundOwner owner) {
    for (size_t index = 0; index < mixer->effects.count; index++) {
        const Voice *voice = mixer->effects.items[index];
        if (voice->loop && !voice->stopped && voice_matches(voice, owner, sound->name) &&
            strcmp(voice->clip->file, sound->file.path) == 0) {
            return take_voice(&mixer->effects, index);
        }
    }
    return NULL;
}

/* Only a few can be heard at once, so a silent one is soon found. */
static void drop_oldest_effect(VoiceList *effects) {
    for (size_t index = 0; index < effects->count; index++) {
        if (voice_is_silent(effects->items[index])) {
            remove_voice(effects, index);
            return;
        }
        effects->items[index]->stopped = effects->items[index]->stopped || index == 0;
    }
}

static bool add_effect(Mixer *mixer, Voice *voice) {
    if (mixer->effects.count >= MOST_EFFECTS) {
        drop_oldest_effect(&mixer->effects);
    }
    return ARRAY_PUSH(&mixer->effects, voice);
}

/* The piece that is heard, or one that is fading out, if `heir` can go on with it. */
static Voice *find_same_music(const Mixer *mixer, const Voice *heir) {
    const Voice *current = mixer_current_music(mixer);
    for (size_t index = mixer->music.count; index-- > 0;) {
        Voice *voice = mixer->music.items[index];
        if ((voice == current || (voice->leaving && !voice->stopped)) && voice_plays_the_same(voice, heir)) {
            return voice;
        }
    }
    return NULL;
}

/* A scene has one piece of music. A covered scene's waits beneath the new one. */
static void give_way(Voice *old, const Voice *voice, double fade) {
    bool new_has_fade = fade >= 0 || voice->own_fade_steps > 0;
    int64_t steps = new_has_fade ? fade_steps(voice, fade) : old->own_fade_steps;
    if (old->lapsing || old->scene == voice->scene) {
        voice_leave(old, steps);
    } else if (!old->covered) {
        old->covered = true;
        voice_fade_to(old, 0, steps);
    }
}

static bool add_music(Mixer *mixer, Voice *voice, double fade) {
    Voice *same = find_same_music(mixer, voice);
    if (!ARRAY_PUSH(&mixer->music, voice)) {
        return false;
    }
    if (same != NULL) {
        voice_hand_over(same, voice);
        voice_fade_to(same, 0, 0);
        same->covered = true;
        same->stopped = same->leaving;
    }
    for (size_t index = mixer->music.count - 1; index > 0; index--) {
        Voice *other = mixer->music.items[index - 1];
        if (!other->leaving) {
            give_way(other, voice, fade);
        }
        if (other->stopped && voice_is_silent(other)) {
            remove_voice(&mixer->music, index - 1);
        }
    }
    return true;
}

static Voice *new_voice(Mixer *mixer, const Sound *sound, SoundOwner owner) {
    const char *default_group = sound->music ? "music" : "effects";
    const VolumeGroup *group = need_group(mixer, sound->group != NULL ? sound->group : default_group);
    SoundScene *scene = group != NULL ? need_scene(mixer, owner.state_id) : NULL;
    Clip *clip = scene != NULL ? clips_use(&mixer->clips, sound->file.path) : NULL;
    if (clip == NULL) {
        return NULL;
    }
    size_t name_size = strlen(sound->name) + 1;
    Voice *voice = memory_allocate_zeroed(1, sizeof(Voice) + name_size);
    if (voice == NULL) {
        clip->users--;
        out_of_memory(mixer);
        return NULL;
    }
    voice->scene = scene;
    voice->object_id = owner.object_id;
    voice->serial = ++mixer->last_serial;
    voice->clip = clip;
    voice->group = group;
    voice->volume = sound->volume;
    voice->own_fade_steps = steps_of(sound->fade);
    voice->pitch = 1;
    voice->radius = owner.object_id != 0 ? sound->radius : 0; /* a scene has no place */
    voice->placing = voice->radius > 0 ? (Gain){0, 0} : (Gain){1, 1};
    voice->loop = sound->loop;
    voice->points.start = sound->loop_start != NULL ? *sound->loop_start : AS_THE_FILE_SAYS;
    voice->points.end = sound->loop_end != NULL ? *sound->loop_end : AS_THE_FILE_SAYS;
    voice->music = sound->music;
    memcpy(voice->name, sound->name, name_size);
    return voice;
}

/* The loop or music that the owner is playing already, or NULL. */
static Voice *find_playing(const Mixer *mixer, const Sound *sound, SoundOwner owner) {
    if (sound->music) {
        Voice *music = mixer_current_music(mixer);
        bool is_it =
            music != NULL && !music->lapsing && !music->covered && voice_matches(music, owner, sound->name);
        return is_it ? music : NULL;
    }
    Voice *loop = sound->loop ? find_loop(mixer, owner, sound->name) : NULL;
    if (loop != NULL) {
        loop->age = loop->scene->clock - loop->start;
    }
    return loop;
}

bool mixer_play(Mixer *mixer, const Sound *sound, SoundOwner owner, Vector position, PlayOptions options) {
    Voice *voice = find_playing(mixer, sound, owner);
    if (voice != NULL) {
        return adjust(mixer, voice, sound, options);
    }
    voice = sound->loop && !sound->music ? recall_loop(mixer, sound, owner) : NULL;
    voice = voice != NULL ? voice : new_voice(mixer, sound, owner);
    if (voice == NULL) {
        return false;
    }
    voice->position = position;
    /* Music may take over from a voice that has another pitch. */
    options.pitch = options.pitch < 0 ? voice->pitch : options.pitch;
    bool added = false;
    if (sound->music) {
        added = add_music(mixer, voice, options.fade);
    } else {
        added = sound->loop ? add_loop(mixer, voice) : add_effect(mixer, voice);
    }
    if (!added) {
        voice_free(voice);
        return out_of_memory(mixer);
    }
    return adjust(mixer, voice, sound, options);
}

static void end_loops(Mixer *mixer, SoundOwner owner, const char *name, double fade) {
    for (Voice *voice = find_loop(mixer, owner, name); voice != NULL; voice = find_loop(mixer, owner, name)) {
        end_loop(mixer, voice, fade);
    }
}

static void stop_matching(const VoiceList *list, SoundOwner owner, const char *name, double fade) {
    for (size_t index = 0; index < list->count; index++) {
        Voice *voice = list->items[index];
        if (voice_matches(voice, owner, name)) {
            voice_leave(voice, fade_steps(voice, fade));
        }
    }
}

void mixer_stop(Mixer *mixer, SoundOwner owner, const char *sound_name, double fade) {
    end_loops(mixer, owner, sound_name, fade);
    stop_matching(&mixer->effects, owner, sound_name, fade);
    stop_matching(&mixer->music, owner, sound_name, fade);
}

/* An effect needs nothing: it stays where it was once its owner cannot be located. */
void mixer_release(Mixer *mixer, SoundOwner owner) {
    end_loops(mixer, owner, NULL, AS_IT_IS);
    for (size_t index = 0; index < mixer->music.count; index++) {
        Voice *voice = mixer->music.items[index];
        voice->lapsing = voice->lapsing || (voice->loop && voice_matches(voice, owner, NULL));
    }
}

/* Scenes */

void mixer_pause_scene(Mixer *mixer, uint32_t state_id, bool paused) {
    SoundScene *scene = find_scene(mixer, state_id);
    if (scene != NULL) {
        scene->paused = paused;
    }
}

void mixer_pause_music(Mixer *mixer, bool paused) {
    mixer->music_paused = paused;
}

static void leave_scene(const VoiceList *list, const SoundScene *scene) {
    for (size_t index = 0; index < list->count; index++) {
        Voice *voice = list->items[index];
        if (voice->scene == scene) {
            voice_place(voice);
            voice->scene = NULL;
            voice->lapsing = voice->music;
            voice->stopped = voice->stopped || (scene->paused && !voice->music);
        }
    }
}

void mixer_end_scene(Mixer *mixer, uint32_t state_id) {
    SoundScene **link = &mixer->scenes;
    while (*link != NULL && (*link)->state_id != state_id) {
        link = &(*link)->next;
    }
    SoundScene *scene = *link;
    if (scene == NULL) {
        return;
    }
    while (scene->loops.count > 0) {
        end_loop(mixer, scene->loops.items[scene->loops.count - 1], AS_IT_IS);
    }
    leave_scene(&mixer->effects, scene);
    leave_scene(&mixer->music, scene);
    *link = scene->next;
    memory_free(scene->loops.items);
    memory_free(scene);
    mixer->scene_ended = true;
}

void mixer_listen(Mixer *mixer, uint32_t state_id, Vector listener, Vector right, SoundLocator *locate,
                  void *context) {
    SoundScene *scene = find_scene(mixer, state_id);
    if (scene != NULL) {
        scene->has_listener = true;
        scene->listener = listener;
        scene->right = right;
        scene->locate = locate;
        scene->locate_context = context;
    }
}

bool mixer_feed(Mixer *mixer, const float *samples, size_t frame_count, int channels, int sample_rate) {
    SoundInfo info = {.sample_rate = (uint32_t)sample_rate, .channels = (uint32_t)channels};
    if (!sound_info_is_playable(&info)) {
        return true; /* the picture is still worth showing */
    }
    return feed_add(&mixer->feed, samples, frame_count, info.channels, info.sample_rate) ||
           out_of_memory(mixer);
}

void mixer_end_feed(Mixer *mixer) {
    feed_free(&mixer->feed);
}
