/* The lists of keys that `pairs` keeps between loops. */
#include "tests/runtime/sandbox/fixture.h"

Test(sandbox_traversal, sees_keys_that_changed_since_the_last_loop) {
    assert_prints("local t = {d = 1, b = 1, c = 1, e = 1}\n"
                  "local function show() local s = '' for k in pairs(t) do s = s .. k end print(s) end\n"
                  "show() show() t.c = nil show() t.a = 1 show() t.f = 1 show() t.f = nil t.c = 1 show()\n"
                  "pairs(t) t.a = nil print((next(t)))",
                  "bcde\nbcde\nbde\nabde\nabdef\nabcde\nb\n");
}
