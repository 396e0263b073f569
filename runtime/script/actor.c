/* Making, finding and removing actors. */
#include "runtime/script/actor.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "runtime/script/api.h"

#define MOTION_MEMBER_COUNT 4

typedef struct {
    const Placement *placement;
    int32_t id;
    int32_t layer;
} Placed;

void actor_array_push(lua_State *lua, ActorArray *array, Actor *actor) {
    if (array->count == array->capacity &&
        !memory_reserve(&array->items, &array->capacity, array->count + 1, sizeof *array->items)) {
        stage_out_of_memory(lua);
    }
    array->items[array->count++] = actor;
}

/* The index of the first entity whose id is not below `id`. */
static size_t place_of_id(const World *world, int64_t id) {
    size_t low = 0;
    size_t high = world->entity_count;
    if (high == 0 || world->entities[high - 1]->id < id) {
        return high;
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (world->entities[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Actor *actor_with_id_even_removed(const Stage *stage, int64_t id) {
    size_t place = place_of_id(&stage->world, id);
    Actor *actor = place < stage->world.entity_count ? actor_at(stage, place) : NULL;
    return actor && actor->entity.id == id ? actor : NULL;
}

Actor *actor_with_id(const Stage *stage, int64_t id) {
    Actor *actor = actor_with_id_even_removed(stage, id);
    return actor && !actor->entity.removed ? actor : NULL;
}

static Actor *look_up(lua_State *lua, const Stage *stage, Kept table, int index) {
    stage_push(lua, stage, table);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    Actor *actor = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return actor;
}

Actor *actor_from(lua_State *lua, int index) {
    Stage *stage = stage_of(lua);
    if (stage->current && lua_topointer(lua, index) == stage->current->table) {
        return stage->current;
    }
    if (!lua_istable(lua, index)) {
        return NULL;
    }
    index = lua_absindex(lua, index);
    Actor *actor = look_up(lua, stage, KEPT_ACTORS, index);
    return actor ? actor : look_up(lua, stage, KEPT_REMAINS, index);
}

void actor_expose(lua_State *lua, Actor *actor) {
    if (actor->resting) {
        sight_drop(stage_of(lua), actor);
        sight_add(lua, actor);
    }
    actor->exposed = true;
}

void actor_push_kept(lua_State *lua, const Actor *actor) {
    stage_push(lua, stage_of(lua), KEPT_ACTORS);
    actor_push(lua, actor);
    lua_rawget(lua, -2);
    if (lua_getiuservalue(lua, -1, 1) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, -3, 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

void actor_keep(lua_State *lua, Actor *actor, const char *key) {
    actor_push_kept(lua, actor);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, key);
    lua_pop(lua, 1);
}

void actor_reset(Actor *actor, int64_t step) {
    static const Placement spawned = {.frame = -1,
                                      .scale = {1, 1},
                                      .parallax = {1, 1},
                                      .opacity = 1,
                                      .tint = {255, 255, 255, 255},
                                      .visible = true};
    const Placement *placement = actor->placement ? actor->placement : &spawned;
    Entity *entity = &actor->entity;
    entity->layer = actor->placed_layer;
    entity->order = placement->order;
    entity->rotation = placement->rotation;
    entity->scale_x = placement->scale.x;
    entity->scale_y = placement->scale.y;
    entity->opacity = placement->opacity;
    entity->tint = placement->tint;
    entity->parallax = placement->parallax.x != 1 || placement->parallax.y != 1 ? &placement->parallax : NULL;
    entity->flip_x = placement->flip_x;
    entity->flip_y = placement->flip_y;
    entity->visible = placement->visible;
    actor->name = placement->name;
    actor->state = placement->state;
    animation_reset(actor, step);
    if (placement->frame >= 0) {
        entity->frame = placement->frame;
        actor->animation = NULL;
    }
}

static void push_new_object(lua_State *lua, const Stage *stage, const Actor *actor) {
    const VarList *vars = &actor->kind->object->vars;
    lua_createtable(lua, 0, MOTION_MEMBER_COUNT + (int)vars->count);
    if (!actor_is_scene(actor)) {
        api_set_number(lua, "x", actor->entity.x);
        api_set_number(lua, "y", actor->entity.y);
    }
    api_set_vars(lua, vars);
    if (actor->placement) {
        api_set_vars(lua, &actor->placement->vars);
    }
    stage_push(lua, stage, actor_is_scene(actor) ? KEPT_SCENE_METATABLE : KEPT_OBJECT_METATABLE);
    lua_setmetatable(lua, -2);
}

static void begin_follows(lua_State *lua, Stage *stage, Actor *actor) {
    const ScriptList *scripts = &actor->kind->object->scripts;
    for (size_t index = 0; index < scripts->count; index++) {
        follow_begin(stage, &actor->follows[actor->follow_count++], &scripts->items[index],
                     actor->kind->behaviours[index]);
    }
    for (size_t index = 0; actor->placement && index < actor->placement->scripts.count; index++) {
        const Script *script = &actor->placement->scripts.items[index];
        follow_begin(stage, &actor->follows[actor->follow_count++], script,
                     behaviour_of_file(lua, script->file.path));
    }
}

static void enter_world(lua_State *lua, Stage *stage, Actor *actor) {
    World *world = &stage->world;
    if (!memory_reserve(&world->entities, &stage->entity_capacity, world->entity_count + 1,
                        sizeof *world->entities)) {
        stage_out_of_memory(lua);
    }
    size_t place = place_of_id(world, actor->entity.id);
    memmove(world->entities + place + 1, world->entities + place,
            (world->entity_count - place) * sizeof *world->entities);
    world->entities[place] = &actor->entity;
    world->entity_count++;
    sight_add(lua, actor);
    names_add(lua, actor);
    motion_add(lua, actor);
}

static Actor *create(lua_State *lua, const Kind *kind, const Placement *placement, int64_t id,
                     Vector position, int layer) {
    Stage *stage = stage_of(lua);
    const Object *object = kind->object;
    size_t script_count = object->scripts.count + (placement ? placement->scripts.count : 0);
    stage_push(lua, stage, KEPT_ACTORS);
    Actor *actor = lua_newuserdatauv(lua, sizeof *actor + script_count * sizeof(Follow), 1);
    *actor = (Actor){
        .entity = {.x = position.x,
                   .y = position.y,
                   .id = id,
                   .sprite = object->sprite,
                   .collider = placement && placement->collider ? placement->collider : object->collider},
        .follows = (Follow *)(actor + 1),
        .kind = kind,
        .placement = placement,
        .sounds = &object->sounds,
        .birth = stage->world.steps,
        .placed_layer = (uint8_t)layer,
        .exposed = script_count > 0,
    };
    actor_reset(actor, stage->world.steps);
    push_new_object(lua, stage, actor);
    actor->table = lua_topointer(lua, -1);
    lua_pushvalue(lua, -1);
    actor->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    if (!stage->game->viewing) {
        begin_follows(lua, stage, actor);
    }
    if (!actor_is_scene(actor)) {
        enter_world(lua, stage, actor);
    }
    if (id >= stage->next_id) {
        stage->next_id = id + 1;
    }
    return actor;
}

Actor *actor_create(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer) {
    return create(lua, kind, NULL, id, position, layer);
}

Actor *actor_spawn(lua_State *lua, const Kind *kind, Vector position, int layer) {
    Stage *stage = stage_of(lua);
    Actor *actor = actor_create(lua, kind, stage->next_id, position, layer);
    actor_init(lua, actor);
    if (stage->phase == PHASE_PLAY && !actor->entity.removed && !stage->game->viewing) {
        actor_test_conditions(lua, actor);
        actor_start(lua, actor);
    }
    return actor;
}

static int compare_placed(const void *first, const void *second) {
    const Placed *one = first;
    const Placed *other = second;
    return (one->id > other->id) - (one->id < other->id);
}

/* The placements of all layers in id order, in memory that is pushed. */
static Placed *push_placements(lua_State *lua, const Scene *scene, size_t *count) {
    *count = 0;
    for (size_t number = 0; number < scene->layers.count; number++) {
        *count += scene->layers.items[number].objects.count;
    }
    Placed *all = lua_newuserdatauv(lua, *count * sizeof *all, 0);
    size_t filled = 0;
    bool sorted = true;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->objects.count; index++) {
            const Placement *placement = &layer->objects.items[index];
            sorted = sorted && (filled == 0 || all[filled - 1].id < placement->id);
            all[filled++] = (Placed){placement, placement->id, layer->number};
        }
    }
    if (!sorted) {
        qsort(all, *count, sizeof *all, compare_placed);
    }
    return all;
}

static void presize(lua_State *lua, const Stage *stage, Kept table, size_t array_count, size_t hash_count) {
    lua_createtable(lua, (int)array_count, (int)hash_count);
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[table]);
}

/* In id order, placements lie all over their layers' lists. */
PREFETCHER prefetch_placements(const Placed *all, size_t count, size_t index) {
    if (index + ACTORS_AHEAD < count) {
        const char *placement = (const char *)all[index + ACTORS_AHEAD].placement;
        for (size_t offset = 0; offset < sizeof(Placement) + CACHE_LINE; offset += CACHE_LINE) {
            __builtin_prefetch(placement + offset);
        }
        __builtin_prefetch(all[index + TABLES_AHEAD].placement->type);
    }
}

void actors_create_placed(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const Scene *scene = stage->world.scene;
    size_t count;
    const Placed *all = push_placements(lua, scene, &count);
    /* Nothing made here is garbage, so collecting would only cost time. */
    lua_gc(lua, LUA_GCSTOP);
    presize(lua, stage, KEPT_ACTORS, 0, count + 1);
    presize(lua, stage, KEPT_DRIFTERS, count, 0);
    stage->next_id = scene->next_id;
    stage->self = actor_create(lua, kind_of_scene(lua), 0, (Vector){0, 0}, 1);
    for (size_t index = 0; index < count; index++) {
        prefetch_placements(all, count, index);
        const Placement *placement = all[index].placement;
        const Use *use = string_map_get(&stage->uses, placement->type);
        const Kind *kind = kind_of_file(lua, use->file.path);
        if (kind) {
            sandbox_progress(stage->sandbox);
            create(lua, kind, placement, placement->id, placement->at, all[index].layer);
        }
    }
    stage->first_spawned_id = stage->next_id;
    lua_gc(lua, LUA_GCRESTART);
    lua_pop(lua, 1);
}

void actor_remove(lua_State *lua, Actor *actor) {
    if (actor->entity.removed) {
        return;
    }
    Stage *stage = stage_of(lua);
    actor_array_push(lua, &stage->leaving, actor);
    names_drop(lua, actor);
    motion_drop(lua, actor);
    actor->entity.removed = true;
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        stage->following_count -= actor->follows[index].following;
    }
    actor_review_scripts(stage, actor);
    if (stage->followed == actor) {
        stage->followed = NULL;
    }
}

void actor_revive(lua_State *lua, Actor *actor) {
    if (!actor->entity.removed) {
        return;
    }
    Stage *stage = stage_of(lua);
    actor->entity.removed = false;
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        stage->following_count += actor->follows[index].following;
    }
    actor_review_scripts(stage, actor);
    names_add(lua, actor);
    motion_add(lua, actor);
}

