/* What Lua's own functions take, do and give. */
#include <math.h>
#include <string.h>

#include "base/system_rules.h"
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"

typedef Tuple Effect(Flow *flow, Call *call);

/* Types are letters: n for a number, s a string, t a table, f a function, b a boolean and a anything. A
 * capital may also be nil, and a last result with "*" repeats. */
struct Standard {
    const char *owner;
    const char *name;
    const char *takes;
    const char *gives;
    Effect *effect; /* in place of `gives` */
};

#define ARGUMENT(index) tuple_at(&call->arguments, (index))

static Table *table_in(Values values, uint32_t index) {
    return values.atoms[index]->kind == ATOM_TABLE ? values.atoms[index]->table : NULL;
}

static Values items_of(Flow *flow, Values tables, const LuaNode *node) {
    Values items = read_index(flow, tables, ONLY(MAY_BE_NUMBER), node);
    return (Values){items.flags & ~(uint32_t)MAY_BE_NIL, items.count, items.atoms, NULL, items.trail};
}

static Values or_nil(Values values) {
    values.flags |= MAY_BE_NIL;
    return values_excused(values);
}

static Tuple lose_track(Flow *flow, Call *call) {
    tuple_escape(flow, &call->arguments);
    return (Tuple){.rest = ANYTHING};
}

static Tuple run_assert(Flow *flow, Call *call) {
    (void)flow;
    Tuple results = call->arguments;
    results.items[0] = values_truthy(ARGUMENT(0));
    results.count += results.count == 0;
    return values_are_empty(results.items[0]) ? (Tuple){0} : results;
}

static Tuple run_error(Flow *flow, Call *call) {
    tuple_escape(flow, &call->arguments);
    return (Tuple){0};
}

/* Text that is loaded can reach all that is global. */
static Tuple run_load(Flow *flow, Call *call) {
    values_escape(flow, values_of(&flow->globals->atom));
    values_escape(flow, values_of(&flow->any_object->atom));
    slot_add(flow, &flow->on_unknown_computed, ANYTHING);
    return lose_track(flow, call);
}

static Tuple run_getmetatable(Flow *flow, Call *call) {
    Values tables = ARGUMENT(0);
    Values found = ONLY(values_types(tables) & (IS_STRING | IS_OBJECT) ? MAY_BE_ANYTHING : MAY_BE_NIL);
    for (uint32_t index = 0; index < tables.count; index++) {
        Table *table = table_in(tables, index);
        if (table) {
            found = values_join(flow, found, slot_read(flow, &table->metatable));
            found = values_join(flow, found, metamethod_of(flow, table, "__metatable"));
            found.flags |= table_is_open(flow, table) ? MAY_BE_ANYTHING : 0;
        }
    }
    return tuple_of(found);
}

/* The metamethods that nothing else here calls. */
static void run_metamethods(Flow *flow, Table *table, const LuaNode *node) {
    static const char *const of_one[] = {"__tostring", "__len", "__close", "__eq"};
    static const char *const operators[] = {"__add", "__sub",  "__mul",    "__div", "__mod",  "__pow",
                                            "__unm", "__idiv", "__band",   "__bor", "__bxor", "__shl",
                                            "__shr", "__bnot", "__concat", "__lt",  "__le"};
    for (size_t index = 0; index < COUNT_OF(of_one); index++) {
        Values self = values_of(&table->atom);
        call_back(flow, metamethod_of(flow, table, of_one[index]), node, self, ANYTHING);
    }
    for (size_t index = 0; index < COUNT_OF(operators); index++) {
        Values method = metamethod_of(flow, table, operators[index]);
        if (!values_are_empty(method)) {
            values_escape(flow, method);
            slot_add(flow, &table->has_operators, ONLY(MAY_BE_TRUE));
            if (table->holder) {
                slot_add(flow, &flow->any_object->has_operators, ONLY(MAY_BE_TRUE));
            }
        }
    }
}

static Tuple run_setmetatable(Flow *flow, Call *call) {
    Values tables = ARGUMENT(0);
    if (tables.flags & MAY_BE_ANYTHING) {
        values_escape(flow, ARGUMENT(1));
    }
    for (uint32_t index = 0; index < tables.count; index++) {
        Table *table = table_in(tables, index);
        if (table) {
            slot_add(flow, &table->metatable, ARGUMENT(1));
            run_metamethods(flow, table, call->node);
        }
    }
    return tuple_of(values_truthy(tables));
}

