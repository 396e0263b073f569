#include <jansson.h>

#include "base/platform/os.h"
#include "base/system_rules.h"
#include "formats/report/error_logs.h"
#include "formats/report/render.h"
#include "formats/report/reporter.h"
#include "formats/rules/rules.h"
#include "formats/rules/script.h"
#include "formats/text/source.h"
#include "tests/support/scratch.h"

static DiagnosticList records;
static Diagnostics diagnostics;
static Buffer output;

static void set_up(void) {
    scratch_enter();
    diagnostic_list_init(&records);
    diagnostics = diagnostic_list_scope(&records, CODE_A2);
}

static void tear_down(void) {
    buffer_free(&output);
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(report, .init = set_up, .fini = tear_down);

static const SourceFile *source_of(const char *path, const char *text) {
    return source_decode(scratch_arena(), path, bytes_of_text(text), NULL, &diagnostics);
}

static const Diagnostic *full_record(void) {
    const SourceFile *file = source_of("a,b\n.TOF", "first\n\t\u732b = \x1b[2J wrong\n");
    DiagnosticChain chain = {{source_of("S.TSF", "use A"), 1, 5, 1}, "scene 'S' uses it", NULL};
    Diagnostics scope = {diagnostics.sink, CODE_A2, "Day", "S", "A", 7, &chain, 0};
    Report report = {.rule = &rule_missing_file,
                     .span = span_at_offset(file, 18, 5),
                     .suggestion = "right",
                     .details = "one\ntwo",
                     .other_span = {file, 1, 1, 5},
                     .other_message = "also here"};
    diagnose_report(&scope, &report, "100%% %s", "bad\n::stop");
    return &records.items[0];
}

Test(report, text_puts_the_caret_under_the_fault) {
    render_text(&output, full_record(), false);
    cr_assert_str_eq(buffer_text(&output),
                     "a,b\\x0a.TOF:2:11: error[A2]: 100% bad\\x0a::stop [missing-file]\n"
                     "    2 |     \u732b = \\x1b[2J wrong\n"
                     "      |                  ^^^^^\n"
                     "        one\n"
                     "        two\n"
                     "      = hint: did you mean 'right'?\n"
                     "      = note: also here (a,b\\x0a.TOF:1:1)\n"
                     "    1 | first\n"
                     "      | ^^^^^\n"
                     "      = note: scene 'S' uses it (S.TSF:1:5)\n");
}

Test(report, an_annotation_is_one_line) {
    render_github(&output, full_record());
    assert_contains(buffer_text(&output),
                    "::error file=a%2Cb%0A.TOF,line=2,col=11,title=A2 missing-file::100%25 bad%0A::stop%0A");
    cr_assert_eq(strchr(buffer_text(&output), '\n')[1], 0);
}

Test(report, json_reads_back_and_has_only_the_members_of_the_schema) {
    render_json(&output, full_record());
    const char *first = arena_string(scratch_arena(), buffer_text(&output));
    Diagnostic parsed;
    cr_assert(parse_json_record(scratch_arena(), bytes_of_text(first), &parsed));
    output.size = 0;
    render_json(&output, &parsed);
    cr_expect_str_eq(buffer_text(&output), first);

    json_t *schema = json_load_file(repository_path("errorlogs-template/record.schema.json"), 0, NULL);
    json_t *record = json_loads(first, 0, NULL);
    json_t *properties = json_object_get(schema, "properties");
    cr_expect_eq(json_object_size(record), json_object_size(properties));
    for (void *member = json_object_iter(record); member; member = json_object_iter_next(record, member)) {
        cr_expect_not_null(json_object_get(properties, json_object_iter_key(member)));
    }
    json_decref(schema);
    json_decref(record);
}

Test(report, a_place_deep_in_a_long_line_is_shown) {
    buffer_append_repeated(&output, '\n', 1000);
    buffer_append_repeated(&output, 'a', 5000);
    output.data[4000] = 'X';
    diagnose(&diagnostics, &rule_missing_file, span_at_offset(source_of("a", buffer_text(&output)), 4000, 1),
             "here");
    const Place *place = &records.items[0].place;
    cr_expect(place->line == 1001 && place->column == 3001);
    cr_expect_eq(place->excerpt[place->mark_offset], 'X');
    cr_expect_lt(strlen(place->excerpt), 200);
}

static void log_run(const char *checked) {
    ErrorLogUpdate update = {
        .folder = "Game", .records = &records, .checked = {&checked, 1}, .checked_everything = !checked};
    error_logs_update(&update, &diagnostics);
    diagnostic_list_free(&records);
}

static const char *listed_logs(void) {
    return run_ok("cd 'Game/Error Logs' && find . -name '*.log' -size +0 | sort | tr '\\n' ' '");
}

Test(report, a_run_replaces_the_records_of_what_it_checked) {
    run_ok("mkdir -p Game/Objects && cd Game && touch Objects/A.TOF B.TSF a.lua");
    diagnose_file(&diagnostics, &rule_missing_file, "Game/B.TSF", "in B");
    DiagnosticChain chain = {{source_of("Game/Objects/A.TOF", "script"), 1, 1, 1}, "named here", NULL};
    diagnose_file(&(Diagnostics){.sink = diagnostics.sink, .chain = &chain}, &rule_lua_syntax, "Game/a.lua",
                  "in a");
    log_run(NULL);
    cr_expect_str_eq(listed_logs(), "./TOF/Objects/A.TOF.log ./TSF/B.TSF.log ./project.log ");
    log_run("./Game/B.TSF");
    cr_expect_str_eq(listed_logs(), "./TOF/Objects/A.TOF.log ./project.log ");
    cr_expect_str_eq(scratch_read_text("Game/Error Logs/project.log"),
                     "a.lua: error[S1]: in a [lua-syntax]\n      = note: named here (Objects/A.TOF:1:1)\n");
    log_run(NULL);
    cr_expect_str_eq(listed_logs(), "");
    cr_expect(os_is_folder("Game/Error Logs/TBF") && os_exists("Game/Error Logs/record.schema.json"));
}

Test(report, an_error_is_no_repeat_of_a_warning_with_its_words) {
    FILE *log = fopen("log", "w");
    Reporter reporter;
    reporter_open(&reporter, (ReporterStreams){NULL, log, log}, &(Arguments){0});
    diagnose_out_of_memory(&diagnostics);
    Diagnostic warning = records.items[0];
    warning.severity = SEVERITY_WARNING;
    for (int round = 0; round < 2; round++) {
        diagnostic_sink_send(&reporter.sink, &warning);
        diagnostic_sink_send(&reporter.sink, &records.items[0]);
    }
    cr_expect_eq(reporter.records.count, 2);
    reporter_close(&reporter);
    fclose(log);
    assert_contains(scratch_read_text("log"), "error[C5]");
}
