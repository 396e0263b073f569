/* The flow pass: runs the checker of the whole game, or takes its findings from the cache. */
#include "formats/rules/flow.h"
#include "base/int_map.h"
#include "base/path.h"
#include "formats/rules/data.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/encoding.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/passes/model.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/text.h"
#include "trogc/compile/state/scope.h"

/* Where a file is missing or unreadable, whatever it would have set would seem to be unset. */
static bool game_is_all_known(const Compilation *compilation) {
    for (size_t index = 0; index < compilation->order.count; index++) {
        const Unit *unit = compilation->order.items[index];
        bool is_text = role_info(unit->role)->is_text;
        bool is_unread = is_text ? records_have_errors(&unit->load.records)
                                 : unit->role == FILE_ROLE_SCRIPT && !unit->facts.known;
        bool misses_a_file =
            unit_misses_a_file(unit, FILE_ROLE_SCRIPT) || unit_misses_a_file(unit, FILE_ROLE_OBJECT) ||
            unit_misses_a_file(unit, FILE_ROLE_SCENE) || unit_misses_a_file(unit, FILE_ROLE_LEVEL);
        if (!unit->tentative && (is_unread || misses_a_file)) {
            return false;
        }
    }
    return true;
}

static Span span_of(Compilation *compilation, SourcePlace place) {
    return unit_span(compilation, compilation->order.items[place.file],
                     (Position){place.part, place.line, place.column, place.length});
}

static uint64_t line_key(uint32_t file, uint32_t line) {
    return (uint64_t)file << 32 | line;
}

/* The lines on which the checks of single scripts and of literal names have found something. */
static bool find_faulty_lines(const Compilation *compilation, IntMap *lines) {
    bool found = true;
    for (uint32_t file = 0; file < compilation->order.count; file++) {
        Unit *unit = compilation->order.items[file];
        const DiagnosticList *lists[] = {&unit->load.records, &unit->findings};
        for (size_t which = 0; unit->role == FILE_ROLE_SCRIPT && which < COUNT_OF(lists); which++) {
            for (size_t index = 0; index < lists[which]->count; index++) {
                found &= int_map_put(lines, line_key(file, lists[which]->items[index].place.line), unit);
            }
        }
    }
    return found;
}

static void report_finding(Compilation *compilation, const FlowFinding *finding) {
    Unit *unit = compilation->order.items[finding->place.file];
    Diagnostics scope = compilation_scope(compilation, &unit->findings, CODE_S1);
    DiagnosticChain *chain = arena_allocate(&compilation->arena, finding->steps.count, sizeof *chain);
    for (size_t index = finding->steps.count; chain && index-- > 0;) {
        const FlowStep *step = &finding->steps.items[index];
        chain[index] = (DiagnosticChain){span_of(compilation, step->place), step->message, scope.chain};
        scope.chain = &chain[index];
    }
    Report report = {
        .rule = finding->rule, .span = span_of(compilation, finding->place), .hint = finding->hint};
    diagnose_report(&scope, &report, "%s", finding->message);
}

static void run_out_of_memory(Compilation *compilation) {
    diagnose_out_of_memory(&compilation->diagnostics);
    compilation->arena.failed = true;
}

/* No project had data before these findings, so they belong to every edition. */
static bool is_about_data(const Compilation *compilation, const FlowFinding *finding) {
    const Rule *rule = finding->rule;
    return compilation->order.items[finding->place.file]->role == FILE_ROLE_DATA ||
           rule == &rule_unknown_data || rule == &rule_unknown_column || rule == &rule_unmatched_cell ||
           rule == &rule_read_only_data;
}

static void report_findings(Compilation *compilation, const FlowResult *result) {
    IntMap faulty_lines = {0};
    if (result->findings.count > 0 && !find_faulty_lines(compilation, &faulty_lines)) {
        run_out_of_memory(compilation);
    }
    for (size_t index = 0; index < result->findings.count; index++) {
        const FlowFinding *finding = &result->findings.items[index];
        if (!int_map_get(&faulty_lines, line_key(finding->place.file, finding->place.line)) &&
            (compilation_follows_values(compilation) || is_about_data(compilation, finding))) {
            report_finding(compilation, finding);
        }
    }
    int_map_free(&faulty_lines);
    if (!result->is_complete) {
        report_finding(compilation,
                       &(FlowFinding){&rule_too_tangled,
                                      {.line = 1, .column = 1},
                                      .message = "the scripts are too tangled to be checked as a whole"});
    }
}

