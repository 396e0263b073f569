/* Runs the tests in browser/, which drive the editor's page in Chromium, or in Firefox if TROG_BROWSER says
 * so. */
#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

TestSuite(editor_browser, .init = scratch_enter, .fini = scratch_leave);

static void run_in_browser(const char *script) {
    if (!string_equal(os_environment("TROG_VARIANT"), "release")) {
        cr_skip_test("the browser tests run in the release variant only");
    }
    require_program("node");
    if (string_equal(os_environment("TROG_BROWSER"), "firefox")) {
        require_tool(run("command -v firefox-esr || command -v firefox").status == 0, "firefox");
    } else {
        require_tool(run("command -v chromium || command -v chromium-browser").status == 0, "chromium");
    }
    require_tool(os_exists(repository_path("build/node/installed")),
                 "the npm packages (`make node-packages`)");
    Run result = run("node \"$TROG_ROOT/tests/editor/browser/%s\"", script);
    cr_assert_eq(result.status, 0, "%s%s", result.output, result.errors);
}

Test(editor_browser, makes_a_scene_and_plays_it) {
    run_in_browser("make_scene.js");
}

Test(editor_browser, edits_existing_files_safely) {
    run_in_browser("existing_files.js");
}

Test(editor_browser, paints_hexagons_and_diamonds) {
    run_in_browser("staggered.js");
}

Test(editor_browser, loses_no_work) {
    run_in_browser("keeping_work.js");
}

Test(editor_browser, puts_things_where_they_were_meant) {
    run_in_browser("placing.js");
}

Test(editor_browser, leads_to_problems_and_makes_valid_files) {
    run_in_browser("problems_and_new_files.js");
}

Test(editor_browser, passes_input_on_to_the_game) {
    run_in_browser("game_input.js");
}

Test(editor_browser, shows_and_overrides_what_is_inherited) {
    run_in_browser("base_types.js");
}

Test(editor_browser, moves_deletes_and_adds_files_and_edits_scripts) {
    run_in_browser("files_and_scripts.js");
}

Test(editor_browser, paints_terrains) {
    run_in_browser("terrains.js");
}

Test(editor_browser, previews_motion_light_and_sound) {
    run_in_browser("previews.js");
}

Test(editor_browser, goes_from_a_new_project_to_an_exported_game) {
    run_in_browser("whole_game.js");
}
