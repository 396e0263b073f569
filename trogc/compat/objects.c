/* Comparing one scene's placed objects, types and tiles, by the signs by which a saved game finds them. */
#include "base/int_map.h"
#include "base/strings.h"
#include "formats/rules/compat.h"
#include "trogc/compat/comparison.h"

typedef struct {
    const char *file;
    const Object *object;
    bool may_spawn;
} Type;

typedef struct {
    const Placement *placement;
    const Type *type;
    int32_t layer;
} Placed;

/* A scene, indexed. */
typedef struct {
    SceneSide side;
    LIST_OF(Type *) types; /* all that it can reach */
    StringMap types_by_file;
    LIST_OF(Placed *) placed;
    IntMap by_id;
    StringMap by_name; /* the first of each */
    IntMap by_look;    /* likewise: see look_of */
} Index;

typedef struct {
    Comparison *comparison;
    Arena *arena; /* for this scene only */
    Index old;
    Index new;
} Pair;

static void add_types(Pair *pair, Index *index, UseList uses) {
    const Build *build = index->side.build;
    for (size_t place = 0; place < uses.count; place++) {
        const Use *use = &uses.items[place];
        const Object *object = build_object(pair->comparison, index->side.build, use->file.path);
        Type *type = string_map_get(&index->types_by_file, use->file.path);
        if (!type && object &&
            (type = arena_copy(pair->arena, &(Type){use->file.path, object, false}, sizeof *type))) {
            LIST_ADD(pair->arena, &index->types, type);
            string_map_put(pair->arena, &index->types_by_file, type->file, type);
        }
        if (type) {
            type->may_spawn |= build->spawns_any || string_map_get(&build->spawned, use->name);
        }
    }
}

/* Equal for placements that a person would take for the same one. */
static uint64_t look_of(const Placement *placement) {
    double at[] = {placement->at.x, placement->at.y};
    return hash_bytes((Bytes){(const uint8_t *)at, sizeof at}).low +
           hash_bytes(bytes_of_text(placement->name ? placement->name : "")).high +
           hash_bytes(bytes_of_text(placement->type)).low;
}

static void add_placed(Pair *pair, Index *index, Placed found) {
    const Placement *placement = found.placement;
    Placed *placed = arena_copy(pair->arena, &found, sizeof found);
    if (!placed || !LIST_ADD(pair->arena, &index->placed, placed)) {
        return;
    }
    if (placement->name && !string_map_get(&index->by_name, placement->name)) {
        string_map_put(pair->arena, &index->by_name, placement->name, placed);
    }
    uint64_t look = look_of(placement);
    if (!int_map_put(&index->by_id, (uint64_t)placement->id, placed) ||
        (!int_map_get(&index->by_look, look) && !int_map_put(&index->by_look, look, placed))) {
        pair->arena->failed = !diagnose_out_of_memory(pair->comparison->diagnostics);
    }
}

static void index_scene(Pair *pair, Index *index) {
    const Scene *scene = index->side.scene;
    add_types(pair, index, scene->uses);
    for (size_t place = 0; place < index->types.count; place++) {
        add_types(pair, index, index->types.items[place]->object->uses);
    }
    StringMap uses = {0};
    for (size_t place = 0; place < scene->uses.count; place++) {
        const Use *use = &scene->uses.items[place];
        string_map_put(pair->arena, &uses, use->name, string_map_get(&index->types_by_file, use->file.path));
    }
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t place = 0; place < layer->objects.count; place++) {
            const Placement *placement = &layer->objects.items[place];
            const Type *type = string_map_get(&uses, placement->type);
            if (type) {
                add_placed(pair, index, (Placed){placement, type, layer->number});
            }
        }
    }
}

bool type_has_become(const Object *old, const char *old_file, const Object *new, const char *new_file) {
    return string_equal(old->name, new->name) || string_equal(old_file, new_file) ||
           string_list_has(new->was, old->name);
}

static bool has_become(const Type *old, const Type *new) {
    return type_has_become(old->object, old->file, new->object, new->file);
}

static const Type *successor_of(const Pair *pair, const Type *old) {
    const Type *found = NULL;
    for (size_t index = 0; index < pair->new.types.count; index++) {
        const Type *new = pair->new.types.items[index];
        if (has_become(old, new) && (!found || string_equal(found->file, old->file))) {
            found = new;
        }
    }
    return found;
}

