/* A script's functions as methods of its objects, and positions as entries of their tables. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_methods, .init = small_game_enter, .fini = scratch_leave);

static void expect_of_boss(const char *body, const char *expected) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"boss\"; at = 5 6 }; object Box { id = 8 } }");
    small_game_script("thing",
                      "function s:hurt(n) print('hurt', self.id, n) return n end function s:start() end");
    small_game_script(
        "main",
        arena_format(scratch_arena(), "function s.start()\nlocal boss = scene.find('boss')\n%s\nend", body));
    small_game_expect("--frames 1", expected);
}

Test(script_methods, any_expression_can_be_the_receiver) {
    expect_of_boss("boss:hurt(1)\nscene.get(7):hurt(2)\nlocal all = {boss}\nall[1]\n  : --[[ ]] hurt\n'3'\n"
                   "local function tail() return boss:hurt(4) end\nprint(tail())\n"
                   "setmetatable(boss, {})\nboss:hurt(5)",
                   "hurt\t7\t1\nhurt\t7\t2\nhurt\t7\t3\nhurt\t7\t4\n4\nhurt\t7\t5\n");
}

Test(script_methods, a_script_can_test_for_a_method) {
    expect_of_boss("for _, each in ipairs(scene.all()) do\nif each.hurt then\neach:hurt(1)\nend\n"
                   "local _ = each.hurt\nand\neach:hurt(2)\nend",
                   "hurt\t7\t1\nhurt\t7\t2\n");
}

Test(script_methods, comments_and_strings_make_no_method) {
    expect_of_boss("-- self:hurt()\n--[[ other:hurt() ]]\nprint('self:hurt()', [[self:hurt()]], boss.hurt)",
                   "self:hurt()\tself:hurt()\tnil\n");
}

Test(script_methods, a_call_on_something_else_leaves_a_field_unset) {
    expect_of_boss(
        "local timer = {}\nfunction timer:start() print(boss.start) end\ntimer:start()\nprint(boss.start)",
        "nil\nnil\n");
}

Test(script_methods, positions_are_entries_to_pairs_next_rawget_and_rawset) {
    expect_of_boss(
        "local function show() local all = {}\n"
        "for key, value in pairs(boss) do all[#all + 1] = key .. '=' .. value end\n"
        "print(table.concat(all, ' '), rawget(boss, 'x'), rawget(boss, 'vy'), rawget(boss, 'id')) end\n"
        "show() boss.vx = 3 rawset(boss, 'x', 9) boss.z = 1 show() print(next(boss, 'x'))\n"
        "print(pcall(rawset, boss, 'y', 'up'))\n"
        "boss:remove() for key in pairs(boss) do boss[key] = nil end print(boss.z, boss.x)",
        "worth=1 x=5.0 y=6.0\t5.0\tnil\tnil\nvx=3 vy=0.0 worth=1 x=9 y=6.0 z=1\t9\t0.0\tnil\ny\t6.0\n"
        "false\t'y' must be a finite number, not the string 'up'\nnil\t9\n");
}
