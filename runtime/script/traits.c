/* Beside members under their own names, the traits are:
 *
 *     position, velocity, camera    two f64, then a byte of flags
 *     #COMPONENT                    what its `save` hook writes
 *     +COMPONENT NAME               one that was added or dropped: a u32 that gives the order, then its text,
 * if any
 */
#include "runtime/script/traits.h"

#include <string.h>

#include "base/strings.h"
#include "runtime/script/baseline.h"
#include "runtime/script/members.h"
#include "runtime/world/camera.h"

#define TRAIT_VELOCITY "velocity"
#define TRAIT_CAMERA "camera"
#define TRAIT_AMBIENT "ambient"
#define TRAIT_ZOOM "zoom"
#define TRAIT_FOLLOWED "followed"
#define TRAIT_LAG "lag"
#define TRAIT_DEAD_ZONE "dead_zone"
#define TRAIT_OFFSET "offset"
#define TRAIT_SHAKE "shake"
#define TRAIT_SHAKE_STEPS "shake_steps"
#define HAS_VELOCITY 4

typedef struct {
    Vector value;
    uint8_t flags; /* the low two say which parts are integers */
} Pair;

static Buffer *begin_bytes(lua_State *lua) {
    Buffer *bytes = &stage_of(lua)->text;
    bytes->size = 0;
    return bytes;
}

static void push_bytes(lua_State *lua, const Buffer *bytes) {
    if (bytes->failed) {
        stage_out_of_memory(lua);
    }
    lua_pushlstring(lua, (const char *)bytes->data, bytes->size);
}

static Cursor cursor_at_top(lua_State *lua) {
    size_t size = 0;
    const char *bytes = lua_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : "";
    return (Cursor){.bytes = {(const uint8_t *)bytes, size}};
}

static void push_pair(lua_State *lua, Pair pair) {
    Buffer *bytes = begin_bytes(lua);
    buffer_write_f64(bytes, pair.value.x);
    buffer_write_f64(bytes, pair.value.y);
    buffer_write_u8(bytes, pair.flags);
    push_bytes(lua, bytes);
}

static bool get_pair(lua_State *lua, int traits, const char *name, Pair *pair) {
    lua_getfield(lua, traits, name);
    Cursor cursor = cursor_at_top(lua);
    Pair read = {.value.x = cursor_read_f64(&cursor)};
    read.value.y = cursor_read_f64(&cursor);
    read.flags = cursor_read_u8(&cursor);
    lua_pop(lua, 1);
    bool is_sound = !cursor.failed && isfinite(read.value.x) && isfinite(read.value.y);
    *pair = is_sound ? read : *pair;
    return is_sound;
}

static Pair position_of(const Motion *motion) {
    return (Pair){{motion->x, motion->y}, motion->integers & 3};
}

static Pair velocity_of(const Motion *motion) {
    return (Pair){{motion->vx, motion->vy},
                  (uint8_t)(motion->integers >> AXIS_VX | (motion->has_velocity ? HAS_VELOCITY : 0))};
}

static Pair designed_velocity(const Actor *actor) {
    const Placement *placement = actor->entity.placement;
    bool collides = actor->kind->object->collider || (placement && placement->collider);
    return (Pair){.flags = collides ? HAS_VELOCITY : 0};
}

static void put_pair(lua_State *lua, const char *name, Pair pair, const Pair *designed) {
    if (!designed || !is_zero(subtract(pair.value, designed->value)) || pair.flags != designed->flags) {
        push_pair(lua, pair);
        lua_setfield(lua, -2, name);
    }
}

static void push_member(lua_State *lua, const Entity *entity, const Member *member) {
    member->push(lua, entity, member);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        note_push(lua, NOTE_NIL);
    }
}

static bool is_as_designed(const Entity *entity, const Entity *designed, const Member *member) {
    return memcmp((const char *)entity + member->place, (const char *)designed + member->place,
                  member->saved_size) == 0;
}

static void put_members(lua_State *lua, const Stage *stage, const Entity *entity) {
    Entity designed = entity_as_designed(entity, entity->birth);
    for (size_t index = 0; index < stage->members.list.count; index++) {
        const Member *member = stage->members.list.items[index].member;
        if (is_as_designed(entity, &designed, member)) {
            continue;
        }
        push_member(lua, entity, member);
        push_member(lua, &designed, member);
        bool differs = !lua_rawequal(lua, -1, -2);
        lua_pop(lua, differs ? 1 : 2);
        if (differs) {
            lua_setfield(lua, -2, member->name);
        }
    }
}

