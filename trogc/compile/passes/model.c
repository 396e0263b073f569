#include "trogc/compile/passes/model.h"

#include "base/int_map.h"
#include "base/limits.h"
#include "formats/text/source.h"
#include "trogc/compile/cache/encoding.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/passes/data.h"
#include "trogc/compile/passes/read.h"

/* Stands in for a script that is too large to follow: one that may do and give anything. */
#define OPAQUE_SCRIPT "return load(...)"

typedef struct {
    Compilation *compilation;
    Arena *arena;
    GameModel *model;
    IntMap parts; /* a unit's address to its GameType or GameScript */
} Builder;

static void *part_of(const Builder *builder, const Unit *unit) {
    return unit ? int_map_get(&builder->parts, (uintptr_t)unit) : NULL;
}

static bool is_type(const Unit *unit) {
    return unit->role == FILE_ROLE_OBJECT || unit->role == FILE_ROLE_SCENE;
}

static bool make_parts(Builder *builder) {
    UnitList order = builder->compilation->order;
    GameModel *model = builder->model;
    size_t type_count = 0;
    size_t script_count = 0;
    for (size_t index = 0; index < order.count; index++) {
        type_count += is_type(order.items[index]);
        script_count += order.items[index]->role == FILE_ROLE_SCRIPT;
    }
    model->types.items = arena_allocate(builder->arena, type_count, sizeof(GameType));
    model->scripts.items = arena_allocate(builder->arena, script_count, sizeof(GameScript));
    if (builder->arena->failed || !int_map_reserve(&builder->parts, type_count + script_count)) {
        builder->arena->failed = true;
        return false;
    }
    for (uint32_t file = 0; file < order.count; file++) {
        const Unit *unit = order.items[file];
        if (is_type(unit)) {
            model->types.items[model->types.count].file = file;
            int_map_put(&builder->parts, (uintptr_t)unit, &model->types.items[model->types.count++]);
        } else if (unit->role == FILE_ROLE_SCRIPT) {
            model->scripts.items[model->scripts.count].file = file;
            int_map_put(&builder->parts, (uintptr_t)unit, &model->scripts.items[model->scripts.count++]);
        }
    }
    return true;
}

bool model_finds_too_large(const Unit *script) {
    return !script->override && script->file.info.size > TROG_MAX_CHECKED_SCRIPT_BYTES;
}

/* What is wrong with its text was reported as it loaded. */
static const SourceFile *read_script(const Builder *builder, Unit *unit) {
    Compilation *compilation = builder->compilation;
    Diagnostics findings = compilation_scope(compilation, &unit->findings, CODE_S1);
    Bytes bytes = bytes_of_text(OPAQUE_SCRIPT);
    bool is_readable = unit->override || (unit->file.hashed && !model_finds_too_large(unit));
    if (is_readable && !unit_read_bytes(compilation, unit, &compilation->workers[0], &bytes, &findings)) {
        return NULL;
    }
    DiagnosticSink unheard = {0};
    Diagnostics quiet = {.sink = &unheard};
    const SourceFile *source = source_decode(builder->arena, unit->path, bytes, NULL, &quiet);
    builder->arena->failed |= unheard.system_refused;
    return source ? source
                  : source_decode(builder->arena, unit->path, bytes_of_text(OPAQUE_SCRIPT), NULL, &quiet);
}

static bool add_script(const Builder *builder, Unit *unit, GameScript *script) {
    script->source = read_script(builder, unit);
    script->is_tentative = unit->tentative;
    for (size_t index = 0; index < unit->facts.of[FACT_MENTION].count; index++) {
        const Fact *mention = &unit->facts.of[FACT_MENTION].items[index];
        const Unit *target = fact_target(unit, mention);
        if (target && target->role == FILE_ROLE_SCRIPT) {
            LIST_ADD(builder->arena, &script->links, (GameLink){mention->name, part_of(builder, target)});
        }
        const Reference *reference = fact_reference(&unit->facts, mention);
        if (reference && reference->misspelt && !target && mention->number == MENTION_MODULE &&
            string_equal(mention->allowed, ALLOW_EVERY_RULE)) {
            string_list_push(builder->arena, &script->missing_modules, mention->name);
        }
    }
    for (size_t index = 0; index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        if (reference->guessed && reference->target) {
            LIST_ADD(builder->arena, &script->links, (GameLink){NULL, part_of(builder, reference->target)});
        }
    }
    return script->source != NULL;
}

