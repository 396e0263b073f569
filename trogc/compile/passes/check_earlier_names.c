/* Checks that each `was` leads saved games to one place. */
#include "formats/rules/project.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"

static void report_clash(Compilation *compilation, Unit *unit, Fact *was, const Unit *other,
                         const Fact *claim) {
    Diagnostics scope = unit_findings(compilation, unit);
    bool is_name = claim == facts_first(&other->facts, FACT_NAME);
    Report report = {.rule = &rule_clashing_was,
                     .span = unit_span(compilation, unit, was->position),
                     .other_span = unit_span(compilation, other, claim->position),
                     .other_message = "the other is here",
                     .hint = is_name ? "remove this line, or give the other a name that was never used"
                                     : "keep only one of the two lines"};
    was->reported = true;
    diagnose_report(&scope, &report, "games saved under '%s' could also mean the %s '%s'", was->name,
                    role_info(other->role)->word, unit_title(other));
}

/* A saved game looks among these for one that it names. */
static void check_rivals(Compilation *compilation, UnitList rivals) {
    Arena *arena = &compilation->arena;
    for (size_t place = 0; place < rivals.count; place++) {
        Unit *unit = rivals.items[place];
        for (size_t index = 0; index < unit->facts.of[FACT_WAS].count; index++) {
            Fact *was = &unit->facts.of[FACT_WAS].items[index];
            for (size_t rival = 0; rival < rivals.count && !was->reported; rival++) {
                Unit *other = rivals.items[rival];
                const Fact *claim = facts_find(arena, &other->facts, FACT_NAME, was->name);
                if (!claim && rival < place) {
                    claim = facts_find(arena, &other->facts, FACT_WAS, was->name);
                }
                if (claim && other != unit && other->role == unit->role) {
                    report_clash(compilation, unit, was, other, claim);
                }
            }
        }
    }
}

static UnitList listed_by(Compilation *compilation, const Unit *list) {
    UnitList units = {0};
    for (size_t index = 0; index < list->facts.of[FACT_LISTED].count; index++) {
        Unit *unit = fact_target(list, &list->facts.of[FACT_LISTED].items[index]);
        if (unit) {
            LIST_ADD(&compilation->arena, &units, unit);
        }
    }
    return units;
}

static bool leads_to_type(const Reference *reference) {
    return reference->role == FILE_ROLE_OBJECT;
}

static UnitList types_of(Compilation *compilation, Unit *scene) {
    Walk walk = walk_begin(compilation, &compilation->arena, leads_to_type);
    walk_from(&walk, scene);
    return walk.units;
}

void check_earlier_names(Compilation *compilation) {
    UnitList units = compilation->order;
    bool any = false;
    for (size_t index = 0; index < units.count; index++) {
        any |= units.items[index]->facts.of[FACT_WAS].count > 0;
    }
    for (size_t index = 0; any && index < units.count; index++) {
        Unit *unit = units.items[index];
        if (!unit->shallow) {
            check_rivals(compilation, unit->role == FILE_ROLE_SCENE ? types_of(compilation, unit)
                                                                    : listed_by(compilation, unit));
        }
    }
}
