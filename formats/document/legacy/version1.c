/* The step from version 1 to version 2. It only moves values to their new keys: the field tables check them
 * afterwards, at their places in the old file. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/document/legacy/flat_keys.h"
#include "formats/rules/upgrade.h"

#define STEPS_PER_SECOND 60.0
#define SMALLEST_GRID 8

static void set_word(Upgrade *upgrade, TextEntry *parent, const char *key, const char *word) {
    text_add_word(upgrade->document, text_add_entry(upgrade->document, parent, key, NULL), word);
}

/* Version 0 adds the keys for regions, the animation, the collider and a sound that waits. */
static void upgrade_sprite(Upgrade *upgrade, FlatLine *texture) {
    TextEntry *sprite = flat_add_entry(upgrade, texture, upgrade->document->root, "sprite", NULL);
    flat_carry_path(upgrade, texture, sprite, "image");
    flat_carry_numbers(upgrade, flat_find(upgrade, "frame_size"), sprite, "frame_size");
    flat_carry_numbers(upgrade, flat_find(upgrade, "frame"), sprite, "frame");
    FlatLine *line = NULL;
    for (size_t number = 1; (line = flat_find_numbered(upgrade, "region", number, "")); number++) {
        flat_carry_numbers(upgrade, line, flat_add_entry(upgrade, line, sprite, "region", NULL), "area");
    }
    line = flat_find(upgrade, "animation_name");
    if (line) {
        TextEntry *animation = flat_add_entry(upgrade, line, sprite, "animation", line->value);
        flat_carry_numbers(upgrade, flat_find(upgrade, "animation_frames"), animation, "frames");
        set_word(upgrade, animation, "fps", "12");
        set_word(upgrade, animation, "loop", "true");
        set_word(upgrade, animation, "autoplay", "true");
    }
}

static void upgrade_object(Upgrade *upgrade) {
    TextEntry *root = upgrade->document->root;
    flat_carry_string(upgrade, flat_find_filled(upgrade, "object_name"), root, "name");
    text_add_blank_line(upgrade->document, root);
    FlatLine *line = flat_find_filled(upgrade, "texture");
    if (line) {
        upgrade_sprite(upgrade, line);
    }
    line = flat_find(upgrade, "collider");
    flat_carry_numbers(upgrade, line, flat_add_entry(upgrade, line, root, "collider", NULL), "box");
    line = flat_find_filled(upgrade, "sound");
    if (line) {
        TextEntry *sound =
            flat_add_entry(upgrade, line, root, "sound", path_stem(upgrade->arena, flat_path(upgrade, line)));
        flat_carry_path(upgrade, line, sound, "file");
        flat_carry_boolean(upgrade, flat_find(upgrade, "sound_loop"), sound, "loop");
        if (!flat_take(upgrade, flat_find(upgrade, "sound_waits"), sound)) {
            set_word(upgrade, sound, "autoplay", "true");
        }
    }
    line = flat_find_filled(upgrade, "script");
    flat_add_entry(upgrade, line, root, "script", flat_path(upgrade, line));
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
            upgrade->file->diagnostics, &rule_corrupt_old_file, flat_take(upgrade, line, root)->value_span,
            "'%s' must be like 16X16, with sides up to %d", line->key, TROG_MAX_GRID);
        return;
    }
    int64_t grid = SMALLEST_GRID;
    while (grid < width || grid < height) {
        grid *= 2;
    }
    text_add_number(upgrade->document, flat_add_entry(upgrade, line, root, "grid", NULL), (double)grid);
    if (width != grid || height != grid) {
        flat_carry_numbers(upgrade, line, root, "size");
    }
}

/* The object's own name, whatever the version of its file; its stem if it has none or cannot be read. */
static const char *read_type_name(Upgrade *upgrade, const char *path) {
    DiagnosticSink silence = {0};
    Arena arena = {.sink = &silence};
    const TextDocument *object =
        upgrade->file->load(&arena, path, FILE_OBJECT, (Span){0}, &(Diagnostics){.sink = &silence});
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
    text_add_string(upgrade->document, use, flat_path(upgrade, file));
    return name;
}

