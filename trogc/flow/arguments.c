/* Holding values against what the script API's table, or a component's field table, allows. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "formats/fields/field.h"
#include "formats/fields/value_text.h"
#include "trogc/flow/analysis.h"

/* By the name of the parameter, key or member. The player clamps those whose rule is a warning. */
static const struct {
    const char *name;
    double least;
    double most;
    const Rule *rule;
} ranges[] = {
    {"layer", 1, TROG_MAX_LAYERS, &rule_bad_value},
    {"code", 0, UINT8_MAX, &rule_bad_value},
    {"zoom", TROG_MIN_ZOOM, TROG_MAX_ZOOM, &rule_doubtful_value},
    {"opacity", 0, 1, &rule_doubtful_value},
    {"reveal", 0, 1, &rule_doubtful_value},
    {"volume", 0, 1, &rule_doubtful_value},
};

const char *member_title(Flow *flow, const ApiMember *member) {
    bool is_bare = string_equal(member->owner, "object") || string_equal(member->owner, "_G");
    return is_bare ? FLOW_FORMAT(flow, "'%s'", member->name)
                   : FLOW_FORMAT(flow, "%s.%s", member->owner, member->name);
}

void check_phase(Flow *flow, const ApiMember *member, const LuaNode *node) {
    Situation situation = flow->frame->context->situation;
    Fault fault = {&rule_wrong_handler, node, .threshold = way_is_clear(flow) ? IF_FOUND : IF_ALWAYS};
    const char *title = member_title(flow, member);
    if (member->allowed & API_NEEDS_TASK && !situation.may_be_task && !module_of(node)->tests_for_task) {
        fault.hint = "wrap the code in game.run(function() ... end)";
        fault_note(flow, fault, "%s works only inside a function that game.run started", title);
    } else if (!(member->allowed & situation.phases) && situation.phases == API_IN_DRAW) {
        fault.hint = "move this to `update`";
        fault_note(flow, fault, "a `draw` handler may not change the game, as %s does", title);
    } else if (!(member->allowed & situation.phases)) {
        fault.hint = "move this to `draw`";
        fault_note(flow, fault, "%s works only in a `draw` handler", title);
    }
}

static unsigned types_for(const ApiValue *wanted) {
    static const struct {
        unsigned api;
        unsigned lua;
    } pairs[] = {{API_RECORD | API_TABLE | API_OBJECT_LIST, IS_TABLE},
                 {API_STRING | API_COLOUR, IS_STRING},
                 {API_INTEGER | API_NUMBER, IS_NUMBER},
                 {API_BOOLEAN, IS_BOOLEAN},
                 {API_CALLABLE, IS_FUNCTION},
                 {API_OBJECT, IS_OBJECT},
                 {API_NIL, IS_NIL},
                 {API_ANY, IS_ANY & ~(unsigned)IS_NIL}};
    unsigned types = 0;
    for (size_t index = 0; index < COUNT_OF(pairs); index++) {
        types |= wanted->types & pairs[index].api ? pairs[index].lua : 0;
    }
    return types;
}

static Fault fault_for(const Usage *usage, const Rule *rule, Values values) {
    return (Fault){rule,   usage->node,          usage->subject, usage->subject ? IF_ALWAYS : IF_CERTAIN,
                   values, .place = usage->place};
}

static bool check_type(Flow *flow, const ApiValue *wanted, Values values, const Usage *usage) {
    unsigned allowed = types_for(wanted);
    unsigned types = values_types(values);
    if (types == IS_NIL && (usage->takes_nil || allowed & IS_NIL)) {
        if (values.absence && !usage->subject) {
            check_absence(flow, values.absence, true);
        }
        return false;
    }
    /* Where nil will do, `ready and "red" or nil` is still wrong, but `ready and "#ff0000"` is not. */
    unsigned fitting = types & allowed & ~(unsigned)IS_NIL;
    bool coerces = wanted->types & API_INTEGER && !usage->is_assigned && may_be_number(values);
    if (fitting || types == 0 || coerces || (types & IS_NIL && types & IS_BOOLEAN && usage->takes_nil)) {
        return true;
    }
    const char *noun = wanted->types == API_COLOUR ? "a colour such as \"#ff8080\""
                                                   : types_title(flow, allowed & ~(unsigned)IS_NIL);
    if (usage->is_assigned || usage->subject || (usage->node->kind == LUA_CALL && types == IS_NIL) ||
        (usage->node->kind == LUA_METHOD_CALL && types == IS_NIL)) {
        if (is_checking(flow) && !may_be_guarded(flow, usage->node, values)) {
            fault_note(flow, fault_for(usage, types == IS_NIL ? &rule_nil_value : &rule_wrong_type, values),
                       "%s must be %s, but gets %s", usage->what, noun, types_title(flow, types));
        }
    } else {
        fault_unless(flow, usage->node, values, 0, FLOW_FORMAT(flow, "%s must be %s", usage->what, noun));
    }
    return false;
}

