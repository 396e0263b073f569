/* Edits change as little as they can, keep the rules of Scene_IDs, and can all be undone. */
#include "tests/editor/session.h"

TestSuite(editor_edits, .init = session_start, .fini = session_end);

static const char *saved_changes(void) {
    run_ok("cp " MEADOW " before");
    must("save", MEADOW);
    return run_ok("diff before " MEADOW " | grep '^[<>]'");
}

static json_int_t placed_id(void) {
    edit(MEADOW, PLACE_APPLE);
    return json_integer_value(json_array_get(json_object_get(reply, "new_ids"), 0));
}

Test(editor_edits, moving_changes_one_line) {
    edit(MEADOW, MOVE_HERO);
    cr_assert_str_eq(saved_changes(), "<     object Hero { id = 1; name = \"hero\"; at = 32 128 }\n"
                                      ">     object Hero { id = 1; name = \"hero\"; at = 64 96 }\n");
}

Test(editor_edits, a_file_keeps_its_encoding) {
    run_ok("sed 's/$/\\r/' " MEADOW " | iconv -t UTF-16 > wide && mv wide " MEADOW);
    run_ok("iconv -f UTF-16 " MEADOW " | sed 's/32 128/64 96/' | iconv -t UTF-16 > wanted");
    edit(MEADOW, MOVE_HERO);
    must("save", MEADOW);
    run_ok("cmp wanted " MEADOW);
}

Test(editor_edits, painting_rewrites_only_its_rows) {
    edit(MEADOW, "{'do': 'paint', 'at': ['layer', 1, 'tiles', 0],"
                 " 'runs': [1, 2, 3, 2147483650, 0, 6, 16, 0, 0, 7, 4, 1]}");
    cr_assert_str_eq(saved_changes(), "<         row 6 = 0*2 2 2h\n>         row 2 = 0 2h*3\n");
}

Test(editor_edits, a_new_type_gets_one_use) {
    const char *place = "{'do': 'place', 'at': ['layer', 0], 'file': 'Objects/Ground.TOF', 'value': {}}";
    edit(MEADOW, arena_format(scratch_arena(), "%s, %s", place, place));
    cr_assert_str_eq(saved_changes(),
                     "< next_id = 28\n> next_id = 30\n> use Ground = \"../Objects/Ground.TOF\"\n"
                     ">     object Ground { id = 28 }\n>     object Ground { id = 29 }\n");
}

Test(editor_edits, an_id_never_returns) {
    cr_assert_eq(placed_id(), 28);
    edit(MEADOW, "{'do': 'remove', 'at': ['layer', 0, 'object', 1]}");
    cr_assert_eq(placed_id(), 29);
    must("undo", MEADOW);
    cr_assert_eq(placed_id(), 30);
    must("save", MEADOW);
    while (reply_string("undo")) {
        must("undo", MEADOW);
    }
    cr_assert_str_eq(saved_changes(), "<     object Apple { id = 30; at = 1 2 }\n");
    cr_assert_not(reply_is("dirty"));
}

Test(editor_edits, removing_first_writes_down_the_ids) {
    run_ok("sed -i '/next_id/d; s/id = 26; //' " MEADOW);
    edit(MEADOW, "{'do': 'remove', 'at': ['layer', 1, 'object', 3]}");
    assert_contains(unsaved_text(MEADOW), "object Birdsong { id = 28;");
    assert_contains(unsaved_text(MEADOW), "next_id = 29");
}

Test(editor_edits, an_object_keeps_its_id_in_another_layer) {
    edit(MEADOW, "{'do': 'transfer', 'at': ['layer', 1, 'object', 1], 'to': ['layer', 0]}");
    assert_contains(unsaved_text(MEADOW),
                    "100 }\n    object Apple { id = 25; at = 224 192; var worth = 5 }\n}");
}

Test(editor_edits, an_object_takes_its_comments_to_another_layer) {
    run_ok(
        "sed -i 's/at = 416 192 }/at = 416 192\\n# inside\\n} # beside/; s/at = 300 64 }/& # bird/' " MEADOW);
    edit(MEADOW, "{'do': 'transfer', 'at': ['layer', 1, 'object', 3], 'to': ['layer', 0]}");
    edit(MEADOW, "{'do': 'transfer', 'at': ['layer', 0, 'object', 0], 'to': ['layer', 1]}");
    must("save", MEADOW);
    cr_assert_str_eq(run_ok("grep -oE '^layer .|object [A-Z]|# [a-zB]+' " MEADOW " | tr '\\n' ,"),
                     "layer 1,# inside,# beside,object D,"
                     "layer 2,object H,object A,object B,# bird,# Behind,object A,");
}

