/* Collecting faults over all contexts, deciding which to report, and putting them into words. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"
#include "trogc/script/check.h"

enum {
    MOST_STEPS = 6,
    LONGEST_TITLE = 48,
    LONGEST_MESSAGE = 400
};

/* What the contexts have found at one node. */
struct Verdict {
    const LuaNode *node;
    uint32_t subject;
    FlowFinding finding;
    const Absence *absence;
    const Context *last_context;
    uint32_t count; /* of the contexts that found it */
    bool is_sure;
    bool is_acquitted;
    struct Verdict *next; /* under another rule */
};

SourcePlace flow_place_of(const LuaNode *node) {
    const Module *module = module_of(node);
    bool is_keyed = node->kind == LUA_INDEX ? node->child->next->kind == LUA_KEY
                                            : node->kind == LUA_CALL || node->kind == LUA_METHOD_CALL;
    Span span = is_keyed ? node->token->span : lua_node_span(&module->tree, node);
    return (SourcePlace){module->script->file, NULL, span.line, span.column, span.length};
}

SourcePlace flow_origin_of(const Atom *atom) {
    if (atom->declaration) {
        return atom->declaration->value_place;
    }
    const LuaNode *node = atom->node;
    if (node && node->kind == LUA_FUNCTION && node->parent && node->parent->kind >= LUA_LOCAL_FUNCTION &&
        node->parent->kind <= LUA_FUNCTION_STATEMENT) {
        node = node->parent->child;
    }
    return node ? flow_place_of(node) : (SourcePlace){0};
}

bool is_written_at(const Atom *atom, const LuaNode *node) {
    const LuaNode *value = atom->node;
    while (value && value != node && value->parent &&
           (value->parent->kind == LUA_AND || value->parent->kind == LUA_OR ||
            value->parent->kind == LUA_PARENTHESES)) {
        value = value->parent;
    }
    if (value && value != node && value->parent && value->parent->kind == LUA_LIST && node->parent) {
        const LuaNode *targets = node->parent;
        return targets->next == value->parent && !targets->child->next &&
               targets->parent->kind == LUA_ASSIGNMENT;
    }
    return value == node;
}

bool may_be_kept_away(const Flow *flow, const Atom *atom) {
    return atom->is_taken_apart && !way_is_clear(flow);
}

bool string_is_sure(const Flow *flow, const Atom *atom, Values values, const LuaNode *node) {
    bool is_literal = atom->node && atom->node->kind == LUA_STRING;
    if (is_written_at(atom, node) && (is_literal || !atom->is_taken_apart)) {
        return true;
    }
    return values_sole(values, ATOM_STRING) && !may_be_kept_away(flow, atom);
}

const char *node_title(Flow *flow, const LuaNode *node) {
    const Token *tokens = module_of(node)->tree.tokens.tokens.items;
    bool is_path = node->kind == LUA_NAME || node->kind == LUA_INDEX || node->kind == LUA_METHOD_CALL;
    uint32_t end = node->kind == LUA_METHOD_CALL ? node->child->next->end : node->end;
    if (node->kind == LUA_CALL && node->token->kind == TOKEN_NAME) {
        return FLOW_FORMAT(flow, "what '%s' gives", node->token->text);
    }
    const char *text = "";
    for (uint32_t index = node->first; is_path && index < end; index++) {
        text = FLOW_FORMAT(flow, tokens[index].kind == TOKEN_STRING ? "%s\"%.48s\"" : "%s%.48s", text,
                           tokens[index].text);
        if (strlen(text) > LONGEST_TITLE || string_equal(tokens[index].text, "(")) {
            return node->token->kind == TOKEN_NAME ? FLOW_FORMAT(flow, "'%s'", node->token->text) : "this";
        }
    }
    return is_path ? FLOW_FORMAT(flow, "'%s'", text) : "this";
}

