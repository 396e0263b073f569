/* Moving objects, and keeping entities in step with the x, y, vx and vy that live in the objects' tables. */
#include "base/memory.h"
#include "base/strings.h"
#include "runtime/script/api.h"

static const char *const motion_members[] = {"x", "y", "vx", "vy"};
#define FIRST_VELOCITY_MEMBER 2
/* Lua cannot prefetch, so it moves this many objects at a time while the next ones are fetched. */
#define DRIFT_BATCH 8

/* Objects without a collider move in Lua, which reads a table several times faster than its C interface does.
 * A comparison is false for NaN and raises for what is no number; either way, C then finds the culprit. */
static const char drift_source[] = "local objects, first, last, dt = ...\n"
                                   "local most, least = 1e300, -1e300\n"
                                   "for index = first, last do\n"
                                   "    local object = objects[index]\n"
                                   "    local x, y, vx, vy = object.x, object.y, object.vx, object.vy\n"
                                   "    if not (x < most and y < most and vx < most and vy < most and\n"
                                   "            x > least and y > least and vx > least and vy > least) then\n"
                                   "        return false\n"
                                   "    end\n"
                                   "    if vx ~= 0 then object.x = x + vx * dt end\n"
                                   "    if vy ~= 0 then object.y = y + vy * dt end\n"
                                   "end\n"
                                   "return true\n";

bool motion_is_member(const char *name) {
    for (size_t index = 0; index < COUNT_OF(motion_members); index++) {
        if (string_equal(motion_members[index], name)) {
            return true;
        }
    }
    return false;
}

void motion_open(lua_State *lua) {
    sandbox_load(lua, "(movement)", bytes_of_text(drift_source));
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage_of(lua)->kept[KEPT_DRIFT_FUNCTION]);
}

static void update_body(lua_State *lua, const Stage *stage, Actor *actor) {
    actor->indexed = (Vector){actor->entity.x, actor->entity.y};
    if (!physics_update_entity(stage->physics, &actor->entity)) {
        stage_abort(lua);
    }
}

/* Gives how many of vx and vy the table has. */
static int count_velocity(lua_State *lua, int table, bool fill_in) {
    int count = 0;
    for (size_t index = FIRST_VELOCITY_MEMBER; index < COUNT_OF(motion_members); index++) {
        lua_pushstring(lua, motion_members[index]);
        bool present = lua_rawget(lua, table) != LUA_TNIL;
        lua_pop(lua, 1);
        if (!present && fill_in) {
            lua_pushstring(lua, motion_members[index]);
            lua_pushnumber(lua, 0);
            lua_rawset(lua, table);
        }
        count += present;
    }
    return count;
}

static void fill_in_velocity(lua_State *lua, Actor *actor, int table) {
    count_velocity(lua, table, true);
    actor->has_velocity = true;
}

