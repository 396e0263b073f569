/* The checker of whole games: what it finds, what it leaves alone, its cache, and its list of names. */
#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "tests/support/scratch.h"
#include "trogc/compile/compile.h"

TestSuite(flow, .init = scratch_enter, .fini = scratch_leave);

#define SCENE_START "troglodyte scene 2\norientation = top_down\ngrid = 16\nblock = 16 16\n"

static CompileResult result;

/* Two types that follow s.lua. */
static void write_game(const char *script) {
    scratch_write(
        "G.TPF", "troglodyte project 2\nname = \"G\"\nedition = 2027\nscreen = 320 180\nlevel = \"L.TLF\"\n");
    scratch_write("L.TLF", "troglodyte level 2\nname = \"L\"\nscene = \"Main.TSF\"\n");
    scratch_write("Main.TSF", SCENE_START
                  "id = 1\nname = \"Main\"\nuse Bird = \"Bird.TOF\"\nuse Rock = \"Rock.TOF\"\n"
                  "layer 1 {\nobject Bird { id = 1; name = \"bird\"; at = 0 0; var to = \"Main\" }\n"
                  "object Rock { id = 2; at = 9 9 }\n}\n");
    scratch_write(
        "Bird.TOF",
        "troglodyte object 2\nname = \"Bird\"\nvar lift = 2\nvar to = \"none\"\nscript \"s.lua\"\n");
    scratch_write("Rock.TOF", "troglodyte object 2\nname = \"Rock\"\nvar to = \"\"\nscript \"s.lua\"\n");
    scratch_write("s.lua", script);
}

static const char *check_with(CompileOptions options) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics diagnostics = diagnostic_list_scope(&records, CODE_D2);
    compile_result_free(&result);
    compile(&options, &result, &diagnostics);
    const char *text = records_text(&records);
    diagnostic_list_free(&records);
    return text;
}

static const char *check(const char *project) {
    return check_with((CompileOptions){.path = project});
}

static char *read_data(const char *name) {
    return arena_string(scratch_arena(), scratch_read_text(repository_path(
                                             arena_format(scratch_arena(), "tests/trogc/flow/%s", name))));
}

/* Cuts off what comes before the separator, or all that is left. */
static char *cut(char **rest, const char *separator) {
    char *start = *rest;
    char *end = start ? strstr(start, separator) : NULL;
    *rest = end ? end + strlen(separator) : NULL;
    if (end) {
        *end = '\0';
    }
    return start;
}

static const char *with_line_ends(char *text) {
    const char *joined = cut(&text, "\\n");
    while (text) {
        joined = arena_format(scratch_arena(), "%s\n%s", joined, cut(&text, "\\n"));
    }
    return joined;
}

static const char *replace_in(const char *file, const char *right, const char *wrong) {
    const char *text = scratch_read_text(file);
    const char *place = strstr(text, right);
    cr_assert_not_null(place, "%s has no '%s'", file, right);
    scratch_write(file, arena_format(scratch_arena(), "%.*s%s%s", (int)(place - text), text, wrong,
                                     place + strlen(right)));
    return text;
}

Test(flow, the_example_needs_no_allowance) {
    run_ok(
        "cp -R \"$TROG_ROOT\"/examples/Quest/. . && trogc validate --strict && ! grep -rI 'trogc: allow' .");
}

Test(flow, mistakes_in_quest_are_found) {
    run_ok("cp -R \"$TROG_ROOT\"/tests/frozen/quest/source-2/. . && echo 'edition = 2027' >> Quest.TPF");
    cr_assert_str_eq(check("Quest.TPF"), "");
    char *lines = read_data("mistakes.txt");
    size_t count = 0;
    for (char *line = NULL; (line = cut(&lines, "\n"));) {
        if (line[0] == '#' || line[0] == '?' || line[0] == '\0') {
            continue;
        }
        const char *rule = arena_format(scratch_arena(), ": %s: ", cut(&line, " | "));
        const char *file = cut(&line, " | ");
        const char *right = with_line_ends(cut(&line, " | "));
        const char *wrong = with_line_ends(line);
        const char *before = replace_in(file, right, wrong);
        const char *findings = check("Quest.TPF");
        cr_expect_not_null(strstr(findings, rule), "%s: '%s' gave:\n%s", file, wrong, findings);
        scratch_write(file, before);
        count++;
    }
    cr_assert_gt(count, 250);
    compile_result_free(&result);
}

