#include "base/memory.h"
#include "formats/api/script_api.h"
#include "formats/text/source.h"
#include "tests/support/scratch.h"
#include "trogc/script/check.h"

TestSuite(checker, .init = scratch_enter, .fini = scratch_leave);

static ScriptFacts facts;

/* The records for a script that is alone in its scene. */
static const char *check(const char *text) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics diagnostics = diagnostic_list_scope(&records, CODE_S1);
    const SourceFile *source =
        source_decode(scratch_arena(), "a.lua", bytes_of_text(text), NULL, &diagnostics);
    script_scan(scratch_arena(), source, &facts, &diagnostics);
    for (size_t index = 0; index < facts.mentions.count; index++) {
        if (facts.mentions.items[index].kind == MENTION_GLOBAL_READ) {
            script_report_undefined(&facts.mentions.items[index], NULL, &diagnostics);
        }
    }
    const char *result = records_text(&records);
    diagnostic_list_free(&records);
    return result;
}

static const char *names(const char *text, MentionKind kind) {
    cr_assert_str_eq(check(text), "", "%s", text);
    const char *result = "";
    for (size_t index = 0; index < facts.mentions.count; index++) {
        const Mention *mention = &facts.mentions.items[index];
        if (mention->kind == kind) {
            result = arena_format(scratch_arena(), "%s[%s]", result, mention->name ? mention->name : "?");
        }
    }
    return result;
}

Test(checker, correct_lua_raises_no_alarm) {
    const char *scripts[] = {
        "",
        "local scene = {} scene.anything()",
        "local function f(game, ...) return game.nothing, ... end",
        "for input, gfx in pairs({}) do input.x(gfx.y) end for camera = 1, 2 do print(camera.z) end",
        "repeat local done = true until done",
        "local a <const>, b <close> = 1, nil goto skip ::skip:: print(a, b)",
        "local function f() return f() end",
        "function later() return total end total = 1",
        "local t = {a = 1, ['b'] = 2; [3] = 3, 'x', f = function(x) return x end,} print(t.a, #t, -t.a, ~t.a "
        "// 2)",
        "print(0x1p-2, 0xe+1, 1e-3, .5, 3., 'a\\'b\\z\n  c\\u{e9}\\x41\\065', [==[ ]] nothing ]==]) --[[ "
        "nothing ]] ;;",
        "local unpack = table.unpack or unpack local l = loadstring or load local a = math.atan2 or "
        "math.atan",
        "function math.clamp(x) return x end print(math.clamp(1))",
        "local _ENV = {hidden = 1} return hidden",
        "_G.shared = 1 rawset(_G, 'other', 2) print(shared, other, _G.maybe, _ENV)",
        "setmetatable(_G, {__index = function() return 1 end}) print(anything)",
        "local g = game g = {} g.nothing()",
        "local T = {} function T:update() self:hurt() end function T:init() self.hurt = function() end end "
        "return T",
        "local C = {} C.__index = C function C:update() self:inherited() end return C",
        "camera.x, camera.zoom = 1, 2 game.vars.coins = 1 print(('%d'):format(1))",
        "local M = {} function M.step() end function M.collider() end function M.star() end return M",
        "print(nothing) -- trogc: allow undefined-global\n-- trogc: allow other, "
        "unknown-member\nscene.nothing()",
        "return setmetatable({update = function(self) end}, {})",
        "function string.trim(self) return self:gsub('^ +', '') end",
        "local function shout(self) return self:upper() end",
        "local Music = require('class')() function Music.next(self) self:inherited() end",
        "local C = {} function C:new() self.__index = self end function C:update() self:inherited() end "
        "return C",
        "game.score = 0 function scene.helper() end scene.helper(game.score)",
        "local save = game.save game.save = function(slot) save(slot) end",
    };
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        const char *records = check(scripts[index]);
        cr_expect_str_eq(records, "", "%s\ngave %s", scripts[index], records);
    }
}

