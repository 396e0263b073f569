#include "runtime/save/write_back.h"

#include "runtime/script/api.h"

/* Lua shares equal strings only up to about this size. */
#define LONGEST_SHARED_STRING 40

static void push_datum(SaveWork *work, Datum datum) {
    lua_State *lua = work->lua;
    if (datum.kind == DATUM_NODE) {
        work_push_table(work, datum.node->anchor);
    } else if (datum.kind == DATUM_NIL) {
        note_push(lua, NOTE_NIL);
    } else if (datum.kind != DATUM_STRING || datum.size <= LONGEST_SHARED_STRING) {
        datum_push_scalar(lua, datum);
    } else if (lua_rawgetp(lua, work->tables, datum.text) == LUA_TNIL) {
        lua_pop(lua, 1);
        datum_push_scalar(lua, datum);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, work->tables, datum.text);
    }
}

static bool is_field(const Entry *entry) {
    return entry->key.kind != DATUM_TRAIT && entry->key.kind != DATUM_CLASS;
}

void write_back_push_traits(SaveWork *work, const Entries *entries, bool with_nodes) {
    lua_newtable(work->lua);
    for (size_t index = 0; index < entries->count; index++) {
        const Entry *entry = &entries->items[index];
        if (entry->key.kind == DATUM_TRAIT && (with_nodes || entry->value.kind != DATUM_NODE)) {
            push_datum(work, entry->key);
            push_datum(work, entry->value);
            lua_rawset(work->lua, -3);
        }
    }
}

void write_back_scalars(SaveWork *work, const Entries *entries) {
    for (size_t index = 0; index < entries->count; index++) {
        const Entry *entry = &entries->items[index];
        if (entry->key.kind < DATUM_NODE && entry->value.kind < DATUM_NODE) {
            push_datum(work, entry->key);
            push_datum(work, entry->value);
            lua_rawset(work->lua, -3);
        }
    }
}

/* A value that is kept comes from `former`, which may be the table itself. */
static void set_fields(SaveWork *work, int table, const Entries *entries, int former) {
    lua_State *lua = work->lua;
    for (size_t index = 0; index < entries->count; index++) {
        const Entry *entry = &entries->items[index];
        if (!is_field(entry)) {
            continue;
        }
        push_datum(work, entry->key);
        if (entry->value.kind == DATUM_KEPT) {
            lua_pushvalue(lua, -1);
            lua_rawget(lua, former);
        } else {
            push_datum(work, entry->value);
        }
        lua_rawset(lua, table);
    }
}

static bool can_be_stored(lua_State *lua, int index) {
    return lua_istable(lua, index) || datum_of_scalar(lua, index).kind != DATUM_ABSENT;
}

/* Leaves what is to be kept, and what has a key that no snapshot could have. */
static void clear_fields(lua_State *lua, int table, const Entries *entries) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        Datum key = datum_of_scalar(lua, -2);
        bool stays = lua_istable(lua, -2)
                         ? !can_be_stored(lua, -1)
                         : key.kind == DATUM_ABSENT || entries_get(entries, key).kind == DATUM_KEPT;
        if (!stays) {
            lua_pushvalue(lua, -2);
            lua_pushnil(lua);
            lua_rawset(lua, table);
        }
    }
}

static void push_class(SaveWork *work, const Entries *entries) {
    Node *class = datum_table(entries_get(entries, (Datum){.kind = DATUM_CLASS}));
    push_datum(work, class ? datum_of_node(class) : (Datum){0});
}

/* The root that leads to a table is this build's own affair, and stays. */
static void push_baseline(SaveWork *work, const Node *node, int table) {
    lua_State *lua = work->lua;
    lua_createtable(lua, 0, (int)node->first.count);
    int baseline = lua_gettop(lua);
    bool had_one = baseline_push(lua, table);
    set_fields(work, baseline, &node->first, had_one ? baseline + 1 : table);
    if (had_one) {
        note_get(lua, baseline + 1, NOTE_ROOT);
        note_set(lua, baseline, NOTE_ROOT);
    }
    push_class(work, &node->first);
    note_set(lua, baseline, NOTE_METATABLE);
    if (node->object) {
        write_back_push_traits(work, &node->first, true);
        note_set(lua, baseline, NOTE_TRAITS);
    }
    if (node->object && node_is(node, NODE_HAS_SPAWN)) {
        lua_pushlstring(lua, (const char *)&node->object->spawn, sizeof(Spawn));
        note_set(lua, baseline, NOTE_SPAWN);
    }
    lua_settop(lua, baseline);
}

/* What only a file or a local holds is not part of a saved game, and stays as `init` has made it. */
static bool stays(const Node *node) {
    return node_is(node, NODE_PAST) && node->partner &&
           node_is(node, node->object ? NODE_REMOVED : NODE_OWNED);
}

/* What gave a class its metamethods may not have run again. */
static void set_metamethods(SaveWork *work, int table, const Node *node) {
    lua_State *lua = work->lua;
    for (size_t index = 0; index < node->now.count; index++, lua_settop(lua, table)) {
        const Entry *entry = &node->now.items[index];
        if (!datum_is_metamethod(entry->key) || entry->value.kind == DATUM_KEPT) {
            continue;
        }
        push_datum(work, entry->key);
        if (lua_rawget(lua, table) == LUA_TNIL ||
            !datum_same(entry->value, entries_get(&node->first, entry->key))) {
            push_datum(work, entry->key);
            push_datum(work, entry->value);
            lua_rawset(lua, table);
        }
    }
}

void write_back_fields(SaveWork *work, const Node *node) {
    lua_State *lua = work->lua;
    work_push_table(work, node->anchor);
    int table = lua_gettop(lua);
    if (node_is(node, NODE_HAS_BASELINE)) {
        push_baseline(work, node, table);
    } else {
        lua_pushnil(lua);
    }
    baseline_set(lua, table);
    if (!stays(node)) {
        clear_fields(lua, table, &node->now);
        set_fields(work, table, &node->now, table);
    } else if (!node->object) {
        set_metamethods(work, table, node);
    }
    lua_settop(lua, table - 1);
}

void write_back_class(SaveWork *work, const Node *node) {
    lua_State *lua = work->lua;
    work_push_table(work, node->anchor);
    int table = lua_gettop(lua);
    baseline_push_class(lua, table);
    push_class(work, &node->now);
    /* An object's metatable has copies of its class's metamethods. */
    bool differs = !lua_rawequal(lua, -1, -2) || (node->object && lua_istable(lua, -1));
    if (differs && (!stays(node) || (!node->object && lua_isnil(lua, -2)))) {
        metatables_set(lua, table);
    }
    lua_settop(lua, table - 1);
}
