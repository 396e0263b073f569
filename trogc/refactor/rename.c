/* Renaming a symbol.
 *
 * One string can name several symbols: a script that two types follow plays the sound "hurt" of each, and
 * `self:animate(self.name)` makes a placement's name an animation's too. Such symbols can only be renamed
 * together. So the choice spreads, from symbols to their places and from places to their symbols, until it is
 * closed. At the end the compiler checks the result in memory. */
#include <string.h>

#include "base/int_map.h"
#include "base/path.h"
#include "base/sort.h"
#include "formats/rules/refactor.h"
#include "formats/schema/keys.h"
#include "trogc/refactor/plan.h"
#include "trogc/symbols/script_names.h"
#include "trogc/symbols/source_names.h"

/* Occurrences at one place. */
typedef struct {
    const Occurrence **items;
    size_t count;
    bool is_chosen;
} Site;

typedef struct {
    Plan *plan;
    const Occurrence *wanted;
    const char *old_name;
    const char *new_name;
    LIST_OF(Site) sites;                /* all that have the old name */
    LIST_OF(const Occurrence *) owners; /* a chosen var, sound or animation of each file that has one */
    struct {
        bool is_chosen;
        bool in_every_scope;
        IntMap scopes;
    } kinds[SYMBOL_KIND_COUNT];
} Renamer;

static void find_sites(Renamer *renamer) {
    Plan *plan = renamer->plan;
    LIST_OF(const Occurrence *) named = {0};
    for (size_t index = 0; index < plan->symbols->occurrences.count; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (string_equal(each->name, renamer->old_name)) {
            LIST_ADD(plan->arena, &named, each);
        }
    }
    sort_stably((void *)named.items, named.count, sizeof(const Occurrence *), occurrence_compare);
    for (size_t index = 0; index < named.count;) {
        Site site = {&named.items[index++], .count = 1};
        /* In a linked file, all that one object names is at one place, though not in one string. */
        while (index < named.count && site.items[0]->file->format != FORMAT_FOREIGN &&
               occurrence_compare(site.items, &named.items[index]) == 0) {
            site.count++;
            index++;
        }
        LIST_ADD(plan->arena, &renamer->sites, site);
    }
}

static void choose(Renamer *renamer, const Occurrence *symbol) {
    renamer->kinds[symbol->kind].is_chosen = symbol->kind != SYMBOL_TEXT;
    renamer->kinds[symbol->kind].in_every_scope |= !symbol->scope;
    if (symbol->scope && symbol_has_owner(symbol->kind) &&
        !int_map_get(&renamer->kinds[symbol->kind].scopes, (uintptr_t)symbol->scope)) {
        LIST_ADD(renamer->plan->arena, &renamer->owners, symbol);
    }
    if (symbol->scope &&
        !int_map_put(&renamer->kinds[symbol->kind].scopes, (uintptr_t)symbol->scope, renamer)) {
        renamer->plan->arena->failed = true;
    }
}

/* What a type inherits, and what overrides it, have one name. */
static bool is_chosen_in_family(const Renamer *renamer, const Occurrence *symbol) {
    for (size_t index = 0; symbol_has_owner(symbol->kind) && index < renamer->owners.count; index++) {
        Occurrence chosen = *renamer->owners.items[index];
        chosen.name = symbol->name;
        if (symbols_match(&chosen, symbol)) {
            return true;
        }
    }
    return false;
}

static bool is_chosen(const Renamer *renamer, const Occurrence *symbol) {
    return renamer->kinds[symbol->kind].is_chosen &&
           (!symbol->scope || renamer->kinds[symbol->kind].in_every_scope ||
            int_map_get(&renamer->kinds[symbol->kind].scopes, (uintptr_t)symbol->scope) ||
            is_chosen_in_family(renamer, symbol));
}

/* Whether the choice is about to spread beyond the one owner that was asked for. */
static bool is_news_of_owner(const Renamer *renamer, const Occurrence *symbol) {
    const Occurrence *wanted = renamer->wanted;
    return wanted->scope && symbol->kind == wanted->kind && symbol->scope && symbol->scope != wanted->scope &&
           !int_map_get(&renamer->kinds[symbol->kind].scopes, (uintptr_t)symbol->scope);
}

