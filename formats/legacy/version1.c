/* The step from version 1 to version 2. It only moves values to their new keys: the field tables check them
 * afterwards, at their places in the old file. */
#include <string.h>

#include "formats/legacy/steps.h"
#include "formats/model/document.h"
#include "formats/model/rules/upgrade.h"
#include "formats/support/limits.h"
#include "formats/support/memory.h"
#include "formats/support/number.h"
#include "formats/support/path.h"
#include "formats/support/strings.h"
#include "formats/support/system_rules.h"
#include "formats/text/lexer.h"

#define STEPS_PER_SECOND 60.0
#define SMALLEST_GRID 8

typedef struct {
    OldFile *file;
    Arena *arena;
    TextDocument *document;
    StringMap lines; /* by key, in lower case */
    bool is_sound;
} Upgrade;

/* "#" stands for a number from 1. */
static const char *const known_keys[FILE_KIND_COUNT][16] = {
    [FILE_OBJECT] = {"object_name", "texture", "frame_size", "frame", "script", "sound", "sound_loop"},
    [FILE_SCENE] = {"scene_name", "scene_number", "scene_orientation", "area_size", "last_scene_id",
                    "object_count", "object#_file", "object#_scene_id", "object#_position", "object#_layer",
                    "script_count", "script#_file", "script#_object", "script#_start_frame"},
    [FILE_LEVEL] = {"level_name", "scene_count", "scene#"},
    [FILE_PROJECT] = {"project_name", "level_count", "level#"},
};

static bool key_matches(const char *key, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern == '#' && char_is_digit(*key)) {
            key += strspn(key, "0123456789");
        } else if (*pattern == '#' || char_to_lower(*key++) != *pattern) {
            return false;
        }
    }
    return *key == '\0';
}

static void index_line(Upgrade *upgrade, FlatLine *line) {
    for (const char *const *pattern = known_keys[upgrade->file->kind]; *pattern; pattern++) {
        line->is_known = line->is_known || key_matches(line->key, *pattern);
    }
    char *key = line->is_known ? arena_string(upgrade->arena, line->key) : NULL;
    if (!key) {
        return;
    }
    for (char *at = key; *at; at++) {
        *at = char_to_lower(*at);
    }
    const FlatLine *first = string_map_get(&upgrade->lines, key);
    if (first) {
        Report report = {.rule = &rule_corrupt_old_file,
                         .span = line->span,
                         .other_span = first->span,
                         .other_message = "first given here"};
        upgrade->is_sound =
            diagnose_report(upgrade->file->diagnostics, &report, "'%s' is given twice", line->key);
    }
    string_map_put(upgrade->arena, &upgrade->lines, key, line);
}

static FlatLine *find(Upgrade *upgrade, const char *key) {
    return key ? string_map_get(&upgrade->lines, key) : NULL;
}

static FlatLine *find_numbered(Upgrade *upgrade, const char *prefix, size_t number, const char *suffix) {
    return find(upgrade, arena_format(upgrade->arena, "%s%zu%s", prefix, number, suffix));
}

static void write_as_comment(Upgrade *upgrade, FlatLine *line, TextEntry *parent) {
    line->is_written = true;
    if (!line->key) {
        text_add_comment(upgrade->document, parent, line->value);
        return;
    }
    text_add_comment(upgrade->document, parent,
                     arena_format(upgrade->arena, "%s=%s", line->key, line->value));
    diagnose(upgrade->file->diagnostics, &rule_not_carried_over, line->span,
             "'%s' %s, so it becomes a comment", line->key,
             line->is_known ? "applies to nothing here" : "has no place in version 2");
}

/* Marks a line as carried over, and writes the comments and unknown keys above it. */
static FlatLine *take(Upgrade *upgrade, FlatLine *line, TextEntry *parent) {
    if (!line) {
        return NULL;
    }
    FlatLine *above = line;
    while (above > upgrade->file->lines.items && !above[-1].is_known && !above[-1].is_written) {
        above--;
    }
    for (; above < line; above++) {
        write_as_comment(upgrade, above, parent);
    }
    line->is_written = true;
    return line;
}

