/* Faults between the files of a project. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(no_project, "no-project", CODE_D2, RULE_ERROR,
     "The command needs exactly one project file (TPF). Name the file, or the folder that holds it.")
RULE(path_spelling, "path-spelling", CODE_OF_SCOPE, RULE_WARNING,
     "The path differs from the disk's in letter case or Unicode form. The file on the disk is used.")
RULE(ambiguous_path, "ambiguous-path", CODE_OF_SCOPE, RULE_ERROR,
     "No file has exactly this path, and several differ from it only in letter case or Unicode form.")
RULE(not_a_source, "not-a-source", CODE_B3, RULE_ERROR,
     "The file's extension is none that the command reads: TOF, TSF, TLF, TPF, TBF or lua.")
RULE(no_such_level, "no-such-level", CODE_D2, RULE_ERROR,
     "--level names a level that the project does not have. Levels count from 1.")
RULE(
    bad_allow, "bad-allow", CODE_OF_SCOPE, RULE_WARNING,
    "A `# trogc: allow` comment names no rule, or a rule that is an error. Only warnings can be allowed in a "
    "source file.",
    .since = 2027)
RULE(listed_twice, "listed-twice", CODE_OF_SCOPE, RULE_ERROR,
     "A level lists the same scene file twice, or a project the same level file.")
RULE(repeated_scene_id, "repeated-scene-id", CODE_B1, RULE_ERROR,
     "Two scenes of one level have the same `id`.")
RULE(repeated_scene_name, "repeated-scene-name", CODE_B1, RULE_ERROR,
     "Two scenes of one level have the same `name`. Scripts and saved games find scenes by name.")
RULE(repeated_level_name, "repeated-level-name", CODE_D1, RULE_ERROR,
     "Two levels have the same `name`. Scripts and saved games find levels by name.")
RULE(clashing_was, "clashing-was", CODE_OF_SCOPE, RULE_ERROR,
     "A `was` is the name or the `was` of another level of the project, scene of the level, or type of the "
     "scene, so a saved game could mean either.")
RULE(cyclic_use, "cyclic-use", CODE_A2, RULE_ERROR,
     "Object files `use` each other in a circle. Move one `use` to the scene. A file may `use` itself.")
RULE(cyclic_require, "cyclic-require", CODE_S1, RULE_ERROR,
     "Modules `require` each other in a circle as they load. Move the shared part to a module of its own, or "
     "move one `require` into the function that needs it.")
RULE(faulty_module, "faulty-module", CODE_S1, RULE_WARNING,
     "A `require` with a computed name may mean a file that has an error. The file is packed as it is, and "
     "fails if it is run.",
     .since = 2027)
RULE(object_too_large, "object-too-large", CODE_A4, RULE_ERROR,
     "The decoded images and sounds of one object type are past the memory limit.")
RULE(scene_too_large, "scene-too-large", CODE_B2, RULE_ERROR,
     "The decoded images and sounds of one scene are past the memory limit.")

RULE(image_too_small, "image-too-small", CODE_OF_SCOPE, RULE_ERROR,
     "Not even one frame or tile of the given size fits in the image.")
RULE(area_beyond_image, "area-beyond-image", CODE_OF_SCOPE, RULE_ERROR,
     "An `area` reaches outside its image.")
RULE(frame_beyond_image, "frame-beyond-image", CODE_OF_SCOPE, RULE_ERROR,
     "The sprite has no frame with this number. Frames count from 0, row by row.")
RULE(tile_beyond_image, "tile-beyond-image", CODE_OF_SCOPE, RULE_ERROR,
     "The tile set has no tile with this number. Tiles count from 0, row by row.")
RULE(wrong_columns, "wrong-columns", CODE_OF_SCOPE, RULE_ERROR,
     "The image holds another number of tiles in a row than `columns` says, so cells would show the wrong "
     "tiles. This usually means that the image was made wider or narrower.")
RULE(not_a_tileset, "not-a-tileset", CODE_B1, RULE_ERROR,
     "A scene's `tileset` names an object file that has no `tileset` component.")
RULE(overlapping_tilesets, "overlapping-tilesets", CODE_B1, RULE_ERROR,
     "A tile set starts at a cell number that another tile set of the scene takes up.")
RULE(cell_beyond_tileset, "cell-beyond-tileset", CODE_B1, RULE_ERROR,
     "The cell's number belongs to none of the scene's tile sets.")
RULE(unknown_type, "unknown-type", CODE_OF_SCOPE, RULE_ERROR,
     "An object type is placed, spawned or drawn, but neither the scene nor the script's object has a `use` "
     "for it.")

RULE(unknown_scene, "unknown-scene", CODE_S1, RULE_ERROR,
     "A script names a scene that the level does not have.")
RULE(unknown_level, "unknown-level", CODE_S1, RULE_ERROR,
     "A script names a level that the project does not have.")
RULE(unknown_video, "unknown-video", CODE_S1, RULE_ERROR,
     "A script names a video that its scene does not have.")
RULE(unknown_action, "unknown-action", CODE_S1, RULE_ERROR,
     "A script or a `player` block names an action that is neither built in nor in the project file.")
RULE(unknown_font, "unknown-font", CODE_S1, RULE_ERROR,
     "A script names a font that the project does not have.")
RULE(unknown_sound, "unknown-sound", CODE_S1, RULE_ERROR,
     "A script plays a sound that its object or scene does not have.")
RULE(unknown_animation, "unknown-animation", CODE_S1, RULE_ERROR,
     "A script plays an animation that its object's sprite does not have.")
RULE(unknown_emitter, "unknown-emitter", CODE_S1, RULE_ERROR,
     "A script emits particles from an emitter that its object does not have.")
RULE(unknown_tiles, "unknown-tiles", CODE_S1, RULE_ERROR,
     "A script names a `tiles` block that none of the scenes it runs in has.")
RULE(nothing_to_find, "nothing-to-find", CODE_S1, RULE_WARNING,
     "`scene.find` or `scene.all` can match nothing in any scene that the script runs in.")
RULE(no_next_level, "no-next-level", CODE_S1, RULE_WARNING,
     "A script that calls `game.next_level` runs only in the last level.")
RULE(unreached_scene, "unreached-scene", CODE_D1, RULE_WARNING,
     "The scene is not the first of its level, and no script leads to it.")
RULE(missing_font, "missing-font", CODE_OF_SCOPE, RULE_WARNING,
     "A caption, or a text object of a linked map, names a font that the project does not have. The default "
     "font stands in.")
RULE(unused_use, "unused-use", CODE_OF_SCOPE, RULE_WARNING,
     "Nothing places, spawns or names this type, yet it is packed with all its files.")
RULE(unportable_file, "unportable-file", CODE_D2, RULE_WARNING,
     "Windows could not check out this file: its name holds a character such as `:` or `?`, ends with a dot "
     "or a space, is a device's such as `aux.png`, or differs from another only in letter case. Every build "
     "checks the files that the game uses; --strict and --release check the project's whole folder.",
     .since = 2027)