Test(flow, awkward_scripts_build_and_play) {
    char *scripts = read_data("awkward.txt");
    cut(&scripts, "\n-- == ");
    cr_assert_not_null(scripts);
    while (scripts) {
        const char *script = arena_format(scratch_arena(), "-- %s\n", cut(&scripts, "\n-- == "));
        write_game(script);
        Run played = run("trogc build --strict && trogplay . --headless --frames 5");
        cr_expect_eq(played.status, 0, "%s%s", script, played.errors);
    }
}

Test(flow, edition_2026_gets_no_new_finding) {
    write_game("return { update = function(self) self.vx = self.sped * 2; self.flipx = true end }");
    assert_contains(check("G.TPF"), "nil-value");
    replace_in("G.TPF", "edition = 2027\n", "");
    cr_assert_str_eq(check("G.TPF"), "");
    compile_result_free(&result);
}

Test(flow, a_library_answers_only_for_what_is_sure_to_run) {
    write_game("return { start = function() require('lib').add(1) end }");
    scratch_write("lib.lua",
                  "pcall(function() require('debug') end)\n"
                  "return { add = function(n) if math.random() > n then io.write(n) end end,\n"
                  "  now = function() return os.time() end, fast = function() require('lpeg') end }");
    cr_assert_str_eq(check("G.TPF"), "");
    replace_in("s.lua", "add", "now");
    assert_contains(check("G.TPF"), "lib.lua:3:27: undefined-global");
    replace_in("s.lua", "now", "fast");
    assert_contains(check("G.TPF"), "lib.lua:3:68: missing-file");
    compile_result_free(&result);
}

Test(flow, findings_are_cached_until_something_that_they_depend_on_changes) {
    write_game("return { update = function(self) self.flipx = self.to end }");
    const char *first = check("G.TPF");
    assert_contains(first, "unread-field");
    cr_assert(result.checked_scripts_afresh);
    replace_in("Main.TSF", "at = 9 9", "at = 8 8");
    cr_assert_str_eq(check("G.TPF"), first);
    cr_assert_not(result.checked_scripts_afresh);
    replace_in("s.lua", "self.flipx = self.to", "self.vx = #self.to");
    cr_assert_str_eq(check("G.TPF"), "");
    replace_in("Rock.TOF", "var to", "var of");
    assert_contains(check("G.TPF"), "nil-value");
    compile_result_free(&result);
}

static const char *uses_of(const char *name) {
    const char *text = "";
    for (size_t index = 0; index < result.name_uses.count; index++) {
        const NameUse *use = &result.name_uses.items[index];
        if (string_equal(use->name, name)) {
            text =
                arena_format(scratch_arena(), "%s[%s:%u%s from %s:%u:%u+%u%s%s]", text,
                             path_name(result.files.items[use->used.file]), use->used.line,
                             use->is_spelt_out ? "" : " computed",
                             path_name(result.files.items[use->written.file]), use->written.line,
                             use->written.column, use->written.length, use->holder == NO_FILE ? "" : " of ",
                             use->holder == NO_FILE ? "" : path_name(result.files.items[use->holder]));
        }
    }
    return text;
}

Test(flow, uses_of_names_are_listed_in_any_edition_and_in_code_that_never_runs) {
    write_game("local function go(name) game.go(name) end\n"
               "local function unused() if false then scene.find('bird').lift = 1 end end\n"
               "local looks = { Rock = 1 }\n"
               "return { start = function(self) go('Main') print(looks[self.type], game.vars.score) end,\n"
               "  update = function(self) if self.type == 'Bird' then game.go(self.to) end "
               "scene.all(tostring(1)) end }");
    replace_in("G.TPF", "edition = 2027\n", "var score = 0\n");
    check_with((CompileOptions){.path = "G.TPF", .lists_name_uses = true});
    cr_assert(result.has_all_name_uses);
    assert_contains(uses_of("Main"), "[s.lua:1 from s.lua:4:36+6]");
    assert_contains(uses_of("Main"), "[s.lua:5 from Main.TSF:10:57+6]");
    cr_assert_str_eq(uses_of("bird"), "[s.lua:2 from s.lua:2:50+6]");
    cr_assert_str_eq(uses_of("lift"), "[s.lua:2 from s.lua:2:58+4 of Bird.TOF]");
    cr_assert_str_eq(uses_of("score"), "[s.lua:4 from s.lua:4:78+5 of G.TPF]");
    cr_assert_str_eq(uses_of("Rock"), "[s.lua:4 from s.lua:3:17+4]");
    cr_assert_str_eq(uses_of("Bird"), "[s.lua:5 from s.lua:5:43+6]");
    assert_contains(uses_of(NULL), "[s.lua:5 computed");
    compile_result_free(&result);
}
