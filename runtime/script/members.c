#include "runtime/script/members.h"

#include "base/strings.h"
#include "runtime/components/components.h"
#include "runtime/script/api.h"

const char *const axis_names[AXIS_COUNT + 1] = {"x", "y", "vx", "vy", NULL};

static void *place_of(const Entity *entity, const Member *member) {
    return (char *)entity + member->place;
}

static void push_axis(lua_State *lua, const Entity *entity, const Member *member) {
    axis_push(lua, entity->motion, (Axis)member->place);
}

/* Clearing every entry of a removed object is an ordinary way to let go of what it holds. */
static const char *set_axis(lua_State *lua, Actor *actor, const Member *member, int index) {
    bool taken = axis_set(lua, stage_of(lua), actor->entity.motion, (Axis)member->place, index);
    return taken || actor->entity.removed ? NULL : "a finite number";
}

static void push_id(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushinteger(lua, entity->id);
}

static void push_type(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushstring(lua, entity->object->name);
}

static Vector outline_size(const Outline *outline) {
    const Box *box = outline->box ? outline->box : outline->ellipse;
    if (box) {
        return (Vector){box->width, box->height};
    }
    const VectorList *points = outline->polygon.count > 0 ? &outline->polygon : &outline->curve;
    Bounds bounds = points->count > 0 ? EMPTY_BOUNDS : (Bounds){0};
    for (size_t index = 0; index < points->count; index++) {
        bounds = bounds_with_point(bounds, points->items[index]);
    }
    return (Vector){bounds.right - bounds.left, bounds.bottom - bounds.top};
}

/* Whole sizes are integers, which print as people expect. */
static void push_size(lua_State *lua, const Entity *entity, const Member *member) {
    Vector size = {0, 0};
    if (entity->sprite) {
        size = (Vector){entity->sprite->frame_size.width, entity->sprite->frame_size.height};
    } else if (entity->collider) {
        size = outline_size(&entity->collider->outline);
    }
    double length = api_clamp(member->place == AXIS_X ? size.x : size.y);
    if (length == floor(length)) {
        lua_pushinteger(lua, (lua_Integer)length);
    } else {
        lua_pushnumber(lua, length);
    }
}

static void push_flag(lua_State *lua, const Entity *entity, const Member *member) {
    lua_pushboolean(lua, *(const bool *)place_of(entity, member));
}

static const char *set_flag(lua_State *lua, Actor *actor, const Member *member, int index) {
    /* `a and b` gives nil as readily as false. */
    if (!lua_isboolean(lua, index) && !lua_isnil(lua, index)) {
        return "true or false";
    }
    *(bool *)place_of(&actor->entity, member) = lua_toboolean(lua, index);
    return NULL;
}

static void push_word(lua_State *lua, const Entity *entity, const Member *member) {
    lua_pushstring(lua, *(const char *const *)place_of(entity, member));
}

static const char *set_word(lua_State *lua, Actor *actor, const Member *member, int index) {
    Stage *stage = stage_of(lua);
    Entity *entity = &actor->entity;
    const char *word = api_to_name(lua, index);
    if (!word && !lua_isnil(lua, index)) {
        return "a string or nil";
    }
    const char **place = place_of(entity, member);
    if (entity->gone || string_equal(*place, word)) {
        return NULL;
    }
    /* The stack holds the old word until the entity has let go of it. */
    actor_push_kept(lua, actor, member->name);
    lua_pushvalue(lua, index);
    actor_keep(lua, actor, member->name);
    const GameWatcher *watcher = &stage->session->watcher;
    if (place == &entity->name) {
        stage_require(lua, world_rename(&stage->world, entity, word));
    } else {
        *place = word;
    }
    if (place == &entity->state && watcher->state) {
        watcher->state(watcher->context, entity->id, word);
    }
    return NULL;
}

static void push_layer(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushinteger(lua, entity->layer);
}

static const char *set_layer(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    int layer = api_to_layer(lua, index);
    if (layer == 0) {
        return lua_pushfstring(lua, "a whole number from 1 to %d", TROG_MAX_LAYERS);
    }
    if (layer != actor->entity.layer) {
        stage_require(lua, collider_keep_contacts(world_of(lua), &actor->entity));
        actor->entity.layer = (uint8_t)layer;
        stage_require(lua, world_reshape(world_of(lua), &actor->entity));
    }
    return NULL;
}

static void push_number(lua_State *lua, const Entity *entity, const Member *member) {
    lua_pushnumber(lua, *(const double *)place_of(entity, member));
}

static const char *set_pose(lua_State *lua, Actor *actor, const Member *member, int index) {
    if (!api_is_finite(lua, index)) {
        return "a finite number";
    }
    double *place = place_of(&actor->entity, member);
    double value = api_clamp(lua_tonumber(lua, index));
    if (*place != value) {
        stage_require(lua, collider_keep_contacts(world_of(lua), &actor->entity));
        *place = value;
        stage_require(lua, world_reshape(world_of(lua), &actor->entity));
    }
    return NULL;
}

static const char *set_fraction(lua_State *lua, Actor *actor, const Member *member, int index) {
    if (!api_is_finite(lua, index)) {
        return "a finite number";
    }
    *(double *)place_of(&actor->entity, member) = fmin(fmax(lua_tonumber(lua, index), 0), 1);
    return NULL;
}

static void push_colour(lua_State *lua, const Entity *entity, const Member *member) {
    lua_pushstring(lua, colour_format(*(const Colour *)place_of(entity, member)).text);
}

