/* Faults met in older files, and in rewriting a user's file. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(older_version, "older-version", CODE_B4, RULE_WARNING,
     "The file is in an older format, and was upgraded in memory. `trogc upgrade` rewrites it and keeps the "
     "original.")
RULE(needs_upgrade, "needs-upgrade", CODE_B4, RULE_ERROR,
     "The file is in an older format. Run `trogc upgrade` on it.")
RULE(not_carried_over, "not-carried-over", CODE_B4, RULE_WARNING,
     "Something in an older file has no place in the current format. It stays in the new file as a comment.")
RULE(corrupt_old_file, "corrupt-old-file", CODE_OF_SCOPE, RULE_ERROR,
     "A file in an older format breaks that format's rules, so upgrading it would be a guess.")
RULE(upgrade_needs_image, "upgrade-needs-image", CODE_A1, RULE_ERROR,
     "A version 0 object holds its frames as fractions of its image, so the image must be there to upgrade "
     "it.")
RULE(changed_on_disk, "changed-on-disk", CODE_C1, RULE_ERROR,
     "Another program changed the file after it was read. It was left as that program wrote it.")
RULE(not_read_back, "not-read-back", CODE_C3, RULE_ERROR,
     "What was about to be saved did not read back as the same data. The old file is untouched.")
RULE(not_formatted, "not-formatted", CODE_OF_SCOPE, RULE_ERROR,
     "The file is not in the canonical layout. Run `trogc fmt` on it.")
RULE(no_such_scene_id, "no-such-scene-id", CODE_OF_SCOPE, RULE_ERROR,
     "No object of the scene has this Scene_ID.")
RULE(bad_conversion, "bad-conversion", CODE_OF_SCOPE, RULE_ERROR,
     "The JSON or XML is malformed, or not laid out as `trogc convert` writes it.")
