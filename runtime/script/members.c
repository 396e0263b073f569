/* The members of an object that live in C, and the metatable through which scripts reach them.
 *
 * Lua looks in the object's own table first, so a game's field always hides a member of the same name. A
 * member added after the first release must leave it so: assigning to it makes a field. */
#include <math.h>
#include <stdio.h>

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/script/api.h"

const char *const member_names[MEMBER_COUNT] = {
    [MEMBER_ID] = "id",           [MEMBER_TYPE] = "type",           [MEMBER_WIDTH] = "width",
    [MEMBER_HEIGHT] = "height",   [MEMBER_ON_GROUND] = "on_ground", [MEMBER_NAME] = "name",
    [MEMBER_LAYER] = "layer",     [MEMBER_STATE] = "state",         [MEMBER_ROTATION] = "rotation",
    [MEMBER_SCALE_X] = "scale_x", [MEMBER_SCALE_Y] = "scale_y",     [MEMBER_FLIP_X] = "flip_x",
    [MEMBER_FLIP_Y] = "flip_y",   [MEMBER_OPACITY] = "opacity",     [MEMBER_TINT] = "tint",
    [MEMBER_VISIBLE] = "visible", [MEMBER_FRAME] = "frame",         [MEMBER_ANIMATION] = "animation",
};

