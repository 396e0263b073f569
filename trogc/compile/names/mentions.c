/* Judging one name in a script against one place where the script runs. */
#include "trogc/compile/names/mentions.h"

#include <string.h>

#include "formats/api/script_api.h"
#include "formats/fields/value_text.h"
#include "formats/rules/data.h"
#include "formats/rules/project.h"
#include "formats/rules/script.h"
#include "formats/schema/keys.h"
#include "trogc/compile/state/lists.h"
#include "trogc/compile/state/scope.h"

#define RETURN_HINT "return a table, as in: return { update = update }"

typedef struct {
    Setting *setting;
    Unit *script;
    Fact *mention;
} Case;

/* Why a name is wrong: "<the holder's role> '<holder>' has no <noun> '<name>'". */
typedef struct {
    const Rule *rule;
    const Unit *holder;
    const char *noun;
    const char *hint;
    Suggester suggester;
} Complaint;

static bool may_offer(const Case *at, size_t count) {
    return suggestions_go_on(&at->setting->compilation->names_offered, count);
}

static void name_set_offer(const Case *at, const NameSet *set, Suggester *suggester) {
    size_t count = may_offer(at, set->list.count) ? set->list.count : 0;
    for (size_t index = 0; index < count; index++) {
        suggester_offer(suggester, set->list.items[index]);
    }
}

static void offer_facts(const Case *at, const Unit *unit, FactKind kind, Suggester *suggester) {
    if (may_offer(at, unit->facts.of[kind].count)) {
        facts_offer(&unit->facts, kind, suggester);
    }
}

static Fact *find(const Case *at, Unit *unit, FactKind kind) {
    return unit ? facts_find(&at->setting->compilation->arena, &unit->facts, kind, at->mention->name) : NULL;
}

static bool may_have(const Case *at, Unit *unit, FactKind kind) {
    return !unit || !facts_are_complete(&unit->facts, kind) || find(at, unit, kind);
}

/* For a mention that seems wrong. The flow pass knows what each scene can reach and what a test guards, so it
 * decides on a module's functions and on the globals that may be another Lua's. */
static bool leave_to_flow(const Case *at) {
    const Reference *way = at->script->reached_by;
    MentionKind kind = (MentionKind)at->mention->number;
    bool needs_reach = way && way->is_module &&
                       (kind == MENTION_SCENE || kind == MENTION_VIDEO || kind == MENTION_USED_TYPE);
    Compilation *compilation = at->setting->compilation;
    bool is_left = at->mention->may_not_run && compilation_is_whole(compilation) &&
                   (kind == MENTION_GLOBAL_READ || needs_reach);
    compilation->has_doubted_names |= is_left;
    return is_left;
}

static Mention as_mention(const Case *at) {
    const Fact *fact = at->mention;
    return (Mention){.kind = (MentionKind)fact->number,
                     .name = fact->name,
                     .level = fact->level,
                     .allowed = fact->allowed};
}

/* A mention is reported once, for the first place where it is wrong. */
static bool begin_report(const Case *at, const Rule *rule, Diagnostics *scope, Report *report) {
    Mention mention = as_mention(at);
    if (at->mention->reported || mention_allows(&mention, rule) ||
        rule->since > at->setting->compilation->diagnostics.edition || leave_to_flow(at)) {
        return false;
    }
    at->mention->reported = true;
    *scope = unit_findings(at->setting->compilation, at->script);
    *report = (Report){.rule = rule,
                       .span = unit_span(at->setting->compilation, at->script, at->mention->position)};
    return true;
}

static void complain(const Case *at, const Complaint *complaint) {
    Diagnostics scope;
    Report report;
    if (begin_report(at, complaint->rule, &scope, &report)) {
        report.suggestion = complaint->suggester.best;
        report.hint = complaint->hint;
        diagnose_report(&scope, &report, "%s '%s' has no %s '%s'", role_info(complaint->holder->role)->word,
                        unit_title(complaint->holder), complaint->noun, complaint->suggester.wanted);
    }
}

static void complain_of_fact(const Case *at, FactKind kind, Complaint complaint) {
    complaint.suggester.wanted = at->mention->name;
    offer_facts(at, complaint.holder, kind, &complaint.suggester);
    complain(at, &complaint);
}

