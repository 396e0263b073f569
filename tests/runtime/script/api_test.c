/* Each part of the Lua API, as a script sees it. */
#include "tests/runtime/script/small_game.h"

#include "formats/api/script_api.h"
#include "runtime/script/api.h"

TestSuite(api, .init = small_game_enter, .fini = scratch_leave);

static void check_member(Buffer *script, const ApiMember *member) {
    const char *owner = member->owner;
    bool is_function = member->kind == API_FUNCTION || member->kind == API_METHOD;
    buffer_format(script, "listed('%s', '%s', %s, %s)\n", owner, member->name, is_function ? "true" : "false",
                  member->kind == API_READ_ONLY_FIELD && member->help && strcmp(owner, "_G") != 0 ? "true"
                                                                                                  : "false");
}

Test(api, the_table_matches_the_bindings) {
    Buffer script = {0};
    buffer_append_text(
        &script, "function s.start(self)\n"
                 "self.name, self.state, self.flash = 'a', 'b', '#fff'\n"
                 "local owners, names = {object = self}, {}\n"
                 "local function listed(owner, name, is_function, read_only)\n"
                 "  self.animation = 'run'\n"
                 "  owners[owner] = owners[owner] or _G[owner]\n"
                 "  names[owner .. '.' .. name] = true\n"
                 "  local value = owners[owner][name]\n"
                 "  if value == nil or (type(value) == 'function') ~= is_function then print('wrong', owner, "
                 "name) end\n"
                 "  local writable = pcall(function() owners[owner][name] = value end)\n"
                 "  if read_only and writable then print('writable', owner, name) end\n"
                 "  if not (read_only or is_function or writable) then print('read-only', owner, name) end\n"
                 "end\n");
    size_t handler_count = 0;
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (strcmp(member->owner, "handler") == 0) {
            cr_assert_str_eq(member->name, handler_names[handler_count++]);
        } else {
            check_member(&script, member);
        }
    }
    cr_assert_eq(handler_count, HANDLER_COUNT);
    buffer_append_text(&script,
                       "for owner, members in pairs(owners) do\n"
                       "  for name in pairs(members) do\n"
                       "    if not names[owner .. '.' .. name] then print('unlisted', owner, name) end\n"
                       "  end\n"
                       "end\n"
                       "end");
    small_game_script("thing", buffer_text(&script));
    buffer_free(&script);
    run_ok("echo 'edition = 2027' >> Small.TPF");
    small_game_scene("layer 1 { object Thing { id = 1 } }");
    small_game_expect("--frames 1", "unlisted\tobject\tworth\n");
}

Test(api, members_read_back_what_was_placed_or_set) {
    small_game_scene(
        "layer 2 { object Thing { id = 4; at = 1 2; rotation = 90; scale = 2 3; state = \"idle\" } }");
    small_game_script(
        "thing",
        "function s.start(o)\n"
        "  print(o, o.type, o.name, o.width, o.height, o.layer, o.state, o.rotation, o.scale_y, o.tint, "
        "o.on_ground)\n"
        "  o.tint, o.opacity, o.flip_x, o.visible, o.layer, o.frame = '#FF000080', 7, true, false, 3, 2.0\n"
        "  print(o.tint, o.opacity, o.flip_x, o.flip_y, o.visible, o.layer, o.frame, o.worth, o.absent)\n"
        "end");
    small_game_expect("--frames 1", "Thing 4\tThing\tnil\t32\t32\t2\tidle\t90.0\t3.0\t#ffffff\tfalse\n"
                                    "#ff000080\t1.0\ttrue\tfalse\tfalse\t3\t2\t1\tnil\n");
}

Test(api, objects_are_spawned_found_and_removed) {
    small_game_scene("next_id = 20\n"
                     "layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("main", "function s.start()\n"
                              "  local new = scene.spawn('Box', 5, 6, 4)\n"
                              "  print(new.id, new.layer, scene.object_count(), #scene.all(), "
                              "#scene.all('Thing'), scene.get(20) == new)\n"
                              "  print(scene.find('b').id, scene.find('c'), scene.get(4), scene.id)\n"
                              "  new.name = 'b'\n"
                              "  scene.get(3).name = 'b'\n"
                              "  for _ = 1, 3 do print(scene.find('b').id) scene.find('b'):remove() end\n"
                              "  print(scene.find('b'), scene.find('a'), scene.get(7), scene.object_count(), "
                              "scene.script_count())\n"
                              "  print(scene.spawn('Box', 0, 0).id)\n"
                              "end");
    small_game_expect("--frames 1", "20\t4\t3\t3\t2\ttrue\n"
                                    "7\tnil\tnil\t1\n"
                                    "3\n"
                                    "7\n"
                                    "20\n"
                                    "nil\tnil\tnil\t0\t1\n"
                                    "21\n");
}

