/* Faults in what is given to the player. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
