/* Slots as scripts see them, stored values, and saves whose scene, level or project has a new name. */
#include "tests/runtime/script/small_game.h"

#include <sqlite3.h>

#include "base/platform/os.h"

#define DATABASE "saves/saves.sqlite"

TestSuite(game_slots, .init = small_game_enter, .fini = scratch_leave);

/* Main's script does this at each step; `n` counts them from 1. */
static void each_step(const char *body) {
    small_game_script(
        "main",
        arena_format(scratch_arena(), "function s.update(self) local n = game.frame() + 1\n%s\nend", body));
}

static void use_new_edition(void) {
    run_ok("echo 'edition = 2027' >> Small.TPF");
}

static sqlite3 *open_and_run(const char *statements) {
    sqlite3 *connection;
    cr_assert_eq(sqlite3_open(DATABASE, &connection), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(connection, statements, NULL, NULL, NULL), SQLITE_OK);
    return connection;
}

#define LIST_SLOTS                                                                               \
    "local function list() local words = {}\n"                                                   \
    "  for _, save in ipairs(game.saves()) do\n"                                                 \
    "    words[#words + 1] = ('%q=%s'):format(save.slot, save.summary and save.summary.at[1])\n" \
    "  end print(table.concat(words, ' ')) end\n"

Test(game_slots, slots_are_listed_newest_first_and_deleted) {
    each_step(LIST_SLOTS
              "if n == 1 then game.save(1, {at = {'inn'}}) game.save('02') end\n"
              "if n == 2 then game.save('auto', {at = {'cave'}}) end\n"
              "if n == 3 then game.save(1, {at = {'keep'}}) end\n"
              "if n == 5 then game.delete_save('auto') game.delete_save('none') end\n"
              "if n == 6 then game.delete_save(1) game.save(1) game.save(7) game.delete_save(7) end\n"
              "if n >= 3 then list() end\n"
              "if n == 5 or n == 7 then print(game.has_save('auto'), game.can_load('auto')) end");
    small_game_expect("--frames 7", "1=keep \"auto\"=cave \"02\"=nil\n"
                                    "1=keep \"auto\"=cave \"02\"=nil\n"
                                    "1=keep \"02\"=nil\nfalse\tfalse\n"
                                    "1=nil \"02\"=nil\n"
                                    "1=nil \"02\"=nil\nfalse\tfalse\n");
}

Test(game_slots, asking_and_deleting_create_nothing) {
    each_step("game.delete_save(1) print(#game.saves(), game.can_load(2), game.stored('a', 5))");
    small_game_expect("--frames 1", "0\tfalse\t5\n");
    cr_assert_not(os_exists("saves"));
}