static bool is_among(const char *const *words, const char *text) {
    for (; *words; words++) {
        if (string_equal(*words, text)) {
            return true;
        }
    }
    return false;
}

/* `words` is NULL for a colour. */
static void check_spelling(Flow *flow, const char *const *words, Values values, const Usage *usage) {
    for (uint32_t index = 0; index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        const char *text = atom->string ? atom->string->text : NULL;
        if (!text || (words ? is_among(words, text) : colour_parse(text, &(Colour){0}))) {
            continue;
        }
        Suggester suggester = {.wanted = text};
        for (const char *const *word = words; word && *word; word++) {
            suggester_offer(&suggester, *word);
        }
        bool looks_meant = words ? suggester.best != NULL : text[0] == '#';
        bool is_sure = string_is_sure(flow, atom, values, usage->node);
        if (is_sure || (looks_meant && !atom->is_inspected)) {
            Fault fault = {is_sure ? &rule_bad_value : &rule_doubtful_value, usage->node, atom->id,
                           .blame = atom, .suggestion = suggester.best};
            const char *wanted = words ? flow_must(flow, (void *)words_describe(&flow->arena, words, " or "))
                                       : "\"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"";
            fault_note(flow, fault, "%s must be %s, not \"%s\"", usage->what, wanted, text);
        }
    }
}

/* The last frame that any of them has; -1 if none has a sprite, and infinity if it is not known. */
static double last_frame(const Flow *flow, Values holders) {
    double last =
        holders.count == 0 || holders.flags & MAY_BE_ANYTHING || flow->any_object->holder->gets_sprites
            ? INFINITY
            : -1;
    for (uint32_t index = 0; index < holders.count; index++) {
        const Table *table = holder_in(holders.atoms[index]);
        const GameType *type = table && !table->holder->gets_sprites ? table->holder->type : NULL;
        last = fmax(last, type && type->frame_count > 0 ? type->frame_count - 1 : INFINITY);
    }
    return last;
}

static bool is_cell_here(const Flow *flow, double cell) {
    const TableList *scenes = scenes_here(flow);
    for (size_t number = 0; number < scenes->count; number++) {
        const GameType *scene = scenes->items[number]->holder->type;
        for (size_t index = 0; index < scene->cells.count; index++) {
            if (cell >= (double)scene->cells.items[index].first &&
                cell < (double)scene->cells.items[index].end) {
                return true;
            }
        }
    }
    return cell == 0;
}

/* What is wrong with a number, or NULL. */
static const char *number_fault(Flow *flow, const Usage *usage, double number, const Rule **rule) {
    *rule = &rule_bad_value;
    if (!isfinite(number)) {
        return "a finite number";
    }
    if (string_equal(usage->name, "frame")) {
        double last = last_frame(flow, usage->holders);
        if (number < 0 && isinf(last)) {
            return "0 or more";
        }
        return number < 0 || floor(number) > last ? FLOW_FORMAT(flow, "a frame from 0 to %.0f", last) : NULL;
    }
    if (string_equal(usage->name, "cell")) {
        return is_cell_here(flow, number) ? NULL : "0, or a cell of one of the scene's tile sets";
    }
    for (size_t index = 0; index < COUNT_OF(ranges); index++) {
        if (string_equal(usage->name, ranges[index].name) &&
            (number < ranges[index].least || number > ranges[index].most)) {
            *rule = ranges[index].rule;
            return FLOW_FORMAT(flow, "from %g to %g", ranges[index].least, ranges[index].most);
        }
    }
    return NULL;
}