static Vector outline_size(const Outline *outline) {
    const Box *box = outline->box ? outline->box : outline->ellipse;
    if (box) {
        return (Vector){box->width, box->height};
    }
    const VectorList *points = outline->polygon.count > 0 ? &outline->polygon : &outline->curve;
    Vector least = points->count > 0 ? points->items[0] : (Vector){0, 0};
    Vector most = least;
    for (size_t index = 1; index < points->count; index++) {
        Vector point = points->items[index];
        least = (Vector){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (Vector){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    return (Vector){most.x - least.x, most.y - least.y};
}

/* Whole sizes are integers, which print as people expect. */
static void push_size(lua_State *lua, const Entity *entity, bool width) {
    Vector size = {0, 0};
    if (entity->sprite) {
        size = (Vector){entity->sprite->frame_size.width, entity->sprite->frame_size.height};
    } else if (entity->collider) {
        size = outline_size(&entity->collider->outline);
    }
    double length = api_clamp(width ? size.x : size.y);
    if (length == floor(length)) {
        lua_pushinteger(lua, (lua_Integer)length);
    } else {
        lua_pushnumber(lua, length);
    }
}

static void push_colour(lua_State *lua, Colour colour) {
    char text[sizeof "#rrggbbaa"];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", colour.red, colour.green, colour.blue, colour.alpha);
    lua_pushlstring(lua, text, colour.alpha == UINT8_MAX ? sizeof "#rrggbb" - 1 : sizeof text - 1);
}

static double *number_member(Entity *entity, Member member) {
    switch (member) {
    case MEMBER_ROTATION:
        return &entity->rotation;
    case MEMBER_SCALE_X:
        return &entity->scale_x;
    case MEMBER_SCALE_Y:
        return &entity->scale_y;
    default:
        return &entity->opacity;
    }
}

static bool *boolean_member(Entity *entity, Member member) {
    switch (member) {
    case MEMBER_FLIP_X:
        return &entity->flip_x;
    case MEMBER_FLIP_Y:
        return &entity->flip_y;
    case MEMBER_VISIBLE:
        return &entity->visible;
    default:
        return &entity->on_ground;
    }
}

void member_push(lua_State *lua, Actor *actor, Member member) {
    Entity *entity = &actor->entity;
    switch (member) {
    case MEMBER_ID:
        lua_pushinteger(lua, entity->id);
        break;
    case MEMBER_TYPE:
        lua_pushstring(lua, actor->kind->object->name);
        break;
    case MEMBER_WIDTH:
    case MEMBER_HEIGHT:
        push_size(lua, entity, member == MEMBER_WIDTH);
        break;
    case MEMBER_NAME:
        lua_pushstring(lua, actor->name);
        break;
    case MEMBER_LAYER:
        lua_pushinteger(lua, entity->layer);
        break;
    case MEMBER_STATE:
        lua_pushstring(lua, actor->state);
        break;
    case MEMBER_ROTATION:
    case MEMBER_SCALE_X:
    case MEMBER_SCALE_Y:
    case MEMBER_OPACITY:
        lua_pushnumber(lua, *number_member(entity, member));
        break;
    case MEMBER_TINT:
        push_colour(lua, entity->tint);
        break;
    case MEMBER_FRAME:
        animation_settle(actor, stage_of(lua)->world.steps);
        lua_pushinteger(lua, entity->frame);
        break;
    case MEMBER_ANIMATION:
        animation_settle(actor, stage_of(lua)->world.steps);
        lua_pushstring(lua, actor->animation ? actor->animation->name : NULL);
        break;
    default:
        lua_pushboolean(lua, *boolean_member(entity, member));
        break;
    }
}

static const char *set_word(lua_State *lua, Actor *actor, Member member, int index) {
    const char *word = api_to_name(lua, index);
    if (!word && !lua_isnil(lua, index)) {
        return "a string or nil";
    }
    const char **place = member == MEMBER_NAME ? &actor->name : &actor->state;
    if (!actor->reference || string_equal(*place, word)) {
        return NULL;
    }
    if (member == MEMBER_NAME) {
        names_drop(lua, actor);
    }
    *place = NULL;
    lua_pushvalue(lua, index);
    actor_keep(lua, actor, member_names[member]);
    *place = word;
    const GameWatcher *watcher = &stage_of(lua)->game->watcher;
    if (member == MEMBER_NAME) {
        names_add(lua, actor);
    } else if (watcher->state) {
        watcher->state(watcher->context, actor->entity.id, word);
    }
    return NULL;
}

static const char *set_number(lua_State *lua, Actor *actor, Member member, int index) {
    if (!api_is_finite(lua, index)) {
        return "a finite number";
    }
    double *place = number_member(&actor->entity, member);
    double value = api_clamp(lua_tonumber(lua, index));
    if (member == MEMBER_OPACITY) {
        *place = fmin(fmax(value, 0), 1);
    } else if (*place != value) {
        *place = value;
        motion_reshape(lua, actor);
    }
    return NULL;
}

static bool to_integer_within(lua_State *lua, int index, int least, int most, int *value) {
    int is_integer = 0;
    lua_Integer integer = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_integer) : 0;
    *value = (int)integer;
    return is_integer && integer >= least && integer <= most;
}

static const char *set_layer(lua_State *lua, Actor *actor, int index) {
    int layer;
    if (!to_integer_within(lua, index, 1, TROG_MAX_LAYERS, &layer)) {
        return lua_pushfstring(lua, "a whole number from 1 to %d", TROG_MAX_LAYERS);
    }
    if (layer != actor->entity.layer) {
        actor->entity.layer = (uint8_t)layer;
        motion_reshape(lua, actor);
    }
    return NULL;
}

static const char *set_frame(lua_State *lua, Actor *actor, int index) {
    int last = actor->entity.sprite ? actor->entity.sprite->frame_count - 1 : INT32_MAX;
    double frame = api_is_finite(lua, index) ? floor(lua_tonumber(lua, index)) : -1;
    if (frame < 0 || frame > last) {
        return lua_pushfstring(lua, "a number from 0 to %d", last);
    }
    actor->entity.frame = (int32_t)frame;
    actor->animation = NULL;
    return NULL;
}

static const char *set_animation(lua_State *lua, Actor *actor, int index) {
    int64_t step = stage_of(lua)->world.steps;
    if (lua_isnil(lua, index)) {
        animation_settle(actor, step);
        actor->animation = NULL;
        return NULL;
    }
    const char *name = api_to_name(lua, index);
    const Animation *animation = name ? animation_find(actor->entity.sprite, name) : NULL;
    if (!animation) {
        return "nil or the name of one of the sprite's animations";
    }
    animation_play(actor, animation, step);
    return NULL;
}

const char *member_set(lua_State *lua, Actor *actor, Member member, int index) {
    switch (member) {
    case MEMBER_NAME:
    case MEMBER_STATE:
        return set_word(lua, actor, member, index);
    case MEMBER_LAYER:
        return set_layer(lua, actor, index);
    case MEMBER_FLIP_X:
    case MEMBER_FLIP_Y:
    case MEMBER_VISIBLE:
    case MEMBER_ON_GROUND:
        /* `a and b` gives nil as readily as false. */
        if (!lua_isboolean(lua, index) && !lua_isnil(lua, index)) {
            return "true or false";
        }
        *boolean_member(&actor->entity, member) = lua_toboolean(lua, index);
        return NULL;
    case MEMBER_TINT:
        if (lua_isnil(lua, index)) {
            actor->entity.tint = OPAQUE_WHITE;
            return NULL;
        }
        return api_to_colour(lua, index, &actor->entity.tint) ? NULL : "a colour such as \"#ff8080\"";
    case MEMBER_FRAME:
        return set_frame(lua, actor, index);
    case MEMBER_ANIMATION:
        return set_animation(lua, actor, index);
    default:
        return set_number(lua, actor, member, index);
    }
}

/* The upvalue of these two takes a name to its Member, its method, true for a velocity, a string for x and y,
 * or what methods_attach describes. */

static int index_object(lua_State *lua) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TSTRING) {
        hiding_reveal_value(lua, 1);
        lua_rawget(lua, 1);
    } else if (type == LUA_TNUMBER) {
        member_push(lua, actor_from(lua, 1), (Member)lua_tointeger(lua, -1));
    } else if (type == LUA_TBOOLEAN) {
        if (actor_from(lua, 1)->has_velocity) {
            return 0;
        }
        lua_pushnumber(lua, 0);
    } else if (type == LUA_TLIGHTUSERDATA) {
        return methods_find(lua);
    }
    return 1;
}

