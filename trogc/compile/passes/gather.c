/* Drawing a unit's facts from its content. */
#include "trogc/compile/passes/gather.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/api/lua_thin.h"
#include "formats/api/modules.h"
#include "formats/document/document.h"
#include "formats/rules/project.h"
#include "formats/schema/project.h"
#include "trogc/script/computed_names.h"
#include "trogc/script/syntax.h"

typedef struct {
    const Compilation *compilation;
    Unit *unit;
    const SourceFile *source;
    Arena scratch;
    StringMap references[FILE_ROLE_COUNT]; /* a written path to its number, as in a Fact */
    StringMap placed_types;                /* to a StringMap of the scripts that its placements add */
    StringMap placed_names;
    StringMap caption_fonts;
    StringMap groups;
    StringMap met_groups;
    StringMap captions;
    const SourceFile *other_file; /* the last one that a span pointed into, and */
    const char *other_name;       /* its name */
    Fact spare;                   /* stands in for a fact that could not be added */
} Gatherer;

static Position position_of(Gatherer *gatherer, Span span) {
    Position position = {.line = span.line, .column = span.column, .length = span.length};
    if (span.file && span.file != gatherer->source && !string_equal(span.file->path, gatherer->unit->path)) {
        if (span.file != gatherer->other_file) {
            gatherer->other_file = span.file;
            gatherer->other_name =
                compilation_name_of(gatherer->compilation, &gatherer->unit->arena, span.file->path);
        }
        position.file = gatherer->other_name;
    }
    return position;
}

static Fact *add_fact(Gatherer *gatherer, FactKind kind, const char *name, Span span) {
    Arena *arena = &gatherer->unit->arena;
    Fact *fact = LIST_PUSH(arena, &gatherer->unit->facts.of[kind]);
    if (!fact) {
        return &gatherer->spare;
    }
    fact->name = arena_string(arena, name);
    fact->position = position_of(gatherer, span);
    return fact;
}

/* A file with faults may leave a name out. */
static Fact *add_named(Gatherer *gatherer, FactKind kind, const char *name, Span span) {
    return name ? add_fact(gatherer, kind, name, span) : &gatherer->spare;
}

/* Gives the reference's number, or 0. A flag that lets a fault pass holds only if every place has it. */
static uint32_t add_reference(Gatherer *gatherer, Reference wanted, Span span) {
    if (!wanted.written) {
        return 0;
    }
    Facts *facts = &gatherer->unit->facts;
    uint32_t *number = string_map_get(&gatherer->references[wanted.role], wanted.written);
    if (number) {
        Reference *known = &facts->references.items[*number - 1];
        known->of_placements &= wanted.of_placements;
        known->optional &= wanted.optional;
        known->is_module &= wanted.is_module;
        known->eager |= wanted.eager;
        return *number;
    }
    Arena *arena = &gatherer->unit->arena;
    wanted.written = arena_string(arena, wanted.written);
    wanted.position = position_of(gatherer, span);
    number = arena_allocate(&gatherer->scratch, 1, sizeof *number);
    Reference *reference = number && wanted.written ? LIST_PUSH(arena, &facts->references) : NULL;
    if (!reference) {
        return 0;
    }
    *reference = wanted;
    *number = (uint32_t)facts->references.count;
    string_map_put(&gatherer->scratch, &gatherer->references[wanted.role], wanted.written, number);
    return *number;
}

static uint32_t add_file(Gatherer *gatherer, FileRole role, FileReference file) {
    return add_reference(gatherer, (Reference){.role = role, .written = file.path}, file.span);
}

static bool visit_file(void *context, FileReference *file, FileRole role) {
    /* External files are read with the file that names them. gather_behaviour claims its own scripts. */
    if (!role_info(role)->is_external) {
        Reference wanted = {.role = role, .written = file->path, .of_placements = role == FILE_ROLE_SCRIPT};
        add_reference(context, wanted, file->span);
    }
    return true;
}

static void gather_behaviour(Gatherer *gatherer, UseList uses, SoundList sounds, ScriptList scripts) {
    for (size_t index = 0; index < uses.count; index++) {
        const Use *use = &uses.items[index];
        add_named(gatherer, FACT_USE, use->name, text_label_span(use->origin))->reference =
            add_file(gatherer, FILE_ROLE_OBJECT, use->file);
    }
    for (size_t index = 0; index < sounds.count; index++) {
        add_named(gatherer, FACT_SOUND, sounds.items[index].name, (Span){0});
    }
    for (size_t index = 0; index < scripts.count; index++) {
        FileReference file = scripts.items[index].file;
        add_fact(gatherer, FACT_SCRIPT, NULL, file.span)->reference =
            add_file(gatherer, FILE_ROLE_SCRIPT, file);
    }
}

