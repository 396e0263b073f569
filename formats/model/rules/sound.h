/* Faults in sounds. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