static void push_state_name(lua_State *lua, ComponentKind kind) {
    lua_pushfstring(lua, "#%s", component_info(kind)->name);
}

static void put_states(lua_State *lua, const World *world, const Entity *entity) {
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        Buffer *bytes = begin_bytes(lua);
        if (component_hooks[kind]->save) {
            component_hooks[kind]->save(world, entity, bytes);
        }
        if (bytes->size > 0 || bytes->failed) {
            push_state_name(lua, kind);
            push_bytes(lua, bytes);
            lua_rawset(lua, -3);
        }
    }
}

static void put_changes(lua_State *lua, const Actor *actor) {
    int traits = lua_gettop(lua);
    int list = traits + 1;
    bool has_any = component_push_changes(lua, actor) == LUA_TTABLE;
    for (uint32_t place = 1; has_any && lua_rawgeti(lua, list, place) != LUA_TNIL; place += CHANGE_LENGTH) {
        lua_rawgeti(lua, list, place + 1);
        lua_rawgeti(lua, list, place + 2);
        lua_pushfstring(lua, "+%s %s", lua_tostring(lua, -3), lua_tostring(lua, -2));
        Buffer *bytes = begin_bytes(lua);
        buffer_write_u32(bytes, place);
        buffer_append_text(bytes, lua_tostring(lua, -2));
        push_bytes(lua, bytes);
        lua_rawset(lua, traits);
        lua_settop(lua, list);
    }
    lua_settop(lua, traits);
}

static void put_camera_motion(lua_State *lua, const World *world) {
    const Pair *none = &(Pair){0};
    put_pair(lua, TRAIT_LAG, (Pair){{world->follow_style.lag, 0}, 0}, none);
    put_pair(lua, TRAIT_DEAD_ZONE, (Pair){world->follow_style.dead_zone, 0}, none);
    put_pair(lua, TRAIT_OFFSET, (Pair){world->follow_style.offset, 0}, none);
    if (world->shake.steps_left > 0) {
        put_pair(lua, TRAIT_SHAKE, (Pair){{world->shake.pixels, 0}, 0}, NULL);
        put_pair(lua, TRAIT_SHAKE_STEPS, (Pair){{world->shake.steps, world->shake.steps_left}, 0}, NULL);
    }
}

static void put_scene_traits(lua_State *lua, const Stage *stage) {
    const World *world = &stage->world;
    put_pair(lua, TRAIT_CAMERA, (Pair){{world->camera.x, world->camera.y}, 0}, NULL);
    api_set_number(lua, TRAIT_ZOOM, world->camera.zoom);
    if (memcmp(&world->ambient, &world->scene->ambient, sizeof(Colour)) != 0) {
        lua_pushstring(lua, colour_format(world->ambient).text);
        lua_setfield(lua, -2, TRAIT_AMBIENT);
    }
    put_camera_motion(lua, world);
    stage_push(lua, stage, KEPT_VARS);
    lua_setfield(lua, -2, TRAIT_VARS);
    if (world->followed) {
        actor_push(lua, actor_of(world->followed));
        lua_setfield(lua, -2, TRAIT_FOLLOWED);
    }
}

bool traits_push(lua_State *lua, const Actor *actor) {
    const Stage *stage = stage_of(lua);
    const Entity *entity = &actor->entity;
    lua_newtable(lua);
    if (actor_is_scene(actor)) {
        put_scene_traits(lua, stage);
        return true;
    }
    Pair velocity = designed_velocity(actor);
    put_pair(lua, TRAIT_POSITION, position_of(entity->motion),
             actor->placed ? &(Pair){actor->placed->at, 0} : NULL);
    put_pair(lua, TRAIT_VELOCITY, velocity_of(entity->motion), &velocity);
    put_members(lua, stage, entity);
    put_states(lua, &stage->world, entity);
    put_changes(lua, actor);
    lua_pushnil(lua);
    bool has_any = lua_next(lua, -2);
    lua_pop(lua, has_any ? 2 : 0);
    return has_any;
}