static Tuple run_ipairs(Flow *flow, Call *call) {
    return (Tuple){3, {values_of(flow->next_item), ARGUMENT(0), ONLY(MAY_BE_NUMBER)}, ONLY(MAY_BE_NIL)};
}

static Tuple run_next_item(Flow *flow, Call *call) {
    Values items = items_of(flow, ARGUMENT(0), call->node);
    Values places = ONLY(values_are_empty(items) ? MAY_BE_NIL : MAY_BE_NUMBER | MAY_BE_NIL);
    return (Tuple){2, {places, items}, ONLY(MAY_BE_NIL)};
}

static Tuple run_pairs(Flow *flow, Call *call) {
    Values tables = ARGUMENT(0);
    for (uint32_t index = 0; index < tables.count; index++) {
        Table *table = table_in(tables, index);
        if (table && !values_are_empty(metamethod_of(flow, table, "__pairs"))) {
            values_escape(flow, table->metatable.values);
            return lose_track(flow, call);
        }
    }
    return (Tuple){2, {values_of(flow->next_entry), tables}, ONLY(MAY_BE_NIL)};
}

static Tuple run_next(Flow *flow, Call *call) {
    Values tables = ARGUMENT(0);
    Values keys = ONLY(tables.flags & MAY_BE_ANYTHING);
    Values values = keys.flags ? trail_from(flow, keys, TRAIL_ITEM, (Values){.trail = tables.trail}) : keys;
    for (uint32_t index = 0; index < tables.count; index++) {
        if (table_in(tables, index)) {
            values = values_join(flow, values, table_walk(flow, table_in(tables, index), &keys));
        }
    }
    values.flags &= ~(uint32_t)MAY_BE_NIL;
    values.absence = NULL;
    return (Tuple){2, {or_nil(keys), values}, ONLY(MAY_BE_NIL)};
}

static Tuple call_protected(Flow *flow, Call *call, size_t first_argument) {
    Call inner = call_at(flow, call->node);
    inner.situation.is_protected = true;
    inner.is_inexact = true;
    tuple_append(flow, &inner.arguments, &call->arguments, first_argument);
    Tuple returned = call_values(flow, ARGUMENT(0), &inner);
    tuple_join(flow, &returned, &(Tuple){1, {ANYTHING}, ONLY(MAY_BE_NIL)});
    Tuple results = tuple_of(ONLY(MAY_BE_BOOLEAN));
    tuple_append(flow, &results, &returned, 0);
    return results;
}

static Tuple run_pcall(Flow *flow, Call *call) {
    return call_protected(flow, call, 1);
}

static Tuple run_xpcall(Flow *flow, Call *call) {
    values_escape(flow, ARGUMENT(1));
    return call_protected(flow, call, 2);
}

static Tuple run_rawget(Flow *flow, Call *call) {
    const Atom *table = values_sole(ARGUMENT(0), ATOM_TABLE);
    const Atom *key = values_sole(ARGUMENT(1), ATOM_STRING);
    bool is_plain = table && key && !table->table->library;
    return tuple_of(or_nil(is_plain ? table_raw(flow, table->table, key->string)
                                    : read_index(flow, ARGUMENT(0), ARGUMENT(1), NULL)));
}

static Tuple run_rawset(Flow *flow, Call *call) {
    write_index(flow, ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), NULL);
    return tuple_of(ARGUMENT(0));
}

static Values any_argument(Flow *flow, const Call *call, uint32_t first) {
    Values all = call->arguments.rest;
    for (uint32_t index = first; index < call->arguments.count; index++) {
        all = values_join(flow, all, call->arguments.items[index]);
    }
    values_inspect(all);
    return all;
}

static Tuple run_select(Flow *flow, Call *call) {
    if (values_types(ARGUMENT(0)) == IS_STRING) {
        return tuple_of(ONLY(MAY_BE_NUMBER));
    }
    const Atom *place = values_sole(ARGUMENT(0), ATOM_NUMBER);
    if (!place || !(place->number >= 1 && place->number <= TUPLE_WIDTH)) {
        return (Tuple){.rest = values_join(flow, any_argument(flow, call, 1),
                                           ONLY(ARGUMENT(0).flags & MAY_BE_ANYTHING))};
    }
    Tuple results = {0};
    tuple_append(flow, &results, &call->arguments, (size_t)place->number);
    return results;
}

static Tuple run_tonumber(Flow *flow, Call *call) {
    (void)flow;
    return tuple_of(or_nil(ONLY(values_types(ARGUMENT(0)) & (IS_NUMBER | IS_STRING) ? MAY_BE_NUMBER : 0)));
}

