#include "formats/api/lua_thin.h"

#include "base/strings.h"
#include "tests/support/scratch.h"

TestSuite(lua_thin, .init = scratch_enter, .fini = scratch_leave);

/* `before`, then `item` 100,000 times with its number in place of any '#', then `after`; thinned, without
 * spaces. */
static const char *thin_around(const char *before, const char *item, const char *after) {
    Buffer text = {0};
    buffer_append_text(&text, before);
    for (int number = 0; number < 100000; number++) {
        for (const char *at = item; *at; at++) {
            *at == '#' ? buffer_format(&text, "%d", number) : buffer_append_char(&text, *at);
        }
    }
    buffer_append_text(&text, after);
    const SourceFile *thinned =
        lua_thin_data(scratch_arena(), &(SourceFile){.text = buffer_text(&text), .size = text.size});
    char *squeezed = arena_string(scratch_arena(), thinned->text);
    char *end = squeezed;
    for (size_t index = 0; index < text.size; index++) {
        char kept = thinned->text[index];
        if (kept != (char)text.data[index] && (kept != ' ' || text.data[index] == '\n')) {
            cr_assert_fail("byte %zu has changed", index);
        }
        *end = kept;
        end += kept != ' ' && kept != '\n';
    }
    *end = '\0';
    buffer_free(&text);
    return squeezed;
}

Test(lua_thin, drops_repeats_and_keeps_whatever_is_new) {
    const char *text = thin_around(
        "return {", "{x = #, kind = 1, s = 'a,}', [[{]]}, -- }\n",
        "{x = 7, kind = 2, s = 'a,}', [[{]]}, {x = 7, kind = 1, s = 'b', [[{]]}, {y = 1}, f(1), 1}");
    cr_expect_lt(strlen(text), 3000);
    assert_contains(text, "{x=7,kind=2,s='a,}',[[{]]},{x=7,kind=1,s='b',[[{]]},{y=1},f(1),1}");
}

Test(lua_thin, leaves_code_and_strings_alone) {
    cr_expect_eq(strlen(thin_around("return {f(", "1, ", "1)}")), 200000 + strlen("return{f(1)}"));
    cr_expect_eq(strlen(thin_around("return {[==[]]", "1, ", "]==]}")),
                 200000 + strlen("return{[==[]]]==]}"));
    cr_expect_eq(strlen(thin_around("return {'\\'", "1, ", "'}")), 200000 + strlen("return{'\\''}"));
    cr_expect_eq(strlen(thin_around("return {", "{a}, ", "}")), 400000 + strlen("return{}"));
    cr_expect_eq(strlen(thin_around("return ", "1, ", "1")), 200000 + strlen("return1"));
}

Test(lua_thin, drops_repeated_statements) {
    const char *text = thin_around("local t = {}\n", "  t[#] = f({#}, 'end');\n", "t[1] = g(1)\nreturn t");
    cr_expect_lt(strlen(text), 3000);
    assert_contains(text, "t[1]=g(1)returnt");
}

Test(lua_thin, leaves_lines_that_may_be_parts_of_statements) {
    cr_expect_eq(strlen(thin_around("f(\n", "a,\n", "a)")), 200000 + strlen("f(a)"));
    cr_expect_eq(strlen(thin_around("x =\n", "a and\n", "a")), 400000 + strlen("x=a"));
    cr_expect_eq(strlen(thin_around("", "f(a\n", "")), 300000);
    cr_expect_eq(strlen(thin_around("", "local a = 1\n", "")), 800000);
    cr_expect_eq(strlen(thin_around("x = [[\n", "f(1)\n", "]]")), 400000 + strlen("x=[[]]"));
    /* The last line of a run may go on in the next. */
    assert_contains(thin_around("", "x = 1\n", "+ 2"), "x=1+2");
}
