/* The objects, scenes and libraries that scripts start with, and the calling of handlers. */
#include "formats/schema/keys.h"
#include "trogc/flow/analysis.h"

enum {
    /* Past this, the scenes are not told apart. */
    MOST_PLACED_UNDER_A_NAME = 64
};

Table *holder_in(const Atom *atom) {
    return atom->kind == ATOM_TABLE && atom->table->holder ? atom->table : NULL;
}

void flow_relate(Flow *flow, uint32_t id, uint32_t other_id, ApiNaming naming) {
    uint32_t *namings = int_map_get(&flow->relations, pair_key(id, other_id));
    if (!namings) {
        namings = NEW(flow, uint32_t);
        flow_put(flow, &flow->relations, pair_key(id, other_id), namings);
    }
    *namings |= 1U << naming;
}

bool is_related(const Flow *flow, uint32_t id, uint32_t other_id, ApiNaming naming) {
    const uint32_t *namings = int_map_get(&flow->relations, pair_key(id, other_id));
    return namings && *namings & 1U << naming;
}

void name_supply(Flow *flow, Table *table, Symbol *name, ApiNaming naming) {
    if (!(name->names & 1U << naming)) {
        name->names |= 1U << naming;
        FLOW_ADD(flow, &flow->names[naming], name);
    }
    if (table) {
        flow_relate(flow, table->atom.id, name->id, naming);
    }
}

const TableList *scenes_here(const Flow *flow) {
    const Table *owner = flow->frame->context->situation.owner;
    return owner ? &owner->holder->scenes : &flow->scenes;
}

Values holder_label(Flow *flow, Table *table, ApiNaming naming) {
    Atom **label = &table->holder->labels[naming];
    *label = *label ? *label : atom_new(flow, (Atom){ATOM_LABEL, .table = table, .naming = naming});
    return values_of(*label);
}

static Table *table_of(const Flow *flow, const GameType *type) {
    return flow->types[type - flow->model->types.items];
}

static Values placed_as(Flow *flow, const Symbol *name) {
    const Table *owner = flow->frame->context->situation.owner;
    Values found = NOTHING;
    if (name->placed && name->placed->count > MOST_PLACED_UNDER_A_NAME) {
        return name->placed_types;
    }
    for (const Placed *placed = name->placed; placed; placed = placed->next) {
        flow_spend(flow, 1);
        if (!owner || owner == flow->any_object ||
            is_related(flow, owner->atom.id, placed->scene->atom.id, NAMES_SCENE)) {
            found = values_join(flow, found, values_of(&placed->type->atom));
        }
    }
    return found;
}

Values objects_named(Flow *flow, Values names) {
    Values any = values_of(&flow->any_object->atom);
    Values given = slot_read(flow, &flow->given_names);
    Values found = strings_are_known(names) && strings_are_known(given) ? NOTHING : any;
    for (uint32_t index = 0; index < names.count; index++) {
        const Symbol *name = names.atoms[index]->string;
        if (name) {
            Values placed = placed_as(flow, name);
            bool is_unknown = values_have_string(given, name) || (placed.count == 0 && name->text[0]);
            found = values_join(flow, found, is_unknown ? any : placed);
        }
    }
    return found;
}

Values objects_of_type(Flow *flow, Values names) {
    Values any = values_of(&flow->any_object->atom);
    Values found = strings_are_known(names) ? NOTHING : any;
    for (uint32_t index = 0; index < names.count; index++) {
        const Symbol *name = names.atoms[index]->string;
        if (name) {
            Values types = values_join(flow, name->used_types, name->named_types);
            found = values_join(flow, found, types.count > 0 ? types : any);
        }
    }
    return found;
}

Values objects_of_type_or_derived(Flow *flow, Values names) {
    Values any = values_of(&flow->any_object->atom);
    Values found = strings_are_known(names) ? NOTHING : any;
    for (uint32_t index = 0; index < names.count; index++) {
        const Symbol *name = names.atoms[index]->string;
        if (!name) {
            continue;
        }
        Values types =
            values_join(flow, values_join(flow, name->used_types, name->named_types), name->derived_types);
        for (uint32_t number = 0; number < name->used_types.count; number++) {
            const Holder *used = name->used_types.atoms[number]->table->holder;
            types = used->type ? values_join(flow, types, used->type_name->string->derived_types) : types;
        }
        found = values_join(flow, found, types.count > 0 ? types : any);
    }
    return found;
}

