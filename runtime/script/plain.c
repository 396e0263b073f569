/* Plain tables as bytes: see plain.h. */
#include "runtime/script/plain.h"

#include <limits.h>
#include <math.h>

#include "base/int_map.h"
#include "base/limits.h"
#include "base/sort.h"
#include "formats/rules/play.h"
#include "runtime/sandbox/key_order.h"
#include "runtime/script/api.h"
#include "runtime/script/data.h"

#define MOST_NAMED_KEYS 8
/* Up to this many pairs are sorted by insertion. */
#define FEW_PAIRS 16

/* The numbers are stored. */
typedef enum {
    PLAIN_NIL = 0, /* also ends a table's pairs */
    PLAIN_FALSE = 1,
    PLAIN_TRUE = 2,
    PLAIN_INTEGER = 3,
    PLAIN_NUMBER = 4,
    PLAIN_STRING = 5,
    PLAIN_NEW_TABLE = 6,
    PLAIN_TABLE = 7,
    PLAIN_KEPT = 10,
    PLAIN_VIEW = 12 /* a reference: see data.h */
} PlainTag;

/* A key or a value. A string's text is borrowed from the table or the bytes. */
typedef struct {
    PlainTag tag;
    union {
        lua_Integer integer; /* for a table or PLAIN_KEPT: the encoder's anchor, or the decoder's number */
        lua_Number number;
        Bytes text;
    };
} Item;

typedef struct {
    Key order;
    Item key;
    Item value;
} Pair;

/* A table, or a value that cannot be written, which the encoder holds on to. */
typedef struct {
    int number; /* 0 until it is written */
    int parent; /* the anchor of the table in which it was first met; 0 for the root */
    Item key;   /* its key there */
} Anchor;

/* The room to give a table. */
typedef struct {
    int sequence;
    int others;
} TableSize;

struct PlainWork {
    ARRAY_OF(Pair) pairs;     /* of the table being written */
    ARRAY_OF(Anchor) anchors; /* the first is not used */
    ARRAY_OF(int) queue;      /* anchors, in the order of their numbers */
    IntMap anchor_of;         /* by the table's address */
    ARRAY_OF(TableSize) sizes;
};

void plain_work_free(PlainWork *work) {
    if (work) {
        ARRAY_FREE(&work->pairs);
        ARRAY_FREE(&work->anchors);
        ARRAY_FREE(&work->queue);
        ARRAY_FREE(&work->sizes);
        int_map_free(&work->anchor_of);
        memory_free(work);
    }
}

static void require_memory(lua_State *lua, bool enough) {
    if (!enough) {
        stage_out_of_memory(lua);
    }
}

static PlainWork *begin_work(lua_State *lua) {
    Stage *stage = stage_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    stage->plain = stage->plain ? stage->plain : memory_allocate_zeroed(1, sizeof(PlainWork));
    require_memory(lua, stage->plain != NULL);
    return stage->plain;
}

/* `tables` is the list in which a table's item has its place. */
static void push_item(lua_State *lua, const Item *item, int tables) {
    switch (item->tag) {
    case PLAIN_NIL:
        lua_pushnil(lua);
        break;
    case PLAIN_FALSE:
    case PLAIN_TRUE:
        lua_pushboolean(lua, item->tag == PLAIN_TRUE);
        break;
    case PLAIN_INTEGER:
        lua_pushinteger(lua, item->integer);
        break;
    case PLAIN_NUMBER:
        lua_pushnumber(lua, item->number);
        break;
    case PLAIN_STRING:
        lua_pushlstring(lua, (const char *)item->text.data, item->text.size);
        break;
    case PLAIN_VIEW:
        data_push_referenced(lua, item->text);
        break;
    default:
        lua_rawgeti(lua, tables, item->integer);
        break;
    }
}

