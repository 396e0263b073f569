/* Writing the fields given to self:add as an object file would have them, so that the same reader checks both
 * and a saved game can hold the result. */
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"
#include "formats/fields/field.h"
#include "formats/text/lexer.h"
#include "runtime/script/api.h"
#include "runtime/script/data.h"

#define DEEPEST_VALUE 2 /* as in polygon = {{0, 0}, ...} */
#define LONGEST_TEXT_BYTES (1024 * 1024)

static bool is_word(const char *text) {
    size_t length = 0;
    while (char_is_letter(text[length]) || char_is_digit(text[length]) || text[length] == '_') {
        length++;
    }
    return length > 0 && !text[length];
}

/* As in box = "0 0 8 8". A single number stays a string, since it may be a name. */
static bool is_numbers(const char *text) {
    return char_is_digit(text[text[0] == '-']) && strchr(text, ' ') && !text[strspn(text, "0123456789.-, ")];
}

static bool is_bare(const Field *field, const char *text) {
    if (field && (field->flags & FIELD_PROSE)) {
        return false;
    }
    return (field && field->type == FIELD_CHOICE && is_word(text)) || is_numbers(text);
}

static void write_string(Buffer *text, const char *string) {
    buffer_append_char(text, ' ');
    lexer_write_string(text, string);
}

static int get_raw(lua_State *lua, int table, const char *key) {
    lua_pushstring(lua, key);
    return lua_rawget(lua, table);
}

/* Turns `{x = 0, y = 0, width = 8, height = 8}`, or either half of it, at the top of the stack into a list.
 */
static void list_named_values(lua_State *lua) {
    static const char *const names[] = {"x", "y", "width", "w", "height", "h"};
    int named = lua_gettop(lua);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        count += get_raw(lua, named, names[index]) != LUA_TNIL;
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
        } else {
            lua_rawseti(lua, -2, count);
        }
    }
    lua_replace(lua, named);
}

/* Writes and pops the value at the top of the stack. `field` is NULL for a key that the reader will refuse.
 */
static void write_values(lua_State *lua, Buffer *text, const char *key, const Field *field, int depth) {
    data_see_through(lua, -1);
    if (lua_istable(lua, -1) && lua_rawlen(lua, -1) == 0 && !actor_from(lua, -1)) {
        list_named_values(lua);
    }
    const char *string = api_to_name(lua, -1);
    if (text->size > LONGEST_TEXT_BYTES) {
        luaL_error(lua, "the field '%s' is too long", key);
    }
    if (string && field && field->type == FIELD_FILE) {
        write_string(text, api_push_path(lua, string));
        lua_pop(lua, 1);
    } else if (string && is_bare(field, string)) {
        buffer_format(text, " %s", string);
    } else if (string) {
        write_string(text, string);
    } else if (api_is_finite(lua, -1)) {
        buffer_format(text, " %s", number_format(lua_tonumber(lua, -1)).text);
    } else if (lua_isboolean(lua, -1)) {
        buffer_append_text(text, lua_toboolean(lua, -1) ? " true" : " false");
    } else if (lua_istable(lua, -1) && depth < DEEPEST_VALUE && lua_rawlen(lua, -1) > 0) {
        for (lua_Integer place = 1; lua_rawgeti(lua, -1, place) != LUA_TNIL; place++) {
            write_values(lua, text, key, field, depth + 1);
        }
        lua_pop(lua, 1);
    } else {
        luaL_error(lua, "the field '%s' must be a number, string, boolean or list of these, not %s", key,
                   api_describe(lua, -1));
    }
    lua_pop(lua, 1);
}

static void write_block(lua_State *lua, Buffer *text, int fields, const RecordType *type, bool nested);

/* `animation = {run = {...}}` has labels, and `region = {{...}, {...}}` has none. */
static void write_blocks(lua_State *lua, Buffer *text, const Field *field) {
    const char *key = field->key;
    int blocks = lua_gettop(lua);
    data_see_through(lua, blocks);
    sandbox_push_keys(lua, blocks);
    for (lua_Integer place = 1; lua_rawgeti(lua, blocks + 1, place) != LUA_TNIL; place++) {
        buffer_append_text(text, key);
        if (api_to_name(lua, -1)) {
            write_string(text, lua_tostring(lua, -1));
        }
        if (lua_rawget(lua, blocks) != LUA_TTABLE) {
            luaL_error(lua, "each %s must be a table of fields, not %s", key, api_describe(lua, -1));
        }
        write_block(lua, text, blocks + 2, field->record, true);
        lua_settop(lua, blocks + 1);
    }
    lua_settop(lua, blocks - 1);
}

static void write_block(lua_State *lua, Buffer *text, int fields, const RecordType *type, bool nested) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    buffer_append_text(text, " {\n");
    data_see_through(lua, fields);
    sandbox_push_keys(lua, fields);
    int keys = lua_gettop(lua);
    for (lua_Integer place = 1; lua_rawgeti(lua, keys, place) != LUA_TNIL; place++) {
        const char *key = api_to_name(lua, -1);
        if (!key || !is_word(key)) {
            luaL_error(lua, "a component's fields need names, and %s is not one", api_describe(lua, -1));
            return;
        }
        bool is_table = get_raw(lua, fields, key) == LUA_TTABLE;
        const Field *field = record_find_field(type, key);
        if (is_table && field && field->type == FIELD_RECORDS) {
            write_blocks(lua, text, field);
        } else if (nested || !field || !(field->flags & FIELD_LABEL)) {
            buffer_format(text, "%s =", key);
            write_values(lua, text, key, field, 0);
            buffer_append_char(text, '\n');
        }
        lua_settop(lua, keys);
    }
    lua_settop(lua, keys - 1);
    buffer_append_text(text, "}\n");
}

const char *component_push_text(lua_State *lua, const char *component, int fields) {
    const char *problem = NULL;
    const RecordType *type = component_record_type(lua, component, &problem);
    if (!type) {
        luaL_error(lua, "%s", problem);
        return NULL;
    }
    Buffer *text = &stage_of(lua)->text;
    text->size = 0;
    data_see_through(lua, fields);
    buffer_append_text(text, component);
    const Field *label = record_field_with(type, FIELD_LABEL);
    if (label) {
        if (get_raw(lua, fields, label->key) != LUA_TSTRING) {
            luaL_error(lua, "a %s needs the field '%s'", component, label->key);
        }
        write_values(lua, text, label->key, label, 0);
    }
    write_block(lua, text, fields, type, false);
    if (text->failed) {
        stage_out_of_memory(lua);
    }
    return lua_pushlstring(lua, (const char *)text->data, text->size);
}