Test(editor_edits, a_pattern_repeats_from_the_first_block) {
    edit(MEADOW, "{'do': 'paint', 'at': ['layer', 1, 'tiles', 0], 'runs': [1, 0, 4, 0, 1, 7, 4, 0],"
                 "'pattern': [[1, 2], [-1, 2]]}");
    assert_contains(unsaved_text(MEADOW), "row 0 = 0 2 1 2 1\n");
    assert_contains(unsaved_text(MEADOW), "row 7 = 1 2 1 2 1*12\n");
    cr_assert_eq(
        try_edit(MEADOW, "{'do': 'paint', 'at': ['layer', 1, 'tiles', 0], 'runs': [], 'pattern': [[]]}"),
        STATUS_FAULTY);
}

Test(editor_edits, random_edits_are_undone_and_redone_exactly) {
    static const char *const formats[] = {
        "{'do': 'set', 'at': ['layer', 1, 'object', 0], 'key': 'rotation', 'value': 1%u}",
        "{'do': 'paint', 'at': ['layer', 1, 'tiles', 0], 'runs': [3, %u, 5, 2]}",
        "{'do': 'place', 'at': ['layer', 0], 'file': 'Objects/Door.TOF', 'value': {'at': [%u, 0]}}",
        "{'do': 'add', 'at': ['layer', 1], 'key': 'shape', 'value': {'box': [%u, 0, 8, 8]}}",
    };
    uint64_t seed = 7;
    StringList texts = {0};
    string_list_push(scratch_arena(), &texts, scratch_read_text(MEADOW));
    for (int count = 0; count < 60; count++) {
        const char *format = formats[random_below(&seed, 4)];
        edit(MEADOW, arena_format(scratch_arena(), format, random_below(&seed, 8)));
        if (!string_equal(unsaved_text(MEADOW), texts.items[texts.count - 1])) {
            string_list_push(scratch_arena(), &texts, unsaved_text(MEADOW));
        }
    }
    cr_assert_gt(texts.count, 40);
    for (size_t index = texts.count - 1; index-- > 0;) {
        must("undo", MEADOW);
        cr_assert_str_eq(unsaved_text(MEADOW), texts.items[index]);
    }
    cr_assert_not(reply_is("dirty"));
    for (size_t index = 1; index < texts.count; index++) {
        must("redo", MEADOW);
        cr_assert_str_eq(unsaved_text(MEADOW), texts.items[index]);
    }
}

Test(editor_edits, a_refused_edit_changes_nothing) {
    static const char *const cases[][2] = {
        {"{'do': 'set', 'at': [], 'key': 'grid', 'value': 7}", "grid"},
        {"{'do': 'set', 'at': [], 'key': 'next_id', 'value': 99}", "cannot be set"},
        {"{'do': 'set', 'at': [], 'key': 'layer', 'value': null}", "cannot be set"},
        {"{'do': 'set', 'at': [], 'key': 'name', 'value': {}}", "must be"},
        {"{'do': 'set', 'at': ['layer', 9], 'key': 'name', 'value': 'a'}", "no record"},
        {"{'do': 'set', 'at': ['layer', -1], 'key': 'name', 'value': 'a'}", "no record"},
        {"{'do': 'set', 'at': ['script', 0], 'key': 'file', 'value': '../../x.lua'}", "outside the project"},
        {"{'do': 'add', 'at': ['layer', 0], 'key': 'object', 'value': {'type': 'Hero', 'id': 2}}", "`place`"},
        {"{'do': 'place', 'at': ['layer', 0], 'file': 'None.TOF', 'value': {}}", "cannot be read"},
        {"{'do': 'paint', 'at': ['layer', 1, 'tiles', 0], 'runs': [0, 8, 1, 1]}", "within the scene"},
        {"{'do': 'paint', 'at': ['layer', 1, 'tiles', 0], 'runs': [0, 0]}", "within the scene"},
        {"{'do': 'paint', 'at': [], 'runs': []}", "takes"},
        {"{'do': 'remove', 'at': []}", "cannot be removed"},
        {"{'do': 'fly', 'at': []}", "no such operation"},
        {"7", "address"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        cr_assert_eq(try_edit(MEADOW, arena_format(scratch_arena(), MOVE_HERO ", %s", cases[index][0])),
                     STATUS_FAULTY, "%s", cases[index][0]);
        assert_contains(reply_string("error"), cases[index][1]);
        cr_assert_str_eq(unsaved_text(MEADOW), scratch_read_text(MEADOW));
    }
    cr_assert_eq(ask("edit", "{'file': '" MEADOW "', 'revision': '0', 'operations': [" MOVE_HERO "]}"),
                 STATUS_CONFLICT);
}

Test(editor_edits, a_line_leads_to_its_record) {
    const char *line = run_ok("grep -n Birdsong.{ " MEADOW " | cut -d: -f1");
    cr_assert_eq(ask("locate", arena_format(scratch_arena(), "{'file': '" MEADOW "', 'line': %s}", line)),
                 STATUS_OK);
    json_t *wanted = json_pack("[sisi]", "layer", 1, "object", 2);
    cr_assert(json_equal(json_object_get(reply, "at"), wanted));
    json_decref(wanted);
}
