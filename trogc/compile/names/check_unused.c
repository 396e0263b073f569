/* What nothing needs: a `use`, or a scene. A name may be computed, so these stay quiet unless they are sure.
 */
#include "formats/rules/project.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/state/lists.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"

static const char *line_of_use(Compilation *compilation, const Unit *unit, const Fact *use) {
    return arena_format(&compilation->arena, "%s\n%s", use->position.file ? use->position.file : unit->name,
                        use->name);
}

/* A base's `use` is needed if any of the types that have it needs it. */
static StringMap find_needed_uses(Compilation *compilation) {
    StringMap needed = {0};
    for (size_t number = 0; number < compilation->order.count; number++) {
        const Unit *unit = compilation->order.items[number];
        for (size_t index = 0; unit->role == FILE_ROLE_OBJECT && index < unit->facts.of[FACT_USE].count;
             index++) {
            const Fact *use = &unit->facts.of[FACT_USE].items[index];
            const char *line = use->met ? line_of_use(compilation, unit, use) : NULL;
            if (line) {
                string_map_put(&compilation->arena, &needed, line, compilation);
            }
        }
    }
    return needed;
}

static void check_uses_of(Compilation *compilation, Unit *unit, const StringMap *needed) {
    for (size_t index = 0; index < unit->facts.of[FACT_USE].count; index++) {
        const Fact *use = &unit->facts.of[FACT_USE].items[index];
        if (use->met || !fact_target(unit, use) ||
            facts_find(&compilation->arena, &unit->facts, FACT_PLACED_TYPE, use->name)) {
            continue;
        }
        const char *line = line_of_use(compilation, unit, use);
        if (!line || string_map_get(needed, line)) {
            continue;
        }
        Diagnostics scope = unit_findings(compilation, unit);
        Report report = {.rule = &rule_unused_use,
                         .span = unit_span(compilation, unit, use->position),
                         .hint = "remove the line to leave the type and its files out of the pack"};
        diagnose_report(&scope, &report, "nothing %s '%s'",
                        unit->role == FILE_ROLE_SCENE ? "places or spawns" : "spawns", use->name);
    }
}

/* A misspelt type is reported as that, not also as the `use` that it was meant for. */
static bool places_only_known_types(Compilation *compilation, Unit *unit) {
    for (size_t index = 0; index < unit->facts.of[FACT_PLACED_TYPE].count; index++) {
        const char *type = unit->facts.of[FACT_PLACED_TYPE].items[index].name;
        if (!facts_find(&compilation->arena, &unit->facts, FACT_USE, type)) {
            return false;
        }
    }
    return true;
}

void check_unused_uses(Compilation *compilation) {
    StringMap needed = find_needed_uses(compilation);
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        /* Any scene's placements may add the script that needs an object's `use`. */
        bool can_tell = unit->role == FILE_ROLE_SCENE || compilation_is_whole(compilation);
        if (can_tell && !unit->generator && !unit_has_errors(unit) &&
            places_only_known_types(compilation, unit)) {
            check_uses_of(compilation, unit, &needed);
        }
    }
}

/* What the scripts of one scene say of other scenes. */
typedef struct {
    Arena arena;
    FactList ways;     /* game.go and game.push */
    StringMap strings; /* every literal */
    bool incomplete;   /* some file could not be read */
} Exits;

static void note_exits_of(Exits *exits, const Unit *unit) {
    exits->incomplete |= !facts_name_all_behaviour(&unit->facts) ||
                         unit_misses_a_file(unit, FILE_ROLE_OBJECT) ||
                         unit_misses_a_file(unit, FILE_ROLE_SCRIPT);
    for (size_t index = 0; index < unit->facts.of[FACT_MENTION].count; index++) {
        Fact *mention = &unit->facts.of[FACT_MENTION].items[index];
        if (mention->number == MENTION_SCENE) {
            LIST_ADD(&exits->arena, &exits->ways, *mention);
        } else if (mention->number == MENTION_STRING) {
            string_map_put(&exits->arena, &exits->strings, mention->name, mention);
        }
    }
}

static void exits_open(Compilation *compilation, Unit *scene, Exits *exits) {
    *exits = (Exits){.arena = {.sink = &compilation->sink}};
    Walk walk = walk_begin(compilation, &exits->arena, leads_to_scripts);
    walk_from(&walk, scene);
    walk_to_data(compilation, &walk);
    for (size_t index = 0; index < walk.units.count; index++) {
        note_exits_of(exits, walk.units.items[index]);
    }
}

static void exits_close(Compilation *compilation, Exits *exits) {
    compilation->arena.failed |= exits->arena.failed;
    arena_free(&exits->arena);
}