static Tuple run_type(Flow *flow, Call *call) {
    static const char *const names[] = {"nil", "boolean", "number", "string", "table", "table", "function"};
    unsigned types = values_types(ARGUMENT(0));
    Values result = ONLY(types == IS_ANY ? MAY_BE_STRING : 0);
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (types & 1U << index) {
            result = values_join(flow, result, computed_string(flow, call->node, names[index]));
        }
    }
    values_inspect(ARGUMENT(0));
    values_inspect(result);
    return tuple_of(result);
}

static Values load_linked(Flow *flow, const GameScript *script, const char *name) {
    Values found = NOTHING;
    bool is_linked = false;
    for (size_t index = 0; index < script->links.count; index++) {
        const GameLink *link = &script->links.items[index];
        if (string_equal(link->name, name)) {
            found = values_join(flow, found, module_load(flow, link->script));
            is_linked = true;
        }
    }
    flow_spend(flow, (int64_t)script->links.count / 16);
    if (name && is_linked) {
        return found;
    }
    values_escape(flow, found);
    return name ? load_linked(flow, script, NULL) : ANYTHING;
}

Values load_named(Flow *flow, Values names, const LuaNode *node) {
    const Atom *name = values_sole(names, ATOM_STRING);
    return node ? load_linked(flow, module_of(node)->script, name ? name->string->text : NULL) : ANYTHING;
}

static void check_module_exists(Flow *flow, Values names, const Call *call) {
    const Atom *name =
        is_checking(flow) && call->is_written && way_is_sure(flow) ? values_sole(names, ATOM_STRING) : NULL;
    const GameScript *script =
        name && name->node && name->node->parent == call->node ? module_of(call->node)->script : NULL;
    for (size_t index = 0; script && index < script->missing_modules.count; index++) {
        if (string_equal(script->missing_modules.items[index], name->string->text)) {
            fault_note(flow, (Fault){&rule_missing_file, name->node, .threshold = IF_FOUND},
                       "there is no module '%s'", name->string->text);
        }
    }
}

static Tuple run_require(Flow *flow, Call *call) {
    list_names(flow, USE_OF_FILE, NAMES_MODULE, ARGUMENT(0), NOTHING, call_argument(call, 0));
    check_module_exists(flow, ARGUMENT(0), call);
    const Atom *name = values_sole(ARGUMENT(0), ATOM_STRING);
    const ApiMember *library = name ? script_api_find("_G", name->string->text) : NULL;
    Values module = values_are_empty(ARGUMENT(0)) ? NOTHING : load_named(flow, ARGUMENT(0), call->node);
    if (library && !library->help && script_api_value(library->results, API_LIBRARY) &&
        module.flags & MAY_BE_ANYTHING) {
        module = table_raw(flow, flow->globals, name->string);
    }
    return (Tuple){1, {module}, ANYTHING};
}

static Tuple run_insert(Flow *flow, Call *call) {
    bool is_exact = call->is_written && call->arguments.count == call_written_count(call) &&
                    values_types(call->arguments.rest) == IS_NIL && call->arguments.count > 0;
    Values item = is_exact ? ARGUMENT(call->arguments.count - 1) : any_argument(flow, call, 1);
    write_index(flow, ARGUMENT(0), ONLY(MAY_BE_NUMBER), item, NULL);
    return (Tuple){.rest = ONLY(MAY_BE_NIL)};
}

static Tuple run_remove(Flow *flow, Call *call) {
    tables_reorder(flow, ARGUMENT(0));
    return tuple_of(or_nil(items_of(flow, ARGUMENT(0), call->node)));
}

static Values item_at(Flow *flow, Values tables, uint32_t place, const LuaNode *node) {
    Values found = items_of(flow, (Values){tables.flags, .trail = tables.trail}, node);
    for (uint32_t index = 0; index < tables.count; index++) {
        Atom *atom = tables.atoms[index];
        Slot *slot = atom->kind == ATOM_TABLE ? table_place(flow, atom->table, place) : NULL;
        found =
            values_join(flow, found, slot ? slot_read(flow, slot) : items_of(flow, values_of(atom), node));
    }
    return found;
}