static bool is_newcomer(const Pair *pair, const Type *new) {
    for (size_t index = 0; index < pair->old.types.count; index++) {
        if (has_become(pair->old.types.items[index], new)) {
            return false;
        }
    }
    return true;
}

/* `heir` is the type that it seems to have become, or NULL. */
static void report_type(const Pair *pair, const Type *old, const Type *heir) {
    Comparison *comparison = pair->comparison;
    const char *name = old->object->name;
    const char *scene = pair->new.side.scene->name;
    Loss loss = {&rule_lost_type, arena_format(pair->arena, "%s: %s", pair->old.side.file, name),
                 line_of_key(comparison, pair->new.side.file, "use", NULL),
                 arena_format(pair->arena,
                              "keep a `use` of '%s', or give the type that replaces it: was = \"%s\"",
                              old->file, name)};
    if (heir) {
        loss.span = line_of_key(comparison, heir->file, "name", NULL);
        loss.remedy = arena_format(pair->arena, "if this is that type, add the line: was = \"%s\"", name);
    }
    report_loss(comparison, loss,
                arena_format(pair->arena, "saved objects of the type '%s' would be lost from the scene '%s'",
                             name, scene));
}

static const char *title_of(const Pair *pair, const Placed *placed) {
    const Placement *placement = placed->placement;
    const char *type = placed->type->object->name;
    return placement->name ? arena_format(pair->arena, "the %s '%s' (Scene_ID %d)", type, placement->name,
                                          (int)placement->id)
                           : arena_format(pair->arena, "the %s with Scene_ID %d", type, (int)placement->id);
}

static void report_object(const Pair *pair, const Placed *old, Span span, const char *fate,
                          const char *remedy) {
    const char *title = title_of(pair, old);
    const char *subject = arena_format(pair->arena, "%s: %d", pair->old.side.file, (int)old->placement->id);
    if (title && fate) {
        report_loss(pair->comparison, (Loss){&rule_lost_object, subject, span, remedy},
                    arena_format(pair->arena, "%s %s", title, fate));
    }
}

static bool looks_alike(const Placed *first, const Placed *second) {
    return first && second && look_of(first->placement) == look_of(second->placement);
}

/* What is plainly the same object under another id, or NULL. */
static const Placed *find_renumbered(const Pair *pair, const Placed *old, const Placed *at_id) {
    const char *name = old->placement->name;
    const Placed *twin = int_map_get(&pair->new.by_look, look_of(old->placement));
    if (!twin && name && !(at_id && string_equal(at_id->placement->name, name))) {
        twin = string_map_get(&pair->new.by_name, name);
    }
    if (!twin || looks_alike(old, at_id) || twin == at_id || !has_become(old->type, twin->type)) {
        return NULL;
    }
    /* One that was there before, with that name or in that place, is another object. */
    const Placed *before = int_map_get(&pair->old.by_id, (uint64_t)twin->placement->id);
    bool was_there =
        before && (looks_alike(before, twin) || (name && string_equal(before->placement->name, name)));
    return was_there ? NULL : twin;
}

/* One that was deleted and placed again is found by its name. */
static bool is_found_by_name(const Pair *pair, const Placed *old) {
    const char *name = old->placement->name;
    const Placed *named = name ? string_map_get(&pair->new.by_name, name) : NULL;
    return named && string_map_get(&pair->old.by_name, name) == old &&
           named->placement->id >= pair->old.side.scene->next_id && has_become(old->type, named->type);
}

static void compare_placed(const Pair *pair, const Placed *old) {
    Comparison *comparison = pair->comparison;
    const char *file = pair->new.side.file;
    int32_t id = old->placement->id;
    const Placed *at_id = int_map_get(&pair->new.by_id, (uint64_t)id);
    bool fits = at_id && has_become(old->type, at_id->type);
    const Placed *twin = find_renumbered(pair, old, at_id);
    if (fits ? !twin : is_found_by_name(pair, old)) {
        return;
    }
    if (twin) {
        report_object(pair, old, line_of_placement(comparison, file, twin->placement->id),
                      fits ? "has another Scene_ID, so what play did to it would pass to another object"
                           : "has another Scene_ID, so what play did to it would be lost",
                      arena_format(pair->arena, "give it back: id = %d", (int)id));
    } else if (!at_id) {
        report_object(pair, old, line_of_layer(comparison, file, old->layer, NULL),
                      "is gone, and with it what play did to it",
                      arena_format(pair->arena, "place it again with id = %d, or accept the loss", (int)id));
    } else if (!successor_of(pair, old->type) && is_newcomer(pair, at_id->type)) {
        report_type(pair, old->type, at_id->type);
    } else {
        report_object(pair, old, line_of_placement(comparison, file, id),
                      arena_format(pair->arena,
                                   "is now of the type '%s', so what play did to it would be lost",
                                   at_id->type->object->name),
                      "put its type back, or accept the loss");
    }
}