const char *table_title(Flow *flow, const Table *table) {
    const GameType *type = table->holder ? table->holder->type : NULL;
    if (type) {
        return FLOW_FORMAT(flow, "%s '%s'", type->is_scene ? "scene" : "object", type->name);
    }
    if (table->holder || table == flow->vars || table == flow->tile_vars) {
        return table->holder ? "any object" : (table == flow->vars ? "game.vars" : "any tile");
    }
    if (table->data) {
        return FLOW_FORMAT(flow, "the data '%s'", table->data->set->source->name);
    }
    if (table->library) {
        return FLOW_FORMAT(flow, "'%s'", table->library);
    }
    const LuaNode *values = table->atom.node ? table->atom.node->parent : NULL;
    if (values && values->kind == LUA_RETURN && !values->parent->parent->parent) {
        return FLOW_FORMAT(flow, "the table of '%s'", path_name(module_of(values)->source.path));
    }
    bool is_named = values && values->kind == LUA_LIST && values->parent->kind == LUA_LOCAL &&
                    values->child == table->atom.node;
    return is_named ? FLOW_FORMAT(flow, "the table '%s'", values->parent->child->child->token->text)
                    : "the table";
}

const char *types_title(Flow *flow, unsigned types) {
    static const char *const nouns[] = {"nil",     "a boolean", "a number",  "a string",
                                        "a table", "an object", "a function"};
    if ((types | IS_NIL) == IS_ANY) {
        return "a value";
    }
    const char *text = NULL;
    for (size_t index = COUNT_OF(nouns); index-- > 0;) {
        if (types & 1U << index) {
            text = text ? FLOW_FORMAT(flow, "%s or %s", text, nouns[index]) : nouns[index];
        }
    }
    return text ? text : "nothing";
}

bool context_is_exact(const Context *context) {
    for (; context; context = context->caller) {
        if (context->is_inexact) {
            return false;
        }
    }
    return true;
}

/* Whether the calls on the way here are unconditional, from the one at this depth on. */
static bool calls_are_clear(const Flow *flow, uint32_t depth) {
    const Context *context = flow->frame->context;
    bool is_clear = flow->frame->conditions == 0 && context_is_exact(context);
    for (; context && context->depth >= depth; context = context->caller) {
        is_clear &= !context->is_conditional;
    }
    return is_clear;
}

bool way_is_clear(const Flow *flow) {
    return calls_are_clear(flow, 3);
}

bool way_is_sure(const Flow *flow) {
    return calls_are_clear(flow, 0);
}

/* A fault that only some callers lead to is certain if no test can keep them from it. What an object lacks
 * may be tested for anywhere from its handler on; an argument, only once it has been passed. */
static bool is_certain(const Flow *flow, const Fault *fault) {
    const Absence *absence = fault->values.absence;
    bool is_objects_own = (absence && absence->holder && absence->holder->holder) || fault->subject;
    uint32_t depth = flow->frame->context->depth;
    return calls_are_clear(flow, is_objects_own ? 0 : depth + 1);
}

static Verdict *verdict_for(Flow *flow, const LuaNode *node, uint32_t subject, const Rule *rule) {
    uint64_t key = pair_key(node_id(node), subject);
    Verdict *first = int_map_get(&flow->verdicts, key);
    for (Verdict *verdict = first; verdict; verdict = verdict->next) {
        if (subject || verdict->finding.rule == rule) {
            return verdict;
        }
    }
    Verdict *verdict = NEW(flow, Verdict);
    *verdict = (Verdict){node, subject, {.rule = rule}, .next = first};
    flow_put(flow, &flow->verdicts, key, verdict);
    return verdict;
}

void fault_acquit(Flow *flow, const LuaNode *node, uint32_t subject) {
    if (is_checking(flow)) {
        verdict_for(flow, node, subject, NULL)->is_acquitted = true;
    }
}

static bool is_same_line(SourcePlace first, SourcePlace second) {
    return first.file == second.file && first.line == second.line && first.part == second.part;
}

static void add_step(Flow *flow, FlowFinding *finding, SourcePlace place, const char *message) {
    if (place.line > 0 && finding->steps.count < MOST_STEPS) {
        FLOW_ADD(flow, &finding->steps, (FlowStep){place, message});
    }
}

static void describe_value(Flow *flow, FlowFinding *finding, Values values) {
    const Absence *absence = values.absence && values.absence->node ? values.absence : NULL;
    const Atom *atom = values.count > 0 ? values.atoms[0] : NULL;
    if (absence) {
        const char *cause = FLOW_FORMAT(flow, "nothing sets '%s' in %s", absence->name->text,
                                        table_title(flow, absence->holder));
        const char *suggestion = absence_suggestion(flow, absence);
        if (suggestion && !finding->hint) {
            finding->hint = FLOW_FORMAT(flow, "did you mean '%s'?", suggestion);
        }
        if (is_same_line(flow_place_of(absence->node), finding->place)) {
            finding->message = FLOW_FORMAT(flow, "%s: %s", finding->message, cause);
        } else {
            add_step(flow, finding, flow_place_of(absence->node), cause);
        }
    } else if (atom && !is_same_line(flow_origin_of(atom), finding->place)) {
        add_step(flow, finding, flow_origin_of(atom),
                 atom->kind == ATOM_CLOSURE ? "the function is defined here" : "the value comes from here");
    }
}

