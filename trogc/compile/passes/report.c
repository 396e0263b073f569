/* The report pass: replays each unit's records, depth first from the root, with the chain that led there. */
#include <string.h>

#include "base/path.h"
#include "base/sort.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/api/modules.h"
#include "trogc/compile/passes/allowances.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"
#include "trogc/project/locate.h"

typedef struct {
    Compilation *compilation;
    size_t excused_count; /* non-critical errors that the user let pass */
    bool refused;
} Reporting;

/* Only an object can be skipped: a type, or a placement that has a script of its own. */
static bool can_do_without(const Reference *reference) {
    return reference->role == FILE_ROLE_OBJECT || reference->holder->role == FILE_ROLE_OBJECT ||
           reference->of_placements;
}

static ErrorCode code_of_absence(const Reference *reference) {
    if (role_info(reference->role)->is_text) {
        return reference->role == FILE_ROLE_OBJECT ? CODE_A3 : role_info(reference->role)->code;
    }
    if (can_do_without(reference)) {
        return CODE_A1;
    }
    return reference->holder->role == FILE_ROLE_SCRIPT ? CODE_S1 : role_info(reference->holder->role)->code;
}

static void mark_essential_units(const Compilation *compilation) {
    for (size_t number = 0; number < compilation->order.count; number++) {
        const Facts *facts = &compilation->order.items[number]->facts;
        for (size_t index = 0; index < facts->references.count; index++) {
            const Reference *reference = &facts->references.items[index];
            if (reference->target && !can_do_without(reference) && !reference->target->essential_code) {
                reference->target->essential_code = code_of_absence(reference);
            }
        }
    }
}

static bool is_withheld_library(const char *file) {
    return string_equal(file, "io.lua") || string_equal(file, "os.lua") || string_equal(file, "debug.lua") ||
           string_equal(file, "package.lua");
}

static void describe_missing_module(Compilation *compilation, const Reference *reference, Span span,
                                    const Diagnostics *scope) {
    Arena *arena = &compilation->arena;
    Report report = {.rule = &rule_missing_file,
                     .span = span,
                     .hint = "`require` looks beside the script, and then in each folder above it"};
    StringList candidates = module_candidates(arena, reference->holder->name, reference->written);
    if (is_withheld_library(reference->written)) {
        report.hint = "scripts have no io, os, debug or package library";
        candidates.count = 0;
    }
    for (size_t index = 0; index < candidates.count && !report.suggestion; index++) {
        const char *path = path_join(arena, compilation->folder, candidates.items[index]);
        report.suggestion = path ? locator_suggest(&compilation->locator, arena, path) : NULL;
    }
    diagnose_report(scope, &report, "'%s' does not exist", reference->path);
}

static void describe_misspelt(Compilation *compilation, const Reference *reference, DiagnosticList *records) {
    Diagnostics scope = compilation_scope(compilation, records, code_of_absence(reference));
    Span span = unit_span(compilation, reference->holder, reference->position);
    if (reference->is_module && !reference->target &&
        locator_misses(&compilation->locator, &compilation->arena, reference->path)) {
        describe_missing_module(compilation, reference, span, &scope);
        return;
    }
    if (reference->role == FILE_ROLE_TRANSLATIONS && !reference->target &&
        locator_misses(&compilation->locator, &compilation->arena, reference->path)) {
        Report report = {.rule = &rule_missing_file, .span = span, .hint = "'trogc strings' makes it"};
        diagnose_report(&scope, &report, "'%s' does not exist", reference->path);
        return;
    }
    const char *found =
        locator_report(&compilation->locator, &compilation->arena, reference->path, span, &scope);
    if (found && !reference->target) {
        diagnose(&scope, &rule_file_in_use, span, "'%s' appeared during the build; build again", found);
    }
}

static void collect_records(Compilation *compilation, const Unit *unit, DiagnosticList *records) {
    Diagnostics scope = compilation_scope(compilation, records, role_info(unit->role)->code);
    diagnostic_list_replay(&unit->load.records, &scope);
    diagnostic_list_replay(&unit->cook.records, &scope);
    diagnostic_list_replay(&unit->findings, &scope);
    for (size_t index = 0; unit->essential_code && index < records->count; index++) {
        if (records->items[index].severity == SEVERITY_NONCRITICAL) {
            records->items[index].code = unit->essential_code;
            records->items[index].severity = SEVERITY_CRITICAL;
        }
    }
    for (size_t index = 0; !unit->shallow && index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        if (reference->misspelt && (reference->target || !reference->optional) &&
            compilation_goes_on(compilation)) {
            describe_misspelt(compilation, reference, records);
        }
    }
}

/* External files are read by absolute paths. They are shown as the project's other files are. */
static void respell(Compilation *compilation, Place *place) {
    if (place->path && path_is_absolute(place->path)) {
        const char *name = compilation_name_of(compilation, &compilation->arena, place->path);
        const char *path = path_join(&compilation->arena, compilation->folder, name);
        place->path = path ? path : place->path;
    }
}

