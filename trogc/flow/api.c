/* What Troglodyte's functions and members do and give. The script API's table says most of it. */
#include "formats/schema/object.h"
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"

#define DEFAULT_SLOT "1"

static bool is_member(const ApiMember *member, const char *owner, const char *name) {
    return string_equal(member->name, name) && string_equal(member->owner, owner);
}

Values built_in_function(Flow *flow, const ApiMember *member) {
    Atom *atom = int_map_get(&flow->functions, (uintptr_t)member);
    if (!atom) {
        atom = atom_new(flow, (Atom){ATOM_BUILT_IN, .member = member, .standard = standard_find(member)});
        flow_put(flow, &flow->functions, (uintptr_t)member, atom);
    }
    return values_of(atom);
}

static Values list_of(Flow *flow, const LuaNode *node, Values items) {
    Table *list = table_at(flow, node);
    table_put_item(flow, list, ONLY(MAY_BE_NUMBER), items);
    return values_of(&list->atom);
}

static Values record_of(Flow *flow, const LuaNode *node, const ApiRecord *record) {
    Table *table = table_at(flow, node);
    for (size_t index = 0; index < record->keys.count; index++) {
        Symbol *key = symbol_named(flow, record->keys.items[index].name);
        table_put(flow, table, key, built_in_values(flow, &record->keys.items[index], NULL), NULL);
        table_entry(flow, table, key)->is_initial = true;
    }
    return values_of(&table->atom);
}

Values built_in_values(Flow *flow, const ApiValue *value, const LuaNode *node) {
    unsigned types = value->types;
    unsigned tables = types & (API_RECORD | API_OBJECT_LIST);
    if (types & (API_ANY | API_TABLE | API_CALLABLE) || (tables && !node)) {
        return ANYTHING;
    }
    Values values = NOTHING;
    if (tables) {
        values = types & API_RECORD ? record_of(flow, node, value->record)
                                    : list_of(flow, node, values_of(&flow->any_object->atom));
    } else if (types & API_OBJECT) {
        values = values_of(&flow->any_object->atom);
    }
    values.flags = (types & (API_STRING | API_COLOUR) ? MAY_BE_STRING : 0) |
                   (types & (API_INTEGER | API_NUMBER) ? MAY_BE_NUMBER : 0) |
                   (types & API_BOOLEAN ? MAY_BE_BOOLEAN : 0) |
                   (types & API_NIL || value->optional ? MAY_BE_NIL : 0);
    return values;
}

static Values scene_names(Flow *flow) {
    const TableList *scenes = scenes_here(flow);
    Values names = ONLY(scenes->count == 1 ? 0 : MAY_BE_STRING);
    if (scenes->count == 1) {
        names = values_of(scenes->items[0]->holder->type_name);
    }
    return values_join(flow, names, holder_label(flow, flow->any_object, NAMES_SCENE));
}

static Values read_library_field(Flow *flow, Table *table, const ApiMember *member) {
    if (is_member(member, "game", "vars") || script_api_value(member->results, API_LIBRARY)) {
        return table_raw(flow, table, symbol_named(flow, member->name));
    }
    if (is_member(member, "_G", "_G")) {
        return values_of(&flow->globals->atom);
    }
    if (is_member(member, "_G", "_VERSION")) {
        return symbol_constant(flow, symbol_named(flow, "Lua 5.4"));
    }
    if (member->results.count == 0) {
        return ONLY(string_equal(member->owner, "math") ? MAY_BE_NUMBER : MAY_BE_STRING);
    }
    return member->results.items[0].names == NAMES_SCENE ? scene_names(flow)
                                                         : built_in_values(flow, member->results.items, NULL);
}

Values built_in_read(Flow *flow, Table *table, const ApiMember *member) {
    if (member->kind == API_METHOD) {
        return built_in_function(flow, member);
    }
    if (table->library) {
        return read_library_field(flow, table, member);
    }
    ApiNaming naming = member->results.items[0].names;
    Values values = built_in_values(flow, member->results.items, NULL);
    if (naming == NAMES_TYPE && table->holder->type) {
        values = values_of(table->holder->type_name);
    } else if (naming == NAMES_STATE || (naming == NAMES_PLACEMENT && table->holder->type)) {
        values =
            values_join(flow, ONLY(MAY_BE_NIL), table_raw(flow, table, symbol_named(flow, member->name)));
        /* The member holds nothing but a string. */
        values.flags = MAY_BE_NIL | (strings_are_known(values) ? 0 : MAY_BE_STRING);
    }
    return naming ? values_join(flow, values, holder_label(flow, table, naming)) : values;
}

