/* Faults while a game plays. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(script_failed, "script-failed", CODE_S2, RULE_ERROR,
     "A script raised an error while the game played. The traceback shows the calls that led to it.")
RULE(script_ran_away, "script-ran-away", CODE_S2, RULE_ERROR,
     "A handler did not return in time. Spread long work over several steps with game.run and game.wait.")
RULE(object_script_memory, "object-script-memory", CODE_A4, RULE_ERROR,
     "The scene's scripts passed their memory limit while this object's script was running.")
RULE(scene_script_memory, "scene-script-memory", CODE_B2, RULE_ERROR,
     "The scene's scripts passed their memory limit while the scene's own script was running.")
RULE(vars_cannot_cross, "vars-cannot-cross", CODE_S2, RULE_ERROR,
     "game.vars is copied from scene to scene, so it may hold only booleans, numbers, strings and plain "
     "tables of these.")
RULE(unsavable_value, "unsavable-value", CODE_C3, RULE_ERROR,
     "A saved game holds booleans, numbers, strings, objects and tables of these. Keep functions and "
     "coroutines in locals.")
RULE(class_not_saved, "class-not-saved", CODE_C3, RULE_WARNING,
     "A metatable with functions is saved only if a file or an `init` makes it. From edition 2027 one that "
     "`start` makes fails the save. Make it once, at the top of a file.")
RULE(save_would_not_load, "save-would-not-load", CODE_C3, RULE_ERROR,
     "A large save is tried before it is written, and this one did not load, so the slot keeps its old "
     "contents. "
     "Keep less in game.vars and in fields.")
RULE(bad_saved_state, "bad-saved-state", CODE_D4, RULE_ERROR,
     "The state in a saved game is damaged, or was written by a newer player.")
RULE(unexpected_lua, "unexpected-lua", CODE_C5, RULE_ERROR,
     "Troglodyte was built with a Lua that is laid out unlike the known releases of 5.4. Build it again with "
     "LUA_ARCHIVE set to a stock liblua.a, or use a ready-made player.")
