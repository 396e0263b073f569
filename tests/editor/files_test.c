/* Nothing is lost or overwritten, and nothing outside the project is touched. */
#include <signal.h>

#include "tests/editor/session.h"

TestSuite(editor_files, .init = session_start, .fini = session_end);

#define LIST_FILES "find . -name .trog -prune -o -type f -printf '%%p %%s %%i %%T@\\n' | sort"
#define FRAME "{'file': '" MEADOW "', 'view': {'width': 512, 'height': 256, 'x': 256, 'y': 128, 'zoom': 1}}"

static const char *picture(void) {
    Status status = ask("frame", FRAME);
    cr_assert_eq(status, STATUS_OK, "%s", reply_string("error"));
    return arena_string(scratch_arena(),
                        json_string_value(json_object_get(json_object_get(reply, "frame"), "data")));
}

Test(editor_files, opening_playing_and_saving_touch_no_file) {
    const char *before = run_ok(LIST_FILES);
    must("open", MEADOW);
    picture();
    must("play", MEADOW);
    cr_assert_str_eq(reply_string("scene"), "Meadow");
    cr_assert_eq(ask("link", "{'command': 'set', 'options': {'id': 1, 'field': 'x', 'value': 99}}"),
                 STATUS_OK);
    cr_assert_eq(ask("link", "{'command': 'step', 'options': {'count': 5}}"), STATUS_OK);
    must("check", MEADOW);
    cr_assert(reply_is("succeeded"));
    must("save", MEADOW);
    cr_assert_str_eq(run_ok(LIST_FILES), before);
}

Test(editor_files, the_picture_follows_edits_and_outlives_its_viewer) {
    run_ok("echo 'not Lua' > Scripts/meadow.lua");
    must("open", MEADOW);
    const char *first = picture();
    edit(MEADOW, MOVE_HERO);
    const char *moved = picture();
    cr_assert_str_neq(moved, first);
    cr_assert_eq(kill(editor.viewer.client.process.id, SIGKILL), 0);
    cr_assert_str_eq(picture(), moved);
    must("undo", MEADOW);
    cr_assert_str_eq(picture(), first);
}

Test(editor_files, a_game_that_crashes_can_be_played_again) {
    must("play", MEADOW);
    cr_assert_eq(kill(editor.game.client.process.id, SIGKILL), 0);
    cr_assert_eq(ask("link", "{'command': 'status'}"), STATUS_GONE);
    must("play", MEADOW);
}

Test(editor_files, a_changed_file_is_overwritten_only_when_asked) {
    edit(MEADOW, MOVE_HERO);
    run_ok("echo '# theirs' >> " MEADOW);
    cr_assert_eq(ask_about("save", MEADOW), STATUS_CONFLICT);
    assert_contains(scratch_read_text(MEADOW), "# theirs");
    must("revert", MEADOW);
    assert_contains(unsaved_text(MEADOW), "# theirs");
    must("undo", MEADOW);
    run_ok("rm " MEADOW);
    cr_assert_eq(ask_about("save", MEADOW), STATUS_CONFLICT);
    cr_assert_eq(ask("save", "{'file': '" MEADOW "', 'overwrite': true}"), STATUS_OK);
    assert_contains(scratch_read_text(MEADOW), "at = 64 96");
    cr_assert_eq(ask("create", "{'file': '" MEADOW "', 'record': {}}"), STATUS_CONFLICT);
}

Test(editor_files, a_file_without_edits_follows_the_disk) {
    must("open", MEADOW);
    run_ok("echo '# theirs' >> " MEADOW);
    cr_assert_eq(ask("status", "{}"), STATUS_OK);
    assert_contains(unsaved_text(MEADOW), "# theirs");
}

Test(editor_files, an_undone_reload_still_asks_in_the_next_run) {
    must("open", MEADOW);
    run_ok("echo '# theirs' >> " MEADOW);
    must("open", MEADOW);
    must("undo", MEADOW);
    cr_assert(reply_is("conflict"));
    editor_close(&editor, &diagnostics);
    session_open();
    cr_assert_eq(ask_about("save", MEADOW), STATUS_CONFLICT);
    assert_contains(scratch_read_text(MEADOW), "# theirs");
}