void built_in_write(Flow *flow, Values base, const ApiMember *member, Values values, const LuaNode *node) {
    if (flow->stage == STAGE_GROWING || !member->help || string_equal(member->owner, "_G")) {
        return;
    }
    if (member->kind == API_READ_ONLY_FIELD) {
        fault_note(flow, (Fault){&rule_read_only_member, node, .threshold = IF_ALWAYS},
                   "'%s' can only be read", member->name);
    } else if (member->kind == API_METHOD && string_equal(member->owner, "object") &&
               values_types(base) == IS_OBJECT) {
        fault_unless(flow, node, values, IS_FUNCTION,
                     "that is a method of every object; give the field another name");
    } else if (member->kind == API_FIELD) {
        const ApiValue *wanted = member->results.items;
        check_phase(flow, member, node);
        check_argument(flow, wanted, values,
                       (Usage){node, member_title(flow, member), member->name, base,
                               .takes_nil = wanted->types & (API_BOOLEAN | API_COLOUR), .is_assigned = true});
    }
}

void built_in_escape(Flow *flow, const ApiMember *member) {
    Holder *any = flow->any_object->holder;
    flow->is_open[NAMES_SCENE] |= is_member(member, "game", "push");
    flow->is_open[NAMES_SAVE_SLOT] |= is_member(member, "game", "save");
    if (is_member(member, "object", "send")) {
        slot_add(flow, &any->messages, ONLY(MAY_BE_STRING));
        slot_add(flow, &any->message_values, ANYTHING);
    } else if (is_member(member, "object", "add")) {
        any->has_collider = any->gets_sprites = any->gets_sounds = any->gets_emitters = true;
    }
}

static Values holders_among(Flow *flow, Values values) {
    return values.flags & MAY_BE_ANYTHING ? values_of(&flow->any_object->atom) : values;
}

static void send_message(Flow *flow, Values receivers, Values names, Values values) {
    Values words = ONLY(strings_are_known(names) ? 0 : MAY_BE_STRING);
    for (uint32_t index = 0; index < names.count; index++) {
        Atom *name = names.atoms[index];
        name->is_inspected |= name->kind == ATOM_LABEL;
        words = name->kind == ATOM_STRING ? values_join(flow, words, values_of(name)) : words;
    }
    for (uint32_t index = 0; index < receivers.count; index++) {
        Table *receiver = holder_in(receivers.atoms[index]);
        if (receiver) {
            slot_add(flow, &receiver->holder->messages, words);
            slot_add(flow, &receiver->holder->message_values, values);
        }
    }
}

static Values field_of(Flow *flow, Values table, const char *key) {
    return values_truthy(read_field(flow, table, symbol_named(flow, key), NULL));
}

static void supply_all(Flow *flow, Table *table, Values names, ApiNaming naming, bool *is_open) {
    *is_open |= !strings_are_known(names);
    for (uint32_t index = 0; index < names.count; index++) {
        if (names.atoms[index]->kind == ATOM_STRING) {
            name_supply(flow, table, names.atoms[index]->string, naming);
        }
    }
}

static void add_script(Flow *flow, Table *object, Values fields, const LuaNode *node) {
    supply_all(flow, NULL, field_of(flow, fields, "state"), NAMES_STATE, &flow->is_open[NAMES_STATE]);
    read_index(flow, values_of(&flow->vars->atom), field_of(flow, fields, "flag"), NULL);
    Values paths = values_types(fields) == IS_STRING ? fields : field_of(flow, fields, "file");
    if (!values_are_empty(paths)) {
        slot_add(flow, &object->holder->scripts, load_named(flow, paths, node));
    }
}

static bool may_be_word(Flow *flow, Values values, const char *word) {
    return !strings_are_known(values) || values_have_string(values, symbol_named(flow, word));
}