static Tuple run_unpack(Flow *flow, Call *call) {
    Values items = items_of(flow, ARGUMENT(0), call->node);
    values_inspect(items);
    Tuple results = {.rest = or_nil(items)};
    bool is_whole = values_types(ARGUMENT(1)) == IS_NIL && values_types(ARGUMENT(2)) == IS_NIL;
    uint32_t count = 0;
    for (uint32_t index = 0; is_whole && index < ARGUMENT(0).count; index++) {
        const Atom *atom = ARGUMENT(0).atoms[index];
        count =
            atom->kind == ATOM_TABLE && atom->table->place_count > count ? atom->table->place_count : count;
    }
    for (uint32_t place = 0; place < count; place++) {
        tuple_push(flow, &results, or_nil(item_at(flow, ARGUMENT(0), place, call->node)));
    }
    return results;
}

static Tuple run_pack(Flow *flow, Call *call) {
    Table *table = table_at(flow, call->node);
    table_put(flow, table, symbol_named(flow, "n"), ONLY(MAY_BE_NUMBER), NULL);
    table_put_item(flow, table, ONLY(MAY_BE_NUMBER), any_argument(flow, call, 0));
    return tuple_of(values_of(&table->atom));
}

static Tuple run_move(Flow *flow, Call *call) {
    Values target = values_truthy(ARGUMENT(4));
    target = values_types(ARGUMENT(4)) & IS_NIL ? values_join(flow, target, ARGUMENT(0)) : target;
    write_index(flow, target, ONLY(MAY_BE_NUMBER), items_of(flow, ARGUMENT(0), call->node), NULL);
    return tuple_of(target);
}

static Tuple run_sort(Flow *flow, Call *call) {
    tables_reorder(flow, ARGUMENT(0));
    Values items = items_of(flow, ARGUMENT(0), call->node);
    call_back(flow, ARGUMENT(1), call->node, items, items);
    return (Tuple){.rest = ONLY(MAY_BE_NIL)};
}

static Tuple run_gsub(Flow *flow, Call *call) {
    Values replacement = ARGUMENT(2);
    values_inspect(ARGUMENT(0));
    for (uint32_t index = 0; index < replacement.count; index++) {
        if (replacement.atoms[index]->kind == ATOM_TABLE) {
            read_index(flow, values_of(replacement.atoms[index]), ANYTHING, call->node);
        } else {
            call_back(flow, values_of(replacement.atoms[index]), call->node, ANYTHING, ANYTHING);
        }
    }
    return (Tuple){2, {ONLY(MAY_BE_STRING), ONLY(MAY_BE_NUMBER)}, ONLY(MAY_BE_NIL)};
}

static void check_format(Flow *flow, const Call *call, const char *format) {
    size_t position = 1;
    for (const char *next = strchr(format, '%'); next && next[1]; next = strchr(next + 1, '%')) {
        next += 1 + strspn(next + 1, "-+ #0123456789.");
        if (*next == '\0') {
            return;
        }
        if (*next == '%') {
            continue;
        }
        Values values = ARGUMENT(position);
        const LuaNode *node = call_argument(call, position);
        const Atom *number = values_sole(values, ATOM_NUMBER);
        if (node == call->node && position >= call->arguments.count && values_types(values) == IS_NIL &&
            call->arguments.count == call_written_count(call)) {
            fault_note(flow, (Fault){&rule_bad_value, node, .threshold = IF_ALWAYS},
                       "the format has no value for its '%%%c'", *next);
        } else if (!strchr("sqp", *next) && !may_be_number(values)) {
            fault_unless(flow, node, values, IS_NUMBER, FLOW_FORMAT(flow, "'%%%c' needs a number", *next));
        } else if (strchr("dixXoc", *next) && number && number->number != floor(number->number) &&
                   !may_be_kept_away(flow, number)) {
            fault_note(flow, (Fault){&rule_bad_value, node, .values = values}, "'%%%c' needs a whole number",
                       *next);
        }
        position++;
    }
}

static Tuple run_format(Flow *flow, Call *call) {
    const Atom *format = values_sole(ARGUMENT(0), ATOM_STRING);
    if (format && is_checking(flow) && call->is_written && !call->is_inexact) {
        check_format(flow, call, format->string->text);
    }
    any_argument(flow, call, 0);
    return tuple_of(ONLY(MAY_BE_STRING));
}

static Tuple run_sqrt(Flow *flow, Call *call) {
    const Atom *number = values_sole(ARGUMENT(0), ATOM_NUMBER);
    if (!number) {
        return tuple_of(ONLY(may_be_number(ARGUMENT(0)) ? MAY_BE_NUMBER : 0));
    }
    return tuple_of(computed_number(flow, call->node, sqrt(number->number), false));
}

