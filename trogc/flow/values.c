/* Sets of values, and the slots that hold them. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "trogc/flow/analysis.h"
#include "trogc/script/check.h"

enum {
    MOST_ATOMS = 256,
    MOST_TABLES = 48, /* and closures */
    MOST_TABLES_IF_COARSE = 3,
    MOST_NUMBERS = 12,
    MOST_COMPUTED_STRINGS = 32,
    MOST_COMPUTED_NUMBERS = 4
};

#define LARGEST_EXACT_INTEGER 9007199254740992.0

void flow_require(Flow *flow, bool succeeded) {
    if (!succeeded) {
        flow->arena.failed = true;
        longjmp(flow->escape_hatch, 1);
    }
}

void *flow_must(Flow *flow, void *allocated) {
    flow_require(flow, allocated != NULL);
    return allocated;
}

void *flow_allocate(Flow *flow, size_t count, size_t size) {
    return flow_must(flow, arena_allocate(&flow->arena, count, size));
}

void flow_put(Flow *flow, IntMap *map, uint64_t key, void *value) {
    flow_require(flow, int_map_put(map, key, value));
}

void flow_spend(Flow *flow, int64_t work) {
    flow->work_left -= work;
    if (flow->work_left < 0) {
        longjmp(flow->escape_hatch, 1);
    }
}

Symbol *symbol_named(Flow *flow, const char *text) {
    Symbol *symbol = string_map_get(&flow->symbols, text);
    if (!symbol) {
        symbol = NEW(flow, Symbol);
        symbol->text = flow_must(flow, arena_string(&flow->arena, text));
        symbol->id = ++flow->last_id;
        symbol->is_foreign = script_is_foreign(text);
        symbol->member = script_api_built_in(flow->model->edition, "object", text);
        flow_require(flow, string_map_put(&flow->arena, &flow->symbols, symbol->text, symbol));
    }
    return symbol;
}

Symbol *symbol_of(Flow *flow, const LuaNode *node) {
    NodeFacts *facts = facts_of(node);
    if (!facts->symbol) {
        facts->symbol = symbol_named(flow, node->token->text);
    }
    return facts->symbol;
}

Atom *atom_new(Flow *flow, Atom settings) {
    Atom *atom = NEW(flow, Atom);
    *atom = settings;
    atom->id = ++flow->last_id;
    atom->alone = atom;
    return atom;
}

Values constant_of(Flow *flow, const LuaNode *literal) {
    NodeFacts *facts = facts_of(literal);
    const char *text = literal->token->text;
    if (facts->constant) {
        return values_of(facts->constant);
    }
    Atom atom = {ATOM_NUMBER, .node = literal};
    if (literal->kind != LUA_NUMERAL) {
        if (literal->token->has_nul) {
            return ONLY(MAY_BE_STRING);
        }
        atom = (Atom){ATOM_STRING, .node = literal, .string = symbol_of(flow, literal)};
    } else if (number_parse(text, strlen(text), &atom.number) && atom.number < LARGEST_EXACT_INTEGER) {
        atom.is_integer = !strpbrk(text, ".eE");
    } else {
        return ONLY(MAY_BE_NUMBER);
    }
    facts->constant = atom_new(flow, atom);
    return values_of(facts->constant);
}

Values symbol_constant(Flow *flow, Symbol *symbol) {
    if (!symbol->constant) {
        symbol->constant = atom_new(flow, (Atom){ATOM_STRING, .string = symbol, .is_inspected = true});
    }
    return values_of(symbol->constant);
}

static Values computed(Flow *flow, Atom settings, const Symbol *spelling, uint32_t most, uint32_t flag) {
    uint64_t key = pair_key(node_id(settings.node), spelling->id);
    Atom *atom = int_map_get(&flow->constants, key);
    if (!atom && facts_of(settings.node)->made < most) {
        facts_of(settings.node)->made++;
        atom = atom_new(flow, settings);
        flow_put(flow, &flow->constants, key, atom);
    }
    return atom && atom->kind == settings.kind ? values_of(atom) : ONLY(flag);
}

