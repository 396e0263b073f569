/* What a script's syntax alone says of its names. */
#ifndef TROGC_SYMBOLS_SCRIPT_NAMES_H
#define TROGC_SYMBOLS_SCRIPT_NAMES_H

#include "trogc/symbols/symbols.h"

/* The row of the API that a name or key means. The key of anything but a library is taken for an object's. */
const ApiMember *script_api_member(const LuaNode *node);
/* The API's parameter that an expression is given for, or NULL. */
const ApiValue *script_parameter(const LuaNode *argument);
bool script_is_game_vars(const LuaNode *node); /* accepts NULL */
/* What a local is first given, or NULL. */
const LuaNode *script_first_value(const LuaLocal *local);
/* The script whose returned table an expression in `file` is, or NULL. */
const ProjectFile *script_module_of(const Symbols *symbols, Arena *arena, const ProjectFile *file,
                                    const LuaNode *expression);

typedef bool FileTest(const void *context, const char *path);

/* The file that `require(module)` means in a script, among those that pass the test; NULL if none. All paths
 * are absolute. */
const char *script_find_module(Arena *arena, const char *project_folder, const char *script,
                               const char *module, FileTest *exists, const void *context);
/* A path without ".lua" and "/init", with `separator` between its parts. */
const char *script_module_name(Arena *arena, const char *path, char separator);
/* Whether Lua takes the text as a name. */
bool script_is_identifier(const char *text);

#endif
