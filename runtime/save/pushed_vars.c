/* Carrying an edit's effect on game.vars up a stack of saved scenes. Each of them is saved with the same
 * vars, but only the one whose `init` set a value can tell that an edit changes it, and the top one's vars go
 * on. */
#include "runtime/save/saved.h"
#include "runtime/script/baseline.h"
#include "runtime/script/data.h"
#include "runtime/script/plain.h"

/* Places on the stack. */
typedef struct {
    lua_State *lua;
    int queue; /* of a table of this scene's, then the same as it was saved, and as it has been updated */
    int met;   /* takes an updated table to this scene's, and that to true */
    lua_Integer count;
} Carrying;

static void enqueue(Carrying *carrying, int own, int saved, int updated) {
    lua_State *lua = carrying->lua;
    const int tables[] = {own, saved, updated};
    for (size_t index = 0; index < COUNT_OF(tables); index++) {
        lua_pushvalue(lua, tables[index]);
        lua_rawseti(lua, carrying->queue, ++carrying->count);
    }
    lua_pushvalue(lua, updated);
    lua_pushvalue(lua, own);
    lua_rawset(lua, carrying->met);
    lua_pushvalue(lua, own);
    lua_pushboolean(lua, true);
    lua_rawset(lua, carrying->met);
}

static bool is_plain_table(lua_State *lua, int index) {
    return lua_istable(lua, index) && !data_is_view(lua, index);
}

static int push_at(lua_State *lua, int table, int key) {
    lua_pushvalue(lua, key);
    return lua_rawget(lua, table);
}

/* The stack ends with a key's three values. Pushes this scene's table for the updated one. */
static void push_own_table(Carrying *carrying, int own) {
    lua_State *lua = carrying->lua;
    if (push_at(lua, carrying->met, own + 2) != LUA_TNIL) {
        return;
    }
    if (!is_plain_table(lua, own) || !is_plain_table(lua, own + 1) ||
        push_at(lua, carrying->met, own) != LUA_TNIL) {
        for (int index = own; index <= own + 1; index++) {
            lua_newtable(lua);
            lua_replace(lua, index);
        }
    }
    enqueue(carrying, own, own + 1, own + 2);
    lua_pushvalue(lua, own);
}

/* `tables` is the first of three from the queue. Tables that are keys cannot be told apart, and stay. */
static void carry_keys_of(Carrying *carrying, int tables, int source) {
    lua_State *lua = carrying->lua;
    sandbox_push_keys(lua, source);
    int keys = lua_gettop(lua);
    int key = keys + 1;
    int own = keys + 2;
    for (lua_Integer place = 1; lua_rawgeti(lua, keys, place) != LUA_TNIL; place++, lua_settop(lua, keys)) {
        for (int index = 0; index < 3; index++) {
            push_at(lua, tables + index, key);
        }
        bool is_dropped_here = is_plain_table(lua, own + 1) && !is_plain_table(lua, own);
        if (is_plain_table(lua, key) || is_dropped_here || baseline_same(lua, own + 1, own + 2)) {
            continue;
        }
        if (is_plain_table(lua, own + 2)) {
            push_own_table(carrying, own);
        }
        lua_pushvalue(lua, key);
        lua_insert(lua, -2);
        lua_rawset(lua, tables);
    }
    lua_settop(lua, keys - 1);
}

static void push_decoded(lua_State *lua, const Buffer *bytes) {
    lua_newtable(lua);
    plain_decode(lua, &(Cursor){.bytes = buffer_bytes(bytes)}, -1);
}

static void carry(SaveWork *work, const Baseline *beneath) {
    lua_State *lua = work->lua;
    int top = lua_gettop(lua);
    int tables = top + 3;
    Carrying carrying = {lua, top + 1, top + 2, 0};
    lua_newtable(lua);
    lua_newtable(lua);
    stage_push(lua, work->stage, KEPT_VARS);
    push_decoded(lua, &beneath->saved_vars);
    push_decoded(lua, &beneath->updated_vars);
    enqueue(&carrying, tables, tables + 1, tables + 2);
    for (lua_Integer done = 0; done < carrying.count;) {
        sandbox_progress(work->stage->sandbox);
        lua_settop(lua, carrying.met);
        for (int index = 0; index < 3; index++) {
            lua_rawgeti(lua, carrying.queue, ++done);
        }
        carry_keys_of(&carrying, tables, tables + 2);
        carry_keys_of(&carrying, tables, tables + 1);
    }
    lua_settop(lua, top);
}

void vars_pass_on_update(SaveWork *work) {
    Stage *stage = work->stage;
    const Baseline *beneath = stage->beneath ? &stage->beneath->baseline : NULL;
    Bytes saved = buffer_bytes(beneath ? &beneath->saved_vars : &stage->session->vars);
    if (saved.size == 0) {
        return;
    }
    if (beneath && !bytes_equal(saved, buffer_bytes(&beneath->updated_vars))) {
        carry(work, beneath);
    }
    buffer_append(&stage->baseline.saved_vars, saved.data, saved.size);
    stage_require(work->lua, buffer_check(&stage->baseline.saved_vars, &stage->world.diagnostics));
    vars_encode(work->lua, &stage->baseline.updated_vars, true);
}
