/* Which file a `require` means. The compiler looks on the disk and the player in the pack, in the same order,
 * so both find the same file. Strings are NULL if memory ran out. */
#ifndef FORMATS_API_MODULES_H
#define FORMATS_API_MODULES_H

#include "base/arena.h"
#include "base/buffer.h"

/* The first version of packs whose player looks further than the first candidate, and skips a "#!" line. */
#define MODULE_SEARCH_PACK_VERSION 2

/* A module's name as a path: dots become slashes, and ".lua" is added if it is missing. */
char *module_file(Arena *arena, const char *module);
/* Where that path may lie, in order: "a/b.lua" and then "a/b/init.lua", beside `script` and then in each
 * folder above it. All names are from the project's folder, where the search ends. */
StringList module_candidates(Arena *arena, const char *script, const char *file);
/* The global that a module's path means if no file has it, such as "string", or NULL. */
const char *module_standard_library(const char *file);
/* The length of a first line that begins with "#", which is not Lua, without its line end. */
size_t script_shebang_length(Bytes text);

#endif
