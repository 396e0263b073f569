/* Saved games: exactness, edits to the game, and damage. */
#include "tests/runtime/save/playing.h"

#include <jansson.h>

TestSuite(game_saves, .init = small_game_enter, .fini = scratch_leave);

static void write_rich_game(void) {
    small_game_scene("next_id = 10\n"
                     "gravity = 0 100\n"
                     "tileset 1 = \"Ground.TOF\"\n"
                     "layer 1 {\n"
                     "tiles ground { row 2 = 1 2h }\n"
                     "object Thing { id = 1; name = \"a\"; at = 5 5; state = \"idle\" }\n"
                     "object Thing { id = 2; name = \"gone\" }\n"
                     "object Box { id = 3; collider { box = 0 0 8 8; body = dynamic } } }");
    small_game_script("extra", "function s.update(self) self.ticks = (self.ticks or 0) + 1 end");
    small_game_script(
        "thing",
        "local Counter = {__index = {bump = function(counter) counter.n = counter.n + 1 end}}\n"
        "function s.init(self)\n"
        "  self.counter, self.brief, self.luck = setmetatable({n = 0}, Counter), true, math.random(1000)\n"
        "  self.opacity, self.bag = 0.5, game.vars.bag\n"
        "  if self.id == 1 then self.pet = scene.spawn('Box', 50, 0) end\n"
        "end\n"
        "function s.update(self) self.counter:bump() self.x = self.x + math.random() end");
    small_game_script(
        "main", "function s.init() game.vars.bag = {'key'} end\n"
                "function s.update(self)\n"
                "  self.step = (self.step or 0) + 1\n"
                "  game.vars.coins = game.vars.coins + #scene.find('a').bag\n"
                "  if self.step ~= 2 then return end\n"
                "  local a, new = scene.find('a'), scene.spawn('Thing', 70, 8, 2)\n"
                "  self.dead = scene.find('gone')\n"
                "  self.dead:remove()\n"
                "  a.state, a.brief, a.opacity, a.tint, a.layer, a.frame = nil, nil, 1, '#102030', 3, 2\n"
                "  a.odd = {1.5, -1 // 0.0, 'a\\0b', [true] = false, [new] = self, math.mininteger}\n"
                "  a.odd.again, new.shared = a.odd, a.odd\n"
                "  new:animate('run')\n"
                "  a.vy = 7\n"
                "  new:add('script', {file = 'extra.lua'})\n"
                "  new:add('collider', {ellipse = {0, 0, 4, 4}})\n"
                "  new:drop('sound')\n"
                "  table.insert(game.vars.bag, 'map')\n"
                "  scene.set_tile('ground', 5, 5, '1v')\n"
                "  camera.follow(new)\n"
                "end");
    small_game_build();
}

static SavedGame play_and_capture(OpenGame *open) {
    play_from_start(open, 5);
    return play_capture(open);
}

/* Without the frame number, which is the player's and not the game's. */
static const char *dump(Game *game) {
    Buffer json = {0};
    cr_assert(game_dump_state(game, &json));
    json_t *parsed = json_loads(buffer_text(&json), JSON_ALLOW_NUL, NULL);
    cr_assert(parsed, "%s", buffer_text(&json));
    json_decref(parsed);
    const char *text = arena_string(scratch_arena(), strchr(buffer_text(&json), '\n'));
    buffer_free(&json);
    return text;
}

Test(game_saves, a_loaded_game_saves_the_same_bytes_and_plays_on_the_same) {
    write_rich_game();
    OpenGame first;
    OpenGame second;
    SavedGame saved = play_and_capture(&first);
    cr_assert(game_write_save(first.game, "slot"));
    small_game_open(&second);
    cr_assert(game_start_from_save(second.game, "slot"), "%s", records_text(&second.records));
    SavedGame again;
    cr_assert(game_capture(second.game, scratch_arena(), &again));
    cr_assert(bytes_equal(saved.game, again.game));
    cr_assert(bytes_equal(saved.scenes.items[0].state, again.scenes.items[0].state), "%s\n%s",
              dump(first.game), dump(second.game));
    play_steps(&first, 90);
    play_steps(&second, 90);
    const char *expected = dump(first.game);
    assert_contains(expected, "\"dead\": \"<removed object 2>\"");
    cr_assert_str_eq(dump(second.game), expected);
    small_game_close(&first);
    small_game_close(&second);
}

Test(game_saves, a_removed_object_keeps_its_place_in_a_list) {
    small_game_scene("layer 2 { object Thing { id = 1; name = \"a\" }; object Thing { id = 2 } }");
    small_game_script(
        "main",
        "function s.start(self) local a = self.all and self.all[1]\n"
        "  if a then collectgarbage() a:send('x') a:remove() a:play('crunch')\n"
        "    print(a, a.name, a.state, a.layer, a.worth, scene.get(a.id), self.seen[a], self.all[2])\n"
        "    return end\n"
        "  self.all = scene.all() a = self.all[1] self.seen = {[a] = true}\n"
        "  a.worth, a.state = 9, 'dead' a:remove() game.save() end");
    small_game_expect("--frames 1", "");
    small_game_expect("--frames 1 --load 1", "Thing 1\ta\tdead\t2\t9\tnil\ttrue\tThing 2\n");
}

