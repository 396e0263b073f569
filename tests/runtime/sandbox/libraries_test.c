/* What scripts can reach, that none of it varies, and that the replaced functions act as Lua's own. */
#include <lualib.h>
#include <math.h>

#include "formats/api/script_api.h"
#include "runtime/sandbox/internal.h"
#include "tests/runtime/sandbox/fixture.h"
#include "tests/support/scratch.h"

TestSuite(sandbox_libraries, .timeout = 120);

Test(sandbox_libraries, has_exactly_the_listed_names) {
    Bench bench;
    bench_open(&bench, 0, 0);
    cr_assert(bench_run(&bench, "print() for owner, value in pairs(_G) do if type(value) == 'table' then "
                                "for name in pairs(value) do print(owner .. '.' .. name) end end end"));
    const char *names = buffer_text(&bench.printed);
    size_t listed = 0;
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (!member->help || strcmp(member->name, "print") == 0) {
            char line[64];
            snprintf(line, sizeof line, "\n%s.%s\n", member->owner, member->name);
            assert_contains(names, line);
            listed++;
        }
    }
    size_t found = 0;
    for (const char *dot = strchr(names, '.'); dot; dot = strchr(dot + 1, '.')) {
        found++;
    }
    cr_assert_eq(found, listed);
    bench_close(&bench);
}

Test(sandbox_libraries, has_no_way_out) {
    assert_prints(
        "print(load('return io, os, debug, package, dofile, loadfile, string.dump, (\"\").dump')())\n"
        "print(getmetatable(''), load('\\27Lua', 'x', 'b'))\n"
        "print(pcall(setmetatable, {}, {__gc = true}))\n"
        "print(load('return x', 'x', 't', {x = 1})())",
        "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\n"
        "false\tnil\tattempt to load a binary chunk (mode is 't')\n"
        "false\tbad argument #2 to 'setmetatable' (scripts cannot use __gc)\n1\n");
}

Test(sandbox_libraries, hides_the_collector) {
    assert_prints(
        "local late = {} local a, b = setmetatable({{}}, {__mode = 'v'}), setmetatable({{}}, late)\n"
        "late.__mode = 'v' late.__gc = function() print('finalized') end setmetatable({}, {})\n"
        "collectgarbage() print(#a, #b, collectgarbage('count'), getmetatable(a).__mode)",
        "1\t1\t0\tv\n");
}

Test(sandbox_libraries, lets_go_of_what_it_has_numbered_or_traversed) {
    Bench bench;
    bench_open(&bench, 1000000, 60000);
    cr_assert(bench_run(&bench, "for i = 1, 5000 do local t = {a=1, b=1, c=1, d=1, e=1, f=1, g=1, h=1}\n"
                                "tostring(t) next(t, 'a') end"),
              "%s", bench.fault.message);
    bench_close(&bench);
}

Test(sandbox_libraries, shows_no_addresses) {
    assert_prints("local t = {} print(t, print, coroutine.running(), tostring(t))\n"
                  "print(('%s %%s %-12p|%p %5s'):format(t, t, 1, true), setmetatable({}, {__name = 'N'}))",
                  "table: 0x00000001\tfunction: 0x00000002\tthread: 0x00000003\ttable: 0x00000001\n"
                  "table: 0x00000001 %s 0x00000001  |(null)  true\tN: 0x00000004\n");
}

Test(sandbox_libraries, orders_keys_of_every_type) {
    assert_prints("local keys = {1, 2, 9, -1, 0, 0.5, '', 'a', 'a\\0', 'b', false, true, math.sin, print}\n"
                  "for i = 1, 90 do local junk = {{}, {}} if i % 7 == 0 then collectgarbage() end\n"
                  "  keys[#keys + 1] = i % 3 == 0 and {} or i % 3 == 1 and coroutine.create(print)\n"
                  "    or function() return junk end end\n"
                  "for count = 0, #keys do local t, seen = {}, 0\n"
                  "  for i = count, 1, -1 do t[keys[i]] = i end\n"
                  "  for k, v in next, t do seen = seen + 1 assert(v == seen and k == keys[seen]) end\n"
                  "  assert(seen == count) end print(pairs({}) == next)",
                  "true\n");
}

Test(sandbox_libraries, traverses_while_fields_are_cleared_and_loops_nest) {
    assert_prints("local t, n = {}, 0 for i = 1, 30000 do t['k' .. i] = i t[i] = i end\n"
                  "for k, v in pairs(t) do n = n + 1 t[k] = nil if k == v then t[k + 1] = nil end end\n"
                  "print(n, next(t)) n = 0 for i = 1, 20 do t['k' .. i] = i end\n"
                  "for _ in pairs(t) do for _ in pairs(t) do n = n + 1 end next(t) end print(n)\n"
                  "for k in pairs(t) do if k == 'k12' then break end end t.k13x = 1 n = 0\n"
                  "for _ in pairs(t) do n = n + 1 end print(n)",
                  "45000\tnil\n400\n21\n");
}

