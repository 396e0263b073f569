/* Editions. editions.mk says which rows the programs in LATER hold back until 2027. */
#include "tests/support/scratch.h"

#define LATER "\"$TROG_BUILD\"/later-edition/"

static void enter_project(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
}

TestSuite(editions, .init = enter_project, .fini = scratch_leave);

static void set_edition(int edition) {
    run_ok("sed -i '/^edition/d' Tiny.TPF; echo 'edition = %d' >> Tiny.TPF", edition);
}

static void expect_fault(const char *command, const char *message) {
    Run result = run("%s", command);
    cr_expect_eq(result.status, 1, "%s", command);
    assert_contains(result.errors, message);
}

/* The first build fills the cache, whose verdict must not serve the other edition. */
static void expect_fault_only_in_2027(const char *file, const char *message) {
    const char *validate = arena_format(scratch_arena(), LATER "trogc validate --strict %s", file);
    run_ok(LATER "trogc build --strict && %s", validate);
    set_edition(2027);
    expect_fault(LATER "trogc build --strict", message);
    expect_fault(validate, message);
    set_edition(2026);
    run_ok(LATER "trogc build --strict");
}

Test(editions, a_later_member_is_the_games_own_var) {
    run_ok("echo 'var opacity = 3' >> Objects/Hero.TOF");
    expect_fault_only_in_2027("Objects/Hero.TOF", "every object already has a member named 'opacity'");
}

Test(editions, a_later_member_is_the_games_own_field) {
    scratch_write("Scripts/happy.lua", "return {collide = function(self, other) other.width = 3 end}");
    expect_fault_only_in_2027("Scripts/happy.lua", "'width' can only be read");
}

Test(editions, a_later_handler_is_the_games_own_name) {
    scratch_write("Scripts/happy.lua", "return {message = 'hello'}");
    expect_fault_only_in_2027("Objects/Hero.TOF", "the handler 'message' is not a function");
}

Test(editions, a_later_rule_is_not_reported) {
    scratch_write("Scripts/happy.lua", "return {updaet = function() end}");
    expect_fault_only_in_2027("Scripts/happy.lua", "[misspelt-handler]");
}

Test(editions, a_later_method_is_unknown_before) {
    scratch_write("Scripts/happy.lua", "return {start = function(self) self:drop('sprite') end}");
    expect_fault(LATER "trogc build", "objects have no method 'drop'");
    set_edition(2027);
    run_ok(LATER "trogc build --strict && " LATER "trogc validate Bin/Tiny_L1.TBF");
}

Test(editions, an_import_keeps_clear_of_its_projects_members) {
    scratch_write("map.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup name='a'>"
                             "<object id='1' type='Spot' x='1' y='1'><properties>"
                             "<property name='opacity' type='int' value='3'/>"
                             "</properties></object></objectgroup></map>");
    run_ok(LATER "trogc import map.tmx --into New && " LATER "trogc import map.tmx --into .");
    assert_contains(scratch_read_text("New/New.TPF"), "\nedition = 2027\n");
    assert_contains(scratch_read_text("New/Scenes/map.TSF"), "var opacity_ = 3");
    assert_contains(scratch_read_text("Scenes/map.TSF"), "var opacity = 3");
    cr_expect_null(strstr(scratch_read_text("Tiny.TPF"), "edition"));
}

Test(editions, an_upgrade_lists_the_names_that_become_built_in) {
    run_ok("echo 'var opacity = 3' >> Objects/Hero.TOF");
    scratch_write("Scripts/happy.lua", "local happy, style = {}, {opacity = 1}\n"
                                       "function happy:start() self.opacity = style.opacity end\n"
                                       "function happy:message() end\n"
                                       "function happy:drop() self.message = 1 end\n"
                                       "return happy\n");
    const char *listed =
        "Scripts/happy.lua:2: 'opacity' is built in from edition 2027 on; give the game's own another name\n"
        "Scripts/happy.lua:3: 'message' is built in from edition 2027 on; give the game's own another name\n"
        "Scripts/happy.lua:4: 'drop' is built in from edition 2027 on; give the game's own another name\n";
    for (int changes = 0; changes <= 1; changes++) {
        Run result = run(LATER "trogc upgrade --edition %s Tiny.TPF", changes ? "" : "--check");
        cr_expect_eq(result.status, 1);
        assert_contains(result.errors, "every object already has a member named 'opacity'");
        assert_contains(result.output, listed);
        cr_expect_null(strstr(result.output, "happy.lua:1:"));
        cr_expect_eq(strstr(scratch_read_text("Tiny.TPF"), "edition = 2027") != NULL, changes);
    }
}

Test(editions, an_upgrade_keeps_comments_encoding_and_line_ends) {
    const char *encode = "sed 's/$/\\r/' | iconv -t UTF-16";
    run_ok("sed 's/^name.*/& # d\303\251j\303\240/; $a # last' Tiny.TPF > old; sed '/^name/a edition = 2027' "
           "old > new");
    run_ok("export LC_ALL=C.UTF-8; cat old | %s > Tiny.TPF; cat new | %s > wanted", encode, encode);
    run_ok("trogc upgrade --edition . && cmp Tiny.TPF wanted && trogc upgrade --edition . && cmp Tiny.TPF "
           "wanted");
}

Test(editions, a_pack_has_the_oldest_version_that_holds_it) {
    const char *show = "trogc build > /dev/null && trogc inspect Bin/Tiny_L1.TBF";
    assert_contains(run_ok("%s", show), "format version 1");
    set_edition(2027);
    assert_contains(run_ok("%s", show), "format version 2");
    run_ok("trogc extract Bin/Tiny_L1.TBF out");
    assert_contains(scratch_read_text("out/Tiny.TPF"), "\nedition = 2027\n");
    set_edition(2026);
    assert_contains(run_ok("%s", show), "format version 1");
}

Test(editions, any_new_field_raises_the_version_of_its_pack) {
    const char *show = LATER "trogc build > /dev/null && trogc inspect Bin/Tiny_L1.TBF";
    assert_contains(run_ok("%s", show), "format version 2");
    assert_contains(run_ok("rm -r Bin; %s", show), "format version 2"); /* from the cache */
    assert_contains(run_ok("sed -i '/^category/d' Objects/*.TOF; %s", show), "format version 1");
}

Test(editions, new_projects_and_the_example_have_the_newest) {
    run_ok("trogc new Fresh && trogc upgrade --edition --check Fresh \"$TROG_ROOT/examples/Quest\"");
}

Test(editions, later_names_reach_the_runtime_only_in_their_edition) {
    scratch_write("Scripts/title.lua", "return {start = function() game.go('Meadow') end}");
    scratch_write("Scripts/meadow.lua", "return {}");
    scratch_write("Scripts/hero.lua",
                  "local hero = {}\n"
                  "function hero.message() print('message') end\n"
                  "function hero.start(self)\n"
                  "    print(self.width, type(self.drop)) self:send('hello')\n"
                  "    self.opacity = self.opacity and 3 or 4 print(self.opacity, rawget(self, 'opacity'))\n"
                  "    game.save() game.quit()\n"
                  "end\n"
                  "return hero\n");
    const char *play = LATER "trogc build >&2 && " LATER "trogplay . --headless --frames 9 --save-dir saves";
    cr_expect_str_eq(run_ok("%s", play), "nil\tnil\n4\t4\n");
    cr_expect_str_eq(run_ok("%s --load 1", play), "nil\tnil\n3\t3\n");
    set_edition(2027);
    cr_expect_str_eq(run_ok("%s", play), "32\tfunction\nmessage\n1.0\tnil\n");
}
