/* Lua's operators. Where the operands are constants, so is the result. */
#include <math.h>
#include <string.h>

#include "trogc/flow/analysis.h"

enum {
    MOST_CONCATENATIONS = 16
};

/* Errs on the side of yes. */
static bool looks_like_number(const char *text) {
    text += strspn(text, " \t\n+-.");
    return char_is_digit(*text) && !text[strspn(text, "0123456789abcdefABCDEFxXpP+-. \t\n")];
}

bool may_be_number(Values values) {
    bool has_words = false;
    for (uint32_t index = 0; index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        if (atom->kind == ATOM_STRING && looks_like_number(atom->string->text)) {
            return true;
        }
        has_words |= atom->kind == ATOM_STRING && !atom->is_inspected && atom->string->text[0];
    }
    return values_types(values) & IS_NUMBER || (values.flags & MAY_BE_STRING && !has_words);
}

/* What a metamethod makes of its operands is not followed. */
static bool may_be_overloaded(Flow *flow, Values left, Values right) {
    bool is_overloaded = false;
    Values both[] = {left, right};
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        for (uint32_t index = 0; index < both[side].count; index++) {
            Table *table =
                both[side].atoms[index]->kind == ATOM_TABLE ? both[side].atoms[index]->table : NULL;
            is_overloaded |=
                table &&
                (table_is_open(flow, table) || !values_are_empty(slot_read(flow, &table->has_operators)) ||
                 (table->holder && !values_are_empty(slot_read(flow, &flow->any_object->has_operators))));
        }
    }
    if (is_overloaded) {
        values_escape(flow, left);
        values_escape(flow, right);
    }
    return is_overloaded;
}

/* A field that otherwise holds numbers, and is used as one, gets a string from somewhere. */
void check_odd_strings(Flow *flow, const LuaNode *operand, Values values, bool coerces) {
    const LuaNode *read = operand;
    while (read->kind == LUA_PARENTHESES || read->kind == LUA_OR) {
        read = read->child;
    }
    for (uint32_t index = 0; index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        if (atom->kind == ATOM_STRING && !atom->is_inspected &&
            !(coerces && looks_like_number(atom->string->text)) &&
            (is_written_at(atom, operand) ||
             (facts_of(read)->reads_state && (atom->declaration || flow->frame->conditions == 0)))) {
            fault_note(flow, (Fault){&rule_doubtful_value, operand, atom->id, .blame = atom},
                       "this is a string, but %s is used as a number", node_title(flow, read));
        }
    }
}

static bool takes_number(Flow *flow, const LuaNode *operand, Values values) {
    if (!may_be_number(values)) {
        return fault_unless(flow, operand, values, IS_NUMBER,
                            values_types(values) & IS_STRING ? "arithmetic needs a number; '..' joins strings"
                                                             : "arithmetic needs a number");
    }
    if (is_checking(flow)) {
        check_odd_strings(flow, operand, values, true);
    }
    return true;
}

static Values truth(bool may_be_true, bool may_be_false) {
    return ONLY((may_be_true ? MAY_BE_TRUE : 0) | (may_be_false ? MAY_BE_FALSE : 0));
}

Values operate_unary(Flow *flow, const LuaNode *node, Values operand) {
    char symbol = node->token->text[0];
    if (symbol == 'n') {
        check_condition(flow, node->child, operand);
        return truth(!values_are_empty(values_falsy(operand)), !values_are_empty(values_truthy(operand)));
    }
    if (symbol == '#') {
        values_take_apart(operand);
        bool fits = fault_unless(flow, node->child, operand, IS_STRING | IS_TABLE | IS_OBJECT,
                                 "'#' needs a table or a string");
        return ONLY(fits ? MAY_BE_NUMBER : 0);
    }
    if (may_be_overloaded(flow, operand, NOTHING) || operand.flags & MAY_BE_ANYTHING) {
        return ANYTHING;
    }
    if (!takes_number(flow, node->child, operand)) {
        return NOTHING;
    }
    const Atom *number = symbol == '-' ? values_sole(operand, ATOM_NUMBER) : NULL;
    return number ? computed_number(flow, node, -number->number, number->is_integer) : ONLY(MAY_BE_NUMBER);
}

