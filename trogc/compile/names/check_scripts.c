/* Visits every place where each script runs: each scene, and in it each owner, followed through `require`. */
#include "trogc/compile/names/mentions.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/state/lists.h"
#include "trogc/compile/state/walk.h"

enum {
    MOST_ERRORS_IN_A_SCRIPT = 2000
};

typedef struct {
    bool last_round;
    bool doubted;
} Round;

static void name_set_add(Arena *arena, NameSet *set, const char *name) {
    if (!name) {
        set->any = true;
    } else if (!string_map_get(&set->map, name) && string_list_push(arena, &set->list, name)) {
        string_map_put(arena, &set->map, name, set);
    }
}

static NameSet *set_supplied_by(Setting *setting, const Fact *mention) {
    switch ((MentionKind)mention->number) {
    case MENTION_GLOBAL_SET:
        return &setting->globals;
    case MENTION_NAME_SET:
        return &setting->object_names;
    case MENTION_ADDED_SOUND:
        return &setting->added_sounds;
    case MENTION_ADDED_ANIMATION:
        return &setting->added_animations;
    default:
        return NULL;
    }
}

static void note_supplied_names(Arena *arena, Setting *setting, Unit *unit) {
    for (size_t index = 0; index < unit->facts.of[FACT_MENTION].count; index++) {
        const Fact *mention = &unit->facts.of[FACT_MENTION].items[index];
        NameSet *set = set_supplied_by(setting, mention);
        if (set) {
            name_set_add(arena, set, mention->name);
        }
    }
    if (unit->role == FILE_ROLE_SCRIPT && !unit->facts.known) {
        LIST_ADD(arena, &setting->unparsed_scripts, unit);
    }
    if (unit->role == FILE_ROLE_OBJECT) {
        name_set_add(arena, &setting->types, unit->facts.known ? unit_title(unit) : NULL);
        for (size_t index = 0; index < unit->facts.of[FACT_IS].count; index++) {
            name_set_add(arena, &setting->types, unit->facts.of[FACT_IS].items[index].name);
        }
        for (size_t index = 0; index < unit->facts.of[FACT_USE].count; index++) {
            name_set_add(arena, &setting->types, unit->facts.of[FACT_USE].items[index].name);
        }
    }
    setting->types.any |= unit_misses_a_file(unit, FILE_ROLE_OBJECT);
    /* A faulty entry may hide a type, or a script that names an object. */
    if (unit->role != FILE_ROLE_SCRIPT && !facts_name_all_behaviour(&unit->facts)) {
        setting->types.any = true;
        setting->object_names.any = true;
    }
}

static bool is_script(const Reference *reference) {
    return reference->role == FILE_ROLE_SCRIPT && !reference->guessed;
}

/* What a computed `require` could mean may supply names, but need not ever run here. */
static bool surely_leads_to_scripts(const Reference *reference) {
    return leads_to_scripts(reference) && !reference->guessed;
}

static bool is_worth_judging(const Compilation *compilation, const Unit *script) {
    return diagnostic_sink_errors(&script->findings.sink) < MOST_ERRORS_IN_A_SCRIPT &&
           compilation_goes_on(compilation);
}

static void judge_scripts_with_owner(Setting *setting, UnitList scripts) {
    for (size_t number = 0; number < scripts.count; number++) {
        Unit *script = scripts.items[number];
        if (!is_worth_judging(setting->compilation, script) || !script->facts.known ||
            unit_misses_a_file(script, FILE_ROLE_SCRIPT)) {
            mark_all_uses(setting);
        }
        for (size_t index = 0;
             index < script->facts.of[FACT_MENTION].count && is_worth_judging(setting->compilation, script);
             index++) {
            Fact *mention = &script->facts.of[FACT_MENTION].items[index];
            judge_with_owner(setting, script, mention);
            if (mention->number == MENTION_MODULE && !mention->name) {
                mark_all_uses(setting);
            }
            if (mention->number == MENTION_SCRIPT_FILE) {
                judge_handlers(setting, fact_target(script, mention));
            }
        }
    }
}

/* The scripts that a scene's placements add belong to the placed types. */
static Unit *owner_of(Setting *setting, Unit *holder, const Fact *script) {
    if (!script->name) {
        return holder;
    }
    const Fact *use = facts_find(&setting->compilation->arena, &holder->facts, FACT_USE, script->name);
    return use ? fact_target(holder, use) : NULL;
}

static void judge_scripts_of(Arena *arena, Setting *setting, Unit *holder) {
    for (size_t index = 0; index < holder->facts.of[FACT_SCRIPT].count; index++) {
        const Fact *script = &holder->facts.of[FACT_SCRIPT].items[index];
        setting->owner = owner_of(setting, holder, script);
        judge_handlers(setting, fact_target(holder, script));
        Walk walk = walk_begin(setting->compilation, arena, is_script);
        walk_through(&walk, fact_reference(&holder->facts, script));
        if (walk.units.count == 0) {
            mark_all_uses(setting);
        }
        judge_scripts_with_owner(setting, walk.units);
    }
    if (!facts_name_all_behaviour(&holder->facts) || unit_misses_a_file(holder, FILE_ROLE_OBJECT)) {
        setting->owner = holder;
        mark_all_uses(setting);
    }
}

static void check_scene(Compilation *compilation, Unit *level, Unit *scene, void *context) {
    Round *round = context;
    Arena arena = {.sink = &compilation->sink};
    Setting setting = {compilation, level, scene, .last_round = round->last_round};
    Walk walk = walk_begin(compilation, &arena, leads_to_scripts);
    walk_from(&walk, scene ? scene : compilation->root);
    /* Where the scene is not known, any script of the project may run beside these. */
    UnitList neighbours = scene ? walk.units : compilation->units;
    for (size_t index = 0; index < neighbours.count; index++) {
        note_supplied_names(&arena, &setting, neighbours.items[index]);
    }
    walk = walk_begin(compilation, &arena, surely_leads_to_scripts);
    walk_from(&walk, scene ? scene : compilation->root);
    for (size_t number = 0; number < walk.units.count; number++) {
        Unit *unit = walk.units.items[number];
        for (size_t index = 0;
             index < unit->facts.of[FACT_MENTION].count && is_worth_judging(compilation, unit); index++) {
            judge_in_scene(&setting, unit, &unit->facts.of[FACT_MENTION].items[index]);
        }
    }
    for (size_t index = 0; index < walk.units.count; index++) {
        judge_scripts_of(&arena, &setting, walk.units.items[index]);
    }
    round->doubted |= setting.doubted;
    compilation->arena.failed |= arena.failed;
    arena_free(&arena);
}

void check_scripts(Compilation *compilation) {
    Round round = {0};
    check_each_scene(compilation, check_scene, &round);
    if (round.doubted && compilation_is_whole(compilation)) {
        round.last_round = true;
        check_each_scene(compilation, check_scene, &round);
    }
}
