/* Reading and writing tables, objects among them.
 *
 * An object can also be reached as "any object", or as a value of which nothing is known. What is written in
 * those two ways is kept by its key, and every object may have it. */
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"

/* One read, on its way through tables and metatables. */
typedef struct {
    Symbol *name; /* NULL if the key is not a known string */
    Values keys;
    const LuaNode *node;
    Values found;
    bool may_be_absent;
    bool met_empty_assignment;
    uint32_t visited_count;
    const Table *visited[24];
} Lookup;

Table *table_new(Flow *flow, const LuaNode *node) {
    Table *table = NEW(flow, Table);
    table->atom = (Atom){ATOM_TABLE, ++flow->last_id, &table->atom, node, .table = table};
    table->next = flow->tables;
    flow->tables = table;
    return table;
}

Table *table_at(Flow *flow, const LuaNode *node) {
    uint64_t key = pair_key(flow->frame->context->id, node_id(node));
    Table *table = int_map_get(&flow->made, key);
    if (!table) {
        table = table_new(flow, node);
        table->atom.outer = flow->frame->context;
        flow_put(flow, &flow->made, key, table);
    }
    return table;
}

Entry *table_find(const Flow *flow, const Table *table, const Symbol *name) {
    return int_map_get(&flow->entries, pair_key(table->atom.id, name->id));
}

Entry *table_entry(Flow *flow, Table *table, Symbol *name) {
    Entry *entry = table_find(flow, table, name);
    if (!entry) {
        entry = NEW(flow, Entry);
        *entry = (Entry){name, .slot = {.escapes = table->items.escapes}, .next = table->entries};
        table->entries = entry;
        flow_put(flow, &flow->entries, pair_key(table->atom.id, name->id), entry);
    }
    return entry;
}

Slot *slot_on_objects(Flow *flow, Symbol *name) {
    if (!name->on_objects) {
        name->on_objects = NEW(flow, Slot);
        FLOW_ADD(flow, &flow->object_keys, name);
    }
    return name->on_objects;
}

static Slot *slot_on_unknown(Flow *flow, Symbol *name) {
    name->on_unknown = name->on_unknown ? name->on_unknown : NEW(flow, Slot);
    return name->on_unknown;
}

static Values key_of(Flow *flow, const Entry *entry) {
    const LuaNode *node = entry->node;
    bool is_written = node && (node->kind == LUA_KEY || node->kind == LUA_STRING);
    return is_written ? constant_of(flow, node) : symbol_constant(flow, entry->name);
}

static void add_to_walk(Flow *flow, Table *table, Values keys, Values values) {
    if (table->is_walked) {
        slot_add(flow, &table->keys, keys);
        slot_add(flow, &table->all, values);
    }
}

void table_put(Flow *flow, Table *table, Symbol *name, Values values, const LuaNode *key) {
    Entry *entry = table_entry(flow, table, name);
    if (!entry->slot.is_assigned) {
        entry->node = key;
        slot_wake(flow, &table->shape);
    }
    entry->is_set_by_script |= flow->frame != NULL;
    slot_add(flow, &entry->slot, values);
    if (table->is_walked) {
        add_to_walk(flow, table, key_of(flow, entry), values);
    }
    if (table->holder) {
        slot_add(flow, slot_on_objects(flow, name), values);
    }
}

static void add_item(Flow *flow, Table *table, Values keys, Values values) {
    bool is_computed = !strings_are_known(keys);
    slot_add(flow, is_computed ? &table->computed : &table->items, values);
    slot_add(flow, &table->keys, keys);
    add_to_walk(flow, table, NOTHING, values);
    if (is_computed && table->holder) {
        slot_add(flow, &flow->on_objects_computed, values);
    }
}

void table_put_item(Flow *flow, Table *table, Values keys, Values values) {
    add_item(flow, table, keys, values);
    tables_reorder(flow, values_of(&table->atom));
}

void table_put_place(Flow *flow, Table *table, uint32_t place, Values values) {
    add_item(flow, table, ONLY(MAY_BE_NUMBER), values);
    if (place < table->place_count) {
        slot_add(flow, &table->places[place], values);
    }
}

void tables_reorder(Flow *flow, Values tables) {
    for (uint32_t index = 0; index < tables.count; index++) {
        if (tables.atoms[index]->kind == ATOM_TABLE && tables.atoms[index]->table->place_count > 0) {
            slot_add(flow, &tables.atoms[index]->table->disorder, ONLY(MAY_BE_TRUE));
        }
    }
}

