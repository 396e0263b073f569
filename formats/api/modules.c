#include "formats/api/modules.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"

#define EXTENSION ".lua"

/* The dots of "../" and "./" are a path's, not a module name's. */
static bool separates_names(const char *module, size_t index) {
    if (module[index] != '.' || index == 0) {
        return false;
    }
    return strchr("./\\", module[index - 1]) == NULL && strchr("./\\", module[index + 1]) == NULL;
}

char *module_file(Arena *arena, const char *module) {
    if (path_has_extension(module, "lua")) {
        return path_beside(arena, "", module);
    }
    char *written = arena_format(arena, "%s" EXTENSION, module);
    for (size_t index = 0; written && module[index]; index++) {
        if (separates_names(module, index)) {
            written[index] = '/';
        }
    }
    return path_beside(arena, "", written);
}

/* For a script outside the project, the search ends at the folder that holds both. */
static bool ends_search(const char *folder) {
    return string_equal(folder, ".") || string_equal(path_name(folder), "..") || path_is_absolute(folder);
}

StringList module_candidates(Arena *arena, const char *script, const char *file) {
    StringList candidates = {0};
    if (!file) {
        return candidates;
    }
    size_t stem_length = strlen(file) - (path_has_extension(file, "lua") ? strlen(EXTENSION) : 0);
    const char *init = arena_format(arena, "%.*s/init" EXTENSION, (int)stem_length, file);
    for (const char *folder = path_folder(arena, script); folder; folder = path_folder(arena, folder)) {
        const char *plain = path_join(arena, folder, file);
        /* A name with "../" may lead out of the project only from where it is written. */
        if (!plain || (candidates.count > 0 && path_stays_inside(script) && !path_stays_inside(plain))) {
            break;
        }
        string_list_push(arena, &candidates, plain);
        string_list_push(arena, &candidates, path_join(arena, folder, init));
        if (ends_search(folder)) {
            break;
        }
    }
    return arena->failed ? (StringList){0} : candidates;
}

const char *module_standard_library(const char *file) {
    static const char *const libraries[] = {"string", "table", "math", "utf8", "coroutine", "_G"};
    for (size_t index = 0; file && index < COUNT_OF(libraries); index++) {
        if (string_starts_with(file, libraries[index]) &&
            string_equal(file + strlen(libraries[index]), EXTENSION)) {
            return libraries[index];
        }
    }
    return NULL;
}

size_t script_shebang_length(Bytes text) {
    if (text.size == 0 || text.data[0] != '#') {
        return 0;
    }
    const uint8_t *line_end = memchr(text.data, '\n', text.size);
    return line_end ? (size_t)(line_end - text.data) : text.size;
}
