#include "formats/api/script_api.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"

#define FIELD(owner, name, type, help) \
    { owner, name, API_FIELD, NULL, type, help }
#define READ_ONLY(owner, name, type, help) \
    { owner, name, API_READ_ONLY_FIELD, NULL, type, help }
#define FUNCTION(owner, name, parameters, type, help) \
    { owner, name, API_FUNCTION, parameters, type, help }
#define METHOD(name, parameters, type, help) \
    { "object", name, API_METHOD, parameters, type, help }
#define STANDARD(owner, name) \
    { owner, name, API_FUNCTION, NULL, NULL, NULL }
#define CONSTANT(owner, name) \
    { owner, name, API_READ_ONLY_FIELD, NULL, NULL, NULL }

static const ApiMember members[] = {
#include "formats/api/script_api_game.inc"
#include "formats/api/script_api_standard.inc"
};

size_t script_api_count(void) {
    return COUNT_OF(members);
}

const ApiMember *script_api_at(size_t index) {
    return &members[index];
}

const ApiMember *script_api_find(const char *owner, const char *name) {
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        const ApiMember *member = &members[index];
        if (member->name[0] == name[0] && strcmp(member->name, name) == 0 &&
            strcmp(member->owner, owner) == 0) {
            return member;
        }
    }
    return NULL;
}

/* The dots of "../" and "./" are a path's, not a module name's. */
static bool separates_module_names(const char *module, size_t index) {
    if (module[index] != '.' || index == 0) {
        return false;
    }
    return strchr("./\\", module[index - 1]) == NULL && strchr("./\\", module[index + 1]) == NULL;
}

char *script_module_path(Arena *arena, const char *script, const char *module) {
    if (path_has_extension(module, "lua")) {
        return path_beside(arena, script, module);
    }
    char *written = arena_format(arena, "%s.lua", module);
    if (!written) {
        return NULL;
    }
    for (size_t index = 0; module[index]; index++) {
        if (separates_module_names(module, index)) {
            written[index] = '/';
        }
    }
    return path_beside(arena, script, written);
}