Test(game_slots, what_cannot_be_kept_is_refused_at_its_line) {
    const char *const cases[][2] = {
        {"game.save(1, {a = {print}})", "summary.a[1] holds a function"},
        {"game.save(1, {('x'):rep(70000)})", "more than 64 KiB"},
        {"game.store('best', {by = self})", "game.store.best.by holds"},
        {"game.store('a', ('x'):rep(17 << 20))", "more than 16 MiB"},
        {"game.save('\\1stored')", "kept for game.store"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        each_step(cases[index][0]);
        Run played = small_game_run("--frames 1");
        cr_assert_eq(played.status, 1);
        assert_contains(played.errors, "main.lua:2");
        assert_contains(played.errors, cases[index][1]);
    }
    each_step("game.save(('a b'):gsub(' ', '_')) print(game.has_save('a_b'))");
    small_game_expect("--frames 1", "true\n");
}

/* Leaves the slots "good", "damaged", "gone", whose scene is no more, and "fails", whose scene cannot start.
 */
static void write_slots_of_each_kind(void) {
    each_step("game.vars.coins = 7 game.save('good') game.save('damaged', {at = {1}}) game.go('Other')");
    small_game_script("other", "function s.update() game.save('gone') game.next_level() end");
    small_game_script("last", "function s.update() game.save('fails') end");
    small_game_expect("--frames 3", "");
    sqlite3_close(open_and_run("UPDATE saves SET record = substr(record, 2) WHERE slot = 'damaged'"));
    run_ok("sed -i /Other/d One.TLF");
    small_game_script("last", "function s.start() print('heard') game.store('a', 1) error('no') end");
}

Test(game_slots, can_load_tries_the_save_and_leaves_no_trace) {
    write_slots_of_each_kind();
    each_step(LIST_SLOTS "for _, slot in ipairs {'good', 'damaged', 'gone', 'fails', 'none'} do\n"
                         "  print(slot, game.has_save(slot), game.can_load(slot)) end\n"
                         "list() print(game.vars.coins, game.stored('a'))");
    Run played = small_game_run("--frames 1");
    cr_assert_str_eq(played.errors, "");
    cr_assert_str_eq(played.output, "good\ttrue\ttrue\ndamaged\ttrue\tfalse\ngone\ttrue\tfalse\n"
                                    "fails\ttrue\tfalse\nnone\tfalse\tfalse\n"
                                    "\"fails\"=nil \"gone\"=nil \"damaged\"=nil \"good\"=nil\n0\tnil\n");
}

Test(game_slots, a_scene_may_ask_about_its_own_save_as_it_starts) {
    small_game_script("main", "function s.start() print(game.can_load(), math.random(1000)) game.save() end");
    const char *first = small_game_run("--frames 1").output;
    cr_assert_eq(strncmp(first, "false", 5), 0, "%s", first);
    small_game_expect("--frames 1", arena_format(scratch_arena(), "true%s", first + 5));
}

Test(game_slots, a_failed_load_lets_play_go_on_from_2027) {
    write_slots_of_each_kind();
    each_step("print(game.load_failed(), game.vars.coins)\n"
              "local slot = ({'none', 'damaged', 'gone', 'fails', 'good'})[n]\n"
              "if slot then game.load(slot) game.delete_save(slot) else print(#game.saves()) end");
    cr_assert_eq(small_game_run("--frames 6").status, 1);
    use_new_edition();
    Run played = small_game_run("--frames 6");
    cr_assert_eq(played.status, 0, "%s", played.errors);
    cr_assert_str_eq(played.output, "false\t0\ntrue\t0\ntrue\t0\ntrue\t0\ntrue\t0\nfalse\t7\n3\n");
    assert_contains(played.errors, "warning[D4]: there is no saved game in slot 'none'");
    assert_contains(played.errors, "warning[D4]: the saved game in slot 'damaged' is damaged");
    assert_contains(played.errors, "warning[D4]: the game was saved in the scene 'Other'");
    assert_contains(played.errors, "last.lua:1");
}

Test(game_slots, stored_values_outlive_slots_and_faults) {
    each_step("if n == 1 then game.save() game.store('best', {9, by = 'Ann'}) game.store('mute', false)\n"
              "  game.store(3, 1.5) game.store('old', 1) end\n"
              "if n == 2 then game.stored('best')[1] = 0 game.store('old', nil) game.load() end\n"
              "if n == 3 then game.delete_save() end\n"
              "if n == 4 then game.store('last', 'words') error('crash') end");
    cr_assert_eq(small_game_run("--frames 4").status, 1);
    each_step(
        "print(game.stored('best')[1], game.stored('best').by, game.stored('mute', true), game.stored(3),\n"
        "  game.stored('old', 'none'), game.stored('last'), #game.saves())");
    small_game_expect("--frames 1", "9\tAnn\tfalse\t1.5\tnone\twords\t0\n");
}

Test(game_slots, a_stored_table_keeps_its_shape_at_any_depth) {
    const char *make = "local shared = {1.5, 'a\\0b', math.mininteger, [true] = false, [2.5] = -1 // 0.0}\n"
                       "local t = {a = shared, b = shared, [shared] = 2.0} t.self = t\n"
                       "local deep = t for _ = 1, 100000 do deep.next = {} deep = deep.next end\n"
                       "game.store('t', t)";
    each_step(make);
    small_game_expect("--frames 1", "");
    each_step("local t, depth = game.stored('t'), 0\n"
              "print(t.self == t, t.a == t.b, t[t.a], t.a[1], #t.a[2], t.a[3], t.a[true], t.a[2.5])\n"
              "while t.next do t, depth = t.next, depth + 1 end print(depth)");
    small_game_expect("--frames 1", "true\ttrue\t2.0\t1.5\t3\t-9223372036854775808\tfalse\t-inf\n100000\n");
}

static void start_and_step(OpenGame *open) {
    small_game_open(open);
    cr_assert(game_start(open->game, NULL) && game_step(open->game, NULL), "%s",
              records_text(&open->records));
}

Test(game_slots, stored_values_are_written_by_the_end_of_the_step_and_merge) {
    each_step("game.store(n == 1 and 'a' or 'c', n)");
    small_game_build();
    OpenGame open;
    start_and_step(&open);
    each_step("print(game.stored('a'), game.stored('b'), game.stored('c')) game.store('b', 5)");
    small_game_expect("--frames 1", "1\tnil\tnil\n");
    cr_assert(game_step(open.game, NULL));
    small_game_expect("--frames 1", "1\t5\t2\n");
    small_game_close(&open);
}

Test(game_slots, a_locked_database_is_not_an_empty_one) {
    each_step("game.save() game.store('best', 999)");
    small_game_expect("--frames 1", "");
    each_step("if n == 1 then self.best = game.stored('best', 0) end\n"
              "if n == 2 then game.store('best', self.best + 10) game.store('new', 1) return end\n"
              "local list, problem = game.saves()\n"
              "print(game.has_save(), game.can_load(), #list, problem ~= nil, game.stored('best'), "
              "game.stored('new'))");
    small_game_build();
    sqlite3 *other = open_and_run("BEGIN EXCLUSIVE");
    OpenGame open;
    start_and_step(&open);
    cr_assert_eq(open.records.count, 1, "%s", records_text(&open.records));
    cr_assert(open.records.items[0].code == CODE_C1 && open.records.sink.warning_count == 1);
    sqlite3_close(other);
    cr_assert(game_step(open.game, NULL) && game_step(open.game, NULL));
    cr_assert_str_eq(buffer_text(&open.printed),
                     "true\tfalse\t0\ttrue\tnil\tnil\ntrue\ttrue\t1\tfalse\t999\t1\n");
    assert_contains(records_text(&open.records), "'best' is left as it was");
    small_game_close(&open);
}

/* Saves in Other, the second scene of level One; edits the project; and gives what a load then prints. */
static const char *load_after(const char *edit) {
    small_game_script("other",
                      "function s.update(self) game.vars.coins = 7 self.seen = true game.save() end");
    small_game_expect("--scene Other --frames 1", "");
    small_game_script("other", "function s.update(self) print(scene.name, game.vars.coins, self.seen) end");
    run_ok("rm -rf edited && mkdir edited && cp *.* edited && cd edited && %s && trogc build --no-cache",
           edit);
    Run played = run("trogplay edited/" SMALL_GAME_PACK " --headless --save-dir saves --load 1 --frames 1");
    return played.status == 0 ? played.output : strstr(played.errors, "the game was saved");
}

#define RENAME "sed -i 's/\"Other\"/\"Cave\"/' Other.TSF"
#define RENUMBER "sed -i 's/id = 2/id = 9/' Other.TSF"
#define MOVE "sed -i /Other/d One.TLF && echo 'scene = \"Other.TSF\"' >> Two.TLF"
#define NEW_FILE "mv Other.TSF New.TSF && sed -i s/Other.TSF/New.TSF/ *.TLF"
#define WAS "echo 'was = \"Other\"' >> Other.TSF"
#define RENAME_LEVEL "sed -i 's/\"One\"/\"Uno\"/' One.TLF"

Test(game_slots, a_saved_scene_is_found_by_what_it_still_has) {
    const char *const cases[][2] = {
        {RENAME " && " RENUMBER, "Cave"},
        {RENAME " && " NEW_FILE, "Cave"},
        {RENUMBER " && " NEW_FILE, "Other"},
        {RENAME " && " RENUMBER " && " MOVE, "Cave"},
        {MOVE " && " NEW_FILE, "Other"},
        {RENAME " && " RENUMBER " && " WAS " && " MOVE " && " NEW_FILE, "Cave"},
        {RENAME_LEVEL " && " RENAME, "Cave"},
        {RENAME_LEVEL " && echo 'was = \"One\"' >> One.TLF && " RENAME " && " NEW_FILE, "Cave"},
        /* Another scene takes its name; and its id. */
        {"sed -i 's/\"Other\"/\"Main\"/' Other.TSF && sed -i 's/\"Main\"/\"Other\"/' Main.TSF", "Main"},
        {RENAME " && " RENUMBER " && " MOVE " && sed -i 's/id = 1/id = 2/' Main.TSF", "Cave"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        cr_assert_str_eq(load_after(cases[index][0]),
                         arena_format(scratch_arena(), "%s\t7\ttrue\n", cases[index][1]), "%s",
                         cases[index][0]);
    }
}

Test(game_slots, a_save_is_not_laid_over_another_scene) {
    assert_contains(load_after("sed -i /Other/d One.TLF && sed -i 's/id = 1/id = 2/' Main.TSF"),
                    "scene 'Other'");
    assert_contains(load_after("sed -i /Other/d One.TLF && sed -i 's/\"Last\"/\"Other\"/' Last.TSF"),
                    "scene 'Other'");
    assert_contains(load_after(RENAME_LEVEL " && " RENAME " && " NEW_FILE), "level 'One'");
}

static const char *play_in_home(const char *name) {
    small_game_build();
    return run_ok("XDG_DATA_HOME=$PWD/home trogplay Bin/%s_L1.TBF --headless --frames 1", name);
}

Test(game_slots, a_renamed_game_takes_over_a_copy_of_its_saves) {
    each_step("game.save('old') game.store('best', 9)");
    play_in_home("Small");
    Bytes before = scratch_read("home/troglodyte/Small/saves.sqlite");
    run_ok("sed -i 's/^name = .*/name = \"Big\"; was = \"Tiny\"; was = \"Small\"/' Small.TPF");
    each_step(LIST_SLOTS "list() print(game.can_load('old'), game.stored('best'))");
    cr_assert_str_eq(play_in_home("Big"), "\"old\"=nil\ntrue\t9\n");
    cr_assert_not(os_exists("home/troglodyte/Big"));
    each_step(LIST_SLOTS "list() print(game.stored('best')) game.delete_save('old')");
    play_in_home("Big");
    cr_assert_str_eq(play_in_home("Big"), "\n9\n");
    cr_assert_str_eq(run_ok("ls home/troglodyte/Big"), "saves.sqlite\n");
    cr_assert(bytes_equal(scratch_read("home/troglodyte/Small/saves.sqlite"), before));
}