/* An edition without the flow pass's findings still has its help against false alarms: a doubted name is
 * reported after all, as the check pass words it, unless a complete result finds no fault on its line. */
static void settle_doubts(Compilation *compilation, const FlowResult *result) {
    IntMap faulty_lines = {0};
    for (size_t index = 0; index < result->findings.count; index++) {
        SourcePlace place = result->findings.items[index].place;
        if (!int_map_put(&faulty_lines, line_key(place.file, place.line), compilation)) {
            run_out_of_memory(compilation);
        }
    }
    for (uint32_t file = 0; file < compilation->order.count; file++) {
        FactList mentions = compilation->order.items[file]->facts.of[FACT_MENTION];
        for (Fact *mention = mentions.items; mention && mention < mentions.items + mentions.count;
             mention++) {
            mention->may_not_run &=
                result->is_complete && !int_map_get(&faulty_lines, line_key(file, mention->position.line));
        }
    }
    int_map_free(&faulty_lines);
    check_scripts(compilation);
}

static void hand_over_uses(Compilation *compilation, const FlowResult *flow) {
    CompileResult *result = compilation->result;
    for (size_t index = 0; index < compilation->order.count; index++) {
        string_list_push(&result->arena, &result->files,
                         arena_string(&result->arena, compilation->order.items[index]->path));
    }
    for (size_t index = 0; index < flow->uses.count; index++) {
        NameUse use = flow->uses.items[index];
        use.name = arena_string(&result->arena, use.name);
        use.written.part =
            use.written.part ? path_join(&result->arena, compilation->folder, use.written.part) : NULL;
        LIST_ADD(&result->arena, &result->name_uses, use);
    }
    result->has_all_name_uses = flow->is_complete;
}

static bool find_cached(Compilation *compilation, Arena *arena, Hash key, FlowResult *result) {
    Buffer *bytes = &compilation->workers[0].product;
    if (compilation->options->lists_name_uses || !build_cache_get(compilation->cache, key, bytes)) {
        return false;
    }
    Cursor cursor = {.bytes = buffer_bytes(bytes)};
    decode_flow_result(&cursor, arena, compilation->order.count, result);
    return !cursor.failed;
}

static bool check_afresh(Compilation *compilation, Arena *arena, Hash key, bool gathers_text,
                         FlowResult *result) {
    GameModel model;
    FlowOptions options = {compilation->options->lists_name_uses, compilation->options->interrupt,
                           gathers_text};
    compilation_show_progress(compilation, "Checking scripts", 0, 0);
    if (!model_build(compilation, arena, &model)) {
        return false;
    }
    arena->failed |= !flow_check(arena, &model, options, result);
    compilation->result->checked_scripts_afresh = true;
    if (arena->failed || compilation_is_interrupted(compilation)) {
        return false;
    }
    Buffer bytes = {.failed = hash_equal(key, (Hash){0})};
    encode_flow_result(&bytes, result);
    build_cache_put(compilation->cache, key, &bytes);
    buffer_free(&bytes);
    return true;
}

bool flow_pass(Compilation *compilation) {
    bool has_data = compilation_is_whole(compilation) && compilation->project->facts.of[FACT_DATA].count > 0;
    bool reports = (compilation_follows_values(compilation) || has_data) && game_is_all_known(compilation);
    bool settles = compilation->has_doubted_names && !compilation_follows_values(compilation);
    if (settles && !game_is_all_known(compilation)) {
        settle_doubts(compilation, &(FlowResult){0});
        settles = false;
    }
    bool lists = compilation->options->lists_name_uses && compilation_is_whole(compilation);
    TextCheck text = text_check_begin(compilation);
    bool gathers = text.is_wanted && game_is_all_known(compilation);
    bool keeps = reports || settles || gathers;
    Arena arena = {0};
    FlowResult result = {0};
    Hash key = compilation->cache && keeps ? model_key(compilation) : (Hash){0};
    key = gathers && !hash_equal(key, (Hash){0}) ? key_with_text(key, "text") : key;
    if (!(keeps || lists) || find_cached(compilation, &arena, key, &result) ||
        check_afresh(compilation, &arena, key, gathers, &result)) {
        if (reports) {
            report_findings(compilation, &result);
        }
        if (settles) {
            settle_doubts(compilation, &result);
        }
        if (lists) {
            hand_over_uses(compilation, &result);
        }
        if (text.is_wanted) {
            text_check_finish(compilation, &text, &result);
        }
    } else if (arena.failed) {
        run_out_of_memory(compilation);
    }
    arena_free(&arena);
    return compilation_goes_on(compilation);
}
