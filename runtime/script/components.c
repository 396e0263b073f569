/* Adding and dropping an object's components while it plays. */
#include <string.h>

#include "base/strings.h"
#include "runtime/script/api.h"

#define CHANGES_KEY "changes"

const char *component_check_name(lua_State *lua, const char *component) {
    if (string_equal(component, "sprite") || string_equal(component, "collider") ||
        string_equal(component, "sound") || string_equal(component, "script")) {
        return NULL;
    }
    return lua_pushfstring(lua, "'%s' is not a component; there are sprite, collider, sound and script",
                           component);
}

void component_push_changes(lua_State *lua, const Actor *actor) {
    if (!actor->changed_components) {
        lua_pushnil(lua);
        return;
    }
    actor_push_kept(lua, actor);
    lua_getfield(lua, -1, CHANGES_KEY);
    lua_remove(lua, -2);
}

static bool item_is(lua_State *lua, lua_Integer place, const char *text) {
    lua_rawgeti(lua, -1, place);
    bool same = string_equal(lua_tostring(lua, -1), text);
    lua_pop(lua, 1);
    return same;
}

/* Keeps the latest change to each component, for saved games. */
static void note_change(lua_State *lua, Actor *actor, const char *component, const char *name,
                        const char *text) {
    if (!actor->changed_components) {
        lua_newtable(lua);
        actor_keep(lua, actor, CHANGES_KEY);
        actor->changed_components = true;
    }
    component_push_changes(lua, actor);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    lua_Integer place = 1;
    while (place <= count && !(item_is(lua, place, component) && item_is(lua, place + 1, name))) {
        place += CHANGE_LENGTH;
    }
    const char *change[CHANGE_LENGTH] = {component, name, text};
    for (int part = 0; part < CHANGE_LENGTH; part++) {
        lua_pushstring(lua, change[part]);
        lua_rawseti(lua, -2, place + part);
    }
    lua_pop(lua, 1);
}

static void set_sprite(lua_State *lua, Actor *actor, const Sprite *sprite) {
    if (actor->entity.sprite != sprite) {
        actor->entity.sprite = sprite;
        animation_reset(actor, stage_of(lua)->world.steps);
        motion_reshape(lua, actor);
    }
}

static void set_collider(lua_State *lua, Actor *actor, const Collider *collider) {
    actor->entity.collider = collider;
    motion_reshape(lua, actor);
}

/* Gives the actor a list of its own, without the named sound and with `added` unless that is NULL. */
static void replace_sound(lua_State *lua, Actor *actor, const char *name, const Sound *added) {
    Stage *stage = stage_of(lua);
    const SoundList *old = actor->sounds;
    SoundList *list = lua_newuserdatauv(lua, sizeof *list + (old->count + 1) * sizeof(Sound), 0);
    *list = (SoundList){(Sound *)(list + 1), 0};
    for (size_t index = 0; index < old->count; index++) {
        if (!string_equal(old->items[index].name, name)) {
            list->items[list->count++] = old->items[index];
        } else {
            mixer_stop(stage->game->mixer, sounds_owner(stage, actor), name);
        }
    }
    if (added) {
        list->items[list->count++] = *added;
    }
    actor_keep(lua, actor, "sounds");
    actor->sounds = list;
}

static Follow *find_follow(const Actor *actor, const Behaviour *behaviour) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (actor->follows[index].behaviour == behaviour) {
            return &actor->follows[index];
        }
    }
    return NULL;
}

static Follow *append_follow(lua_State *lua, Actor *actor, Behaviour *behaviour) {
    Follow *follows = lua_newuserdatauv(lua, (actor->follow_count + 1) * sizeof *follows, 0);
    memcpy(follows, actor->follows, actor->follow_count * sizeof *follows);
    actor_keep(lua, actor, "follows");
    actor->follows = follows;
    follows[actor->follow_count] = (Follow){.behaviour = behaviour};
    return &follows[actor->follow_count++];
}