Slot *table_place(Flow *flow, Table *table, double place) {
    bool is_known = place >= 0 && place < table->place_count && place == (uint32_t)place &&
                    values_are_empty(slot_read(flow, &table->disorder)) && !table_is_open(flow, table);
    return is_known ? &table->places[(uint32_t)place] : NULL;
}

bool table_is_open(Flow *flow, Table *table) {
    if (table->data) {
        return false;
    }
    if (!table->holder) {
        slot_read(flow, &table->openness);
        return table->atom.has_escaped;
    }
    if (values_are_empty(slot_read(flow, &flow->on_unknown_computed))) {
        return false;
    }
    slot_read(flow, &flow->any_object->openness);
    return table->atom.has_escaped || flow->any_object->atom.has_escaped ||
           (table == flow->any_object && flow->some_object_has_escaped);
}

void table_escape(Flow *flow, Table *table) {
    if (table->holder) {
        flow->some_object_has_escaped = true;
        slot_wake(flow, &flow->any_object->openness);
        return;
    }
    slot_wake(flow, &table->openness);
    for (Entry *entry = table->entries; entry; entry = entry->next) {
        slot_escape(flow, &entry->slot);
    }
    slot_escape(flow, &table->items);
    slot_escape(flow, &table->computed);
    slot_escape(flow, &table->keys);
    slot_escape(flow, &table->metatable);
}

Values table_walk(Flow *flow, Table *table, Values *keys) {
    if (!table->is_walked) {
        table->is_walked = true;
        add_to_walk(flow, table, NOTHING, values_join(flow, table->items.values, table->computed.values));
        for (Entry *entry = table->entries; entry; entry = entry->next) {
            if (entry->slot.is_assigned) {
                add_to_walk(flow, table, key_of(flow, entry), entry->slot.values);
            }
        }
    }
    Values more = table->holder || table->library || table_is_open(flow, table) ? ANYTHING : NOTHING;
    *keys = values_join(flow, *keys, values_join(flow, slot_read(flow, &table->keys), more));
    return values_join(flow, slot_read(flow, &table->all), more);
}

static void take(Flow *flow, Lookup *lookup, Slot *slot) {
    lookup->found = values_join(flow, lookup->found, slot_read(flow, slot));
    lookup->met_empty_assignment |= slot->is_assigned && values_are_empty(slot->values);
}

static void take_from_other_ways(Flow *flow, Lookup *lookup, const Table *object) {
    Symbol *name = lookup->name;
    take(flow, lookup, slot_on_unknown(flow, name));
    if (object == flow->any_object) {
        name->is_read_on_objects = true;
        take(flow, lookup, slot_on_objects(flow, name));
        take(flow, lookup, &flow->on_objects_computed);
    } else {
        Entry *shared = table_entry(flow, flow->any_object, name);
        shared->is_read = true;
        take(flow, lookup, &shared->slot);
        take(flow, lookup, &flow->any_object->computed);
    }
}

/* Code that cannot be followed may set any global, but will hardly replace `require` or supply `os`. */
static bool is_settled(const Flow *flow, const Table *table, const Lookup *lookup) {
    const Entry *entry = table->library && lookup->name ? table_find(flow, table, lookup->name) : NULL;
    return (entry && entry->is_initial) ||
           (table == flow->globals && lookup->name && lookup->name->is_foreign);
}

/* Whether the table is sure to have the key. */
static bool look_within(Flow *flow, Lookup *lookup, Table *table) {
    flow_spend(flow, 1);
    if (!is_settled(flow, table, lookup)) {
        lookup->found.flags |= table_is_open(flow, table) ? MAY_BE_ANYTHING : 0;
        take(flow, lookup, &table->computed);
    }
    if (!lookup->name) {
        Values keys = NOTHING;
        const Atom *number = values_sole(lookup->keys, ATOM_NUMBER);
        Slot *place = number ? table_place(flow, table, number->number - 1) : NULL;
        Values found = strings_are_known(lookup->keys) ? slot_read(flow, place ? place : &table->items)
                                                       : table_walk(flow, table, &keys);
        lookup->found = values_join(flow, lookup->found, found);
        return false;
    }
    Entry *entry = table_entry(flow, table, lookup->name);
    entry->is_read = true;
    const LuaNode *node = lookup->node;
    entry->is_looked_up |= node && node->kind == LUA_INDEX && !is_spelt(node) && lua_is_probed(node);
    entry->is_called |=
        node && node->kind == LUA_INDEX && node->parent->kind == LUA_CALL && node->parent->child == node;
    take(flow, lookup, &entry->slot);
    if (table->holder) {
        take_from_other_ways(flow, lookup, table);
    }
    return entry->is_initial;
}

