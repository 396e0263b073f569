/* Storing refuses whatever would lose data, and leaves the old file as it was. */
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "tests/support/scratch.h"

#define PATH "Scenes/Meadow.TSF"

static DiagnosticList faults;
static Diagnostics diagnostics;
static TextDocument *document;
static const char *before;

static void open_meadow(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    diagnostic_list_init(&faults);
    diagnostics = diagnostic_list_scope(&faults, CODE_B1);
    document = document_load(scratch_arena(), PATH, FILE_SCENE, (Span){0}, &diagnostics);
    before = scratch_read_text(PATH);
}

static void close_meadow(void) {
    diagnostic_list_free(&faults);
    scratch_leave();
}

TestSuite(document_store, .init = open_meadow, .fini = close_meadow);

static void assert_refused(bool saved, ErrorCode code, const char *record) {
    cr_assert_not(saved);
    cr_assert_eq(faults.count, 1, "%s", records_text(&faults));
    cr_assert_eq(faults.items[0].code, code);
    assert_contains(records_text(&faults), record);
    cr_assert_str_eq(scratch_read_text(PATH), before);
}

Test(document_store, missing_data_is_c2) {
    text_remove(document, text_find(document->root, "grid", NULL));
    assert_refused(document_store(document, PATH, &diagnostics), CODE_C2,
                   "missing-key: this scene has no 'grid'");
}

Test(document_store, faulty_data_is_c3) {
    text_add_number(document, record_set_entry(document, document->root, &scene_type, "id"), 0);
    assert_refused(document_store(document, PATH, &diagnostics), CODE_C3, "out-of-range");
}

Test(document_store, text_that_loses_a_comment_is_c3) {
    Bytes text = bytes_of_text(run_ok("grep -v '# Behind' " PATH));
    assert_refused(document_store_text(document, text, PATH, NULL, &diagnostics), CODE_C3,
                   "not-read-back: the new contents do not read back as the same data");
}

Test(document_store, a_file_changed_meanwhile_is_c1) {
    before = "someone else's work";
    scratch_write(PATH, before);
    assert_refused(document_store(document, PATH, &diagnostics), CODE_C1,
                   "changed-on-disk: the file has changed since it was read");
}

Test(document_store, an_unchanged_document_keeps_its_bytes_in_any_encoding) {
    run_ok("sed 's/$/\\r/' " PATH " | iconv -f UTF-8 -t UTF-16 > Wide.TSF && cp Wide.TSF copy");
    document = document_load(scratch_arena(), "Wide.TSF", FILE_SCENE, (Span){0}, &diagnostics);
    cr_assert(document_store(document, "Wide.TSF", &diagnostics));
    run_ok("cmp Wide.TSF copy");
}

Test(document_store, edits_from_json_change_one_line_each) {
    json_t *edits = json_loads("{\"at\": [1.5, 2], \"name\": null, \"rotation\": 90, \"type\": \"Door\", "
                               "\"var\": [{\"name\": \"a\", \"value\": 2.0}]}",
                               0, NULL);
    TextEntry *layer = text_find(document->root, "layer", "2");
    TextEntry *hero = text_find(layer, "object", "Hero");
    for (void *edit = json_object_iter(edits); edit; edit = json_object_iter_next(edits, edit)) {
        cr_assert(json_set_field(document, hero, &placement_type, json_object_iter_key(edit),
                                 json_object_iter_value(edit), &diagnostics));
    }
    cr_assert(
        json_add_record(document, layer, record_find_field(&layer_type, "object"), edits, &diagnostics));
    json_decref(edits);
    scratch_write("before", before);
    cr_assert(document_store(document, PATH, &diagnostics));
    cr_assert_str_eq(run("diff before " PATH " | grep '^>'").output,
                     ">     object Door { id = 1; at = 1.5 2; rotation = 90; var a = 2.0 }\n"
                     ">     object Door { at = 1.5 2; rotation = 90; var a = 2.0 }\n");
}