void traits_push_designed(lua_State *lua, const Actor *actor, const char *name) {
    const Member *member = actor_is_scene(actor) ? NULL : member_named(stage_of(lua), name);
    if (member && member->saved_size > 0) {
        push_member(lua, &actor->entity, member);
    } else if (string_equal(name, TRAIT_POSITION)) {
        push_pair(lua, position_of(actor->entity.motion));
    } else if (string_equal(name, TRAIT_VELOCITY)) {
        push_pair(lua, velocity_of(actor->entity.motion));
    } else {
        lua_pushnil(lua);
    }
}

/* Setting */

typedef struct {
    const char *component;
    const char *name;
    const char *text;
    uint32_t order;
} Change;

/* Reads the trait whose name and value are at the top of the stack, and may push a value that it needs. */
static bool read_change(lua_State *lua, Change *change) {
    const char *key = api_to_name(lua, -2);
    const char *space = key && key[0] == TRAIT_CHANGE_MARK ? strchr(key, ' ') : NULL;
    Cursor cursor = cursor_at_top(lua);
    change->order = cursor_read_u32(&cursor);
    if (!space || cursor.failed) {
        return false;
    }
    change->text = (const char *)cursor.bytes.data + cursor.position;
    change->name = space + 1;
    change->component = lua_pushlstring(lua, key + 1, (size_t)(space - key - 1));
    return true;
}

/* Takes out of the table at `left` the change that came first, and leaves its parts on the stack. */
static bool take_first_change(lua_State *lua, int left, Change *first) {
    int best = lua_gettop(lua) + 1;
    bool found = false;
    lua_pushnil(lua);
    lua_pushnil(lua);
    for (Change change; lua_next(lua, left); lua_settop(lua, best + 1)) {
        if (read_change(lua, &change) &&
            (!found || change.order < first->order ||
             (change.order == first->order &&
              strcmp(lua_tostring(lua, best + 1), lua_tostring(lua, best)) < 0))) {
            found = true;
            *first = change;
            lua_copy(lua, best + 1, best);
        }
    }
    if (found) {
        lua_pushvalue(lua, best);
        lua_rawget(lua, left);
        read_change(lua, first);
        lua_pushvalue(lua, best);
        lua_pushnil(lua);
        lua_rawset(lua, left);
    }
    return found;
}

/* Whether the table has that change already, in whatever order. */
static bool has_change(lua_State *lua, int traits, const Change *change, bool any_text) {
    Change other;
    lua_pushfstring(lua, "+%s %s", change->component, change->name);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, traits);
    return read_change(lua, &other) && (any_text || string_equal(other.text, change->text));
}

void traits_set_components(lua_State *lua, Actor *actor, int traits) {
    int top = lua_gettop(lua);
    int present = top + 1;
    int left = top + 2;
    Change change;
    lua_newtable(lua);
    if (!actor_is_scene(actor)) {
        put_changes(lua, actor);
    }
    for (baseline_push_copy(lua, present); take_first_change(lua, left, &change); lua_settop(lua, left)) {
        if (!has_change(lua, traits, &change, true)) {
            component_revert(lua, actor, change.component, change.name);
        }
    }
    lua_settop(lua, present);
    for (baseline_push_copy(lua, traits); take_first_change(lua, left, &change); lua_settop(lua, left)) {
        if (actor_is_scene(actor) || has_change(lua, present, &change, false)) {
            continue;
        }
        if (change.text[0]) {
            component_add(lua, actor, change.text);
        } else {
            component_note_drop(lua, actor, change.component, change.name);
        }
    }
    lua_settop(lua, top);
}

/* Zero if it is not there. */
static Vector get_within(lua_State *lua, int traits, const char *name, double least, double most) {
    Pair pair = {0};
    get_pair(lua, traits, name, &pair);
    return (Vector){clamp(pair.value.x, least, most), clamp(pair.value.y, least, most)};
}