Values computed_string(Flow *flow, const LuaNode *node, const char *text) {
    if (!node) {
        return ONLY(MAY_BE_STRING);
    }
    Symbol *symbol = symbol_named(flow, text);
    return computed(flow, (Atom){ATOM_STRING, .node = node, .string = symbol}, symbol, MOST_COMPUTED_STRINGS,
                    MAY_BE_STRING);
}

Values computed_number(Flow *flow, const LuaNode *node, double number, bool is_integer) {
    if (!node || (is_integer && !(fabs(number) < LARGEST_EXACT_INTEGER))) {
        return ONLY(MAY_BE_NUMBER);
    }
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    char spelling[sizeof bits * 2 + 2] = {is_integer ? '\1' : '\2'};
    for (size_t index = 1; bits; index++, bits <<= 4) {
        spelling[index] = (char)('a' + (bits >> 60));
    }
    return computed(flow, (Atom){ATOM_NUMBER, .node = node, .number = number, .is_integer = is_integer},
                    symbol_named(flow, spelling), MOST_COMPUTED_NUMBERS, MAY_BE_NUMBER);
}

const char *constant_text(Flow *flow, const Atom *atom) {
    if (atom->kind == ATOM_NUMBER && atom->is_integer) {
        return FLOW_FORMAT(flow, "%lld", (long long)atom->number);
    }
    return atom->kind == ATOM_STRING ? atom->string->text : NULL;
}

/* What stands for an atom in a set that has no room for it. */
static uint32_t widen(Flow *flow, Atom *atom, bool *has_object) {
    atom->is_inspected = true;
    if (atom->kind == ATOM_STRING || atom->kind == ATOM_NUMBER) {
        return atom->kind == ATOM_STRING ? MAY_BE_STRING : MAY_BE_NUMBER;
    }
    if (atom->kind == ATOM_LABEL || atom->kind == ATOM_COLUMN) {
        return 0;
    }
    const Table *holder = holder_in(atom);
    if (holder && !(holder->holder->type && holder->holder->type->is_scene)) {
        *has_object = true;
        return 0;
    }
    values_escape(flow, values_of(atom));
    return MAY_BE_ANYTHING;
}

/* Keeps a set small, in a way that later joins cannot undo. Gives the new count. */
static uint32_t limit(Flow *flow, Atom **atoms, uint32_t count, uint32_t *flags) {
    uint32_t numbers = 0;
    uint32_t tables = 0;
    for (uint32_t index = 0; index < count; index++) {
        numbers += atoms[index]->kind == ATOM_NUMBER;
        tables += atoms[index]->kind == ATOM_TABLE || atoms[index]->kind == ATOM_CLOSURE;
    }
    *flags |= numbers > MOST_NUMBERS ? MAY_BE_NUMBER : 0;
    *flags |= count - numbers > MOST_ATOMS - MOST_NUMBERS ||
                      tables > (flow->is_coarse ? MOST_TABLES_IF_COARSE : MOST_TABLES)
                  ? CROWDED
                  : 0;
    uint32_t kept = 0;
    bool has_object = false;
    for (uint32_t index = 0; index < count; index++) {
        if (*flags & CROWDED) {
            *flags |= widen(flow, atoms[index], &has_object);
        } else if (atoms[index]->kind != ATOM_NUMBER || !(*flags & MAY_BE_NUMBER)) {
            atoms[kept++] = atoms[index];
        }
    }
    if (has_object) {
        atoms[kept++] = &flow->any_object->atom;
    }
    return kept;
}

static bool has_atoms(Values values, Atom *const *atoms, uint32_t count) {
    return values.count == count && (count == 0 || memcmp(values.atoms, atoms, count * sizeof(Atom *)) == 0);
}

Values values_join(Flow *flow, Values first, Values second) {
    Atom *atoms[2 * MOST_ATOMS];
    Values result = {.flags = first.flags | second.flags};
    for (uint32_t left = 0, right = 0; left < first.count || right < second.count;) {
        bool is_left =
            right >= second.count || (left < first.count && first.atoms[left]->id <= second.atoms[right]->id);
        Atom *atom = is_left ? first.atoms[left++] : second.atoms[right++];
        right += is_left && right < second.count && second.atoms[right] == atom;
        atoms[result.count++] = atom;
    }
    flow->work_left -= result.count / 4;
    result.count = limit(flow, atoms, result.count, &result.flags);
    result.trail =
        trail_join(flow, first, second, result.flags & CROWDED && first.count + second.count > result.count);
    if (has_atoms(first, atoms, result.count)) {
        result.atoms = first.atoms;
    } else if (has_atoms(second, atoms, result.count)) {
        result.atoms = second.atoms;
    } else {
        result.atoms =
            flow_must(flow, arena_copy(&flow->arena, (void *)atoms, result.count * sizeof(Atom *)));
    }
    if (result.flags == MAY_BE_NIL && result.count == 0) {
        result.absence = second.absence ? second.absence : first.absence;
    }
    return result;
}

