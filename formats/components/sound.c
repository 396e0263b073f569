/* The sound's fields. */
#include "formats/components/list.h"
#include "formats/fields/field.h"

static const Field sound_fields[] = {
    {FIELD(Sound, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For `play`."},
    {FIELD(Sound, file, 2, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_SOUND,
     .help = "WAV, Ogg, FLAC or another format that libsndfile reads."},
    {FIELD(Sound, volume, 3, "volume", FIELD_NUMBER), RANGE(0, 1), .step = 0.05, .initial = {1},
     .help = "1 is as recorded."},
    {FIELD(Sound, loop, 4, "loop", FIELD_BOOLEAN), .help = "Starts again at its end."},
    {FIELD(Sound, autoplay, 5, "autoplay", FIELD_BOOLEAN), .help = "Plays from the start, without a script."},
    {FIELD(Sound, music, 6, "music", FIELD_BOOLEAN), .help = "Carries on into a scene that also plays it."},
    {FIELD(Sound, radius, 7, "radius", FIELD_NUMBER), RANGE(0, TROG_MAX_COORDINATE), .step = 1,
     .help = "The distance at which it has faded out; 0 is heard everywhere."},
    {FIELD(Sound, group, 8, "group", FIELD_STRING),
     .help = "For game.volume; \"music\" or \"effects\" if it is not given."},
};

const RecordType sound_type = {RECORD_TYPE(Sound, "sound", sound_fields),
                               .help = "A sound or a piece of music."};

const ComponentType sound_component = {.record = &sound_type};