/* math.max and math.min give one of their arguments, and order tables by their metamethods. */
static Tuple run_extreme(Flow *flow, Call *call) {
    Values all = any_argument(flow, call, 0);
    return values_types(all) & IS_TABLE ? lose_track(flow, call) : tuple_of(ONLY(MAY_BE_NUMBER));
}

static Tuple run_test_for_task(Flow *flow, Call *call) {
    if (call->node) {
        module_of(call->node)->tests_for_task = true;
    }
    return lose_track(flow, call);
}

static const struct Standard standards[] = {
    {"_G", "assert", "", .effect = run_assert},
    {"_G", "error", "", .effect = run_error},
    {"_G", "getmetatable", "", .effect = run_getmetatable},
    {"_G", "ipairs", "t", .effect = run_ipairs},
    {"_G", "load", "", .effect = run_load},
    {"_G", "next", "t", .effect = run_next},
    {"_G", "pairs", "t", .effect = run_pairs},
    {"_G", "pcall", "", .effect = run_pcall},
    {"_G", "print", "", "", NULL},
    {"_G", "rawequal", "", "b", NULL},
    {"_G", "rawget", "t", .effect = run_rawget},
    {"_G", "rawlen", "a", "n", NULL},
    {"_G", "rawset", "ta", .effect = run_rawset},
    {"_G", "require", "s", .effect = run_require},
    {"_G", "select", "a", .effect = run_select},
    {"_G", "setmetatable", "tT", .effect = run_setmetatable},
    {"_G", "tonumber", "", .effect = run_tonumber},
    {"_G", "tostring", "", "s", NULL},
    {"_G", "type", "", .effect = run_type},
    {"_G", "xpcall", "", .effect = run_xpcall},
    {"string", "byte", "sNN", "N*", NULL},
    {"string", "char", "", "s", NULL},
    {"string", "find", "ssN", "NNa*", NULL},
    {"string", "format", "s", .effect = run_format},
    {"string", "gmatch", "ss", "a", NULL},
    {"string", "gsub", "ssa", .effect = run_gsub},
    {"string", "len", "s", "n", NULL},
    {"string", "lower", "s", "s", NULL},
    {"string", "match", "ssN", "a*", NULL},
    {"string", "rep", "snS", "s", NULL},
    {"string", "reverse", "s", "s", NULL},
    {"string", "sub", "snN", "s", NULL},
    {"string", "upper", "s", "s", NULL},
    {"table", "concat", "tSNN", "s", NULL},
    {"table", "insert", "t", .effect = run_insert},
    {"table", "move", "tnnnT", .effect = run_move},
    {"table", "pack", "", .effect = run_pack},
    {"table", "remove", "tN", .effect = run_remove},
    {"table", "sort", "tF", .effect = run_sort},
    {"table", "unpack", "tNN", .effect = run_unpack},
    {"math", "atan", "nN", "n", NULL},
    {"math", "fmod", "nn", "n", NULL},
    {"math", "log", "nN", "n", NULL},
    {"math", "max", "aa", .effect = run_extreme},
    {"math", "min", "aa", .effect = run_extreme},
    {"math", "modf", "n", "nn", NULL},
    {"math", "random", "NN", "n", NULL},
    {"math", "randomseed", "NN", "n*", NULL},
    {"math", "sqrt", "n", .effect = run_sqrt},
    {"math", "tointeger", "", "N", NULL},
    {"math", "type", "", "S", NULL},
    {"math", "ult", "nn", "b", NULL},
    {"math", NULL, "n", "n", NULL},
    {"utf8", "char", "", "s", NULL},
    {"utf8", "len", "sNN", "NN", NULL},
    {"coroutine", "create", "f", .effect = lose_track},
    {"coroutine", "isyieldable", "", .effect = run_test_for_task},
    {"coroutine", "running", "", .effect = run_test_for_task},
    {"coroutine", "wrap", "f", .effect = lose_track},
};

const struct Standard *standard_find(const ApiMember *member) {
    static const struct Standard other = {"", "", "", .effect = lose_track};
    for (const struct Standard *row = standards; row < standards + COUNT_OF(standards); row++) {
        if (string_equal(row->owner, member->owner) &&
            (!row->name || string_equal(row->name, member->name))) {
            return row;
        }
    }
    return member->help ? NULL : &other;
}