static void choose_site(Renamer *renamer, Site *site) {
    Plan *plan = renamer->plan;
    site->is_chosen = true;
    for (size_t index = 0; index < site->count; index++) {
        const Occurrence *each = site->items[index];
        if (symbol_is_file(each->kind)) {
            plan_report(plan, &rule_cannot_change, each, NULL, "this also names a file");
            continue;
        }
        if (!renamer->kinds[each->kind].is_chosen && each->kind != SYMBOL_TEXT) {
            string_list_push(plan->arena, &plan->remarks,
                             arena_format(plan->arena, "the %s '%s' is renamed too, since %s:%u names both",
                                          symbol_kind_word(each->kind), each->name,
                                          path_name(each->file->path), occurrence_span(each).line));
        }
        if (is_news_of_owner(renamer, each)) {
            const ProjectFile *owner = each->scope;
            string_list_push(plan->arena, &plan->remarks,
                             arena_format(plan->arena, "that of %s is renamed too: see %s:%u",
                                          path_name(owner->path), path_name(each->file->path),
                                          occurrence_span(each).line));
        }
        choose(renamer, each);
    }
}

/* False if no place has the symbol. */
static bool spread_choice(Renamer *renamer, const Occurrence *symbol) {
    bool has_any = false;
    renamer->kinds[symbol->kind].is_chosen = true;
    for (bool has_grown = true; has_grown; has_any |= has_grown) {
        has_grown = false;
        for (size_t index = 0; index < renamer->sites.count; index++) {
            Site *site = &renamer->sites.items[index];
            for (size_t number = 0; !site->is_chosen && number < site->count; number++) {
                if (symbols_match(symbol, site->items[number]) || is_chosen(renamer, site->items[number])) {
                    choose_site(renamer, site);
                    has_grown = true;
                }
            }
        }
    }
    return has_any;
}

static void report_absence(Renamer *renamer, const Occurrence *symbol) {
    Plan *plan = renamer->plan;
    Suggester suggester = {.wanted = symbol->name};
    const char *hint = NULL;
    for (size_t index = 0; index < plan->symbols->occurrences.count; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (each->kind == symbol->kind) {
            suggester_offer(&suggester, each->name);
        }
        if (!hint && symbol_is_of_project(each->kind) && string_equal(each->name, symbol->name)) {
            hint = arena_format(plan->arena, "%s has the %s '%s'", path_name(each->file->path),
                                symbol_kind_word(each->kind), each->name);
        }
    }
    const ProjectFile *owner = symbol->scope;
    Report report = {
        .rule = &rule_nothing_to_change, .hint = hint, .suggestion = hint ? NULL : suggester.best};
    diagnose_report(plan->diagnostics, &report, "%s has no %s '%s'",
                    owner ? path_name(owner->path) : "the project", symbol_kind_word(symbol->kind),
                    symbol->name);
}

static const DefaultAction *find_default_action(const char *name) {
    const DefaultAction *action = default_actions;
    while (action->name && !string_equal(action->name, name)) {
        action++;
    }
    return action->name ? action : NULL;
}

/* Whether a local that takes the name could hide another, or be hidden. */
static bool meets_local(const Occurrence *local, const Occurrence *other) {
    if (other->file != local->file || (other->kind != SYMBOL_LOCAL && other->kind != SYMBOL_GLOBAL)) {
        return false;
    }
    const LuaNode *function = ((const LuaLocal *)local->scope)->owner->node;
    return function->first <= other->node->first && other->node->first < function->end;
}

static void check_name_is_free(Renamer *renamer, const Occurrence *symbol) {
    Plan *plan = renamer->plan;
    const char *name = renamer->new_name;
    for (size_t index = 0; index < plan->symbols->occurrences.count && !plan->is_refused; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (!string_equal(each->name, name) || each->file->format == FORMAT_FOREIGN) {
            continue;
        }
        bool is_undeclared =
            each->kind == SYMBOL_VAR || each->kind == SYMBOL_STATE || each->kind == SYMBOL_MESSAGE;
        bool collides = symbol->kind == SYMBOL_LOCAL
                            ? meets_local(symbol, each)
                            : (is_chosen(renamer, each) && (each->defines || is_undeclared)) ||
                                  (symbol->kind == SYMBOL_GLOBAL && each->kind == SYMBOL_LOCAL);
        if (collides) {
            plan_report(plan, &rule_unfit_name, each, NULL, "the %s '%s' is here already",
                        symbol_kind_word(each->kind), name);
        }
    }
}

