/* The names and paths in source files, found by walking each tree beside its field tables. */
#include "trogc/symbols/source_names.h"

#include "base/path.h"
#include "base/version.h"
#include "formats/document/document.h"
#include "formats/pack/roles.h"
#include "trogc/import/external.h"
#include "trogc/symbols/collect.h"

typedef struct {
    const char *record;
    const char *key;
    SymbolKind kind;
    bool defines;
} NamingField;

static const NamingField naming_fields[] = {
    {"placement", "type", SYMBOL_TYPE, false},
    {"placement", "name", SYMBOL_PLACEMENT, true},
    {"placement", "state", SYMBOL_STATE, true},
    {"var", "name", SYMBOL_VAR, true},
    {"var", "value", SYMBOL_TEXT, false},
    {"use", "name", SYMBOL_TYPE, false},
    {"script", "state", SYMBOL_STATE, false},
    {"script", "flag", SYMBOL_VAR, false},
    {"sound", "name", SYMBOL_SOUND, true},
    {"animation", "name", SYMBOL_ANIMATION, true},
    {"caption", "font", SYMBOL_FONT, false},
    {"tiles", "name", SYMBOL_TILES, true},
    {"video", "name", SYMBOL_VIDEO, true},
    {"action", "name", SYMBOL_ACTION, true},
    {"font", "name", SYMBOL_FONT, true},
    {"object", "name", SYMBOL_TYPE, true},
    {"scene", "name", SYMBOL_SCENE, true},
    {"level", "name", SYMBOL_LEVEL, true},
    {"project", "name", SYMBOL_PROJECT, true},
    {"object", "is", SYMBOL_TYPE, false},
    {"player_action", "name", SYMBOL_ACTION, false},
    {"data", "name", SYMBOL_DATA, true},
    {"emitter", "name", SYMBOL_EMITTER, true},
};

typedef struct {
    Symbols *symbols;
    const ProjectFile *file;
    StringMap used_types; /* a use's name to its ProjectFile */
} Walker;

static NamingField naming_of(const RecordType *type, const Field *field) {
    if (field->type == FIELD_FILE || field->type == FIELD_FILES) {
        return (NamingField){.kind = SYMBOL_PATH};
    }
    bool is_text = field->type == FIELD_STRING || field->type == FIELD_VALUE || field->type == FIELD_NAMES;
    for (size_t index = 0; is_text && index < COUNT_OF(naming_fields); index++) {
        if (string_equal(naming_fields[index].record, type->name) &&
            string_equal(naming_fields[index].key, field->key)) {
            return naming_fields[index];
        }
    }
    return (NamingField){0};
}

SymbolKind source_field_names(const RecordType *type, const Field *field) {
    return naming_of(type, field).kind;
}

bool source_field_is_key(const Field *field) {
    return !(field->flags & (FIELD_INTERNAL | FIELD_LABEL | FIELD_INLINE));
}

static const Field *find_field(const RecordType *type, const TextEntry *entry) {
    for (size_t index = 0; type && index < type->field_count; index++) {
        const Field *field = &type->fields[index];
        if (source_field_is_key(field) && text_key_is(entry, field->key)) {
            return field;
        }
    }
    return NULL;
}

const Field *source_entry_field(const TextDocument *document, const TextEntry *entry) {
    if (text_parent(entry) == document->root) {
        return find_field(file_kind_info(document->kind)->type, entry);
    }
    const Field *outer = source_entry_field(document, text_parent(entry));
    return outer ? find_field(outer->record, entry) : NULL;
}

static bool first_value(const TextEntry *entry, TextValue *value) {
    TextValues values = text_values(entry);
    return text_next_value(&values, value);
}

const char *source_label(Arena *arena, const TextEntry *entry) {
    TextValue label;
    return text_label(entry, &label) ? text_value_string(arena, label) : NULL;
}

const char *source_value(Arena *arena, const TextEntry *entry) {
    TextValue value;
    return first_value(entry, &value) ? text_value_string(arena, value) : NULL;
}

const char *source_title(Arena *arena, const ProjectFile *file) {
    const char *name =
        file->document ? source_value(arena, text_find(file->document->root, "name", NULL)) : NULL;
    return name ? name : path_stem(arena, file->path);
}