typedef struct {
    lua_State *lua;
    PlainWork *work;
    Buffer *bytes;
    const PlainUse *use;
    int anchored; /* on the stack: anchor -> its value */
} Encoder;

static int add_anchor(const Encoder *encoder, int index) {
    int anchor = (int)encoder->work->anchors.count;
    require_memory(encoder->lua, ARRAY_PUSH(&encoder->work->anchors, (Anchor){0}));
    lua_pushvalue(encoder->lua, index);
    lua_rawseti(encoder->lua, encoder->anchored, anchor);
    return anchor;
}

static int anchor_table(const Encoder *encoder, int index) {
    IntMap *anchor_of = &encoder->work->anchor_of;
    uint64_t address = (uintptr_t)lua_topointer(encoder->lua, index);
    intptr_t anchor = (intptr_t)int_map_get(anchor_of, address);
    if (!anchor) {
        anchor = add_anchor(encoder, index);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the map only keeps it */
        require_memory(encoder->lua, int_map_put(anchor_of, address, (void *)anchor));
    }
    return (int)anchor;
}

static bool is_plain_table(const Encoder *encoder, int index) {
    if (!lua_getmetatable(encoder->lua, index)) {
        return true;
    }
    lua_pop(encoder->lua, 1);
    return encoder->use->lenient && !actor_from(encoder->lua, index);
}

static Item take_item(const Encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        Item item = {.tag = PLAIN_STRING};
        item.text.data = (const uint8_t *)lua_tolstring(lua, index, &item.text.size);
        return item;
    }
    if (type == LUA_TNUMBER) {
        return lua_isinteger(lua, index) ? (Item){PLAIN_INTEGER, .integer = lua_tointeger(lua, index)}
                                         : (Item){PLAIN_NUMBER, .number = lua_tonumber(lua, index)};
    }
    if (type == LUA_TBOOLEAN) {
        return (Item){.tag = lua_toboolean(lua, index) ? PLAIN_TRUE : PLAIN_FALSE};
    }
    if (data_is_view(lua, index)) {
        return (Item){PLAIN_VIEW, .text = data_reference(lua, index)};
    }
    return type == LUA_TTABLE && is_plain_table(encoder, index)
               ? (Item){PLAIN_TABLE, .integer = anchor_table(encoder, index)}
               : (Item){PLAIN_KEPT, .integer = add_anchor(encoder, index)};
}

static void sort_pairs(Pair *pairs, size_t count) {
    for (size_t done = 1; done < count; done++) {
        if (compare_keys(&pairs[done - 1], &pairs[done]) < 0) {
            continue;
        }
        if (count > FEW_PAIRS) {
            sort_stably(pairs, count, sizeof *pairs, compare_keys);
            return;
        }
        Pair pair = pairs[done];
        size_t place = done;
        do {
            pairs[place] = pairs[place - 1];
        } while (--place > 0 && compare_keys(&pairs[place - 1], &pair) > 0);
        pairs[place] = pair;
    }
}

static void take_pairs(const Encoder *encoder, int anchor) {
    lua_State *lua = encoder->lua;
    PlainWork *work = encoder->work;
    int table = encoder->anchored + 1;
    work->pairs.count = 0;
    lua_rawgeti(lua, encoder->anchored, anchor);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        require_memory(lua, ARRAY_RESERVE(&work->pairs, work->pairs.count + 1));
        Pair *pair = &work->pairs.items[work->pairs.count++];
        pair->order = read_key(lua, table + 1);
        pair->key = take_item(encoder, table + 1);
        pair->value = take_item(encoder, table + 2);
    }
    lua_pop(lua, 1);
    sort_pairs(work->pairs.items, work->pairs.count);
}

static void push_key_text(const Encoder *encoder, const Item *key) {
    lua_State *lua = encoder->lua;
    push_item(lua, key, encoder->anchored);
    int index = lua_gettop(lua);
    const char *name = api_to_name(lua, index);
    lua_pushfstring(lua, name ? ".%s" : "[%s]", name ? name : api_describe(lua, index));
    lua_replace(lua, index);
    lua_settop(lua, index);
}