static void set_camera_motion(lua_State *lua, World *world, int traits) {
    world->follow_style.lag = get_within(lua, traits, TRAIT_LAG, 0, LARGEST_DISTANCE).x;
    world->follow_style.dead_zone = get_within(lua, traits, TRAIT_DEAD_ZONE, 0, LARGEST_DISTANCE);
    world->follow_style.offset = get_within(lua, traits, TRAIT_OFFSET, -LARGEST_DISTANCE, LARGEST_DISTANCE);
    Vector steps = get_within(lua, traits, TRAIT_SHAKE_STEPS, 0, LONGEST_SHAKE_SECONDS * STEPS_PER_SECOND);
    world->shake = (Shake){get_within(lua, traits, TRAIT_SHAKE, 0, TROG_MAX_SCREEN_SIDE).x, (int32_t)steps.x,
                           (int32_t)fmin(steps.x, steps.y)};
}

static void set_scene_traits(lua_State *lua, Stage *stage, int traits) {
    World *world = &stage->world;
    Pair camera;
    if (get_pair(lua, traits, TRAIT_CAMERA, &camera)) {
        world->camera.x = api_clamp(camera.value.x);
        world->camera.y = api_clamp(camera.value.y);
    }
    set_camera_motion(lua, world, traits);
    lua_getfield(lua, traits, TRAIT_ZOOM);
    world->camera.zoom = camera_zoom_is_valid(lua_tonumber(lua, -1)) ? lua_tonumber(lua, -1) : 1;
    lua_getfield(lua, traits, TRAIT_FOLLOWED);
    Actor *followed = actor_from(lua, -1);
    world->followed =
        followed && !actor_is_scene(followed) && !followed->entity.removed ? &followed->entity : NULL;
    lua_getfield(lua, traits, TRAIT_AMBIENT);
    if (!api_to_colour(lua, -1, &world->ambient)) {
        world->ambient = world->scene->ambient;
    }
    if (lua_getfield(lua, traits, TRAIT_VARS) == LUA_TTABLE && !actor_from(lua, -1)) {
        api_replace_vars(lua);
    }
}

static void set_members(lua_State *lua, const Stage *stage, Actor *actor, int traits) {
    int top = lua_gettop(lua);
    Entity designed = entity_as_designed(&actor->entity, actor->entity.birth);
    for (size_t index = 0; index < stage->members.list.count; index++, lua_settop(lua, top)) {
        const Member *member = stage->members.list.items[index].member;
        if (member->saved_size == 0) {
            continue;
        }
        int type = lua_getfield(lua, traits, member->name);
        if (type == LUA_TNIL && is_as_designed(&actor->entity, &designed, member)) {
            continue;
        }
        if (type == LUA_TNIL) {
            member->push(lua, &designed, member);
        } else if (type == LUA_TLIGHTUSERDATA) {
            lua_pushnil(lua);
        }
        member->set(lua, actor, member, lua_gettop(lua));
    }
}

static void set_axes(lua_State *lua, Motion *motion, Axis first, Pair pair) {
    const double values[] = {pair.value.x, pair.value.y};
    for (unsigned part = 0; part < COUNT_OF(values); part++) {
        bool is_integer = pair.flags >> part & 1 && fabs(values[part]) <= LARGEST_EXACT_INTEGER;
        stage_require(lua, world_set_axis(world_of(lua), motion, first + part, values[part], is_integer));
    }
}

static void set_object_traits(lua_State *lua, Stage *stage, Actor *actor, int traits) {
    Entity *entity = &actor->entity;
    Pair position = actor->placed ? (Pair){actor->placed->at, 0} : position_of(entity->motion);
    Pair velocity = designed_velocity(actor);
    get_pair(lua, traits, TRAIT_POSITION, &position);
    get_pair(lua, traits, TRAIT_VELOCITY, &velocity);
    set_members(lua, stage, actor, traits);
    set_axes(lua, entity->motion, AXIS_X, position);
    set_axes(lua, entity->motion, AXIS_VX, velocity);
    entity->motion->has_velocity = velocity.flags & HAS_VELOCITY || entity->collider;
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (component_hooks[kind]->restore) {
            push_state_name(lua, kind);
            lua_rawget(lua, traits);
            Cursor bytes = cursor_at_top(lua);
            component_hooks[kind]->restore(&stage->world, entity, &bytes);
            lua_pop(lua, 1);
        }
    }
}

void traits_set(lua_State *lua, Actor *actor, int traits) {
    int top = lua_gettop(lua);
    if (actor_is_scene(actor)) {
        set_scene_traits(lua, stage_of(lua), traits);
    } else {
        set_object_traits(lua, stage_of(lua), actor, traits);
    }
    lua_settop(lua, top);
}