void actors_forget_revived(Stage *stage) {
    size_t kept = 0;
    for (size_t index = 0; index < stage->leaving.count; index++) {
        if (stage->leaving.items[index]->entity.removed) {
            stage->leaving.items[kept++] = stage->leaving.items[index];
        }
    }
    stage->leaving.count = kept;
}

/* From here on, only the scripts that hold the object keep it and its actor alive. */
static void release(lua_State *lua, Stage *stage, Actor *actor) {
    if (actor->sounded) {
        mixer_release(stage->game->mixer, sounds_owner(stage, actor));
    }
    sight_drop(stage, actor);
    int reference = actor->reference;
    actor->reference = 0;
    stage_push(lua, stage, KEPT_ACTORS);
    stage_push(lua, stage, KEPT_REMAINS);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -4);
    lua_rawset(lua, -3);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    lua_pushnil(lua);
    lua_rawset(lua, -4);
    lua_pop(lua, 2);
    luaL_unref(lua, LUA_REGISTRYINDEX, reference);
}

static int compare_actors(const void *first, const void *second) {
    int64_t one = (*(Actor *const *)first)->entity.id;
    int64_t other = (*(Actor *const *)second)->entity.id;
    return (one > other) - (one < other);
}

/* One pass closes all of a step's gaps, and looks at no entity that stays. */
static void close_gaps(World *world, const ActorArray *leaving) {
    size_t kept = place_of_id(world, leaving->items[0]->entity.id);
    size_t gone = 0;
    for (size_t index = kept; index < world->entity_count; index++) {
        if (gone < leaving->count && world->entities[index] == &leaving->items[gone]->entity) {
            gone++;
        } else {
            world->entities[kept++] = world->entities[index];
        }
    }
    world->entity_count = kept;
}

void actors_sweep(lua_State *lua) {
    Stage *stage = stage_of(lua);
    ActorArray *leaving = &stage->leaving;
    if (leaving->count > 0) {
        qsort(leaving->items, leaving->count, sizeof *leaving->items, compare_actors);
        /* A `stop` handler may remove more. Those share one time limit, since they need never run out. */
        size_t first_count = leaving->count;
        for (size_t index = 0; index < leaving->count; index++) {
            if (index < first_count) {
                sandbox_progress(stage->sandbox);
            }
            actor_stop(lua, leaving->items[index]);
        }
        qsort(leaving->items, leaving->count, sizeof *leaving->items, compare_actors);
        close_gaps(&stage->world, leaving);
    }
    hiding_end(lua);
    stage->current = NULL;
    while (leaving->count > 0) {
        release(lua, stage, leaving->items[--leaving->count]);
    }
}