static void check_built_in_names(Renamer *renamer) {
    Plan *plan = renamer->plan;
    const char *name = renamer->new_name;
    const ProjectFile *project = plan->symbols->project;
    bool is_of_objects = renamer->kinds[SYMBOL_VAR].is_chosen &&
                         !(renamer->kinds[SYMBOL_VAR].scopes.count == 1 && project &&
                           int_map_get(&renamer->kinds[SYMBOL_VAR].scopes, (uintptr_t)project));
    bool is_variable = renamer->kinds[SYMBOL_LOCAL].is_chosen || renamer->kinds[SYMBOL_GLOBAL].is_chosen;
    if ((is_of_objects && script_api_find("object", name)) || (is_variable && script_api_find("_G", name)) ||
        (renamer->kinds[SYMBOL_MEMBER].is_chosen && script_api_find("handler", name)) ||
        (renamer->kinds[SYMBOL_ACTION].is_chosen && find_default_action(name))) {
        plan_report(plan, &rule_unfit_name, NULL, NULL, "'%s' is built in", name);
    }
    if ((renamer->kinds[SYMBOL_ACTION].is_chosen && string_equal(renamer->old_name, "pause")) ||
        (renamer->kinds[SYMBOL_MEMBER].is_chosen && script_api_find("handler", renamer->old_name))) {
        plan_report(plan, &rule_cannot_change, NULL, NULL, "the player itself knows '%s' by that name",
                    renamer->old_name);
    }
}

/* Saves made under the old name must still be found. */
static void write_was(Renamer *renamer, const Occurrence *definition) {
    Plan *plan = renamer->plan;
    const ProjectFile *file = definition->file;
    const char *quoted = plan_quote(plan, renamer->old_name);
    const TextEntry *taken_back = NULL;
    const TextEntry *last = definition->entry;
    for (const TextEntry *entry = text_first_child(file->document->root); entry; entry = text_next(entry)) {
        const char *was = text_key_is(entry, "was") ? source_value(plan->arena, entry) : NULL;
        if (string_equal(was, renamer->old_name)) {
            return;
        }
        taken_back = string_equal(was, renamer->new_name) ? entry : taken_back;
        last = was ? entry : last;
    }
    if (taken_back) {
        Span span = text_value_span(taken_back, 0);
        plan_edit(plan, file, project_file_offset(file, span.line, span.column), span.length, quoted);
    } else {
        plan_add_entry(plan, file, last, arena_format(plan->arena, "was = %s", quoted));
    }
}

static bool has_symbol(const Symbols *symbols, SymbolKind kind) {
    for (size_t index = 0; index < symbols->occurrences.count; index++) {
        if (symbols->occurrences.items[index].kind == kind) {
            return true;
        }
    }
    return false;
}

/* The new name of an action that was built in needs its keys. */
static void bind_default_action(Renamer *renamer) {
    Plan *plan = renamer->plan;
    const ProjectFile *project = plan->symbols->project;
    const DefaultAction *action = find_default_action(renamer->old_name);
    if (!action || !project || !project->document ||
        text_find(project->document->root, "action", action->name)) {
        return;
    }
    const char *name = renamer->new_name;
    const char *text =
        arena_format(plan->arena, "action %s =", script_is_identifier(name) ? name : plan_quote(plan, name));
    for (size_t index = 0; text && index < COUNT_OF(action->inputs) && action->inputs[index]; index++) {
        text = arena_format(plan->arena, "%s \"%s\"", text, action->inputs[index]);
    }
    const TextEntry *last = project->document->root;
    for (const TextEntry *entry = text_first_child(last); entry; entry = text_next(entry)) {
        last = text_key_is(entry, "level") || text_key_is(entry, "action") ? entry : last;
    }
    plan_add_entry(plan, project, last, text);
}