static void describe_calls(Flow *flow, FlowFinding *finding, const Context *context) {
    for (; context && context->caller; context = context->caller) {
        const LuaNode *function = context->closure->node;
        const Table *owner = context->situation.owner;
        if (context->site) {
            const Token *name = context->site->token;
            add_step(flow, finding, flow_place_of(context->site),
                     name->kind == TOKEN_NAME ? FLOW_FORMAT(flow, "by way of this call of '%s'", name->text)
                                              : "by way of this call");
        } else if (owner && function->parent) {
            add_step(flow, finding, flow_origin_of(context->closure),
                     FLOW_FORMAT(flow, "in this handler of %s", table_title(flow, owner)));
        }
    }
}

static FlowFinding describe(Flow *flow, const Fault *fault, const char *message) {
    FlowFinding finding = {fault->rule, fault->place, FLOW_FORMAT(flow, "%s", message), fault->hint, {0}};
    if (fault->blame && flow_origin_of(fault->blame).line > 0) {
        finding.place = flow_origin_of(fault->blame);
    }
    if (fault->node && finding.place.line == 0) {
        finding.place = flow_place_of(fault->node);
    }
    if (fault->suggestion) {
        finding.hint = FLOW_FORMAT(flow, "did you mean '%s'?", fault->suggestion);
    }
    if (fault->node && !is_same_line(flow_place_of(fault->node), finding.place)) {
        add_step(flow, &finding, flow_place_of(fault->node), "it is used here");
    }
    describe_value(flow, &finding, fault->values);
    describe_calls(flow, &finding, flow->frame ? flow->frame->context : NULL);
    return finding;
}