static Values fold(Flow *flow, const LuaNode *node, const Atom *left, const Atom *right) {
    const char *symbol = node->token->text;
    bool are_integers = left->is_integer && right->is_integer;
    if (string_equal(symbol, "/")) {
        double sign = left->number == 0 ? NAN : copysign(INFINITY, left->number);
        return computed_number(flow, node, right->number == 0 ? sign : left->number / right->number, false);
    }
    if (are_integers && right->number == 0 && (symbol[0] == '/' || symbol[0] == '%')) {
        fault_note(flow, (Fault){&rule_bad_value, node->child->next, .values = values_of(right->alone)},
                   "this divides a whole number by zero");
    }
    switch (symbol[0]) {
    case '+':
        return computed_number(flow, node, left->number + right->number, are_integers);
    case '-':
        return computed_number(flow, node, left->number - right->number, are_integers);
    case '*':
        return computed_number(flow, node, left->number * right->number, are_integers);
    default:
        values_take_apart(values_of(left->alone));
        return ONLY(MAY_BE_NUMBER);
    }
}

static Values calculate(Flow *flow, const LuaNode *node, Values left, Values right) {
    bool left_fits = takes_number(flow, node->child, left);
    if (!takes_number(flow, node->child->next, right) || !left_fits) {
        return NOTHING;
    }
    const Atom *first = values_sole(left, ATOM_NUMBER);
    const Atom *second = values_sole(right, ATOM_NUMBER);
    if (!first && second && second->number == 0 && second->node == node->child->next &&
        strchr("/%", node->token->text[0])) {
        fault_note(flow, (Fault){&rule_doubtful_value, second->node, .threshold = IF_ALWAYS},
                   "this divides by zero");
    }
    return first && second ? fold(flow, node, first, second) : ONLY(MAY_BE_NUMBER);
}

/* A comparison is worked out for a lone constant, but does not pick among several. */
static bool may_be_sorted_out(const Atom *atom, Values values) {
    return atom->is_taken_apart || (atom->is_inspected && values.count > 1);
}

static Values concatenate(Flow *flow, const LuaNode *node, Values left, Values right) {
    const char *need = "'..' needs a string or a number";
    /* After `name = name .. "_left"`, the first half alone seems to be a value of the name too. */
    Values both[] = {left, right};
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        Atom *label = values_label(both[side]);
        values_inspect(flow->frame->assignment ? both[side] : (label ? values_of(label) : NOTHING));
    }
    bool left_fits = fault_unless(flow, node->child, left, IS_STRING | IS_NUMBER, need);
    if (!fault_unless(flow, node->child->next, right, IS_STRING | IS_NUMBER, need) || !left_fits) {
        return NOTHING;
    }
    if ((left.flags | right.flags) & (MAY_BE_STRING | MAY_BE_NUMBER) ||
        left.count * right.count > MOST_CONCATENATIONS) {
        return ONLY(MAY_BE_STRING);
    }
    Values result = NOTHING;
    for (uint32_t pair = 0; pair < left.count * right.count; pair++) {
        const Atom *first = left.atoms[pair / right.count];
        const Atom *second = right.atoms[pair % right.count];
        if (first->kind == ATOM_LABEL || second->kind == ATOM_LABEL) {
            continue;
        }
        const char *start = constant_text(flow, first);
        const char *end = constant_text(flow, second);
        bool is_known = start && end && strlen(start) + strlen(end) < LONGEST_COMPUTED_STRING;
        Values whole = is_known ? computed_string(flow, node, FLOW_FORMAT(flow, "%s%s", start, end))
                                : ONLY(MAY_BE_STRING);
        /* What has looked at a part may keep the whole from being made. */
        if (flow->frame->conditions > 0 &&
            (may_be_sorted_out(first, left) || may_be_sorted_out(second, right))) {
            values_take_apart(whole);
        }
        result = values_join(flow, result, whole);
    }
    return result;
}