/* NULL if there is no such line. */
static TextEntry *add_for(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key,
                          const char *label) {
    if (!take(upgrade, line, parent)) {
        return NULL;
    }
    TextEntry *entry = text_add_entry(upgrade->document, parent, key, label);
    text_set_span(entry, line->value_span);
    return entry;
}

static void set_word(Upgrade *upgrade, TextEntry *parent, const char *key, const char *word) {
    text_add_word(upgrade->document, text_add_entry(upgrade->document, parent, key, NULL), word);
}

static void carry_string(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    text_add_string(upgrade->document, add_for(upgrade, line, parent, key, NULL), line ? line->value : NULL);
}

static const char *path_of(Upgrade *upgrade, const FlatLine *line) {
    return line ? old_path_rewritten(upgrade->file, line->value) : NULL;
}

static void carry_path(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    text_add_string(upgrade->document, add_for(upgrade, line, parent, key, NULL), path_of(upgrade, line));
}

/* "64,96" and "32X32" are each two numbers. */
static void carry_numbers(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    TextEntry *entry = add_for(upgrade, line, parent, key, NULL);
    char *rest = entry ? arena_string(upgrade->arena, line->value) : NULL;
    for (const char *word; (word = strsep(&rest, ",Xx \t"));) {
        if (lexer_is_word(word)) {
            text_add_word(upgrade->document, entry, word);
        } else if (word[0]) {
            text_add_string(upgrade->document, entry, word);
        }
    }
}

static void carry_boolean(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    if (line && (string_equal(line->value, "0") || string_equal(line->value, "1"))) {
        line->value = line->value[0] == '1' ? "true" : "false";
    }
    carry_numbers(upgrade, line, parent, key);
}

static bool read_integer(Upgrade *upgrade, const FlatLine *line, int64_t least, int64_t most,
                         int64_t *value) {
    int64_t number = 0;
    if (!number_parse_integer(line->value, strlen(line->value), &number) || number < least || number > most) {
        upgrade->is_sound = diagnose(upgrade->file->diagnostics, &rule_corrupt_old_file, line->value_span,
                                     "'%s' must be a whole number from %lld to %lld", line->key,
                                     (long long)least, (long long)most);
        return false;
    }
    *value = number;
    return true;
}

/* How many of PREFIX1SUFFIX, PREFIX2SUFFIX, ... there are, which PREFIX_Count must agree with. */
static size_t count_entries(Upgrade *upgrade, const char *prefix, const char *suffix) {
    size_t count = 0;
    while (find_numbered(upgrade, prefix, count + 1, suffix)) {
        count++;
    }
    const char *pattern = arena_format(upgrade->arena, "%s#%s", prefix, suffix);
    size_t listed = 0;
    const FlatLine *last = NULL;
    for (size_t index = 0; pattern && index < upgrade->file->lines.count; index++) {
        const FlatLine *line = &upgrade->file->lines.items[index];
        if (line->key && key_matches(line->key, pattern)) {
            listed++;
            last = line;
        }
    }
    FlatLine *line = take(upgrade, find(upgrade, arena_format(upgrade->arena, "%s_count", prefix)),
                          upgrade->document->root);
    int64_t stated = 0;
    const Diagnostics *diagnostics = upgrade->file->diagnostics;
    if (upgrade->arena->failed) {
        return 0;
    }
    if (line && read_integer(upgrade, line, 0, INT32_MAX, &stated) && (size_t)stated != listed) {
        upgrade->is_sound =
            diagnose(diagnostics, &rule_corrupt_old_file, line->value_span,
                     "'%s' is %lld, but the file lists %zu", line->key, (long long)stated, listed);
    } else if (last && listed != count) {
        upgrade->is_sound = diagnose(diagnostics, &rule_corrupt_old_file, last->span,
                                     "%ss are numbered from 1 without gaps, but %s %zu is missing", prefix,
                                     prefix, count + 1);
    }
    return count;
}

static FlatLine *find_filled(Upgrade *upgrade, const char *key) {
    FlatLine *line = find(upgrade, key);
    return line && !line->value[0] && take(upgrade, line, upgrade->document->root) ? NULL : line;
}

