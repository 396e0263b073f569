/* The index behind scene.find. It is built when first needed, so a scene that never asks pays nothing. */
#include "runtime/script/actor.h"

static Actor *first_named(lua_State *lua, const Stage *stage, const char *name) {
    stage_push(lua, stage, KEPT_NAMES);
    lua_getfield(lua, -1, name);
    Actor *first = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return first;
}

static void set_first_named(lua_State *lua, const Stage *stage, const char *name, Actor *first) {
    stage_push(lua, stage, KEPT_NAMES);
    if (first) {
        lua_pushlightuserdata(lua, first);
    } else {
        lua_pushnil(lua);
    }
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void names_add(lua_State *lua, Actor *actor) {
    const Stage *stage = stage_of(lua);
    if (!stage->names_indexed || !actor->name || actor->entity.removed) {
        return;
    }
    Actor *first = first_named(lua, stage, actor->name);
    bool leads = !first || actor->entity.id < first->entity.id;
    if (leads) {
        set_first_named(lua, stage, actor->name, actor);
    }
    if (!first) {
        actor->next_named = actor;
        actor->previous_named = actor;
        return;
    }
    Actor *before = first->previous_named;
    while (!leads && before->entity.id > actor->entity.id) {
        before = before->previous_named;
    }
    actor->previous_named = before;
    actor->next_named = before->next_named;
    before->next_named->previous_named = actor;
    before->next_named = actor;
}

void names_drop(lua_State *lua, Actor *actor) {
    const Stage *stage = stage_of(lua);
    Actor *next = actor->next_named;
    if (!next) {
        return;
    }
    if (first_named(lua, stage, actor->name) == actor) {
        set_first_named(lua, stage, actor->name, next == actor ? NULL : next);
    }
    next->previous_named = actor->previous_named;
    actor->previous_named->next_named = next;
    actor->next_named = NULL;
}

Actor *names_find(lua_State *lua, const char *name) {
    Stage *stage = stage_of(lua);
    if (!stage->names_indexed) {
        stage->names_indexed = true;
        for (size_t index = 0; index < stage->world.entity_count; index++) {
            names_add(lua, actor_at(stage, index));
        }
    }
    return first_named(lua, stage, name);
}