Values values_excused(Values values) {
    static const Absence excuse = {.is_excused = true};
    values.absence = values.flags == MAY_BE_NIL && values.count == 0 ? &excuse : NULL;
    return values;
}

Values values_truthy(Values values) {
    return (Values){values.flags & ~(uint32_t)(MAY_BE_NIL | MAY_BE_FALSE), values.count, values.atoms, NULL,
                    values.trail};
}

Values values_falsy(Values values) {
    uint32_t falsy = MAY_BE_NIL | MAY_BE_FALSE;
    return (Values){.flags = values.flags & MAY_BE_ANYTHING ? falsy : values.flags & falsy};
}

Values values_functions(Flow *flow, Values values) {
    Values functions = ONLY(values.flags & MAY_BE_ANYTHING);
    for (uint32_t index = 0; index < values.count; index++) {
        if (values_types(values_of(values.atoms[index])) == IS_FUNCTION) {
            functions = values_join(flow, functions, values_of(values.atoms[index]));
        }
    }
    return functions;
}

unsigned values_types(Values values) {
    if (values.flags & MAY_BE_ANYTHING) {
        return IS_ANY;
    }
    static const unsigned of_atoms[] = {
        [ATOM_STRING] = IS_STRING,    [ATOM_NUMBER] = IS_NUMBER,     [ATOM_TABLE] = IS_TABLE,
        [ATOM_CLOSURE] = IS_FUNCTION, [ATOM_BUILT_IN] = IS_FUNCTION, [ATOM_LABEL] = 0,
        [ATOM_COLUMN] = IS_STRING};
    unsigned types =
        (values.flags & MAY_BE_NIL ? IS_NIL : 0) | (values.flags & MAY_BE_BOOLEAN ? IS_BOOLEAN : 0) |
        (values.flags & MAY_BE_NUMBER ? IS_NUMBER : 0) | (values.flags & MAY_BE_STRING ? IS_STRING : 0);
    for (uint32_t index = 0; index < values.count; index++) {
        types |= holder_in(values.atoms[index]) ? IS_OBJECT : of_atoms[values.atoms[index]->kind];
    }
    return types;
}

bool values_are_empty(Values values) {
    return values_types(values) == 0;
}

Atom *values_sole(Values values, AtomKind kind) {
    Atom *sole = NULL;
    for (uint32_t index = 0; index < values.count; index++) {
        Atom *atom = values.atoms[index];
        if (atom->kind != ATOM_LABEL && (sole || atom->kind != kind)) {
            return NULL;
        }
        sole = atom->kind == kind ? atom : sole;
    }
    return values.flags & ~(uint32_t)MAY_BE_NIL ? NULL : sole;
}

Atom *values_label(Values values) {
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.atoms[index]->kind == ATOM_LABEL) {
            return values.atoms[index];
        }
    }
    return NULL;
}

bool values_have_string(Values values, const Symbol *string) {
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.atoms[index]->string == string) {
            return true;
        }
    }
    return false;
}

bool strings_are_known(Values values) {
    return !(values.flags & (MAY_BE_STRING | MAY_BE_ANYTHING));
}

void values_inspect(Values values) {
    for (uint32_t index = 0; index < values.count; index++) {
        values.atoms[index]->is_inspected = true;
    }
}

void values_take_apart(Values values) {
    values_inspect(values);
    for (uint32_t index = 0; index < values.count; index++) {
        values.atoms[index]->is_taken_apart = true;
    }
}

