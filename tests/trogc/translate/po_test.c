/* The reader and writer of PO files, plural rules and language codes. */
#include "base/memory.h"
#include "base/strings.h"
#include "formats/translation/language_code.h"
#include "tests/support/scratch.h"
#include "trogc/translate/template.h"

TestSuite(po, .init = scratch_enter, .fini = scratch_leave);

static Translations read_po(const char *path) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D2);
    Translations translations;
    cr_assert(translations_read(scratch_arena(), path, scratch_read(path), &translations, &scope), "%s",
              records_text(&faults));
    diagnostic_list_free(&faults);
    return translations;
}

static Bytes pack(const char *path) {
    Translations translations = read_po(path);
    Buffer bytes = {0};
    translations_encode(scratch_arena(), &translations, &bytes);
    Bytes kept = {arena_copy(scratch_arena(), bytes.data, bytes.size), bytes.size};
    buffer_free(&bytes);
    return kept;
}

#define ONE_OF(random, ...) \
    ((const char *[]){__VA_ARGS__}[random_below((random), COUNT_OF(((const char *[]){__VA_ARGS__})))])

static void put_string(Buffer *text, uint64_t *random, const char *prefix, const char *keyword, int number) {
    buffer_format(text, "%s%s%s\"%d", prefix, keyword, ONE_OF(random, " ", "\t", "  "), number);
    for (uint32_t left = random_below(random, 12); left > 0; left--) {
        buffer_append_text(text, ONE_OF(random, "word ", "é", "日本", "\\\"", "\\\\", "\\n.", "\\t",
                                        "\\303\\251", "\\x41-", "#", "msgid", "\" \"", "{a}", "'"));
        if (random_below(random, 6) == 0) {
            buffer_format(text, "\"\n%s\"", prefix);
        }
    }
    buffer_append_text(text, ONE_OF(random, ".\"\n", ".\" \n"));
}

static void write_random_file(const char *path, uint64_t random) {
    Buffer text = {0};
    buffer_append_text(&text, "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                              "\"Plural-Forms: nplurals=2; plural=n>1;\\n\"\n");
    for (int number = 0; number < 300; number++) {
        const char *prefix = ONE_OF(&random, "", "", "", "#~ ");
        buffer_append_text(&text, ONE_OF(&random, "", "\n", "\n# mine\n#\n", "#, fuzzy\n", "#: a.lua:1\n",
                                         "#, no-wrap, fuzzy\n", "\n\n#. fuzzy\n"));
        if (random_below(&random, 3) == 0) {
            put_string(&text, &random, prefix, "msgctxt", number % 3);
        }
        put_string(&text, &random, prefix, "msgid", number);
        bool has_plural = random_below(&random, 3) == 0;
        if (has_plural) {
            put_string(&text, &random, prefix, "msgid_plural", number);
        }
        put_string(&text, &random, prefix, has_plural ? "msgstr[0]" : "msgstr", number);
        if (has_plural) {
            put_string(&text, &random, prefix, "msgstr[1]", number);
        }
    }
    scratch_write_bytes(path, buffer_bytes(&text));
    buffer_free(&text);
}

Test(po, a_catalog_holds_what_msgfmt_compiles) {
    require_program("msgfmt");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        write_random_file("a.po", seed);
        Catalog catalog;
        cr_assert(catalog_open(pack("a.po"), &catalog) && catalog_is_sound(&catalog));
        cr_assert_gt(catalog.count, 100);
        Buffer text = {0};
        translations_decode(&catalog, &text);
        scratch_write_bytes("b.po", buffer_bytes(&text));
        buffer_free(&text);
        run_ok(
            "msgfmt a.po -o a.mo && msgfmt b.po -o b.mo && msgunfmt a.mo > a.txt && msgunfmt b.mo > b.txt && "
            "diff -I Plural-Forms a.txt b.txt");
    }
}

Test(po, writing_changes_nothing_that_gettext_sees) {
    require_program("msgcat");
    write_random_file("a.po", 77);
    Translations translations = read_po("a.po");
    Buffer text = {0};
    po_write(&text, &translations.po);
    scratch_write_bytes("b.po", buffer_bytes(&text));
    buffer_free(&text);
    run_ok("msgcat a.po > a.txt && msgcat b.po > b.txt && diff a.txt b.txt");
}

