/* Handing game.vars from one scene's sandbox to another's. The bytes are the table, then the number and names
 * of the project's `var`s, by which a later build tells a var that is new from one that play set to nil. */
#include "formats/rules/play.h"
#include "runtime/save/saved.h"
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"
#include "runtime/script/plain.h"

void vars_encode(lua_State *lua, Buffer *bytes, bool lenient) {
    Stage *stage = stage_of(lua);
    const VarList *declared = &session_project(stage->session)->vars;
    PlainUse use = {"game.vars", "be copied to another scene", &rule_vars_cannot_cross, lenient};
    stage_push(lua, stage, KEPT_VARS);
    plain_encode(lua, -1, bytes, &use);
    buffer_write_varint(bytes, declared->count);
    for (size_t index = 0; index < declared->count; index++) {
        buffer_write_sized_text(bytes, declared->items[index].name);
    }
    if (bytes->failed) {
        stage_out_of_memory(lua);
    }
}

static int write_vars(lua_State *lua) {
    vars_encode(lua, lua_touserdata(lua, 1), true);
    return 0;
}

bool saved_encode_vars(Stage *stage, Buffer *bytes) {
    return stage_run(stage, write_vars, bytes);
}

/* Moves the cursor past the names, and tells whether `name` is one. */
static bool read_names(Cursor *cursor, const char *name) {
    bool found = false;
    for (uint64_t left = cursor_read_varint(cursor); left > 0 && !cursor->failed; left--) {
        found |= bytes_equal(cursor_read_sized(cursor), bytes_of_text(name));
    }
    return found;
}

static void decode_game_vars(lua_State *lua, Bytes bytes) {
    Stage *stage = stage_of(lua);
    const VarList *declared = &session_project(stage->session)->vars;
    Cursor cursor = {.bytes = bytes};
    stage_push(lua, stage, KEPT_VARS);
    int vars = lua_gettop(lua);
    plain_decode(lua, &cursor, vars);
    for (size_t index = 0; index < declared->count; index++, lua_settop(lua, vars)) {
        const Var *var = &declared->items[index];
        Cursor names = cursor;
        lua_pushstring(lua, var->name);
        if (lua_rawget(lua, vars) == LUA_TNIL && !read_names(&names, var->name)) {
            lua_pushstring(lua, var->name);
            api_push_value(lua, &var->value);
            lua_rawset(lua, vars);
        }
    }
    read_names(&cursor, "");
    if (cursor.failed || cursor_left(&cursor) > 0) {
        plain_refuse_bytes(lua);
    }
}

static int export_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Buffer *bytes = &stage->session->vars;
    bytes->size = 0;
    vars_encode(lua, bytes, false);
    stage->released_vars = hash_bytes(buffer_bytes(bytes));
    return 0;
}

bool vars_release(Session *session) {
    Stage *holder = session->vars_holder;
    session->vars_holder = NULL;
    if (holder && !stage_run(holder, export_vars, NULL)) {
        buffer_free(&session->vars);
        return false;
    }
    return true;
}

void vars_load(lua_State *lua, Bytes bytes) {
    Stage *stage = stage_of(lua);
    int top = lua_gettop(lua);
    if (bytes.size == 0) {
        stage_push(lua, stage, KEPT_VARS);
        lua_newtable(lua);
        baseline_write_back(lua, -2, -1);
        lua_pop(lua, 1);
        api_set_vars(lua, &session_project(stage->session)->vars);
    } else {
        decode_game_vars(lua, bytes);
    }
    lua_settop(lua, top);
}

static int import_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Bytes bytes = buffer_bytes(&stage->session->vars);
    if (bytes.size == 0 || !hash_equal(hash_bytes(bytes), stage->released_vars)) {
        stage_push(lua, stage, KEPT_VARS);
        baseline_push_copy(lua, -1);
        vars_load(lua, bytes);
        baseline_hand_over(lua, -1, -2);
    }
    return 0;
}

bool vars_take(Stage *stage) {
    Session *session = stage->session;
    if (session->vars_holder == stage) {
        return true;
    }
    if (!vars_release(session) || !stage_run(stage, import_vars, NULL)) {
        return false;
    }
    session->vars_holder = stage;
    return true;
}
