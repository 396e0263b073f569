/* The functions of `game` for translations. */
#include "formats/translation/placeholders.h"
#include "runtime/script/api.h"
#include "runtime/script/plain.h"

#define VALUES 2
/* Plural rules know only whole numbers. Most languages treat a fraction as they do this one. */
#define COUNT_FOR_FRACTIONS 2

/* Leaves the string on the stack. */
static Bytes optional_text(lua_State *lua, const char *key) {
    Bytes text = {0};
    if (lua_getfield(lua, VALUES, key) == LUA_TSTRING) {
        text.data = (const uint8_t *)lua_tolstring(lua, -1, &text.size);
    }
    return text;
}

static uint64_t count_of_values(lua_State *lua) {
    int is_whole = false;
    lua_getfield(lua, VALUES, "count");
    lua_Integer count = lua_tointegerx(lua, -1, &is_whole);
    if (!is_whole) {
        return lua_isnil(lua, -1) ? 1 : COUNT_FOR_FRACTIONS;
    }
    return count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
}

/* A placeholder without a value stays as it is written, where it can be seen. */
static void add_piece(lua_State *lua, luaL_Buffer *result, const TextPiece *piece) {
    if (piece->name.size > 0) {
        lua_pushlstring(lua, (const char *)piece->name.data, piece->name.size);
        lua_Integer position = lua_tointeger(lua, -1);
        if (position > 0) {
            lua_pop(lua, 1);
            lua_pushinteger(lua, position);
        }
        if (lua_gettable(lua, VALUES) != LUA_TNIL) {
            sandbox_to_text(lua, -1, NULL);
            lua_remove(lua, -2);
            luaL_addvalue(result);
            return;
        }
        lua_pop(lua, 1);
    }
    luaL_addlstring(result, (const char *)piece->text.data, piece->text.size);
}

static int api_text(lua_State *lua) {
    Bytes text;
    text.data = (const uint8_t *)luaL_checklstring(lua, 1, &text.size);
    bool has_values = !lua_isnoneornil(lua, VALUES);
    luaL_argexpected(lua, !has_values || lua_istable(lua, VALUES), VALUES, "table");
    Bytes context = has_values ? optional_text(lua, "context") : (Bytes){0};
    Bytes plural = has_values ? optional_text(lua, "plural") : (Bytes){0};
    uint64_t count = has_values ? count_of_values(lua) : 1;
    if (catalog_translate(&stage_of(lua)->session->translator.catalog, context, &text, count)) {
        /* A value's metamethod may change the language, which frees its translations. */
        text.data = (const uint8_t *)lua_pushlstring(lua, (const char *)text.data, text.size);
    } else if (count != 1 && plural.size > 0) {
        text = plural;
    }
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    for (TextPiece piece; text_next_piece(&text, &piece);) {
        piece.name.size = has_values ? piece.name.size : 0;
        add_piece(lua, &result, &piece);
    }
    luaL_pushresult(&result);
    return 1;
}

static const GameLanguage *check_language(lua_State *lua, const Translator *translator) {
    const char *code = api_check_name(lua, 1);
    const GameLanguage *language = translator_find(translator, bytes_of_text(code));
    if (!language) {
        const GameLanguage *nearest = translator_match(translator, code);
        api_unknown(lua, "the game", "language", code, nearest ? nearest->code : NULL);
    }
    return language;
}

/* False if memory ran out. */
static bool remember(Stage *stage, const char *code) {
    Slots *slots = &stage->session->slots;
    StoredValue *entry = stored_find(slots, STORED_LANGUAGE_KEY);
    if (!entry) {
        return false;
    }
    entry->guessed = false; /* the player's choice owes nothing to what the store held */
    stage->text.size = 0;
    plain_encode_text(&stage->text, STORED_LANGUAGE_KEY, code);
    return !stage->text.failed && stored_set(slots, entry, buffer_bytes(&stage->text));
}

static int api_language(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Translator *translator = &stage->session->translator;
    if (!lua_isnoneornil(lua, 1)) {
        api_refuse_in_draw(lua, api_called(lua));
        const GameLanguage *language = check_language(lua, translator);
        stage->baseline.store_count++;
        if (!stage->replaying) {
            if (!translator_choose(translator, language)) {
                return stage_abort(lua);
            }
            if (!remember(stage, language->code)) {
                return stage_out_of_memory(lua);
            }
        }
    }
    lua_pushstring(lua, translator->current->code);
    api_settle_answer(lua, "language", "");
    return 1;
}

static int api_languages(lua_State *lua) {
    const Translator *translator = &stage_of(lua)->session->translator;
    lua_createtable(lua, (int)translator->languages.count, 0);
    for (size_t index = 0; index < translator->languages.count; index++) {
        lua_pushstring(lua, translator->languages.items[index].code);
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
    return 1;
}

void api_open_text(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"text", api_text}, {"language", api_language}, {"languages", api_languages}, {NULL, NULL}};
    lua_getglobal(lua, "game");
    api_bind(lua, "game", functions);
    lua_pop(lua, 1);
}
