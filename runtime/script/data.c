#include "runtime/script/data.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/data/route.h"
#include "formats/rules/pack.h"
#include "runtime/script/api.h"
#include "runtime/script/plain.h"

/* A view's age (see sandbox_age) says what it is a view of: it is FIRST_VIEW_AGE, plus the number of its set
 * in the upper half, plus the offset of its table. So views as keys come in the order of their file, whenever
 * they were made; and being older than anything else, they get no baselines. */
#define FIRST_VIEW_AGE (INT64_MIN / 2)
#define LAST_VIEW_AGE (INT64_MIN / 4)
#define SET_SHIFT 32

/* One of the project's data files, or a copy that came with a reference. */
typedef struct {
    const char *name;
    Bytes route;      /* of a copy, from the root of its file */
    PackedValue root; /* DATA_NULL if it has not been loaded, or was too large to be copied */
    Buffer bytes;
} DataSet;

struct DataSets {
    ARRAY_OF(DataSet) all; /* first the project's, in order */
    RouteIndex index;
    Buffer route; /* these two are for one call's use */
    Buffer reference;
};

void data_sets_free(DataSets *sets) {
    if (!sets) {
        return;
    }
    for (size_t number = 0; number < sets->all.count; number++) {
        buffer_free(&sets->all.items[number].bytes);
    }
    ARRAY_FREE(&sets->all);
    route_index_free(&sets->index);
    buffer_free(&sets->route);
    buffer_free(&sets->reference);
    memory_free(sets);
}

static void require_memory(lua_State *lua, bool enough) {
    if (!enough) {
        stage_out_of_memory(lua);
    }
}

static const DataSourceList *sources_of(lua_State *lua) {
    return &session_project(stage_of(lua)->session)->data;
}

static DataSets *sets_of(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->data = stage->data ? stage->data : memory_allocate_zeroed(1, sizeof(DataSets));
    require_memory(lua, stage->data != NULL);
    assert(stage->data);
    for (size_t number = stage->data->all.count; number < sources_of(lua)->count; number++) {
        require_memory(lua,
                       ARRAY_PUSH(&stage->data->all, (DataSet){.name = sources_of(lua)->items[number].name}));
    }
    return stage->data;
}

/* False if this level's pack does not have it. */
static bool load_set(lua_State *lua, size_t number) {
    Stage *stage = stage_of(lua);
    DataSet *set = &sets_of(lua)->all.items[number];
    const char *file = sources_of(lua)->items[number].file.path;
    if (set->root.kind != DATA_NULL || !hml_entry_checksum(stage->session->hml, ENTRY_DATA, file)) {
        return set->root.kind != DATA_NULL;
    }
    HmlStream *stream = hml_stream_open(stage->session->hml, ENTRY_DATA, file);
    stage_require(lua, stream != NULL);
    sandbox_hold_clock(stage->sandbox, true);
    PartSource parts = hml_stream_parts(stream);
    PackedData data = {0};
    bool is_loaded = parts.read(parts.context, parts.entry, 0, &set->bytes, &stage->world.diagnostics) &&
                     (packed_open(buffer_bytes(&set->bytes), &data) ||
                      diagnose_file(&stage->world.diagnostics, &rule_pack_invalid, parts.path,
                                    "the data '%s' is not well formed", file));
    hml_stream_close(stream);
    sandbox_hold_clock(stage->sandbox, false);
    stage_require(lua, is_loaded);
    set->root = data.root;
    return true;
}

/* Gives the view's set, and the offset of its table. */
static size_t locate(lua_State *lua, int view, size_t *offset) {
    uint64_t place = (uint64_t)(sandbox_age(lua, view) - FIRST_VIEW_AGE);
    *offset = (uint32_t)place;
    return (size_t)(place >> SET_SHIFT);
}

static const DataSet *set_of(lua_State *lua, int view, PackedValue *table) {
    size_t offset = 0;
    const DataSet *set = &stage_of(lua)->data->all.items[locate(lua, view, &offset)];
    *table = packed_read(&(Cursor){.bytes = set->root.bytes, .position = offset}, DATA_LIST);
    return set;
}

