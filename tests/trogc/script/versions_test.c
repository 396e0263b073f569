/* The version that a pack gets from what its scripts use. */
#include "tests/runtime/script/small_game.h"

#include "formats/api/script_api.h"

TestSuite(script_versions, .init = small_game_enter, .fini = scratch_leave);

/* What the players of version 1 have in the libraries. */
static const char first_members[] =
    " "
    "camera.follow camera.to_scene camera.to_screen camera.x camera.y camera.zoom game.frame game.go "
    "game.has_save game.load game.next_level game.pause game.pop game.push game.quit game.resume "
    "game.run game.save game.save_failed game.vars game.video game.volume game.wait gfx.height gfx.rect "
    "gfx.sprite gfx.text gfx.text_size gfx.width input.down input.pointer input.pressed input.released "
    "scene.all scene.find scene.get scene.id scene.name scene.object_count scene.overlap scene.raycast "
    "scene.script_count scene.set_tile scene.spawn scene.tile ";

Test(script_versions, every_later_row_has_a_version_or_an_edition) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        const ApiMember *library = script_api_find("_G", member->owner);
        if (library && library->help) {
            const char *name = arena_format(scratch_arena(), " %s.%s ", member->owner, member->name);
            cr_expect_eq(strstr(first_members, name) == NULL, member->pack_version > 1 || member->since > 0,
                         "%s", name);
        }
    }
}

/* Of the first level. The cache is on, so the other scripts' facts come from there. */
static int version_with(const char *lua) {
    small_game_script("thing", arena_format(scratch_arena(), "function s.helper(self, other) %s end", lua));
    run_ok("trogc build");
    return scratch_read(SMALL_GAME_PACK).data[8];
}

Test(script_versions, what_older_players_lack_needs_version_2) {
    static const char *const scripts[] = {
        "gfx.line(0, 0, 1, 1)",
        "local g = game; local keep = g.store; keep('a', 1)",
        "print(scene.width)",
        "print(input.down('left', 2))",
        "print(input.pressed('left', other))",
        "camera.follow(self, {lag = 1})",
        "game.save(1, {})",
        "gfx.rect(0, 0, 1, 1, {fill = false})",
        "local style = {world = true}; gfx.text('a', 0, 0, style)",
        "other:play('crunch', {pitch = 2})",
        "self:stop({fade = 1})",
        "self:add('light', {radius = 4})",
        "other:add('collider', {box = {0, 0, 1, 1}, group = 'a'})",
        "self.tint = '#f00'",
    };
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        cr_expect_eq(version_with(scripts[index]), 2, "%s", scripts[index]);
    }
}

Test(script_versions, what_they_can_play_stays_at_version_1) {
    cr_expect_eq(version_with("gfx.rect(0, 0, 1, 1, {color = '#ff0000', opacity = 1}) print('#one')\n"
                              "gfx.text('a', 0, 0, {width = 9}) camera.follow(self, 0.1)\n"
                              "self:play('crunch', 1) other:play('walk', {speed = 2}) other:add('name')\n"
                              "self:add('collider', {box = {0, 0, 1, 1}}) print(input.down('left', nil))"),
                 1);
}

Test(script_versions, a_function_of_the_games_own_needs_no_newer_player) {
    small_game_script("main", "function s.helper() gfx.line(0, 0, 1, 1, {world = true}) end");
    cr_expect_eq(version_with(""), 2);
    cr_expect_eq(version_with("print(1)"), 2);
    cr_expect_eq(version_with("function gfx.line() end"), 1);
}

Test(script_versions, a_pack_of_version_1_starts_without_the_later_names) {
    small_game_script("main", "function s.start()\n"
                              "  game.data, camera.shake = game.data or {}, (camera.shake or 0) + 1\n"
                              "  scene.width, input.text = scene.width or 7, (input.text or '') .. 'a'\n"
                              "  game.data.coins = 2\n"
                              "  print(game.data.coins, camera.shake, scene.width, input.text)\n"
                              "end");
    small_game_expect("--frames 1", "2\t1\t7\ta\n");
}