/* For a name that needs to be right in just one place: whether it is now certain to be right in none. */
static bool is_wrong_everywhere(const Case *at, bool right_here) {
    at->mention->met |= right_here;
    at->setting->doubted |= !at->mention->met;
    return at->setting->last_round && !at->mention->met;
}

static bool judge_listed(const Case *at, const Unit *list, const char *name, Complaint complaint) {
    if (!listed_names_are_known(list) || find_listed(list, name)) {
        return true;
    }
    complaint.holder = list;
    complaint.suggester.wanted = name;
    for (size_t index = 0; index < list->facts.of[FACT_LISTED].count; index++) {
        const Unit *listed = fact_target(list, &list->facts.of[FACT_LISTED].items[index]);
        suggester_offer(&complaint.suggester, unit_title(listed));
    }
    complain(at, &complaint);
    return false;
}

static void judge_scene_name(const Case *at) {
    const Unit *project = at->setting->compilation->project;
    const Unit *level = at->setting->level;
    const char *level_name = at->mention->level;
    if (level_name) {
        Complaint complaint = {.rule = &rule_unknown_level, .noun = "level"};
        if (level_name[0] == '\0' || !project || !judge_listed(at, project, level_name, complaint)) {
            return;
        }
        const Fact *entry = find_listed(project, level_name);
        level = entry ? fact_target(project, entry) : NULL;
    }
    if (at->mention->name) {
        judge_listed(at, level, at->mention->name,
                     (Complaint){.rule = &rule_unknown_scene,
                                 .noun = "scene",
                                 .hint = "for a scene of another level, write game.go(scene, level)"});
    }
}

static void judge_next_level(const Case *at) {
    const Unit *project = at->setting->compilation->project;
    const FactList *levels = project ? &project->facts.of[FACT_LISTED] : &(FactList){0};
    bool is_last = levels->count > 0 && facts_are_complete(&project->facts, FACT_LISTED) &&
                   at->setting->level == fact_target(project, &levels->items[levels->count - 1]);
    Diagnostics scope;
    Report report;
    if (is_wrong_everywhere(at, !is_last) && begin_report(at, &rule_no_next_level, &scope, &report)) {
        report.hint = "add a level to the project, or end the game with game.quit()";
        diagnose_report(&scope, &report, "there is no level after '%s'", unit_title(at->setting->level));
    }
}

static void judge_action(const Case *at) {
    Unit *project = at->setting->compilation->project;
    for (const DefaultAction *action = default_actions; action->name; action++) {
        if (string_equal(action->name, at->mention->name)) {
            return;
        }
    }
    if (may_have(at, project, FACT_ACTION)) {
        return;
    }
    Complaint complaint = {&rule_unknown_action,
                           project,
                           "action",
                           "declare it there: action NAME = \"KEY\"",
                           {.wanted = at->mention->name}};
    for (const DefaultAction *action = default_actions; action->name; action++) {
        suggester_offer(&complaint.suggester, action->name);
    }
    complain_of_fact(at, FACT_ACTION, complaint);
}

/* A script with a syntax error has no facts, but it can supply only what its text holds. */
static bool is_supplied(const Case *at, const NameSet *set) {
    const Setting *setting = at->setting;
    const char *name = at->mention->name;
    bool supplied = set->any || script_is_defined(&set->map, name);
    for (size_t index = 0; !supplied && index < setting->unparsed_scripts.count; index++) {
        Span span = unit_span(setting->compilation, setting->unparsed_scripts.items[index], (Position){0});
        supplied = span.file && span.file->text && strstr(span.file->text, name + (name[0] == ':'));
    }
    return supplied;
}

static void judge_global(const Case *at) {
    if (at->mention->reported || is_supplied(at, &at->setting->globals) || leave_to_flow(at)) {
        return;
    }
    at->mention->reported = true;
    Suggester suggester = {.wanted = at->mention->name};
    name_set_offer(at, &at->setting->globals, &suggester);
    Mention mention = as_mention(at);
    mention.span = unit_span(at->setting->compilation, at->script, at->mention->position);
    Diagnostics scope = unit_findings(at->setting->compilation, at->script);
    script_report_undefined(&mention, suggester.best, &scope);
}

static void judge_search(const Case *at, const NameSet *names, FactKind kind, const char *noun) {
    Unit *scene = at->setting->scene;
    if (is_wrong_everywhere(at, is_supplied(at, names) || may_have(at, scene, kind))) {
        Complaint complaint = {&rule_nothing_to_find, scene, noun,
                               .suggester = {.wanted = at->mention->name}};
        name_set_offer(at, names, &complaint.suggester);
        complain_of_fact(at, kind, complaint);
    }
}