static Values declared_values(Flow *flow, const GameDeclaration *declaration) {
    const Value *value = &declaration->value;
    if (value->kind == VALUE_BOOLEAN) {
        return ONLY(value->boolean ? MAY_BE_TRUE : MAY_BE_FALSE);
    }
    if (value->kind == VALUE_STRING) {
        Symbol *string = symbol_named(flow, value->string);
        string->count++;
        return values_of(atom_new(flow, (Atom){ATOM_STRING, .declaration = declaration, .string = string}));
    }
    bool is_integer = value->kind == VALUE_INTEGER;
    return values_of(atom_new(flow, (Atom){ATOM_NUMBER, .declaration = declaration, .is_integer = is_integer,
                                           .number = is_integer ? (double)value->integer : value->number}));
}

static void declare_field(Flow *flow, Table *table, const GameDeclaration *declaration) {
    Symbol *name = symbol_named(flow, declaration->name);
    name->count++;
    name->is_stored_anywhere = true;
    Entry *entry = table_entry(flow, table, name);
    Values values = declared_values(flow, declaration);
    /* A default that placements replace may be no more than a placeholder. */
    for (uint32_t index = 0; entry->is_initial && index < entry->slot.values.count; index++) {
        Atom *atom = entry->slot.values.atoms[index];
        atom->is_inspected |= atom->declaration && !atom->declaration->scene;
    }
    table_put(flow, table, name, values, NULL);
    entry->declaration = entry->declaration ? entry->declaration : declaration;
    entry->is_placed |= declaration->scene != NULL;
    entry->is_initial |= declaration->kind == DECLARED_VAR && !declaration->scene;
}

static void place_name(Flow *flow, Table *type, const GameDeclaration *declaration) {
    Symbol *name = symbol_named(flow, declaration->value.string);
    Table *scene = table_of(flow, declaration->scene);
    Placed *placed = NEW(flow, Placed);
    *placed = (Placed){scene, type, name->placed, name->placed ? name->placed->count + 1 : 1};
    name->placed_types = values_join(flow, name->placed_types, values_of(&type->atom));
    name->placed = placed;
    name_supply(flow, scene, name, NAMES_PLACEMENT);
}

static void declare(Flow *flow, Table *table, const GameDeclaration *declaration) {
    if (declaration->kind == DECLARED_VAR || declaration->kind == DECLARED_MEMBER) {
        declare_field(flow, table, declaration);
        if (declaration->kind == DECLARED_MEMBER && string_equal(declaration->name, "name")) {
            place_name(flow, table, declaration);
        }
    } else if (declaration->kind == DECLARED_TILE_VAR) {
        declare_field(flow, flow->tile_vars, declaration);
    } else if (declaration->kind == DECLARED_GROUP) {
        name_supply(flow, NULL, symbol_named(flow, declaration->value.string), NAMES_VOLUME_GROUP);
    } else if (declaration->kind == DECLARED_PLACED) {
        table->holder->placing_scenes++;
    } else if (declaration->kind == DECLARED_IN_ALL_PLACED) {
        table_entry(flow, table, symbol_named(flow, declaration->name))->full_scenes++;
    } else if (declaration->kind == DECLARED_COLLIDER) {
        table->holder->has_collider = true;
    } else if (declaration->kind == DECLARED_CONDITION) {
        Symbol *word = symbol_named(flow, declaration->value.string);
        word->count++;
        if (string_equal(declaration->name, "state")) {
            name_supply(flow, NULL, word, NAMES_STATE);
        } else {
            table_entry(flow, flow->vars, word)->is_read = true;
        }
    }
}

static void describe(Flow *flow, Table *table, const GameType *type) {
    for (ApiNaming naming = 0; naming < NAMES_COUNT; naming++) {
        for (size_t index = 0; index < type->names[naming].count; index++) {
            name_supply(flow, table, symbol_named(flow, type->names[naming].items[index]), naming);
        }
    }
    for (size_t index = 0; index < type->declarations.count; index++) {
        declare(flow, table, &type->declarations.items[index]);
    }
    for (size_t index = 0; index < type->uses.count; index++) {
        Symbol *name = symbol_named(flow, type->uses.items[index].name);
        Values used = values_of(&table_of(flow, type->uses.items[index].type)->atom);
        name->used_types = values_join(flow, name->used_types, used);
    }
}

