/* Faults and losses in other editors' files. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(import_syntax, "import-syntax", CODE_OF_SCOPE, RULE_ERROR,
     "The file is not well-formed XML or JSON. Save it again from the editor that made it.")
RULE(import_wrong_file, "import-wrong-file", CODE_B3, RULE_ERROR,
     "The file is not the kind that is needed here: a Tiled map, world, tile set or template, an LDtk "
     "project, or an Aseprite file or its JSON export.")
RULE(import_invalid, "import-invalid", CODE_OF_SCOPE, RULE_ERROR,
     "A value in a file from Tiled, LDtk or Aseprite is missing, damaged or out of range.")
RULE(import_unsupported, "import-unsupported", CODE_OF_SCOPE, RULE_ERROR,
     "The file uses something that could not be shown correctly, such as an oblique grid or an image that "
     "is not a PNG, JPEG or WebP. The hint gives the way out.")
RULE(import_limit, "import-limit", CODE_OF_SCOPE, RULE_ERROR,
     "The map is larger than a scene can be, or its file is past a limit on nesting or inflated size.")
RULE(import_outside, "import-outside", CODE_OF_SCOPE, RULE_ERROR,
     "A link in the project's folder leads out of it, and an import never writes outside its folder.")
RULE(import_dropped, "import-dropped", CODE_OF_SCOPE, RULE_WARNING,
     "Something in a file from another editor has no counterpart here, and is left out.")
RULE(import_changed, "import-changed", CODE_OF_SCOPE, RULE_WARNING,
     "Something in a file from another editor is carried over in another form or under another name.")
RULE(import_incomplete, "import-incomplete", CODE_OF_SCOPE, RULE_WARNING,
     "A file from another editor lacks something or is out of date, or a part of it is not used, so the "
     "result "
     "may not be what the editor shows. The message says what to change.",
     .since = 2027)
RULE(map_unknown_class, "map-unknown-class", CODE_OF_SCOPE, RULE_ERROR,
     "In a scene with `map`, each object's class must be the name of one of the scene's `use` lines.")
RULE(map_unknown_level, "map-unknown-level", CODE_OF_SCOPE, RULE_ERROR,
     "`map_level` must name one level of the LDtk project. It may be left out if there is only one.")
RULE(map_conflict, "map-conflict", CODE_OF_SCOPE, RULE_ERROR,
     "The scene says one thing and its map another. Leave the key out of the scene.")
