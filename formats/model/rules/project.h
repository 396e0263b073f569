/* Faults between the files of a project. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
