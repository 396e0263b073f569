/* Tiled's worlds: maps listed by name, or matched by patterns in the world's folder. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

/* Far more steps than a sensible pattern takes over the longest name of a file. */
#define MATCH_LIMIT 100000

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

static double matched_number(pcre2_match_data *match, uint32_t group) {
    PCRE2_UCHAR digits[256];
    size_t length = sizeof digits;
    int64_t number = 0;
    bool is_number = pcre2_substring_copy_bynumber(match, group, digits, &length) == 0 &&
                     number_parse_integer((const char *)digits, length, &number);
    return is_number ? (double)number : 0;
}

static void report_pattern(Importer *importer, Node *pattern, int error) {
    if (error == PCRE2_ERROR_NOMEMORY || error == PCRE2_ERROR_HEAP_FAILED) {
        diagnose_out_of_memory(importer->diagnostics);
        importer_fail(importer);
        return;
    }
    PCRE2_UCHAR cause[128];
    pcre2_get_error_message(error, cause, sizeof cause);
    importer_error(importer, &rule_import_unsupported, node_span(pattern, "regexp"),
                   "keep to a pattern such as \"map_(\\\\d+)_(\\\\d+)\\\\.tmx\", or list the maps by name",
                   "this pattern cannot be used: %s", (const char *)cause);
}

static void add_matches(WorldReader *reader, Node *pattern, const pcre2_code *expression,
                        pcre2_match_data *match, pcre2_match_context *limits) {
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
        int result = pcre2_match(expression, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match, limits);
        if (result >= 0) {
            add_map(reader, name, node_span(pattern, "regexp"),
                    (Vector){matched_number(match, 1) * step.x + offset.x,
                             matched_number(match, 2) * step.y + offset.y});
        } else if (result != PCRE2_ERROR_NOMATCH) {
            report_pattern(importer, pattern, result);
            return;
        }
    }
}

static void read_pattern(WorldReader *reader, Node *pattern) {
    const char *text = node_text(reader->importer, pattern, "regexp", "^$");
    int error = 0;
    size_t error_offset = 0;
    pcre2_code *expression = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                           PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &error_offset, NULL);
    pcre2_match_data *match = pcre2_match_data_create(3, NULL); /* the whole, x and y */
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    if (expression == NULL || match == NULL || limits == NULL) {
        report_pattern(reader->importer, pattern, expression == NULL ? error : PCRE2_ERROR_NOMEMORY);
    } else {
        pcre2_set_match_limit(limits, MATCH_LIMIT);
        add_matches(reader, pattern, expression, match, limits);
    }
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
    pcre2_code_free(expression);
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