/* Version 0 adds the keys for regions, the animation, the collider and a sound that waits. */
static void upgrade_sprite(Upgrade *upgrade, FlatLine *texture) {
    TextEntry *sprite = add_for(upgrade, texture, upgrade->document->root, "sprite", NULL);
    carry_path(upgrade, texture, sprite, "image");
    carry_numbers(upgrade, find(upgrade, "frame_size"), sprite, "frame_size");
    carry_numbers(upgrade, find(upgrade, "frame"), sprite, "frame");
    FlatLine *line = NULL;
    for (size_t number = 1; (line = find_numbered(upgrade, "region", number, "")); number++) {
        carry_numbers(upgrade, line, add_for(upgrade, line, sprite, "region", NULL), "area");
    }
    line = find(upgrade, "animation_name");
    if (line) {
        TextEntry *animation = add_for(upgrade, line, sprite, "animation", line->value);
        carry_numbers(upgrade, find(upgrade, "animation_frames"), animation, "frames");
        set_word(upgrade, animation, "fps", "12");
        set_word(upgrade, animation, "loop", "true");
        set_word(upgrade, animation, "autoplay", "true");
    }
}

static void upgrade_object(Upgrade *upgrade) {
    TextEntry *root = upgrade->document->root;
    carry_string(upgrade, find_filled(upgrade, "object_name"), root, "name");
    text_add_blank_line(upgrade->document, root);
    FlatLine *line = find_filled(upgrade, "texture");
    if (line) {
        upgrade_sprite(upgrade, line);
    }
    line = find(upgrade, "collider");
    carry_numbers(upgrade, line, add_for(upgrade, line, root, "collider", NULL), "box");
    line = find_filled(upgrade, "sound");
    if (line) {
        TextEntry *sound =
            add_for(upgrade, line, root, "sound", path_stem(upgrade->arena, path_of(upgrade, line)));
        carry_path(upgrade, line, sound, "file");
        carry_boolean(upgrade, find(upgrade, "sound_loop"), sound, "loop");
        if (!take(upgrade, find(upgrade, "sound_waits"), sound)) {
            set_word(upgrade, sound, "autoplay", "true");
        }
    }
    line = find_filled(upgrade, "script");
    add_for(upgrade, line, root, "script", path_of(upgrade, line));
}

/* An area that is not one of the grids becomes the used part of the next larger one. */
static void carry_area(Upgrade *upgrade, FlatLine *line) {
    TextEntry *root = upgrade->document->root;
    size_t split = line ? strcspn(line->value, "Xx") : 0;
    int64_t width = 0;
    int64_t height = 0;
    if (!line) {
        return;
    }
    if (!line->value[split] || !number_parse_integer(line->value, split, &width) ||
        !number_parse_integer(line->value + split + 1, strlen(line->value + split + 1), &height) ||
        width < 1 || height < 1 || width > TROG_MAX_GRID || height > TROG_MAX_GRID) {
        upgrade->is_sound = diagnose(
            upgrade->file->diagnostics, &rule_corrupt_old_file, take(upgrade, line, root)->value_span,
            "'%s' must be like 16X16, with sides up to %d", line->key, TROG_MAX_GRID);
        return;
    }
    int64_t grid = SMALLEST_GRID;
    while (grid < width || grid < height) {
        grid *= 2;
    }
    text_add_number(upgrade->document, add_for(upgrade, line, root, "grid", NULL), (double)grid);
    if (width != grid || height != grid) {
        carry_numbers(upgrade, line, root, "size");
    }
}

/* The object's own name, whatever the version of its file; its stem if it has none or cannot be read. */
static const char *read_type_name(Upgrade *upgrade, const char *path) {
    DiagnosticSink silence = {0};
    Arena arena = {.sink = &silence};
    const TextDocument *object =
        document_load(&arena, path, FILE_OBJECT, (Span){0}, &(Diagnostics){.sink = &silence});
    TextValues values = text_values(object ? text_find(object->root, "name", NULL) : NULL);
    TextValue name;
    const char *type = text_next_value(&values, &name) ? text_value_string(upgrade->arena, name)
                                                       : path_stem(upgrade->arena, path);
    arena_free(&arena);
    if (silence.system_refused) {
        upgrade->is_sound = diagnose_file(upgrade->file->diagnostics, &rule_system_refused, path,
                                          "cannot read the object's name");
    }
    return type;
}

