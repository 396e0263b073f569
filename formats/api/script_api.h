/* The table of everything that scripts can name. It drives the script checker, the Lua reference and the
 * LuaLS definitions, and a test compares it with the real bindings. */
#ifndef FORMATS_API_SCRIPT_API_H
#define FORMATS_API_SCRIPT_API_H

#include "base/arena.h"

typedef enum {
    API_FUNCTION,
    API_METHOD, /* called with a colon */
    API_FIELD,
    API_READ_ONLY_FIELD
} ApiKind;

typedef struct {
    /* "scene", "game", "input", "camera" or "gfx"; "object" for objects' members; "handler" for what a script
     * may return; "_G" for globals; or a standard library such as "string". */
    const char *owner;
    const char *name;
    ApiKind kind;
    /* In LuaLS's notation: "type: string, x: number, layer?: integer". NULL for fields and standard Lua. */
    const char *parameters;
    const char *type; /* of the field or the results; NULL if there is none */
    const char *help; /* NULL for standard Lua */
} ApiMember;

size_t script_api_count(void);
const ApiMember *script_api_at(size_t index);
const ApiMember *script_api_find(const char *owner, const char *name); /* NULL if there is none */

/* The file that `require(module)` in `script` means: dots become slashes, ".lua" is added if it is missing,
 * and the result is taken from the script's folder. The compiler packs the module under exactly this name. */
char *script_module_path(Arena *arena, const char *script, const char *module);

#endif
