/* The metatables through which scripts reach the members and methods of objects and of a scene's `self`.
 *
 * Lua looks in an object's own table first. Then come the built-in names, in the first upvalue of these
 * functions: it takes a name to its method or its BoundMember. Last come the functions of the object's
 * scripts.
 */
#include "base/strings.h"
#include "runtime/script/api.h"
#include "runtime/script/members.h"

#define BUILT_IN lua_upvalueindex(1)

enum {
    OBJECT = 1,
    KEY,
    VALUE
};

static inline Actor *receiver(lua_State *lua, const Stage *stage) {
    bool is_current = stage->current && lua_topointer(lua, OBJECT) == stage->current->table;
    Actor *actor = is_current ? stage->current : actor_from(lua, OBJECT);
    assert(actor);
    return actor;
}

/* Pushes what the key gives, and returns its type. */
static int look_up(lua_State *lua) {
    lua_pushvalue(lua, KEY);
    int type = lua_rawget(lua, BUILT_IN);
    if (type == LUA_TLIGHTUSERDATA) {
        const Member *member = ((const BoundMember *)lua_touserdata(lua, -1))->member;
        member->push(lua, &receiver(lua, stage_of(lua))->entity, member);
        return lua_type(lua, -1);
    }
    return type == LUA_TNIL ? methods_push(lua, OBJECT, KEY) : type;
}

static int index_scene(lua_State *lua) {
    look_up(lua);
    return 1;
}

static int index_object(lua_State *lua) {
    const Stage *stage = stage_of(lua);
    Axis axis = axis_of_key(lua, stage, KEY);
    if (axis < AXIS_COUNT) {
        axis_push(lua, receiver(lua, stage)->entity.motion, axis);
    } else {
        look_up(lua);
    }
    return 1;
}

static int assign_to_member(lua_State *lua, Actor *actor, const BoundMember *bound) {
    const Member *member = bound->member;
    if (!member->set) {
        return luaL_error(lua, "'%s' is read-only", member->name);
    }
    api_check_allowed(lua, bound->row);
    const char *wanted = member->set(lua, actor, member, VALUE);
    bool is_axis = axis_of_key(lua, stage_of(lua), KEY) < AXIS_COUNT;
    if (!wanted) {
        actor->entity.cleared |= is_axis && lua_isnil(lua, VALUE);
        return 0;
    }
    if (is_axis) {
        stage_of(lua)->current = actor; /* the line shows who set it, and the report says whose it is */
    }
    return luaL_error(lua, "'%s' must be %s, not %s", member->name, wanted, api_describe(lua, VALUE));
}

static int assign_to_object(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Axis axis = axis_of_key(lua, stage, KEY);
    if (axis < AXIS_COUNT && axis_set(lua, stage, receiver(lua, stage)->entity.motion, axis, VALUE)) {
        return 0;
    }
    lua_pushvalue(lua, KEY);
    int type = lua_rawget(lua, BUILT_IN);
    if (type == LUA_TLIGHTUSERDATA) {
        return assign_to_member(lua, receiver(lua, stage), lua_touserdata(lua, -1));
    }
    if (type == LUA_TFUNCTION && !lua_isfunction(lua, VALUE)) {
        return luaL_error(lua, "'%s' is a method of every object; give the field another name",
                          lua_tostring(lua, KEY));
    }
    lua_settop(lua, VALUE);
    lua_rawset(lua, OBJECT);
    return 0;
}

static int object_to_string(lua_State *lua) {
    const Entity *entity = &receiver(lua, stage_of(lua))->entity;
    lua_pushfstring(lua, "%s %I", entity->object->name, (lua_Integer)entity->id);
    return 1;
}