/* Pushes a path such as "game.vars.bag[2].use". */
static const char *push_path(const Encoder *encoder, int table, const Item *key) {
    lua_State *lua = encoder->lua;
    const Anchor *anchors = encoder->work->anchors.items;
    push_key_text(encoder, key);
    for (int named = 1; table > 0 && named < MOST_NAMED_KEYS; named++, table = anchors[table].parent) {
        if (anchors[table].parent) {
            push_key_text(encoder, &anchors[table].key);
            lua_insert(lua, -2);
            lua_concat(lua, 2);
        }
    }
    return lua_pushfstring(lua, "%s%s%s", encoder->use->root, table > 0 ? ".(more)" : "",
                           lua_tostring(lua, -1));
}

static void refuse(const Encoder *encoder, int table, const Pair *pair) {
    lua_State *lua = encoder->lua;
    const char *path = push_path(encoder, table, &pair->key);
    bool is_key = pair->key.tag == PLAIN_KEPT;
    push_item(lua, is_key ? &pair->key : &pair->value, encoder->anchored);
    int culprit = lua_gettop(lua);
    const char *what = lua_istable(lua, culprit) && !actor_from(lua, culprit) ? "a table with a metatable"
                                                                              : api_describe(lua, culprit);
    stage_of(lua)->blame = (Blame){.rule = encoder->use->rule};
    luaL_error(lua, "%s %s %s, which cannot %s", path, is_key ? "has a key that is" : "holds", what,
               encoder->use->fate);
}

static void number_table(const Encoder *encoder, int anchor, int parent, const Item *key) {
    PlainWork *work = encoder->work;
    require_memory(encoder->lua, ARRAY_PUSH(&work->queue, anchor));
    work->anchors.items[anchor] = (Anchor){(int)work->queue.count, parent, *key};
}

static void write_item(const Encoder *encoder, const Item *item, int table, const Item *key) {
    Buffer *bytes = encoder->bytes;
    int number = item->tag == PLAIN_TABLE ? encoder->work->anchors.items[item->integer].number : -1;
    buffer_write_u8(bytes, number == 0 ? PLAIN_NEW_TABLE : (uint8_t)item->tag);
    if (item->tag == PLAIN_STRING || item->tag == PLAIN_VIEW) {
        /* One long string may be held in many places, and is written for each. */
        stage_check_memory(encoder->lua, bytes->size + item->text.size, TROG_MAX_SCRIPT_MEMORY_BYTES,
                           "the values to be copied");
        buffer_write_sized(bytes, item->text.data, item->text.size);
    } else if (item->tag == PLAIN_INTEGER) {
        buffer_write_signed(bytes, item->integer);
    } else if (item->tag == PLAIN_NUMBER) {
        buffer_write_f64(bytes, isnan(item->number) ? NAN : item->number);
    } else if (number > 0) {
        buffer_write_varint(bytes, (uint64_t)number);
    } else if (number == 0) {
        number_table(encoder, (int)item->integer, table, key);
    }
}

static void write_table(const Encoder *encoder, int anchor) {
    take_pairs(encoder, anchor);
    for (size_t index = 0; index < encoder->work->pairs.count; index++) {
        const Pair *pair = &encoder->work->pairs.items[index];
        if (!encoder->use->lenient && (pair->key.tag == PLAIN_KEPT || pair->value.tag == PLAIN_KEPT)) {
            refuse(encoder, anchor, pair);
        }
        if (pair->key.tag != PLAIN_KEPT) {
            write_item(encoder, &pair->key, anchor, &pair->key);
            write_item(encoder, &pair->value, anchor, &pair->key);
        }
    }
    buffer_write_u8(encoder->bytes, PLAIN_NIL);
}