static void add_component(Flow *flow, Values receivers, const Call *call) {
    Values component = tuple_at(&call->arguments, 1);
    Values fields = tuple_at(&call->arguments, 2);
    for (uint32_t index = 0; index < receivers.count; index++) {
        Table *object = holder_in(receivers.atoms[index]);
        if (!object) {
            continue;
        }
        object->holder->has_collider |= may_be_word(flow, component, "collider");
        object->holder->gets_sprites |= may_be_word(flow, component, "sprite");
        flow->is_open[NAMES_ANIMATION] |= object->holder->gets_sprites;
        if (may_be_word(flow, component, "sound")) {
            supply_all(flow, object, field_of(flow, fields, "name"), NAMES_SOUND,
                       &object->holder->gets_sounds);
            supply_all(flow, NULL, field_of(flow, fields, "group"), NAMES_VOLUME_GROUP,
                       &flow->is_open[NAMES_VOLUME_GROUP]);
            flow->is_open[NAMES_SOUND] |= object->holder->gets_sounds;
        }
        if (may_be_word(flow, component, "emitter")) {
            supply_all(flow, object, field_of(flow, fields, "name"), NAMES_EMITTER,
                       &object->holder->gets_emitters);
            flow->is_open[NAMES_EMITTER] |= object->holder->gets_emitters;
        }
        if (values_have_string(component, symbol_named(flow, "caption")) && flow->options.gathers_text) {
            text_note(flow, TEXT_CAPTION, call->node, field_of(flow, fields, "text"), fields);
        }
        if (may_be_word(flow, component, "script")) {
            add_script(flow, object, fields, call->node);
        }
    }
    const Atom *name = flow->stage == STAGE_GROWING ? NULL : values_sole(component, ATOM_STRING);
    for (ComponentKind kind = 0; name && kind <= COMPONENT_COUNT; kind++) {
        bool is_script = kind == COMPONENT_COUNT;
        if (string_equal(name->string->text, is_script ? "script" : component_info(kind)->name)) {
            check_component(flow, is_script ? &script_type : component_info(kind)->type->record, fields,
                            call_argument(call, 2));
        }
    }
}

/* A number stands for its digits. */
static Values labels_of(Flow *flow, Values values, const LuaNode *node) {
    Values labels =
        ONLY(values.flags & (MAY_BE_NUMBER | MAY_BE_STRING | MAY_BE_ANYTHING) ? MAY_BE_STRING : 0);
    for (uint32_t index = 0; index < values.count; index++) {
        Atom *atom = values.atoms[index];
        const char *digits = atom->kind == ATOM_NUMBER ? constant_text(flow, atom) : NULL;
        labels = values_join(flow, labels, digits ? computed_string(flow, node, digits) : values_of(atom));
    }
    return labels;
}

static Values slots_of(Flow *flow, const Call *call) {
    Values given = tuple_at(&call->arguments, 0);
    Values slots = labels_of(flow, given, call->node);
    return given.flags & MAY_BE_NIL
               ? values_join(flow, slots, computed_string(flow, call->node, DEFAULT_SLOT))
               : slots;
}

static void note_save(Flow *flow, const Call *call) {
    supply_all(flow, NULL, slots_of(flow, call), NAMES_SAVE_SLOT, &flow->is_open[NAMES_SAVE_SLOT]);
    const TableList *scenes = scenes_here(flow);
    for (size_t index = 0; index < scenes->count; index++) {
        scenes->items[index]->holder->is_saved = true;
    }
}

static void note_push(Flow *flow, Values scenes) {
    flow->is_open[NAMES_SCENE] |= !strings_are_known(scenes) || values_types(scenes) & IS_NUMBER;
    for (uint32_t index = 0; index < scenes.count; index++) {
        if (scenes.atoms[index]->string) {
            scenes.atoms[index]->string->is_pushed = true;
        }
    }
}

static void run_task(Flow *flow, const Call *call) {
    Call inner = call_at(flow, call->node);
    inner.is_inexact = call->is_inexact;
    inner.situation.may_be_task = true;
    inner.situation.phases = API_IN_PLAY;
    tuple_append(flow, &inner.arguments, &call->arguments, 1);
    call_values(flow, tuple_at(&call->arguments, 0), &inner);
}