Values table_raw(Flow *flow, Table *table, Symbol *name) {
    Lookup lookup = {.name = name};
    look_within(flow, &lookup, table);
    return lookup.found;
}

Values metamethod_of(Flow *flow, Table *table, const char *name) {
    flow_spend(flow, 1);
    Values metatables = slot_read(flow, &table->metatable);
    if (table->holder) {
        metatables = values_join(flow, metatables, slot_read(flow, &flow->any_object->metatable));
    }
    Values found = ONLY(metatables.flags & MAY_BE_ANYTHING);
    for (uint32_t index = 0; index < metatables.count; index++) {
        if (metatables.atoms[index]->kind == ATOM_TABLE) {
            Values method = table_raw(flow, metatables.atoms[index]->table, symbol_named(flow, name));
            found = values_join(flow, found, values_truthy(method));
        }
    }
    return found;
}

static void look_up(Flow *flow, Lookup *lookup, Table *table);

static void look_through(Flow *flow, Lookup *lookup, Table *table, Values fallbacks) {
    if (fallbacks.flags & MAY_BE_ANYTHING) {
        lookup->found.flags |= MAY_BE_ANYTHING;
        values_escape(flow, values_of(&table->atom));
    }
    for (uint32_t index = 0; index < fallbacks.count; index++) {
        Atom *fallback = fallbacks.atoms[index];
        if (fallback->kind == ATOM_TABLE) {
            look_up(flow, lookup, fallback->table);
        } else if (fallback->kind == ATOM_CLOSURE || fallback->kind == ATOM_BUILT_IN) {
            Values key = lookup->name ? symbol_constant(flow, lookup->name) : lookup->keys;
            Values found = call_back(flow, values_of(fallback), lookup->node, values_of(&table->atom), key);
            lookup->found = values_join(flow, lookup->found, found);
        }
    }
}

/* An object has its scripts' functions, but none of their data. */
static void look_among_scripts(Flow *flow, Lookup *lookup, Table *object) {
    Values own = lookup->found;
    lookup->found = NOTHING;
    look_through(flow, lookup, object, slot_read(flow, &object->holder->scripts));
    look_through(flow, lookup, object, slot_read(flow, &flow->any_object->holder->scripts));
    lookup->found = values_join(flow, own, values_functions(flow, lookup->found));
}

static const ApiMember *member_of(const Flow *flow, const Table *table, const Symbol *name) {
    if (table->library) {
        const ApiMember *member = script_api_built_in(flow->model->edition, table->library, name->text);
        return member && !script_api_is_called(member) ? member : NULL;
    }
    const GameType *type = table->holder ? table->holder->type : NULL;
    bool is_scene = type && type->is_scene;
    return table->holder && name->member && (!is_scene || name->member->on_scene) ? name->member : NULL;
}

static void look_up(Flow *flow, Lookup *lookup, Table *table) {
    for (uint32_t index = 0; index < lookup->visited_count; index++) {
        if (lookup->visited[index] == table) {
            return;
        }
    }
    if (lookup->visited_count == COUNT_OF(lookup->visited)) {
        lookup->found.flags |= MAY_BE_ANYTHING;
        values_escape(flow, values_of(&table->atom));
        return;
    }
    lookup->visited[lookup->visited_count++] = table;
    const ApiMember *member = lookup->name ? member_of(flow, table, lookup->name) : NULL;
    if (member) {
        lookup->found = values_join(flow, lookup->found, built_in_read(flow, table, member));
        if (member->kind != API_METHOD) {
            return;
        }
    }
    if (look_within(flow, lookup, table)) {
        return;
    }
    lookup->may_be_absent |= !member;
    if (is_settled(flow, table, lookup)) {
        return;
    }
    look_through(flow, lookup, table, metamethod_of(flow, table, "__index"));
    if (table->holder && lookup->name && !member) {
        look_among_scripts(flow, lookup, table);
    }
}

