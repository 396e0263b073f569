/* Misspelt collision groups. No file declares a group, so each use of a name is held against all the others.
 */
#include <string.h>

#include "formats/components/collider.h"
#include "formats/rules/geometry.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/state/scope.h"

typedef struct {
    Unit *unit;
    const Fact *fact;
    bool is_meets;
} GroupUse;

typedef struct {
    StringMap counts; /* to the number of files that have the name */
    StringList list;
} Names;

typedef struct {
    Compilation *compilation;
    LIST_OF(GroupUse) uses;
    Names groups;
    Names met;
    bool is_incomplete; /* a file that could not be read may have more */
    bool has_computed_groups;
} Census;

static size_t count_of(const Names *names, const char *name) {
    const size_t *count = string_map_get(&names->counts, name);
    return count ? *count : 0;
}

static void note_use(Census *census, GroupUse use) {
    Arena *arena = &census->compilation->arena;
    Names *names = use.is_meets ? &census->met : &census->groups;
    size_t *count = string_map_get(&names->counts, use.fact->name);
    if (!count) {
        count = arena_allocate(arena, 1, sizeof *count);
        string_map_put(arena, &names->counts, use.fact->name, count);
        string_list_push(arena, &names->list, use.fact->name);
    }
    if (count) {
        ++*count;
    }
    LIST_ADD(arena, &census->uses, use);
}

static void note_unit(Census *census, Unit *unit) {
    const FactList *facts = unit->facts.of;
    for (size_t index = 0; index < facts[FACT_GROUP].count; index++) {
        note_use(census, (GroupUse){unit, &facts[FACT_GROUP].items[index], false});
    }
    for (size_t index = 0; index < facts[FACT_MEETS].count; index++) {
        note_use(census, (GroupUse){unit, &facts[FACT_MEETS].items[index], true});
    }
    for (size_t index = 0; index < facts[FACT_MENTION].count; index++) {
        const Fact *mention = &facts[FACT_MENTION].items[index];
        bool is_group = mention->number == MENTION_GROUP;
        census->has_computed_groups |= is_group && !mention->name;
        if ((is_group || mention->number == MENTION_MEETS) && mention->name) {
            note_use(census, (GroupUse){unit, mention, !is_group});
        }
    }
    bool may_name_groups = role_info(unit->role)->is_text || unit->role == FILE_ROLE_SCRIPT;
    census->is_incomplete |=
        may_name_groups && !unit->tentative &&
        (records_have_errors(&unit->load.records) || unit_misses_a_file(unit, FILE_ROLE_OBJECT) ||
         unit_misses_a_file(unit, FILE_ROLE_SCENE) || unit_misses_a_file(unit, FILE_ROLE_LEVEL));
}

static const char *nearest(Census *census, const Names *names, const char *name) {
    Suggester suggester = {.wanted = name};
    bool goes_on = suggestions_go_on(&census->compilation->names_offered, names->list.count);
    for (size_t index = 0; goes_on && index < names->list.count; index++) {
        suggester_offer(&suggester, names->list.items[index]);
    }
    return suggester.best;
}

static void report(Census *census, const GroupUse *use, const char *meant) {
    Compilation *compilation = census->compilation;
    Diagnostics scope = unit_findings(compilation, use->unit);
    Report report = {.rule = &rule_unknown_group,
                     .span = unit_span(compilation, use->unit, use->fact->position),
                     .suggestion = meant};
    if (mention_allows(&(Mention){.allowed = use->fact->allowed}, &rule_unknown_group)) {
        return;
    }
    if (!use->is_meets) {
        diagnose_report(&scope, &report, "no collider meets the group '%s' by name", use->fact->name);
        return;
    }
    report.hint =
        meant ? NULL
              : "give a collider that `group`; tiles and shapes need none, as they meet every collider";
    diagnose_report(&scope, &report, "no collider is in the group '%s'", use->fact->name);
}

static bool differ_only_in_number(const char *first, const char *second) {
    size_t length = strcspn(first, "0123456789");
    return first[length] && length == strcspn(second, "0123456789") && strncmp(first, second, length) == 0;
}

/* A group that nothing names is met by every collider without a `meets`, so it is in doubt only as a near
 * miss. If no collider is in the group that it misses, that has been reported. */
static void judge(Census *census, const GroupUse *use) {
    const char *name = use->fact->name;
    if (use->is_meets) {
        if (count_of(&census->groups, name) == 0 && !string_equal(name, NO_GROUP)) {
            const char *meant = nearest(census, &census->groups, name);
            if (meant || !census->has_computed_groups) {
                report(census, use, meant);
            }
        }
        return;
    }
    const char *meant = count_of(&census->met, name) == 0 ? nearest(census, &census->met, name) : NULL;
    if (meant && count_of(&census->groups, meant) >= count_of(&census->groups, name) &&
        !differ_only_in_number(name, meant)) {
        report(census, use, meant);
    }
}

void check_collision_groups(Compilation *compilation) {
    Census census = {.compilation = compilation};
    for (size_t index = 0; compilation_is_whole(compilation) && index < compilation->order.count; index++) {
        note_unit(&census, compilation->order.items[index]);
    }
    for (size_t index = 0; !census.is_incomplete && index < census.uses.count; index++) {
        if (!census.uses.items[index].unit->tentative) {
            judge(&census, &census.uses.items[index]);
        }
    }
}