typedef struct {
    StringMap by_path;
    StringMap names;
} Uses;

static const char *use_type_of(Upgrade *upgrade, Uses *uses, const FlatLine *file) {
    const char *path = old_path_on_disk(upgrade->file, file->value);
    const char *name = path ? string_map_get(&uses->by_path, path) : NULL;
    if (name || !path) {
        return name;
    }
    const char *own_name = read_type_name(upgrade, path);
    name = own_name;
    for (int copy = 2; name && string_map_get(&uses->names, name); copy++) {
        name = arena_format(upgrade->arena, "%s_%d", own_name, copy);
    }
    if (!name) {
        return NULL;
    }
    string_map_put(upgrade->arena, &uses->by_path, path, (void *)name);
    string_map_put(upgrade->arena, &uses->names, name, (void *)name);
    TextEntry *use = text_add_entry(upgrade->document, upgrade->document->root, "use", name);
    text_set_span(use, file->value_span);
    text_add_string(upgrade->document, use, path_of(upgrade, file));
    return name;
}

static void carry_script(Upgrade *upgrade, size_t number, TextEntry *parent) {
    FlatLine *file = find_numbered(upgrade, "script", number, "_file");
    FlatLine *start = find_numbered(upgrade, "script", number, "_start_frame");
    take(upgrade, file, parent);
    take(upgrade, find_numbered(upgrade, "script", number, "_object"), parent);
    take(upgrade, start, parent);
    TextEntry *script = add_for(upgrade, file, parent, "script", path_of(upgrade, file));
    int64_t frame = 0;
    if (start && read_integer(upgrade, start, 0, INT32_MAX, &frame) && frame > 0) {
        text_add_number(upgrade->document, add_for(upgrade, start, script, "after", NULL),
                        (double)frame / STEPS_PER_SECOND);
    }
}

typedef struct {
    const char *type;
    int64_t layer;
} OldPlacement;

/* Scene_IDs are compared as numbers, so that 025 is 25. */
static const char *id_key(Upgrade *upgrade, const FlatLine *line) {
    int64_t id = 0;
    bool has_id = line && number_parse_integer(line->value, strlen(line->value), &id);
    return has_id ? arena_format(upgrade->arena, "%lld", (long long)id) : NULL;
}

static void carry_placement(Upgrade *upgrade, size_t number, const char *type, TextEntry *layer,
                            StringMap *by_id) {
    FlatLine *file = take(upgrade, find_numbered(upgrade, "object", number, "_file"), layer);
    FlatLine *id = take(upgrade, find_numbered(upgrade, "object", number, "_scene_id"), layer);
    FlatLine *position = take(upgrade, find_numbered(upgrade, "object", number, "_position"), layer);
    take(upgrade, find_numbered(upgrade, "object", number, "_layer"), layer);
    TextEntry *placement = add_for(upgrade, file, layer, "object", type);
    carry_numbers(upgrade, id, placement, "id");
    carry_numbers(upgrade, position, placement, "at");
    const char *key = id_key(upgrade, id);
    if (key) {
        string_map_put(upgrade->arena, by_id, key, placement);
    }
}

static void carry_layers(Upgrade *upgrade, const OldPlacement *placements, size_t count, StringMap *by_id) {
    for (int64_t number = 1; number <= TROG_MAX_LAYERS; number++) {
        TextEntry *layer = NULL;
        for (size_t index = 0; index < count; index++) {
            if (placements[index].layer != number) {
                continue;
            }
            if (!layer) {
                text_add_blank_line(upgrade->document, upgrade->document->root);
                layer = text_add_entry(upgrade->document, upgrade->document->root, "layer",
                                       number_format((double)number).text);
            }
            carry_placement(upgrade, index + 1, placements[index].type, layer, by_id);
        }
    }
}