Test(api, a_removed_object_may_be_kept) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing", "function s.message() print('heard') end");
    small_game_script(
        "main", "function s.start(self) self.kept = scene.find('a') self.kept.state = 'x' .. 1 "
                "self.kept:remove() end\n"
                "function s.update(self)\n"
                "  collectgarbage()\n"
                "  local o = self.kept\n"
                "  o:remove() o:send('hello') o:play('crunch') o:stop() o:animate('run') o:drop('sprite')\n"
                "  o:add('collider', {box = {0, 0, 1, 1}})\n"
                "  o.layer, o.rotation, o.name, o.x = 5, 9, 'back', 1\n"
                "  camera.follow(o)\n"
                "  print(o.id, o.type, o.state, o.worth, scene.find('back'), scene.object_count())\n"
                "end");
    small_game_expect("--frames 2", "3\tThing\tx1\t5\tnil\t1\n"
                                    "3\tThing\tx1\t5\tnil\t1\n");
}

Test(api, messages_arrive_at_once_and_after_init) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing",
                      "function s.init(self)\n"
                      "  self.ready = true\n"
                      "  if self.id == 3 then scene.find('b'):send('hello', {9}) print('sent') end\n"
                      "end\n"
                      "function s.message(self, name, value) print(self.id, self.ready, name, value[1]) end");
    small_game_expect("--frames 1", "7\ttrue\thello\t9\n"
                                    "sent\n");
}

Test(api, animations_follow_the_clock) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script(
        "thing", "function s.start(self) self.seen = {} self:animate(self.id == 3 and 'run' or 'once') end\n"
                 "function s.update(self)\n"
                 "  if self.id == 3 then self:animate('run') end\n"
                 "  table.insert(self.seen, self.frame)\n"
                 "end\n"
                 "function s.stop(self) print(table.concat(self.seen), self.animation) end");
    small_game_expect("--frames 8", "00112200\trun\n"
                                    "22233333\tnil\n");
}

Test(api, tiles_are_read_and_changed) {
    small_game_scene("tileset 1 = \"Ground.TOF\"\n"
                     "layer 1 {\n"
                     "tiles ground { row 2 = 1 2h }\n"
                     "}");
    small_game_script(
        "main", "function s.start()\n"
                "  local cell, vars = scene.tile('ground', 0, 2)\n"
                "  print(cell, vars.hurt, scene.tile('ground', 1.5, 2), scene.tile('ground', -1, 900))\n"
                "  scene.set_tile('ground', 0, 2, 0)\n"
                "  scene.set_tile('ground', 63, 63, '2hv')\n"
                "  print(scene.tile('ground', 0, 2), scene.tile('ground', 63, 63))\n"
                "end");
    small_game_expect("--frames 1", "1\t3\t2\t0\n"
                                    "0\t2\n");
}

Test(api, queries_see_what_scripts_have_moved) {
    small_game_scene("tileset 1 = \"Ground.TOF\"\n"
                     "layer 1 {\n"
                     "tiles ground { row 2 = 1 2h }\n"
                     "object Box { id = 1; at = 100 0 } }");
    small_game_script("main", "function s.start()\n"
                              "  print(#scene.overlap(90, 0, 20, 20), #scene.overlap(90, 0, 20, 20, 2))\n"
                              "  scene.get(1).x = 200\n"
                              "  print(#scene.overlap(90, 0, 20, 20), scene.overlap(210, 10, -20, -20)[1])\n"
                              "  local hit = scene.raycast(8, 0, 8, 100)\n"
                              "  print(hit.y, hit.normal_y, hit.distance, hit.object)\n"
                              "  print(scene.raycast(0, 8, 300, 8).object, scene.raycast(0, 8, 100, 8))\n"
                              "end");
    small_game_expect("--frames 1", "1\t0\n"
                                    "0\tBox 1\n"
                                    "64.0\t-1.0\t64.0\tnil\n"
                                    "Box 1\tnil\n");
}

