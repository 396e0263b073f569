/* Faults in what is given to the player. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(bad_input_line, "bad-input-line", CODE_D2, RULE_ERROR,
     "A line of an input file is a frame and what happens then, such as `30 +right`, `90 -right`, "
     "`30 right@2=0.5`, `100 pointer 64 32 down`, `120 text Ann` or `600 end`; or it is a setting, such as "
     "`seed N`, `level N`, `scene NAME` or `load SLOT`.")
RULE(unknown_input_action, "unknown-input-action", CODE_D2, RULE_ERROR,
     "An input file names an action that the game does not have. It names actions, such as `jump`, not keys.")
RULE(no_pack, "no-pack", CODE_D3, RULE_ERROR,
     "A folder given to the player must hold one game's packs, itself or in its Bin folder. Run `trogc "
     "build`.")
RULE(no_window, "no-window", CODE_C5, RULE_ERROR,
     "A window needs a display and the SDL2 library. Pass --headless to play without them.")
RULE(cannot_listen, "cannot-listen", CODE_C5, RULE_ERROR,
     "The port given to --listen is in use or not allowed. `--listen 0` picks a free one.")
RULE(test_failed, "test-failed", CODE_S2, RULE_ERROR,
     "A playthrough failed, or printed something other than its .expected file. If the change is intended, "
     "run "
     "`trogc test --update`.")
RULE(unsaved_local, "unsaved-local", CODE_S2, RULE_WARNING,
     "Exploring saved and loaded the game, and a file-level local or a global that play had assigned to came "
     "back with another value. Keep such state in a field of `self` or of game.vars.")
RULE(unsaved_task, "unsaved-task", CODE_S2, RULE_WARNING,
     "Exploring saw the game save while a task of game.run was waiting, and loading did not start that task "
     "again. What it had yet to do is lost.")
RULE(no_tests, "no-tests", CODE_C2, RULE_ERROR,
     "`trogc test` plays the files Tests/*.input. Record one with `trogplay . --record Tests/first.input`.")
RULE(no_player, "no-player", CODE_C5, RULE_ERROR,
     "trogc runs the trogplay that lies beside it or on PATH, and could not.")