Test(game_saves, scripts_save_and_load_a_stack_of_scenes) {
    small_game_script("main",
                      "function s.update(self)\n"
                      "  print('main', self.mark, game.vars.coins)\n"
                      "  if self.mark then game.quit() else self.mark = 'set' game.push('Other') end\n"
                      "end");
    small_game_script("other", "function s.start() print('other', game.vars.coins, game.has_save(2)) end\n"
                               "function s.update()\n"
                               "  local frame = game.frame()\n"
                               "  game.vars.coins = game.vars.coins + 1\n"
                               "  if frame == 1 then game.save(2) elseif frame == 3 then game.load('2') "
                               "elseif frame == 4 then game.pop() end\n"
                               "end");
    small_game_expect("--frames 9", "main\tnil\t0\n"
                                    "other\t0\tfalse\n"
                                    "other\t1\ttrue\n"
                                    "main\tset\t2\n");
}

Test(game_saves, a_save_loads_after_the_game_is_edited) {
    small_game_scene("layer 1 { object Thing { id = 1 }; object Thing { id = 2 }; object Thing { id = 3 }\n"
                     "object Thing { id = 4 }; object Thing { id = 5; at = 1 1 } }");
    small_game_script("main", "function s.update(self)\n"
                              "  for id = 1, 3 do scene.get(id).x, scene.get(id).worth = 77, 8 end\n"
                              "  scene.get(4):remove()\n"
                              "  self.friends = {lost = scene.get(2), new = scene.spawn('Thing', 9, 9)}\n"
                              "  self.friends.new.worth = 6\n"
                              "  game.vars.coins = 3\n"
                              "  game.save()\n"
                              "end");
    small_game_expect("--frames 1", "");
    small_game_scene(
        "layer 1 { object Thing { id = 1 }; object Box { id = 3 }; object Thing { id = 4 }\n"
        "object Thing { id = 5; at = 2 2; var worth = 50 }; object Thing { id = 6; at = 60 0 } }");
    run_ok("sed -i 's/^id = 1/id = 9/' Main.TSF && echo 'var lives = 2' >> Small.TPF");
    small_game_script("thing", "function s.init(self) self.fresh = 'new' end");
    small_game_script("main", "function s.start(self)\n"
                              "  for _, o in ipairs(scene.all()) do print(o, o.x, o.worth, o.fresh) end\n"
                              "  print(self.friends.lost, self.friends.new, game.vars.coins, "
                              "game.vars.lives, scene.spawn('Box', 0, 0))\n"
                              "end");
    small_game_expect("--frames 1 --load 1", "Thing 1\t77\t8\tnew\n"
                                             "Box 3\t0.0\tnil\tnil\n"
                                             "Thing 5\t2.0\t50\tnew\n"
                                             "Thing 6\t60.0\t1\tnew\n"
                                             "Thing 7\t9.0\t6\tnew\n"
                                             "nil\tThing 7\t3\t2\tBox 8\n");
}

Test(game_saves, vars_may_hold_an_object_while_they_stay_in_its_scene) {
    small_game_scene("layer 1 { object Thing { id = 4 } }");
    small_game_script("main",
                      "function s.start() print(game.vars.boss) end\n"
                      "function s.update() game.vars.boss = scene.get(4) game.save() game.load() end");
    small_game_expect("--frames 1", "nil\nThing 4\n");
}

Test(game_saves, depth_is_no_limit) {
    small_game_script("main", "function s.start(self)\n"
                              "  local depth, link = 0, self.chain\n"
                              "  while link do depth, link = depth + 1, link[1] end\n"
                              "  print(depth)\n"
                              "  for _ = 1, 20000 do self.chain = {self.chain} end\n"
                              "  game.save()\n"
                              "end");
    small_game_expect("--frames 1", "0\n");
    small_game_expect("--frames 1 --load 1", "20000\n");
}

static bool loads(const SavedGame *saved) {
    OpenGame open;
    small_game_open(&open);
    bool loaded = game_request_restore(open.game, saved) && !game_failed(open.game);
    cr_assert_eq(open.records.count, loaded ? 0 : 1, "%s", records_text(&open.records));
    cr_assert(loaded || open.records.items[0].code == CODE_D4, "%s", records_text(&open.records));
    small_game_close(&open);
    return loaded;
}

Test(game_saves, damaged_state_is_refused_or_harmless) {
    write_rich_game();
    OpenGame open;
    SavedGame saved = play_and_capture(&open);
    Bytes *state = &saved.scenes.items[0].state;
    Bytes whole = *state;
    uint64_t random = 1;
    cr_assert(loads(&saved));
    for (size_t size = 1; size < whole.size; size += 1 + random_below(&random, 5)) {
        *state = (Bytes){arena_copy(scratch_arena(), whole.data, size), size};
        cr_assert_not(loads(&saved), "cut at %zu", size);
    }
    for (int round = 0; round < 300; round++) {
        uint8_t *copy = arena_copy(scratch_arena(), whole.data, whole.size);
        copy[random_below(&random, (uint32_t)whole.size)] ^= 1U << random_below(&random, 8);
        copy[0] ^= round % 2; /* as if another build had saved it */
        *state = (Bytes){copy, whole.size};
        loads(&saved);
    }
    small_game_close(&open);
}

Test(game_saves, the_same_seed_gives_the_same_state_however_often_it_is_drawn) {
    write_rich_game();
    small_game_script(
        "box",
        "function s.draw(self) self.drawn = (self.drawn or 0) + math.random() gfx.sprite('Thing', 0, 0) end");
    small_game_build();
    OpenGame games[2];
    for (int index = 0; index < 2; index++) {
        play_and_capture(&games[index]);
        for (int frame = 0; frame < 20; frame++) {
            play_steps(&games[index], 1);
            for (int drawn = 0; drawn < index * (frame % 3); drawn++) {
                cr_assert(game_draw(games[index].game));
            }
        }
    }
    assert_contains(dump(games[0].game), "\"drawn\"");
    cr_assert_str_eq(dump(games[0].game), dump(games[1].game));
    small_game_close(&games[0]);
    small_game_close(&games[1]);
}
