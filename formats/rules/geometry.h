/* Faults in collision outlines and groups. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(self_crossing_outline, "self-crossing-outline", CODE_OF_SCOPE, RULE_ERROR,
     "A polygon or curve crosses itself, so it has no clear inside. List the points in order around the "
     "edge, or split it into several shapes.")
RULE(empty_outline, "empty-outline", CODE_OF_SCOPE, RULE_ERROR,
     "An ellipse, polygon or curve encloses no area, so nothing could touch it.")
RULE(bad_group, "bad-group", CODE_OF_SCOPE, RULE_ERROR,
     "A collider's `group` or `meets` holds a name of several words, or has `none` as a group.")
RULE(unknown_group, "unknown-group", CODE_OF_SCOPE, RULE_WARNING,
     "A collider's `meets` names a group that no collider is in, or its `group` is a near miss of one that "
     "others meet.")
RULE(too_many_contacts, "too-many-contacts", CODE_B2, RULE_ERROR,
     "So many objects lie on one another that their pairs pass the limit. A script is usually spawning "
     "objects in one place without removing them.")