/* Notes each type that a scene leads to, and the names by which its scripts may call them. */
static void populate_scene(Flow *flow, Table *scene) {
    TableList members = {0};
    FLOW_ADD(flow, &members, scene);
    flow_relate(flow, scene->atom.id, scene->atom.id, NAMES_SCENE);
    for (size_t next = 0; next < members.count; next++) {
        Holder *holder = members.items[next]->holder;
        FLOW_ADD(flow, &holder->scenes, scene);
        if (next > 0) {
            name_supply(flow, scene, holder->type_name->string, NAMES_TYPE);
        }
        for (size_t index = 0; index < holder->type->bases.count; index++) {
            name_supply(flow, scene, symbol_named(flow, holder->type->bases.items[index]), NAMES_TYPE);
        }
        for (size_t index = 0; index < holder->type->uses.count; index++) {
            const GameUse *use = &holder->type->uses.items[index];
            Table *used = table_of(flow, use->type);
            name_supply(flow, scene, symbol_named(flow, use->name), NAMES_USED_TYPE);
            name_supply(flow, scene, symbol_named(flow, use->name), NAMES_TYPE);
            if (!is_related(flow, used->atom.id, scene->atom.id, NAMES_SCENE)) {
                flow_relate(flow, used->atom.id, scene->atom.id, NAMES_SCENE);
                FLOW_ADD(flow, &members, used);
            }
        }
    }
    Symbol *name = scene->holder->type_name->string;
    const StringList *levels = &scene->holder->type->names[NAMES_LEVEL];
    name_supply(flow, NULL, name, NAMES_SCENE);
    for (size_t index = 0; index < levels->count; index++) {
        flow_relate(flow, symbol_named(flow, levels->items[index])->id, name->id, NAMES_SCENE);
    }
}

static Table *holder_new(Flow *flow, const GameType *type) {
    Table *table = table_new(flow, NULL);
    table->holder = NEW(flow, Holder);
    table->holder->type = type;
    if (type) {
        Symbol *name = symbol_named(flow, type->name);
        table->holder->type_name = atom_new(flow, (Atom){ATOM_STRING, .string = name, .table = table});
        if (!type->is_scene) {
            name->named_types = values_join(flow, name->named_types, values_of(&table->atom));
        }
        for (size_t index = 0; index < type->bases.count; index++) {
            Symbol *base = symbol_named(flow, type->bases.items[index]);
            base->derived_types = values_join(flow, base->derived_types, values_of(&table->atom));
        }
    }
    return table;
}

static void put_initial(Flow *flow, Table *table, const char *name, Values values) {
    table_put(flow, table, symbol_named(flow, name), values, NULL);
    Entry *entry = table_entry(flow, table, symbol_named(flow, name));
    entry->is_initial = true;
    entry->is_read = true;
}

static Table *open_library(Flow *flow, const char *name) {
    Table *library = table_new(flow, NULL);
    library->library = name;
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (!string_equal(member->owner, name) || member->since > flow->model->edition) {
            continue;
        }
        if (member->kind == API_FUNCTION) {
            put_initial(flow, library, member->name, built_in_function(flow, member));
        } else if (script_api_value(member->results, API_LIBRARY)) {
            put_initial(flow, library, member->name, values_of(&open_library(flow, member->name)->atom));
        }
    }
    return library;
}

static Atom *global_named(Flow *flow, const char *name) {
    return table_entry(flow, flow->globals, symbol_named(flow, name))->slot.values.atoms[0];
}

static void list_handlers(Flow *flow) {
    for (uint32_t row = 0; row < script_api_count(); row++) {
        const ApiMember *member = script_api_at(row);
        if (string_equal(member->owner, "handler") && member->since <= flow->model->edition) {
            FLOW_ADD(flow, &flow->handlers, row);
        }
    }
}

void flow_open_game(Flow *flow) {
    const GameModel *model = flow->model;
    list_handlers(flow);
    flow->any_object = holder_new(flow, NULL);
    flow->vars = table_new(flow, NULL);
    flow->tile_vars = table_new(flow, NULL);
    flow->globals = open_library(flow, "_G");
    put_initial(flow, flow->globals, "_ENV", values_of(&flow->globals->atom));
    put_initial(flow, global_named(flow, "game")->table, "vars", values_of(&flow->vars->atom));
    flow->game = global_named(flow, "game")->table;
    flow->strings = global_named(flow, "string")->table;
    flow->next_entry = global_named(flow, "next");
    flow->next_item = standard_item_iterator(flow);
    static const char *const groups[] = {"master", "music", "effects"};
    for (size_t index = 0; index < COUNT_OF(groups); index++) {
        name_supply(flow, NULL, symbol_named(flow, groups[index]), NAMES_VOLUME_GROUP);
    }
    for (const DefaultAction *action = default_actions; action->name; action++) {
        name_supply(flow, NULL, symbol_named(flow, action->name), NAMES_ACTION);
    }
    flow->types = flow_allocate(flow, model->types.count, sizeof(Table *));
    for (size_t index = 0; index < model->types.count; index++) {
        flow->types[index] = holder_new(flow, &model->types.items[index]);
    }
    describe(flow, flow->vars, &model->project);
    for (size_t index = 0; index < model->types.count; index++) {
        Table *table = flow->types[index];
        describe(flow, table, table->holder->type);
        if (table->holder->type->is_scene) {
            FLOW_ADD(flow, &flow->scenes, table);
            populate_scene(flow, table);
        }
        FLOW_ADD(flow, &flow->roots, context_new(flow, NULL, (Situation){.owner = table}));
    }
    /* For the scripts that are added to objects whose type is not known. */
    flow->any_object->holder->scenes = flow->scenes;
    FLOW_ADD(flow, &flow->roots, context_new(flow, NULL, (Situation){.owner = flow->any_object}));
}

