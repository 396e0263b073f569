/* The project's names, wherever their strings come from: given to a function, compared, or used as a key. */
#include "formats/rules/project.h"
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"

enum {
    MOST_CELL_REPORTS = 20 /* for one column */
};

typedef enum {
    OF_GAME,
    OF_LEVEL,
    OF_SCENE,
    OF_HOLDER
} Scope;

static const struct {
    const Rule *rule;
    Scope scope;
    const char *lack; /* "... 'name'" */
} kinds[NAMES_COUNT] = {
    [NAMES_SCENE] = {&rule_unknown_scene, OF_LEVEL, "no scene"},
    [NAMES_LEVEL] = {&rule_unknown_level, OF_GAME, "no level"},
    [NAMES_TYPE] = {&rule_nothing_to_find, OF_SCENE, "no object type"},
    [NAMES_USED_TYPE] = {&rule_unknown_type, OF_SCENE, "no `use` for"},
    [NAMES_PLACEMENT] = {&rule_nothing_to_find, OF_SCENE, "no object named"},
    [NAMES_SOUND] = {&rule_unknown_sound, OF_HOLDER, "no sound"},
    [NAMES_ANIMATION] = {&rule_unknown_animation, OF_HOLDER, "no animation"},
    [NAMES_EMITTER] = {&rule_unknown_emitter, OF_HOLDER, "no emitter"},
    [NAMES_ACTION] = {&rule_unknown_action, OF_GAME, "no action"},
    [NAMES_VIDEO] = {&rule_unknown_video, OF_SCENE, "no video"},
    [NAMES_TILES] = {&rule_unknown_tiles, OF_SCENE, "no tiles named"},
    [NAMES_FONT] = {&rule_unknown_font, OF_GAME, "no font"},
    [NAMES_MESSAGE] = {&rule_unmatched_name, OF_HOLDER, "no handler for the message"},
    [NAMES_VOLUME_GROUP] = {&rule_unmatched_name, OF_GAME, "no sound in the group"},
    [NAMES_SAVE_SLOT] = {&rule_unmatched_name, OF_GAME, "no game.save to the slot"},
    [NAMES_DATA] = {&rule_unknown_data, OF_GAME, "no data"},
};

/* Where a name is looked for. */
typedef struct {
    ApiNaming naming;
    const Usage *usage;
    Table *const *scenes;
    size_t scene_count;
    bool needs_every_scene;
    const Table *lacking; /* the last scene that does not have it */
} Search;

static bool is_known_as(const Symbol *name, ApiNaming naming) {
    return name->names & 1U << naming;
}

static bool takes_any_message(const Holder *holder) {
    const Atom *label = holder->labels[NAMES_MESSAGE];
    return holder->takes_messages && (label->is_inspected || !holder->tells_messages_apart);
}

static bool some_type_takes_any_message(Flow *flow) {
    for (size_t index = 0; !flow->knows_who_listens && index < flow->model->types.count; index++) {
        flow->some_type_takes_any_message |= takes_any_message(flow->types[index]->holder);
    }
    flow->knows_who_listens = true;
    return flow->some_type_takes_any_message;
}

static bool holder_has(Flow *flow, const Table *table, const Symbol *name, ApiNaming naming) {
    const Holder *holder = table->holder;
    const Holder *any = flow->any_object->holder;
    if (is_related(flow, table->atom.id, name->id, naming) ||
        is_related(flow, flow->any_object->atom.id, name->id, naming)) {
        return true;
    }
    if (naming == NAMES_MESSAGE) {
        bool is_taken = holder->type ? takes_any_message(holder)
                                     : is_known_as(name, naming) || some_type_takes_any_message(flow);
        return is_taken || takes_any_message(any) ||
               ((name->is_quoted_unseen || name->is_compared_unseen) &&
                (!holder->type || holder->takes_messages));
    }
    bool is_open = naming == NAMES_SOUND     ? holder->gets_sounds || any->gets_sounds
                   : naming == NAMES_EMITTER ? holder->gets_emitters || any->gets_emitters
                                             : holder->gets_sprites || any->gets_sprites;
    return is_open || (!holder->type && (is_known_as(name, naming) || flow->is_open[naming]));
}