void metatables_open(lua_State *lua, bool of_scene) {
    static const luaL_Reg scene[] = {{"__index", index_scene}, {NULL, NULL}};
    static const luaL_Reg object[] = {{"__index", index_object},
                                      {"__newindex", assign_to_object},
                                      {"__tostring", object_to_string},
                                      {NULL, NULL}};
    if (!of_scene) {
        members_open(lua);
    }
    stage_push(lua, stage_of(lua), of_scene ? KEPT_SCENE_METATABLE : KEPT_OBJECT_METATABLE);
    lua_insert(lua, -2);
    luaL_setfuncs(lua, of_scene ? scene : object, 1);
    lua_pushstring(lua, of_scene ? "scene" : "object");
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

int metatables_count_axes(lua_State *lua, int table) {
    if (!lua_getmetatable(lua, table)) {
        return 0;
    }
    lua_pop(lua, 1);
    const Actor *actor = actor_from(lua, table);
    if (!actor || actor_is_scene(actor) || actor->entity.cleared) {
        return 0;
    }
    return actor->entity.motion->has_velocity ? AXIS_COUNT : AXIS_VX;
}

/* After setmetatable(self, Class), an object still needs a metatable for its members. It gets a copy of that,
 * which has the class as its second upvalue and falls back on it. Built-in methods yield to the class's, but
 * a class's `stop` is the handler of that name. */
static int index_with_class(lua_State *lua) {
    int type = look_up(lua);
    if (type != LUA_TNIL && (type != LUA_TFUNCTION || string_equal(api_to_name(lua, KEY), "stop"))) {
        return 1;
    }
    int own = lua_gettop(lua);
    lua_pushliteral(lua, "__index");
    type = lua_rawget(lua, lua_upvalueindex(2));
    if (type == LUA_TFUNCTION) {
        lua_pushvalue(lua, OBJECT);
        lua_pushvalue(lua, KEY);
        lua_call(lua, 2, 1);
    } else if (type != LUA_TNIL) {
        lua_pushvalue(lua, KEY);
        lua_gettable(lua, -2);
    }
    if (lua_isnil(lua, -1)) {
        lua_settop(lua, own);
    }
    return 1;
}

static void copy_field(lua_State *lua, int from, const char *key) {
    lua_pushstring(lua, key);
    if (lua_rawget(lua, from) == LUA_TNIL) {
        lua_pop(lua, 1);
    } else {
        lua_setfield(lua, -2, key);
    }
}

static void push_chained_metatable(lua_State *lua, int own, int class) {
    static const char *const operators[] = {"__tostring", "__call", "__concat", "__len",   "__eq",   "__lt",
                                            "__le",       "__unm",  "__add",    "__sub",   "__mul",  "__div",
                                            "__mod",      "__idiv", "__pow",    "__band",  "__bor",  "__bxor",
                                            "__bnot",     "__shl",  "__shr",    "__pairs", "__close"};
    lua_newtable(lua);
    copy_field(lua, own, "__newindex");
    copy_field(lua, own, "__tostring");
    for (size_t index = 0; index < COUNT_OF(operators); index++) {
        copy_field(lua, class, operators[index]);
    }
    lua_getfield(lua, own, "__index");
    lua_getupvalue(lua, -1, 1);
    lua_remove(lua, -2);
    lua_pushvalue(lua, class);
    lua_pushcclosure(lua, index_with_class, 2);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, class);
    lua_setfield(lua, -2, "__metatable");
}

void metatables_set(lua_State *lua, int table) {
    const Actor *actor = actor_from(lua, table);
    int class = lua_gettop(lua);
    if (actor) {
        stage_push(lua, stage_of(lua), actor_is_scene(actor) ? KEPT_SCENE_METATABLE : KEPT_OBJECT_METATABLE);
    }
    if (actor && lua_istable(lua, class)) {
        push_chained_metatable(lua, class + 1, class);
    }
    /* Scripts may have no finalizers, and Lua looks for one only at this moment. */
    int metatable = lua_gettop(lua);
    lua_pushliteral(lua, "__gc");
    if (!lua_istable(lua, metatable) || lua_rawget(lua, metatable) == LUA_TNIL) {
        lua_settop(lua, metatable);
        lua_setmetatable(lua, table);
    }
    lua_settop(lua, class - 1);
}

bool metatables_set_class(lua_State *lua) {
    if (stage_of(lua)->starting && lua_istable(lua, 2)) {
        stage_push(lua, stage_of(lua), KEPT_START_CLASSES);
        lua_pushvalue(lua, 2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
    if (!actor_from(lua, 1)) {
        return false;
    }
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    metatables_set(lua, 1);
    return true;
}
