/* Finding the objects that may be in view.
 *
 * An object that no script has ever held is resting: it cannot have changed, so an index finds it and it
 * costs nothing while out of view. The others are lively. A store into a plain table cannot be watched, so
 * their positions are read for each picture. A stage that is never drawn keeps none of this. */
#include "base/memory.h"
#include "runtime/draw/draw_world.h"
#include "runtime/physics/spatial_index.h"
#include "runtime/script/api.h"

/* The index keeps layers apart, which a picture does not. */
#define ONLY_LAYER 1

typedef struct {
    IndexEntry entry;
    Actor *actor;
} Resting;

struct Sight {
    SpatialIndex index;
    Resting *resting;
    ActorArray lively; /* in no order */
    Entity **near;
    size_t near_count;
    size_t near_capacity;
};

static Bounds bounds_of_box(Box box) {
    return (Bounds){box.x, box.y, box.x + box.width, box.y + box.height};
}

/* Frames that are regions of a sheet differ in size. */
static bool changes_size(const Actor *actor) {
    return actor->animation && actor->entity.sprite->regions.count > 0;
}

void sight_add(lua_State *lua, Actor *actor) {
    Sight *sight = stage_of(lua)->sight;
    if (sight) {
        actor->sight_index = (uint32_t)sight->lively.count;
        actor_array_push(lua, &sight->lively, actor);
    }
}

void sight_drop(Stage *stage, Actor *actor) {
    Sight *sight = stage->sight;
    if (actor->resting) {
        spatial_index_remove(&sight->index, &sight->resting[actor->sight_index].entry);
        actor->resting = false;
    } else if (sight) {
        Actor *last = sight->lively.items[--sight->lively.count];
        last->sight_index = actor->sight_index;
        sight->lively.items[last->sight_index] = last;
    }
}

static void lay_to_rest(Stage *stage, Actor *actor, uint32_t place) {
    Resting *resting = &stage->sight->resting[place];
    const Entity *entity = &actor->entity;
    resting->actor = actor;
    actor->sight_index = place;
    actor->resting = true;
    if (entity->sprite && entity->visible) {
        spatial_index_place(&stage->sight->index, &resting->entry, ONLY_LAYER,
                            bounds_of_box(sprite_reach(stage->world.scene, entity)));
    }
}

static void open_sight(lua_State *lua, Stage *stage) {
    size_t most_resting = 1;
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        most_resting += !actor_at(stage, index)->exposed;
    }
    Sight *sight = memory_allocate_zeroed(1, sizeof *sight);
    stage->sight = sight;
    if (sight) {
        sight->resting = memory_allocate_zeroed(most_resting, sizeof *sight->resting);
    }
    if (!sight || !sight->resting || !spatial_index_reserve(&sight->index, most_resting)) {
        stage_out_of_memory(lua);
        return;
    }
    uint32_t resting_count = 0;
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->exposed || changes_size(actor) || actor->entity.parallax) {
            sight_add(lua, actor);
        } else {
            lay_to_rest(stage, actor, resting_count++);
        }
    }
}

void sight_close(Sight *sight) {
    if (sight) {
        spatial_index_free(&sight->index);
        memory_free(sight->resting);
        memory_free(sight->lively.items);
        memory_free(sight->near);
        memory_free(sight);
    }
}

static void note_near(Stage *stage, Actor *actor) {
    animation_settle(actor, stage->world.steps);
    stage->sight->near[stage->sight->near_count++] = &actor->entity;
}

static void note_resting(void *context, IndexEntry *entry) {
    note_near(context, ((Resting *)entry)->actor);
}

static void find_lively(lua_State *lua, Stage *stage, Box extent) {
    const ActorArray *lively = &stage->sight->lively;
    for (size_t index = 0; index < lively->count; index++) {
        actor_array_prefetch(lively, index);
        Actor *actor = lively->items[index];
        Entity *entity = &actor->entity;
        if (!entity->sprite || !entity->visible) {
            continue;
        }
        Vector position = motion_position(lua, actor);
        entity->x = position.x;
        entity->y = position.y;
        if (changes_size(actor)) {
            animation_settle(actor, stage->world.steps);
        }
        /* The camera's extent says nothing of a picture that scrolls apart from it. */
        if (entity->parallax || sprite_may_show(stage->world.scene, extent, entity)) {
            note_near(stage, actor);
        }
    }
}

static int find_near(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (!stage->sight) {
        open_sight(lua, stage);
    }
    Sight *sight = stage->sight;
    if (!memory_reserve(&sight->near, &sight->near_capacity, stage->world.entity_count, sizeof(Entity *))) {
        return stage_out_of_memory(lua);
    }
    sight->near_count = 0;
    Box extent = camera_extent(&stage->world);
    spatial_index_visit(&sight->index, ONLY_LAYER, bounds_of_box(extent), note_resting, stage);
    find_lively(lua, stage, extent);
    return 0;
}

bool sight_narrow_world(Stage *stage, World *seen) {
    if (!stage_run(stage, find_near, NULL)) {
        return false;
    }
    *seen = stage->world;
    seen->entities = stage->sight->near;
    seen->entity_count = stage->sight->near_count;
    return true;
}