static void rename_site(Renamer *renamer, const Site *site, bool skips_videos) {
    Plan *plan = renamer->plan;
    const Occurrence *first = site->items[0];
    const TextEntry *root = first->file->document ? first->file->document->root : NULL;
    if (root && first->entry == root) {
        plan_add_entry(plan, first->file, root,
                       arena_format(plan->arena, "name = %s", plan_quote(plan, renamer->new_name)));
    } else {
        if (skips_videos && first->file->format == FORMAT_INPUT) {
            plan_edit(plan, first->file, first->offset, 0,
                      arena_format(plan->arena, "%.*s ", (int)first->length,
                                   first->file->source->text + first->offset));
        }
        plan_respell(plan, first, renamer->new_name);
    }
    if (root &&
        (first->entry == root || (text_parent(first->entry) == root && text_key_is(first->entry, "name")))) {
        write_was(renamer, first);
    }
}

static void rename_sites(Renamer *renamer) {
    Plan *plan = renamer->plan;
    /* These two actions skip a video whatever the project binds, and a playthrough may rely on it. */
    bool skips_videos =
        renamer->kinds[SYMBOL_ACTION].is_chosen && has_symbol(plan->symbols, SYMBOL_VIDEO) &&
        (string_equal(renamer->old_name, "jump") || string_equal(renamer->old_name, "action"));
    if (skips_videos) {
        string_list_push(plan->arena, &plan->remarks,
                         arena_format(plan->arena, "playthroughs still press '%s' too, since it skips videos",
                                      renamer->old_name));
    }
    for (size_t index = 0; index < renamer->sites.count; index++) {
        if (renamer->sites.items[index].is_chosen) {
            rename_site(renamer, &renamer->sites.items[index], skips_videos);
        }
    }
    if (renamer->kinds[SYMBOL_ACTION].is_chosen) {
        bind_default_action(renamer);
    }
    static const SymbolKind readable[] = {SYMBOL_SCENE, SYMBOL_TYPE,      SYMBOL_PLACEMENT,
                                          SYMBOL_STATE, SYMBOL_ANIMATION, SYMBOL_MESSAGE};
    for (size_t index = 0; index < COUNT_OF(readable); index++) {
        if (renamer->kinds[readable[index]].is_chosen) {
            plan_rename_in_output(plan, renamer->old_name, renamer->new_name);
            break;
        }
    }
}

/* Whether it is the `name` of `scene.name .. x`, outside a call of `print`. */
static bool joins_scene_name(const Occurrence *occurrence) {
    if (!occurrence->node || script_api_member(occurrence->node) != script_api_find("scene", "name") ||
        !string_equal(occurrence->node->parent->parent->token->text, "..")) {
        return false;
    }
    const LuaNode *whole = occurrence->node->parent->parent;
    while (whole->kind == LUA_BINARY || whole->kind == LUA_PARENTHESES) {
        whole = whole->parent;
    }
    return whole->kind != LUA_CALL || !string_equal(whole->child->token->text, "print");
}

static void report_what_is_left(Renamer *renamer, SymbolKind kind) {
    Plan *plan = renamer->plan;
    bool is_a_key = renamer->kinds[SYMBOL_VAR].is_chosen || kind == SYMBOL_MEMBER;
    for (size_t index = 0; kind != SYMBOL_LOCAL && index < renamer->sites.count; index++) {
        const Site *site = &renamer->sites.items[index];
        const Occurrence *first = site->items[0];
        bool is_field = first->node && first->node->kind == LUA_KEY && !first->defines;
        if (!site->is_chosen && site->count == 1 && first->kind == SYMBOL_TEXT && (is_a_key || !is_field)) {
            plan_report(plan, &rule_not_followed, first, NULL,
                        "this is spelt like the %s, but is not known to mean it", symbol_kind_word(kind));
        }
    }
    for (size_t index = 0; index < plan->symbols->occurrences.count; index++) {
        const Occurrence *each = &plan->symbols->occurrences.items[index];
        if (!each->name && is_chosen(renamer, each)) {
            plan_report(plan, &rule_not_followed, each, NULL, "which %s this is cannot be worked out",
                        symbol_kind_word(each->kind));
        } else if (renamer->kinds[SYMBOL_SCENE].is_chosen && joins_scene_name(each)) {
            plan_report(plan, &rule_not_followed, each,
                        "if saved games keep the result, theirs has the old name",
                        "the scene's name goes into a longer string here");
        }
    }
    if (symbol_is_of_project(kind) && plan->symbols->project && !plan->symbols->compiled.has_all_name_uses) {
        plan_report(plan, &rule_cannot_change, NULL, NULL,
                    "the scripts cannot be checked as a whole, so only the literals in calls are known");
    }
    if (kind == SYMBOL_VAR || kind == SYMBOL_STATE || kind == SYMBOL_TILES || kind == SYMBOL_DATA) {
        plan_report(plan, &rule_saves_keep_name, NULL, NULL, "saved games know this %s as '%s'",
                    symbol_kind_word(kind), renamer->old_name);
    }
}

