/* Faults met in renaming and moving, and in serving a text editor. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(nothing_to_change, "nothing-to-change", CODE_D2, RULE_ERROR,
     "The project has nothing of that kind and name to rename, or no such file to move.")
RULE(unfit_name, "unfit-name", CODE_D2, RULE_ERROR,
     "The new name or path is taken, or is not one that such a thing can have. No file was changed.")
RULE(cannot_change, "cannot-change", CODE_D2, RULE_ERROR,
     "A rename or a move would have to change something that it cannot, such as a name in a linked map, or "
     "would leave the project with errors. No file was changed. `--force` changes the rest.")
RULE(not_followed, "not-followed", CODE_D2, RULE_WARNING,
     "This place may mean what was renamed or moved, and was left as it is. Look at it.")
RULE(saves_keep_name, "saves-keep-name", CODE_D2, RULE_WARNING,
     "Saved games hold the old name or path, and there is no `was` for it. This matters once the game has "
     "players: `trogc compat` tells what they would lose.")
RULE(
    unfinished_change, "unfinished-change", CODE_D2, RULE_WARNING,
    "`trogc rename` or `trogc move` was killed while it replaced files, so some may be old and some new. Run "
    "the command again: it first puts the old texts back, from `.trog-undo` in the project's folder.")
RULE(client_fault, "client-fault", CODE_D2, RULE_ERROR,
     "What `trogc lsp` read was not the Language Server Protocol, or ended early. A text editor starts this "
     "command; it is not for typing into.")