void motion_add(lua_State *lua, Actor *actor) {
    Stage *stage = stage_of(lua);
    actor->is_body = actor->entity.collider != NULL;
    if (actor->is_body && !actor->has_velocity) {
        /* Any other body stays where it is until a script has held it. */
        actor->exposed |= actor->entity.collider->body == BODY_DYNAMIC;
        actor_push(lua, actor);
        fill_in_velocity(lua, actor, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    if (!actor->has_velocity) {
        return;
    }
    ActorArray *movers = actor->is_body ? &stage->bodies : &stage->drifters;
    actor->mover_index = (uint32_t)movers->count;
    actor_array_push(lua, movers, actor);
    if (actor->is_body) {
        hiding_reveal(lua, actor);
        update_body(lua, stage, actor);
        return;
    }
    stage_push(lua, stage, KEPT_DRIFTERS);
    actor_push(lua, actor);
    lua_rawseti(lua, -2, (lua_Integer)movers->count);
    lua_pop(lua, 1);
}

void motion_give_velocity(lua_State *lua, Actor *actor, int index) {
    bool had_velocity = actor->has_velocity;
    fill_in_velocity(lua, actor, index);
    if (!had_velocity && !actor->entity.removed) {
        motion_add(lua, actor);
    }
}

void motion_review_velocity(lua_State *lua, Actor *actor) {
    actor_push(lua, actor);
    if (actor->has_velocity || count_velocity(lua, lua_gettop(lua), false) > 0) {
        motion_give_velocity(lua, actor, lua_gettop(lua));
    }
    lua_pop(lua, 1);
}

void motion_drop(lua_State *lua, Actor *actor) {
    if (!actor->has_velocity) {
        return;
    }
    hiding_reveal(lua, actor);
    Stage *stage = stage_of(lua);
    ActorArray *movers = actor->is_body ? &stage->bodies : &stage->drifters;
    Actor *last = movers->items[--movers->count];
    last->mover_index = actor->mover_index;
    movers->items[last->mover_index] = last;
    if (actor->is_body) {
        physics_remove_entity(stage->physics, &actor->entity);
        actor->is_body = false;
        return;
    }
    stage_push(lua, stage, KEPT_DRIFTERS);
    actor_push(lua, last);
    lua_rawseti(lua, -2, (lua_Integer)last->mover_index + 1);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, (lua_Integer)movers->count + 1);
    lua_pop(lua, 1);
}

void motion_reshape(lua_State *lua, Actor *actor) {
    if (actor->entity.removed) {
        return;
    }
    if (actor->is_body != (actor->entity.collider != NULL)) {
        motion_drop(lua, actor);
        actor->entity.on_ground = false;
        motion_read(lua, actor);
        motion_add(lua, actor);
    } else if (actor->is_body) {
        motion_read(lua, actor);
        update_body(lua, stage_of(lua), actor);
    }
}

/* Reads the first `count` motion members into `values`. Gives the name of the first bad one, or NULL. */
static const char *read_members(lua_State *lua, const Actor *actor, double *values, int count) {
    const char *bad = NULL;
    int pushed = 0;
    count = actor->has_velocity ? count : FIRST_VELOCITY_MEMBER;
    actor_push(lua, actor);
    while (pushed < count && !bad) {
        int type = lua_getfield(lua, -1 - pushed, motion_members[pushed]);
        double value = lua_tonumber(lua, -1);
        if (type == LUA_TNUMBER && value < LARGEST_NUMBER && value > -LARGEST_NUMBER) {
            values[pushed] = api_clamp(value);
        } else {
            bad = motion_members[pushed];
        }
        pushed++;
    }
    lua_pop(lua, 1 + pushed);
    return bad;
}

static int raise_bad_member(lua_State *lua, Actor *actor, const char *member) {
    stage_of(lua)->current = actor;
    actor_push(lua, actor);
    lua_getfield(lua, -1, member);
    return luaL_error(lua, "'%s' must be a finite number, not %s", member, api_describe(lua, -1));
}

void motion_check(lua_State *lua, Actor *actor, const Behaviour *behaviour, Handler handler) {
    double values[COUNT_OF(motion_members)];
    if (actor_is_scene(actor) || actor->entity.removed) {
        return;
    }
    const char *bad = read_members(lua, actor, values, COUNT_OF(values));
    if (bad) {
        blame_handler(lua, behaviour, handler, bad);
        raise_bad_member(lua, actor, bad);
    }
}

void motion_read(lua_State *lua, Actor *actor) {
    double values[COUNT_OF(motion_members)] = {0};
    const char *bad = read_members(lua, actor, values, COUNT_OF(values));
    if (bad) {
        blame_any_script(lua, actor, bad);
        raise_bad_member(lua, actor, bad);
    }
    actor->entity.x = values[0];
    actor->entity.y = values[1];
    actor->entity.vx = values[2];
    actor->entity.vy = values[3];
}

bool motion_is_sound(lua_State *lua, const Actor *actor) {
    double values[COUNT_OF(motion_members)];
    return read_members(lua, actor, values, COUNT_OF(values)) == NULL;
}

Vector motion_position(lua_State *lua, const Actor *actor) {
    double values[] = {actor->entity.x, actor->entity.y};
    if (actor->exposed && actor->reference && !actor_is_scene(actor)) {
        read_members(lua, actor, values, COUNT_OF(values));
    }
    return (Vector){values[0], values[1]};
}

void motion_index(lua_State *lua, Actor *actor) {
    if (!actor->exposed) {
        return;
    }
    motion_read(lua, actor);
    if (actor->entity.x != actor->indexed.x || actor->entity.y != actor->indexed.y) {
        update_body(lua, stage_of(lua), actor);
    }
}

static void drift(lua_State *lua, Stage *stage) {
    const ActorArray *drifters = &stage->drifters;
    for (size_t first = 0; first < drifters->count; first += DRIFT_BATCH) {
        size_t end = first + DRIFT_BATCH < drifters->count ? first + DRIFT_BATCH : drifters->count;
        for (size_t index = first; index + ACTORS_AHEAD < drifters->count && index < end; index++) {
            __builtin_prefetch(&drifters->items[index + ACTORS_AHEAD]->table);
            prefetch_table_of(drifters->items[index + TABLES_AHEAD]);
        }
        stage_push(lua, stage, KEPT_DRIFT_FUNCTION);
        stage_push(lua, stage, KEPT_DRIFTERS);
        lua_pushinteger(lua, (lua_Integer)first + 1);
        lua_pushinteger(lua, (lua_Integer)end);
        lua_pushnumber(lua, 1.0 / STEPS_PER_SECOND);
        if (lua_pcall(lua, 4, 1, 0) != LUA_OK || !lua_toboolean(lua, -1)) {
            for (size_t index = first; index < end; index++) {
                motion_read(lua, drifters->items[index]);
            }
            lua_error(lua);
        }
        lua_pop(lua, 1);
    }
}

static void check_resting(lua_State *lua, const Stage *stage) {
    size_t count = stage->world.entity_count;
    size_t turns = count / MOST_OBJECTS_CHECKED_AT_ONCE + (count % MOST_OBJECTS_CHECKED_AT_ONCE > 0);
    size_t first = turns > 0 ? (size_t)stage->world.steps % turns * MOST_OBJECTS_CHECKED_AT_ONCE : 0;
    for (size_t index = first; index < count && index < first + MOST_OBJECTS_CHECKED_AT_ONCE; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->exposed && !actor->has_velocity && !actor->entity.removed) {
            motion_read(lua, actor);
        }
    }
}

