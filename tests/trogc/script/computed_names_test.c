#include "trogc/script/computed_names.h"

#include <criterion/criterion.h>
#include <string.h>

#include "base/memory.h"

Test(computed_names, patterns_cover_every_value) {
    static const char *const cases[][2] = {
        {"require(name)", "*"},
        {"require('levels.' .. n + 1)", "levels.*"},
        {"require((...):match('(.-)[^.]+$') .. 'b')", "*b"},
        {"require(... .. '.part')", "*.part"},
        {"require(('waves.%02d_%s'):format(n, kind))", "waves.*_*"},
        {"require(string.format('waves.%d', n))", "waves.*"},
        {"require(string.format('WAVES.%d', n):lower())", "*"},
        {"require(('A' .. n):lower())", "*"},
        {"require(n == 1 and 'a' or 'b.' .. n)", "a\nb.*"},
        {"require('text.' .. (long and 'long' or 'short'))", "text.long\ntext.short"},
        {"local folder = 'levels.' local name = folder .. t[1].x require(name)", "levels.*"},
        {"local folder = 'a.' folder = 'b.' require(folder .. 'x')", "*x"},
        {"local folder = 'a.' folder, n = 'b.', 1 require(folder .. 'x')", "*x"},
        {"local folder = 'a.' local function f(n, folder) require(folder .. 'x') end", "*x"},
        {"local folder = 'a.' for folder in all() do require(folder .. 'x') end", "*x"},
        {"local name = name .. 'a' require(name)", "*"},
        {"require((function() return 'a' end)())", "*"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *text = cases[index][0];
        Arena arena = {0};
        SourceFile source = {.text = text, .size = strlen(text)};
        ComputedNames names = {.arena = &arena, .source = &source};
        Span span = {&source, 1, (uint32_t)(strstr(text, "require(") - text + strlen("require(")) + 1, 1};
        cr_expect_str_eq(computed_name_patterns(&names, span), cases[index][1], "%s", text);
        arena_free(&arena);
    }
}

Test(computed_names, a_star_matches_any_text) {
    cr_expect(computed_name_matches("a/*.lua", "a/b/c.lua.lua"));
    cr_expect(computed_name_matches("*b*.lua", "b.lua"));
    cr_expect_not(computed_name_matches("a/*.lua", "b/a/c.lua"));
    cr_expect_not(computed_name_matches("*b.lua", "b.lua.txt"));
}