Test(editor_files, the_picture_does_without_what_is_faulty) {
    must("open", MEADOW);
    const char *whole = picture();
    run_ok("rm Audio/crunch.wav Scripts/door.lua && echo '{' > Objects/Birdsong.TOF");
    cr_assert_eq(ask("status", "{}"), STATUS_OK);
    cr_assert_str_eq(picture(), whole);
    run_ok("rm Art/ground.png");
    cr_assert_eq(ask("status", "{}"), STATUS_OK);
    cr_assert_str_neq(picture(), whole);
}

Test(editor_files, unsaved_work_comes_back) {
    edit(MEADOW, MOVE_HERO);
    cr_assert_eq(ask_about("close", MEADOW), STATUS_CONFLICT);
    editor_close(&editor, &diagnostics);
    session_open();
    must("open", MEADOW);
    cr_assert(reply_is("dirty") && !reply_is("conflict"));
    editor_close(&editor, &diagnostics);
    run_ok("echo '# theirs' >> " MEADOW " && echo rubbish > .trog/unsaved/other.draft");
    session_open();
    assert_contains(unsaved_text(MEADOW), "at = 64 96");
    cr_assert_eq(ask_about("save", MEADOW), STATUS_CONFLICT);
    cr_assert_eq(ask("close", "{'file': '" MEADOW "', 'discard': true}"), STATUS_OK);
    cr_assert_str_eq(run_ok("ls .trog/unsaved"), "other.draft\n");
}

Test(editor_files, saving_an_older_version_keeps_the_original) {
    run_ok("cp -r \"$TROG_ROOT/tests/samples/legacy\" Old && cp Old/Scenes/Orchard.TSF original");
    must("save", "Old/Scenes/Orchard.TSF");
    run_ok("cmp original Old/Scenes/Orchard.TSF");
    edit("Old/Scenes/Orchard.TSF", "{'do': 'set', 'at': [], 'key': 'name', 'value': 'Grove'}");
    must("save", "Old/Scenes/Orchard.TSF");
    run_ok("cmp original Old/Scenes/Orchard.TSF.v1.bak && grep -q Grove Old/Scenes/Orchard.TSF");
}

Test(editor_files, only_the_project_is_within_reach) {
    run_ok("mkdir \"$HOME/outside\" -p && cp " MEADOW
           " \"$HOME/outside/Secret.TSF\" && ln -s \"$HOME/outside\" Linked &&"
           "ln -s \"$HOME/outside/Secret.TSF\" Link.TSF && ln -s \"$HOME/outside/New.TLF\" Dangling.TLF");
    const char *const names[] = {
        "Link.TSF",   "Linked/Secret.TSF",    "Linked/New.TLF", "Dangling.TLF",
        "../New.TLF", "Scenes/../../New.TLF", "..\\\\New.TLF",  os_real_path(scratch_arena(), "Link.TSF")};
    for (size_t index = 0; index < sizeof names / sizeof names[0]; index++) {
        cr_assert_eq(ask_about("open", names[index]), STATUS_FORBIDDEN, "%s", names[index]);
        cr_assert_eq(ask_about("create", names[index]), STATUS_FORBIDDEN, "%s", names[index]);
    }
    cr_assert_eq(ask("project", "{}"), STATUS_OK);
    json_t *files = json_object_get(reply, "files");
    for (size_t index = 0; index < json_array_size(files); index++) {
        cr_assert_not(string_starts_with(json_string_value(json_array_get(files, index)), "Link"));
    }
    cr_assert_eq(ask("link", "{'command': 'frame', 'options': {'file': 'a.png'}}"), STATUS_FORBIDDEN);
    cr_assert_eq(ask("link", "{'command': 'open'}"), STATUS_FORBIDDEN);
    cr_assert_str_eq(run_ok("ls \"$HOME/outside\""), "Secret.TSF\n");
}
