/* Faults in running the editor. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
