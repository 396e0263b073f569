#include "trogc/compile/passes/declarations.h"

#include "formats/schema/project.h"
#include "formats/schema/scene.h"

enum {
    /* The checker takes this many numbers for any number. */
    MOST_NUMBERS_FOR_A_VAR = 13
};

typedef struct {
    const Compilation *compilation;
    Unit *unit;
    Arena scratch;
    StringMap counts;
    LIST_OF(const Placement *) first_placements; /* of each type */
    const char *placed_type;                     /* of the placement that is being read */
    const SourceFile *map;                       /* the last other file that a span pointed into, and */
    const char *map_name;                        /* its name */
} Gatherer;

static SourcePlace place_of(Gatherer *gatherer, Span span) {
    bool is_own = !span.file || string_equal(span.file->path, gatherer->unit->path);
    if (!is_own && span.file != gatherer->map) {
        gatherer->map = span.file;
        gatherer->map_name =
            compilation_name_of(gatherer->compilation, &gatherer->unit->arena, span.file->path);
    }
    return (SourcePlace){0, is_own ? NULL : gatherer->map_name, span.line, span.column, span.length};
}

/* How often a key has been counted. NULL if memory ran out. */
static size_t *count_of(Gatherer *gatherer, const char *key) {
    size_t *count = key ? string_map_get(&gatherer->counts, key) : NULL;
    if (key && !count) {
        count = arena_allocate(&gatherer->scratch, 1, sizeof *count);
        string_map_put(&gatherer->scratch, &gatherer->counts, key, count);
    }
    return count;
}

static bool is_news(Gatherer *gatherer, DeclaredKind kind, const char *name, Value value) {
    bool is_number = value.kind == VALUE_INTEGER || value.kind == VALUE_NUMBER;
    const char *text =
        value.kind == VALUE_STRING ? value.string : (!is_number && value.boolean ? "true" : "");
    const char *key = arena_format(&gatherer->scratch, "%d %d %s\n%s\n%s", (int)kind, (int)value.kind,
                                   gatherer->placed_type ? gatherer->placed_type : "", name, text);
    size_t *count = count_of(gatherer, key);
    return count && ++*count <= (is_number ? MOST_NUMBERS_FOR_A_VAR : 1);
}

static void add(Gatherer *gatherer, DeclaredKind kind, const char *name, Value value, Span name_span,
                Span value_span) {
    Arena *arena = &gatherer->unit->arena;
    if (!name || (value.kind == VALUE_STRING && !value.string) || !is_news(gatherer, kind, name, value)) {
        return;
    }
    if (value.kind == VALUE_STRING) {
        value.string = arena_string(arena, value.string);
    }
    GameDeclaration declared = {
        kind, arena_string(arena, name), value, place_of(gatherer, name_span), place_of(gatherer, value_span),
        NULL};
    LIST_ADD(arena, &gatherer->unit->facts.declarations,
             (Declaration){declared, arena_string(arena, gatherer->placed_type)});
}

static void add_word(Gatherer *gatherer, DeclaredKind kind, Origin origin, const char *key,
                     const char *word) {
    if (word) {
        Span span = record_span(origin, key);
        add(gatherer, kind, key, (Value){VALUE_STRING, .string = word}, span, span);
    }
}

static void add_vars(Gatherer *gatherer, DeclaredKind kind, VarList vars) {
    for (const Var *var = vars.items; var && var < vars.items + vars.count; var++) {
        add(gatherer, kind, var->name, var->value, text_label_span(var->origin),
            text_value_span(var->origin, 0));
    }
}

static void add_behaviour(Gatherer *gatherer, VarList vars, ScriptList scripts, SoundList sounds,
                          const Collider *collider) {
    add_vars(gatherer, DECLARED_VAR, vars);
    for (size_t index = 0; index < scripts.count; index++) {
        add_word(gatherer, DECLARED_CONDITION, scripts.items[index].origin, "state",
                 scripts.items[index].state);
        add_word(gatherer, DECLARED_CONDITION, scripts.items[index].origin, "flag",
                 scripts.items[index].flag);
    }
    for (size_t index = 0; index < sounds.count; index++) {
        add_word(gatherer, DECLARED_GROUP, sounds.items[index].origin, "group", sounds.items[index].group);
    }
    if (collider) {
        add(gatherer, DECLARED_COLLIDER, "collider", (Value){0}, (Span){0}, (Span){0});
    }
}

