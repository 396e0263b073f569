/* Queries see the same in a scene of any size. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_queries, .init = small_game_enter, .fini = scratch_leave);

/* Each round changes a box in another way, then checks a query against the positions that it has set. */
static const char shuffle[] =
    "local boxes, xs = {}, {}\n"
    "local function place(i) xs[i] = math.random(0, 40) * 20 return xs[i] end\n"
    "local changes = {\n"
    "  function(b, i) b.x = place(i) end,\n"
    "  function(b, i) rawset(b, 'x', place(i)) end,\n"
    "  function(b, i) b.x = b.x + 20 xs[i] = xs[i] + 20 end,\n"
    "  function(b, i) b:drop('collider') b.x = place(i) b:add('collider', {box = {0, 0, 16, 16}}) end,\n"
    "  function(b, i) b:remove() assert(b.x == xs[i]) boxes[i] = scene.spawn('Box', place(i), i * 20) end,\n"
    "  function(b, i) b.x = place(i) scene.overlap(0, 0) assert(math.type(b.x) == 'integer') end,\n"
    "  function(b, i) b.x = 1e12 scene.overlap(0, 0) assert(b.x == 1e12) b.x = place(i) end,\n"
    "  function(b, i) assert(not pcall(function() b.x = nil end) and b.x == xs[i]) end,\n"
    "  function(b, i) assert(rawget(b, 'x') == xs[i]) end,\n"
    "  function(b, i) local copy = {} for k, v in pairs(b) do scene.overlap(0, 0) copy[k] = v end\n"
    "    assert(copy.x == xs[i] and copy.y == i * 20) end,\n"
    "}\n"
    "local function shuffle() for _ = 1, 600 do local i = math.random(#boxes)\n"
    "  changes[math.random(#changes)](boxes[i], i)\n"
    "  local found = scene.overlap(xs[i] + 1, i * 20 + 1, 2, 2)\n"
    "  assert(#found == 1 and found[1] == boxes[i])\n"
    "  assert(scene.raycast(-9, i * 20 + 8, 9000, i * 20 + 8).x == xs[i])\n"
    "end end\n"
    "function s.start(self) if self.boxes then\n"
    "    for i, b in ipairs(self.boxes) do assert(b.x == self.xs[i]) end print('loaded') game.quit() return "
    "end\n"
    "  for i = 1, COUNT do boxes[i] = scene.spawn('Box', place(i), i * 20) end\n"
    "  self.boxes, self.xs = boxes, xs shuffle() game.save() end\n"
    "function s.update() shuffle() print('right') end";

Test(script_queries, queries_see_what_any_script_has_just_set) {
    for (int count = 3; count <= 300; count *= 100) {
        small_game_script("main", arena_format(scratch_arena(), "local COUNT = %d %s", count, shuffle));
        small_game_expect("--frames 2", "right\nright\n");
        small_game_expect("--frames 2 --load 1", "loaded\n");
    }
}

Test(script_queries, a_move_that_is_tried_and_taken_back_leaves_no_trace) {
    small_game_script("main", "local box function s.start() box = scene.spawn('Box', 700, 700) end\n"
                              "function s.update() if game.frame() == 1 then\n"
                              "  box.x = 5000 scene.overlap(box) box.x = 700\n"
                              "else print(#scene.overlap(701, 701, 2, 2)) end end");
    small_game_expect("--frames 3", "1\n1\n");
}

Test(script_queries, a_removed_object_can_be_emptied) {
    small_game_script("main", "function s.start() local box = scene.spawn('Box', 1, 2) box:remove()\n"
                              "  while next(box) do box[next(box)] = nil end print(rawget(box, 'x')) end");
    small_game_expect("--frames 1", "nil\n");
}