/* Whether the function is one whose effect is known. */
static bool apply_effect(Flow *flow, const ApiMember *member, const Call *call) {
    Values first = tuple_at(&call->arguments, 0);
    if (is_member(member, "object", "send")) {
        send_message(flow, holders_among(flow, first), tuple_at(&call->arguments, 1),
                     tuple_at(&call->arguments, 2));
    } else if (is_member(member, "object", "add")) {
        add_component(flow, holders_among(flow, first), call);
    } else if (is_member(member, "game", "save")) {
        note_save(flow, call);
    } else if (is_member(member, "game", "push")) {
        note_push(flow, first);
    } else if (is_member(member, "game", "run")) {
        run_task(flow, call);
    } else {
        return false;
    }
    return true;
}

/* A table's contents may be read, and a function called, in ways that the row does not say. */
static void hand_over(Flow *flow, const ApiMember *member, const Call *call) {
    size_t offset = member->kind == API_METHOD;
    for (size_t index = 0; index < member->parameters.count; index++) {
        Values values = tuple_at(&call->arguments, index + offset);
        const ApiValue *parameter = &member->parameters.items[index];
        if (parameter->types & API_CALLABLE ||
            (parameter->types & API_ANY && !string_equal(member->owner, "gfx"))) {
            values_escape(flow, values);
        }
        if (values_label(values)) {
            values_label(values)->is_inspected = true;
        }
    }
}

static void mark_read(Values values, int depth) {
    for (uint32_t index = 0; depth > 0 && index < values.count; index++) {
        Table *table = values.atoms[index]->kind == ATOM_TABLE ? values.atoms[index]->table : NULL;
        for (Entry *entry = table && !table->holder ? table->entries : NULL; entry; entry = entry->next) {
            if (!entry->is_read) {
                entry->is_read = true;
                mark_read(entry->slot.values, depth - 1);
            }
        }
    }
}

static Usage usage_of(Flow *flow, const ApiMember *member, const Call *call) {
    Values first = tuple_at(&call->arguments, 0);
    Usage usage = {.holders = member->kind == API_METHOD ? holders_among(flow, first) : NOTHING};
    for (size_t index = 0; member->kind == API_FUNCTION && index < member->parameters.count; index++) {
        const ApiValue *parameter = &member->parameters.items[index];
        Values values = tuple_at(&call->arguments, index);
        if (parameter->names == NAMES_USED_TYPE) {
            usage.holders = values_types(values) == IS_OBJECT ? values : objects_of_type(flow, values);
        } else if (parameter->names == NAMES_LEVEL && values_types(values) != IS_NIL) {
            const Atom *level = values.flags ? NULL : values_sole(values, ATOM_STRING);
            usage.level = level && level->string->names & 1U << NAMES_LEVEL ? level->string : NULL;
            usage.is_any_level = !usage.level;
        }
    }
    return usage;
}

static bool check_shape(Flow *flow, const ApiMember *member, const Call *call) {
    bool is_method = member->kind == API_METHOD;
    Fault fault = {&rule_wrong_call, call->node, .threshold = IF_ALWAYS};
    unsigned first = values_types(tuple_at(&call->arguments, 0));
    if (is_method && first && !(first & IS_OBJECT)) {
        fault_note(flow, fault, "'%s' is a method: call it with a colon in place of the dot", member->name);
        return false;
    }
    if (!is_method && call->has_colon && member->parameters.count > 0 &&
        !(member->parameters.items[0].types & API_OBJECT)) {
        fault_note(flow, fault, "'%s' is not a method: write a dot in place of the colon", member->name);
        return false;
    }
    size_t most = member->parameters.count;
    bool is_direct = string_equal(call->node->token->text, member->name);
    if (is_direct && call_written_count(call) > most + is_method &&
        !(most > 0 && member->parameters.items[most - 1].variadic)) {
        fault = (Fault){&rule_doubtful_call, call_argument(call, most + is_method), .threshold = IF_ALWAYS};
        fault_note(flow, fault, "%s takes %s%zu argument%s, and ignores this one", member_title(flow, member),
                   most > 0 && member->parameters.items[most - 1].optional ? "at most " : "", most,
                   most == 1 ? "" : "s");
    }
    return true;
}

