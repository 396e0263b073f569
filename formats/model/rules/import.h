/* Faults and losses in other editors' files. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