static void add_names(const Builder *builder, StringList *names, const FactList *facts) {
    for (size_t index = 0; index < facts->count; index++) {
        string_list_push(builder->arena, names, facts->items[index].name);
    }
}

/* The type that a scene places under this name; for NULL, the holder itself. */
static GameType *placed_type(const Builder *builder, Unit *holder, GameType *own, const char *name) {
    const Fact *use = name ? facts_find(&builder->compilation->arena, &holder->facts, FACT_USE, name) : NULL;
    return name ? part_of(builder, use ? fact_target(holder, use) : NULL) : own;
}

static void add_cells(const Builder *builder, const Unit *scene, GameType *type,
                      const GameDeclaration *tileset) {
    int64_t count = INT32_MAX;
    for (size_t index = 0; index < scene->facts.references.count; index++) {
        const Reference *reference = &scene->facts.references.items[index];
        if (reference->target && reference->target->tile_count > 0 &&
            string_equal(reference->written, tileset->name)) {
            count = reference->target->tile_count;
        }
    }
    LIST_ADD(builder->arena, &type->cells,
             (CellSpan){tileset->value.integer, tileset->value.integer + count});
}

static void add_declarations(const Builder *builder, Unit *unit, GameType *own) {
    for (size_t index = 0; index < unit->facts.declarations.count; index++) {
        const Declaration *fact = &unit->facts.declarations.items[index];
        GameType *type = placed_type(builder, unit, own, fact->placed_type);
        GameDeclaration declaration = fact->declared;
        declaration.name_place.file = declaration.value_place.file = own->file;
        declaration.scene = fact->placed_type ? own : NULL;
        if (declaration.kind == DECLARED_TILESET) {
            add_cells(builder, unit, own, &declaration);
        } else if (type) {
            LIST_ADD(builder->arena, &type->declarations, declaration);
        }
    }
}

static void add_type(const Builder *builder, Unit *unit, GameType *type) {
    const Facts *facts = &unit->facts;
    type->name = unit_title(unit);
    type->is_scene = unit->role == FILE_ROLE_SCENE;
    type->frame_count = unit->frame_count;
    add_names(builder, &type->bases, &facts->of[FACT_IS]);
    add_names(builder, &type->names[NAMES_SOUND], &facts->of[FACT_SOUND]);
    add_names(builder, &type->names[NAMES_ANIMATION], &facts->of[FACT_ANIMATION]);
    add_names(builder, &type->names[NAMES_EMITTER], &facts->of[FACT_EMITTER]);
    add_names(builder, &type->names[NAMES_VIDEO], &facts->of[FACT_VIDEO]);
    add_names(builder, &type->names[NAMES_TILES], &facts->of[FACT_TILES]);
    for (size_t index = 0; index < facts->of[FACT_USE].count; index++) {
        const Fact *use = &facts->of[FACT_USE].items[index];
        const GameType *used = part_of(builder, fact_target(unit, use));
        if (used) {
            LIST_ADD(builder->arena, &type->uses, (GameUse){use->name, used});
        }
    }
    for (size_t index = 0; index < facts->of[FACT_SCRIPT].count; index++) {
        const Fact *fact = &facts->of[FACT_SCRIPT].items[index];
        GameType *follower = placed_type(builder, unit, type, fact->name);
        const GameScript *script = part_of(builder, fact_target(unit, fact));
        if (follower && script) {
            LIST_ADD(builder->arena, &follower->scripts, script);
        }
    }
    add_declarations(builder, unit, type);
}

