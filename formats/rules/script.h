/* Faults that the script checker finds. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(lua_syntax, "lua-syntax", CODE_S1, RULE_ERROR, "The script is not valid Lua 5.4.")
RULE(undefined_global, "undefined-global", CODE_S1, RULE_ERROR,
     "The script reads a global that is not part of the API and that no script of its scene sets. It is "
     "usually a "
     "misspelt or out-of-scope local. Scripts have no io, os, debug or package library.")
RULE(unknown_member, "unknown-member", CODE_S1, RULE_ERROR,
     "An object, an API table or a standard library has no such member, and no script of the scene adds it.")
RULE(read_only_member, "read-only-member", CODE_S1, RULE_ERROR,
     "The script assigns to a member that can only be read.")
RULE(wrong_call, "wrong-call", CODE_S1, RULE_ERROR,
     "An object's methods are called with a colon, as in self:remove(); the functions of scene, game, input, "
     "camera and gfx with a dot; and fields are not called.")
RULE(bad_handler, "bad-handler", CODE_S1, RULE_ERROR,
     "A script that an object or scene follows returns something other than a table, or a table in which a "
     "handler's name holds something other than a function. The player could not load it.")
RULE(misspelt_handler, "misspelt-handler", CODE_S1, RULE_WARNING,
     "The script returns a function whose name is nearly that of a handler, so nothing will call it.")
RULE(missing_return, "missing-return", CODE_S1, RULE_WARNING,
     "The script does not return a table of handlers, so the game calls nothing in it.")
