/* Object types and script files, each prepared once for a scene. */
#include <string.h>

#include "base/strings.h"
#include "formats/api/script_api.h"
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"

const char *const handler_names[HANDLER_COUNT] = {"init",    "start", "update",  "draw",
                                                  "collide", "hit",   "message", "stop"};

static void *allocate(lua_State *lua, size_t count, size_t size) {
    Arena *arena = &stage_of(lua)->arena;
    void *block = arena_allocate(arena, count, size);
    if (arena->failed) {
        stage_abort(lua);
    }
    return block;
}

static void remember(lua_State *lua, StringMap *map, const char *key, void *value) {
    if (!string_map_put(&stage_of(lua)->arena, map, key, value)) {
        stage_abort(lua);
    }
}

Behaviour *behaviour_of_file(lua_State *lua, const char *file) {
    Stage *stage = stage_of(lua);
    Behaviour *behaviour = string_map_get(&stage->catalogue.behaviours, file);
    if (!behaviour) {
        behaviour = allocate(lua, 1, sizeof *behaviour);
        behaviour->file = file;
        remember(lua, &stage->catalogue.behaviours, file, behaviour);
    }
    return behaviour;
}

static Kind *make_kind(lua_State *lua, const Object *object, const char *file) {
    Kind *kind = allocate(lua, 1, sizeof *kind);
    *kind = (Kind){object, file, allocate(lua, object->scripts.count, sizeof *kind->behaviours)};
    for (size_t index = 0; index < object->scripts.count; index++) {
        kind->behaviours[index] = behaviour_of_file(lua, object->scripts.items[index].file.path);
    }
    return kind;
}

Kind *kind_of_file(lua_State *lua, const char *file) {
    Stage *stage = stage_of(lua);
    Kind *kind = string_map_get(&stage->catalogue.kinds, file);
    if (kind) {
        return kind;
    }
    const Object *object = scene_data_object(stage->world.data, file);
    if (!object) {
        if (hml_failed(stage->session->hml)) {
            stage_abort(lua);
        }
        return NULL;
    }
    kind = make_kind(lua, object, file);
    remember(lua, &stage->catalogue.kinds, file, kind);
    Kind **listed = LIST_PUSH(&stage->arena, &stage->catalogue.kind_list);
    if (!listed) {
        stage_abort(lua);
        return NULL;
    }
    *listed = kind;
    return kind;
}

Kind *kind_of_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const Scene *scene = stage->world.scene;
    for (size_t index = 0; index < scene->uses.count; index++) {
        remember(lua, &stage->catalogue.uses, scene->uses.items[index].name, &scene->uses.items[index]);
    }
    Object *object = allocate(lua, 1, sizeof *object);
    *object = (Object){
        .name = scene->name, .vars = scene->vars, .sounds = scene->sounds, .scripts = scene->scripts};
    return make_kind(lua, object, "");
}

static const Use *find_use(const UseList *uses, const char *name) {
    for (size_t index = 0; index < uses->count; index++) {
        if (strcmp(uses->items[index].name, name) == 0) {
            return &uses->items[index];
        }
    }
    return NULL;
}

static void offer_uses(Suggester *suggester, const UseList *uses) {
    for (size_t index = 0; index < uses->count; index++) {
        suggester_offer(suggester, uses->items[index].name);
    }
}

Kind *kind_named(lua_State *lua, const char *name) {
    Stage *stage = stage_of(lua);
    const UseList *own = &(stage->current ? stage->current : stage->self)->kind->object->uses;
    const Use *use = find_use(own, name);
    if (!use) {
        use = string_map_get(&stage->catalogue.uses, name);
    }
    /* One object's handler may call a function from another's script, which names that one's uses. */
    for (size_t index = 0; !use && index < stage->catalogue.kind_list.count; index++) {
        use = find_use(&stage->catalogue.kind_list.items[index]->object->uses, name);
    }
    if (use) {
        return kind_of_file(lua, use->file.path);
    }
    Suggester suggester = {.wanted = name};
    offer_uses(&suggester, own);
    offer_uses(&suggester, &stage->world.scene->uses);
    api_unknown(lua, "the scene", "`use` for the type", name, suggester.best);
    return NULL;
}

const Object *type_used_as(lua_State *lua, const char *name) {
    Stage *stage = stage_of(lua);
    const Use *use = string_map_get(&stage->catalogue.uses, name);
    return use ? scene_data_object(stage->world.data, use->file.path) : NULL;
}

bool kind_is(const Kind *kind, const char *name, const Object *used) {
    const Object *object = kind->object;
    return object == used || string_equal(object->name, name) || string_list_has(object->is, name) ||
           (used && string_list_has(object->is, used->name));
}

static bool was_named(const Object *object, const char *name) {
    for (size_t index = 0; index < object->was.count; index++) {
        if (string_equal(object->was.items[index], name)) {
            return true;
        }
    }
    return false;
}

bool type_is(const Object *object, const char *own_file, const char *name, const char *file) {
    return string_equal(object->name, name) || string_equal(own_file, file) || was_named(object, name);
}

static void load_uses(lua_State *lua, const UseList *uses) {
    for (size_t index = 0; index < uses->count; index++) {
        kind_of_file(lua, uses->items[index].file.path);
    }
}