Test(api, queries_in_a_crowd_see_each_object_that_has_run) {
    small_game_script("main", "function s.start() for i = 1, 200 do scene.spawn('Box', i * 20, 0) end end");
    small_game_script("box", "function s.update(self)\n"
                             "  self.y = 500\n"
                             "  local count = #scene.overlap(0, 490, 9000, 20)\n"
                             "  if count ~= self.id or count == 200 then print(count) end\n"
                             "end");
    small_game_expect("--frames 1", "200\n");
}

Test(api, the_camera_follows_within_the_scene) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script(
        "main", "function s.start() print(camera.x, camera.y, gfx.width) camera.follow(scene.find('a')) end\n"
                "function s.update()\n"
                "  print(camera.x, camera.y, camera.to_screen(camera.x + 1, camera.y))\n"
                "  if game.frame() == 1 then print(camera.to_scene(0, 0)) camera.follow(nil) end\n"
                "  scene.find('a').x = 500 + game.frame()\n"
                "  camera.zoom = 2\n"
                "end");
    small_game_expect("--frames 3", "64.0\t32.0\t128\n"
                                    "64.0\t32.0\t65.0\t32.0\n"
                                    "500.0\t20.0\t66.0\t32.0\n"
                                    "468.0\t4.0\n"
                                    "500.0\t20.0\t66.0\t32.0\n");
}

Test(api, modules_run_once_and_lie_beside_their_callers) {
    scratch_write("lib/a.lua", "print('a') return {b = function() return require('b') end}");
    scratch_write("lib/b.lua", "return 'b'");
    small_game_script(
        "main", "function s.start() print(require('lib.a') == require('lib/a'), require('lib.a').b()) end");
    small_game_expect("--frames 1", "a\n"
                                    "true\tb\n");
}

Test(api, volume_pointer_and_text_size) {
    small_game_script("main", "function s.start()\n"
                              "  print(game.volume(), game.volume(0.5), game.volume('music', 2), "
                              "game.volume('master'), input.pointer())\n"
                              "  local width, height = gfx.text_size('one two three')\n"
                              "  local narrow, tall = gfx.text_size('one two three', {width = width / 2})\n"
                              "  print(narrow < width, tall > height)\n"
                              "end");
    small_game_expect("--frames 1", "1.0\t0.5\t1.0\t0.5\t0.0\t0.0\tfalse\n"
                                    "true\ttrue\n");
}

Test(api, components_are_added_and_dropped) {
    small_game_scene("layer 1 { object Box { id = 1 }; object Thing { id = 2 } }");
    small_game_script("extra/more",
                      "function s.init() print('init') end\n"
                      "function s.start(self)\n"
                      "  self:add('sprite', {image = '../things.png', frame_size = {16, 32}, frame = 7,\n"
                      "                      animation = {spin = {frames = {4, 5}, fps = 1}}})\n"
                      "  print(self.width, self.frame)\n"
                      "  self:animate('spin')\n"
                      "  print(self.frame)\n"
                      "  self:add('sound', {name = 'pop', file = '../crunch.wav', volume = 0.5})\n"
                      "  self:play('pop')\n"
                      "end\n"
                      "function s.stop() print('stop') end");
    small_game_script("box", "function s.collide(self, other)\n"
                             "  print('hit', other.id, game.frame())\n"
                             "  self:add('script', {file = 'extra/more.lua'})\n"
                             "  self:drop('script', 'extra/more.lua')\n"
                             "  self:drop('sprite') self:drop('sound') other:drop('collider')\n"
                             "  print(self.width, scene.script_count(), (pcall(self.play, self, 'pop')))\n"
                             "end");
    small_game_script("thing", "function s.update(self)\n"
                               "  if game.frame() == 1 then self:add('collider', {polygon = {{0, 0}, {9, 0}, "
                               "{4, 4}, {9, 9}, {0, 9}}, body = 'sensor'}) end\n"
                               "end");
    small_game_expect("--frames 4", "hit\t2\t1\n"
                                    "init\n"
                                    "16\t7\n"
                                    "4\n"
                                    "stop\n"
                                    "16\t3\tfalse\n");
}