static void add_object(Gatherer *gatherer, const Object *object) {
    add_behaviour(gatherer, object->vars, object->scripts, object->sounds, object->collider);
    for (size_t index = 0; object->tileset && index < object->tileset->tiles.count; index++) {
        add_vars(gatherer, DECLARED_TILE_VAR, object->tileset->tiles.items[index].vars);
    }
}

static size_t *count_of_var(Gatherer *gatherer, const char *type, const char *var) {
    return var ? count_of(gatherer, arena_format(&gatherer->scratch, "%s\n%s", type, var)) : NULL;
}

static void count_placement(Gatherer *gatherer, const Placement *placement) {
    size_t *count = count_of(gatherer, placement->type);
    if (count && ++*count == 1) {
        add(gatherer, DECLARED_PLACED, "", (Value){0}, (Span){0}, (Span){0});
        LIST_ADD(&gatherer->scratch, &gatherer->first_placements, placement);
    }
    for (size_t index = 0; index < placement->vars.count; index++) {
        count = count_of_var(gatherer, placement->type, placement->vars.items[index].name);
        if (count) {
            ++*count;
        }
    }
}

static void add_vars_of_all(Gatherer *gatherer, const Placement *first) {
    const size_t *placed = count_of(gatherer, first->type);
    gatherer->placed_type = first->type;
    for (size_t index = 0; placed && index < first->vars.count; index++) {
        const size_t *count = count_of_var(gatherer, first->type, first->vars.items[index].name);
        if (count && *count == *placed) {
            add(gatherer, DECLARED_IN_ALL_PLACED, first->vars.items[index].name, (Value){0}, (Span){0},
                (Span){0});
        }
    }
}

static void add_scene(Gatherer *gatherer, const Scene *scene) {
    add_behaviour(gatherer, scene->vars, scene->scripts, scene->sounds, NULL);
    for (size_t index = 0; index < scene->tilesets.count; index++) {
        const TilesetUse *use = &scene->tilesets.items[index];
        add(gatherer, DECLARED_TILESET, use->file.path, (Value){VALUE_INTEGER, .integer = use->first_cell},
            (Span){0}, (Span){0});
    }
    PlacementWalk walk = {0};
    for (const Placement *placement = NULL; (placement = scene_next_placement(scene, &walk));) {
        gatherer->placed_type = placement->type;
        if (placement->type) {
            add_behaviour(gatherer, placement->vars, placement->scripts, (SoundList){0}, placement->collider);
            add_word(gatherer, DECLARED_MEMBER, placement->origin, "name", placement->name);
            add_word(gatherer, DECLARED_MEMBER, placement->origin, "state", placement->state);
            count_placement(gatherer, placement);
        }
    }
    for (size_t index = 0; index < gatherer->first_placements.count; index++) {
        add_vars_of_all(gatherer, gatherer->first_placements.items[index]);
    }
}

void declarations_gather(const Compilation *compilation, Unit *unit) {
    Gatherer gatherer = {compilation, unit, .scratch = {.sink = unit->arena.sink}};
    if (unit->role == FILE_ROLE_OBJECT) {
        add_object(&gatherer, unit->parsed.record);
    } else if (unit->role == FILE_ROLE_SCENE) {
        add_scene(&gatherer, unit->parsed.record);
    } else if (unit->role == FILE_ROLE_PROJECT) {
        add_vars(&gatherer, DECLARED_VAR, ((const Project *)unit->parsed.record)->vars);
    }
    unit->arena.failed |= gatherer.scratch.failed;
    arena_free(&gatherer.scratch);
}