static void gather_was(Gatherer *gatherer, Origin origin, StringList was) {
    for (size_t index = 0; index < was.count; index++) {
        add_named(gatherer, FACT_WAS, was.items[index], record_repeated_span(origin, "was", index));
    }
}

static bool is_first(Gatherer *gatherer, StringMap *seen, const char *key) {
    return key && !string_map_get(seen, key) && string_map_put(&gatherer->scratch, seen, key, seen);
}

static void gather_caption(Gatherer *gatherer, const Caption *caption) {
    const char *key =
        caption && caption->text
            ? arena_format(&gatherer->scratch, "%s\n%s", caption->font ? caption->font : "", caption->text)
            : NULL;
    if (is_first(gatherer, &gatherer->captions, key)) {
        add_fact(gatherer, FACT_CAPTION, caption->text, record_span(caption->origin, "text"))->level =
            arena_string(&gatherer->unit->arena, caption->font);
    }
    if (caption && is_first(gatherer, &gatherer->caption_fonts, caption->font)) {
        add_fact(gatherer, FACT_CAPTION_FONT, caption->font, record_span(caption->origin, "font"));
    }
}

static void gather_bases(Gatherer *gatherer, const Object *object) {
    for (size_t index = 0; index < object->is.count; index++) {
        add_named(gatherer, FACT_IS, object->is.items[index], (Span){0});
    }
    StringList paths = gatherer->unit->parsed.bases.paths;
    for (size_t index = 0; index < paths.count; index++) {
        add_named(gatherer, FACT_BASE,
                  compilation_name_of(gatherer->compilation, &gatherer->scratch, paths.items[index]),
                  record_span(object->origin, "base"));
    }
}

static void gather_groups(Gatherer *gatherer, FactKind kind, Origin origin, StringList groups) {
    StringMap *seen = kind == FACT_GROUP ? &gatherer->groups : &gatherer->met_groups;
    for (size_t index = 0; index < groups.count; index++) {
        if (is_first(gatherer, seen, groups.items[index])) {
            const TextEntry *entry = text_find(origin, kind == FACT_GROUP ? "group" : "meets", NULL);
            add_fact(gatherer, kind, groups.items[index], text_value_span(entry, index));
        }
    }
}

static void gather_collider(Gatherer *gatherer, const Collider *collider) {
    if (collider) {
        gather_groups(gatherer, FACT_GROUP, collider->origin, collider->groups);
        gather_groups(gatherer, FACT_MEETS, collider->origin, collider->meets);
    }
}

static void gather_object(Gatherer *gatherer, const Object *object) {
    const char *name = object->name ? object->name : path_stem(&gatherer->scratch, gatherer->unit->name);
    add_named(gatherer, FACT_NAME, name, record_span(object->origin, "name"));
    gather_was(gatherer, object->origin, object->was);
    gather_bases(gatherer, object);
    add_named(gatherer, FACT_CATEGORY, object->category, (Span){0});
    gather_behaviour(gatherer, object->uses, object->sounds, object->scripts);
    gather_caption(gatherer, object->caption);
    gather_collider(gatherer, object->collider);
    for (size_t index = 0; index < object->emitters.count; index++) {
        add_named(gatherer, FACT_EMITTER, object->emitters.items[index].name, (Span){0});
    }
    for (size_t index = 0; object->sprite && index < object->sprite->animations.count; index++) {
        add_named(gatherer, FACT_ANIMATION, object->sprite->animations.items[index].name, (Span){0});
    }
}

static void gather_placement(Gatherer *gatherer, const Placement *placement) {
    gather_caption(gatherer, placement->caption);
    gather_collider(gatherer, placement->collider);
    if (is_first(gatherer, &gatherer->placed_names, placement->name)) {
        add_named(gatherer, FACT_PLACED_NAME, placement->name, (Span){0});
    }
    if (!placement->type) {
        return;
    }
    StringMap *scripts = string_map_get(&gatherer->placed_types, placement->type);
    if (!scripts) {
        scripts = arena_allocate(&gatherer->scratch, 1, sizeof *scripts);
        if (!scripts ||
            !string_map_put(&gatherer->scratch, &gatherer->placed_types, placement->type, scripts)) {
            return;
        }
        add_named(gatherer, FACT_PLACED_TYPE, placement->type, (Span){0});
    }
    for (size_t index = 0; index < placement->scripts.count; index++) {
        FileReference file = placement->scripts.items[index].file;
        if (is_first(gatherer, scripts, file.path)) {
            Reference wanted = {.role = FILE_ROLE_SCRIPT, .written = file.path, .of_placements = true};
            add_named(gatherer, FACT_SCRIPT, placement->type, file.span)->reference =
                add_reference(gatherer, wanted, file.span);
        }
    }
}