static void check_call(Flow *flow, const ApiMember *member, const Call *call) {
    if (!check_shape(flow, member, call)) {
        return;
    }
    check_phase(flow, member, call->node);
    size_t offset = member->kind == API_METHOD;
    Usage usage = usage_of(flow, member, call);
    /* game.volume takes its two arguments in either order. */
    bool is_swapped =
        is_member(member, "game", "volume") && values_types(tuple_at(&call->arguments, 0)) == IS_NUMBER;
    for (size_t index = 0; index < member->parameters.count; index++) {
        ApiValue parameter = member->parameters.items[index];
        size_t position = is_swapped ? !index : index + offset;
        Values values = tuple_at(&call->arguments, position);
        usage.node = call_argument(call, position);
        usage.name = parameter.name;
        usage.what = FLOW_FORMAT(flow, "'%s' of %s", parameter.name, member_title(flow, member));
        usage.takes_nil =
            parameter.optional || (parameter.types & API_ANY && !string_equal(parameter.name, "text"));
        if (parameter.names == NAMES_SAVE_SLOT && !is_member(member, "game", "save")) {
            check_name(flow, NAMES_SAVE_SLOT, slots_of(flow, call), &usage);
        }
        parameter.names = parameter.names == NAMES_SAVE_SLOT ? NAMES_NOTHING : parameter.names;
        /* An open list of values may have ended before this place. */
        if (position < call->arguments.count || !parameter.optional) {
            check_argument(flow, &parameter, values, usage);
        }
    }
    if (is_member(member, "gfx", "text")) {
        check_text(flow, tuple_at(&call->arguments, 0), call_argument(call, 0));
    } else if (is_member(member, "game", "text")) {
        check_placeholders(flow, call);
    } else if (is_member(member, "game", "language")) {
        check_language(flow, tuple_at(&call->arguments, 0), call_argument(call, 0));
    } else if (is_member(member, "game", "pop")) {
        check_pop(flow, call->node);
    }
}

static Tuple results_of(Flow *flow, const ApiMember *member, const Call *call) {
    Values first = tuple_at(&call->arguments, 0);
    ApiNaming naming = member->parameters.count > 0 ? member->parameters.items[0].names : NAMES_NOTHING;
    unsigned types = member->results.count > 0 ? member->results.items[0].types : 0;
    if (naming == NAMES_DATA) {
        return tuple_of(data_named(flow, first));
    }
    if (types & API_OBJECT && naming == NAMES_USED_TYPE) {
        return tuple_of(objects_of_type(flow, first));
    }
    if (types & API_OBJECT && naming == NAMES_PLACEMENT) {
        return tuple_of(values_join(flow, objects_named(flow, first), ONLY(MAY_BE_NIL)));
    }
    if (types & API_OBJECT_LIST && naming == NAMES_TYPE && !(first.flags & MAY_BE_NIL) && call->node) {
        return tuple_of(list_of(flow, call->node, objects_of_type_or_derived(flow, first)));
    }
    Tuple results = {.rest = ONLY(MAY_BE_NIL)};
    for (size_t index = 0; index < member->results.count; index++) {
        tuple_push(flow, &results, built_in_values(flow, &member->results.items[index], call->node));
    }
    if (is_member(member, "scene", "tile")) {
        results.items[1] = values_join(flow, values_of(&flow->tile_vars->atom), ONLY(MAY_BE_NIL));
    } else if (is_member(member, "game", "text")) {
        results.items[0] = trail_from(flow, results.items[0], TRAIL_TEXT, first);
    }
    return results;
}

Tuple built_in_call(Flow *flow, const ApiMember *member, Call *call) {
    if (is_member(member, "game", "text")) {
        text_note(flow, TEXT_TRANSLATED, call->node, tuple_at(&call->arguments, 0),
                  tuple_at(&call->arguments, 1));
    } else if (is_member(member, "gfx", "text")) {
        text_note(flow, TEXT_DRAWN, call->node, tuple_at(&call->arguments, 0), tuple_at(&call->arguments, 3));
    }
    if (!apply_effect(flow, member, call)) {
        hand_over(flow, member, call);
    }
    bool is_sure = call->is_written && (!call->is_inexact || flow->stage == STAGE_LISTING);
    if (flow->stage != STAGE_GROWING && is_sure) {
        check_call(flow, member, call);
    }
    for (size_t index = 0; is_checking(flow) && index < member->parameters.count; index++) {
        if (member->parameters.items[index].types & (API_RECORD | API_TABLE)) {
            mark_read(tuple_at(&call->arguments, index + (member->kind == API_METHOD)), 4);
        }
    }
    return results_of(flow, member, call);
}
