/* With no edit, the loaded game is the saved game: in generated games, loading and playing on is playing on.
 */
#include "tests/runtime/save/playing.h"

TestSuite(saves_exact, .init = small_game_enter, .fini = scratch_leave);

#define GAMES 24
#define STEPS_COMPARED 12

static const char kit[] =
    "local kit = {}\n"
    "local Item = {} Item.__index = Item\n"
    "function Item:worth() return self.n or 0 end\n"
    "local Potion = setmetatable({}, Item) Potion.__index = Potion\n"
    "function Potion:worth() return -1 end\n"
    "local IDLE, RUN, STOCK = {}, {}, {left = 9}\n"
    "local classes, modes = {Item, Potion}, {IDLE, RUN, STOCK}\n"
    "function kit.names() return {[Item] = 'Item', [Potion] = 'Potion', [IDLE] = 'IDLE', [RUN] = 'RUN'} end\n"
    "kit.stock = STOCK\n"
    "function kit.pick(list) return #list > 0 and list[math.random(#list)] or nil end\n"
    "function kit.item() return setmetatable({n = math.random(9)}, kit.pick(classes)) end\n"
    "function kit.mode() return kit.pick(modes) end\n"
    "function kit.any() return kit.pick(scene.all()) end\n"
    "function kit.tile() scene.set_tile('ground', math.random(0, 40), math.random(0, 1), math.random(0, 2)) "
    "end\n"
    "function kit.spawn(type) return scene.spawn(type, math.random(90), math.random(30), math.random(2)) "
    "end\n"
    "return kit\n";

/* Each may be run by any `init` and any `update`, with `o` as some object. */
static const char *const deeds[] = {
    "for _ = 1, 5 do kit.tile() end",
    "self.bag = {kit.item(), kit.item()}",
    "self.bag = self.bag or {} table.insert(self.bag, 1, kit.item())",
    "if self.bag then table.remove(self.bag) end",
    "if self.bag and self.bag[1] then self.sum = self.bag[1]:worth() self.bag[1].n = math.random(99) end",
    "self.mode = kit.mode()",
    "if self.mode and self.mode.left then self.mode.left = math.random(9) end",
    "self.ring = {} self.ring.next = {next = self.ring, owner = self}",
    "if o then o.shared = self.bag or self.ring end",
    "self.seen = self.seen or {} self.seen[o or {}] = true self.seen[{}] = math.random(9)",
    "self.seen = self.seen or {} self.seen[self.ring or kit.mode()] = false",
    "self.foes = scene.all()",
    "if #scene.all() < 14 then self.pet = kit.spawn('Box') end",
    "if self.id == 0 and #scene.all() < 14 then kit.spawn('Thing').luck = math.random() end",
    "if o and o ~= self and math.random(3) == 1 then o:remove() end",
    "if o then o.visible, o.opacity, o.state = false, 0.5, 'hidden' end",
    "if o then o.visible, o.opacity, o.state, o.worth = true, 1, nil, nil end",
    "if o then o.x, o.vx, o.rotation = math.random(90), math.random() * 9, math.random(40) end",
    "if o then o.name, o.layer = 'n' .. math.random(3), math.random(3) self.found = scene.find('n1') end",
    "if o and o.type == 'Thing' and math.random(2) == 1 then o:animate('run') elseif o then o.frame = 0 end",
    "if o then o:add('collider', {box = {0, 0, 8, 8}, body = 'dynamic'}) end",
    "if o then o:drop('collider') end",
    "if o then o:add('script', {file = 'extra.lua'}) end",
    "if o then o:drop('script', 'extra.lua') end",
    "if o then setmetatable(o, getmetatable(kit.item())) end",
    "game.vars.coins = game.vars.coins + 1 self.coins = game.vars.coins",
    "game.vars.log = game.vars.log or {} table.insert(game.vars.log, {math.random(9)})",
    "self.log = game.vars.log",
    "if game.vars.coins > 3 then self.rich = {} else self.rich = nil end",
    "camera.follow(o)",
    "self.late = setmetatable({}, require('late'))",
};

