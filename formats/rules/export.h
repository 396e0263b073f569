/* Faults in exporting a game. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(player_incomplete, "player-incomplete", CODE_C2, RULE_ERROR,
     "An export copies trogplay and the libraries that it needs, and one of them is not on this machine.")
RULE(no_licence_notice, "no-licence-notice", CODE_C2, RULE_WARNING,
     "An exported library's licence notice was not found on this machine. Add it to the Licences folder "
     "before you "
     "distribute the game.")
RULE(no_ready_player, "no-ready-player", CODE_C2, RULE_ERROR,
     "--target needs that system's ready-made player, of trogc's own version. `./bootstrap players` builds "
     "them, and `make install` and the packages carry those that were built. TROG_PLAYERS can name another "
     "folder that holds them.")
RULE(no_runner, "no-runner", CODE_C5, RULE_ERROR,
     "`trogc test --target` runs another system's player through a program that is not installed, such as "
     "Wine.")