const ProjectFile *source_used_type(const Symbols *symbols, Arena *arena, const ProjectFile *user,
                                    const char *name) {
    const TextEntry *use = user->document && name ? text_find(user->document->root, "use", name) : NULL;
    return symbols_file(symbols, path_beside(arena, user->path, source_value(arena, use)));
}

static Occurrence occurrence_at(const ProjectFile *file, Span span) {
    uint32_t offset = project_file_offset(file, span.line, span.column);
    uint32_t room = project_file_offset(file, span.line, UINT32_MAX) - offset;
    return (Occurrence){.file = file, .offset = offset, .length = span.length < room ? span.length : room};
}

/* The file whose var, sound or animation an entry declares. */
static const ProjectFile *owner_of(const Walker *walker, const TextEntry *entry) {
    const TextEntry *block = text_parent(entry);
    if (text_key_is(entry, "flag")) {
        return walker->symbols->project;
    }
    if (text_key_is(block, "object")) {
        const char *type = source_label(&walker->symbols->arena, block);
        return type ? string_map_get(&walker->used_types, type) : NULL;
    }
    return text_key_is(block, "tile") ? NULL : walker->file;
}

static void add_value(const Walker *walker, const RecordType *type, const Field *field,
                      const TextEntry *entry, TextValue value) {
    Symbols *symbols = walker->symbols;
    NamingField naming = naming_of(type, field);
    if (naming.kind == SYMBOL_NONE || (naming.kind == SYMBOL_TEXT && !value.quoted)) {
        return;
    }
    Occurrence found = occurrence_at(walker->file, text_span_of(entry, value));
    found.kind = naming.kind;
    found.defines = naming.defines;
    found.name = text_value_string(&symbols->arena, value);
    found.entry = entry;
    found.is_implied = walker->file->document->version < TROG_SOURCE_VERSION || found.length != value.length;
    if (!found.name) {
        return;
    }
    if (symbol_has_owner(found.kind)) {
        found.scope = owner_of(walker, entry);
    } else if (found.kind == SYMBOL_TYPE && text_key_is(entry, "use")) {
        /* A use under another name than the type's own is what defines that name. */
        const ProjectFile *used = string_map_get(&walker->used_types, found.name);
        found.defines = !used || !string_equal(source_title(&symbols->arena, used), found.name);
    } else if (found.kind == SYMBOL_PATH) {
        found.base = walker->file;
        found.target = collect_target(symbols, walker->file, found.name);
        bool is_foreign = role_info(field->role)->is_external && symbols->options.lists_foreign_paths;
        if (field->role == FILE_ROLE_DATA) {
            collect_data_file(symbols, found.target);
        } else {
            (is_foreign ? collect_foreign_file : collect_file)(symbols, found.target);
        }
    }
    collect_occurrence(symbols, found);
}

static void walk_block(const Walker *walker, const RecordType *type, const TextEntry *block) {
    for (const TextEntry *entry = text_first_child(block); entry; entry = text_next(entry)) {
        const Field *field = find_field(type, entry);
        TextValue value;
        if (field && field->record) {
            const Field *label = record_field_with(field->record, FIELD_LABEL);
            const Field *inline_field = record_field_with(field->record, FIELD_INLINE);
            if (label && text_label(entry, &value)) {
                add_value(walker, field->record, label, entry, value);
            }
            if (inline_field && first_value(entry, &value)) {
                add_value(walker, field->record, inline_field, entry, value);
            }
            walk_block(walker, field->record, entry);
        } else if (field && first_value(entry, &value)) {
            add_value(walker, type, field, entry, value);
        }
    }
}

/* A name that comes from a linked map or sprite sheet. */
static void add_linked(const Walker *walker, SymbolKind kind, const char *name, const void *scope,
                       Span span) {
    Symbols *symbols = walker->symbols;
    const char *path = name && span.file ? os_absolute_path(&symbols->arena, span.file->path) : NULL;
    const ProjectFile *file = collect_foreign_file(symbols, path);
    if (file && file->format == FORMAT_FOREIGN) {
        Occurrence found = occurrence_at(file, span);
        found.kind = kind;
        found.name = arena_string(&symbols->arena, name);
        found.scope = scope;
        found.defines = kind != SYMBOL_TYPE;
        found.is_implied = true;
        collect_occurrence(symbols, found);
    }
}

