/* Faults in sounds. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(not_a_sound, "not-a-sound", CODE_OF_SCOPE, RULE_ERROR,
     "A sound must be a WAV, AIFF, Ogg Vorbis, Opus, FLAC or MP3 file. Export it again as one of those.")
RULE(damaged_sound, "damaged-sound", CODE_OF_SCOPE, RULE_ERROR,
     "The sound file is cut off or damaged, so it would not play to its end. Restore it or export it again.")
RULE(irregular_sound, "irregular-sound", CODE_OF_SCOPE, RULE_WARNING,
     "The sound file misstates its length, lacks its end mark or has stray bytes. All that it holds is "
     "played. If that is less than it should be, export it again.")
RULE(ignored_loop, "ignored-loop", CODE_OF_SCOPE, RULE_WARNING,
     "The loop points in a sound file cannot be read, or lie outside the sound. Correct its tags.",
     .since = 2027)
RULE(
    bad_loop, "bad-loop", CODE_OF_SCOPE, RULE_ERROR,
    "`loop_start` and `loop_end` count samples from 0. The start must come before the end, and both must lie "
    "within the sound.")
RULE(unplayable_sound, "unplayable-sound", CODE_OF_SCOPE, RULE_ERROR,
     "The sound has a rate, length or arrangement of streams that the player does not take. Export it again "
     "as one stream at an ordinary rate.")