static bool scene_has(Flow *flow, const Table *scene, const Symbol *name, ApiNaming naming) {
    if (naming != NAMES_SCENE) {
        return is_related(flow, scene->atom.id, name->id, naming);
    }
    const StringList *levels = &scene->holder->type->names[NAMES_LEVEL];
    for (size_t index = 0; index < levels->count; index++) {
        if (is_related(flow, symbol_named(flow, levels->items[index])->id, name->id, naming)) {
            return true;
        }
    }
    return false;
}

static bool may_be_given_name(const Flow *flow, Symbol *name) {
    return !strings_are_known(flow->given_names.values) || values_have_string(flow->given_names.values, name);
}

static bool is_found(Flow *flow, Search *search, Symbol *name) {
    ApiNaming naming = search->naming;
    const Usage *usage = search->usage;
    if (kinds[naming].scope == OF_HOLDER) {
        bool found = usage->holders.flags & MAY_BE_ANYTHING || !(values_types(usage->holders) & IS_OBJECT);
        for (uint32_t index = 0; !found && index < usage->holders.count; index++) {
            const Table *table = holder_in(usage->holders.atoms[index]);
            found = table && holder_has(flow, table, name, naming);
        }
        return found;
    }
    if (kinds[naming].scope == OF_GAME || (naming == NAMES_SCENE && usage->is_any_level)) {
        return is_known_as(name, naming) || (naming != NAMES_SCENE && flow->is_open[naming]);
    }
    if (naming == NAMES_SCENE && usage->level) {
        return is_related(flow, usage->level->id, name->id, naming);
    }
    if ((naming == NAMES_PLACEMENT && may_be_given_name(flow, name)) || search->scene_count == 0) {
        return true;
    }
    for (size_t index = 0; index < search->scene_count; index++) {
        bool has = scene_has(flow, search->scenes[index], name, naming);
        search->lacking = has ? search->lacking : search->scenes[index];
        if (has != search->needs_every_scene) {
            return has;
        }
    }
    return search->needs_every_scene;
}

static const char *searched_title(Flow *flow, const Search *search) {
    const Usage *usage = search->usage;
    Scope scope = kinds[search->naming].scope;
    if (scope == OF_HOLDER) {
        const Atom *sole = values_sole(usage->holders, ATOM_TABLE);
        return sole && sole->table->holder->type ? table_title(flow, sole->table)
                                                 : "any object that this may be";
    }
    if (scope == OF_GAME || (scope == OF_LEVEL && usage->is_any_level)) {
        return "the game";
    }
    if (scope == OF_LEVEL) {
        return FLOW_FORMAT(flow, "level '%s'",
                           usage->level ? usage->level->text
                                        : search->lacking->holder->type->names[NAMES_LEVEL].items[0]);
    }
    bool is_one = search->needs_every_scene || search->scene_count == 1;
    return FLOW_FORMAT(flow, "%s%s", table_title(flow, search->lacking),
                       is_one ? "" : ", like the others in which this runs,");
}

static void suggest(Flow *flow, Search search, Suggester *loose, NearMiss *close) {
    search.needs_every_scene = false;
    for (size_t index = 0; index < flow->names[search.naming].count && flow->comparisons_left > 0; index++) {
        Symbol *candidate = flow->names[search.naming].items[index];
        Suggester trial = {.wanted = loose->wanted};
        flow->comparisons_left--;
        suggester_offer(&trial, candidate->text);
        if (trial.best && is_found(flow, &search, candidate)) {
            suggester_offer(loose, candidate->text);
            near_miss_offer(close, candidate->text);
        }
    }
}

static bool is_any_found(Flow *flow, Search search, Values names) {
    bool found = !strings_are_known(names);
    for (uint32_t index = 0; !found && index < names.count; index++) {
        found = names.atoms[index]->string && is_found(flow, &search, names.atoms[index]->string);
    }
    return found;
}