static const char *some_deeds(uint64_t *random, int count, const char *chance) {
    const char *text = "";
    for (int index = 0; index < count; index++) {
        text = arena_format(scratch_arena(), "%s  if %s then local o = kit.any() %s end\n", text, chance,
                            deeds[random_below(random, COUNT_OF(deeds))]);
    }
    return text;
}

static void generate_script(uint64_t *random, const char *name, const char *ending) {
    const char *init = some_deeds(random, (int)random_below(random, 7), "true");
    const char *update = some_deeds(random, 10, "math.random(6) == 1");
    small_game_script(
        name,
        arena_format(scratch_arena(),
                     "local kit = require('kit')\nfunction s.init(self)\n  self.stock = kit.stock\n%send\n"
                     "function s.update(self)\n%s%send",
                     init, update, ending));
}

static const char show_all[] =
    "  local cells = {} for x = 0, 81 do cells[#cells + 1] = scene.tile('ground', x // 2, x % 2) end\n"
    "  print(require('show')({self, game.vars, scene.all(), cells}, kit.names()))\n";

static void generate_game(uint64_t *random) {
    Arena *arena = scratch_arena();
    const char *entries =
        "gravity = 0 200\ntileset 1 = \"Ground.TOF\"\nlayer 1 {\ntiles ground { row 2 = 1 1 1 }\n";
    for (uint32_t id = 1 + random_below(random, 5); id > 0; id--) {
        const char *type = random_below(random, 2) ? "Thing" : "Box";
        entries = arena_format(arena, "%sobject %s { id = %u; at = %u 9 }\n", entries, type, id, 9 * id);
    }
    entries = arena_format(arena, "%s}", entries);
    small_game_scene(entries);
    write_scene("Other", 2, "other", entries);
    write_show_module();
    scratch_write("kit.lua", kit);
    scratch_write("late.lua",
                  "local Late = {} Late.__index = Late function Late.worth() return 7 end return Late\n");
    small_game_script("extra", "function s.init(self) self.ticks = 0 end\n"
                               "function s.update(self) self.ticks = self.ticks + 1 end");
    small_game_script("box", "function s.collide(self, other) self.touched = other end");
    generate_script(random, "thing", "");
    generate_script(
        random, "main",
        arena_format(arena, "%s  if math.random(9) == 1 then game.push('Other') end\n", show_all));
    generate_script(random, "other",
                    arena_format(arena, "%s  if math.random(7) == 1 then game.pop() end\n", show_all));
    small_game_build();
}

static void assert_same_save(const SavedGame *again, const SavedGame *saved, const char *occasion) {
    cr_assert(bytes_equal(saved->game, again->game), "%s", occasion);
    cr_assert_eq(saved->scenes.count, again->scenes.count, "%s", occasion);
}

/* An edit that changes no behaviour changes nothing either, so every other game has one. */
static void check_game(uint64_t seed) {
    uint64_t random = seed;
    generate_game(&random);
    OpenGame first;
    OpenGame second;
    play_from_start(&first, 1 + (int)random_below(&random, 40));
    SavedGame saved = play_capture(&first);
    cr_assert(game_write_save(first.game, "slot"), "%s", records_text(&first.records));
    if (seed % 2 == 0) {
        run_ok("sed -i '1i -- A comment.' main.lua other.lua thing.lua kit.lua && trogc build --no-cache");
    }
    play_from_slot(&second, "slot");
    SavedGame again = play_capture(&second);
    assert_same_save(&again, &saved, arena_format(scratch_arena(), "seed %d", (int)seed));
    play_take_printed(&first);
    for (int step = 0; step <= STEPS_COMPARED; step++) {
        const char *occasion = arena_format(scratch_arena(), "seed %d, step %d", (int)seed, step);
        assert_same_text(play_take_printed(&second), play_take_printed(&first), occasion);
        assert_same_text(play_dump(second.game), play_dump(first.game), occasion);
        play_steps(&first, 1);
        play_steps(&second, 1);
    }
    small_game_close(&first);
    small_game_close(&second);
}

Test(saves_exact, loading_and_playing_on_is_playing_on) {
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        check_game(seed);
    }
}
