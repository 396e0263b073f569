/* Faults in packs and saved games. A rule table: see base/rule.h. */
#include "base/rule.h"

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
RULE(missing_level_pack, "missing-level-pack", CODE_D3, RULE_ERROR,
     "Play has reached a level whose pack is not there. Keep all of a game's packs in one folder.")
RULE(foreign_pack, "foreign-pack", CODE_D3, RULE_ERROR,
     "The pack in the place of the next level belongs to another game or level. Build all levels again.")
RULE(object_not_packed, "object-not-packed", CODE_A3, RULE_ERROR,
     "A scene or object uses an object that the pack does not hold. Play can go on without that object.")
RULE(file_not_packed, "file-not-packed", CODE_A1, RULE_ERROR,
     "An object names an image, sound or script that the pack does not hold. Play can go on without that "
     "object.")
RULE(packed_object_too_large, "packed-object-too-large", CODE_A4, RULE_ERROR,
     "The images of one object in the pack need more memory than the limit allows.")
RULE(packed_scene_too_large, "packed-scene-too-large", CODE_B2, RULE_ERROR,
     "The images or changed tiles of the scene being played need more memory than the limit allows.")
RULE(too_many_states, "too-many-states", CODE_B2, RULE_ERROR,
     "Too many scenes have been pushed and not popped. Use game.go to leave a scene for good.")
RULE(no_such_start_scene, "no-such-start-scene", CODE_B1, RULE_ERROR,
     "The pack has no scene with the name or id at which play was to start.")
RULE(save_missing, "save-missing", CODE_D4, RULE_ERROR,
     "Nothing has been saved in that slot. A script can ask first, with game.has_save.")
RULE(save_damaged, "save-damaged", CODE_D4, RULE_ERROR, "The saved game has changed since it was written.")
RULE(save_too_new, "save-too-new", CODE_D4, RULE_ERROR,
     "A later release of the game wrote the saved games. They are left as they are; update the game.")
RULE(save_does_not_fit, "save-does-not-fit", CODE_D4, RULE_ERROR,
     "The saved game names a level or scene that the game no longer has.")
RULE(
    saves_set_aside, "saves-set-aside", CODE_D4, RULE_WARNING,
    "The file of saved games was too damaged to write to. It has been kept under another name, and a new one "
    "begun.")
RULE(link_in_the_way, "link-in-the-way", CODE_C4, RULE_ERROR,
     "A link in the folder could lead outside it, so `trogc extract` does not write through one, even with "
     "--force. Remove the link, or extract into another folder.")