Atom *standard_item_iterator(Flow *flow) {
    static const struct Standard iterator = {"", "", "", .effect = run_next_item};
    return atom_new(flow, (Atom){ATOM_BUILT_IN, .standard = &iterator});
}

static void check_arguments(Flow *flow, const struct Standard *standard, const Call *call) {
    static const char letters[] = "nstfa";
    static const unsigned types[] = {IS_NUMBER, IS_STRING | IS_NUMBER, IS_TABLE | IS_OBJECT, IS_FUNCTION,
                                     IS_ANY & ~(unsigned)IS_NIL};
    static const char *const nouns[] = {"a number", "a string", "a table", "a function", "a value"};
    bool is_exact = !standard->name || standard->effect == run_sqrt;
    if (is_exact && call_written_count(call) > 1 && call->node->child->kind == LUA_INDEX) {
        fault_note(flow, (Fault){&rule_doubtful_call, call_argument(call, 1), .threshold = IF_ALWAYS},
                   "'%s' takes 1 argument, and ignores this one", call->node->token->text);
    }
    bool takes_one = standard->effect == run_extreme && call_written_count(call) < 2;
    for (size_t index = 0; standard->takes[index] && !(takes_one && index > 0); index++) {
        char letter = char_to_lower(standard->takes[index]);
        size_t kind = (size_t)(strchr(letters, letter) - letters);
        Values values = ARGUMENT(index);
        unsigned wanted = types[kind] | (letter == standard->takes[index] ? 0 : IS_NIL);
        if (values_types(values) & wanted || (letter == 'n' && may_be_number(values))) {
            continue;
        }
        const char *need = FLOW_FORMAT(flow, "argument %zu of '%s' must be %s", index + !call->has_colon,
                                       call->node->token->text, nouns[kind]);
        if (call_argument(call, index) != call->node) {
            fault_unless(flow, call_argument(call, index), values, wanted, need);
        } else if (index >= call->arguments.count && values_types(values) == IS_NIL) {
            fault_note(flow, (Fault){&rule_nil_value, call->node, .threshold = IF_ALWAYS},
                       "%s, but is left out", need);
        }
    }
}

static Values result_of(char letter) {
    static const char letters[] = "nsba";
    static const uint32_t flags[] = {MAY_BE_NUMBER, MAY_BE_STRING, MAY_BE_BOOLEAN, MAY_BE_ANYTHING};
    char lower = char_to_lower(letter);
    return ONLY(flags[strchr(letters, lower) - letters] | (lower == letter ? 0 : MAY_BE_NIL));
}

static bool may_serve_as_test(const struct Standard *standard) {
    return standard->effect == run_tonumber || string_equal(standard->owner, "math") ||
           string_equal(standard->owner, "utf8") ||
           (string_equal(standard->owner, "string") && standard->effect != run_format);
}

static bool changes_its_table(const struct Standard *standard) {
    Effect *effect = standard->effect;
    return effect == run_insert || effect == run_remove || effect == run_sort || effect == run_rawset ||
           effect == run_setmetatable;
}

static Tuple call_standard(Flow *flow, const struct Standard *standard, Call *call) {
    if (is_checking(flow) && call->is_written && !call->is_inexact) {
        check_arguments(flow, standard, call);
    }
    for (uint32_t index = 0; index < call->arguments.count && may_serve_as_test(standard); index++) {
        values_take_apart(ARGUMENT(index));
    }
    if (changes_its_table(standard) && call->is_written) {
        check_data_unchanged(flow, ARGUMENT(0), call->node);
    }
    if (standard->effect) {
        return standard->effect(flow, call);
    }
    for (uint32_t index = 0; index <= call->arguments.count; index++) {
        const Atom *label = values_label(ARGUMENT(index));
        /* Printing decides nothing, but it does take any message. */
        values_inspect(standard->gives[0] ? ARGUMENT(index) : (label ? values_of(label->alone) : NOTHING));
    }
    Tuple results = {.rest = ONLY(MAY_BE_NIL)};
    for (const char *letter = standard->gives; *letter && *letter != '*'; letter++) {
        if (letter[1] == '*') {
            results.rest = result_of(*letter);
        } else {
            tuple_push(flow, &results, result_of(*letter));
        }
    }
    return results;
}

Tuple standard_call(Flow *flow, const struct Standard *standard, Call *call) {
    Tuple results = call_standard(flow, standard, call);
    if (flow->options.gathers_text && results.count > 0) {
        results.items[0] = trail_of_standard(flow, standard->name, &call->arguments, results.items[0]);
    }
    return results;
}
