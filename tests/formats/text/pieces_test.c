#include "base/memory.h"
#include "formats/text/entry.h"
#include "formats/text/pieces.h"
#include "tests/support/scratch.h"

TestSuite(text_pieces, .init = scratch_enter, .fini = scratch_leave);

#define HEADER "troglodyte scene 2"

static const char *const plain_parts[] = {"\nid = 1",
                                          "\nlayer 1 {\n    at = 1 2\n    object A { id = 2 }\n}",
                                          "\n\n# remark",
                                          " # beside",
                                          "\nbare; other = 1,\n  2",
                                          "\nlate\n{ a = \"\"\"x\n  y\"\"\" }",
                                          "\n  indented = 3"};
/* These have a line that starts with a word but with no entry of the root, or are faulty. */
static const char *const tricky_parts[] = {"\nvalues = 1,\nword",
                                           "\ntext = \"\"\"\nkey = 1\nlayer {\n\"\"\"",
                                           "\nblock {\nkey = 1\n}",
                                           "\nopen {",
                                           "\n}",
                                           "\nkey = \"open",
                                           "\nkey =",
                                           "\n'key' = 1"};

static const SourceFile *random_source(uint64_t *random, bool is_tricky) {
    Buffer text = {0};
    buffer_append_text(&text, HEADER);
    for (int part = 0; part < 60; part++) {
        bool trick = is_tricky && random_below(random, 40) == 0;
        buffer_append_text(&text, trick ? tricky_parts[random_below(random, COUNT_OF(tricky_parts))]
                                        : plain_parts[random_below(random, COUNT_OF(plain_parts))]);
    }
    const SourceFile *source = source_decode(scratch_arena(), "a.TSF", buffer_bytes(&text), NULL, UNHEARD);
    buffer_free(&text);
    return source;
}

static void assert_same_tree(const TextEntry *one, const TextEntry *other) {
    size_t start = offsetof(TextEntry, file);
    cr_assert(memcmp((const char *)one + start, (const char *)other + start,
                     offsetof(TextEntry, flags) + 1 - start) == 0,
              "line %u of\n%s", one->line, one->file->text);
    const TextEntry *twin = other->first_child;
    for (const TextEntry *child = one->first_child; child; child = child->next, twin = twin->next) {
        cr_assert(twin && twin->parent == other && (child->next || other->last_child == twin));
        assert_same_tree(child, twin);
    }
    cr_assert_null(twin);
}

static const TextDocument *parse(const SourceFile *source, int thread_count, const char **reports) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_A1);
    const TextDocument *document = text_parse_recovering(scratch_arena(), source, thread_count, &scope);
    *reports = records_text(&records);
    diagnostic_list_free(&records);
    return document;
}

Test(text_pieces, give_the_tree_and_the_reports_of_one_thread) {
    uint64_t random = 19;
    for (int round = 0; round < 200; round++) {
        const SourceFile *source = random_source(&random, round % 4 > 0);
        const char *expected = NULL;
        const char *reports = NULL;
        const TextDocument *alone = parse(source, 1, &expected);
        const TextDocument *shared = parse(source, 2 + round % 3, &reports);
        cr_assert_str_eq(reports, expected);
        cr_assert(alone && shared && alone->damaged == shared->damaged);
        assert_same_tree(alone->root, shared->root);
    }
}

Test(text_pieces, suffice_for_a_file_in_the_usual_layout) {
    uint64_t random = 20;
    TextEntry root = {0};
    cr_assert(text_parse_in_pieces(scratch_arena(), random_source(&random, false), strlen(HEADER), &root, 3));
    cr_assert_not_null(root.first_child);
}