static void mark_use(const Case *at, Unit *unit) {
    Fact *use = find(at, unit, FACT_USE);
    if (use) {
        use->met = true;
    }
}

static void judge_name_in_scene(const Case *at) {
    Setting *setting = at->setting;
    Unit *project = setting->compilation->project;
    MentionKind kind = (MentionKind)at->mention->number;
    if (kind == MENTION_STRING) {
        mark_use(at, setting->scene);
    } else if (kind == MENTION_GLOBAL_READ) {
        judge_global(at);
    } else if (kind == MENTION_ACTION) {
        judge_action(at);
    } else if (kind == MENTION_OBJECT) {
        judge_search(at, &setting->object_names, FACT_PLACED_NAME, "object named");
    } else if (kind == MENTION_TYPE) {
        judge_search(at, &setting->types, FACT_USE, "object type");
    } else if (kind == MENTION_TILES && is_wrong_everywhere(at, may_have(at, setting->scene, FACT_TILES))) {
        complain_of_fact(at, FACT_TILES,
                         (Complaint){&rule_unknown_tiles, setting->scene, .noun = "tiles named"});
    } else if (kind == MENTION_VIDEO && !may_have(at, setting->scene, FACT_VIDEO)) {
        complain_of_fact(at, FACT_VIDEO, (Complaint){&rule_unknown_video, setting->scene, .noun = "video"});
    } else if (kind == MENTION_FONT && !may_have(at, project, FACT_FONT)) {
        complain_of_fact(at, FACT_FONT, (Complaint){&rule_unknown_font, project, .noun = "font"});
    } else if (kind == MENTION_DATA && !may_have(at, project, FACT_DATA)) {
        complain_of_fact(at, FACT_DATA,
                         (Complaint){&rule_unknown_data, project, "data",
                                     .hint = "declare it there: data NAME = \"FILE\""});
    }
}

void judge_in_scene(Setting *setting, Unit *script, Fact *mention) {
    Case at = {setting, script, mention};
    if (mention->number == MENTION_SCENE) {
        judge_scene_name(&at);
    } else if (mention->number == MENTION_NEXT_LEVEL) {
        judge_next_level(&at);
    } else if (mention->name) {
        judge_name_in_scene(&at);
    }
}

void mark_all_uses(const Setting *setting) {
    Unit *holders[] = {setting->owner, setting->scene};
    for (size_t which = 0; which < 2; which++) {
        for (size_t index = 0; holders[which] && index < holders[which]->facts.of[FACT_USE].count; index++) {
            holders[which]->facts.of[FACT_USE].items[index].met = true;
        }
    }
}

static void judge_type(const Case *at) {
    const Setting *setting = at->setting;
    mark_use(at, setting->owner);
    mark_use(at, setting->scene);
    if (may_have(at, setting->owner, FACT_USE) || may_have(at, setting->scene, FACT_USE)) {
        return;
    }
    /* It may have been meant for any of them. */
    mark_all_uses(setting);
    Diagnostics scope;
    Report report;
    if (!begin_report(at, &rule_unknown_type, &scope, &report)) {
        return;
    }
    const char *name = at->mention->name;
    Suggester suggester = {.wanted = name};
    offer_facts(at, setting->owner, FACT_USE, &suggester);
    offer_facts(at, setting->scene, FACT_USE, &suggester);
    report.suggestion = suggester.best;
    report.hint =
        arena_format(&setting->compilation->arena, "add a line such as: use %s = \"%s.TOF\"", name, name);
    if (setting->owner == setting->scene) {
        diagnose_report(&scope, &report, "scene '%s' has no `use` for '%s'", unit_title(setting->scene),
                        name);
    } else {
        diagnose_report(&scope, &report, "neither object '%s' nor scene '%s' has a `use` for '%s'",
                        unit_title(setting->owner), unit_title(setting->scene), name);
    }
}

static bool tests_its_type(const Case *at) {
    const FactList *mentions = &at->script->facts.of[FACT_MENTION];
    for (size_t index = 0; index < mentions->count; index++) {
        if (mentions->items[index].number == MENTION_OBJECT_METHOD &&
            string_equal(mentions->items[index].name, "is")) {
            return true;
        }
    }
    return false;
}