static void add_level(const Builder *builder, const Unit *level) {
    string_list_push(builder->arena, &builder->model->project.names[NAMES_LEVEL], unit_title(level));
    for (size_t index = 0; index < level->facts.of[FACT_LISTED].count; index++) {
        GameType *scene = part_of(builder, fact_target(level, &level->facts.of[FACT_LISTED].items[index]));
        if (scene) {
            string_list_push(builder->arena, &scene->names[NAMES_LEVEL], unit_title(level));
        }
    }
}

/* Objects go before scenes, so that a type's own vars come before those of its placements. */
static bool add_units(const Builder *builder, bool objects) {
    UnitList order = builder->compilation->order;
    bool added = true;
    for (size_t index = 0; added && index < order.count; index++) {
        Unit *unit = order.items[index];
        if ((unit->role == FILE_ROLE_OBJECT) != objects) {
            continue;
        }
        if (is_type(unit)) {
            add_type(builder, unit, part_of(builder, unit));
        } else if (unit->role == FILE_ROLE_SCRIPT) {
            added = add_script(builder, unit, part_of(builder, unit));
        } else if (unit->role == FILE_ROLE_LEVEL) {
            add_level(builder, unit);
        }
    }
    return added;
}

static void add_data(const Builder *builder) {
    Compilation *compilation = builder->compilation;
    const Unit *project = compilation->project;
    for (size_t index = 0; index < project->facts.of[FACT_DATA].count; index++) {
        const Fact *fact = &project->facts.of[FACT_DATA].items[index];
        Unit *unit = fact_target(project, fact);
        GameData data = {.name = fact->name};
        if (unit) {
            Diagnostics findings = compilation_scope(compilation, &unit->findings, CODE_D2);
            data.content = data_of_unit(compilation, unit, &compilation->workers[0], &findings);
            while (compilation->order.items[data.file] != unit) {
                data.file++;
            }
        }
        LIST_ADD(builder->arena, &builder->model->data, data);
    }
}

bool model_build(Compilation *compilation, Arena *arena, GameModel *model) {
    *model = (GameModel){.edition = compilation->diagnostics.edition};
    Builder builder = {compilation, arena, model, {0}};
    Unit *project = compilation->project;
    bool built = make_parts(&builder) && add_units(&builder, true) && add_units(&builder, false);
    add_names(&builder, &model->project.names[NAMES_ACTION], &project->facts.of[FACT_ACTION]);
    add_names(&builder, &model->project.names[NAMES_FONT], &project->facts.of[FACT_FONT]);
    add_names(&builder, &model->languages, &project->facts.of[FACT_LANGUAGE]);
    add_data(&builder);
    add_declarations(&builder, project, &model->project);
    int_map_free(&builder.parts);
    return built && !arena->failed;
}

Hash model_key(const Compilation *compilation) {
    Hash key = key_with_number(key_with_text(compilation->compiler_key, "flow"),
                               (uint64_t)compilation->diagnostics.edition);
    Buffer bytes = {0};
    for (size_t number = 0; number < compilation->order.count; number++) {
        const Unit *unit = compilation->order.items[number];
        bytes.size = 0;
        encode_string(&bytes, unit->name);
        if (unit->role == FILE_ROLE_SCRIPT || unit->role == FILE_ROLE_DATA) {
            key = key_with_hash(key, unit->identity);
        } else if (role_info(unit->role)->is_text) {
            encode_facts(&bytes, &unit->facts);
            buffer_write_signed(&bytes, unit->frame_count);
            buffer_write_signed(&bytes, unit->tile_count);
        }
        for (size_t index = 0; index < unit->facts.references.count; index++) {
            const Unit *target = unit->facts.references.items[index].target;
            encode_string(&bytes, target ? target->name : NULL);
        }
        key = key_with_hash(key, hash_bytes(buffer_bytes(&bytes)));
    }
    key = bytes.failed ? (Hash){0} : key;
    buffer_free(&bytes);
    return key;
}
