/* Trails: what values were made of, once their sets no longer say.
 *
 * The checker may forget which strings a crowded set holds, since it then only finds less fault. A list of
 * texts to translate may not. So where it gathers text, whatever loses atoms leaves a trail back to the sets
 * that had them. Nothing follows a trail until the analysis is over, so one that grows wakes no reader. */
#include "trogc/flow/analysis.h"

static Trail *trail_new(Flow *flow, TrailKind kind) {
    Trail *trail = NEW(flow, Trail);
    trail->kind = kind;
    return trail;
}

Values trail_from(Flow *flow, Values values, TrailKind kind, Values source) {
    if (flow->options.gathers_text && (source.count > 0 || source.trail || source.flags & MAY_BE_NUMBER)) {
        Trail *trail = trail_new(flow, kind);
        FLOW_ADD(flow, &trail->sources, source);
        values.trail = trail_join(flow, values, (Values){.trail = trail}, false);
    }
    return values;
}

Trail *trail_of_field(Flow *flow, Symbol *name) {
    if (flow->options.gathers_text && !name->trail) {
        name->trail = trail_new(flow, TRAIL_FIELD);
        name->trail->name = name;
    }
    return name->trail;
}

Trail *trail_join(Flow *flow, Values first, Values second, bool loses_atoms) {
    if (!flow->options.gathers_text) {
        return NULL;
    }
    if (!loses_atoms && (!first.trail || !second.trail || first.trail == second.trail)) {
        return first.trail ? first.trail : second.trail;
    }
    Trail *trail = trail_new(flow, TRAIL_SAME);
    FLOW_ADD(flow, &trail->sources, first);
    FLOW_ADD(flow, &trail->sources, second);
    return trail;
}

/* A slot keeps one trail for good, or a loop would never stop making new ones. */
Trail *trail_of_slot(Flow *flow, Trail *own, Values added, Values joined) {
    if (joined.trail == own) {
        return own;
    }
    Trail *trail = own ? own : trail_new(flow, TRAIL_SAME);
    FLOW_ADD(flow, &trail->sources,
             own && !(joined.flags & CROWDED) ? (Values){.trail = added.trail} : joined);
    return trail;
}

static bool joins_literals(const LuaNode *node) {
    const Token *tokens = module_of(node)->tree.tokens.tokens.items;
    bool does = node->kind == LUA_BINARY;
    for (uint32_t index = node->first; does && index < node->end; index++) {
        does = (index - node->first) % 2 ? string_equal(tokens[index].text, "..")
                                         : tokens[index].kind == TOKEN_STRING;
    }
    return does;
}

/* A long text is often written as literals with `..` between them, which is too long for a constant. */
Values trail_of_concatenation(Flow *flow, const LuaNode *node, Values result, Values left, Values right) {
    if (!flow->options.gathers_text || strings_are_known(result)) {
        return result;
    }
    bool is_outermost = node->parent->kind != LUA_BINARY || !string_equal(node->parent->token->text, "..");
    if (!is_outermost || !joins_literals(node)) {
        return trail_from(flow, trail_from(flow, result, TRAIL_PIECE, left), TRAIL_PIECE, right);
    }
    if (!facts_of(node)->constant) {
        Buffer text = {0};
        for (uint32_t index = node->first; index < node->end; index += 2) {
            buffer_append_text(&text, module_of(node)->tree.tokens.tokens.items[index].text);
        }
        const char *whole = text.failed ? NULL : arena_string(&flow->arena, buffer_text(&text));
        buffer_free(&text);
        Symbol *symbol = symbol_named(flow, flow_must(flow, (void *)whole));
        facts_of(node)->constant = atom_new(flow, (Atom){ATOM_STRING, .node = node, .string = symbol});
    }
    return trail_from(flow, result, TRAIL_SAME, values_of(facts_of(node)->constant));
}

Values trail_of_standard(Flow *flow, const char *name, const Tuple *arguments, Values result) {
    static const char *const reshaping[] = {"format", "gsub", "lower", "rep", "reverse", "sub", "upper"};
    Values first = tuple_at(arguments, 0);
    if (string_equal(name, "tostring")) {
        return trail_from(flow, result, TRAIL_SAME, first);
    }
    if (string_equal(name, "concat")) {
        result = trail_from(flow, result, TRAIL_PIECE, trail_from(flow, NOTHING, TRAIL_ITEM, first));
        return trail_from(flow, result, TRAIL_PIECE, tuple_at(arguments, 1));
    }
    for (size_t index = 0; index < COUNT_OF(reshaping); index++) {
        result = string_equal(name, reshaping[index]) ? trail_from(flow, result, TRAIL_PIECE, first) : result;
    }
    for (uint32_t index = 1; string_equal(name, "format") && index < arguments->count; index++) {
        result = trail_from(flow, result, TRAIL_PIECE, arguments->items[index]);
    }
    return result;
}