void plain_encode(lua_State *lua, int table, Buffer *bytes, const PlainUse *use) {
    table = lua_absindex(lua, table);
    PlainWork *work = begin_work(lua);
    work->anchors.count = work->queue.count = 0;
    int_map_free(&work->anchor_of);
    require_memory(lua, ARRAY_PUSH(&work->anchors, (Anchor){0}));
    lua_newtable(lua);
    Encoder encoder = {lua, work, bytes, use, lua_gettop(lua)};
    number_table(&encoder, anchor_table(&encoder, table), 0, &(Item){0});
    for (size_t written = 0; written < work->queue.count; written++) {
        sandbox_progress(stage_of(lua)->sandbox);
        write_table(&encoder, work->queue.items[written]);
    }
    require_memory(lua, !bytes->failed);
    lua_pop(lua, 1);
}

/* Reading takes two passes. The first checks the bytes and measures each table; the second can trust them. */

/* `count` is the number of tables met so far. What is not an item fails the cursor. */
static inline Item read_item(Cursor *cursor, int *count) {
    Item item = {.tag = cursor_read_u8(cursor)};
    if (item.tag == PLAIN_STRING || item.tag == PLAIN_VIEW) {
        item.text = cursor_read_sized(cursor);
    } else if (item.tag == PLAIN_INTEGER) {
        item.integer = cursor_read_signed(cursor);
    } else if (item.tag == PLAIN_NUMBER) {
        item.number = cursor_read_f64(cursor);
    } else if (item.tag == PLAIN_NEW_TABLE && *count < INT_MAX) {
        item.integer = ++*count;
    } else if (item.tag == PLAIN_TABLE) {
        uint64_t number = cursor_read_varint(cursor);
        cursor->failed |= number == 0 || number > (uint64_t)*count;
        item.integer = (lua_Integer)number;
    } else {
        cursor->failed |= item.tag > PLAIN_TRUE && item.tag != PLAIN_KEPT;
    }
    return item;
}

static TableSize measure_table(Cursor *cursor, int *count, bool *keeps) {
    TableSize size = {0};
    bool has_holes = false;
    for (Item key; !cursor->failed && (key = read_item(cursor, count)).tag != PLAIN_NIL;) {
        *keeps |= read_item(cursor, count).tag == PLAIN_KEPT;
        bool is_index = key.tag == PLAIN_INTEGER && key.integer > 0;
        bool follows = is_index && key.integer - 1 == size.sequence;
        has_holes |= is_index && !follows;
        int *part = follows ? &size.sequence : &size.others;
        cursor->failed |=
            key.tag == PLAIN_KEPT || (key.tag == PLAIN_NUMBER && isnan(key.number)) || ++*part == INT_MAX;
    }
    /* What `#` gives for a list with holes depends on how it grew, so such a one is left to grow. */
    return has_holes ? (TableSize){0} : size;
}

void plain_encode_text(Buffer *bytes, const char *key, const char *text) {
    buffer_write_u8(bytes, PLAIN_STRING);
    buffer_write_sized_text(bytes, key);
    buffer_write_u8(bytes, PLAIN_STRING);
    buffer_write_sized_text(bytes, text);
    buffer_write_u8(bytes, PLAIN_NIL);
}

Bytes plain_decode_text(Bytes bytes) {
    Cursor cursor = {.bytes = bytes};
    bool has_key = cursor_read_u8(&cursor) == PLAIN_STRING && cursor_read_sized(&cursor).size > 0;
    return has_key && cursor_read_u8(&cursor) == PLAIN_STRING ? cursor_read_sized(&cursor) : (Bytes){0};
}

bool plain_skip(Cursor *cursor) {
    bool keeps = false;
    for (int count = 1, done = 0; done < count && !cursor->failed; done++) {
        measure_table(cursor, &count, &keeps);
    }
    return !cursor->failed;
}

