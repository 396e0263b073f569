/* Checks that a type goes by one name. */
#include <string.h>

#include "base/strings.h"
#include "formats/rules/bases.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/state/scope.h"

/* Several files may share a type's name, as those of an imported class do. Only one `use` can have it, and
 * the others add a number. */
static bool is_numbered_variant(const Unit *unit, const char *use_name, const char *own_name) {
    const char *ending = string_starts_with(use_name, own_name) ? use_name + strlen(own_name) : "";
    if (ending[0] != '_' || !ending[1] || ending[1 + strspn(ending + 1, "0123456789")]) {
        return false;
    }
    for (size_t index = 0; index < unit->facts.of[FACT_USE].count; index++) {
        if (string_equal_ignoring_case(unit->facts.of[FACT_USE].items[index].name, own_name)) {
            return true;
        }
    }
    return false;
}

void check_type_names(Compilation *compilation, Unit *unit) {
    for (size_t index = 0; index < unit->facts.of[FACT_USE].count; index++) {
        const Fact *use = &unit->facts.of[FACT_USE].items[index];
        const Unit *type = fact_target(unit, use);
        const Fact *name = type && !type->generator ? facts_first(&type->facts, FACT_NAME) : NULL;
        if (!name || records_have_errors(&type->load.records) || string_equal(name->name, use->name) ||
            is_numbered_variant(unit, use->name, name->name)) {
            continue;
        }
        Diagnostics scope = unit_findings(compilation, unit);
        Report report = {.rule = &rule_type_with_two_names,
                         .span = unit_span(compilation, unit, use->position),
                         .other_span = unit_span(compilation, type, name->position),
                         .other_message = "its own name is given here, or else by the file's",
                         .hint = "give both the same name"};
        diagnose_report(&scope, &report, "this type is used as '%s', but its `self.type` is '%s'", use->name,
                        name->name);
    }
}