static int list_keys(lua_State *lua) {
    cr_assert_eq(luaL_dostring(lua, "return {z = 1, 'x', a = 1}"), LUA_OK);
    lua_getglobal(lua, "table");
    lua_getfield(lua, -1, "concat");
    sandbox_push_keys(lua, -3);
    lua_call(lua, 1, 1);
    cr_assert_str_eq(lua_tostring(lua, -1), "1az");
    return 0;
}

Test(sandbox_libraries, gives_the_host_the_same_order) {
    Bench bench;
    bench_open(&bench, 0, 0);
    cr_assert(sandbox_run(bench.sandbox, list_keys, NULL, &bench.fault));
    bench_close(&bench);
}

Test(sandbox_libraries, sorts_stably) {
    assert_prints("for n = 0, 70 do local t = {} for i = 1, n do t[i] = {math.random(4), i} end\n"
                  "table.sort(t, function(a, b) return a[1] < b[1] end) assert(#t == n)\n"
                  "for i = 2, n do local a, b = t[i - 1], t[i]\n"
                  "assert(a[1] < b[1] or a[1] == b[1] and a[2] < b[2]) end end\n"
                  "local t = {3, 1, 2} table.sort(t) print(table.concat(t))",
                  "123\n");
}

Test(sandbox_libraries, draws_random_numbers_from_the_games_state) {
    Bench bench;
    bench_open(&bench, 0, 0);
    bench.random = (RandomState){{1, 2, 3, 4}};
    cr_assert(bench_run(&bench,
                        "print(math.random(0), math.random(0), math.random(0))\n"
                        "math.randomseed(7) local a = math.random() math.randomseed(7.0)\n"
                        "local seen = {} print(a == math.random(), pcall(math.random, 2, 1) == false)\n"
                        "for _ = 1, 200 do seen[math.random(-1, 3) + 2] = 'x' end\n"
                        "print(table.concat(seen), seen[0])"));
    cr_assert_str_eq(buffer_text(&bench.printed), "11520\t0\t1509978240\ntrue\ttrue\nxxxxx\tnil\n");
    bench_close(&bench);
}

/* Calls the replaced functions with seeded arguments, and leaves every result in the global `log`. */
static const char comparison[] =
    "local seed, lines = 1, {}\n"
    "local function pick(n) seed = (seed * 1103515245 + 12345) % 2147483648 return seed // 256 % n + 1 end\n"
    "local function mix(parts, n) local s = '' for _ = 2, pick(n) do s = s .. parts[pick(#parts)] end\n"
    "  return s end\n"
    "local function note(ok, ...) local t = table.pack(...)\n"
    "  for i = 1, t.n do t[i] = type(t[i]) == 'table' and 't' or tostring(t[i]) end\n"
    "  lines[#lines + 1] = ok and table.concat(t, ',') or 'error' end\n"
    "local items = {'a', 'b', '.', '%a', '%D', '%s', '%w', '%p', '%u', '%x', '[ab]', '[^a]', '[a-c]', "
    "'[%d-]',\n"
    "  '[]]', '*', '+', '-', '?', '(', ')', '()', '(a*)', '(.)', '%1', '%b()', '%f[%w]', '^', '$', '%', '[', "
    "'\\0'}\n"
    "local function all(s, p, i) local t = {} for a, b in s:gmatch(p, i) do t[#t + 1] = a .. (b or '') end\n"
    "  return table.concat(t, '|') end\n"
    "for _ = 1, 6000 do\n"
    "  local s, p, i = mix({'a', 'a', 'b', 'F', '1', ' ', '(', ')', ']', '\\0'}, 9), mix(items, 6), pick(9) "
    "- 4\n"
    "  lines[#lines + 1] = ('%q %q %d'):format(s, p, i)\n"
    "  note(pcall(string.find, s, p, i, pick(5) == 1)) note(pcall(string.match, s, p, i))\n"
    "  note(pcall(all, s, p, i))\n"
    "  note(pcall(string.gsub, s, p, ({'<%0%1%%>', '%2', '%', {a = 1, b = false}, type})[pick(5)], pick(9) - "
    "1))\n"
    "  local t = {1, 2, 3} note(pcall(table.insert, t, i, 9)) note(pcall(table.remove, t, pick(7) - 1))\n"
    "  note(pcall(table.move, t, pick(3), pick(3), pick(3))) note(true, table.unpack(t, 0, 6)) end\n"
    "local c = coroutine.create(function(...) note(pcall(coroutine.yield, ...))\n"
    "  note(xpcall(function() coroutine.yield(4) error('e') end, type)) "
    "note(coroutine.resume(coroutine.running()))\n"
    "  local x <close> = setmetatable({}, {__close = function() error(7) end}) coroutine.yield() end)\n"
    "for i = 1, 3 do note(coroutine.resume(c, i, 2)) end note(true, coroutine.close(c))\n"
    "note(true, coroutine.resume(c)) note(true, xpcall(error, type, {})) note(true, xpcall(select, type, 2, "
    "1, 2))\n"
    "log = table.concat(lines, '\\n')";