/* Whether what the call gives is used as an object with no test for nil. */
static bool is_relied_on(const LuaNode *call) {
    const LuaNode *values = call->parent;
    if (values->kind == LUA_LIST && values->parent->kind == LUA_LOCAL && values->child == call) {
        const LuaNode *name = values->parent->child->child;
        return name->local && name->local->indexed && !facts_of(name)->may_be_tested;
    }
    return is_indexed(call);
}

/* A placement's string is judged in its own scene, unless a script may have carried it elsewhere. A name that
 * comes straight here must be right in each scene that runs this code, if the code fails without it. */
static Search search_for(Flow *flow, ApiNaming naming, const Usage *usage, Values names, const Atom *atom) {
    const TableList *scenes = scenes_here(flow);
    Search search = {naming, usage, scenes->items, scenes->count, false, NULL};
    const GameType *scene = atom->declaration && !atom->is_stored ? atom->declaration->scene : NULL;
    const Context *context = flow->frame->context;
    if (scene) {
        search.scenes = &flow->types[scene - flow->model->types.items];
        search.scene_count = 1;
        return search;
    }
    bool must_exist = naming == NAMES_SCENE || naming == NAMES_USED_TYPE || naming == NAMES_VIDEO;
    if (naming == NAMES_PLACEMENT && usage->node->parent->kind == LUA_CALL &&
        is_relied_on(usage->node->parent)) {
        must_exist = atom->declaration || way_is_clear(flow);
    }
    const Table *owner = context->situation.owner;
    search.needs_every_scene = must_exist && !atom->is_stored && values_sole(names, ATOM_STRING) &&
                               !flow->tests_scene && context_is_exact(context) && owner &&
                               owner != flow->any_object;
    return search;
}

/* A field such as `self.facing` goes here whatever it holds, and all its other strings are right. */
static bool is_odd_one_out(Flow *flow, Search search, Values names, const Atom *atom) {
    if (!facts_of(search.usage->node)->reads_state || !atom->node || !strings_are_known(names) ||
        values_label(names)) {
        return false;
    }
    size_t found = 0;
    for (uint32_t index = 0; index < names.count; index++) {
        Symbol *other = names.atoms[index]->string;
        if (other && other != atom->string && !is_found(flow, &search, other)) {
            return false;
        }
        found += other && other != atom->string;
    }
    return found > 1;
}

static void judge_name(Flow *flow, ApiNaming naming, Values names, const Usage *usage, const Atom *atom) {
    Search search = search_for(flow, naming, usage, names, atom);
    Symbol *name = atom->string;
    if (is_found(flow, &search, name)) {
        fault_acquit(flow, usage->node, atom->id);
        return;
    }
    Suggester loose = {.wanted = name->text};
    NearMiss close = {flow, .wanted = name->text};
    suggest(flow, search, &loose, &close);
    bool is_sole = values_sole(names, ATOM_STRING) && name->text[0];
    bool is_sure =
        name->text[0] ? string_is_sure(flow, atom, names, usage->node) : is_written_at(atom, usage->node);
    /* Among several, a string may be a sentinel, or be meant for another use. */
    bool is_suspect =
        name->text[0] && !atom->is_inspected &&
        (!is_any_found(flow, search, names) || (name->names == 0 && (close.best || atom->declaration)) ||
         (atom->declaration && !atom->is_stored && is_known_as(name, naming)) ||
         (atom->declaration && values_label(names) && flow->frame->conditions == 0) ||
         is_odd_one_out(flow, search, names, atom));
    if (!is_sure && !is_suspect) {
        return;
    }
    bool is_own =
        kinds[naming].scope == OF_HOLDER && naming != NAMES_MESSAGE && is_sole && usage->holders.count == 1;
    Fault fault = {is_sure ? kinds[naming].rule : &rule_unmatched_name,
                   usage->node,
                   atom->id,
                   search.needs_every_scene ? IF_FOUND : (is_own ? IF_CERTAIN : IF_ALWAYS),
                   .blame = atom,
                   .suggestion = loose.best};
    fault_note(flow, fault, "%s has %s '%s'", searched_title(flow, &search), kinds[naming].lack, name->text);
}