/* Whether it is the `a.count` of `a.count = a.count + 1`. */
static bool is_own_update(Flow *flow, const Symbol *name) {
    const LuaNode *assignment = flow->frame ? flow->frame->assignment : NULL;
    for (const LuaNode *target = assignment ? assignment->child->child : NULL; target;
         target = target->next) {
        if (symbol_of(flow, target) == name) {
            return true;
        }
    }
    return false;
}

static void note_kind_of_read(const Flow *flow, const Table *table, const Lookup *lookup) {
    const Context *maker = table->atom.outer;
    const Entry *entry = table_find(flow, table, lookup->name);
    NodeFacts *facts = facts_of(lookup->node);
    facts->reads_state |=
        table->holder || table == flow->vars || (maker && maker->closure && !maker->closure->outer);
    facts->reads_typed |= member_of(flow, table, lookup->name) || (entry && entry->declaration);
}

/* Of records in a list, the fullest best shows what a misspelt field was meant to be. */
static Table *fullest_record(Flow *flow, Values base, Table *first) {
    Table *fullest = first;
    size_t most = 0;
    for (uint32_t index = 0; is_checking(flow) && index < base.count; index++) {
        Table *table = base.atoms[index]->kind == ATOM_TABLE ? base.atoms[index]->table : NULL;
        if (!table || table->holder || table->library || table->data) {
            return first;
        }
        size_t count = 0;
        for (const Entry *entry = table->entries; entry; entry = entry->next) {
            flow_spend(flow, 1);
            count += entry->slot.is_assigned;
        }
        fullest = count > most ? table : fullest;
        most = count > most ? count : most;
    }
    return fullest;
}

static Values read_with(Flow *flow, Values base, Lookup *lookup) {
    Table *holder = NULL;
    if (base.flags & MAY_BE_ANYTHING) {
        lookup->found =
            lookup->name ? ANYTHING : trail_from(flow, ANYTHING, TRAIL_ITEM, (Values){.trail = base.trail});
        if (lookup->name) {
            lookup->found.trail = trail_of_field(flow, lookup->name);
            lookup->name->is_read_unseen = true;
            values_escape(flow, slot_read(flow, slot_on_objects(flow, lookup->name)));
        }
    }
    if (!(base.flags & MAY_BE_ANYTHING) && values_types(base) & IS_STRING) {
        holder = flow->strings;
        look_up(flow, lookup, holder);
    }
    for (uint32_t index = 0; index < base.count; index++) {
        if (base.atoms[index]->kind == ATOM_TABLE) {
            Table *table = base.atoms[index]->table;
            holder = holder ? holder : table;
            lookup->visited_count = 0;
            look_up(flow, lookup, table);
            if (is_checking(flow) && lookup->name && lookup->node) {
                note_kind_of_read(flow, table, lookup);
            }
        }
    }
    Values found = lookup->found;
    if (lookup->may_be_absent && lookup->name && lookup->node && found.flags == 0 && found.count == 0) {
        Absence *absence = NEW(flow, Absence);
        *absence = (Absence){lookup->node, fullest_record(flow, base, holder), lookup->name,
                             lookup->met_empty_assignment && !is_own_update(flow, lookup->name)};
        return (Values){MAY_BE_NIL, .absence = absence};
    }
    found.flags |= lookup->may_be_absent ? MAY_BE_NIL : 0;
    found.absence = found.flags == MAY_BE_NIL && found.count == 0 ? found.absence : NULL;
    return found;
}

Values read_field(Flow *flow, Values base, Symbol *name, const LuaNode *node) {
    return read_with(flow, base, &(Lookup){.name = name, .node = node});
}

static bool has_other_keys(Values keys) {
    return !strings_are_known(keys) || values_types(keys) & ~(unsigned)(IS_STRING | IS_NIL);
}

Values read_index(Flow *flow, Values base, Values keys, const LuaNode *node) {
    Values found = ONLY(keys.flags & MAY_BE_NIL);
    const Atom *key = values_sole(keys, ATOM_STRING);
    if (key && node && node->kind == LUA_INDEX && !is_spelt(node) && lua_is_probed(node)) {
        values_take_apart(keys);
    }
    if (has_other_keys(keys)) {
        found = values_excused(read_with(flow, base, &(Lookup){.keys = keys, .node = node}));
        /* Where the places of a list are not told apart, `entry[1]` seems to give what the others hold. */
        if (values_sole(keys, ATOM_NUMBER)) {
            values_inspect(found);
        }
    }
    for (uint32_t index = 0; index < keys.count; index++) {
        if (keys.atoms[index]->kind == ATOM_STRING) {
            found = values_join(flow, found, read_field(flow, base, keys.atoms[index]->string, node));
        }
    }
    return found;
}