/* In a module, `self` is whatever its caller passed, and need not be each object that requires it. A script
 * that asks `self:is(...)` may keep a name for some of its owners, and the flow pass knows which. */
static void judge_part_of_self(const Case *at, FactKind kind, const NameSet *added, Complaint complaint) {
    Unit *owner = at->setting->owner;
    bool right = is_supplied(at, added) || may_have(at, owner, kind);
    const Reference *way = at->script->reached_by;
    bool is_module = way && way->holder->role == FILE_ROLE_SCRIPT;
    at->mention->met |= right;
    if (is_module || (!right && tests_its_type(at)) ? is_wrong_everywhere(at, right) : !right) {
        complaint.holder = owner;
        complain_of_fact(at, kind, complaint);
    }
}

static const char *describe_scene_methods(Arena *arena, int edition) {
    StringList names = {0};
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (member->on_scene && member->since <= edition) {
            string_list_push(arena, &names, member->name);
        }
    }
    return LIST_PUSH(arena, &names) ? arena_format(arena, "a scene's self has only %s",
                                                   words_describe(arena, names.items, " and "))
                                    : NULL;
}

/* A script that serves both objects and scenes may tell them apart itself. */
static void judge_use_of_self(const Case *at, bool needs_object) {
    bool is_object = at->setting->owner != at->setting->scene;
    const char *name = at->mention->name;
    Diagnostics scope;
    Report report;
    if (!is_wrong_everywhere(at, is_object == needs_object) ||
        !begin_report(at, needs_object ? &rule_unknown_member : &rule_read_only_member, &scope, &report)) {
        return;
    }
    if (needs_object) {
        report.hint = describe_scene_methods(&at->setting->compilation->arena, scope.edition);
        diagnose_report(&scope, &report, "only objects have the method '%s'", name);
    } else {
        report.hint = "give the field another name";
        diagnose_report(&scope, &report, "every object has '%s', and it can only be read", name);
    }
}

void judge_with_owner(Setting *setting, Unit *script, Fact *mention) {
    Case at = {setting, script, mention};
    MentionKind kind = (MentionKind)mention->number;
    bool names_a_type = kind == MENTION_USED_TYPE;
    if (!mention->name) {
        if (names_a_type) {
            mark_all_uses(setting);
        }
    } else if (names_a_type) {
        judge_type(&at);
    } else if (kind == MENTION_STRING) {
        mark_use(&at, setting->owner);
    } else if (kind == MENTION_MEMBER_SET || kind == MENTION_OBJECT_METHOD) {
        judge_use_of_self(&at, kind == MENTION_OBJECT_METHOD);
    } else if (kind == MENTION_SOUND) {
        judge_part_of_self(&at, FACT_SOUND, &setting->added_sounds,
                           (Complaint){.rule = &rule_unknown_sound, .noun = "sound"});
    } else if (kind == MENTION_ANIMATION ||
               (kind == MENTION_ANIMATION_SET && setting->owner != setting->scene)) {
        judge_part_of_self(&at, FACT_ANIMATION, &setting->added_animations,
                           (Complaint){.rule = &rule_unknown_animation, .noun = "animation"});
    }
}

static void report_bad_handler(const Case *at) {
    Diagnostics scope;
    Report report;
    if (!begin_report(at, &rule_bad_handler, &scope, &report)) {
        return;
    }
    if (at->mention->name) {
        report.hint = "the game calls what the returned table holds under this name; give data another";
        diagnose_report(&scope, &report, "the handler '%s' is not a function", at->mention->name);
    } else {
        report.hint = RETURN_HINT;
        diagnose_report(&scope, &report, "the script returns this in place of its table of handlers");
    }
}

static void report_no_return(const Case *at) {
    Diagnostics scope;
    Report report;
    if (begin_report(at, &rule_missing_return, &scope, &report)) {
        report.hint = RETURN_HINT;
        diagnose_report(&scope, &report, "the script returns nothing, so it has no handlers");
    }
}

void judge_handlers(Setting *setting, Unit *script) {
    for (size_t index = 0; script && index < script->facts.of[FACT_MENTION].count; index++) {
        Case at = {setting, script, &script->facts.of[FACT_MENTION].items[index]};
        if (at.mention->number == MENTION_BAD_HANDLER) {
            report_bad_handler(&at);
        } else if (at.mention->number == MENTION_NO_RETURN) {
            report_no_return(&at);
        }
    }
}