/* A column of data that is used as names of one kind. Scripts choose among rows in ways that cannot be
 * followed, so a cell is right if any of these uses finds it. */
typedef struct CellUse {
    Column *column;
    Search search; /* of the first use, or the first direct one */
    Usage usage;
    bool *is_found; /* for each of the column's words */
    bool is_direct; /* nothing seems to keep any of the cells from some use */
    bool is_unconditional;
} CellUse;

static CellUse *cell_use_of(Flow *flow, Column *column, ApiNaming naming) {
    if (!column->uses[naming]) {
        CellUse *use = NEW(flow, CellUse);
        *use = (CellUse){column,
                         .is_found = flow_allocate(flow, column_words(flow, column).count, sizeof(bool))};
        FLOW_ADD(flow, &flow->cell_uses, use);
        column->uses[naming] = use;
    }
    return column->uses[naming];
}

static void note_cell_use(Flow *flow, ApiNaming naming, Values names, const Usage *usage, const Atom *atom) {
    if (flow->frame->context->situation.is_protected || flow->frame->may_never_run) {
        return;
    }
    Column *column = atom->column;
    CellUse *use = cell_use_of(flow, column, naming);
    const TableList *scenes = scenes_here(flow);
    Search search = {naming, usage, scenes->items, scenes->count, false, NULL};
    CellList words = column_words(flow, column);
    for (size_t index = 0; index < words.count; index++) {
        use->is_found[index] =
            use->is_found[index] || is_found(flow, &search, symbol_named(flow, words.items[index]->text));
    }
    bool is_clear = way_is_clear(flow);
    bool is_direct = !column->is_mixed && (is_clear || (!column->set->is_sorted_by_scripts &&
                                                        !atom->is_taken_apart && values_sole_column(names)));
    if (!use->search.usage || (is_direct && !use->is_direct)) {
        use->usage = *usage;
        use->search = search;
        use->search.usage = &use->usage;
    }
    use->is_direct |= is_direct;
    use->is_unconditional |= is_clear;
}

/* Whether it has made a report. `is_trusted`: most of the column's other cells are such names. */
static bool judge_cell(Flow *flow, const CellUse *use, const DataValue *cell, bool is_trusted) {
    Search search = use->search;
    Symbol *name = symbol_named(flow, cell->text);
    bool exists = is_known_as(name, search.naming);
    /* A word such as "none", for which a script tests. */
    bool is_sentinel = name->is_quoted && !exists && !use->is_unconditional;
    if (!name->text[0] || is_sentinel || (!use->is_direct && name->names) || is_found(flow, &search, name)) {
        return false;
    }
    Suggester loose = {.wanted = name->text};
    NearMiss close = {flow, .wanted = name->text};
    suggest(flow, search, &loose, &close);
    if (!use->is_direct && !close.best && !is_trusted) {
        return false;
    }
    bool is_sure = !exists && (use->is_direct || (close.best && is_trusted));
    const Rule *rule = kinds[search.naming].rule;
    Fault fault = {is_sure && rule->since == 0 ? rule : &rule_unmatched_cell, use->usage.node,
                   ++flow->last_id, .place = cell_place(use->column, cell), .suggestion = loose.best};
    fault_note(flow, fault, "%s has %s '%s'", searched_title(flow, &search), kinds[search.naming].lack,
               name->text);
    return true;
}

static void check_cell_use(Flow *flow, const CellUse *use) {
    CellList words = column_words(flow, use->column);
    size_t found = 0;
    for (size_t index = 0; index < words.count; index++) {
        found += use->is_found[index];
    }
    bool is_trusted = !use->column->is_mixed && 2 * found > words.count;
    for (size_t index = 0, reports = 0; index < words.count && reports < MOST_CELL_REPORTS; index++) {
        reports += !use->is_found[index] && judge_cell(flow, use, words.items[index], is_trusted);
    }
}