Test(po, the_way_of_saving_makes_no_difference) {
    write_random_file("a.po", 5);
    run_ok("(printf '\\357\\273\\277'; sed 's/$/\\r/' a.po) > b.po && iconv -f UTF-8 -t UTF-16 a.po > c.po");
    cr_expect(bytes_equal(pack("a.po"), pack("b.po")));
    cr_expect(bytes_equal(pack("a.po"), pack("c.po")));
}

static uint64_t form_of(const char *rule, uint64_t count) {
    uint64_t form = 0;
    cr_assert(plural_form(bytes_of_text(rule), count, &form), "%s", rule);
    return form;
}

#define EXPECT_AS_IN_C(...)                                                            \
    for (uint64_t n = 0; n < 250; n++) {                                               \
        cr_assert_eq(form_of(#__VA_ARGS__, n), (uint64_t)(__VA_ARGS__), #__VA_ARGS__); \
    }

Test(po, plural_rules_mean_what_they_do_in_c) {
    EXPECT_AS_IN_C(n != 1)
    EXPECT_AS_IN_C(n == 0 ? 0 : n == 1 ? 1 : n % 100 >= 3 && n % 100 <= 10 ? 3 : n % 100 > 10 ? 4 : 5)
    EXPECT_AS_IN_C(n > 5 ? n < 9 ? 1 : 2 : 3)
    EXPECT_AS_IN_C(300 - n - 2 + n * 3 / 2 % 7)
    EXPECT_AS_IN_C(!n + !!n * 2 + !(n % 2))
    cr_expect_eq(form_of("n==1 || n==2 && n==3", 1), 1);
    cr_expect_eq(form_of("n ? 6/n : 7", 0), 7);
    const char *wrong[] = {"", "n +", "(n", "n ? 1", "m", "n = 1", "n 1", "n & 1", "-1"};
    for (size_t index = 0; index < COUNT_OF(wrong); index++) {
        cr_expect_not(plural_form(bytes_of_text(wrong[index]), 1, &(uint64_t){0}), "%s", wrong[index]);
    }
}

Test(po, a_new_file_gets_its_languages_rule) {
    static const struct {
        const char *code;
        const char *forms; /* of 0, 1, 2, 5, 11, 12, 21, 22, 101 and 111 */
    } cases[] = {{"ja", "0000000000"},    {"de", "1011111111"},    {"fr_CA", "0011111111"},
                 {"pt_BR", "0011111111"}, {"pt-PT", "1011111111"}, {"ru", "2012220102"},
                 {"pl", "2012222122"},    {"ar", "0123444454"}};
    static const uint64_t counts[] = {0, 1, 2, 5, 11, 12, 21, 22, 101, 111};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        scratch_write("a.po", "");
        Translations translations = read_po("a.po");
        template_merge(scratch_arena(), &(Template){0}, "Game", cases[index].code, &translations);
        char forms[COUNT_OF(counts) + 1] = "";
        for (size_t place = 0; place < COUNT_OF(counts); place++) {
            forms[place] = (char)('0' + form_of(translations.rule, counts[place]));
        }
        cr_expect_str_eq(forms, cases[index].forms, "%s gives %s", cases[index].code, forms);
    }
    cr_expect_null(plural_forms_of_language("tlh"));
}

Test(po, the_nearest_language_fits_best) {
    static const char *const cases[][3] = {/* what is wanted, the better offer, the worse */
                                           {"pt_PT.UTF-8", "pt-pt", "pt"},
                                           {"pt_PT", "pt", "pt_BR"},
                                           {"pt", "pt_BR", "p"},
                                           {"zh-HK", "zh_TW", "zh"},
                                           {"zh-Hans-HK", "zh_CN", "zh_HK"},
                                           {"zh_SG", "zh-Hans", "zh-Hant"},
                                           {"sr_RS.UTF-8@latin", "sr@latin", "sr"},
                                           {"sr_RS", "sr", "sr@latin"},
                                           {"nb_NO", "no", "nl"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Bytes wanted = bytes_of_text(cases[index][0]);
        cr_expect_gt(language_code_fit(wanted, bytes_of_text(cases[index][1])),
                     language_code_fit(wanted, bytes_of_text(cases[index][2])), "%s", cases[index][0]);
    }
    cr_expect_eq(language_code_fit(bytes_of_text("fil"), bytes_of_text("fi")), 0);
    cr_expect_eq(language_code_fit(bytes_of_text(""), bytes_of_text("fi")), 0);
}