Test(checker, faults_are_found_at_their_place) {
    const char *cases[][2] = {
        {"if", "a.lua:1:3: lua-syntax: unexpected symbol near <eof>"},
        {"local a = 1\nif a != 2 then end", "a.lua:2:6: lua-syntax: 'then' expected near '!'"},
        {"print(\u201ca\u201d)", "a.lua:1:7: lua-syntax"},
        {"print(1)\nprint('abc)\n", "a.lua:2:7: lua-syntax: unfinished string"},
        {"do\ngoto nowhere\nend\n\n", "a.lua:2:1: lua-syntax: no visible label"},
        {"\x1bLua", "lua-syntax: attempt to load a binary chunk"},
        {"do local a end print(a)", "a.lua:1:22: undefined-global: 'a' is not defined"},
        {"local a = a", "a.lua:1:11: undefined-global"},
        {"local f = function() f() end", "a.lua:1:22: undefined-global"},
        {"for i = 1, i do end", "a.lua:1:12: undefined-global"},
        {"print(os.time())", "a.lua:1:7: undefined-global: 'os'"},
        {"do local scene end scene.spwan()", "a.lua:1:26: unknown-member: 'scene' has no member 'spwan'"},
        {"local g = game g['og']()", "unknown-member: 'game' has no member 'og'"},
        {"print(math.flor(1))", "unknown-member: 'math' has no member 'flor'"},
        {"camera.zom = 2", "unknown-member: 'camera' has no member 'zom'"},
        {"return {update = function(me) me:remvoe() end}", "unknown-member: objects have no method 'remvoe'"},
        {"local t = {} function t.collide(_, it) it:remvoe() end return t", "no method 'remvoe'"},
        {"scene.name = 'x'", "read-only-member"},
        {"scene.find('a').id = 1", "read-only-member"},
        {"game:go('a')", "a.lua:1:6: wrong-call"},
        {"print(scene.name())", "wrong-call"},
        {"local t = {} function t.start(self) self.play('a') end return t", "wrong-call"},
        {"local t = {} function t.udpate(self) end return t", "misspelt-handler"},
        {"local t = {} t.Start = function() end return t", "misspelt-handler"},
        {"local t = {} function t.update() end", "missing-return"},
        {"print(a) -- trogc: allow undefined-global\nprint(b)", "a.lua:2:7: undefined-global"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *records = check(cases[index][0]);
        cr_expect(strstr(records, cases[index][1]) && !strchr(records, '\n')[1], "%s\ngave %s",
                  cases[index][0], records);
    }
}

Test(checker, literal_names_are_collected_however_they_are_written) {
    cr_expect_str_eq(names("require 'a' require[[b]] require(\"\\99\") pcall(require, 'd')", MENTION_MODULE),
                     "[a][b][c][d]");
    cr_expect_str_eq(
        names("local spawn, NAME = scene.spawn, 'A' spawn(NAME) spawn('B' .. 1)", MENTION_USED_TYPE),
        "[A][?]");
    cr_expect_str_eq(names("local name = 'A' local function f() game.go(name) end name = 'B'", MENTION_SCENE),
                     "[?]");
    cr_expect_str_eq(names("local scene = {spawn = print} scene.spawn('A')", MENTION_USED_TYPE), "");
    cr_expect_str_eq(
        names("local t = {} function t:collide(other) self:play('a') other:play('b') end return t",
              MENTION_SOUND),
        "[a]");
    cr_expect_str_eq(names("local function helper(self) self:animate 'run' end", MENTION_ANIMATION), "[run]");
    cr_expect_str_eq(names("local Jukebox = {} function Jukebox:next() self:play('a') end", MENTION_SOUND),
                     "");
    cr_expect_str_eq(names("local style = {font = 'big'} gfx.text('a', 0, 0, style)", MENTION_FONT), "[big]");
    cr_expect_str_eq(names("scene.get(1):add('sprite', {image = 'a.png'})", MENTION_IMAGE_FILE), "[a.png]");
}

Test(checker, an_added_component_names_the_files_of_its_field_table) {
    const char *script =
        "return {start = function(self) self:add('sound', {name = 'a', file = 'a.wav', image = 'no.png'}) "
        "self:add('sprite', {image = 'a.png', aseprite = 'a.json', region = {{area = {0, 0, 1, 1}}}}) "
        "self:add('script', 'a.lua') self:add('script', {file = 'b.lua'}) "
        "self:add(self.kind, {image = 'b.png', file = 'unknown'}) end}";
    cr_expect_str_eq(names(script, MENTION_SOUND_FILE), "[a.wav]");
    /* The last could be a sprite's or an emitter's. */
    cr_expect_str_eq(names(script, MENTION_IMAGE_FILE), "[a.png][b.png][b.png]");
    cr_expect_str_eq(names(script, MENTION_SCRIPT_FILE), "[a.lua][b.lua]");
    cr_expect_str_eq(names(script, MENTION_ASEPRITE_FILE), "");
}

Test(checker, every_row_of_the_api_is_found_under_its_owner_alone) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        cr_expect_eq(script_api_find(member->owner, member->name), member, "%s", member->name);
        cr_expect_null(script_api_find("nobody", member->name));
    }
    cr_expect_null(script_api_find("object", ""));
}

