/* Faults met in older files, and in rewriting a user's file. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
