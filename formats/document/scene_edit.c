/* Editing a scene's tree. */
#include "formats/document/scene_edit.h"

#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"

static int64_t whole_value(const TextEntry *entry) {
    TextValues values = text_values(entry);
    TextValue word;
    int64_t number = 0;
    bool is_whole = text_next_value(&values, &word) && number_parse_integer(word.text, word.length, &number);
    return is_whole && !text_next_value(&values, &word) ? number : 0;
}

bool scene_merge_next_ids(TextDocument *document) {
    TextEntry *kept = text_find(document->root, "next_id", NULL);
    bool merged = false;
    for (TextEntry *entry = text_next(kept); entry; entry = text_next(entry)) {
        if (text_key_is(entry, "next_id") && whole_value(entry) > 0 && whole_value(kept) > 0) {
            bool is_higher = whole_value(entry) > whole_value(kept);
            text_remove(document, is_higher ? kept : entry);
            kept = is_higher ? entry : kept;
            merged = true;
        }
    }
    return merged;
}

static void write_number(TextDocument *document, Origin origin, const RecordType *type, const char *key,
                         int32_t number) {
    text_add_number(document, record_set_entry(document, (TextEntry *)origin, type, key), number);
}

static bool renumber(TextDocument *document, Scene *scene, Placement *placement, IdRepairs *repairs,
                     const Diagnostics *diagnostics) {
    if (!LIST_ADD(document->arena, &repairs->changes, (IdChange){placement, placement->id}) ||
        !scene_take_id(&scene->next_id, &placement->id, text_key_span(placement->origin), diagnostics)) {
        return false;
    }
    write_number(document, placement->origin, &placement_type, "id", placement->id);
    return true;
}

bool scene_repair_ids(TextDocument *document, Scene *scene, IdRepairs *repairs,
                      const Diagnostics *diagnostics) {
    DuplicateList duplicates = {0};
    int64_t written = whole_value(text_find(scene->origin, "next_id", NULL));
    bool is_sound = scene_find_duplicates(document->arena, scene, &duplicates, diagnostics);
    scene->next_id = scene_free_id(scene);
    PlacementWalk walk = {0};
    for (Placement *placement; is_sound && (placement = scene_next_placement(scene, &walk));) {
        is_sound = placement->id != 0 || renumber(document, scene, placement, repairs, diagnostics);
    }
    for (size_t index = 0; is_sound && index < duplicates.count; index++) {
        is_sound = renumber(document, scene, duplicates.items[index].later, repairs, diagnostics);
    }
    repairs->next_id_changed = scene->next_id > 1 && scene->next_id != written;
    if (is_sound && repairs->next_id_changed) {
        write_number(document, scene->origin, &scene_type, "next_id", scene->next_id);
    }
    return is_sound && !document->arena->failed;
}

const char *scene_use_object(TextDocument *document, const Scene *scene, const char *path, const char *name) {
    Arena *arena = document->arena;
    for (size_t index = 0; path && index < scene->uses.count; index++) {
        const Use *use = &scene->uses.items[index];
        if (string_equal(path_beside(arena, "scene", use->file.path), path)) {
            return use->name;
        }
    }
    const char *free_name = name;
    for (int copy = 2; free_name && text_find(document->root, "use", free_name); copy++) {
        free_name = arena_format(arena, "%s_%d", name, copy);
    }
    text_add_string(document, record_insert_entry(document, document->root, &scene_type, "use", free_name),
                    path);
    return arena->failed ? NULL : free_name;
}

static TextEntry *find_layer(TextDocument *document, const Scene *scene, int32_t number) {
    for (size_t index = 0; index < scene->layers.count; index++) {
        if (scene->layers.items[index].number == number &&
            text_key_is(scene->layers.items[index].origin, "layer")) {
            return (TextEntry *)scene->layers.items[index].origin;
        }
    }
    NumberText label = number_format(number);
    TextEntry *layer = text_find(document->root, "layer", label.text);
    if (!layer) {
        text_add_blank_line(document, document->root);
        layer = text_add_entry(document, document->root, "layer", label.text);
    }
    return layer;
}

TextEntry *scene_add_placement(TextDocument *document, Scene *scene, int32_t layer, Placement *placement,
                               const Diagnostics *diagnostics) {
    if (!scene_take_id(&scene->next_id, &placement->id, record_span(scene->origin, "next_id"), diagnostics)) {
        return NULL;
    }
    write_number(document, scene->origin, &scene_type, "next_id", scene->next_id);
    TextEntry *entry =
        record_add(document, find_layer(document, scene, layer), "object", &placement_type, placement);
    if (!text_find(entry, "at", NULL)) {
        /* Stated even at 0 0, since it is what people look for and change. */
        text_add_word(document, record_set_entry(document, entry, &placement_type, "at"), "0 0");
    }
    return document->arena->failed ? NULL : entry;
}