static void gather_scene(Gatherer *gatherer, const Scene *scene) {
    add_named(gatherer, FACT_NAME, scene->name, record_span(scene->origin, "name"));
    gather_was(gatherer, scene->origin, scene->was);
    if (scene->id > 0 && text_find(scene->origin, "id", NULL)) {
        add_fact(gatherer, FACT_SCENE_ID, NULL, record_span(scene->origin, "id"))->number = scene->id;
    }
    gather_behaviour(gatherer, scene->uses, scene->sounds, scene->scripts);
    for (size_t index = 0; index < scene->videos.count; index++) {
        add_named(gatherer, FACT_VIDEO, scene->videos.items[index].name, (Span){0});
    }
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            add_named(gatherer, FACT_TILES, layer->tiles.items[index].name, (Span){0});
        }
        for (size_t index = 0; index < layer->objects.count; index++) {
            gather_placement(gatherer, &layer->objects.items[index]);
        }
    }
}

static void gather_listed(Gatherer *gatherer, FileRole role, FileList files) {
    for (size_t index = 0; index < files.count; index++) {
        add_fact(gatherer, FACT_LISTED, NULL, files.items[index].span)->reference =
            add_file(gatherer, role, files.items[index]);
    }
}

static void gather_level(Gatherer *gatherer, const Level *level) {
    add_named(gatherer, FACT_NAME, level->name, record_span(level->origin, "name"));
    gather_was(gatherer, level->origin, level->was);
    gather_listed(gatherer, FILE_ROLE_SCENE, level->scenes);
}

static void gather_languages(Gatherer *gatherer, const Project *project) {
    add_named(gatherer, FACT_LANGUAGE, project->first_language, (Span){0});
    for (size_t index = 0; index < project->languages.count; index++) {
        const Language *language = &project->languages.items[index];
        add_named(gatherer, FACT_LANGUAGE, language->code, text_label_span(language->origin))->reference =
            add_file(gatherer, FILE_ROLE_TRANSLATIONS, language->file);
    }
}

static void gather_font(Gatherer *gatherer, const Font *font) {
    add_named(gatherer, FACT_FONT, font->name, (Span){0})->reference =
        add_file(gatherer, FILE_ROLE_FONT, font->file);
    for (size_t index = 0; index < font_file_count(font); index++) {
        Fact *file = add_named(gatherer, FACT_FONT_FILE, font->name, (Span){0});
        file->number = font->size;
        file->reference = add_file(gatherer, FILE_ROLE_FONT, font_file_at(font, index));
        uint32_t reference = file->reference;
        if (font->subset && font->name) {
            add_fact(gatherer, FACT_FONT_SUBSET, font->keep, (Span){0})->reference = reference;
        }
        if (font->weight > 0 && font->fallbacks.count == 0) {
            add_named(gatherer, FACT_FONT_WEIGHT, font->name, (Span){0})->reference = reference;
        }
    }
}

static void gather_project(Gatherer *gatherer, const Project *project) {
    add_named(gatherer, FACT_NAME, project->name, record_span(project->origin, "name"));
    gather_listed(gatherer, FILE_ROLE_LEVEL, project->levels);
    gather_languages(gatherer, project);
    if (project->icon.path) {
        add_file(gatherer, FILE_ROLE_IMAGE, project->icon);
    }
    for (size_t index = 0; index < project->actions.count; index++) {
        add_named(gatherer, FACT_ACTION, project->actions.items[index].name, (Span){0});
    }
    for (size_t index = 0; index < project->fonts.count; index++) {
        gather_font(gatherer, &project->fonts.items[index]);
    }
    for (size_t index = 0; index < project->data.count; index++) {
        const DataSource *data = &project->data.items[index];
        add_named(gatherer, FACT_DATA, data->name, (Span){0})->reference =
            add_file(gatherer, FILE_ROLE_DATA, data->file);
    }
}

static void add_generated(Gatherer *gatherer, const char *path) {
    add_named(gatherer, FACT_GENERATED, compilation_name_of(gatherer->compilation, &gatherer->scratch, path),
              (Span){0});
}

