/* The Lua parser: any text gives a well-formed tree, and text that Lua accepts gives one without faults. */
#include <assert.h>

#include "formats/text/source.h"
#include "trogc/script/syntax.h"
#include "trogc/script/tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_tree(const LuaTree *tree) {
    uint32_t count = 0;
    for (const LuaNode *node = tree->root; node; node = lua_next_node(node, tree->root), count++) {
        assert(node->first <= node->end && node->end < tree->tokens.tokens.count);
        assert(!node->parent || (node->parent->first <= node->first && node->end <= node->parent->end));
        assert(!node->next || node->end <= node->next->first);
        Span span = lua_node_span(tree, node);
        assert(node->first == node->end || lua_node_at(tree, span.line, span.column));
    }
    assert(count == tree->node_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_S1};
    Arena arena = {.sink = &sink};
    const SourceFile *source = source_decode(&arena, "a.lua", (Bytes){data, size}, NULL, &diagnostics);
    LuaTree tree;
    if (source && lua_parse(&arena, source, &tree)) {
        check_tree(&tree);
        assert(tree.faults.count == 0 || !lua_check_syntax(source, &diagnostics));
    }
    arena_free(&arena);
    return 0;
}
