/* What a snapshot notes of the build that made it. Scripts count by their tokens, so comments and layout do
 * not. */
#include "runtime/save/capture.h"
#include "runtime/script/api.h"

static uint64_t hash_text(const char *text) {
    return hash_bytes(bytes_of_text(text ? text : "")).low;
}

/* 0 for a file that the pack does not have. */
static uint64_t hash_script(SaveWork *work, const char *file) {
    SceneData *data = work->stage->world.data;
    Bytes source;
    if (!scene_data_has_script(data, file)) {
        return 0;
    }
    stage_require(work->lua, scene_data_script(data, file, &source));
    LuaTokens tokens;
    if (!script_tokenize(work->lua, source, &tokens)) {
        return hash_bytes(source).low;
    }
    uint64_t hash = 1;
    for (size_t index = 0; index < tokens.tokens.count; index++) {
        const Token *token = &tokens.tokens.items[index];
        hash = hash_mix(hash + token->kind, hash_text(token->text));
    }
    return hash;
}

static Entries entries_of_vars(SaveWork *work, const VarList *vars) {
    Entries entries = {0};
    for (size_t index = 0; index < vars->count; index++) {
        const Var *var = &vars->items[index];
        api_push_value(work->lua, &var->value);
        Datum value = var->value.kind == VALUE_STRING ? datum_of_text(DATUM_STRING, var->value.string)
                                                      : datum_of_scalar(work->lua, -1);
        WORK_ADD(work, &entries, (Entry){datum_of_text(DATUM_STRING, var->name), value});
        lua_pop(work->lua, 1);
    }
    entries_sort(&entries);
    return entries;
}

Entries code_project_vars(SaveWork *work) {
    return entries_of_vars(work, &session_project(work->stage->session)->vars);
}

uint64_t code_hash_type(SaveWork *work, const Kind *kind) {
    uint64_t hash = 1;
    Entries vars = entries_of_vars(work, &kind->object->vars);
    for (size_t index = 0; index < vars.count; index++) {
        hash = hash_mix(hash + datum_hash(vars.items[index].key), datum_hash(vars.items[index].value));
    }
    for (size_t index = 0; index < kind->object->scripts.count; index++) {
        hash = hash_mix(hash, hash_script(work, kind->object->scripts.items[index].file.path));
    }
    /* Its `init` may copy from any of the data. */
    const Session *session = work->stage->session;
    const DataSourceList *data = &session_project(session)->data;
    for (size_t index = 0; index < data->count; index++) {
        hash += hml_entry_checksum(session->hml, ENTRY_DATA, data->items[index].file.path);
    }
    return hash;
}

bool code_shared_is_unchanged(SaveWork *work, const Snapshot *snapshot) {
    Entries defaults = code_project_vars(work);
    bool same = entries_same(&defaults, &snapshot->defaults);
    for (size_t index = 0; same && index < snapshot->modules.count; index++) {
        same = hash_script(work, snapshot->modules.items[index].file) == snapshot->modules.items[index].hash;
    }
    return same;
}

/* Their hashes matter only to the objects that play has spawned. */
static void capture_modules(SaveWork *work, Snapshot *snapshot, bool with_hashes) {
    lua_State *lua = work->lua;
    int top = lua_gettop(lua);
    stage_push(lua, work->stage, KEPT_REQUIRED);
    sandbox_push_keys(lua, top + 1);
    for (lua_Integer place = 1; lua_rawgeti(lua, top + 2, place) == LUA_TSTRING; place++, lua_pop(lua, 1)) {
        const char *file = work_string(work, lua_tostring(lua, -1));
        uint64_t hash = with_hashes ? hash_script(work, file) : 0;
        lua_rawget(lua, top + 1);
        const char *name = work_string(work, lua_tostring(lua, -1));
        WORK_ADD(work, &snapshot->modules, (SavedModule){file, name, hash});
    }
    lua_settop(lua, top);
}

static Entries capture_answers(SaveWork *work) {
    lua_State *lua = work->lua;
    Entries answers = {0};
    stage_push(lua, work->stage, KEPT_ANSWERS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        WORK_ADD(work, &answers, (Entry){datum_of_scalar(lua, -2), datum_of_scalar(lua, -1)});
    }
    lua_pop(lua, 1);
    entries_sort(&answers);
    return answers;
}

void capture_conditions(SaveWork *work, Snapshot *snapshot) {
    const Stage *stage = work->stage;
    bool any_spawned = false;
    snapshot->build = scene_data_build(stage->world.data);
    snapshot->steps = stage->world.steps;
    snapshot->next_id = stage->world.next_id;
    snapshot->first_free_id = stage->baseline.first_free_id;
    snapshot->random = stage->baseline.random;
    snapshot->frame = stage->baseline.frame;
    snapshot->vars = buffer_bytes(&stage->baseline.vars);
    snapshot->answers = capture_answers(work);
    snapshot->defaults = code_project_vars(work);
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        const Node *node = snapshot->nodes.items[index];
        if (node_was_spawned_in_play(node) && !node->object->type->design) {
            node->object->type->design = code_hash_type(work, node->object->type->kind);
            any_spawned = true;
        }
    }
    capture_modules(work, snapshot, any_spawned);
}