Test(sandbox_libraries, replaced_functions_agree_with_stock_lua) {
    Bench bench;
    bench_open(&bench, 0, 60000);
    cr_assert(bench_run(&bench, comparison), "%d: %s", bench.fault.line, bench.fault.message);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    cr_assert_eq(luaL_dostring(stock, comparison), LUA_OK);
    lua_getglobal(stock, "log");
    lua_getglobal(bench.sandbox->lua, "log");
    size_t size = 0;
    size_t our_size = 0;
    const char *expected = lua_tolstring(stock, -1, &size);
    const char *ours = lua_tolstring(bench.sandbox->lua, -1, &our_size);
    size_t same = 0;
    while (same < size && same < our_size && expected[same] == ours[same]) {
        same++;
    }
    size_t shown = same > 60 ? same - 60 : 0;
    cr_assert(same == size && size == our_size, "%.90s\n--- but here ---\n%.90s", expected + shown,
              ours + shown);
    lua_close(stock);
    bench_close(&bench);
}

Test(sandbox_libraries, the_length_of_a_table_with_holes_is_the_same_in_every_sandbox) {
    static const char source[] =
        "local sum = 0 for _ = 1, 300 do local t = {}\n"
        "for _ = 1, 40 do local key = math.random(12)\n"
        "t[math.random(2) == 1 and key or 'k' .. key] = math.random(2) == 1 or nil end\n"
        "sum = sum * 31 + #t end print(sum)";
    Bench first;
    bench_open(&first, 0, 60000);
    cr_assert(bench_run(&first, source));
    /* While the first is open, the second lies at another address, from which stock Lua takes its seed. */
    assert_prints(source, buffer_text(&first.printed));
    bench_close(&first);
}

Test(sandbox_libraries, a_nan_has_one_spelling) {
    assert_prints("for _, nan in ipairs{0/0, -(0/0)} do\n"
                  "print(nan, 'x' .. nan, ('%5.1f %G %a'):format(nan, nan, nan), table.concat{nan}) end",
                  "nan\txnan\t  nan NAN nan\tnan\nnan\txnan\t  nan NAN nan\tnan\n");
}

/* glibc gives other sums, which also depend on the processor. */
Test(sandbox_libraries, mathematics_gives_the_same_bits_everywhere) {
    assert_prints(
        "for _, f in ipairs{math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.exp,\n"
        "math.log, function(x) return math.log(x, 10) end, function(x) return (9 * x) ^ 7.3 end} do\n"
        "local sum = 0 for i = 1, 20000 do\n"
        "sum = sum * 31 + string.unpack('i8', string.pack('d', f(i / 20001))) end\n"
        "print(('%04x'):format(sum & 0xffff)) end print(2 ^ 53 | 0, 10 ^ 15 | 0, math.log(8, 2))",
        "829a\n6eac\n7643\n7458\n1c80\ncd04\n09e3\nff82\n5d7a\n1b62\n9007199254740992\t1000000000000000\t3."
        "0\n");
}

Test(sandbox_libraries, a_lua_with_another_seed_is_noticed) {
    /* One seed in some thousands gives the expected order by chance. */
    lua_State *states[] = {luaL_newstate(), luaL_newstate(), luaL_newstate()};
    size_t fixed_count = 0;
    for (size_t index = 0; index < 3; index++) {
        fixed_count += seed_is_fixed(states[index]);
        lua_close(states[index]);
    }
    cr_assert_lt(fixed_count, 3);
}

int portable_snprintf(char *text, size_t size, const char *format, ...);

Test(sandbox_libraries, hexadecimal_floats_are_spelt_as_glibc_does) {
    static const char *const formats[] = {"%a",     "%A",     "%.0a",  "%#.0a",    "%.1a",
                                          "%+.12A", "% .20a", "%030a", "%-030.3a", "%99.99a"};
    uint64_t state = 3;
    for (int round = 0; round < 20000; round++) {
        double number = ldexp((double)random_below(&state, 1U << (round % 31)) * (round % 3 ? 1 : -1.1),
                              (int)random_below(&state, 2100) - 1110);
        char ours[128];
        char theirs[128];
        cr_assert_eq(portable_snprintf(ours, sizeof ours, formats[round % 10], number),
                     snprintf(theirs, sizeof theirs, formats[round % 10], number));
        cr_assert_str_eq(ours, theirs);
    }
}
