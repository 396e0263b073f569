#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

TestSuite(support, .init = scratch_enter, .fini = scratch_leave);

Test(support, paths_are_normalized) {
    const char *cases[][2] = {{"", "."},
                              {"a/..", "."},
                              {"./a//b/", "a/b"},
                              {"a/../../b", "../b"},
                              {"/../a", "/a"},
                              {"/a/..", "/"},
                              {"../a/../..", "../.."},
                              {"a/b/../c", "a/c"},
                              {"..a/.b", "..a/.b"},
                              {"../../a/../b", "../../b"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        cr_expect_str_eq(path_normalize(scratch_arena(), cases[index][0]), cases[index][1]);
    }
}

Test(support, paths_relate_to_each_other) {
    Arena *arena = scratch_arena();
    cr_expect_str_eq(path_beside(arena, "Objects/A.TOF", "..\\Art\\a.png"), "Art/a.png");
    cr_expect_str_eq(path_relative(arena, "/a/bc/d", "/a/b/e"), "../../b/e");
    cr_expect_str_eq(path_relative(arena, "/a", "/a"), ".");
    cr_expect_str_eq(path_relative(arena, "/", "/a"), "a");
    cr_expect_str_eq(path_stem(arena, "x.y/a.b.c"), "a.b");
    cr_expect(path_stays_inside("a/..b"));
    cr_expect_not(path_stays_inside("a/../../b"));
    cr_expect_not(path_stays_inside("/a"));
}

Test(support, numbers_print_short) {
    cr_expect_str_eq(number_format(0.8).text, "0.8");
    cr_expect_str_eq(number_format(-3).text, "-3");
    cr_expect_str_eq(number_format(0.00125).text, "0.00125");
    cr_expect_str_eq(number_format(-12.5).text, "-12.5");
    cr_expect_str_eq(number_format(1e30).text, "1e+30");
    cr_expect_str_eq(number_format(2.5e-9).text, "2.5e-9");
}

Test(support, every_number_reads_back_the_same) {
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        double value =
            ldexp(random_below(&seed, UINT32_MAX) / 3.0 - 7e8, (int)random_below(&seed, 200) - 130);
        NumberText text = number_format(value);
        double back = 0;
        if (!number_parse(text.text, strlen(text.text), &back) || back != value) {
            cr_assert_fail("%.17g became %s", value, text.text);
        }
    }
}

Test(support, what_is_no_number_is_refused) {
    const char *cases[] = {"", "-", ".", "12O", "0,8", "1e", "1e999", "0x10", "nan", "1.2.3", " 1"};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        double value = 0;
        cr_expect_not(number_parse(cases[index], strlen(cases[index]), &value), "%s", cases[index]);
    }
    int64_t integer = 0;
    cr_expect(number_parse_integer("-9223372036854775808", 20, &integer) && integer == INT64_MIN);
    cr_expect_not(number_parse_integer("9223372036854775808", 19, &integer));
}

Test(support, a_cursor_reads_what_a_buffer_wrote_and_no_more) {
    Buffer buffer = {0};
    buffer_write_signed(&buffer, INT64_MIN);
    buffer_write_u32(&buffer, 0x01020304);
    buffer_write_f64(&buffer, 0.1);
    buffer_write_sized(&buffer, "abc", 3);
    for (size_t size = 0; size <= buffer.size; size++) {
        Cursor cursor = {.bytes = {buffer.data, size}};
        bool same = cursor_read_signed(&cursor) == INT64_MIN && cursor_read_u32(&cursor) == 0x01020304 &&
                    cursor_read_f64(&cursor) == 0.1 &&
                    bytes_equal(cursor_read_sized(&cursor), bytes_of_text("abc"));
        cr_expect_eq(same, size == buffer.size);
        cr_expect_eq(cursor.failed, size < buffer.size);
    }
    buffer_free(&buffer);
}

Test(support, a_map_finds_every_key) {
    Arena *arena = scratch_arena();
    StringMap map = {0};
    StringList keys = {0};
    for (int index = 0; index < 300; index++) {
        char *key = arena_format(arena, "key %d", index);
        cr_assert(string_list_push(arena, &keys, key) && string_map_put(arena, &map, key, key));
    }
    for (size_t index = 0; index < keys.count; index++) {
        cr_assert_eq(string_map_get(&map, arena_string(arena, keys.items[index])), keys.items[index]);
    }
    cr_expect_null(string_map_get(&map, "key 300"));
}

Test(support, suggestions_are_close_or_absent) {
    Suggester close = {.wanted = "Sprtie"};
    Suggester far = {.wanted = "banana"};
    const char *keys[] = {"script", "sprite", "sound"};
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        suggester_offer(&close, keys[index]);
        suggester_offer(&far, keys[index]);
    }
    cr_expect_str_eq(close.best, "sprite");
    cr_expect_null(far.best);
}

Test(support, hostile_text_stays_text) {
    const char *hostile = "a\"<\n\x1b[2J\xff\xc3\xa9";
    Buffer buffer = {0};
    escape_for_terminal(&buffer, hostile);
    escape_for_json(&buffer, bytes_of_text(hostile));
    escape_for_xml(&buffer, hostile);
    cr_expect_str_eq(buffer_text(&buffer), "a\"<\\x0a\\x1b[2J\\xff\u00e9"
                                           "\"a\\\"<\\n\\u001b[2J\ufffd\u00e9\""
                                           "a&quot;&lt;&#10;\ufffd[2J\ufffd\u00e9");
    buffer_free(&buffer);
}
