/* Moving, renaming, deleting and adding files, and scripts as drafts. */
#include "tests/editor/session.h"

TestSuite(editor_tree, .init = session_start, .fini = session_end);

#define HERO_SCRIPT "Scripts/hero.lua"

static Status refactor(const char *kind, const char *from, const char *to) {
    return ask("refactor",
               arena_format(scratch_arena(), "{'kind': '%s', 'from': '%s', 'to': '%s'}", kind, from, to));
}

static void move(const char *from, const char *to) {
    cr_assert_eq(refactor("path", from, to), STATUS_OK, "%s", reply_string("error"));
}

static void restart(void) {
    editor_close(&editor, &diagnostics);
    session_open();
}

static Status type(const char *revision, const char *text, bool continues) {
    return ask("type",
               arena_format(scratch_arena(),
                            "{'file': '" HERO_SCRIPT "', 'revision': '%s', 'text': '%s', 'continues': %s}",
                            revision, text, continues ? "true" : "false"));
}

static Status add(const char *name, bool replaces, Bytes contents) {
    Buffer ignored = {0};
    Status status = routes_upload(&editor, name, replaces, contents, &ignored);
    buffer_free(&ignored);
    return status;
}

static Status restore_latest(const char *more) {
    cr_assert_eq(ask("trash", "{}"), STATUS_OK);
    const char *id =
        json_string_value(json_object_get(json_array_get(json_object_get(reply, "items"), 0), "id"));
    return ask("restore", arena_format(scratch_arena(), "{'id': '%s'%s}", id, more));
}

Test(editor_tree, lists_what_uses_a_file_with_unsaved_changes_too) {
    edit("Scenes/Title.TSF",
         "{'do': 'add', 'at': [], 'key': 'use', 'value': {'name': 'Pear', 'file': '../Objects/Apple.TOF'}}");
    must("uses", "Objects/Apple.TOF");
    json_t *uses = json_object_get(reply, "uses");
    cr_assert_eq(json_array_size(uses), 2);
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(uses, 0), "text")),
                     "use Apple = \"../Objects/Apple.TOF\"");
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(uses, 1), "file")), "Scenes/Title.TSF");
}

Test(editor_tree, a_move_reaches_the_disk_and_leaves_unsaved_changes_unsaved) {
    edit(MEADOW, MOVE_HERO);
    must("open", "Levels/Day.TLF");
    move(MEADOW, "Far/Away/Field.TSF");
    run_ok("trogc build --strict");
    assert_contains(scratch_read_text("Far/Away/Field.TSF"), "at = 32 128");
    must("open", "Levels/Day.TLF");
    cr_assert(!reply_is("dirty") && !reply_is("conflict"));
    assert_contains(unsaved_text("Levels/Day.TLF"), "../Far/Away/Field.TSF");
    cr_assert_str_eq(run_ok("ls .trog/unsaved | wc -l"), "1\n");

    restart();
    cr_assert_null(workspace_find(&editor.workspace, MEADOW));
    must("open", "Far/Away/Field.TSF");
    cr_assert(reply_is("dirty") && !reply_is("conflict"));
    must("save", "Far/Away/Field.TSF");
    assert_contains(scratch_read_text("Far/Away/Field.TSF"), "at = 64 96");
    run_ok("trogc build --strict");
}

Test(editor_tree, moving_back_uncovers_the_steps_before) {
    const char *original = scratch_read_text(MEADOW);
    edit(MEADOW, MOVE_HERO);
    move("Objects", "Things");
    must("open", MEADOW);
    cr_assert_str_eq(reply_string("undo_refactoring"), "path\nObjects\nThings");
    move("Things", "Objects");
    must("undo", MEADOW);
    cr_assert_str_eq(unsaved_text(MEADOW), original);
    cr_assert(!reply_is("dirty") && !reply_is("conflict"));
    must("redo", MEADOW);
    move("Objects", "Things");
    must("save", MEADOW);
    assert_contains(scratch_read_text(MEADOW), "at = 64 96");
    run_ok("trogc build --strict");
}

Test(editor_tree, a_rename_reaches_unsaved_scripts) {
    must("open", HERO_SCRIPT);
    cr_assert_eq(
        type(reply_string("revision"), "return { start = function() scene.all(\\\"Apple\\\") end }", false),
        STATUS_OK);
    cr_assert_eq(refactor("type", "Apple", "Pear"), STATUS_OK, "%s", reply_string("error"));
    assert_contains(unsaved_text(HERO_SCRIPT), "scene.all(\"Pear\")");
    assert_contains(scratch_read_text("Objects/Apple.TOF"), "name = \"Pear\"");
    cr_assert_null(strstr(scratch_read_text(HERO_SCRIPT), "Pear"));
}

Test(editor_tree, a_conflict_outlasts_a_move) {
    edit(MEADOW, MOVE_HERO);
    run_ok("echo '# theirs' >> " MEADOW);
    move("Objects/Apple.TOF", "Objects/Pear.TOF");
    cr_assert_eq(ask_about("save", MEADOW), STATUS_CONFLICT);
    assert_contains(scratch_read_text(MEADOW), "# theirs");
}

Test(editor_tree, the_project_file_can_be_renamed_but_not_deleted) {
    cr_assert_eq(ask_about("delete", "Tiny.TPF"), STATUS_BAD_REQUEST);
    move("Tiny.TPF", "Small.TPF");
    cr_assert_eq(ask("build", "{}"), STATUS_OK);
    cr_assert(reply_is("succeeded"));
}