static Values handler_argument(Flow *flow, Table *table, const ApiMember *handler, size_t position,
                               const Atom *function) {
    const ApiValue *parameter = &handler->parameters.items[position];
    Holder *any = flow->any_object->holder;
    if (position == 0) {
        return values_of(&table->atom);
    }
    if (parameter->names == NAMES_MESSAGE) {
        table->holder->takes_messages = true;
        Values names =
            values_join(flow, slot_read(flow, &table->holder->messages), slot_read(flow, &any->messages));
        names.flags |= table == flow->any_object ? MAY_BE_STRING : 0;
        return values_join(flow, names, holder_label(flow, table, NAMES_MESSAGE));
    }
    if (parameter[-1].names == NAMES_MESSAGE && table != flow->any_object) {
        return values_join(flow, slot_read(flow, &table->holder->message_values),
                           slot_read(flow, &any->message_values));
    }
    return built_in_values(flow, parameter, function ? function->node : NULL);
}

static void call_handlers(Flow *flow, Table *table, Values scripts) {
    for (size_t index = 0; index < flow->handlers.count; index++) {
        const ApiMember *handler = script_api_at(flow->handlers.items[index]);
        Values functions = read_field(flow, scripts, symbol_named(flow, handler->name), NULL);
        if (!(values_types(functions) & IS_FUNCTION)) {
            continue;
        }
        Call call = call_at(flow, NULL);
        call.tag = flow->handlers.items[index];
        call.situation.phases = handler->allowed;
        for (size_t position = 0; position < handler->parameters.count; position++) {
            tuple_push(
                flow, &call.arguments,
                handler_argument(flow, table, handler, position, values_sole(functions, ATOM_CLOSURE)));
        }
        call_values(flow, functions, &call);
    }
}

/* Lets code that has "any object" find what this one gets from its scripts or its class. */
static void publish(Flow *flow, Values sources, bool only_functions, int depth) {
    bool is_lost = sources.flags & MAY_BE_ANYTHING || (sources.count > 0 && depth > 8);
    for (uint32_t index = 0; index < sources.count && !is_lost; index++) {
        Table *source = sources.atoms[index]->table;
        is_lost =
            !source || table_is_open(flow, source) || !values_are_empty(slot_read(flow, &source->computed));
        if (!source) {
            break;
        }
        flow_spend(flow, 1);
        slot_read(flow, &source->shape);
        for (Entry *entry = source->entries; entry; entry = entry->next) {
            Values values = slot_read(flow, &entry->slot);
            values = only_functions ? values_functions(flow, values) : values;
            if (!values_are_empty(values) && !script_api_find("handler", entry->name->text)) {
                slot_add(flow, slot_on_objects(flow, entry->name), values);
            }
        }
        Values parents = metamethod_of(flow, source, "__index");
        if (values_sole(parents, ATOM_TABLE) != &source->atom) {
            publish(flow, parents, only_functions, depth + 1);
        }
    }
    if (is_lost) {
        values_escape(flow, sources);
        slot_add(flow, &flow->on_objects_computed, ANYTHING);
    }
}

void holder_run(Flow *flow, Table *table) {
    Holder *holder = table->holder;
    for (size_t index = 0; holder->type && index < holder->type->scripts.count; index++) {
        slot_add(flow, &holder->scripts, module_load(flow, holder->type->scripts.items[index]));
    }
    Values scripts = slot_read(flow, &holder->scripts);
    call_handlers(flow, table, ONLY(scripts.flags & MAY_BE_ANYTHING));
    for (uint32_t index = 0; index < scripts.count; index++) {
        Atom *script = scripts.atoms[index];
        if (script->kind != ATOM_TABLE) {
            continue;
        }
        call_handlers(flow, table, values_of(script));
        publish(flow, values_of(script), true, 0);
        if (is_checking(flow)) {
            check_handlers(flow, table, script->table);
        }
    }
    publish(flow, metamethod_of(flow, table, "__index"), false, 0);
}
