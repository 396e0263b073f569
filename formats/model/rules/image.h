/* Faults in images, fonts and videos. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"