void check_cells(Flow *flow) {
    for (size_t index = 0; index < flow->cell_uses.count; index++) {
        check_cell_use(flow, flow->cell_uses.items[index]);
    }
}

void check_name(Flow *flow, ApiNaming naming, Values names, const Usage *usage) {
    if (naming == NAMES_COMPONENT || naming == NAMES_NEW_COMPONENT) {
        return;
    }
    list_names(flow, naming == NAMES_SCRIPT_FILE ? USE_OF_FILE : USE_OF_NAME, naming, names, usage->holders,
               usage->node);
    bool gives_name = usage->is_assigned && naming == NAMES_PLACEMENT;
    for (uint32_t index = 0; is_checking(flow) && kinds[naming].rule && !gives_name && index < names.count;
         index++) {
        if (names.atoms[index]->kind == ATOM_STRING) {
            judge_name(flow, naming, names, usage, names.atoms[index]);
        } else if (names.atoms[index]->kind == ATOM_COLUMN) {
            note_cell_use(flow, naming, names, usage, names.atoms[index]);
        }
    }
}

/* Whether what this comparison turns away goes on to other code, as to an `else`. */
static bool has_default_case(const LuaNode *comparison) {
    const LuaNode *part = comparison;
    while (part->parent->kind == LUA_AND || part->parent->kind == LUA_OR ||
           part->parent->kind == LUA_PARENTHESES) {
        part = part->parent;
    }
    if (part->parent->kind != LUA_IF) {
        return true;
    }
    const LuaNode *first = part->next->child;
    if (comparison->token->text[0] == '~') {
        return !first || first->kind != LUA_RETURN;
    }
    const LuaNode *last = part;
    while (last->next && last->next->next) {
        last = last->next->next;
    }
    const LuaNode *final = first;
    while (final && final->next) {
        final = final->next;
    }
    return last->kind == LUA_BLOCK || (final && final->kind == LUA_RETURN && part->parent->next);
}

static void note_tested(Flow *flow, const Atom *label, Symbol *name) {
    if (label->naming == NAMES_STATE) {
        name_supply(flow, NULL, name, NAMES_STATE);
    }
    flow->tests_scene |= label->naming == NAMES_SCENE;
    if (label->naming == NAMES_MESSAGE) {
        label->table->holder->tells_messages_apart = true;
        name_supply(flow, label->table, name, NAMES_MESSAGE);
    }
}

static void offer_strings(NearMiss *search, Values values) {
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.atoms[index]->string) {
            near_miss_offer(search, values.atoms[index]->string->text);
        }
    }
}

static void check_labelled(Flow *flow, const LuaNode *node, Values values, const Atom *label,
                           const Atom *word) {
    ApiNaming naming = label->naming;
    Symbol *name = word->string;
    Fault fault = {&rule_unmatched_name, node, word->id, .blame = word};
    NearMiss search = {flow, .wanted = name->text};
    bool may_match = false;
    const char *problem = NULL;
    if (naming == NAMES_STATE || naming == NAMES_MESSAGE) {
        may_match = !strings_are_known(values) || values_have_string(values, name) || name->is_quoted_unseen;
        problem = naming == NAMES_STATE ? "nothing gives this object the state"
                                        : "nothing sends this object the message";
        offer_strings(&search, values);
    } else {
        may_match = naming == NAMES_ANIMATION ? holder_has(flow, label->table, name, naming)
                                              : is_known_as(name, naming);
        if (naming == NAMES_TYPE) {
            may_match = name->named_types.count > 0;
            fault.hint = name->derived_types.count > 0 ? "it is only a base; test for it with `:is`" : NULL;
        }
        may_match |= naming == NAMES_PLACEMENT && may_be_given_name(flow, name);
        problem = FLOW_FORMAT(flow, "%s has %s",
                              naming == NAMES_ANIMATION ? table_title(flow, label->table) : "the game",
                              kinds[naming].lack);
        for (size_t index = 0; !may_match && !fault.hint && index < flow->names[naming].count; index++) {
            near_miss_offer(&search, flow->names[naming].items[index]->text);
        }
    }
    if (may_match || !name->text[0]) {
        fault_acquit(flow, node, word->id);
    } else {
        fault.suggestion = search.best;
        fault_note(flow, fault, "%s '%s'", problem, name->text);
    }
}