static void respell_records(Compilation *compilation, DiagnosticList *records) {
    for (size_t number = 0; number < records->count; number++) {
        Diagnostic *record = &records->items[number];
        respell(compilation, &record->place);
        for (size_t index = 0; index < record->note_count; index++) {
            respell(compilation, (Place *)&record->notes[index].place);
        }
    }
}

/* Each type that inherits a line finds its fault again. */
static bool was_reported(Compilation *compilation, const Unit *unit, const Diagnostic *record) {
    const Place *place = &record->place;
    if (unit->role != FILE_ROLE_OBJECT || !place->path || !path_has_extension(place->path, "TOF")) {
        return false;
    }
    Arena *arena = &compilation->arena;
    const char *key =
        arena_format(arena, "%s:%u:%u:%s", place->path, place->line, place->column, record->message);
    const Unit *reporter = key ? string_map_get(&compilation->object_faults, key) : NULL;
    if (key && !reporter) {
        string_map_put(arena, &compilation->object_faults, key, (void *)unit);
    }
    return reporter && reporter != unit;
}

static void drop_unwanted_records(Compilation *compilation, const Unit *unit, DiagnosticList *records) {
    size_t kept = 0;
    for (size_t index = 0; index < records->count; index++) {
        if (!allowances_accept(compilation, unit, &records->items[index]) &&
            !was_reported(compilation, unit, &records->items[index])) {
            records->items[kept++] = records->items[index];
        }
    }
    records->count = kept;
}

static int compare_by_place(const void *first, const void *second) {
    const Diagnostic *one = first;
    const Diagnostic *other = second;
    int order = strcmp(one->place.path ? one->place.path : "", other->place.path ? other->place.path : "");
    if (order != 0) {
        return order;
    }
    if (one->place.line != other->place.line) {
        return one->place.line > other->place.line ? 1 : -1;
    }
    if (one->place.column != other->place.column) {
        return one->place.column > other->place.column ? 1 : -1;
    }
    return strcmp(one->message, other->message);
}

/* A file's records come from the top down, whichever pass made them. */
static void report_records(Compilation *compilation, Unit *unit) {
    if (unit->reported) {
        return;
    }
    unit->reported = true;
    DiagnosticList records;
    diagnostic_list_init(&records);
    collect_records(compilation, unit, &records);
    drop_unwanted_records(compilation, unit, &records);
    respell_records(compilation, &records);
    sort_stably(records.items, records.count, sizeof(Diagnostic), compare_by_place);
    if (records.count > 0 || records.lost_records) {
        Diagnostics scope = unit_scope(compilation, unit, &compilation->sink);
        diagnostic_list_replay(&records, &scope);
    }
    diagnostic_list_free(&records);
}

static void ask_to_skip(Reporting *reporting, const char *name) {
    Compilation *compilation = reporting->compilation;
    const CompileOptions *options = compilation->options;
    /* After a critical error there will be no pack to skip it from. */
    if (reporting->refused || compilation->sink.critical_count > 0 || !options->may_skip ||
        !options->may_skip(options->context, name)) {
        reporting->refused = true;
        return;
    }
    reporting->excused_count = compilation->sink.noncritical_count;
    compilation->result->skipped_count++;
}

/* The faults of an object's own files come with it, so that the question about it follows them all. */
static void report_unit(Reporting *reporting, Unit *unit) {
    Compilation *compilation = reporting->compilation;
    report_records(compilation, unit);
    for (size_t index = 0; !unit->shallow && index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        bool is_part = reference->role != FILE_ROLE_OBJECT && can_do_without(reference);
        if (is_part && reference->target && reference->target->skipped) {
            reference->target->reached_by = reference;
            report_records(compilation, reference->target);
        }
    }
    if (unit->role == FILE_ROLE_OBJECT && unit->skipped) {
        ask_to_skip(reporting, unit_title(unit));
    }
    for (size_t index = 0; !unit->shallow && index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        bool is_lost = reference->role == FILE_ROLE_OBJECT
                           ? !reference->target
                           : reference->of_placements && !reference_is_usable(reference);
        if (is_lost) {
            ask_to_skip(reporting, path_name(reference->path));
        }
    }
}

bool report_pass(Compilation *compilation) {
    compilation_show_progress(compilation, NULL, 0, 0);
    mark_essential_units(compilation);
    /* The checks have walked other ways since the load pass. */
    Walk walk = walk_begin(compilation, &compilation->arena, reference_is_certain);
    walk_from(&walk, compilation->root);
    if (compilation->project) {
        locate_report_journal(&compilation->arena, compilation->folder, &compilation->diagnostics);
    }
    Reporting reporting = {.compilation = compilation};
    for (size_t index = 0; index < walk.units.count && compilation_goes_on(compilation); index++) {
        report_unit(&reporting, walk.units.items[index]);
    }
    check_file_names(compilation);
    const DiagnosticSink *sink = &compilation->sink;
    return compilation_goes_on(compilation) && !reporting.refused && sink->critical_count == 0 &&
           sink->noncritical_count == reporting.excused_count &&
           !(compilation->options->strict && sink->warning_count > 0);
}
