/* Faults in the syntax and the fields of source files. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(bad_header, "bad-header", CODE_OF_SCOPE, RULE_ERROR,
     "A source file starts with `troglodyte KIND 2`, where KIND is object, scene, level or project.")
RULE(wrong_file_type, "wrong-file-type", CODE_B3, RULE_ERROR,
     "The file's extension or header is not that of the kind of file needed here: TOF for an object, TSF for "
     "a scene, TLF for a level and TPF for a project.")
RULE(newer_version, "newer-version", CODE_B4, RULE_ERROR, "A newer Troglodyte wrote this file. Update trogc.")
RULE(unexpected_token, "unexpected-token", CODE_OF_SCOPE, RULE_ERROR,
     "An entry is `key [label] = values` or `key [label] { entries }`, and ends at a line end, ';' or '}'.")
RULE(unclosed_string, "unclosed-string", CODE_OF_SCOPE, RULE_ERROR,
     "A string ends on the line where it starts, unless it is in triple quotes. Inside one, \"\" is a quote.")
RULE(unclosed_block, "unclosed-block", CODE_OF_SCOPE, RULE_ERROR, "Every '{' needs its '}'.")
RULE(nesting_too_deep, "nesting-too-deep", CODE_OF_SCOPE, RULE_ERROR, "Blocks are nested past the limit.")
RULE(wrong_quotes, "wrong-quotes", CODE_OF_SCOPE, RULE_ERROR,
     "Only straight double quotes make a string. Word processors and web pages often put curly ones in their "
     "place.")
RULE(invisible_character, "invisible-character", CODE_OF_SCOPE, RULE_ERROR,
     "A character outside a string looks like a space, or like nothing, but is neither. Such characters come "
     "with pasted text.")
RULE(unquoted_colour, "unquoted-colour", CODE_OF_SCOPE, RULE_ERROR,
     "# starts a comment, so a colour is written as a string: \"#rrggbb\".")
RULE(missing_value, "missing-value", CODE_OF_SCOPE, RULE_ERROR,
     "The key needs '=' and a value on the same line.")
RULE(unknown_key, "unknown-key", CODE_OF_SCOPE, RULE_ERROR,
     "The key means nothing in this place. Data of your own goes in a `var`.")
RULE(repeated_key, "repeated-key", CODE_OF_SCOPE, RULE_ERROR, "A key that takes one value is given twice.")
RULE(repeated_label, "repeated-label", CODE_OF_SCOPE, RULE_ERROR,
     "Two entries of one kind have the same label, so one would hide the other.")
RULE(missing_key, "missing-key", CODE_C2, RULE_ERROR, "A required key is missing.")
RULE(bad_label, "bad-label", CODE_OF_SCOPE, RULE_ERROR,
     "The entry lacks the label that it needs, or has one but takes none.")
RULE(expected_block, "expected-block", CODE_OF_SCOPE, RULE_ERROR,
     "The key opens a block, `key { ... }`, and takes no '='.")
RULE(value_count, "value-count", CODE_OF_SCOPE, RULE_ERROR, "The key has too many or too few values.")
RULE(bad_number, "bad-number", CODE_OF_SCOPE, RULE_ERROR,
     "A number is digits, with an optional sign, point and exponent, and has no unit or quotes.")
RULE(decimal_comma, "decimal-comma", CODE_OF_SCOPE, RULE_ERROR,
     "A comma separates values. The decimal mark is a point, whatever the locale.")
RULE(out_of_range, "out-of-range", CODE_OF_SCOPE, RULE_ERROR, "The number is outside the key's range.")
RULE(bad_choice, "bad-choice", CODE_OF_SCOPE, RULE_ERROR, "The key takes one of a fixed set of values.")
RULE(bad_colour, "bad-colour", CODE_OF_SCOPE, RULE_ERROR,
     "A colour is \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\", in hexadecimal.")
RULE(bad_text, "bad-text", CODE_OF_SCOPE, RULE_ERROR,
     "A name or path is empty, too long or runs over several lines.")
RULE(bad_cell, "bad-cell", CODE_OF_SCOPE, RULE_ERROR,
     "A value of a row is CELL[h][v][d][t][*COUNT]: a cell number, its flips and turns, and how often it "
     "repeats.")
RULE(outside_scene, "outside-scene", CODE_OF_SCOPE, RULE_ERROR,
     "A scene's size lies within its grid, and its rows lie within its size.")
RULE(conflicting_keys, "conflicting-keys", CODE_OF_SCOPE, RULE_ERROR,
     "Two keys of one block cannot both hold.")
RULE(reserved_var, "reserved-var", CODE_OF_SCOPE, RULE_ERROR,
     "An object's vars become its fields in scripts, so a var cannot take the name of a member that every "
     "object has.")
RULE(unknown_input, "unknown-input", CODE_OF_SCOPE, RULE_ERROR,
     "No key, gamepad control or pointer button has this name.")
RULE(unportable_name, "unportable-name", CODE_OF_SCOPE, RULE_ERROR,
     "A project's name becomes the name of its packs and folders, so it must be a valid file name on every "
     "system.")
RULE(too_many_scenes, "too-many-scenes", CODE_OF_SCOPE, RULE_ERROR,
     "A level holds at most 25 scenes. Move some to another level.")
RULE(missing_scene_id, "missing-scene-id", CODE_OF_SCOPE, RULE_WARNING,
     "A placed object has no Scene_ID, so it gets one that may change when the scene is edited, which would "
     "break saved games. `trogc fix` writes it down.")
RULE(unwritten_scene_id, "unwritten-scene-id", CODE_OF_SCOPE, RULE_ERROR,
     "A release needs every Scene_ID written down, so that saved games outlive edits. Run `trogc fix`.")
RULE(duplicate_scene_id, "duplicate-scene-id", CODE_OF_SCOPE, RULE_ERROR,
     "Two placed objects have one Scene_ID, as happens when two branches each add an object. `trogc fix` "
     "renumbers the later.")
RULE(stale_next_id, "stale-next-id", CODE_OF_SCOPE, RULE_ERROR,
     "Every Scene_ID lies below the scene's next_id. `trogc fix` raises it.")