/* One fault gets one message: whatever names what a faulty entry would have declared is not at fault. */
static uint32_t kinds_lost_with(const char *key) {
    static const struct {
        const char *key;
        FactKind kind;
    } declarations[] = {
        {"level", FACT_LISTED},      {"scene", FACT_LISTED},        {"use", FACT_USE},
        {"script", FACT_SCRIPT},     {"object", FACT_SCRIPT},       {"layer", FACT_SCRIPT},
        {"name", FACT_PLACED_NAME},  {"object", FACT_PLACED_NAME},  {"layer", FACT_PLACED_NAME},
        {"sprite", FACT_ANIMATION},  {"animation", FACT_ANIMATION}, {"aseprite", FACT_ANIMATION},
        {"tiles", FACT_TILES},       {"layer", FACT_TILES},         {"sound", FACT_SOUND},
        {"video", FACT_VIDEO},       {"action", FACT_ACTION},       {"font", FACT_FONT},
        {"language", FACT_LANGUAGE}, {"data", FACT_DATA},           {"emitter", FACT_EMITTER},
    };
    uint32_t kinds = key[0] == '\0' || string_equal(key, "base") || string_equal(key, "map") ||
                             string_equal(key, "map_level")
                         ? UINT32_MAX
                         : 0;
    for (size_t index = 0; index < COUNT_OF(declarations); index++) {
        if (string_equal_ignoring_case(key, declarations[index].key)) {
            kinds |= 1U << declarations[index].kind;
        }
    }
    return kinds;
}

static void finish(Gatherer *gatherer) {
    gatherer->unit->arena.failed |= gatherer->scratch.failed;
    arena_free(&gatherer->scratch);
}

void gather_record_facts(const Compilation *compilation, Unit *unit) {
    const Parsed *parsed = &unit->parsed;
    Gatherer gatherer = {compilation, unit, parsed->source, .scratch = {.sink = unit->arena.sink}};
    record_visit_files(file_kind_info(role_info(unit->role)->kind)->type, parsed->record, visit_file,
                       &gatherer);
    if (unit->role == FILE_ROLE_OBJECT) {
        gather_object(&gatherer, parsed->record);
    } else if (unit->role == FILE_ROLE_SCENE) {
        gather_scene(&gatherer, parsed->record);
    } else if (unit->role == FILE_ROLE_LEVEL) {
        gather_level(&gatherer, parsed->record);
    } else {
        gather_project(&gatherer, parsed->record);
    }
    for (size_t index = 0; index < parsed->external.objects.count; index++) {
        add_generated(&gatherer, parsed->external.objects.items[index].path);
    }
    for (size_t index = 0; index < parsed->external.images.count; index++) {
        add_generated(&gatherer, parsed->external.images.items[index].path);
    }
    for (size_t index = 0; index < parsed->lost_keys.count; index++) {
        unit->facts.incomplete |= kinds_lost_with(parsed->lost_keys.items[index]);
    }
    unit->facts.known = !parsed->nesting_in_doubt;
    finish(&gatherer);
}

bool scan_thinned_script(Arena *arena, const SourceFile *source, ScriptFacts *facts,
                         const Diagnostics *diagnostics) {
    const SourceFile *thinned = lua_thin_data(arena, source);
    /* Thinning may drop a malformed number. */
    return thinned && (thinned == source || lua_check_syntax(source, diagnostics)) &&
           script_scan(arena, thinned, facts, diagnostics);
}

Reference file_of_mention(Arena *arena, const Mention *mention) {
    Reference file = {.written = mention->name, .optional = mention_allows(mention, &rule_missing_file)};
    if (mention->kind >= MENTION_FIRST_FILE) {
        file.role = (FileRole)(mention->kind - MENTION_FIRST_FILE);
    } else if (mention->kind == MENTION_MODULE && mention->name) {
        file.role = FILE_ROLE_SCRIPT;
        file.written = module_file(arena, mention->name);
        file.is_module = true;
        file.eager = !mention->deferred && !mention_allows(mention, &rule_cyclic_require);
    } else {
        file.written = NULL;
    }
    return file;
}

void gather_script_facts(const Compilation *compilation, Unit *unit, const SourceFile *source,
                         const ScriptFacts *script) {
    Gatherer gatherer = {compilation, unit, source, .scratch = {.sink = unit->arena.sink}};
    ComputedNames computed = {.arena = &gatherer.scratch, .source = source};
    for (size_t index = 0; index < script->mentions.count; index++) {
        const Mention *mention = &script->mentions.items[index];
        Fact *fact = add_fact(&gatherer, FACT_MENTION, mention->name, mention->span);
        fact->number = (int32_t)mention->kind;
        bool is_computed_module = mention->kind == MENTION_MODULE && !mention->name;
        fact->level =
            arena_string(&unit->arena, is_computed_module ? computed_name_patterns(&computed, mention->span)
                                                          : mention->level);
        fact->may_not_run = mention->kind == MENTION_GLOBAL_READ ? mention->probed : mention->deferred;
        fact->allowed = arena_string(&unit->arena, mention->allowed);
        fact->pack_version = mention->pack_version;
        fact->reference =
            add_reference(&gatherer, file_of_mention(&gatherer.scratch, mention), mention->span);
    }
    unit->facts.known = script->mentions.count > 0 || !records_have_errors(&unit->load.records);
    finish(&gatherer);
}