/* One of a table of frames, or a placement's, that no test keeps away. */
static void check_listed_frame(Flow *flow, const Atom *atom, Values values, const Usage *usage) {
    bool is_listed = atom->declaration || (atom->node && atom->node->parent->kind == LUA_PAIR);
    if (is_listed && !atom->is_inspected && values.count > 1 && usage->holders.count == 1 &&
        holder_in(usage->holders.atoms[0]) && string_equal(usage->name, "frame")) {
        fault_note(flow, (Fault){&rule_doubtful_value, usage->node, atom->id, .blame = atom},
                   "%s has no frame %.14g", table_title(flow, usage->holders.atoms[0]->table), atom->number);
    }
}

/* A test may keep some numbers away, so all must be wrong, unless one is written right here. */
static void check_numbers(Flow *flow, Values values, const Usage *usage) {
    const Atom *wrong = NULL;
    const Rule *rule = NULL;
    bool some_may_do = values.flags & (MAY_BE_NUMBER | MAY_BE_ANYTHING);
    for (uint32_t index = 0; index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        if (atom->kind != ATOM_NUMBER) {
            some_may_do = true;
        } else if (!number_fault(flow, usage, atom->number, &rule)) {
            some_may_do = true;
            fault_acquit(flow, usage->node, atom->id);
        } else if (is_written_at(atom, usage->node)) {
            wrong = atom;
            some_may_do = false;
            break;
        } else {
            wrong = atom;
            some_may_do |= may_be_kept_away(flow, atom);
            check_listed_frame(flow, atom, values, usage);
        }
    }
    if (wrong && !some_may_do) {
        const char *wanted = number_fault(flow, usage, wrong->number, &rule);
        const char *found =
            isnan(wrong->number) ? "NaN, as 0/0 is" : FLOW_FORMAT(flow, "%.14g", wrong->number);
        fault_note(flow, fault_for(usage, rule, values_of(wrong->alone)), "%s must be %s, not %s",
                   usage->what, wanted, found);
    }
}

static bool holds_something(const Entry *entry) {
    return values_types(entry->slot.values) & ~(unsigned)IS_NIL;
}

static Usage usage_of_entry(Flow *flow, const Usage *usage, const Entry *entry, const char *noun) {
    Usage inner = *usage;
    inner.name = entry->name->text;
    inner.what = FLOW_FORMAT(flow, "the %s's '%s'", noun, inner.name);
    inner.subject = entry->node ? node_id(entry->node) : entry->name->id;
    inner.place = entry->node ? flow_place_of(entry->node) : (SourcePlace){0};
    inner.takes_nil = true;
    inner.is_assigned = false;
    return inner;
}

static void report_key(Flow *flow, const Usage *inner, const char *noun, const char *suggestion,
                       bool is_sure) {
    if (is_sure || suggestion) {
        Fault fault = fault_for(inner, is_sure ? &rule_bad_value : &rule_doubtful_value, NOTHING);
        fault.suggestion = suggestion;
        fault_note(flow, fault, "a %s has no key '%s'", noun, inner->name);
    }
}

static void check_record(Flow *flow, const ApiRecord *record, const Table *table, const Usage *usage,
                         bool is_sure) {
    const char *noun = strstr(record->name, "Style") ? "style" : "table";
    for (const Entry *entry = table->entries; entry; entry = entry->next) {
        if (!holds_something(entry)) {
            continue;
        }
        Usage inner = usage_of_entry(flow, usage, entry, noun);
        Suggester suggester = {.wanted = inner.name};
        const ApiValue *wanted = NULL;
        for (const ApiValue *key = record->keys.items; key < record->keys.items + record->keys.count; key++) {
            wanted = string_equal(key->name, inner.name) ? key : wanted;
            suggester_offer(&suggester, key->name);
        }
        if (!wanted) {
            bool is_written_key =
                entry->is_initial || (entry->node && entry->node->parent->kind == LUA_INDEX);
            report_key(flow, &inner, noun, suggester.best, is_sure && is_written_key);
        } else if (wanted->types != API_BOOLEAN) {
            check_argument(flow, wanted, entry->slot.values, inner);
        }
    }
}

