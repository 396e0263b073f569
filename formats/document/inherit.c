#include "formats/document/inherit.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/fields/field.h"
#include "formats/schema/object.h"
#include "formats/text/entry.h"

/* Keys that say one thing in different ways. A block that has one of `given` inherits none of `dropped`. */
static const struct {
    const char *given[5];
    const char *dropped[6];
    const char *only_in; /* the name of a type of record; NULL for any */
} alternatives[] = {
    {{"box", "ellipse", "polygon", "curve"}, {"box", "ellipse", "polygon", "curve"}, NULL},
    {{"image"}, {"aseprite", "layers", "origin_slice"}, NULL},
    {{"aseprite"}, {"image", "region", "frame_size", "margin", "spacing"}, NULL},
    {{"origin", "origin_slice"}, {"origin", "origin_slice"}, NULL},
    {{"frames", "fps"}, {"durations"}, NULL},
    {{"shape"}, {"image", "area"}, "emitter"},
};

/* What tells one type from another. */
static const char *const own_keys[] = {"name", "was", "base", NULL};

typedef struct {
    const TextEntry *entry;
    bool is_placed; /* it has taken the place of one of the base's */
} OwnEntry;

typedef struct {
    Arena *arena;
    const RecordType *type;
    LIST_OF(OwnEntry) entries;
    StringMap by_identity; /* to the first such OwnEntry */
    StringMap dropped_keys;
} Override;

static const Field *field_of(const RecordType *type, const TextEntry *entry) {
    for (size_t index = 0; !(entry->flags & ENTRY_IS_BROKEN) && index < type->field_count; index++) {
        if (text_key_is(entry, type->fields[index].key)) {
            return &type->fields[index];
        }
    }
    return NULL;
}

/* The same text for entries that stand for one thing; NULL for an entry that only adds to a list. */
static const char *identity_of(Arena *arena, const Field *field, const TextEntry *entry) {
    TextValue label;
    if (!field || !field_is_repeated(field)) {
        return field ? field->key : NULL;
    }
    if (!field->record || !text_label(entry, &label)) {
        return NULL;
    }
    const char *text = text_value_string(arena, label);
    const SourceFile *file = text_key_span(entry).file;
    if (field->record->fields[0].type == FIELD_FILE && file) {
        text = path_beside(arena, file->path, text);
    }
    return text ? arena_format(arena, "%s %s", field->key, text) : NULL;
}

static void drop_keys(Override *override, const char *const *keys) {
    for (; *keys; keys++) {
        string_map_put(override->arena, &override->dropped_keys, *keys, override);
    }
}

static void drop_alternatives(Override *override, const TextEntry *entry) {
    for (size_t index = 0; index < COUNT_OF(alternatives); index++) {
        for (const char *const *key = alternatives[index].given; *key; key++) {
            const char *type = alternatives[index].only_in;
            if (text_key_is(entry, *key) && (!type || string_equal(type, override->type->name))) {
                drop_keys(override, alternatives[index].dropped);
            }
        }
    }
}

static void index_own_entries(Override *override, const TextEntry *own) {
    Arena *arena = override->arena;
    for (const TextEntry *entry = own->first_child; entry; entry = entry->next) {
        LIST_ADD(arena, &override->entries, (OwnEntry){.entry = entry});
    }
    for (size_t index = override->entries.count; index-- > 0;) {
        OwnEntry *each = &override->entries.items[index];
        const Field *field = field_of(override->type, each->entry);
        const char *identity = identity_of(arena, field, each->entry);
        if (identity) {
            string_map_put(arena, &override->by_identity, identity, each);
        } else if (field && field->record) {
            /* Blocks without labels, such as a sprite's regions, make sense only as a whole. */
            string_map_put(arena, &override->dropped_keys, field->key, override);
        }
        drop_alternatives(override, each->entry);
    }
}

/* The copy shares its children, and keeps the parent that it has in its own file. */
static void append_copy(Arena *arena, TextEntry *block, const TextEntry *entry) {
    TextEntry *copy = entry ? arena_copy(arena, entry, sizeof *entry) : NULL;
    if (copy) {
        copy->next = NULL;
        *(block->last_child ? &block->last_child->next : &block->first_child) = copy;
        block->last_child = copy;
    }
}

static TextEntry *merge_blocks(Arena *arena, const RecordType *type, const TextEntry *base,
                               const TextEntry *own);

static void inherit_entry(Override *override, TextEntry *block, const TextEntry *entry) {
    Arena *arena = override->arena;
    const Field *field = field_of(override->type, entry);
    const char *identity = identity_of(arena, field, entry);
    OwnEntry *own = identity ? string_map_get(&override->by_identity, identity) : NULL;
    if (own && !own->is_placed) {
        own->is_placed = true;
        bool are_blocks = field->record && entry->form != FORM_VALUES && own->entry->form != FORM_VALUES;
        append_copy(arena, block,
                    are_blocks ? merge_blocks(arena, field->record, entry, own->entry) : own->entry);
    } else if (!field || !string_map_get(&override->dropped_keys, field->key)) {
        append_copy(arena, block, entry);
    }
}

/* The base's entries come first and keep their order, so that its scripts run before those that are added. */
static TextEntry *merge_blocks(Arena *arena, const RecordType *type, const TextEntry *base,
                               const TextEntry *own) {
    TextEntry *block = arena_copy(arena, own, sizeof *own);
    if (!block) {
        return NULL;
    }
    block->first_child = block->last_child = NULL;
    block->flags |= ENTRY_IS_MERGED;
    Override override = {.arena = arena, .type = type};
    index_own_entries(&override, own);
    if (type == &object_type) {
        drop_keys(&override, own_keys);
    }
    for (const TextEntry *entry = base->first_child; entry && !arena->failed; entry = entry->next) {
        inherit_entry(&override, block, entry);
    }
    for (size_t index = 0; index < override.entries.count; index++) {
        if (!override.entries.items[index].is_placed) {
            append_copy(arena, block, override.entries.items[index].entry);
        }
    }
    return block;
}

const TextEntry *inherit_entries(Arena *arena, const TextEntry *base, const TextEntry *own) {
    const TextEntry *root = merge_blocks(arena, &object_type, base, own);
    return arena->failed ? NULL : root;
}
