#include "base/path.h"

#include <string.h>

#include "base/strings.h"

static bool is_parent_part(const char *part, size_t length) {
    return length == 2 && part[0] == '.' && part[1] == '.';
}

static const char *next_part(const char *part) {
    part += strcspn(part, "/");
    return part + strspn(part, "/");
}

/* The length of `path` without its last part, but no less than `floor`. */
static size_t drop_last_part(const char *path, size_t length, size_t floor) {
    while (length > floor && path[length - 1] != '/') {
        length--;
    }
    return length > floor ? length - 1 : floor;
}

char *path_normalize(Arena *arena, const char *path) {
    char *result = path ? arena_allocate(arena, strlen(path) + 2, 1) : NULL;
    if (!result) {
        return NULL;
    }
    size_t root = path[0] == '/';
    size_t length = root;
    size_t floor = root; /* what no ".." can remove: the root, or the leading ".." parts */
    result[0] = root ? '/' : '.';
    for (const char *part = path + strspn(path, "/"); *part; part = next_part(part)) {
        size_t part_length = strcspn(part, "/");
        bool is_parent = is_parent_part(part, part_length);
        if (is_parent && (length > floor || root)) {
            length = drop_last_part(result, length, floor);
        } else if (part_length > 1 || part[0] != '.') {
            if (length > root) {
                result[length++] = '/';
            }
            memcpy(result + length, part, part_length);
            length += part_length;
            floor = is_parent ? length : floor;
        }
    }
    if (length == 0) {
        result[length++] = '.';
    }
    result[length] = 0;
    return result;
}

char *path_join(Arena *arena, const char *folder, const char *path) {
    if (!folder || !path) {
        return NULL;
    }
    bool stands_alone = path[0] == '/' || folder[0] == 0;
    return path_normalize(arena, stands_alone ? path : arena_format(arena, "%s/%s", folder, path));
}

char *path_beside(Arena *arena, const char *file, const char *written) {
    char *forward = arena_string(arena, written);
    for (char *next = forward; next && *next; next++) {
        if (*next == '\\') {
            *next = '/';
        }
    }
    return path_join(arena, path_folder(arena, file), forward);
}

char *path_folder(Arena *arena, const char *path) {
    if (!path) {
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return arena_string(arena, ".");
    }
    return arena_substring(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

char *path_stem(Arena *arena, const char *path) {
    if (!path) {
        return NULL;
    }
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_substring(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

static bool same_first_part(const char *first, const char *second) {
    size_t length = strcspn(first, "/");
    return length > 0 && length == strcspn(second, "/") && memcmp(first, second, length) == 0;
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    folder = path_normalize(arena, folder);
    path = path_normalize(arena, path);
    if (!folder || !path) {
        return NULL;
    }
    folder += strspn(folder, "/");
    path += strspn(path, "/");
    while (same_first_part(folder, path)) {
        folder = next_part(folder);
        path = next_part(path);
    }
    for (; *folder && path; folder = next_part(folder)) {
        path = arena_format(arena, "../%s", path);
    }
    return path_normalize(arena, path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && string_equal_ignoring_case(dot + 1, extension);
}

bool path_stays_inside(const char *path) {
    if (path[0] == '/') {
        return false;
    }
    for (const char *part = path; *part; part = next_part(part)) {
        if (is_parent_part(part, strcspn(part, "/"))) {
            return false;
        }
    }
    return true;
}