static void check_plain(Flow *flow, const LuaNode *node, Values values, const Atom *word) {
    NearMiss search = {flow, .wanted = word->string->text};
    if (strings_are_known(values) && !values_have_string(values, word->string) &&
        !word->string->is_quoted_unseen) {
        offer_strings(&search, values);
    }
    /* A slip is spelt in just one place. */
    if (search.best && (word->string->count == 1 || symbol_named(flow, search.best)->count == 1)) {
        Fault fault = {&rule_unmatched_name, node, word->id, .blame = word, .suggestion = search.best};
        fault_note(flow, fault, "what this is compared with is never \"%s\"", word->string->text);
    } else {
        fault_acquit(flow, node, word->id);
    }
}

static void check_types_meet(Flow *flow, const LuaNode *node, const LuaNode *side, Values values,
                             Values constant) {
    const LuaNode *other = side == node->child ? side->next : node->child;
    unsigned types = values_types(values) & ~(unsigned)IS_NIL;
    bool is_literal = other->kind == LUA_STRING || other->kind == LUA_NUMERAL || other->kind == LUA_TRUE;
    const Atom *word = values_sole(constant, ATOM_STRING);
    bool names_object = types == IS_OBJECT && word && word->string->names != 0;
    bool is_function = types == IS_FUNCTION && values_sole(values, ATOM_BUILT_IN);
    if (is_literal && types && !(types & values_types(constant)) &&
        (facts_of(side)->reads_typed || names_object || is_function)) {
        Fault fault = {&rule_doubtful_value, node, .threshold = IF_ALWAYS, .values = values,
                       .hint = names_object ? "compare its `type` or its `name`" : NULL};
        fault_note(flow, fault, "%s is %s, and so never equals %s", node_title(flow, side),
                   types_title(flow, types), types_title(flow, values_types(constant)));
    }
}

void check_comparison(Flow *flow, const LuaNode *node, const LuaNode *side, Values values, Values constant) {
    Atom *label = values_label(values);
    const Atom *word = values_label(constant) ? NULL : values_sole(constant, ATOM_STRING);
    for (uint32_t number = 0; number < values.count; number++) {
        Atom *each = values.atoms[number];
        for (uint32_t index = 0; each->kind == ATOM_LABEL && index < constant.count; index++) {
            if (constant.atoms[index]->string) {
                note_tested(flow, each, constant.atoms[index]->string);
            }
        }
        each->is_inspected |=
            each->kind == ATOM_LABEL && (!strings_are_known(constant) || has_default_case(node));
        label = each->kind == ATOM_LABEL && each != label && label &&
                        (each->naming != label->naming || each->naming == NAMES_ANIMATION)
                    ? NULL
                    : label;
    }
    if (label && word) {
        list_names(flow, USE_OF_NAME, label->naming, constant, values_of(&label->table->atom), node);
    }
    data_note_sorted(values);
    if (!is_checking(flow)) {
        return;
    }
    check_types_meet(flow, node, side, values, constant);
    if (word && word->node && label) {
        check_labelled(flow, node, values, label, word);
    } else if (word && word->node && values_sole_column(values)) {
        check_compared_with_column(flow, node, values_sole_column(values), word);
    } else if (word && word->node && !values_label(values)) {
        check_plain(flow, node, values, word);
    }
}

