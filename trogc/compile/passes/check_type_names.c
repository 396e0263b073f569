/* Checks that a type goes by one name. */
#include "formats/rules/bases.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/state/scope.h"

void check_type_names(Compilation *compilation, Unit *unit) {
    for (size_t index = 0; index < unit->facts.of[FACT_USE].count; index++) {
        const Fact *use = &unit->facts.of[FACT_USE].items[index];
        const Unit *type = fact_target(unit, use);
        const Fact *name = type && !type->generator ? facts_first(&type->facts, FACT_NAME) : NULL;
        if (!name || records_have_errors(&type->load.records) || string_equal(name->name, use->name)) {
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