static bool declares(VarList vars, const char *name) {
    for (size_t index = 0; index < vars.count; index++) {
        if (string_equal(vars.items[index].name, name)) {
            return true;
        }
    }
    return false;
}

void compare_vars(Comparison *comparison, const Build *old, VarOwner owner) {
    Arena *arena = comparison->arena;
    for (size_t index = 0; index < owner.old.count; index++) {
        const char *name = owner.old.items[index].name;
        if (declares(owner.new, name) || !string_map_get(&old->words, name) ||
            is_still_named(comparison, name)) {
            continue;
        }
        Span span = line_of_key(comparison, owner.new_file, "var", NULL);
        for (size_t place = owner.new.count; place-- > 0;) {
            const char *other = owner.new.items[place].name;
            span = declares(owner.old, other) ? span : line_of_key(comparison, owner.new_file, "var", other);
        }
        report_loss(
            comparison,
            (Loss){&rule_lost_value, arena_format(arena, "%s.%s", owner.title, name), span,
                   "keep the old name, or copy its value to the new one in a `start` handler"},
            arena_format(arena, "saves may hold '%s.%s', which no script names any more", owner.title, name));
    }
}

static void compare_animations(const Pair *pair, const Type *old, const Type *new) {
    const Sprite *before = old->object->sprite;
    const Sprite *now = new->object->sprite;
    for (size_t index = 0; before && index < before->animations.count; index++) {
        const char *name = before->animations.items[index].name;
        bool is_lost = string_map_get(&pair->old.side.build->words, name);
        for (size_t place = 0; now && place < now->animations.count; place++) {
            is_lost &= !string_equal(now->animations.items[place].name, name);
        }
        if (is_lost) {
            report_loss(pair->comparison,
                        (Loss){&rule_maybe_lost, arena_format(pair->arena, "%s: %s", old->file, name),
                               line_of_key(pair->comparison, new->file, "sprite", NULL),
                               "keep the name, or choose the animation again in `start` or `update`"},
                        arena_format(pair->arena,
                                     "an object that was saved in the animation '%s' would not show it",
                                     name));
        }
    }
}

static void compare_type(const Pair *pair, const Type *old) {
    const Type *new = successor_of(pair, old);
    if (new) {
        compare_vars(pair->comparison, pair->old.side.build,
                     (VarOwner){old->object->name, old->object->vars, new->object->vars, new->file});
        compare_animations(pair, old, new);
    } else if (old->may_spawn) {
        const Type *heir = NULL;
        for (size_t index = 0; !heir && index < pair->new.types.count; index++) {
            const Type *type = pair->new.types.items[index];
            heir = type->may_spawn && is_newcomer(pair, type) ? type : NULL;
        }
        report_type(pair, old, heir);
    }
}

void compare_scene(Comparison *comparison, SceneSide old, SceneSide new) {
    Arena arena = {.sink = comparison->diagnostics->sink};
    Pair pair = {comparison, &arena, {.side = old}, {.side = new}};
    index_scene(&pair, &pair.old);
    index_scene(&pair, &pair.new);
    for (size_t index = 0; !arena.failed && index < pair.old.placed.count; index++) {
        compare_placed(&pair, pair.old.placed.items[index]);
    }
    for (size_t index = 0; !arena.failed && index < pair.old.types.count; index++) {
        compare_type(&pair, pair.old.types.items[index]);
    }
    compare_vars(comparison, old.build,
                 (VarOwner){old.scene->name, old.scene->vars, new.scene->vars, new.file});
    comparison->failed |= arena.failed;
    int_map_free(&pair.old.by_id);
    int_map_free(&pair.old.by_look);
    int_map_free(&pair.new.by_id);
    int_map_free(&pair.new.by_look);
    arena_free(&arena);
}