static void carry_script(Upgrade *upgrade, size_t number, TextEntry *parent) {
    FlatLine *file = flat_find_numbered(upgrade, "script", number, "_file");
    FlatLine *start = flat_find_numbered(upgrade, "script", number, "_start_frame");
    flat_take(upgrade, file, parent);
    flat_take(upgrade, flat_find_numbered(upgrade, "script", number, "_object"), parent);
    flat_take(upgrade, start, parent);
    TextEntry *script = flat_add_entry(upgrade, file, parent, "script", flat_path(upgrade, file));
    int64_t frame = 0;
    if (start && flat_read_integer(upgrade, start, 0, INT32_MAX, &frame) && frame > 0) {
        text_add_number(upgrade->document, flat_add_entry(upgrade, start, script, "after", NULL),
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
    FlatLine *file = flat_take(upgrade, flat_find_numbered(upgrade, "object", number, "_file"), layer);
    FlatLine *id = flat_take(upgrade, flat_find_numbered(upgrade, "object", number, "_scene_id"), layer);
    FlatLine *position =
        flat_take(upgrade, flat_find_numbered(upgrade, "object", number, "_position"), layer);
    flat_take(upgrade, flat_find_numbered(upgrade, "object", number, "_layer"), layer);
    TextEntry *placement = flat_add_entry(upgrade, file, layer, "object", type);
    flat_carry_numbers(upgrade, id, placement, "id");
    flat_carry_numbers(upgrade, position, placement, "at");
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
    size_t count = flat_count_entries(upgrade, "object", "_file");
    size_t script_count = flat_count_entries(upgrade, "script", "_file");
    OldPlacement *placements = arena_allocate(upgrade->arena, count + 1, sizeof *placements);
    Uses uses = {0};
    text_add_blank_line(upgrade->document, upgrade->document->root);
    for (size_t index = 0; index < count && !upgrade->arena->failed; index++) {
        const FlatLine *file = flat_find_numbered(upgrade, "object", index + 1, "_file");
        const FlatLine *layer = flat_find_numbered(upgrade, "object", index + 1, "_layer");
        placements[index] =
            (OldPlacement){.type = file ? use_type_of(upgrade, &uses, file) : NULL, .layer = 1};
        if (layer) {
            flat_read_integer(upgrade, layer, 1, TROG_MAX_LAYERS, &placements[index].layer);
        }
    }
    for (size_t number = 1; number <= script_count; number++) {
        if (!flat_find_numbered(upgrade, "script", number, "_object")) {
            carry_script(upgrade, number, upgrade->document->root);
        }
    }
    StringMap by_id = {0};
    carry_layers(upgrade, placements, upgrade->arena->failed ? 0 : count, &by_id);
    for (size_t number = 1; number <= script_count; number++) {
        const char *key = id_key(upgrade, flat_find_numbered(upgrade, "script", number, "_object"));
        TextEntry *placement = key ? string_map_get(&by_id, key) : NULL;
        if (placement) {
            carry_script(upgrade, number, placement);
        }
    }
}

static void upgrade_scene(Upgrade *upgrade) {
    TextEntry *root = upgrade->document->root;
    flat_take(upgrade, flat_find(upgrade, "scene_name"), root);
    flat_carry_numbers(upgrade, flat_find(upgrade, "scene_number"), root, "id");
    flat_carry_string(upgrade, flat_find(upgrade, "scene_name"), root, "name");
    FlatLine *line = flat_find(upgrade, "scene_orientation");
    if (line) {
        static const char *const words[][2] = {
            {"Platform", "platform"}, {"TopDown", "top_down"}, {"Isometric", "isometric"}};
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            line->value =
                string_equal_ignoring_case(line->value, words[index][0]) ? words[index][1] : line->value;
        }
        flat_carry_numbers(upgrade, line, root, "orientation");
    }
    carry_area(upgrade, flat_find(upgrade, "area_size"));
    line = flat_take(upgrade, flat_find(upgrade, "last_scene_id"), root);
    int64_t last_id = 0;
    if (line && flat_read_integer(upgrade, line, 0, TROG_MAX_SCENE_ID, &last_id)) {
        text_add_number(upgrade->document, flat_add_entry(upgrade, line, root, "next_id", NULL),
                        (double)last_id + 1);
    }
    carry_contents(upgrade);
}

/* A level lists scenes, and a project levels. */
static void upgrade_list(Upgrade *upgrade, const char *name_key, const char *item_key) {
    flat_carry_string(upgrade, flat_find(upgrade, name_key), upgrade->document->root, "name");
    size_t count = flat_count_entries(upgrade, item_key, "");
    for (size_t number = 1; number <= count; number++) {
        flat_carry_path(upgrade, flat_find_numbered(upgrade, item_key, number, ""), upgrade->document->root,
                        item_key);
    }
}

bool upgrade_from_version1(OldFile *file) {
    file->document = text_new_document(file->arena, file->kind);
    Upgrade upgrade = {.file = file, .arena = file->arena, .document = file->document, .is_sound = true};
    for (size_t index = 0; index < file->lines.count; index++) {
        if (file->lines.items[index].key) {
            flat_index_line(&upgrade, &file->lines.items[index]);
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
            flat_write_as_comment(&upgrade, &file->lines.items[index], root);
        }
    }
    return upgrade.is_sound;
}
