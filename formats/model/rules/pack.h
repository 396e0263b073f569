/* Faults in packs and saved games. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
