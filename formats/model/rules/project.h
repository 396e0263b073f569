/* Faults between the files of a project. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"

RULE(no_project, "no-project", CODE_D2, RULE_ERROR,
     "The command needs exactly one project file (TPF). Name the file, or the folder that holds it.")
RULE(path_spelling, "path-spelling", CODE_OF_SCOPE, RULE_WARNING,
     "The path differs from the disk's in letter case or Unicode form. The file on the disk is used.")
RULE(ambiguous_path, "ambiguous-path", CODE_OF_SCOPE, RULE_ERROR,
     "No file has exactly this path, and several differ from it only in letter case or Unicode form.")