static Values order(Flow *flow, const LuaNode *node, Values left, Values right) {
    const LuaNode *sides[] = {node->child, node->child->next};
    const char *need = "only numbers and strings have an order";
    bool left_fits = fault_unless(flow, sides[0], left, IS_NUMBER | IS_STRING, need);
    if (!fault_unless(flow, sides[1], right, IS_NUMBER | IS_STRING, need) || !left_fits) {
        return NOTHING;
    }
    Values both[] = {left, right};
    for (size_t side = 0; side < COUNT_OF(both) && is_checking(flow); side++) {
        if ((values_types(both[!side]) & ~(unsigned)IS_NIL) == IS_NUMBER &&
            fault_unless(flow, sides[side], both[side], IS_NUMBER, "it is compared with a number")) {
            check_odd_strings(flow, sides[side], both[side], false);
        }
    }
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        for (uint32_t index = 0; index < both[side].count; index++) {
            both[side].atoms[index]->is_inspected |= both[side].atoms[index]->kind == ATOM_NUMBER;
        }
    }
    AtomKind kind = values_types(left) == IS_STRING ? ATOM_STRING : ATOM_NUMBER;
    const Atom *first = values_sole(left, kind);
    const Atom *second = values_sole(right, kind);
    if (!first || !second) {
        return ONLY(MAY_BE_BOOLEAN);
    }
    const char *symbol = node->token->text;
    int spelling = kind == ATOM_STRING ? strcmp(first->string->text, second->string->text) : 0;
    double difference = first->number - second->number + spelling;
    if (isnan(difference)) {
        return ONLY(MAY_BE_BOOLEAN);
    }
    bool holds =
        (symbol[0] == '<' ? difference < 0 : difference > 0) || (symbol[1] == '=' && difference == 0);
    return truth(holds, !holds);
}

static bool may_equal(Values values, Atom *atom) {
    bool found = atom->kind == ATOM_STRING ? values.flags & MAY_BE_STRING : values.flags & MAY_BE_NUMBER;
    for (uint32_t index = 0; index < values.count; index++) {
        Atom *other = values.atoms[index];
        if (other->kind == atom->kind && other->string == atom->string && other->number == atom->number) {
            other->is_inspected = true;
            found = true;
        }
    }
    return found;
}

static bool share_a_constant(Values left, Values right) {
    bool found = false;
    for (uint32_t index = 0; index < left.count; index++) {
        Atom *atom = left.atoms[index];
        found |= (atom->kind == ATOM_STRING || atom->kind == ATOM_NUMBER) && may_equal(right, atom);
    }
    return found;
}

static bool is_one_value(Values values) {
    if (values.flags == 0) {
        return values_sole(values, ATOM_STRING) || values_sole(values, ATOM_NUMBER);
    }
    bool is_simple =
        values.flags == MAY_BE_NIL || values.flags == MAY_BE_TRUE || values.flags == MAY_BE_FALSE;
    return is_simple && values_types(values) == values_types(ONLY(values.flags));
}

static Values compare(Flow *flow, const LuaNode *node, Values left, Values right) {
    check_comparison(flow, node, node->child, left, right);
    check_comparison(flow, node, node->child->next, right, left);
    if (values_are_empty(left) || values_are_empty(right)) {
        return NOTHING;
    }
    bool may_be_equal = share_a_constant(left, right);
    may_be_equal |= share_a_constant(right, left);
    may_be_equal |= (left.flags | right.flags) & MAY_BE_ANYTHING ||
                    left.flags & right.flags & ~(uint32_t)CROWDED ||
                    values_types(left) & values_types(right) & (IS_TABLE | IS_OBJECT | IS_FUNCTION);
    bool may_differ = !may_be_equal || !is_one_value(left) || !is_one_value(right);
    return node->token->text[0] == '=' ? truth(may_be_equal, may_differ) : truth(may_differ, may_be_equal);
}

Values operate_binary(Flow *flow, const LuaNode *node, Values left, Values right) {
    const char *symbol = node->token->text;
    if (string_equal(symbol, "==") || string_equal(symbol, "~=")) {
        return compare(flow, node, left, right);
    }
    bool is_order = (symbol[0] == '<' || symbol[0] == '>') && symbol[1] != symbol[0];
    Values overloaded = is_order ? ONLY(MAY_BE_BOOLEAN) : ANYTHING;
    if (may_be_overloaded(flow, left, right)) {
        return overloaded;
    }
    if (!((left.flags | right.flags) & MAY_BE_ANYTHING)) {
        if (is_order) {
            return order(flow, node, left, right);
        }
        return symbol[0] == '.' ? concatenate(flow, node, left, right) : calculate(flow, node, left, right);
    }
    /* The unknown side may have a metamethod that takes anything, but hardly nil. */
    fault_unless(flow, node->child, left, IS_ANY & ~(unsigned)IS_NIL, "the operator needs a value");
    fault_unless(flow, node->child->next, right, IS_ANY & ~(unsigned)IS_NIL, "the operator needs a value");
    values_escape(flow, left);
    values_escape(flow, right);
    return overloaded;
}
