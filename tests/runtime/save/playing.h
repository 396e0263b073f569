/* Playing, saving and loading the small game in the test's own process. */
#ifndef TESTS_RUNTIME_SAVE_PLAYING_H
#define TESTS_RUNTIME_SAVE_PLAYING_H

#include "runtime/game/game_private.h"
#include "tests/runtime/script/small_game.h"

static inline void play_steps(OpenGame *open, int count) {
    for (int index = 0; index < count; index++) {
        cr_assert(game_step(open->game, NULL), "%s", records_text(&open->records));
    }
}

static inline void play_from_start(OpenGame *open, int steps) {
    small_game_open(open);
    cr_assert(game_start(open->game, NULL), "%s", records_text(&open->records));
    play_steps(open, steps);
}

static inline SavedGame play_capture(OpenGame *open) {
    SavedGame saved;
    cr_assert(game_capture(open->game, scratch_arena(), &saved), "%s", records_text(&open->records));
    return saved;
}

static inline void play_from_slot(OpenGame *open, const char *slot) {
    small_game_open(open);
    cr_assert(game_start_from_save(open->game, slot), "%s", records_text(&open->records));
}

/* What has been printed since the last call. */
static inline const char *play_take_printed(OpenGame *open) {
    const char *text = arena_string(scratch_arena(), buffer_text(&open->printed));
    open->printed.size = 0;
    return text;
}

/* Without the frame number, which is the player's and not the game's. */
static inline const char *play_dump(Game *game) {
    Buffer json = {0};
    cr_assert(game_dump_state(game, &json));
    const char *text = arena_string(scratch_arena(), strchr(buffer_text(&json), '\n'));
    buffer_free(&json);
    return text;
}

/* Fails at the first difference, and shows what is around it. */
static inline void assert_same_text(const char *got, const char *expected, const char *occasion) {
    size_t place = 0;
    while (got[place] && got[place] == expected[place]) {
        place++;
    }
    size_t start = place > 200 ? place - 200 : 0;
    cr_assert(got[place] == expected[place], "%s:\n%.400s\nand not:\n%.400s", occasion, got + start,
              expected + start);
}

/* Writes show.lua, whose function gives all that a script can see of a value: classes, the identity of tables
 * and the order of `pairs` included. Its second argument names tables that a file defines, and its third
 * leaves out ids. */
static inline void write_show_module(void) {
    scratch_write(
        "show.lua",
        "local members = {'type', 'name', 'state', 'visible', 'opacity', 'layer', 'rotation', 'frame', "
        "'animation',\n"
        "  'on_ground'}\n"
        "return function(root, names, anonymous)\n"
        "  local out, seen, count = {}, {}, 0\n"
        "  local function put(value)\n"
        "    if type(value) ~= 'table' then\n"
        "      out[#out + 1] = type(value) == 'function' and 'function' or string.format('%q', value)\n"
        "    elseif seen[value] or names[value] then out[#out + 1] = '@' .. (seen[value] or names[value])\n"
        "    else\n"
        "      count = count + 1 seen[value] = count out[#out + 1] = '{'\n"
        "      if rawget(value, 'id') == nil and math.type(value.id) and value.id > 0 then\n"
        "        put(anonymous or value.id) put(scene.get(value.id) == value)\n"
        "        for _, member in ipairs(members) do put(value[member]) end\n"
        "      end\n"
        "      if type(getmetatable(value)) == 'table' then put(getmetatable(value)) end\n"
        "      for key, item in pairs(value) do put(key) put(item) end\n"
        "      out[#out + 1] = '}'\n"
        "    end\n"
        "  end\n"
        "  put(root)\n"
        "  return table.concat(out, ' ')\n"
        "end\n");
}

#endif