/* Adding a script that the object has only replaces its conditions. */
static void add_script(lua_State *lua, Actor *actor, const Script *script) {
    Stage *stage = stage_of(lua);
    Behaviour *behaviour = behaviour_of_file(lua, script->file.path);
    behaviour_load(lua, behaviour);
    if (actor->entity.removed) {
        return;
    }
    Follow *follow = find_follow(actor, behaviour);
    follow = follow ? follow : append_follow(lua, actor, behaviour);
    actor->exposed = true;
    bool is_new = !follow->script;
    bool started = follow->started;
    follow_set(stage, follow, false);
    follow_begin(stage, follow, script, behaviour);
    follow->started = started;
    actor_review_scripts(stage, actor);
    if (is_new && actor->initialised) {
        follow_call(lua, actor, behaviour, HANDLER_INIT, 0);
    }
    if (actor->started && stage->phase == PHASE_PLAY && !actor->entity.removed) {
        actor_test_conditions(lua, actor);
        actor_switch_scripts(lua, actor);
    }
}

const char *component_add(lua_State *lua, Actor *actor, const char *text) {
    const char *problem = NULL;
    const Object *parts = component_read(lua, text, &problem);
    if (!parts || actor->entity.removed) {
        return problem;
    }
    if (parts->sprite) {
        note_change(lua, actor, "sprite", "", text);
        set_sprite(lua, actor, parts->sprite);
    } else if (parts->collider) {
        note_change(lua, actor, "collider", "", text);
        set_collider(lua, actor, parts->collider);
    } else if (parts->sounds.count > 0) {
        const Sound *sound = parts->sounds.items;
        note_change(lua, actor, "sound", sound->name, text);
        replace_sound(lua, actor, sound->name, sound);
        if (sound->autoplay && actor->started) {
            sounds_play(lua, actor, sound);
        }
    } else if (!stage_of(lua)->game->viewing) {
        note_change(lua, actor, "script", parts->scripts.items->file.path, text);
        add_script(lua, actor, parts->scripts.items);
    }
    return NULL;
}

static void drop_sounds(lua_State *lua, Actor *actor, const char *name) {
    for (size_t left = actor->sounds->count; left > 0; left--) {
        const char *own_name = actor->sounds->items[left - 1].name;
        if (!name || string_equal(own_name, name)) {
            note_change(lua, actor, "sound", own_name, "");
            replace_sound(lua, actor, own_name, NULL);
            left = actor->sounds->count + 1 < left ? actor->sounds->count + 1 : left;
        }
    }
}

static void drop_scripts(lua_State *lua, Actor *actor, const char *file) {
    Stage *stage = stage_of(lua);
    for (uint32_t index = 0; index < actor->follow_count && !actor->entity.removed; index++) {
        Follow *follow = &actor->follows[index];
        if (!follow->script || (file && !string_equal(follow->behaviour->file, file))) {
            continue;
        }
        note_change(lua, actor, "script", follow->behaviour->file, "");
        bool started = follow->started;
        follow_set(stage, follow, false);
        *follow = (Follow){.behaviour = follow->behaviour};
        actor_review_scripts(stage, actor);
        if (started) {
            follow_call(lua, actor, follow->behaviour, HANDLER_STOP, 0);
        }
    }
}

const char *component_drop(lua_State *lua, Actor *actor, const char *component, const char *name) {
    const char *problem = component_check_name(lua, component);
    if (problem || actor->entity.removed) {
        return problem;
    }
    if (string_equal(component, "sprite")) {
        note_change(lua, actor, component, "", "");
        set_sprite(lua, actor, NULL);
    } else if (string_equal(component, "collider")) {
        note_change(lua, actor, component, "", "");
        set_collider(lua, actor, NULL);
    } else if (string_equal(component, "sound")) {
        drop_sounds(lua, actor, name);
    } else {
        drop_scripts(lua, actor, name);
    }
    return NULL;
}
