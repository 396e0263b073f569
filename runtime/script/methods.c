/* Letting `self:think()` call `function script:think()`.
 *
 * An object does not inherit from its scripts in general, or a function `hurt` would make an unset field
 * `self.hurt` true. Only the names that some script of the scene calls in that way are looked up there. */
#include <string.h>

#include "base/strings.h"
#include "runtime/script/api.h"

/* Where the metatables of objects and of the scene's `self` keep the table that their `__index` consults. */
#define MEMBERS_KEY "members"

void methods_attach(lua_State *lua, int members) {
    lua_pushvalue(lua, members);
    lua_setfield(lua, -2, MEMBERS_KEY);
}

static void note_name(lua_State *lua, Kept metatable, const char *name, size_t length) {
    stage_push(lua, stage_of(lua), metatable);
    lua_getfield(lua, -1, MEMBERS_KEY);
    lua_pushlstring(lua, name, length);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_pushlightuserdata(lua, NULL);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 4);
}

static bool is_name_character(char character) {
    return char_is_letter(character) || char_is_digit(character) || character == '_';
}

static bool follows_word(const char *text, size_t place, const char *word) {
    size_t length = strlen(word);
    return place >= length && memcmp(text + place - length, word, length) == 0 &&
           (place == length || !is_name_character(text[place - length - 1]));
}

void methods_note_calls(lua_State *lua, Bytes source) {
    const char *text = (const char *)source.data;
    for (size_t place = 0; place < source.size; place++) {
        if (text[place] != ':' ||
            !(follows_word(text, place, "self") || follows_word(text, place, "other"))) {
            continue;
        }
        size_t length = 0;
        while (place + 1 + length < source.size && is_name_character(text[place + 1 + length])) {
            length++;
        }
        note_name(lua, KEPT_OBJECT_METATABLE, text + place + 1, length);
        note_name(lua, KEPT_SCENE_METATABLE, text + place + 1, length);
    }
}

int methods_find(lua_State *lua) {
    const Actor *actor = actor_from(lua, 1);
    stage_push(lua, stage_of(lua), KEPT_MODULES);
    int modules = lua_gettop(lua);
    /* Scripts that are being followed come before those whose conditions do not hold. */
    for (int following = 1; following >= 0; following--) {
        for (uint32_t index = 0; index < actor->follow_count; index++) {
            const Follow *follow = &actor->follows[index];
            if (follow->script && follow->following == following && follow->behaviour->loaded &&
                lua_getfield(lua, modules, follow->behaviour->file) == LUA_TTABLE) {
                lua_pushvalue(lua, 2);
                if (lua_gettable(lua, -2) == LUA_TFUNCTION) {
                    return 1;
                }
            }
            lua_settop(lua, modules);
        }
    }
    return 0;
}
