/* Finding the line that put a bad value in x, y, vx or vy. The store itself cannot be seen, so the scripts'
 * text is searched for assignments to the member. */
#include <string.h>

#include "base/strings.h"
#include "runtime/script/api.h"

typedef struct {
    const char *member;
    bool in_other_script; /* whose `self` is another object */
    int count;
    Blame first;
} Search;

static bool ends_with(const char *line, size_t length, const char *word) {
    return length >= strlen(word) && memcmp(line + length - strlen(word), word, strlen(word)) == 0;
}

/* Whether the line has `.member` before an assignment's `=`. */
static bool assigns(const Search *search, const char *line, size_t length) {
    size_t size = strlen(search->member);
    bool named = false;
    for (size_t at = 1; at + 1 < length && !ends_with(line, at + 1, "--"); at++) {
        if (line[at] == '.' && at + size + 1 < length && memcmp(line + at + 1, search->member, size) == 0) {
            named |= strchr(" \t,=", line[at + size + 1]) && !ends_with(line, at, "camera") &&
                     !(search->in_other_script && ends_with(line, at, "self"));
        } else if (named && line[at] == '=' && line[at + 1] != '=' && !strchr("=~<>", line[at - 1])) {
            return true;
        }
    }
    return false;
}

static void search_lines(const Stage *stage, Search *search, const char *file, int first, int last) {
    Bytes source;
    if (!scene_data_has_script(stage->world.data, file) ||
        !scene_data_script(stage->world.data, file, &source)) {
        return;
    }
    size_t start = 0;
    for (int line = 1; line <= last && start < source.size; line++) {
        const char *text = (const char *)source.data + start;
        const char *end = memchr(text, '\n', source.size - start);
        size_t length = end ? (size_t)(end - text) : source.size - start;
        if (line >= first && assigns(search, text, length) && search->count++ == 0) {
            search->first = (Blame){.file = file, .line = line};
        }
        start += length + 1;
    }
}

bool blame_handler(lua_State *lua, const Behaviour *behaviour, Handler handler, const char *member) {
    Stage *stage = stage_of(lua);
    lua_Debug function;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, behaviour->handlers[handler]);
    lua_getinfo(lua, ">S", &function);
    if (function.source[0] != '@' || !scene_data_has_script(stage->world.data, function.source + 1)) {
        stage->blame = (Blame){.file = behaviour->file};
        return false;
    }
    Search search = {.member = member};
    search_lines(stage, &search, function.source + 1, function.linedefined, function.lastlinedefined);
    stage->blame =
        search.count == 1 ? search.first : (Blame){.file = function.source + 1, .line = function.linedefined};
    return search.count > 0;
}

static bool follows_file(const Actor *actor, const char *file) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (string_equal(actor->follows[index].behaviour->file, file)) {
            return true;
        }
    }
    return false;
}

static bool blame_update(lua_State *lua, const Actor *actor, const char *member) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        const Follow *follow = &actor->follows[index];
        if (follow->script && follow->behaviour->handlers[HANDLER_UPDATE] &&
            blame_handler(lua, follow->behaviour, HANDLER_UPDATE, member)) {
            return true;
        }
    }
    return false;
}

void blame_any_script(lua_State *lua, const Actor *actor, const char *member) {
    Stage *stage = stage_of(lua);
    if (!motion_checks_updates(stage) && blame_update(lua, actor, member)) {
        return;
    }
    Search search = {.member = member};
    stage_push(lua, stage, KEPT_MODULES);
    lua_pushnil(lua);
    while (lua_next(lua, -2)) {
        lua_pop(lua, 1);
        const char *file = lua_tostring(lua, -1);
        search.in_other_script = string_map_get(&stage->behaviours, file) && !follows_file(actor, file);
        search_lines(stage, &search, file, 1, INT32_MAX);
    }
    lua_pop(lua, 1);
    stage->blame = search.count == 1 ? search.first : (Blame){0};
}