static bool exits_name(const Exits *exits, const char *level, const char *scene) {
    for (size_t index = 0; index < exits->ways.count; index++) {
        const Fact *way = &exits->ways.items[index];
        if ((!way->level || string_equal(way->level, level)) &&
            (way->name ? string_equal(way->name, scene) : string_map_get(&exits->strings, scene) != NULL)) {
            return true;
        }
    }
    return false;
}

bool scene_leads_to(Compilation *compilation, const Unit *level, Unit *scene, StringList *names) {
    Exits exits;
    exits_open(compilation, scene, &exits);
    for (size_t index = 0; index < level->facts.of[FACT_LISTED].count; index++) {
        const Unit *other = fact_target(level, &level->facts.of[FACT_LISTED].items[index]);
        if (other != scene && exits_name(&exits, unit_title(level), unit_title(other))) {
            string_list_push(&compilation->arena, names, unit_title(other));
        }
    }
    exits_close(compilation, &exits);
    return !compilation->arena.failed;
}

typedef struct {
    Unit *level;
    Fact *entry;
} Stop;

typedef struct {
    Compilation *compilation;
    LIST_OF(Stop) stops; /* the scenes reached so far */
    bool unsure;
} Tour;

static void reach(Tour *tour, Unit *level, Fact *entry) {
    entry->met = entry->met || LIST_ADD(&tour->compilation->arena, &tour->stops, (Stop){level, entry});
}

/* With a NULL name, every scene of the level. A name that leads nowhere may have been meant for any. */
static void reach_named(Tour *tour, Unit *level, const char *name) {
    Fact *entry = name ? find_listed(level, name) : NULL;
    if (entry) {
        reach(tour, level, entry);
    }
    for (size_t index = 0; !entry && index < level->facts.of[FACT_LISTED].count; index++) {
        reach(tour, level, &level->facts.of[FACT_LISTED].items[index]);
    }
}

static void follow_exits(Tour *tour, Unit *level, const Exits *exits) {
    const Unit *project = tour->compilation->project;
    tour->unsure |= exits->incomplete;
    for (size_t index = 0; index < exits->ways.count; index++) {
        const Fact *way = &exits->ways.items[index];
        const Fact *other_level = way->level ? find_listed(project, way->level) : NULL;
        tour->unsure |= way->level && !other_level;
        reach_named(tour, other_level ? fact_target(project, other_level) : level, way->name);
    }
    /* A literal can reach game.go by ways that the scan cannot see. */
    for (size_t index = 0; index < level->facts.of[FACT_LISTED].count; index++) {
        Fact *entry = &level->facts.of[FACT_LISTED].items[index];
        if (string_map_get(&exits->strings, unit_title(fact_target(level, entry)))) {
            reach(tour, level, entry);
        }
    }
}

static void report_unreached(Compilation *compilation, Unit *level) {
    for (size_t index = 0; index < level->facts.of[FACT_LISTED].count; index++) {
        const Fact *entry = &level->facts.of[FACT_LISTED].items[index];
        if (!entry->met) {
            const char *name = unit_title(fact_target(level, entry));
            Diagnostics scope = unit_findings(compilation, level);
            scope.scene = name;
            Report report = {
                .rule = &rule_unreached_scene,
                .span = unit_span(compilation, level, entry->position),
                .hint = "play starts at a level's first scene, and `game.go` or `game.push` leads on"};
            diagnose_report(&scope, &report, "nothing leads to scene '%s'", name);
        }
    }
}

static bool lists_are_sound(const Unit *list) {
    for (size_t index = 0; index < list->facts.of[FACT_LISTED].count; index++) {
        const Unit *unit = fact_target(list, &list->facts.of[FACT_LISTED].items[index]);
        if (unit && diagnostic_list_has(&unit->findings, &rule_repeated_scene_name)) {
            return false;
        }
    }
    return listed_names_are_known(list) && !records_have_errors(&list->findings);
}

void check_unreached_scenes(Compilation *compilation) {
    const Unit *project = compilation->project;
    if (!compilation_is_whole(compilation) || !lists_are_sound(project)) {
        return;
    }
    const FactList *levels = &project->facts.of[FACT_LISTED];
    Tour tour = {.compilation = compilation};
    for (size_t index = 0; index < levels->count; index++) {
        Unit *level = fact_target(project, &levels->items[index]);
        Fact *first = facts_first(&level->facts, FACT_LISTED);
        if (!first || !lists_are_sound(level)) {
            return;
        }
        reach(&tour, level, first);
    }
    for (size_t index = 0; index < tour.stops.count && !tour.unsure; index++) {
        Stop stop = tour.stops.items[index];
        Exits exits;
        exits_open(compilation, fact_target(stop.level, stop.entry), &exits);
        follow_exits(&tour, stop.level, &exits);
        exits_close(compilation, &exits);
    }
    for (size_t index = 0; index < levels->count && !tour.unsure; index++) {
        report_unreached(compilation, fact_target(project, &levels->items[index]));
    }
}
