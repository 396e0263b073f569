/* Faults in exporting a game. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(player_incomplete, "player-incomplete", CODE_C2, RULE_ERROR,
     "An export copies trogplay and the libraries that it needs, and one of them is not on this machine.")
RULE(no_licence_notice, "no-licence-notice", CODE_C2, RULE_WARNING,
     "An exported library's licence notice was not found on this machine. Add it to the Licences folder "
     "before you "
     "distribute the game.")