void fault_note(Flow *flow, Fault fault, const char *format, ...) {
    const Context *context = flow->frame ? flow->frame->context : NULL;
    if (!is_checking(flow) || (context && (context->situation.is_protected || flow->frame->may_never_run))) {
        return;
    }
    Verdict *verdict = verdict_for(flow, fault.node, fault.subject, fault.rule);
    bool is_sure =
        fault.threshold == IF_FOUND || (fault.threshold == IF_CERTAIN && context && is_certain(flow, &fault));
    bool is_first = !fault.only_concurs && !verdict->finding.message;
    if (is_first) {
        FLOW_ADD(flow, &flow->faults, verdict);
    }
    if (is_first || (is_sure && !verdict->is_sure)) {
        char message[LONGEST_MESSAGE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        verdict->finding = describe(flow, &fault, message);
        verdict->absence = fault.values.absence && fault.values.absence->node ? fault.values.absence : NULL;
    }
    verdict->count += verdict->count == 0 || verdict->last_context != context;
    verdict->last_context = context;
    verdict->is_sure |= is_sure;
}

/* Whether it is a local such as `local kit = require("kit")`. */
static bool is_required(const LuaNode *node) {
    const LuaNode *names = node->kind == LUA_NAME && node->local ? node->local->declaration->parent : NULL;
    const LuaNode *value = names && names->parent->kind == LUA_LOCAL ? names->next->child : node;
    return value && value->kind == LUA_CALL && string_equal(value->token->text, "require");
}

bool may_be_guarded(const Flow *flow, const LuaNode *node, Values values) {
    const Absence *absence = values.absence;
    bool is_portable = module_of(node)->is_portable;
    /* What data lacks has been reported where it was read. */
    if (absence && (absence->is_excused || (absence->holder->data && !lua_is_probed(absence->node)))) {
        return true;
    }
    if (absence && absence->holder->library) {
        /* Unless it was tested for, it has been reported where it was read. */
        return !lua_is_probed(absence->node) || (is_portable && !way_is_sure(flow));
    }
    const Entry *entry = absence ? table_find(flow, absence->holder, absence->name) : NULL;
    bool is_asked_for =
        entry && (entry->is_looked_up || (absence->holder->is_walked && absence->name->is_quoted));
    if (is_asked_for && is_spelt(absence->node) && !way_is_sure(flow)) {
        /* A test with a computed key may keep this from running, and then all that follows it. */
        flow->frame->may_never_run = true;
        return true;
    }
    if (absence && is_portable && !is_spelt(absence->node)) {
        return true;
    }
    /* A library has cases that this game does not use, and tests for them in ways that cannot all be
     * followed. */
    bool is_slip = absence && !absence->name->is_stored_anywhere && !absence->name->is_set_unseen &&
                   is_spelt(absence->node);
    return flow->frame->conditions > 0 && !is_slip &&
           (is_portable || (absence && absence->name->is_set_unseen && absence->name->is_stored_anywhere));
}

bool fault_unless(Flow *flow, const LuaNode *node, Values values, unsigned types, const char *need) {
    unsigned found = values_types(values);
    if (found & types) {
        return true;
    }
    if (is_checking(flow) && found && !may_be_guarded(flow, node, values)) {
        fault_note(flow,
                   (Fault){found == IS_NIL ? &rule_nil_value : &rule_wrong_type, node,
                           .threshold = IF_CERTAIN, .values = values,
                           .hint = found == IS_BOOLEAN && is_required(node)
                                       ? "the module must end with `return` and its table"
                                       : NULL},
                   "%s is %s, but %s", node_title(flow, node), types_title(flow, found), need);
    }
    return false;
}

static bool stands(const Verdict *verdict) {
    if (verdict->is_sure || verdict->subject) {
        return verdict->is_sure || !verdict->is_acquitted;
    }
    return verdict->count >= facts_of(verdict->node)->visits;
}

bool place_allows(const Flow *flow, SourcePlace place, const Rule *rule) {
    const Module *module = int_map_get(&flow->modules_by_file, place.file);
    return module &&
           (module->script->is_tentative ||
            mention_allows(&(Mention){.allowed = lua_allowance(&module->tree.tokens, place.line)}, rule));
}

void faults_explain(Flow *flow) {
    for (size_t index = 0; index < flow->faults.count; index++) {
        const Verdict *verdict = flow->faults.items[index];
        if (stands(verdict) && verdict->absence) {
            facts_of(verdict->absence->node)->is_explained = true;
            verdict->absence->name->is_explained = true;
        } else if (stands(verdict) && verdict->finding.rule == &rule_unset_field) {
            symbol_of(flow, verdict->node)->is_explained = true;
        }
    }
}

static const char *keep_text(Flow *flow, const char *text) {
    return text ? flow_must(flow, arena_string(flow->lasting, text)) : NULL;
}

/* One mistake can make several faults at one place, or one fault at several. */
static bool is_first_of_its_kind(Flow *flow, const Verdict *verdict) {
    SourcePlace place = verdict->finding.place;
    const LuaNode *cause = verdict->absence ? verdict->absence->node : NULL;
    bool is_misused = verdict->finding.rule == &rule_nil_value || verdict->finding.rule == &rule_wrong_type;
    if (!cause && is_misused && verdict->node->kind == LUA_NAME && verdict->node->local) {
        cause = verdict->node->local->declaration;
    }
    const char *key = cause ? FLOW_FORMAT(flow, "%u", node_id(cause))
                            : FLOW_FORMAT(flow, "%u:%u:%u:%s", place.file, place.line, place.column,
                                          place.part ? place.part : "");
    return !string_map_get(&flow->reported, key) && string_map_put(&flow->arena, &flow->reported, key, flow);
}

void faults_publish(Flow *flow) {
    for (size_t number = 0; number < flow->faults.count; number++) {
        const Verdict *verdict = flow->faults.items[number];
        FlowFinding finding = verdict->finding;
        if (!stands(verdict) ||
            (finding.rule == &rule_unset_field && facts_of(verdict->node)->is_explained) ||
            place_allows(flow, finding.place, finding.rule) ||
            (verdict->node && place_allows(flow, flow_place_of(verdict->node), finding.rule)) ||
            !is_first_of_its_kind(flow, verdict)) {
            continue;
        }
        finding.message = keep_text(flow, finding.message);
        finding.hint = keep_text(flow, finding.hint);
        finding.steps.items = flow_must(
            flow, arena_copy(flow->lasting, finding.steps.items, finding.steps.count * sizeof(FlowStep)));
        for (size_t index = 0; index < finding.steps.count; index++) {
            finding.steps.items[index].message = keep_text(flow, finding.steps.items[index].message);
        }
        flow_require(flow, LIST_ADD(flow->lasting, &flow->result->findings, finding));
    }
}
