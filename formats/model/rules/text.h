/* Faults in the syntax and the fields of source files. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
