/* What `trogc compat` finds: changes that would cost players something. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(no_shipped_packs, "no-shipped-packs", CODE_D3, RULE_ERROR,
     "There is no pack to compare the project with. Give the folder of a release that players have.")
RULE(lost_saves, "lost-saves", CODE_D4, RULE_ERROR,
     "The project has a new name, which is also that of its save folder. Add `was` with the old one.")
RULE(lost_scene, "lost-scene", CODE_D4, RULE_ERROR,
     "Games that were saved in a shipped scene would not load. If it has been renamed, add `was`.")
RULE(
    lost_object, "lost-object", CODE_D4, RULE_ERROR,
    "A placed object is gone, or has another type or Scene_ID, so what play did to it would be lost or would "
    "pass to another.")
RULE(lost_type, "lost-type", CODE_D4, RULE_ERROR,
     "A scene no longer has a type that its saves may hold objects of. If it has been renamed, add `was`.")
RULE(lost_tiles, "lost-tiles", CODE_D4, RULE_ERROR,
     "Cells that scripts have set would be passed over, because their `tiles` block or tile set is gone or "
     "smaller.")
RULE(lost_value, "lost-value", CODE_D4, RULE_ERROR,
     "No script names a `var`, slot or stored value any more, so what players have there would go unread.")
RULE(lost_class, "lost-class", CODE_D4, RULE_ERROR,
     "No script defines a class any more, so saved tables of that class would have no methods.")
RULE(
    lost_file, "lost-file", CODE_D4, RULE_ERROR,
    "A file that scripts gave to `add` is no longer in the pack, so saved objects would lose that component.")
RULE(maybe_lost, "maybe-lost", CODE_D4, RULE_WARNING,
     "A field or animation seems to have a new name, or a rename would not be followed by saves of format 1.")