static void write_unknown(Flow *flow, Values keys, Values values) {
    values_escape(flow, keys);
    values_escape(flow, values);
    if (!strings_are_known(keys)) {
        slot_add(flow, &flow->on_unknown_computed, ANYTHING);
    }
    for (uint32_t index = 0; index < keys.count; index++) {
        if (keys.atoms[index]->kind == ATOM_STRING) {
            slot_add(flow, slot_on_unknown(flow, keys.atoms[index]->string),
                     trail_from(flow, ANYTHING, TRAIL_SAME, values));
        }
    }
}

/* What `__newindex` does with a value is not followed. */
static void offer_to_metatable(Flow *flow, Table *table, Values values) {
    Values handlers = table->holder ? NOTHING : metamethod_of(flow, table, "__newindex");
    if (!values_are_empty(handlers)) {
        values_escape(flow, handlers);
        values_escape(flow, values);
        values_escape(flow, values_of(&table->atom));
    }
}

static void write_table(Flow *flow, Table *table, Values keys, Values values, const LuaNode *key) {
    offer_to_metatable(flow, table, values);
    if (has_other_keys(keys)) {
        table_put_item(flow, table, keys, values);
    }
    for (uint32_t index = 0; index < keys.count; index++) {
        const Atom *name = keys.atoms[index];
        if (name->kind == ATOM_STRING) {
            table_put(flow, table, name->string, values, key && key->kind == LUA_NAME ? key : name->node);
        }
    }
}

void write_index(Flow *flow, Values base, Values keys, Values values, const LuaNode *node) {
    const Atom *name = values_sole(keys, ATOM_STRING);
    const ApiMember *member = NULL;
    bool is_always_member = name && !(base.flags & MAY_BE_ANYTHING);
    for (uint32_t index = 0; index < values.count; index++) {
        Atom *atom = values.atoms[index];
        atom->is_stored = true;
        /* With several keys, each seems to get the others' values too. */
        atom->is_inspected |= atom->kind == ATOM_LABEL || (!name && values_types(keys) & IS_STRING);
    }
    check_data_unchanged(flow, base, node);
    if (base.flags & MAY_BE_ANYTHING) {
        write_unknown(flow, keys, values);
    }
    for (uint32_t index = 0; index < base.count; index++) {
        Table *table = base.atoms[index]->kind == ATOM_TABLE ? base.atoms[index]->table : NULL;
        if (table && !table->data) {
            write_table(flow, table, keys, values, node);
            member = name ? member_of(flow, table, name->string) : NULL;
            is_always_member &= member != NULL;
        }
    }
    bool may_be_object = values_types(base) & IS_OBJECT;
    if (may_be_object && values_have_string(keys, symbol_named(flow, "name"))) {
        slot_add(flow, &flow->given_names, values);
    }
    if (is_always_member && member && node) {
        built_in_write(flow, base, member, values, node);
    }
}

void table_copy(Flow *flow, Table *source, Values targets) {
    if (source->holder || source->library || table_is_open(flow, source)) {
        write_index(flow, targets, ANYTHING, ANYTHING, NULL);
    }
    Values computed = slot_read(flow, &source->computed);
    if (!values_are_empty(computed)) {
        write_index(flow, targets, ANYTHING, computed, NULL);
    }
    Values items = slot_read(flow, &source->items);
    if (!values_are_empty(items)) {
        Values keys = slot_read(flow, &source->keys);
        Values places =
            ONLY(values_types(keys) & (IS_TABLE | IS_OBJECT | IS_FUNCTION) ? MAY_BE_ANYTHING : MAY_BE_NUMBER);
        values_escape(flow, places.flags & MAY_BE_ANYTHING ? keys : NOTHING);
        write_index(flow, targets, places, items, NULL);
    }
    slot_read(flow, &source->shape);
    for (Entry *entry = source->entries; entry; entry = entry->next) {
        flow_spend(flow, 1 + targets.count);
        if (entry->slot.is_assigned) {
            write_index(flow, targets, key_of(flow, entry), slot_read(flow, &entry->slot), NULL);
        }
    }
}