static const char *record_key(Arena *arena, const Diagnostic *record) {
    const char *key =
        arena_format(arena, "%s %s", record->rule->slug, record->place.path ? record->place.path : "");
    return key ? key : "";
}

/* Passes on the kinds of fault that a file did not have before. */
static void report_new_faults(Plan *plan, const DiagnosticList *after) {
    const DiagnosticList *before = &plan->symbols->records;
    StringMap known = {0};
    for (size_t index = 0; index < before->count; index++) {
        string_map_put(plan->arena, &known, record_key(plan->arena, &before->items[index]), plan);
    }
    bool is_worse = diagnostic_sink_errors(&after->sink) > diagnostic_sink_errors(&before->sink);
    for (size_t index = 0; index < after->count; index++) {
        Diagnostic record = after->items[index];
        record.severity = is_worse && !plan->is_forced ? record.severity : SEVERITY_WARNING;
        if (!string_map_get(&known, record_key(plan->arena, &record))) {
            diagnostics_forward(plan->diagnostics, &record);
        }
    }
    if (is_worse) {
        plan_report(plan, &rule_cannot_change, NULL, NULL, "the rename would leave the project with errors");
    }
}

static bool check_result(Plan *plan) {
    SymbolOptions options = plan->symbols->options;
    LIST_OF(SourceOverride) overrides = {0};
    for (size_t index = 0; index < options.override_count; index++) {
        LIST_ADD(plan->arena, &overrides, options.overrides[index]);
    }
    for (size_t index = 0; index < plan->rewrites.count; index++) {
        const Rewrite *rewrite = &plan->rewrites.items[index];
        LIST_ADD(plan->arena, &overrides, (SourceOverride){rewrite->file->path, rewrite->bytes});
    }
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_D2);
    CompileResult result;
    compile(&(CompileOptions){options.path, .overrides = overrides.items, .override_count = overrides.count},
            &result, &scope);
    report_new_faults(plan, &records);
    compile_result_free(&result);
    diagnostic_list_free(&records);
    return !plan->is_refused && !plan->arena->failed;
}

static bool is_one_line(const char *name) {
    for (const char *at = name; *at; at++) {
        if ((uint8_t)*at < ' ') {
            return false;
        }
    }
    return name[0] && utf8_valid_prefix(bytes_of_text(name)) == strlen(name);
}

static bool make_plan(Renamer *renamer, const Occurrence *symbol) {
    Plan *plan = renamer->plan;
    find_sites(renamer);
    if (!spread_choice(renamer, symbol)) {
        report_absence(renamer, symbol);
        return false;
    }
    check_name_is_free(renamer, symbol);
    check_built_in_names(renamer);
    if (symbol->kind != SYMBOL_LOCAL) {
        plan_check_files(plan);
    }
    if (!plan->is_refused) {
        rename_sites(renamer);
    }
    if (!plan->is_refused) {
        report_what_is_left(renamer, symbol->kind);
    }
    return plan_finish(plan) && (symbol->kind == SYMBOL_LOCAL || check_result(plan));
}

bool plan_rename(Plan *plan, const Occurrence *symbol, const char *new_name) {
    if (!is_one_line(new_name) || string_equal(new_name, symbol->name)) {
        plan_report(plan, &rule_unfit_name, NULL, NULL,
                    is_one_line(new_name) ? "the new name is the old one"
                                          : "a name is one line of text, and not empty");
        return false;
    }
    Renamer renamer = {plan, symbol, symbol->name, new_name, .sites = {0}};
    bool succeeded = make_plan(&renamer, symbol);
    for (size_t kind = 0; kind < SYMBOL_KIND_COUNT; kind++) {
        int_map_free(&renamer.kinds[kind].scopes);
    }
    return succeeded;
}
