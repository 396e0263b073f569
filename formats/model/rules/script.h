/* Faults that the script checker finds. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
