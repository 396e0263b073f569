/* Faults in sounds. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(not_a_sound, "not-a-sound", CODE_OF_SCOPE, RULE_ERROR,
     "A sound must be a WAV, Ogg Vorbis, FLAC or MP3 file. Export it again in one of those formats.")
RULE(damaged_sound, "damaged-sound", CODE_OF_SCOPE, RULE_ERROR,
     "The sound file is cut off or damaged, so it would not play to its end. Restore it or export it again.")
RULE(unplayable_sound, "unplayable-sound", CODE_OF_SCOPE, RULE_ERROR,
     "The sound has a rate, length or arrangement of streams that the player does not take. Export it again "
     "as one stream at an ordinary rate.")
