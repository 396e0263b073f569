/* The sound's fields. */
#include "formats/rules/sound.h"
#include "formats/components/list.h"
#include "formats/fields/field.h"

static const Field sound_fields[] = {
    {FIELD(Sound, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For `play`."},
    {FIELD(Sound, file, 2, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_SOUND,
     .help = "WAV, AIFF, Ogg Vorbis, Opus, FLAC or MP3."},
    {FIELD(Sound, volume, 3, "volume", FIELD_NUMBER), RANGE(0, 1), .step = 0.05, .initial = {1},
     .help = "1 is as recorded."},
    {FIELD(Sound, fade, 11, "fade", FIELD_NUMBER), RANGE(0, LONGEST_FADE_SECONDS), .step = 0.1,
     .pack_version = 2,
     .help = "Seconds over which it fades in, and out when it is stopped, unless a script says otherwise."},
    {FIELD(Sound, loop, 4, "loop", FIELD_BOOLEAN), .help = "Repeats, between its loop points if it has any."},
    {FIELD(Sound, loop_start, 9, "loop_start", FIELD_INTEGER), .flags = FIELD_OPTIONAL, RANGE(0, INT32_MAX),
     .pack_version = 2,
     .help = "The first sample that `loop` repeats, counted from 0. Overrides the file's."},
    {FIELD(Sound, loop_end, 10, "loop_end", FIELD_INTEGER), .flags = FIELD_OPTIONAL, RANGE(1, INT32_MAX),
     .pack_version = 2, .help = "The first sample after those that `loop` repeats. Overrides the file's."},
    {FIELD(Sound, autoplay, 5, "autoplay", FIELD_BOOLEAN), .help = "Plays from the start, without a script."},
    {FIELD(Sound, music, 6, "music", FIELD_BOOLEAN), .help = "Carries on into a scene that also plays it."},
    {FIELD(Sound, radius, 7, "radius", FIELD_NUMBER), RANGE(0, TROG_MAX_COORDINATE), .step = 1,
     .help = "The distance at which it has faded out; 0 is heard everywhere."},
    {FIELD(Sound, group, 8, "group", FIELD_STRING),
     .help = "For game.volume; \"music\" or \"effects\" if it is not given."},
};

static bool check_sound(const RecordCheck *check, void *record) {
    const Sound *sound = record;
    return !sound->loop_start || !sound->loop_end || *sound->loop_start < *sound->loop_end ||
           diagnose(check->diagnostics, &rule_bad_loop, record_span(sound->origin, "loop_end"),
                    "'loop_end' (%d) must come after 'loop_start' (%d)", *sound->loop_end,
                    *sound->loop_start);
}

const RecordType sound_type = {RECORD_TYPE(Sound, "sound", sound_fields), .check = check_sound,
                               .help = "A sound or a piece of music."};

static void resolve(const Resolution *resolution, void *record) {
    const Sound *sound = record;
    bool is_measured = (sound->loop_start || sound->loop_end) && sound->file.path && resolution->sound_length;
    int32_t length = is_measured ? resolution->sound_length(resolution->context, sound->file) : 0;
    bool starts_late = sound->loop_start && *sound->loop_start >= length;
    if (length > 0 && (starts_late || (sound->loop_end && *sound->loop_end > length))) {
        const char *key = starts_late ? "loop_start" : "loop_end";
        diagnose(resolution->diagnostics, &rule_bad_loop, record_span(sound->origin, key),
                 "'%s' is %d, but the sound has only %d samples", key,
                 starts_late ? *sound->loop_start : *sound->loop_end, length);
    }
}

const ComponentType sound_component = {.record = &sound_type, .resolve = resolve};