static void note_keys_as_tested(Flow *flow, Table *table, Atom *label, const LuaNode *node) {
    slot_read(flow, &table->shape);
    label->is_inspected |=
        table_is_open(flow, table) || !values_are_empty(slot_read(flow, &table->metatable)) ||
        !values_are_empty(slot_read(flow, &table->computed)) || node->parent->kind == LUA_OR;
    for (Entry *entry = table->entries; entry; entry = entry->next) {
        flow_spend(flow, 1);
        if (entry->slot.is_assigned) {
            note_tested(flow, label, entry->name);
        }
        bool is_written = entry->node && (entry->node->kind == LUA_KEY || entry->node->kind == LUA_STRING);
        if (is_written && (is_known_as(entry->name, label->naming))) {
            list_names(flow, USE_OF_NAME, label->naming, constant_of(flow, entry->node),
                       values_of(&label->table->atom), node);
        }
    }
}

static bool is_constant_map(Flow *flow, const Table *table) {
    size_t count = 0;
    for (const Entry *entry = table->entries; entry; entry = entry->next) {
        if (flow->comparisons_left-- <= 0 ||
            (entry->slot.is_assigned &&
             (!entry->is_initial || values_types(entry->slot.values) & IS_BOOLEAN))) {
            return false;
        }
        count += entry->is_initial && entry->is_read;
    }
    return count > 1 && table->atom.outer && table->atom.outer->closure && !table->atom.outer->closure->outer;
}

static void check_key(Flow *flow, const Table *table, Values keys, const Atom *key, const LuaNode *node) {
    const Entry *own = table_find(flow, table, key->string);
    NearMiss search = {flow, .wanted = key->string->text};
    bool is_closed = !table->atom.has_escaped && !table->holder && !table->library &&
                     values_are_empty(table->metatable.values) && values_are_empty(table->computed.values);
    bool is_suspect =
        is_closed && !(own && own->slot.is_assigned) && (!key->is_inspected || values_label(keys));
    for (const Entry *entry = table->entries; is_suspect && entry; entry = entry->next) {
        if (entry->slot.is_assigned && (key->string->count <= 1 || entry->name->count == 1)) {
            near_miss_offer(&search, entry->name->text);
        }
    }
    /* In a set, nil means no. */
    bool is_missed = is_suspect && values_sole(keys, ATOM_STRING) && key->node && is_passed_on(node) &&
                     is_constant_map(flow, table);
    if (search.best || is_missed) {
        Fault fault = {&rule_unmatched_name, node, key->id, .blame = key, .suggestion = search.best};
        key->string->is_explained = true;
        fault_note(flow, fault, "%s has no key '%s'", node_title(flow, node->child), key->string->text);
    } else {
        fault_acquit(flow, node, key->id);
    }
}

void check_keys(Flow *flow, Values base, Values keys, const LuaNode *node) {
    const Atom *sole = values_sole(base, ATOM_TABLE);
    data_note_sorted(keys);
    for (uint32_t number = 0; number < keys.count; number++) {
        Atom *key = keys.atoms[number];
        if (key->kind == ATOM_LABEL && sole) {
            note_keys_as_tested(flow, sole->table, key, node);
        } else if (key->kind == ATOM_LABEL) {
            key->is_inspected = true;
            flow->tests_scene |= key->naming == NAMES_SCENE;
        } else if (key->kind == ATOM_STRING && sole && is_checking(flow)) {
            check_key(flow, sole->table, keys, key, node);
        }
    }
}

void check_pop(Flow *flow, const LuaNode *node) {
    const TableList *scenes = scenes_here(flow);
    bool may_be_pushed = flow->is_open[NAMES_SCENE] || scenes->count == 0;
    for (size_t index = 0; index < scenes->count; index++) {
        const Symbol *name = scenes->items[index]->holder->type_name->string;
        may_be_pushed |= name->is_pushed || name->is_quoted_unseen;
    }
    if (!may_be_pushed) {
        fault_note(flow,
                   (Fault){&rule_unmatched_name, node, .threshold = IF_ALWAYS,
                           .hint = "to leave a scene, use game.go"},
                   "there is nothing to pop: no game.push starts a scene in which this runs");
    }
}
