/* Comparing and finding a snapshot's data. */
#include "runtime/save/snapshot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "runtime/script/data.h"
#include "runtime/script/traits.h"

/* One long string may be held in many places. */
#define MOST_HASHED_BYTES 256

Datum datum_of_text(DatumKind kind, const char *text) {
    return (Datum){kind, (uint32_t)strlen(text), .text = text};
}

Datum datum_of_scalar(lua_State *lua, int index) {
    size_t size;
    const char *text;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return (Datum){.kind = lua_toboolean(lua, index) ? DATUM_TRUE : DATUM_FALSE};
    case LUA_TSTRING:
        text = lua_tolstring(lua, index, &size);
        return (Datum){DATUM_STRING, (uint32_t)size, .text = text};
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index)) {
            return (Datum){DATUM_INTEGER, .integer = lua_tointeger(lua, index)};
        }
        return (Datum){DATUM_NUMBER,
                       .number = isnan(lua_tonumber(lua, index)) ? NAN : lua_tonumber(lua, index)};
    default:
        if (data_is_view(lua, index)) {
            Bytes reference = data_reference(lua, index);
            return (Datum){DATUM_VIEW, (uint32_t)reference.size, .text = (const char *)reference.data};
        }
        return (Datum){.kind = DATUM_ABSENT};
    }
}

void datum_push_scalar(lua_State *lua, Datum datum) {
    if (datum.kind == DATUM_STRING || datum.kind == DATUM_TRAIT) {
        lua_pushlstring(lua, datum.text, datum.size);
    } else if (datum.kind == DATUM_VIEW) {
        data_push_referenced(lua, (Bytes){(const uint8_t *)datum.text, datum.size});
    } else if (datum.kind == DATUM_INTEGER) {
        lua_pushinteger(lua, datum.integer);
    } else if (datum.kind == DATUM_NUMBER) {
        lua_pushnumber(lua, datum.number);
    } else if (datum.kind == DATUM_FALSE || datum.kind == DATUM_TRUE) {
        lua_pushboolean(lua, datum.kind == DATUM_TRUE);
    } else {
        lua_pushnil(lua);
    }
}

static int compare_integers(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

/* Floats go by their bits, so that NaN is itself and 0.0 is not -0.0. */
static int compare_data(const Datum *first, const Datum *second) {
    if (first->kind != second->kind) {
        return compare_integers(first->kind, second->kind);
    }
    switch (first->kind) {
    case DATUM_INTEGER:
    case DATUM_NUMBER:
        return compare_integers(first->integer, second->integer);
    case DATUM_STRING:
    case DATUM_VIEW:
    case DATUM_TRAIT: {
        size_t size = first->size < second->size ? first->size : second->size;
        int order = first->text == second->text ? 0 : memcmp(first->text, second->text, size);
        return order ? order : compare_integers(first->size, second->size);
    }
    case DATUM_NODE:
        return compare_integers((int64_t)first->node->number, (int64_t)second->node->number);
    default:
        return 0;
    }
}

bool datum_same(Datum first, Datum second) {
    return compare_data(&first, &second) == 0;
}

uint64_t hash_mix(uint64_t first, uint64_t second) {
    const uint64_t words[] = {first, second};
    return hash_bytes((Bytes){(const uint8_t *)words, sizeof words}).low;
}

uint64_t datum_hash(Datum datum) {
    uint64_t content = 0;
    if (datum_has_text(datum)) {
        size_t size = datum.size < MOST_HASHED_BYTES ? datum.size : MOST_HASHED_BYTES;
        content = hash_bytes((Bytes){(const uint8_t *)datum.text, size}).low + datum.size;
    } else if (datum.kind == DATUM_INTEGER || datum.kind == DATUM_NUMBER) {
        content = (uint64_t)datum.integer;
    } else if (datum.kind == DATUM_NODE) {
        content = datum.node->number;
    }
    return hash_mix(datum.kind, content);
}

/* An entry begins with its key. */
static int compare_keys(const void *first, const void *second) {
    return compare_data(first, second);
}

void entries_sort(Entries *entries) {
    for (size_t index = 1; index < entries->count; index++) {
        if (compare_keys(&entries->items[index - 1], &entries->items[index]) > 0) {
            sort_stably(entries->items, entries->count, sizeof(Entry), compare_keys);
            return;
        }
    }
}

Datum entries_get(const Entries *entries, Datum key) {
    const Entry *found = entries->count > 0
                             ? bsearch(&key, entries->items, entries->count, sizeof(Entry), compare_keys)
                             : NULL;
    return found ? found->value : (Datum){.kind = DATUM_ABSENT};
}

bool entries_same(const Entries *first, const Entries *second) {
    bool same = first->count == second->count;
    for (size_t index = 0; same && first->items != second->items && index < first->count; index++) {
        same = datum_same(first->items[index].key, second->items[index].key) &&
               datum_same(first->items[index].value, second->items[index].value);
    }
    return same;
}

bool entries_get_list(const Entries *entries, Entries *list) {
    const Datum one = {DATUM_INTEGER, .integer = 1};
    size_t start = 0;
    while (start < entries->count && compare_data(&entries->items[start].key, &one) < 0) {
        start++;
    }
    size_t end = start;
    while (end < entries->count && entries->items[end].key.kind == DATUM_INTEGER) {
        end++;
    }
    *list = (Entries){end > start ? entries->items + start : NULL, end - start};
    return end == start || entries->items[end - 1].key.integer == (int64_t)list->count;
}

Node *snapshot_vars(const Entries *scene) {
    return datum_table(entries_get(scene, datum_of_text(DATUM_TRAIT, TRAIT_VARS)));
}