static int assign_to_object(lua_State *lua) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TBOOLEAN) {
        motion_give_velocity(lua, actor_from(lua, 1), 1);
    } else if (type == LUA_TSTRING) {
        hiding_reveal_value(lua, 1);
    }
    if (type != LUA_TNUMBER && (type != LUA_TFUNCTION || lua_isfunction(lua, 3))) {
        lua_settop(lua, 3);
        lua_rawset(lua, 1);
        return 0;
    }
    const char *name = lua_tostring(lua, 2);
    if (type == LUA_TFUNCTION) {
        return luaL_error(lua, "'%s' is a method of every object; give the field another name", name);
    }
    Member member = (Member)lua_tointeger(lua, -1);
    if (member < FIRST_WRITABLE_MEMBER && member != MEMBER_ON_GROUND) {
        return luaL_error(lua, "'%s' is read-only", name);
    }
    api_changing(lua, name);
    const char *wanted = member_set(lua, actor_from(lua, 1), member, 3);
    return wanted ? luaL_error(lua, "'%s' must be %s, not %s", name, wanted, api_describe(lua, 3)) : 0;
}

static int object_to_string(lua_State *lua) {
    const Actor *actor = actor_from(lua, 1);
    lua_pushfstring(lua, "%s %I", actor->kind->object->name, (lua_Integer)actor->entity.id);
    return 1;
}

void members_open(lua_State *lua) {
    int members = lua_gettop(lua);
    for (int member = 0; member < MEMBER_COUNT; member++) {
        lua_pushinteger(lua, member);
        lua_setfield(lua, members, member_names[member]);
    }
    lua_pushliteral(lua, "x");
    lua_setfield(lua, members, "x");
    lua_pushliteral(lua, "y");
    lua_setfield(lua, members, "y");
    lua_pushboolean(lua, true);
    lua_setfield(lua, members, "vx");
    lua_pushboolean(lua, true);
    lua_setfield(lua, members, "vy");
    stage_push(lua, stage_of(lua), KEPT_OBJECT_METATABLE);
    methods_attach(lua, members);
    lua_pushvalue(lua, members);
    luaL_setfuncs(lua,
                  (const luaL_Reg[]){{"__index", index_object},
                                     {"__newindex", assign_to_object},
                                     {"__tostring", object_to_string},
                                     {NULL, NULL}},
                  1);
    lua_pushliteral(lua, "object");
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}