/* KEPT_DATA takes an age to its view, a view to its entries, and a reference to its view. */
static void push_view(lua_State *lua, size_t number, const PackedValue *table) {
    Stage *stage = stage_of(lua);
    const uint8_t *root = stage->data->all.items[number].root.bytes.data;
    int64_t age = FIRST_VIEW_AGE + ((int64_t)number << SET_SHIFT) + (root ? table->bytes.data - root : 0);
    stage_push(lua, stage, KEPT_DATA);
    if (lua_rawgeti(lua, -1, age) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        sandbox_set_age(lua, -1, age);
        stage_push(lua, stage, KEPT_DATA_METATABLE);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, age);
    }
    lua_remove(lua, -2);
}

static void push_value(lua_State *lua, size_t number, const PackedValue *value) {
    if (data_is_table(value->kind)) {
        push_view(lua, number, value);
    } else if (value->kind == DATA_STRING) {
        lua_pushlstring(lua, (const char *)value->text.data, value->text.size);
    } else if (value->kind == DATA_INTEGER) {
        lua_pushinteger(lua, value->integer);
    } else if (value->kind == DATA_NUMBER) {
        lua_pushnumber(lua, value->number);
    } else if (value->kind == DATA_NULL) {
        lua_pushnil(lua);
    } else {
        lua_pushboolean(lua, value->kind == DATA_TRUE);
    }
}

static PackedValue table_of(lua_State *lua, int view) {
    PackedValue table;
    const DataSet *set = set_of(lua, view, &table);
    if (table.kind == DATA_NULL) {
        luaL_error(lua, "this is a part of the data '%s' that this level does not have", set->name);
    }
    return table;
}

static void push_new_entries(lua_State *lua, int view) {
    size_t offset = 0;
    size_t number = locate(lua, view, &offset);
    PackedValue table = table_of(lua, view);
    bool is_list = table.kind == DATA_LIST;
    lua_createtable(lua, is_list ? (int)table.count : 0, is_list ? 0 : (int)table.count);
    Cursor cursor = {.bytes = table.items};
    for (size_t place = 1; place <= table.count; place++) {
        PackedValue item = packed_read(&cursor, table.kind);
        if (is_list) {
            lua_pushinteger(lua, (lua_Integer)place);
        } else {
            lua_pushlstring(lua, (const char *)item.name.data, item.name.size);
        }
        push_value(lua, number, &item);
        lua_rawset(lua, -3);
        sandbox_progress(stage_of(lua)->sandbox);
    }
}

bool data_is_view(lua_State *lua, int index) {
    return lua_istable(lua, index) && sandbox_age(lua, index) <= LAST_VIEW_AGE;
}

bool data_see_through(lua_State *lua, int index) {
    if (!data_is_view(lua, index)) {
        return false;
    }
    int view = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    stage_push(lua, stage_of(lua), KEPT_DATA);
    lua_pushvalue(lua, view);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_entries(lua, view);
        lua_pushvalue(lua, view);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_replace(lua, view);
    lua_pop(lua, 1);
    return true;
}

static bool can_be_copied(const PackedValue *table) {
    return table->kind != DATA_NULL && table->bytes.size <= TROG_MAX_COPIED_DATA_BYTES;
}

const char *data_name_if_large(lua_State *lua, int view) {
    PackedValue table;
    const DataSet *set = set_of(lua, view, &table);
    return can_be_copied(&table) ? NULL : set->name;
}

static void push_new_reference(lua_State *lua, int view) {
    DataSets *sets = stage_of(lua)->data;
    PackedValue table;
    const DataSet *set = set_of(lua, view, &table);
    sets->route.size = sets->reference.size = 0;
    buffer_append(&sets->route, set->route.data, set->route.size);
    if (table.kind != DATA_NULL) {
        route_write(&sets->index, set->root, table.bytes.data, &sets->route);
    }
    buffer_write_sized_text(&sets->reference, set->name);
    buffer_write_sized(&sets->reference, sets->route.data, sets->route.size);
    buffer_append(&sets->reference, table.bytes.data, can_be_copied(&table) ? table.bytes.size : 0);
    require_memory(lua, !sets->index.arena.failed && !sets->route.failed && !sets->reference.failed);
    lua_pushlstring(lua, (const char *)sets->reference.data, sets->reference.size);
}