typedef struct {
    lua_State *lua;
    Cursor *cursor;
    const TableSize *sizes; /* the first is table 1's */
    int count;
    bool keeps;  /* some value is marked to be kept */
    int tables;  /* on the stack: number -> table */
    int formers; /* likewise: number -> the table that was in its place, if `keeps` */
} Decoder;

int plain_refuse_bytes(lua_State *lua) {
    stage_of(lua)->current = NULL;
    stage_of(lua)->blame = (Blame){.rule = &rule_bad_saved_state};
    return luaL_error(lua, "the saved game is damaged");
}

/* Gives the number of tables. */
static int measure_tables(Decoder *decoder, PlainWork *work) {
    lua_State *lua = decoder->lua;
    Cursor ahead = *decoder->cursor;
    int count = 1;
    for (work->sizes.count = 0; work->sizes.count < (size_t)count && !ahead.failed;) {
        TableSize size = measure_table(&ahead, &count, &decoder->keeps);
        require_memory(lua, ARRAY_PUSH(&work->sizes, size));
    }
    if (ahead.failed) {
        plain_refuse_bytes(lua);
    }
    decoder->sizes = work->sizes.items;
    return count;
}

static void push_read_item(const Decoder *decoder, const Item *item) {
    if (item->tag != PLAIN_NEW_TABLE) {
        push_item(decoder->lua, item, decoder->tables);
        return;
    }
    TableSize size = decoder->sizes[item->integer - 1];
    lua_createtable(decoder->lua, size.sequence, size.others);
    lua_pushvalue(decoder->lua, -1);
    lua_rawseti(decoder->lua, decoder->tables, item->integer);
}

/* Pushes what the table that was in this one's place had under the key at the top of the stack. */
static void push_former_value(const Decoder *decoder, int number) {
    lua_State *lua = decoder->lua;
    if (lua_rawgeti(lua, decoder->formers, number) == LUA_TTABLE && !actor_from(lua, -1)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, -2);
    } else {
        lua_pushnil(lua);
    }
    lua_replace(lua, -2);
}

static void fill_table(Decoder *decoder, int number) {
    lua_State *lua = decoder->lua;
    lua_rawgeti(lua, decoder->tables, number);
    for (Item key; (key = read_item(decoder->cursor, &decoder->count)).tag != PLAIN_NIL;) {
        push_read_item(decoder, &key);
        Item value = read_item(decoder->cursor, &decoder->count);
        if (value.tag == PLAIN_NEW_TABLE && decoder->keeps) {
            push_former_value(decoder, number);
            lua_rawseti(lua, decoder->formers, value.integer);
        }
        if (value.tag == PLAIN_KEPT) {
            push_former_value(decoder, number);
        } else {
            push_read_item(decoder, &value);
        }
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 1);
}

/* Moves the root's pairs to a new table, which is then the one that was in its place. */
static void empty_root(const Decoder *decoder, int root) {
    lua_State *lua = decoder->lua;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, root); lua_pop(lua, 1)) {
        if (decoder->keeps) {
            lua_pushvalue(lua, -2);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -5);
        }
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, root);
    }
    lua_rawseti(lua, decoder->formers, 1);
}

void plain_decode(lua_State *lua, Cursor *cursor, int table) {
    table = lua_absindex(lua, table);
    int top = lua_gettop(lua);
    Decoder decoder = {.lua = lua, .cursor = cursor, .count = 1, .tables = top + 1, .formers = top + 2};
    lua_createtable(lua, measure_tables(&decoder, begin_work(lua)), 0);
    lua_newtable(lua);
    lua_pushvalue(lua, table);
    lua_rawseti(lua, decoder.tables, 1);
    empty_root(&decoder, table);
    for (int number = 1; number <= decoder.count; number++) {
        sandbox_progress(stage_of(lua)->sandbox);
        fill_table(&decoder, number);
    }
    lua_settop(lua, top);
}
