#include "formats/text/source.h"
#include "tests/support/scratch.h"
#include "trogc/script/tree.h"

TestSuite(lua_tree, .init = scratch_enter, .fini = scratch_leave);

static LuaTree parse(const char *text) {
    DiagnosticSink sink = {0};
    LuaTree tree;
    const SourceFile *source =
        source_decode(scratch_arena(), "a.lua", bytes_of_text(text), NULL, &(Diagnostics){.sink = &sink});
    cr_assert(source && lua_parse(scratch_arena(), source, &tree));
    return tree;
}

/* An expression, with brackets around each node that has children. */
static const char *show(const LuaNode *node) {
    if (!node->child) {
        return node->kind == LUA_MISSING ? "?" : node->token->text;
    }
    const char *text = node->kind >= LUA_UNARY && node->kind <= LUA_OR ? node->token->text : "";
    for (const LuaNode *child = node->child; child; child = child->next) {
        text = arena_format(scratch_arena(), "%s%s%s", text, *text ? " " : "", show(child));
    }
    return arena_format(scratch_arena(), "(%s)", text);
}

static const char *expression(const char *text) {
    LuaTree tree = parse(arena_format(scratch_arena(), "return %s", text));
    return show(lua_function_body(tree.root)->child->child);
}

Test(lua_tree, operators_bind_as_in_lua) {
    cr_assert_str_eq(expression("a or b and c == d"), "(or a (and b (== c d)))");
    cr_assert_str_eq(expression("a - b - c * d"), "(- (- a b) (* c d))");
    cr_assert_str_eq(expression("a .. b .. c"), "(.. a (.. b c))");
    cr_assert_str_eq(expression("-a ^ -b"), "(- (^ a (- b)))");
    cr_assert_str_eq(expression("not a == b"), "(== (not a) b)");
    cr_assert_str_eq(expression("a | b ~ c & d << e"), "(| a (~ b (& c (<< d e))))");
    cr_assert_str_eq(expression("a.b[c]:d 'e' { f = g }"), "((((a b) c) d e) ((f g)))");
}

Test(lua_tree, names_lead_to_their_locals) {
    LuaTree tree = parse("local a = a\ndo local a a = 1 end\nfunction t:f() return a, self end");
    const LuaLocal *outer = lua_node_at(&tree, 1, 7)->local;
    cr_assert_null(lua_node_at(&tree, 1, 11)->local);
    cr_assert_eq(lua_node_at(&tree, 2, 12)->local, lua_node_at(&tree, 2, 10)->local);
    cr_assert(lua_node_at(&tree, 2, 12)->local->reassigned && !outer->reassigned);
    cr_assert_eq(lua_node_at(&tree, 3, 23)->local, outer);
    cr_assert(lua_node_at(&tree, 3, 27)->local->owner->is_method);
}

Test(lua_tree, what_follows_a_fault_is_still_parsed) {
    cr_assert_str_eq(expression("self. + f(1,"), "(+ (self ?) (f 1 ?))");
    LuaTree tree = parse("local a = 'open\nif a. then ) end end\nprint(a)");
    cr_assert_eq(tree.faults.count, 3);
    cr_assert_str_eq(tree.faults.items[0].expected, "a name");
    cr_assert_eq(lua_node_at(&tree, 3, 7)->local, lua_node_at(&tree, 1, 7)->local);
}

Test(lua_tree, no_text_is_too_deep_or_too_long) {
    const char *pieces[] = {"(", "{", "do ", "-", "f(function() ", "a.", "1 + "};
    for (size_t index = 0; index < sizeof pieces / sizeof *pieces; index++) {
        Buffer text = {0};
        buffer_append_text(&text, "x = ");
        for (int count = 0; count < 50000; count++) {
            buffer_append_text(&text, pieces[index]);
        }
        cr_assert_gt(parse(buffer_text(&text)).faults.count, 0, "%s", pieces[index]);
        buffer_free(&text);
    }
}
