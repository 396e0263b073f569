/* Faults in packs and saved games. A rule table: see formats/support/rule.h. */
#include "formats/support/rule.h"

RULE(not_a_pack, "not-a-pack", CODE_B3, RULE_ERROR,
     "The file does not begin as a pack does. `trogc build` writes packs into the project's Bin folder.")
RULE(pack_too_new, "pack-too-new", CODE_B4, RULE_ERROR,
     "A later release of Troglodyte wrote this pack. Update the programs, or build the pack again.")
RULE(pack_truncated, "pack-truncated", CODE_D3, RULE_ERROR,
     "The end of the pack is missing, as after a download or copy that was cut short.")
RULE(pack_damaged, "pack-damaged", CODE_D3, RULE_ERROR,
     "Bytes of the pack have changed since it was built. Build or download it again.")
RULE(pack_invalid, "pack-invalid", CODE_D3, RULE_ERROR,
     "The checksums are right, but what the pack holds is false or contradicts itself. trogc does not write "
     "such packs.")
