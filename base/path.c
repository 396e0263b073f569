#include "base/path.h"

#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "base/system.h"

#define FORBIDDEN_CHARACTER "it holds one of / \\ : * ? \" < > |"

static bool is_parent_part(const char *part, size_t length) {
    return length == 2 && part[0] == '.' && part[1] == '.';
}

static const char *next_part(const char *part) {
    part += strcspn(part, "/");
    return part + strspn(part, "/");
}

static bool is_separator(char character) {
    return character == '/' || (os_has_drives && character == '\\');
}

size_t path_root_length(const char *path) {
    if (os_has_drives && char_is_letter(path[0]) && path[1] == ':') {
        return is_separator(path[2]) ? 3 : 2;
    }
    if (!os_has_drives || !is_separator(path[0]) || !is_separator(path[1]) || is_separator(path[2])) {
        return is_separator(path[0]);
    }
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

bool path_is_absolute(const char *path) {
    return path_root_length(path) > 0;
}

bool path_is_root(const char *path) {
    return path[0] != '\0' && path[path_root_length(path)] == '\0';
}

bool path_lies_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return string_starts_with(path, folder) &&
           (path[length] == '/' || path[length] == '\0' || path_is_root(folder));
}

bool path_names_device(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$", "com0", "lpt0"};
    char stem[sizeof "conout$"] = "";
    size_t length = strcspn(name, "./");
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    for (size_t index = 0; length < sizeof stem && index < length; index++) {
        stem[index] = name[index];
    }
    if (char_is_digit(stem[3])) {
        stem[3] = '0';
    }
    for (size_t index = 0; index < COUNT_OF(devices); index++) {
        if (string_equal_ignoring_case(stem, devices[index])) {
            return true;
        }
    }
    return false;
}

/* Of the first part of a path. */
static const char *part_problem(const char *part) {
    size_t length = strcspn(part, "/");
    for (size_t index = 0; index < length; index++) {
        if ((uint8_t)part[index] < ' ' || part[index] == 0x7f) {
            return "it holds a control character";
        }
        if (strchr("\\:*?\"<>|", part[index])) {
            return FORBIDDEN_CHARACTER;
        }
    }
    if (length > 0 && strchr(". ", part[length - 1])) {
        return "it ends with a dot or a space";
    }
    return path_names_device(part) ? "Windows keeps it for a device" : NULL;
}

const char *path_name_problem(const char *name) {
    return strchr(name, '/') ? FORBIDDEN_CHARACTER : part_problem(name);
}

static char *with_slashes(Arena *arena, const char *path) {
    char *forward = arena_string(arena, path);
    for (char *next = forward; next && (next = strchr(next, '\\'));) {
        *next = '/';
    }
    return forward;
}

/* The length of `path` without its last part, but no less than `floor`. */
static size_t drop_last_part(const char *path, size_t length, size_t floor) {
    while (length > floor && path[length - 1] != '/') {
        length--;
    }
    return length > floor ? length - 1 : floor;
}

char *path_normalize(Arena *arena, const char *path) {
    path = os_has_drives ? with_slashes(arena, path) : path;
    char *result = path ? arena_allocate(arena, strlen(path) + 2, 1) : NULL;
    if (!result) {
        return NULL;
    }
    size_t root = path_root_length(path);
    size_t length = root;
    size_t floor = root; /* what no ".." can remove: the root, or the leading ".." parts */
    memcpy(result, path, root);
    for (const char *part = path + root + strspn(path + root, "/"); *part; part = next_part(part)) {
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
    bool stands_alone = path_is_absolute(path) || folder[0] == 0;
    /* Two slashes at the start would name a server. */
    const char *separator = string_equal(folder, "/") ? "" : "/";
    return path_normalize(arena,
                          stands_alone ? path : arena_format(arena, "%s%s%s", folder, separator, path));
}

char *path_beside(Arena *arena, const char *file, const char *written) {
    return path_join(arena, path_folder(arena, file), with_slashes(arena, written));
}

char *path_folder(Arena *arena, const char *path) {
    if (!path) {
        return NULL;
    }
    size_t root = path_root_length(path);
    const char *slash = strrchr(path + root, '/');
    if (!slash && root == 0) {
        return arena_string(arena, ".");
    }
    return arena_substring(arena, path, slash ? (size_t)(slash - path) : root);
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
    size_t root = path_root_length(path);
    if (os_has_drives && (path_root_length(folder) != root || memcmp(folder, path, root) != 0)) {
        return arena_string(arena, path);
    }
    folder += path_root_length(folder);
    path += root;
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

bool path_stays_inside_on_disk(const char *path) {
    for (const char *part = path; os_has_drives && *part; part = next_part(part)) {
        bool is_dot = part[0] == '.' && strcspn(part, "/") == 1;
        if (!is_dot && part_problem(part)) {
            return false;
        }
    }
    return path_stays_inside(path);
}