static const char *set_colour(lua_State *lua, Actor *actor, const Member *member, int index) {
    Colour colour = OPAQUE_WHITE;
    if (!lua_isnil(lua, index) && !api_to_colour(lua, index, &colour)) {
        return "a colour such as \"#ff8080\"";
    }
    *(Colour *)place_of(&actor->entity, member) = colour;
    return NULL;
}

static void push_blend(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushstring(lua, blend_names[entity->blend]);
}

static const char *set_blend(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    int blend = lua_isnil(lua, index) ? BLEND_NORMAL : api_to_word(lua, index, blend_names);
    if (blend < 0) {
        return "\"normal\", \"add\" or \"multiply\"";
    }
    actor->entity.blend = (BlendMode)blend;
    return NULL;
}

static void push_flash(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushstring(lua, entity->flash.alpha > 0 ? colour_format(entity->flash).text : NULL);
}

/* `hurt and "#fff"` gives false as readily as nil. */
static const char *set_flash(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    bool flashes = lua_toboolean(lua, index);
    Colour colour = flashes ? OPAQUE_WHITE : (Colour){0};
    if (flashes && !lua_isboolean(lua, index) && !api_to_colour(lua, index, &colour)) {
        return "nil or a colour such as \"#ffffff\"";
    }
    actor->entity.flash = colour;
    return NULL;
}

static void push_order(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushinteger(lua, entity->order);
}

/* Rounded down, so that `self.order = self.y` works. */
static const char *set_order(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    if (!api_is_finite(lua, index)) {
        return "a finite number";
    }
    actor->entity.order = (int32_t)floor(api_clamp(lua_tonumber(lua, index)));
    return NULL;
}

static void push_frame(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    lua_pushinteger(lua, sprite_playback(entity, world_of(lua)->steps).frame);
}

static const char *set_frame(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    int last = actor->entity.sprite ? actor->entity.sprite->frame_count - 1 : INT32_MAX;
    double frame = api_is_finite(lua, index) ? floor(lua_tonumber(lua, index)) : -1;
    if (frame < 0 || frame > last) {
        return lua_pushfstring(lua, "a number from 0 to %d", last);
    }
    sprite_set_playback(&actor->entity, (SpritePlayback){.frame = (int32_t)frame});
    return NULL;
}

static void push_animation(lua_State *lua, const Entity *entity, const Member *member) {
    (void)member;
    const Animation *animation = sprite_playback(entity, world_of(lua)->steps).animation;
    lua_pushstring(lua, animation ? animation->name : NULL);
}

static const char *set_animation(lua_State *lua, Actor *actor, const Member *member, int index) {
    (void)member;
    const Animation *animation = sprite_find_animation(actor->entity.sprite, api_to_name(lua, index));
    if (!animation && !lua_isnil(lua, index)) {
        return "nil or the name of one of the sprite's animations";
    }
    sprite_animate(&actor->entity, animation, world_of(lua)->steps);
    return NULL;
}

#define SAVED(name, push, set) \
    { #name, push, set, offsetof(Entity, name), sizeof(((Entity *)NULL)->name) }

/* Dumps show members in this order, and saved games restore them in it. What a member is, where it may be set
 * and since which edition is in its row of the script API. */
static const Member members[] = {
    {"id", .push = push_id},
    {"type", .push = push_type},
    {"x", push_axis, set_axis, .place = AXIS_X},
    {"y", push_axis, set_axis, .place = AXIS_Y},
    {"vx", push_axis, set_axis, .place = AXIS_VX},
    {"vy", push_axis, set_axis, .place = AXIS_VY},
    {"width", push_size, .place = AXIS_X},
    {"height", push_size, .place = AXIS_Y},
    {"on_ground", push_flag, set_flag, .place = offsetof(Entity, on_ground)},
    SAVED(name, push_word, set_word),
    SAVED(layer, push_layer, set_layer),
    SAVED(state, push_word, set_word),
    SAVED(rotation, push_number, set_pose),
    SAVED(scale_x, push_number, set_pose),
    SAVED(scale_y, push_number, set_pose),
    SAVED(flip_x, push_flag, set_flag),
    SAVED(flip_y, push_flag, set_flag),
    SAVED(opacity, push_number, set_fraction),
    SAVED(tint, push_colour, set_colour),
    SAVED(blend, push_blend, set_blend),
    SAVED(flash, push_flash, set_flash),
    SAVED(order, push_order, set_order),
    SAVED(visible, push_flag, set_flag),
    {"frame", push_frame, .set = set_frame},
    {"animation", push_animation, .set = set_animation},
};

void members_open(lua_State *lua) {
    Stage *stage = stage_of(lua);
    BoundMember *bound = arena_allocate(&stage->arena, COUNT_OF(members), sizeof *bound);
    if (!bound) {
        stage_abort(lua);
        return;
    }
    stage->members.list.items = bound;
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        const ApiMember *row = script_api_find("object", members[index].name);
        assert(row && (row->kind == API_FIELD) == (members[index].set != NULL));
        if (stage_offers(stage, row)) {
            bound[stage->members.list.count] = (BoundMember){&members[index], row};
            lua_pushlightuserdata(lua, &bound[stage->members.list.count++]);
            lua_setfield(lua, -2, row->name);
        }
    }
    /* The table keeps these strings alive. */
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        lua_pushstring(lua, axis_names[axis]);
        stage->members.axis_keys[axis] = lua_topointer(lua, -1);
        lua_pop(lua, 1);
    }
}

const Member *member_named(const Stage *stage, const char *name) {
    for (size_t index = 0; index < stage->members.list.count; index++) {
        if (string_equal(stage->members.list.items[index].member->name, name)) {
            return stage->members.list.items[index].member;
        }
    }
    return NULL;
}