void motion_check_all(lua_State *lua) {
    const Stage *stage = stage_of(lua);
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        actors_prefetch(stage, index);
        Actor *actor = actor_at(stage, index);
        if (actor->exposed && !actor->entity.removed) {
            motion_read(lua, actor);
        }
    }
}

static void read_body(lua_State *lua, Actor *actor) {
    if (actor->exposed) {
        motion_read(lua, actor);
        actor->indexed = (Vector){actor->entity.x, actor->entity.y};
        actor->velocity = (Vector){actor->entity.vx, actor->entity.vy};
    }
}

static void write_changed(lua_State *lua, const char *member, double before, double after) {
    if (after != before) {
        lua_pushnumber(lua, after);
        lua_setfield(lua, -2, member);
    }
}

static void write_body(lua_State *lua, Actor *actor) {
    const Entity *entity = &actor->entity;
    Vector position = actor->indexed;
    Vector velocity = actor->velocity;
    if (!actor->exposed || (entity->x == position.x && entity->y == position.y && entity->vx == velocity.x &&
                            entity->vy == velocity.y)) {
        return;
    }
    actor_push(lua, actor);
    write_changed(lua, "x", position.x, entity->x);
    write_changed(lua, "y", position.y, entity->y);
    write_changed(lua, "vx", velocity.x, entity->vx);
    write_changed(lua, "vy", velocity.y, entity->vy);
    lua_pop(lua, 1);
    actor->indexed = (Vector){entity->x, entity->y};
}

void motion_step(lua_State *lua, ContactList *contacts) {
    Stage *stage = stage_of(lua);
    sandbox_progress(stage->sandbox);
    hiding_end(lua);
    check_resting(lua, stage);
    drift(lua, stage);
    if (stage->bodies.count == 0) {
        return;
    }
    for (size_t index = 0; index < stage->bodies.count; index++) {
        actor_array_prefetch(&stage->bodies, index);
        read_body(lua, stage->bodies.items[index]);
    }
    if (!physics_step(stage->physics, contacts)) {
        stage_abort(lua);
    }
    sandbox_progress(stage->sandbox);
    for (size_t index = 0; index < stage->bodies.count; index++) {
        actor_array_prefetch(&stage->bodies, index);
        write_body(lua, stage->bodies.items[index]);
    }
}
