/* The check pass, and its checks of lists and cycles. */
#include "formats/rules/project.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/skip.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"

static void report_listed_twice(Compilation *compilation, Unit *list, const Fact *later,
                                const Fact *earlier) {
    Diagnostics scope = unit_findings(compilation, list);
    const Unit *unit = fact_target(list, later);
    Report report = {.rule = &rule_listed_twice,
                     .span = unit_span(compilation, list, later->position),
                     .hint = "remove one of the two lines",
                     .other_span = unit_span(compilation, list, earlier->position),
                     .other_message = "it is first listed here"};
    diagnose_report(&scope, &report, "%s '%s' is listed twice", role_info(unit->role)->word,
                    unit_title(unit));
}

static void report_repeated(Compilation *compilation, const Unit *list, Unit *later, const Unit *earlier,
                            FactKind kind) {
    Fact *fact = facts_first(&later->facts, kind);
    if (fact->reported) {
        return;
    }
    fact->reported = true;
    Diagnostics scope = unit_findings(compilation, later);
    Report report = {.span = unit_span(compilation, later, fact->position),
                     .other_span =
                         unit_span(compilation, earlier, facts_first(&earlier->facts, kind)->position),
                     .other_message = "the other is here"};
    if (kind == FACT_SCENE_ID) {
        report.rule = &rule_repeated_scene_id;
        report.hint = "give each scene of a level an id of its own";
        diagnose_report(&scope, &report, "level '%s' already has a scene with id %d", unit_title(list),
                        fact->number);
    } else {
        report.rule = later->role == FILE_ROLE_SCENE ? &rule_repeated_scene_name : &rule_repeated_level_name;
        report.hint = "scripts and saved games find it by name, so rename one";
        diagnose_report(&scope, &report, "%s '%s' already has a %s named '%s'", role_info(list->role)->word,
                        unit_title(list), role_info(later->role)->word, fact->name);
    }
}

/* Gives the entry that had the key before, or NULL. */
static const Fact *claim(Arena *arena, StringMap *claims, const char *key, Fact *entry) {
    const Fact *earlier = key ? string_map_get(claims, key) : NULL;
    if (key && !earlier) {
        string_map_put(arena, claims, key, entry);
    }
    return earlier;
}

static void check_list(Compilation *compilation, Unit *list) {
    Arena *arena = &compilation->arena;
    StringMap files = {0};
    StringMap names = {0};
    StringMap ids = {0};
    for (size_t index = 0; index < list->facts.of[FACT_LISTED].count; index++) {
        Fact *entry = &list->facts.of[FACT_LISTED].items[index];
        Unit *unit = fact_target(list, entry);
        const Fact *earlier = unit ? claim(arena, &files, unit->name, entry) : NULL;
        if (earlier) {
            report_listed_twice(compilation, list, entry, earlier);
        }
        if (earlier || !unit) {
            continue;
        }
        unit->reached_by = fact_reference(&list->facts, entry);
        const Fact *id = facts_first(&unit->facts, FACT_SCENE_ID);
        earlier = id ? claim(arena, &ids, arena_format(arena, "%d", id->number), entry) : NULL;
        if (earlier) {
            report_repeated(compilation, list, unit, fact_target(list, earlier), FACT_SCENE_ID);
        }
        const Fact *name = facts_first(&unit->facts, FACT_NAME);
        earlier = name ? claim(arena, &names, name->name, entry) : NULL;
        if (earlier) {
            report_repeated(compilation, list, unit, fact_target(list, earlier), FACT_NAME);
        }
    }
}

static void check_level_option(Compilation *compilation) {
    Unit *project = compilation->root;
    size_t count = project->facts.of[FACT_LISTED].count;
    if (facts_are_complete(&project->facts, FACT_LISTED) && (size_t)compilation->options->level > count) {
        Diagnostics scope = unit_findings(compilation, project);
        diagnose_file(&scope, &rule_no_such_level, project->path, "there is no level %d: the project has %zu",
                      compilation->options->level, count);
    }
}

static void check_caption_fonts(Compilation *compilation, Unit *unit) {
    Facts *project = compilation->project ? &compilation->project->facts : NULL;
    if (!project || !facts_are_complete(project, FACT_FONT)) {
        return;
    }
    for (size_t index = 0; index < unit->facts.of[FACT_CAPTION_FONT].count; index++) {
        const Fact *font = &unit->facts.of[FACT_CAPTION_FONT].items[index];
        if (facts_find(&compilation->arena, project, FACT_FONT, font->name)) {
            continue;
        }
        Suggester suggester = {.wanted = font->name};
        if (suggestions_go_on(&compilation->names_offered, project->of[FACT_FONT].count)) {
            facts_offer(project, FACT_FONT, &suggester);
        }
        Diagnostics scope = unit_findings(compilation, unit);
        Report report = {.rule = &rule_missing_font,
                         .span = unit_span(compilation, unit, font->position),
                         .suggestion = suggester.best,
                         .hint = "declare a `font` of that name in the project file"};
        diagnose_report(&scope, &report, "the project has no font '%s', so the default font is used",
                        font->name);
    }
}

static bool could_go_in_circles(const Reference *reference) {
    if (reference->role == FILE_ROLE_OBJECT) {
        return reference->holder->role == FILE_ROLE_OBJECT && reference->target != reference->holder;
    }
    return reference->eager && !reference->holder->tentative;
}

static void report_cycle(Compilation *compilation, const Reference *reference) {
    Unit *holder = reference->holder;
    Diagnostics scope = unit_findings(compilation, holder);
    Report report = {.span = unit_span(compilation, holder, reference->position)};
    if (holder->role == FILE_ROLE_OBJECT) {
        report.rule = &rule_cyclic_use;
        report.hint =
            "move this `use` to the scenes that hold the object; its scripts can still spawn the type";
        diagnose_report(&scope, &report, "this `use` closes a circle: '%s' leads back to '%s'",
                        unit_title(reference->target), unit_title(holder));
    } else {
        report.rule = &rule_cyclic_require;
        report.hint = "move what they share to a module of its own, or require it inside a function";
        diagnose_report(&scope, &report, "this `require` closes a circle: '%s' leads back to '%s'",
                        reference->target->name, holder->name);
    }
}

static void check_cycles(Compilation *compilation) {
    Walk walk = walk_begin(compilation, &compilation->arena, could_go_in_circles);
    for (size_t index = 0; index < compilation->order.count; index++) {
        walk_from(&walk, compilation->order.items[index]);
    }
    for (size_t index = 0; index < walk.cycles.count; index++) {
        report_cycle(compilation, walk.cycles.items[index]);
    }
}

bool check_pass(Compilation *compilation) {
    check_level_option(compilation);
    check_cycles(compilation);
    for (size_t index = 0; index < compilation->order.count; index++) {
        if (!compilation->order.items[index]->shallow) {
            check_list(compilation, compilation->order.items[index]);
            check_caption_fonts(compilation, compilation->order.items[index]);
            check_type_names(compilation, compilation->order.items[index]);
        }
    }
    check_earlier_names(compilation);
    check_memory(compilation);
    check_scripts(compilation);
    check_collision_groups(compilation);
    check_unused_uses(compilation);
    check_unreached_scenes(compilation);
    skip_faulty_units(compilation);
    return compilation_goes_on(compilation);
}
