/* trogc strings: writes the POT file, and brings each language's PO file up to date. */
#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "formats/rules/translation.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/project/locate.h"

#define DEFAULT_FOLDER "Text"

typedef struct {
    const char *language; /* NULL for the POT file */
    const char *path;
    FileWriter writer;
    bool changes;
    Progress progress;
} Update;

typedef struct {
    Invocation *invocation;
    Diagnostics diagnostics;
    const CompileResult *game;
    LIST_OF(Update) updates;
} Job;

/* Most faults, such as a PO file that is still to be made, are no obstacle, and are the build's to report. */
static bool gather(Job *job, const char *project, CompileResult *result) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_D2);
    compile(&(CompileOptions){.path = project, .is_project = true, .lists_texts = true}, result, &scope);
    for (size_t index = 0; index < records.count; index++) {
        const Diagnostic *record = &records.items[index];
        if (record->rule == &rule_untraced_text ||
            (!result->has_all_texts && record->severity != SEVERITY_WARNING)) {
            diagnostics_forward(&job->diagnostics, record);
        }
    }
    diagnostic_list_free(&records);
    return result->has_all_texts ||
           diagnose_file(&job->diagnostics, &rule_texts_unknown, project,
                         "the game's texts cannot all be found, so no file was changed");
}

static bool plan_updates(Job *job) {
    Arena *arena = job->invocation->arena;
    const CompileResult *game = job->game;
    const char *folder = game->languages.count > 0 ? path_folder(arena, game->languages.items[0].path)
                                                   : path_join(arena, game->project_folder, DEFAULT_FOLDER);
    const char *name = arena_format(arena, "%s.pot", game->project_name);
    LIST_ADD(arena, &job->updates, (Update){.path = path_join(arena, folder, name)});
    StringMap planned = {0};
    for (size_t index = 0; index < game->languages.count && !arena->failed; index++) {
        const LanguageFile *language = &game->languages.items[index];
        if (!string_map_get(&planned, language->path) &&
            string_map_put(arena, &planned, language->path, job)) {
            LIST_ADD(arena, &job->updates, (Update){.language = language->code, .path = language->path});
        }
    }
    return !arena->failed;
}

static bool merge(const Job *job, Update *update, Bytes old, Buffer *bytes) {
    Arena arena = {.sink = job->diagnostics.sink};
    Translations translations;
    bool is_read = translations_read(&arena, update->path, update->language ? old : (Bytes){0}, &translations,
                                     &job->diagnostics);
    if (is_read) {
        template_merge(&arena, &job->game->texts, job->game->project_name, update->language, &translations);
    }
    bool is_merged = is_read && !arena.failed;
    if (is_merged) {
        update->progress = template_progress(&arena, &job->game->texts, &translations.po);
        Buffer text = {0};
        po_write(&text, &translations.po);
        source_encode(bytes, buffer_bytes(&text), translations.style);
        bytes->failed |= text.failed;
        buffer_free(&text);
    }
    arena_free(&arena);
    return is_merged && buffer_check(bytes, &job->diagnostics);
}

/* The file is read under its lock, so that no other run's work comes between reading and replacing it. */
static bool prepare(const Job *job, Update *update) {
    const Diagnostics *diagnostics = &job->diagnostics;
    Buffer old = {0};
    Buffer bytes = {0};
    bool is_ready = file_writer_open(&update->writer, update->path, diagnostics) &&
                    (!os_exists(update->path) ||
                     source_read_bytes(update->path, TROG_MAX_PO_BYTES, (Span){0}, &old, diagnostics)) &&
                    merge(job, update, buffer_bytes(&old), &bytes);
    update->changes = is_ready && !bytes_equal(buffer_bytes(&old), buffer_bytes(&bytes));
    if (update->changes) {
        is_ready = file_writer_write(&update->writer, buffer_bytes(&bytes), diagnostics) &&
                   file_writer_flush(&update->writer, diagnostics);
    }
    buffer_free(&old);
    buffer_free(&bytes);
    return is_ready;
}

static void describe(const Job *job, const Update *update) {
    const char *verb = update->changes ? "wrote" : "up to date:";
    size_t count = job->game->texts.entries.count;
    if (update->language) {
        command_say(job->invocation, "%s %s (%zu translated, %zu fuzzy, %zu untranslated)", verb,
                    update->path, update->progress.translated, update->progress.fuzzy,
                    update->progress.untranslated);
    } else {
        command_say(job->invocation, "%s %s (%zu text%s)", verb, update->path, count, count == 1 ? "" : "s");
    }
}

static bool update_files(Job *job) {
    bool is_ready = true;
    for (size_t index = 0; index < job->updates.count; index++) {
        is_ready &= prepare(job, &job->updates.items[index]);
    }
    for (size_t index = 0; index < job->updates.count; index++) {
        Update *update = &job->updates.items[index];
        is_ready = is_ready && (!update->changes || file_writer_commit(&update->writer, &job->diagnostics));
        if (is_ready) {
            describe(job, update);
        }
        file_writer_close(&update->writer);
    }
    return is_ready;
}

static ExitStatus run(Invocation *invocation) {
    CompileResult game = {0};
    Job job = {invocation, invocation->diagnostics, .game = &game};
    job.diagnostics.code = CODE_D2;
    const char *project = locate_project(invocation->arena, command_operand(invocation, 0), &job.diagnostics);
    bool succeeded = project && gather(&job, project, &game) && plan_updates(&job) && update_files(&job);
    compile_result_free(&game);
    return command_result(invocation, succeeded);
}

const Command command_strings = {
    .name = "strings",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "gather the text to translate",
    .description =
        "Finds the captions, and the strings, vars and data cells that reach game.text. Writes them to "
        "NAME.pot, "
        "beside the first language's PO file or else in Text, and brings each language's PO file up to date, "
        "making it if need be. Translations and comments are kept: one whose text has gone becomes obsolete, "
        "and one whose text has been reworded becomes fuzzy. If any file has a fault, none is changed.",
    .run = run,
};
