/* Faults in base types and in the names of types. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(cyclic_base, "cyclic-base", CODE_A2, RULE_ERROR, "An object file is its own base, or that of a base.")
RULE(too_many_bases, "too-many-bases", CODE_A2, RULE_ERROR,
     "A type has more than 32 bases, one above the other.")
RULE(type_with_two_names, "type-with-two-names", CODE_OF_SCOPE, RULE_WARNING,
     "A `use` calls a type by another name than its object file does, so `self.type` never equals the name "
     "by which it is placed and spawned.",
     .since = 2027)
