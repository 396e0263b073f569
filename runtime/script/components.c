/* Adding and dropping an object's components while it plays. Scripts come and go in the same way. */
#include <string.h>

#include "base/strings.h"
#include "formats/fields/field.h"
#include "runtime/components/components.h"
#include "runtime/script/api.h"

#define CHANGES_KEY "changes"
#define SCRIPT "script"

/* COMPONENT_COUNT if there is none. */
static ComponentKind kind_by_name(const char *name) {
    ComponentKind kind = 0;
    while (kind < COMPONENT_COUNT && !string_equal(component_info(kind)->name, name)) {
        kind++;
    }
    return kind;
}

const RecordType *component_record_type(lua_State *lua, const char *component, const char **problem) {
    ComponentKind kind = kind_by_name(component);
    if (kind < COMPONENT_COUNT || string_equal(component, SCRIPT)) {
        return kind < COMPONENT_COUNT ? component_info(kind)->type->record : &script_type;
    }
    lua_pushfstring(lua, "'%s' is not a component; there are", component);
    for (kind = 0; kind < COMPONENT_COUNT; kind++) {
        lua_pushfstring(lua, "%s %s", kind > 0 ? "," : "", component_info(kind)->name);
        lua_concat(lua, 2);
    }
    *problem = lua_pushfstring(lua, "%s and " SCRIPT, lua_tostring(lua, -1));
    return NULL;
}

int component_push_changes(lua_State *lua, const Actor *actor) {
    if (actor->entity.gone || !actor->has_changes) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    return actor_push_kept(lua, actor, CHANGES_KEY);
}

static bool item_is(lua_State *lua, lua_Integer place, const char *text) {
    lua_rawgeti(lua, -1, place);
    bool same = string_equal(lua_tostring(lua, -1), text);
    lua_pop(lua, 1);
    return same;
}

/* In the list at the top of the stack; past its end if it is not there. */
static lua_Integer place_of_change(lua_State *lua, const char *component, const char *name) {
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    lua_Integer place = 1;
    while (place <= count && !(item_is(lua, place, component) && item_is(lua, place + 1, name))) {
        place += CHANGE_LENGTH;
    }
    return place;
}

/* Keeps the latest change to each component, for saved games. */
static void note_change(lua_State *lua, Actor *actor, const char *component, const char *name,
                        const char *text) {
    if (component_push_changes(lua, actor) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        actor_keep(lua, actor, CHANGES_KEY);
        actor->has_changes = true;
    }
    lua_Integer place = place_of_change(lua, component, name);
    const char *change[CHANGE_LENGTH] = {component, name, text};
    for (int part = 0; part < CHANGE_LENGTH; part++) {
        lua_pushstring(lua, change[part]);
        lua_rawseti(lua, -2, place + part);
    }
    lua_pop(lua, 1);
}

/* The entity shares its type's components until the first change. */
static Object *own_object(lua_State *lua, Actor *actor) {
    if (actor->entity.object == actor->kind->object) {
        Object *copy = lua_newuserdatauv(lua, sizeof *copy, 0);
        *copy = *actor->entity.object;
        actor_keep(lua, actor, "object");
        actor->entity.object = copy;
    }
    return (Object *)actor->entity.object;
}

/* Gives the object a list of its own, without the record that has the label and with `added` unless that is
 * NULL. Gives the record that went, which lasts while the old list stays on the stack. */
static const void *replace_in_list(lua_State *lua, Actor *actor, ComponentKind kind, const char *label,
                                   const void *added) {
    const ComponentInfo *info = component_info(kind);
    Object *object = own_object(lua, actor);
    size_t size = info->type->record->size;
    size_t count = object_component_count(object, kind);
    actor_push_kept(lua, actor, info->name);
    char *items = lua_newuserdatauv(lua, (count + 1) * size, 0);
    AnyList list = {items, 0};
    const void *dropped = NULL;
    for (size_t index = 0; index < count; index++) {
        const void *record = object_component(object, kind, index);
        if (string_equal(component_label(kind, record), label)) {
            dropped = record;
        } else {
            memcpy(items + list.count++ * size, record, size);
        }
    }
    if (added) {
        memcpy(items + list.count++ * size, added, size);
    }
    actor_keep(lua, actor, info->name);
    memcpy((char *)object + info->offset, &list, sizeof list);
    return dropped;
}

