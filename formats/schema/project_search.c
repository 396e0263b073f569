#include "formats/schema/project_search.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"

/* Leaves out hidden files, such as the "._Game.TPF" that macOS adds to archives. */
StringList projects_in(Arena *arena, const char *folder) {
    StringList names = {0};
    StringList projects = {0};
    if (os_list_folder(arena, folder, &names) != 0) {
        return projects;
    }
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        if (name[0] != '.' && path_has_extension(name, "TPF") &&
            !string_list_push(arena, &projects, path_join(arena, folder, name))) {
            return (StringList){0};
        }
    }
    return projects;
}

StringList projects_upward(Arena *arena, const char *folder) {
    const char *absolute = folder == NULL ? NULL : os_absolute_path(arena, folder);
    const char *ceiling = os_absolute_path(arena, os_environment("TROG_CEILING"));
    while (absolute != NULL && folder != NULL) {
        StringList projects = projects_in(arena, folder);
        if (projects.count > 0 || path_is_root(absolute) || (ceiling && strcmp(absolute, ceiling) == 0)) {
            return projects;
        }
        folder = path_join(arena, folder, "..");
        absolute = path_folder(arena, absolute);
    }
    return (StringList){0};
}