/* The work is left to contexts_run, since one escape can lead to any number of others. */
void values_escape(Flow *flow, Values values) {
    for (uint32_t index = 0; index < values.count; index++) {
        Atom *atom = values.atoms[index];
        atom->is_inspected = true;
        if (!atom->has_escaped && !is_checking(flow)) {
            atom->has_escaped = true;
            flow_require(flow, ARRAY_PUSH(&flow->escaping, atom));
        }
    }
}

Values slot_read(Flow *flow, Slot *slot) {
    Context *context = flow->frame && flow->stage == STAGE_GROWING ? flow->frame->context : NULL;
    if (context && (!slot->readers || slot->readers->context != context)) {
        Reader *reader = flow->spare_readers ? flow->spare_readers : NEW(flow, Reader);
        flow->spare_readers = reader->next;
        *reader = (Reader){context, slot->readers};
        slot->readers = reader;
    }
    return slot->values;
}

void slot_wake(Flow *flow, Slot *slot) {
    while (slot->readers && flow->stage == STAGE_GROWING) {
        Reader *reader = slot->readers;
        context_queue(flow, reader->context);
        slot->readers = reader->next;
        reader->next = flow->spare_readers;
        flow->spare_readers = reader;
    }
}

void slot_add(Flow *flow, Slot *slot, Values values) {
    flow_spend(flow, 1);
    Values before = slot->values;
    slot->values = values_join(flow, before, values);
    slot->values.trail = trail_of_slot(flow, before.trail, values, slot->values);
    slot->is_assigned = true;
    if (slot->escapes) {
        values_escape(flow, values);
    }
    if (slot->values.flags != before.flags || slot->values.trail != before.trail ||
        !has_atoms(before, slot->values.atoms, slot->values.count)) {
        slot_wake(flow, slot);
    }
}

void slot_escape(Flow *flow, Slot *slot) {
    slot->escapes = true;
    values_escape(flow, slot->values);
}

void tuple_push(Flow *flow, Tuple *tuple, Values values) {
    if (tuple->count < TUPLE_WIDTH) {
        tuple->items[tuple->count++] = values;
    } else {
        values_inspect(values);
        tuple->rest = values_join(flow, tuple->rest, values);
    }
}

void tuple_append(Flow *flow, Tuple *tuple, const Tuple *more, size_t from) {
    tuple->rest = tuple->count < TUPLE_WIDTH ? more->rest : values_join(flow, tuple->rest, more->rest);
    for (size_t index = from; index < more->count; index++) {
        tuple_push(flow, tuple, more->items[index]);
    }
}

void tuple_join(Flow *flow, Tuple *tuple, const Tuple *other) {
    uint32_t count = tuple->count > other->count ? tuple->count : other->count;
    for (uint32_t index = 0; index < count; index++) {
        tuple->items[index] = values_join(flow, tuple_at(tuple, index), tuple_at(other, index));
    }
    tuple->count = count;
    tuple->rest = values_join(flow, tuple->rest, other->rest);
}

void tuple_escape(Flow *flow, const Tuple *tuple) {
    for (uint32_t index = 0; index <= tuple->count; index++) {
        values_escape(flow, tuple_at(tuple, index));
    }
}

/* Its readers all wait on `rest`. */
Tuple tuple_slot_read(Flow *flow, TupleSlot *slot) {
    Tuple tuple = {slot->count, .rest = slot_read(flow, &slot->rest)};
    for (uint32_t index = 0; index < slot->count; index++) {
        tuple.items[index] = slot->items[index];
    }
    return tuple;
}

void tuple_slot_add(Flow *flow, TupleSlot *slot, const Tuple *tuple) {
    if (tuple->count > slot->count) {
        Values *items = flow_allocate(flow, tuple->count, sizeof *items);
        for (uint32_t index = 0; index < tuple->count; index++) {
            items[index] = index < slot->count ? slot->items[index] : slot->rest.values;
        }
        slot->items = items;
        slot->count = tuple->count;
    }
    for (uint32_t index = 0; index < slot->count; index++) {
        Slot item = {slot->items[index], slot->rest.readers, .escapes = slot->rest.escapes};
        slot_add(flow, &item, tuple_at(tuple, index));
        slot->items[index] = item.values;
        slot->rest.readers = item.readers;
    }
    slot_add(flow, &slot->rest, tuple->rest);
}