static void carry_contents(Upgrade *upgrade) {
    size_t count = count_entries(upgrade, "object", "_file");
    size_t script_count = count_entries(upgrade, "script", "_file");
    OldPlacement *placements = arena_allocate(upgrade->arena, count + 1, sizeof *placements);
    Uses uses = {0};
    text_add_blank_line(upgrade->document, upgrade->document->root);
    for (size_t index = 0; index < count && !upgrade->arena->failed; index++) {
        const FlatLine *file = find_numbered(upgrade, "object", index + 1, "_file");
        const FlatLine *layer = find_numbered(upgrade, "object", index + 1, "_layer");
        placements[index] =
            (OldPlacement){.type = file ? use_type_of(upgrade, &uses, file) : NULL, .layer = 1};
        if (layer) {
            read_integer(upgrade, layer, 1, TROG_MAX_LAYERS, &placements[index].layer);
        }
    }
    for (size_t number = 1; number <= script_count; number++) {
        if (!find_numbered(upgrade, "script", number, "_object")) {
            carry_script(upgrade, number, upgrade->document->root);
        }
    }
    StringMap by_id = {0};
    carry_layers(upgrade, placements, upgrade->arena->failed ? 0 : count, &by_id);
    for (size_t number = 1; number <= script_count; number++) {
        const char *key = id_key(upgrade, find_numbered(upgrade, "script", number, "_object"));
        TextEntry *placement = key ? string_map_get(&by_id, key) : NULL;
        if (placement) {
            carry_script(upgrade, number, placement);
        }
    }
}

static void upgrade_scene(Upgrade *upgrade) {
    TextEntry *root = upgrade->document->root;
    take(upgrade, find(upgrade, "scene_name"), root);
    carry_numbers(upgrade, find(upgrade, "scene_number"), root, "id");
    carry_string(upgrade, find(upgrade, "scene_name"), root, "name");
    FlatLine *line = find(upgrade, "scene_orientation");
    if (line) {
        static const char *const words[][2] = {
            {"Platform", "platform"}, {"TopDown", "top_down"}, {"Isometric", "isometric"}};
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            line->value =
                string_equal_ignoring_case(line->value, words[index][0]) ? words[index][1] : line->value;
        }
        carry_numbers(upgrade, line, root, "orientation");
    }
    carry_area(upgrade, find(upgrade, "area_size"));
    line = take(upgrade, find(upgrade, "last_scene_id"), root);
    int64_t last_id = 0;
    if (line && read_integer(upgrade, line, 0, TROG_MAX_SCENE_ID, &last_id)) {
        text_add_number(upgrade->document, add_for(upgrade, line, root, "next_id", NULL),
                        (double)last_id + 1);
    }
    carry_contents(upgrade);
}

/* A level lists scenes, and a project levels. */
static void upgrade_list(Upgrade *upgrade, const char *name_key, const char *item_key) {
    carry_string(upgrade, find(upgrade, name_key), upgrade->document->root, "name");
    size_t count = count_entries(upgrade, item_key, "");
    for (size_t number = 1; number <= count; number++) {
        carry_path(upgrade, find_numbered(upgrade, item_key, number, ""), upgrade->document->root, item_key);
    }
}

bool upgrade_from_version1(OldFile *file) {
    file->document = text_new_document(file->arena, file->kind);
    Upgrade upgrade = {.file = file, .arena = file->arena, .document = file->document, .is_sound = true};
    for (size_t index = 0; index < file->lines.count; index++) {
        if (file->lines.items[index].key) {
            index_line(&upgrade, &file->lines.items[index]);
        }
    }
    if (!upgrade.is_sound || file->arena->failed) {
        return false;
    }
    TextEntry *root = file->document->root;
    text_set_span(root, (Span){.file = file->source, .line = file->source->text ? 1 : 0, .column = 1});
    if (file->kind == FILE_OBJECT) {
        upgrade_object(&upgrade);
    } else if (file->kind == FILE_SCENE) {
        upgrade_scene(&upgrade);
    } else if (file->kind == FILE_LEVEL) {
        upgrade_list(&upgrade, "level_name", "scene");
    } else {
        upgrade_list(&upgrade, "project_name", "level");
    }
    text_add_blank_line(file->document, root);
    for (size_t index = 0; index < file->lines.count && upgrade.is_sound && !file->arena->failed; index++) {
        if (!file->lines.items[index].is_written) {
            write_as_comment(&upgrade, &file->lines.items[index], root);
        }
    }
    return upgrade.is_sound;
}