const Kind *kind_find(lua_State *lua, const char *name, const char *file) {
    Stage *stage = stage_of(lua);
    Catalogue *catalogue = &stage->catalogue;
    const Kind *in_file = string_map_get(&catalogue->kinds, file);
    if (in_file && string_equal(in_file->object->name, name)) {
        return in_file;
    }
    if (catalogue->kinds_with_uses == 0) {
        load_uses(lua, &stage->world.scene->uses);
    }
    while (catalogue->kinds_with_uses < catalogue->kind_list.count) {
        load_uses(lua, &catalogue->kind_list.items[catalogue->kinds_with_uses++]->object->uses);
    }
    /* What a type says of itself counts for most, and its file for least, since another may have taken that.
     */
    in_file = string_map_get(&catalogue->kinds, file);
    const Kind *named = in_file && string_equal(in_file->object->name, name) ? in_file : NULL;
    for (size_t index = 0; (!named || named != in_file) && index < catalogue->kind_list.count; index++) {
        const Kind *kind = catalogue->kind_list.items[index];
        if (was_named(kind->object, name)) {
            return kind;
        }
        named = !named && string_equal(kind->object->name, name) ? kind : named;
    }
    return named ? named : in_file;
}

const char *calling_script(lua_State *lua) {
    Stage *stage = stage_of(lua);
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        if (frame.source[0] == '@' && scene_data_has_script(stage->world.data, frame.source + 1)) {
            return frame.source + 1;
        }
    }
    return "";
}

static Bytes read_script(lua_State *lua, const char *file) {
    Bytes source = {0};
    if (!scene_data_script(stage_of(lua)->world.data, file, &source)) {
        stage_abort(lua);
    }
    return source;
}

/* Pushes what the file returns, running it the first time with `name` as its `...`. The table of modules
 * stands for "still running".
 */
static void push_module(lua_State *lua, const char *file, const char *name, uint64_t *hashes) {
    stage_push(lua, stage_of(lua), KEPT_MODULES);
    int modules = lua_gettop(lua);
    if (lua_getfield(lua, modules, file) == LUA_TNIL) {
        lua_pop(lua, 1);
        Bytes source = read_script(lua, file);
        *hashes += hash_bytes(source).low;
        sandbox_load(lua, file, source);
        methods_note_calls(lua, file, source);
        lua_pushvalue(lua, modules);
        lua_setfield(lua, modules, file);
        lua_pushstring(lua, name);
        int64_t since = sandbox_now(lua);
        module_call(lua);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            lua_pushboolean(lua, true);
        }
        lua_pushvalue(lua, -1);
        lua_setfield(lua, modules, file);
        baseline_take_file(lua, file, since);
    } else if (lua_rawequal(lua, -1, modules)) {
        luaL_error(lua, "'%s' is needed before it has finished running: it requires itself, or has failed",
                   file);
    }
    lua_remove(lua, modules);
}

void behaviour_load(lua_State *lua, Behaviour *behaviour) {
    if (behaviour->loaded) {
        return;
    }
    Stage *stage = stage_of(lua);
    uint64_t unused = 0;
    behaviour->hash = hash_bytes(read_script(lua, behaviour->file)).low;
    push_module(lua, behaviour->file, behaviour->file, &unused);
    /* As in `require`, true stands for no value. Such a script has no handlers, and the compiler warns if it
     * defines some. */
    if (lua_isboolean(lua, -1) && lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    if (!lua_istable(lua, -1)) {
        stage->blame = (Blame){.file = behaviour->file};
        luaL_error(lua, "the script must end by returning its table of handlers");
    }
    for (int handler = 0; handler < HANDLER_COUNT; handler++) {
        if (!stage_offers(stage, script_api_find("handler", handler_names[handler]))) {
            continue;
        }
        int type = lua_getfield(lua, -1, handler_names[handler]);
        if (type == LUA_TFUNCTION) {
            behaviour->handlers[handler] = luaL_ref(lua, LUA_REGISTRYINDEX);
        } else if (type == LUA_TNIL) {
            lua_pop(lua, 1);
        } else {
            stage->blame = (Blame){.file = behaviour->file};
            luaL_error(lua, "the handler '%s' must be a function, not %s", handler_names[handler],
                       api_describe(lua, -1));
        }
    }
    lua_pop(lua, 1);
    behaviour->loaded = true;
}

void module_push(lua_State *lua, const char *file, const char *name) {
    stage_push(lua, stage_of(lua), KEPT_REQUIRED);
    if (lua_getfield(lua, -1, file) == LUA_TNIL) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -3, file);
    }
    lua_pop(lua, 2);
    push_module(lua, file, name, &stage_of(lua)->catalogue.modules_hash);
}

void module_run(lua_State *lua, const char *file) {
    uint64_t unused = 0;
    push_module(lua, file, file, &unused);
    lua_pop(lua, 1);
}

bool module_is_unfinished(lua_State *lua, const char *file) {
    stage_push(lua, stage_of(lua), KEPT_MODULES);
    lua_getfield(lua, -1, file);
    bool is_unfinished = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return is_unfinished;
}
