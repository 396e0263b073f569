/* Faults that following values through a whole game finds. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(nil_value, "nil-value", CODE_S1, RULE_ERROR,
     "The value can only be nil where something else is needed: nothing sets the field, or the call leaves "
     "the "
     "argument out.",
     .since = 2027)
RULE(wrong_type, "wrong-type", CODE_S1, RULE_ERROR,
     "No value that can come here is of a type that the operator, function or member takes.", .since = 2027)
RULE(bad_value, "bad-value", CODE_S1, RULE_ERROR,
     "The value is of the right type, but the player refuses it: a colour, a style's or component's key, a "
     "frame, a layer, a cell, a format, or a number that is not finite.",
     .since = 2027)
RULE(wrong_handler, "wrong-handler", CODE_S1, RULE_ERROR,
     "The script draws outside a `draw` handler, changes the game inside one, or waits outside `game.run`.",
     .since = 2027)
RULE(unset_field, "unset-field", CODE_S1, RULE_WARNING,
     "The script reads a field that nothing sets, and it does not look like an optional one.", .since = 2027)
RULE(unread_field, "unread-field", CODE_S1, RULE_WARNING,
     "Nothing reads this field or var, and its name is nearly that of one that is read.", .since = 2027)
RULE(unmatched_name, "unmatched-name", CODE_S1, RULE_WARNING,
     "One side names a state, flag, message, type, slot, group or key that the other side never does.",
     .since = 2027)
RULE(doubtful_call, "doubtful-call", CODE_S1, RULE_WARNING,
     "A call does not fit its function: a dot and a colon are confused, there are too many arguments, one "
     "goes against a `---@param`, or the parentheses are missing.",
     .since = 2027)
RULE(doubtful_value, "doubtful-value", CODE_S1, RULE_WARNING,
     "The value is very likely not what was meant: it is out of range, differs in type from the others that "
     "come there, cannot be saved, or has a character that the font lacks.",
     .since = 2027)
RULE(idle_handler, "idle-handler", CODE_S1, RULE_WARNING,
     "The script has a `collide` handler, but no object that follows it has a collider.", .since = 2027)
RULE(too_tangled, "too-tangled", CODE_S1, RULE_WARNING,
     "Following the scripts' values would take far longer than their size warrants, so only single scripts "
     "and literal names were checked.",
     .since = 2027)
RULE(placed_outside, "placed-outside", CODE_B1, RULE_WARNING,
     "The object lies further beyond the scene's right or bottom edge than the scene is wide or high, as "
     "after "
     "a digit too many.",
     .since = 2027)
