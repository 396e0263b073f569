/* The `input` table, as a script sees it when an input file plays. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_input, .init = small_game_enter, .fini = scratch_leave);

static void add_to_project(const char *lines) {
    scratch_write("Small.TPF",
                  arena_format(scratch_arena(), "%s%s\n", scratch_read_text("Small.TPF"), lines));
}

/* Its recording must give the same again. */
static void expect_play(const char *input, const char *output) {
    scratch_write("a.input", input);
    run_ok("rm -rf again; mkdir -p saves; cp -r saves again");
    small_game_expect("--input a.input --record b.input --force", output);
    cr_expect_str_eq(run_ok("trogplay . --headless --save-dir again --input b.input"), output);
}

Test(script_input, each_player_has_values_of_their_own) {
    small_game_script("main", "function s.update() print(input.axis('left', 'right', 1), "
                              "input.axis('left', 'right', 2), input.value('right'), "
                              "input.pressed('right', 2), input.down('right', 1), input.players()) end");
    expect_play("1 right@2=0.5\n2 left=0.25 right@2=0.1\n3 +right -right@2\n4 end\n",
                "0.0\t0.0\t0.0\tfalse\tfalse\t1\n"
                "0.0\t0.5\t0.5\ttrue\tfalse\t2\n"
                "-0.25\t0.1\t0.1\tfalse\tfalse\t2\n"
                "0.75\t0.0\t1.0\tfalse\ttrue\t2\n");
}

Test(script_input, a_second_player_takes_keys_from_the_first_and_may_get_the_first_pad) {
    add_to_project("player 2 { action left = \"Left\" }\npads = 2");
    small_game_script("main",
                      "function s.start() print(input.players(), table.concat(input.keys('left'), ' '), "
                      "table.concat(input.keys('left', 2), ' ')) end\n"
                      "function s.update() print(input.down('left', 1), input.down('left', 2)) end");
    expect_play("0 key Left down\n1 key Left up key A down\n2 key A up key pad:dpleft down\n3 end\n",
                "2\tA pad:dpleft pad:leftx-\tLeft pad:dpleft pad:leftx-\n"
                "false\ttrue\ntrue\tfalse\nfalse\ttrue\n");
}

Test(script_input, text_the_wheel_and_the_last_key_last_one_step) {
    small_game_script("main", "function s.update() print(input.text(), input.wheel(), input.last_key()) end");
    expect_play("0 text \"Zo\xc3\xab #\"\"1\" text +x wheel 2 wheel -5\n1 key enter\n3 end\n",
                "Zo\xc3\xab #\"1+x\t-3\tnil\n\t0\tReturn\n\t0\tnil\n");
}

Test(script_input, a_typed_p_does_not_pause_but_escape_does) {
    small_game_script("main", "function s.update() print(game.frame(), input.text()) end");
    expect_play("0 key P text p\n1 key Escape\n4 end\n", "0\tp\n1\t\n");
}

Test(script_input, the_devices_are_known_before_the_game_starts) {
    small_game_script("main", "local function show() print(input.keys('up')[2], input.bound('up')[2], "
                              "input.label('w'), input.players(), game.fullscreen()) end\n"
                              "function s.start() show(); game.fullscreen(false) end\n"
                              "s.update = show");
    expect_play("label W Z\nplayers 3\nfullscreen on\n1 label W , players 1 fullscreen on\n2 end\n",
                "Z\tW\tZ\t3\ttrue\nZ\tW\tZ\t3\tfalse\n,\tW\t,\t1\ttrue\n");
}

Test(script_input, a_binding_is_kept_until_the_projects_is_asked_back) {
    small_game_script("main", "function s.start() print(table.concat(input.keys('jump'), ' '), "
                              "input.keys('jump', 2)[1]) end\n"
                              "function s.update()\n"
                              "  if input.pressed('jump') then print('jump', game.frame()) end\n"
                              "  if input.released('jump') then print('landed', game.frame()) end\n"
                              "  if input.last_key() == 'K' then input.bind('jump', 'k', {'pad:b'}) end\n"
                              "  if input.last_key() == 'L' then input.bind('jump', 'L', 2) end\n"
                              "  if input.last_key() == 'R' then input.bind('jump') end\n"
                              "end");
    /* Space is still held when it stops being jump's, and the press of K that binds it is no jump. */
    expect_play("0 key Space down\n1 key K\n3 key Z\n4 key K\n5 key L\n6 end\n",
                "Space Z pad:a\tpad:a\njump\t0\nlanded\t2\njump\t4\nlanded\t4\n");
    expect_play("0 key Space\n1 key K\n2 key R\n3 end\n", "K pad:b\tL\njump\t1\nlanded\t1\n");
    expect_play("0 end\n", "Space Z pad:a\tL\n");
}

Test(script_input, wrong_keys_and_players_are_named) {
    small_game_script("main",
                      "function s.start()\n"
                      "  for _, call in ipairs{{input.bind, 'jump', 'Spcae'}, {input.value, 'jump', 5},\n"
                      "      {input.bind, 'jump', false}, {input.down, 'jump', 0}} do\n"
                      "    print(select(2, pcall(table.unpack(call))))\n"
                      "  end\n"
                      "end");
    Run played = small_game_run("--frames 1");
    assert_contains(played.output, "no key or button 'Spcae'; did you mean 'Space'?");
    assert_contains(played.output, "a player from 1 to 4 expected, got 5");
    assert_contains(played.output, "a name expected, got false)\nfalse\n");
    add_to_project("edition = 2027");
    assert_contains(small_game_run("--frames 1").output, "a player from 1 to 4 expected, got 0");
}

Test(script_input, an_action_may_be_named_like_a_players) {
    add_to_project("action \"slot@2\" = \"2\"");
    small_game_script("main",
                      "function s.update() print(input.value('slot@2', 1), input.value('slot@2', 3)) end");
    expect_play("0 +slot@2\n1 slot@2@3=0.5\n2 end\n", "1.0\t0.0\n1.0\t0.5\n");
}

Test(script_input, renaming_an_action_keeps_its_players_and_values) {
    add_to_project("action fire = \"F\"\nplayer 2 { action fire = \"G\" }");
    scratch_write("Tests/a.input", "1 +fire@2 fire=0.5 -fire@3=0.25 text +fire\n");
    run_ok("trogc rename action fire 'big gun' && trogc rename action 'big gun' shoot && trogc build");
    cr_expect_str_eq(scratch_read_text("Tests/a.input"),
                     "1 +\"shoot\"@2 \"shoot\"=0.5 -\"shoot\"@3=0.25 text +fire\n");
}

Test(script_input, exploring_reaches_every_kind_of_input) {
    small_game_script("main", "function s.update() input.pressed('pause')\n"
                              "  local lean = input.value('up', 3)\n"
                              "  if lean > 0 and lean < 1 then error('leant') end\n"
                              "  if input.wheel() < 0 then error('turned') end\n"
                              "  if input.text():find('[\\128-\\255]') then error('typed') end\n"
                              "  if input.last_key() == 'Backspace' then error('erased') end\n"
                              "end");
    Run explored = run("trogc test --explore 30000");
    const char *const faults[] = {"leant", "turned", "typed", "erased"};
    const char *replayed =
        run("trogc build; for file in Tests/*.input; do trogplay . --headless --input $file; done").errors;
    for (size_t index = 0; index < sizeof faults / sizeof faults[0]; index++) {
        assert_contains(explored.errors, faults[index]);
        assert_contains(replayed, faults[index]);
    }
}
