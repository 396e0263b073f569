/* What can go wrong with any file, whatever it holds. A rule table: see rule.h. */
#include "base/rule.h"

RULE(out_of_memory, "out-of-memory", CODE_C5, RULE_ERROR, "The system refused more memory.")
RULE(system_refused, "system-refused", CODE_C5, RULE_ERROR,
     "The system refused to read or write a file: the disk is full or failing, or permission is missing.")
RULE(file_in_use, "file-in-use", CODE_C1, RULE_ERROR,
     "Another program is writing this file or folder. Wait for it to finish, then try again.")
RULE(file_exists, "file-exists", CODE_C4, RULE_ERROR,
     "The file would replace one that exists. Pass --force to overwrite it.")
RULE(missing_file, "missing-file", CODE_OF_SCOPE, RULE_ERROR,
     "The file does not exist. A path is relative to the file that holds it.")
RULE(file_too_large, "file-too-large", CODE_OF_SCOPE, RULE_ERROR, "The file is past the size limit.")
RULE(bad_encoding, "bad-encoding", CODE_OF_SCOPE, RULE_ERROR,
     "Text must be UTF-8, or UTF-16 with a byte order mark. Save the file again as UTF-8.")
RULE(conflict_marker, "conflict-marker", CODE_OF_SCOPE, RULE_ERROR,
     "A merge left conflict markers in the file. Keep the lines that you want and delete the markers.")
RULE(lfs_pointer, "lfs-pointer", CODE_OF_SCOPE, RULE_ERROR,
     "The file is a Git LFS pointer, not the content. Run `git lfs pull`, or check out with LFS in CI.")
RULE(logs_not_kept, "logs-not-kept", CODE_C5, RULE_WARNING,
     "The Error Logs folder could not be written, as in a read-only checkout. The command's result stands.")