Test(editor_tree, refuses_names_that_are_taken_unfit_or_outside) {
    static const char *const names[] = {"../out.png", "/tmp/out.png",   "Out/a.png",           ".git/a.png",
                                        "Bin/a.png",  "Art/CON.png",    "Art/THINGS.png",      "art/new.png",
                                        "a?/b.png",   "Art/things.png", "Art/things.png/a.png"};
    run_ok("ln -s .. Out");
    const char *before = run_ok("find . -path ./.trog -prune -o -type f -print | sort | xargs cksum");
    Bytes png = scratch_read("Art/ground.png");
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        cr_assert_neq(refactor("path", "Art/ground.png", names[index]), STATUS_OK, "%s", names[index]);
        cr_assert_neq(add(names[index], false, png), STATUS_OK, "%s", names[index]);
    }
    cr_assert_neq(add("Art/text.png", false, bytes_of_text("no picture")), STATUS_OK);
    cr_assert_neq(add("run.sh", false, bytes_of_text("exit")), STATUS_OK);
    cr_assert_neq(add("Second.TPF", false, bytes_of_text("troglodyte project 2")), STATUS_OK);
    cr_assert_neq(add("town.tmx", false, bytes_of_text("<map/>")), STATUS_OK);
    cr_assert_eq(ask_about("delete", ".."), STATUS_FORBIDDEN);
    cr_assert_eq(ask_about("delete", "."), STATUS_FORBIDDEN);
    cr_assert_neq(ask("export", "{'target': 'toaster'}"), STATUS_OK);
    cr_assert_str_eq(run_ok("find . -path ./.trog -prune -o -type f -print | sort | xargs cksum"), before);
}

Test(editor_tree, what_is_deleted_comes_back_in_a_later_run) {
    const char *original = scratch_read_text(MEADOW);
    edit(MEADOW, MOVE_HERO);
    must("open", "Scenes/Title.TSF");
    must("delete", "Scenes");
    cr_assert(!os_exists("Scenes") && !workspace_find(&editor.workspace, "Scenes/Title.TSF"));
    run_ok("rm -r .trog");
    restart();
    cr_assert_eq(restore_latest(""), STATUS_OK);
    cr_assert_str_eq(scratch_read_text(MEADOW), original);
    assert_contains(unsaved_text(MEADOW), "at = 64 96");
    must("save", MEADOW);
    run_ok("trogc build --strict");
}

Test(editor_tree, a_file_that_is_replaced_is_kept) {
    Bytes old = scratch_read("Art/ground.png");
    Bytes fresh = scratch_read("Art/things.png");
    cr_assert_eq(add("Art/ground.png", true, fresh), STATUS_OK);
    cr_assert(bytes_equal(scratch_read("Art/ground.png"), fresh));
    cr_assert_eq(restore_latest(""), STATUS_CONFLICT);
    cr_assert_eq(restore_latest(", 'replace': true"), STATUS_OK);
    cr_assert(bytes_equal(scratch_read("Art/ground.png"), old));
    cr_assert_eq(restore_latest(", 'replace': true"), STATUS_OK);
    cr_assert(bytes_equal(scratch_read("Art/ground.png"), fresh));
}

Test(editor_tree, a_script_is_recovered_and_saved_whatever_its_faults) {
    const char *original = scratch_read_text(HERO_SCRIPT);
    must("open", HERO_SCRIPT);
    type(reply_string("revision"), "ret", false);
    type(reply_string("revision"), "return {", true);
    must("undo", HERO_SCRIPT);
    cr_assert_str_eq(reply_string("text"), original);
    must("redo", HERO_SCRIPT);
    must("check", HERO_SCRIPT);
    cr_assert(!reply_is("succeeded"));
    cr_assert_eq(try_edit(HERO_SCRIPT, ""), STATUS_BAD_REQUEST);
    must("locate", HERO_SCRIPT);
    restart();
    must("save", HERO_SCRIPT);
    cr_assert_str_eq(scratch_read_text(HERO_SCRIPT), "return {");
}

Test(editor_tree, typing_into_a_script_that_was_reloaded_loses_neither_text) {
    must("open", HERO_SCRIPT);
    const char *revision = reply_string("revision");
    scratch_write(HERO_SCRIPT, "-- theirs");
    must("open", HERO_SCRIPT);
    cr_assert_eq(type(revision, "-- mine", true), STATUS_OK);
    cr_assert_eq(ask_about("save", HERO_SCRIPT), STATUS_CONFLICT);
    cr_assert_str_eq(unsaved_text(HERO_SCRIPT), "-- mine");
    cr_assert_str_eq(scratch_read_text(HERO_SCRIPT), "-- theirs");
}

Test(editor_tree, adds_every_kind_of_file_that_stands_alone) {
    static const char *const names[] = {"Audio/wind.oga", "Text/fr.po", "Data/items.csv", "Art/bat.json"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        cr_assert_eq(add(names[index], false, bytes_of_text("{}")), STATUS_OK, "%s", names[index]);
        cr_assert_str_eq(scratch_read_text(names[index]), "{}");
    }
}

Test(editor_tree, a_trial_refuses_a_file_as_a_folder) {
    cr_assert_eq(ask("refactor", "{'kind': 'path', 'from': '" MEADOW "', 'to': '" HERO_SCRIPT
                                 "/Meadow.TSF', 'trial': true}"),
                 STATUS_BAD_REQUEST);
    cr_assert_str_eq(reply_string("error"), HERO_SCRIPT " is no folder");
}