/* `added` and `text` are NULL for a drop. `label` is "" for a type of which an object has at most one. */
static void replace(lua_State *lua, Actor *actor, ComponentKind kind, const char *label, const void *added,
                    const char *text) {
    const ComponentInfo *info = component_info(kind);
    int top = lua_gettop(lua);
    stage_require(lua, collider_keep_contacts(world_of(lua), &actor->entity));
    note_change(lua, actor, info->name, label, text ? text : "");
    const void *dropped;
    if (info->is_list) {
        dropped = replace_in_list(lua, actor, kind, label, added);
    } else {
        void *member = (char *)own_object(lua, actor) + info->offset;
        dropped = pointer_get(member);
        memcpy(member, &added, sizeof added);
    }
    const ComponentHooks *hooks = component_hooks[kind];
    World *world = world_of(lua);
    stage_require(lua, hooks->attach ? hooks->attach(world, &actor->entity, dropped, added)
                                     : world_reshape(world, &actor->entity));
    lua_settop(lua, top);
}

const char *component_add(lua_State *lua, Actor *actor, const char *text) {
    const char *problem = NULL;
    const Object *parts = component_read(lua, text, &problem);
    if (!parts || actor->entity.removed) {
        return problem;
    }
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (object_component_count(parts, kind) > 0) {
            const void *record = object_component(parts, kind, 0);
            replace(lua, actor, kind, component_info(kind)->is_list ? component_label(kind, record) : "",
                    record, text);
        }
    }
    if (parts->scripts.count > 0 && !stage_of(lua)->session->viewing) {
        note_change(lua, actor, SCRIPT, parts->scripts.items->file.path, text);
        actor_add_script(lua, actor, parts->scripts.items);
    }
    return NULL;
}

static void drop_from_list(lua_State *lua, Actor *actor, ComponentKind kind, const char *name) {
    for (size_t left = object_component_count(actor->entity.object, kind); left > 0; left--) {
        const char *label = component_label(kind, object_component(actor->entity.object, kind, left - 1));
        if (!name || string_equal(label, name)) {
            replace(lua, actor, kind, label, NULL, NULL);
            size_t count = object_component_count(actor->entity.object, kind);
            left = count + 1 < left ? count + 1 : left;
        }
    }
}

static void drop_scripts(lua_State *lua, Actor *actor, const char *file) {
    for (uint32_t index = 0; index < actor->follow_count && !actor->entity.removed; index++) {
        Follow *follow = &actor->follows[index];
        if (follow->script && (!file || string_equal(follow->behaviour->file, file))) {
            note_change(lua, actor, SCRIPT, follow->behaviour->file, "");
            actor_drop_script(lua, actor, follow);
        }
    }
}

const char *component_drop(lua_State *lua, Actor *actor, const char *component, const char *name) {
    const char *problem = NULL;
    if (!component_record_type(lua, component, &problem) || actor->entity.removed) {
        return problem;
    }
    ComponentKind kind = kind_by_name(component);
    if (kind == COMPONENT_COUNT) {
        drop_scripts(lua, actor, name);
    } else if (component_info(kind)->is_list) {
        drop_from_list(lua, actor, kind, name);
    } else {
        replace(lua, actor, kind, "", NULL, NULL);
    }
    return NULL;
}

void component_note_drop(lua_State *lua, Actor *actor, const char *component, const char *name) {
    if (!component_drop(lua, actor, component, name) && !actor->entity.removed) {
        note_change(lua, actor, component, name, "");
    }
    if (string_equal(component, SCRIPT)) {
        actor_reserve_script(lua, actor, name);
    }
}

static void forget_change(lua_State *lua, Actor *actor, const char *component, const char *name) {
    component_push_changes(lua, actor);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    for (lua_Integer place = place_of_change(lua, component, name); place <= count; place++) {
        lua_rawgeti(lua, -1, place + CHANGE_LENGTH);
        lua_rawseti(lua, -2, place);
    }
    lua_pop(lua, 1);
}

static const Script *find_script(const ScriptList *scripts, const char *file) {
    for (size_t index = 0; index < scripts->count; index++) {
        if (string_equal(scripts->items[index].file.path, file)) {
            return &scripts->items[index];
        }
    }
    return NULL;
}

static const void *designed_record(const Actor *actor, ComponentKind kind, const char *name) {
    const Placement *placement = actor->entity.placement;
    if (kind == COMPONENT_COLLIDER && placement && placement->collider) {
        return placement->collider;
    }
    const void *record;
    for (size_t index = 0; (record = object_component(actor->kind->object, kind, index)); index++) {
        if (!component_info(kind)->is_list || string_equal(component_label(kind, record), name)) {
            break;
        }
    }
    return record;
}

void component_revert(lua_State *lua, Actor *actor, const char *component, const char *name) {
    const Placement *placement = actor->entity.placement;
    ComponentKind kind = kind_by_name(component);
    const Script *script = find_script(&actor->kind->object->scripts, name);
    script = script || !placement ? script : find_script(&placement->scripts, name);
    if (kind < COMPONENT_COUNT) {
        replace(lua, actor, kind, name, designed_record(actor, kind, name), NULL);
    } else if (script) {
        actor_add_script(lua, actor, script);
    } else {
        drop_scripts(lua, actor, name);
    }
    forget_change(lua, actor, component, name);
}