Test(checker, each_string_that_and_or_may_give_is_a_literal) {
    cr_expect_str_eq(names("game.go(#arg_ > 0 and 'A' or 'B') arg_ = {}", MENTION_SCENE), "[?][B][A]");
    cr_expect_str_eq(names("local to = game.vars.to or ('A' or 'B') game.go(to)", MENTION_SCENE),
                     "[?][A][B]");
    cr_expect_str_eq(names("game.go(scene.name == 'x' and 'A' .. 1 or 2 .. 'B')", MENTION_SCENE), "[?]");
    cr_expect_str_eq(names("game.go('x' and scene.name or scene.id ~= 'y')", MENTION_SCENE), "[?]");
}

Test(checker, self_is_known_however_the_handlers_are_written) {
    const char *scripts[] = {
        "Hero = {} function Hero:update() self:play('a') end return Hero",
        "local T = {} function T:update() self:play('a') end return setmetatable(T, {})",
        "local function move(me) me:play('a') end return {update = move}",
        "local T = {} local function move(me) me:play('a') end T.start = move return T",
        "local T = {} function T:update() self.play(self, 'a') end return T",
        "local V = {} V.__index = V return {update = function(self) self:play('a') end}",
        "local menu = {play = print} function menu.play() end return {start = function(me) me:play('a') end}",
        "local T = require('base')() function T.update(self) self:play('a') end return T",
    };
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        cr_expect_str_eq(names(scripts[index], MENTION_SOUND), "[a]", "%s", scripts[index]);
    }
    cr_expect_str_eq(
        names("local T = {} function T:play() end function T:update() self:play('a') end return T",
              MENTION_SOUND),
        "");
}

Test(checker, what_the_player_could_not_take_as_handlers_is_noted) {
    cr_expect_str_eq(names("return 5", MENTION_BAD_HANDLER), "[?]");
    cr_expect_str_eq(names("local function update() end return update", MENTION_BAD_HANDLER), "[?]");
    cr_expect_str_eq(names("local T = {message = 'hi'} T.start = {} return T", MENTION_BAD_HANDLER),
                     "[message][start]");
    cr_expect_str_eq(names("local T = {draw = false} T.draw = print return T", MENTION_BAD_HANDLER), "");
    cr_expect_str_eq(names("local data = {message = 'hi'} return {data = data}", MENTION_BAD_HANDLER), "");
    cr_expect_str_eq(names("if scene.id == 1 then return false end return {}", MENTION_BAD_HANDLER), "");
}

Test(checker, deep_nesting_is_refused) {
    Buffer text = {0};
    buffer_append_text(&text, "return ");
    buffer_append_repeated(&text, '(', 100000);
    assert_contains(check(buffer_text(&text)), "lua-syntax: the code is nested too deeply");
    buffer_free(&text);
}