void check_argument(Flow *flow, const ApiValue *wanted, Values values, Usage usage) {
    if (wanted->names) {
        check_name(flow, wanted->names, values, &usage);
    }
    if (!check_type(flow, wanted, values, &usage)) {
        return;
    }
    if (wanted->words || (wanted->types & API_COLOUR && !(wanted->types & API_STRING))) {
        check_spelling(flow, wanted->words, values, &usage);
    }
    if (wanted->types & (API_INTEGER | API_NUMBER)) {
        bool is_frame = wanted->record && wanted->types & API_INTEGER && usage.holders.count > 0;
        Usage of_number = usage;
        of_number.name = is_frame ? "frame" : usage.name;
        check_numbers(flow, values, &of_number);
    }
    if (wanted->types == API_NUMBER && !usage.is_assigned && !usage.subject && is_checking(flow)) {
        check_odd_strings(flow, usage.node, values, false);
    }
    for (uint32_t index = 0; wanted->record && index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        if (atom->kind == ATOM_TABLE && !atom->table->holder) {
            check_record(flow, wanted->record, atom->table, &usage, values_sole(values, ATOM_TABLE));
        }
    }
}

/* Only for a list that is written out where it is given. */
static void check_count(Flow *flow, size_t wanted, Values values, const Usage *usage) {
    const Atom *list = values_sole(values, ATOM_TABLE);
    if (!list || !list->node || list->node->kind != LUA_TABLE || list->node->parent->kind != LUA_PAIR) {
        return;
    }
    size_t count = 0;
    for (const LuaNode *item = list->node->child; item; item = item->next, count++) {
        if (item->kind == LUA_PAIR || item->kind == LUA_TABLE ||
            (!item->next && (item->kind == LUA_VARARG || item->kind >= LUA_CALL))) {
            return;
        }
    }
    if (count > 1 && count != wanted) {
        fault_note(flow, fault_for(usage, &rule_bad_value, NOTHING), "%s takes %zu numbers, not %zu",
                   usage->what, wanted, count);
    }
}

static void check_field(Flow *flow, const Field *field, Values values, const Usage *usage) {
    if (field->type == FIELD_CHOICE) {
        check_spelling(flow, field->choices, values, usage);
    } else if (field->type == FIELD_BOX || field->type == FIELD_VECTOR || field->type == FIELD_SIZE) {
        check_count(flow, field->type == FIELD_BOX ? 4 : 2, values, usage);
    } else if (field->type == FIELD_FILE) {
        list_names(flow, USE_OF_FILE, NAMES_NOTHING, values, NOTHING, usage->node);
    } else if (field->type == FIELD_RECORDS) {
        const Atom *list = values_sole(values, ATOM_TABLE);
        for (const Entry *entry = list ? list->table->entries : NULL; entry; entry = entry->next) {
            check_component(flow, field->record, entry->slot.values, usage->node);
        }
    }
}

void check_component(Flow *flow, const RecordType *type, Values fields, const LuaNode *node) {
    const Atom *table = values_sole(fields, ATOM_TABLE);
    for (const Entry *entry = table && !table->table->holder ? table->table->entries : NULL; entry;
         entry = entry->next) {
        if (!holds_something(entry)) {
            continue;
        }
        Usage usage = usage_of_entry(flow, &(Usage){.node = node}, entry, type->name);
        const Field *field = record_find_field(type, usage.name);
        if (field) {
            check_field(flow, field, entry->slot.values, &usage);
            continue;
        }
        Suggester suggester = {.wanted = usage.name};
        for (size_t index = 0; index < type->field_count; index++) {
            suggester_offer(&suggester, type->fields[index].key);
        }
        report_key(flow, &usage, type->name, suggester.best, entry->is_initial);
    }
}

void check_text(Flow *flow, Values text, const LuaNode *node) {
    if ((values_types(text) & ~(unsigned)IS_NIL) == IS_FUNCTION) {
        fault_note(flow, (Fault){&rule_doubtful_value, node, .threshold = IF_CERTAIN, .values = text},
                   "%s is a function, which is no text to draw", node_title(flow, node));
    }
}