Bytes data_reference(lua_State *lua, int view) {
    view = lua_absindex(lua, view);
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    stage_push(lua, stage_of(lua), KEPT_DATA_REFERENCES);
    if (lua_rawgeti(lua, -1, sandbox_age(lua, view)) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_reference(lua, view);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, sandbox_age(lua, view));
    }
    Bytes reference = {(const uint8_t *)lua_tostring(lua, -1), lua_rawlen(lua, -1)};
    lua_pop(lua, 2);
    return reference;
}

/* `reference` must last as long as the stage. */
static void push_new_referenced(lua_State *lua, Bytes reference) {
    DataSets *sets = sets_of(lua);
    Cursor cursor = {.bytes = reference};
    Bytes name = cursor_read_sized(&cursor);
    DataSet copy = {.route = cursor_read_sized(&cursor)};
    if (cursor.failed || (cursor_left(&cursor) > 0 &&
                          !packed_open_table(bytes_from(reference, cursor.position), &copy.root))) {
        plain_refuse_bytes(lua);
    }
    for (size_t number = 0; number < sources_of(lua)->count; number++) {
        if (bytes_equal(name, bytes_of_text(sets->all.items[number].name)) && load_set(lua, number)) {
            PackedValue table = route_follow(&sets->index, sets->all.items[number].root, copy.route);
            require_memory(lua, !sets->index.arena.failed);
            if (table.kind != DATA_NULL) {
                push_view(lua, number, &table);
                return;
            }
        }
    }
    copy.name = arena_substring(&stage_of(lua)->arena, (const char *)name.data, name.size);
    require_memory(lua, copy.name && ARRAY_PUSH(&sets->all, copy));
    push_view(lua, sets->all.count - 1, &copy.root);
}

void data_push_referenced(lua_State *lua, Bytes reference) {
    Stage *stage = stage_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    stage_push(lua, stage, KEPT_DATA);
    lua_pushlstring(lua, (const char *)reference.data, reference.size);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        sandbox_progress(stage->sandbox);
        /* The key keeps the bytes alive. */
        reference.data = (const uint8_t *)lua_pushlstring(lua, (const char *)reference.data, reference.size);
        push_new_referenced(lua, reference);
        lua_pushvalue(lua, -1);
        lua_insert(lua, -3);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

static int index_view(lua_State *lua) {
    data_see_through(lua, 1);
    lua_rawget(lua, 1);
    return 1;
}

static int assign_to_view(lua_State *lua) {
    PackedValue table;
    return luaL_error(lua, "the data '%s' is read-only; copy what is to change",
                      set_of(lua, 1, &table)->name);
}

static int measure_view(lua_State *lua) {
    PackedValue table = table_of(lua, 1);
    lua_pushinteger(lua, table.kind == DATA_LIST ? (lua_Integer)table.count : 0);
    return 1;
}

static int api_data(lua_State *lua) {
    const char *name = api_check_name(lua, 1);
    const DataSource *source = API_FIND(lua, *sources_of(lua), name, "the game", "data");
    size_t number = (size_t)(source - sources_of(lua)->items);
    if (!load_set(lua, number)) {
        return luaL_error(lua, "this level was built without the data '%s': none of its scripts names it",
                          name);
    }
    push_view(lua, number, &sets_of(lua)->all.items[number].root);
    return 1;
}

void data_open(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", index_view}, {"__newindex", assign_to_view}, {"__len", measure_view}, {NULL, NULL}};
    stage_push(lua, stage_of(lua), KEPT_DATA_METATABLE);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pushliteral(lua, "data");
    lua_setfield(lua, -2, "__metatable");
    lua_getglobal(lua, "game");
    api_bind(lua, "game", (const luaL_Reg[]){{"data", api_data}, {NULL, NULL}});
    lua_pop(lua, 2);
}