static void add_linked_layer(const Walker *walker, const Layer *layer) {
    for (size_t index = 0; index < layer->tiles.count; index++) {
        const Tiles *tiles = &layer->tiles.items[index];
        add_linked(walker, SYMBOL_TILES, tiles->name, NULL, text_key_span(tiles->origin));
    }
    for (size_t index = 0; index < layer->objects.count; index++) {
        const Placement *placed = &layer->objects.items[index];
        const ProjectFile *type = placed->type ? string_map_get(&walker->used_types, placed->type) : NULL;
        Span span = text_key_span(placed->origin);
        add_linked(walker, SYMBOL_TYPE, type ? placed->type : NULL, NULL, span);
        add_linked(walker, SYMBOL_PLACEMENT, placed->name, NULL, span);
        add_linked(walker, SYMBOL_STATE, placed->state, NULL, span);
        for (size_t number = 0; number < placed->vars.count; number++) {
            add_linked(walker, SYMBOL_VAR, placed->vars.items[number].name, type, span);
        }
    }
}

static void add_linked_files(const Walker *walker) {
    const ProjectFile *file = walker->file;
    Arena arena = {0};
    ExternalFiles external = {0};
    void *record = document_read(&arena, file->document, UNHEARD);
    if (record && file->document->kind == FILE_SCENE) {
        Scene *scene = record;
        external_read_map(&arena, file->path, scene, &external, UNHEARD);
        for (size_t index = 0; !arena.failed && index < scene->layers.count; index++) {
            add_linked_layer(walker, &scene->layers.items[index]);
        }
    } else if (record) {
        Sprite *sprite = ((Object *)record)->sprite;
        SourceFile sheet = {.path = collect_target(walker->symbols, file, sprite->aseprite.path)};
        external_read_aseprite(&arena, file->path, sprite, &external, UNHEARD);
        for (size_t index = 0; sheet.path && !arena.failed && index < sprite->animations.count; index++) {
            const Animation *animation = &sprite->animations.items[index];
            const TextEntry *own = text_find(sprite->origin, "animation", animation->name);
            if (!text_find(own, "frames", NULL)) {
                add_linked(walker, SYMBOL_ANIMATION, animation->name, file, (Span){.file = &sheet});
            }
        }
    }
    for (size_t index = 0; walker->symbols->options.lists_foreign_paths && index < external.inputs.count;
         index++) {
        if (path_has_extension(external.inputs.items[index], "json")) {
            collect_foreign_file(walker->symbols, os_absolute_path(&arena, external.inputs.items[index]));
        }
    }
    walker->symbols->arena.failed |= arena.failed;
    arena_free(&arena);
}

void collect_in_source(Symbols *symbols, const ProjectFile *file) {
    Arena *arena = &symbols->arena;
    const TextEntry *root = file->document->root;
    FileKind kind = file->document->kind;
    Walker walker = {symbols, file, {0}};
    for (const TextEntry *entry = text_first_child(root); entry; entry = text_next(entry)) {
        const char *name = text_key_is(entry, "use") ? source_label(arena, entry) : NULL;
        const char *written = name ? source_value(arena, entry) : NULL;
        ProjectFile *used = written ? collect_file(symbols, collect_target(symbols, file, written)) : NULL;
        if (used) {
            string_map_put(arena, &walker.used_types, name, used);
        }
    }
    if (kind == FILE_OBJECT && !text_find(root, "name", NULL)) {
        Occurrence found = occurrence_at(file, text_key_span(root));
        found.kind = SYMBOL_TYPE;
        found.name = path_stem(arena, file->path);
        found.defines = found.is_implied = true;
        found.entry = root;
        collect_occurrence(symbols, found);
    }
    walk_block(&walker, file_kind_info(kind)->type, root);
    if ((kind == FILE_SCENE && text_find(root, "map", NULL)) ||
        (kind == FILE_OBJECT && text_find(text_find(root, "sprite", NULL), "aseprite", NULL))) {
        add_linked_files(&walker);
    }
}
