/* Tiled's worlds: maps listed by name, or matched by patterns in the world's folder. */
#include <regex.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

#define LONGEST_PATTERN 256

typedef struct {
    Importer *importer;
    const char *name;
    VarList properties;
    StringMap paths;
    MapList *maps;
} WorldReader;

static void add_map(WorldReader *reader, const char *written, Span span, Vector position) {
    Importer *importer = reader->importer;
    const char *path = importer_find_file(importer, written, span);
    if (path == NULL || string_map_get(&reader->paths, path) != NULL ||
        !string_map_put(importer->arena, &reader->paths, path, reader)) {
        return;
    }
    Node *root = node_load(importer, path, span);
    if (root == NULL) {
        return;
    }
    if (!tiled_is(root, "map")) {
        importer_error(importer, &rule_import_wrong_file, span, NULL, "'%s' is not a map", written);
        return;
    }
    Map *map = LIST_PUSH(importer->arena, reader->maps);
    if (map != NULL && tiled_read_map(importer, root, map)) {
        VarList own = map->properties;
        map->world = reader->name;
        map->properties = (VarList){0};
        properties_add_number(importer, &map->properties, "world_x", position.x, span);
        properties_add_number(importer, &map->properties, "world_y", position.y, span);
        properties_append(importer, &map->properties, reader->properties);
        properties_append(importer, &map->properties, own);
    }
}

/* A count may only be one digit after a class, as in \d{2}, and one repeat may not follow another. */
static bool repeats_too_much(const char *pattern, const Buffer *before) {
    bool after_class = before->size > 0 && before->data[before->size - 1] == ']';
    if (*pattern == '{') {
        return !after_class || !char_is_digit(pattern[1]) || pattern[2] != '}';
    }
    return strchr("*+?", *pattern) != NULL && pattern[1] != '\0' && strchr("*+{", pattern[1]) != NULL;
}

/* Tiled's patterns are Perl's; POSIX has the same but for the classes. Large repeats and back references
 * can take for ever, so they are refused. */
static bool translate_pattern(const char *pattern, Buffer *posix) {
    if (strlen(pattern) > LONGEST_PATTERN) {
        return false;
    }
    bool in_brackets = false;
    for (; *pattern != '\0'; pattern++) {
        bool is_escape = *pattern == '\\' && pattern[1] != '\0';
        pattern += is_escape;
        if (is_escape && (*pattern == 'd' || *pattern == 'w')) {
            buffer_format(posix, in_brackets ? "%s" : "[%s]", *pattern == 'd' ? "0-9" : "0-9A-Za-z_");
        } else if (is_escape ? char_is_letter(*pattern) || char_is_digit(*pattern)
                             : repeats_too_much(pattern, posix)) {
            return false;
        } else if (is_escape) {
            buffer_format(posix, in_brackets || *pattern == '-' ? "%c" : "\\%c", *pattern);
        } else {
            in_brackets = *pattern == '[' || (in_brackets && *pattern != ']');
            buffer_append_char(posix, *pattern);
        }
    }
    return true;
}

static double matched_number(const char *name, regmatch_t match) {
    int64_t number = 0;
    if (match.rm_so < 0 || !number_parse_integer(name + match.rm_so, match.rm_eo - match.rm_so, &number)) {
        return 0;
    }
    return (double)number;
}

static void add_matches(WorldReader *reader, Node *pattern, const regex_t *expression) {
    Importer *importer = reader->importer;
    const char *folder = path_folder(importer->arena, pattern->span.file->path);
    StringList names = {0};
    int error = folder != NULL ? os_list_folder(importer->arena, folder, &names) : 0;
    if (error != 0) {
        diagnose_system(importer->diagnostics, "list", folder, error);
        importer_fail(importer);
    }
    Vector step = node_vector(importer, pattern, "multiplierX", "multiplierY", 1);
    Vector offset = node_vector(importer, pattern, "offsetX", "offsetY", 0);
    for (size_t index = 0; index < names.count && importer_going(importer); index++) {
        const char *name = names.items[index];
        regmatch_t matches[3];
        if (regexec(expression, name, 3, matches, 0) == 0) {
            add_map(reader, name, node_span(pattern, "regexp"),
                    (Vector){matched_number(name, matches[1]) * step.x + offset.x,
                             matched_number(name, matches[2]) * step.y + offset.y});
        }
    }
}

static void read_pattern(WorldReader *reader, Node *pattern) {
    Importer *importer = reader->importer;
    Buffer posix = {0};
    regex_t expression;
    bool translated = translate_pattern(node_text(importer, pattern, "regexp", "^$"), &posix);
    const char *text = buffer_text(&posix);
    if (!buffer_check(&posix, importer->diagnostics)) {
        importer_fail(importer);
    } else if (translated && regcomp(&expression, text, REG_EXTENDED) == 0) {
        add_matches(reader, pattern, &expression);
        regfree(&expression);
    } else {
        importer_error(
            importer, &rule_import_unsupported, node_span(pattern, "regexp"),
            "keep to a pattern such as \"map_(\\\\d+)_(\\\\d+)\\\\.tmx\", or list the maps by name",
            "this pattern is not understood");
    }
    buffer_free(&posix);
}

bool tiled_read_world(Importer *importer, Node *root, MapList *maps) {
    WorldReader reader = {
        .importer = importer, .name = path_stem(importer->arena, root->span.file->path), .maps = maps};
    tiled_read_properties(importer, root, &reader.properties);
    for (Node *entry = node_items(root, "maps"); entry != NULL && importer_going(importer);
         entry = entry->next) {
        add_map(&reader, node_text(importer, entry, "fileName", ""), node_span(entry, "fileName"),
                node_vector(importer, entry, "x", "y", 0));
    }
    for (Node *pattern = node_items(root, "patterns"); pattern != NULL; pattern = pattern->next) {
        read_pattern(&reader, pattern);
    }
    if (maps->count == 0 && importer_succeeded(importer)) {
        importer_error(importer, &rule_import_invalid, root->span, NULL, "the world has no maps");
    }
    return importer_succeeded(importer);
}
