/* Edits of a tree change only what they must, and strings survive quoting. */
#include "formats/text/tree.h"

#include "tests/support/scratch.h"

#define HEADER "troglodyte scene 2\n"

TestSuite(tree, .init = scratch_enter, .fini = scratch_leave);

static TextDocument *parse(const char *text) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    const SourceFile *source =
        source_decode(scratch_arena(), "A.TSF", bytes_of_text(text), NULL, &diagnostics);
    TextDocument *document = text_parse(scratch_arena(), source, &diagnostics);
    cr_assert_not_null(document, "cannot parse:\n%s", text);
    return document;
}

static const char *written(const TextDocument *document) {
    Buffer text = {0};
    text_write(&text, document);
    const char *kept = arena_string(scratch_arena(), buffer_text(&text));
    buffer_free(&text);
    return kept;
}

static TextEntry *nth(const TextEntry *parent, int index) {
    TextEntry *entry = text_first_child(parent);
    while (index-- > 0) {
        entry = text_next(entry);
    }
    return entry;
}

Test(tree, changes_one_value_and_nothing_else) {
    TextDocument *document = parse(HEADER "layer 1{\n\tobject  A {id=1 ;AT =  1,2;x=3}  # note\n}");
    TextEntry *at = text_find(nth(nth(document->root, 0), 0), "at", NULL);
    text_clear_values(document, at);
    text_add_number(document, at, 0.5);
    text_add_number(document, at, -4);
    cr_assert_str_eq(written(document), HEADER "layer 1{\n\tobject  A {id=1 ;AT =  0.5 -4;x=3}  # note\n}");
}

Test(tree, inserts_at_any_place) {
    static const char *const cases[][3] = {
        {"b { x = 1 }", "b { n = 7; x = 1 }", "b { x = 1; n = 7 }"},
        {"b", "b { n = 7 }", "b { n = 7 }"},
        {"b {}", "b { n = 7 }", "b { n = 7 }"},
        {"b { # one\n\tx = 1 # two\n}", "b { # one\n\tn = 7\n\tx = 1 # two\n}",
         "b { # one\n\tx = 1 # two\n\tn = 7\n}"},
        {"layer 1", "layer 1 {\n    n = 7\n}", "layer 1 {\n    n = 7\n}"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        for (int is_last = 0; is_last <= 1; is_last++) {
            TextDocument *document = parse(arena_format(scratch_arena(), HEADER "%s", cases[index][0]));
            TextEntry *block = nth(document->root, 0);
            text_add_number(document,
                            text_insert_entry(document, block, is_last ? nth(block, 0) : NULL, "n", NULL), 7);
            cr_assert_str_eq(written(document) + strlen(HEADER), cases[index][1 + is_last]);
        }
    }
}

Test(tree, removes_an_entry_and_keeps_the_comments_around_it) {
    static const char *const cases[][2] = {
        {"b { n = 7; x = 1 }", "b { x = 1 }"},
        {"b { x = 1; n = 7 }", "b { x = 1 }"},
        {"b { x = 1; n = 7; y = 2 }", "b { x = 1; y = 2 }"},
        {"b {\n  x = 1 # one\n  # two\n  n = 7\n  y = 2\n}", "b {\n  x = 1 # one\n  # two\n  y = 2\n}"},
        {"b {\n  n = 7 # three\n}", "b {\n  # three\n}"},
        {"b {\n  x = 1; n = 7\n  y = 2\n}", "b {\n  x = 1\n  y = 2\n}"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        TextDocument *document = parse(arena_format(scratch_arena(), HEADER "%s", cases[index][0]));
        text_remove(document, text_find(nth(document->root, 0), "n", NULL));
        cr_assert_str_eq(written(document) + strlen(HEADER), cases[index][1]);
    }
}

Test(tree, keeps_comments_from_between_cleared_values) {
    TextDocument *document = parse(HEADER "  a = 1, # one\n   2\n");
    text_clear_values(document, nth(document->root, 0));
    text_add_word(document, nth(document->root, 0), "3");
    cr_assert_str_eq(written(document), HEADER "  # one\n  a = 3\n");
}

Test(tree, any_string_survives_as_a_value_and_as_a_label) {
    uint64_t random = 1;
    for (int round = 0; round < 3000; round++) {
        char text[8] = {0};
        for (uint32_t index = random_below(&random, sizeof text); index > 0; index--) {
            text[index - 1] = "\"\"\"\n a#;{\\"[random_below(&random, 10)];
        }
        TextDocument *document = text_new_document(scratch_arena(), FILE_SCENE);
        TextEntry *entry = text_add_entry(document, document->root, "var", text);
        text_add_string(document, entry, text);
        text_add_string(document, entry, text);
        TextValues values = text_values(text_find(parse(written(document))->root, "var", text));
        for (int count = 0; count < 2; count++) {
            TextValue value;
            cr_assert(text_next_value(&values, &value), "%s", written(document));
            cr_assert_str_eq(text_value_string(scratch_arena(), value), text, "%s", written(document));
        }
    }
}

Test(tree, random_edits_read_back_the_same) {
    uint64_t random = 2;
    for (int round = 0; round < 2000; round++) {
        TextDocument *document = parse(
            HEADER "a = 1; b { c = 2; d } # one\n# two\ne { # three\n  f = 3 # four\n  g; h {}\n} i # five");
        for (int edit = 0; edit < 6; edit++) {
            TextEntry *parent = nth(document->root, (int)random_below(&random, 6));
            parent = parent && text_values(parent).at == NULL ? parent : document->root;
            TextEntry *child = nth(parent, (int)random_below(&random, 4));
            uint32_t kind = random_below(&random, 4);
            if (kind == 0) {
                text_remove(document, child);
            } else if (kind == 1) {
                text_add_comment(document, parent, "new");
            } else {
                text_add_word(document,
                              kind == 2 ? text_insert_entry(document, parent, child, "n", NULL)
                                        : text_add_entry(document, parent, "m", NULL),
                              "7");
            }
        }
        const TextDocument *again = parse(written(document));
        cr_assert(text_equal(again->root, document->root), "%s", written(document));
        cr_assert_eq(text_count_comments(again->root), text_count_comments(document->root), "%s",
                     written(document));
    }
}
