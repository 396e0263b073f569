/* The requests that change text: renaming, moving and formatting. The client makes the changes. */
#include "base/path.h"
#include "base/version.h"
#include "formats/document/document.h"
#include "trogc/lsp/request.h"
#include "trogc/project/locate.h"
#include "trogc/refactor/plan.h"

enum {
    MESSAGE_WARNING = 2,
    MOST_LISTED = 8
};

/* Hears what a plan reports. It may not move while it is open. */
typedef struct {
    DiagnosticList records;
    Diagnostics scope;
    Plan plan;
} Planning;

static void planning_open(Planning *planning, const Request *request, const Symbols *symbols) {
    diagnostic_list_init(&planning->records);
    planning->scope = diagnostic_list_scope(&planning->records, CODE_D2);
    planning->plan = (Plan){request->arena, symbols, .diagnostics = &planning->scope};
}

/* The remarks and warnings, or else the errors, a line each. NULL if there are none. */
static const char *planning_summary(const Planning *planning, bool errors) {
    const Plan *plan = &planning->plan;
    Buffer text = {0};
    for (size_t index = 0; !errors && index < plan->remarks.count; index++) {
        buffer_format(&text, "\n%s", plan->remarks.items[index]);
    }
    size_t count = 0;
    for (size_t index = 0; index < planning->records.count; index++) {
        const Diagnostic *record = &planning->records.items[index];
        if ((record->severity != SEVERITY_WARNING) != errors || ++count > MOST_LISTED) {
            continue;
        }
        buffer_append_char(&text, '\n');
        if (record->place.path) {
            buffer_format(&text, "%s:%u: ", path_name(record->place.path),
                          record->place.line ? record->place.line : 1);
        }
        buffer_append_text(&text, record->message);
    }
    if (count > MOST_LISTED) {
        buffer_format(&text, "\nand %zu more", count - MOST_LISTED);
    }
    const char *summary =
        text.size > 0 && !text.failed ? arena_string(plan->arena, buffer_text(&text) + 1) : NULL;
    buffer_free(&text);
    return summary;
}

/* Gives the plan's edits, and shows the user what it could not follow. */
static json_t *planning_close(Planning *planning, Request *request, bool succeeded) {
    const char *summary = planning_summary(planning, !succeeded);
    diagnostic_list_free(&planning->records);
    if (!succeeded) {
        request->refusal = summary ? summary : "out of memory";
        return NULL;
    }
    if (summary) {
        channel_notify(request->channel, "window/showMessage",
                       json_pack("{siso}", "type", MESSAGE_WARNING, "message", text_json(summary)));
    }
    json_t *changes = json_object();
    for (size_t number = 0; number < planning->plan.rewrites.count; number++) {
        const Rewrite *rewrite = &planning->plan.rewrites.items[number];
        json_t *edits =
            list_under(changes, lsp_workspace_uri(request->workspace, request->arena, rewrite->file->path));
        for (const Edit *edit = rewrite->edits; edit < rewrite->edits + rewrite->count; edit++) {
            json_array_append_new(edits, text_edit_json(edit->file, edit->offset, edit->length, edit->text));
        }
    }
    return json_pack("{so}", "changes", changes);
}

static const Occurrence *symbol_to_rename(Request *request) {
    const Occurrence *symbol = symbols_at(request->symbols, request->file, request->offset);
    if (!symbol || symbol_is_file(symbol->kind)) {
        request->refusal = symbol ? "this names a file: rename the file itself, or use `trogc move`"
                                  : "there is nothing here that can be renamed";
        return NULL;
    }
    return symbol;
}

json_t *answer_prepare_rename(Request *request) {
    const Occurrence *symbol = symbol_to_rename(request);
    if (!symbol) {
        return NULL;
    }
    char first = symbol->file->source->text[symbol->offset];
    size_t quote = (first == '"' || first == '\'') && symbol->length > 2 &&
                   request->offset > symbol->offset && request->offset < symbol->offset + symbol->length;
    return json_pack("{soso}", "range",
                     range_json(symbol->file, symbol->offset + quote, symbol->length - 2 * quote),
                     "placeholder", text_json(symbol->name));
}

json_t *answer_rename(Request *request) {
    const char *name = json_string_value(json_object_get(request->parameters, "newName"));
    const Occurrence *symbol = symbol_to_rename(request);
    if (!symbol) {
        return NULL;
    }
    Planning planning;
    planning_open(&planning, request, request->symbols);
    return planning_close(&planning, request, plan_rename(&planning.plan, symbol, name ? name : ""));
}

json_t *answer_will_rename_files(Request *request) {
    Arena *arena = request->arena;
    const json_t *files = json_object_get(request->parameters, "files");
    MoveList moves = {0};
    for (size_t index = 0; index < json_array_size(files); index++) {
        const json_t *file = json_array_get(files, index);
        Move move = {uri_to_path(arena, json_string_value(json_object_get(file, "oldUri"))),
                     uri_to_path(arena, json_string_value(json_object_get(file, "newUri")))};
        if (move.from && move.to) {
            LIST_ADD(arena, &moves, move);
        }
    }
    const char *project = moves.count > 0 ? locate_project_of(arena, moves.items[0].from) : NULL;
    SymbolOptions options = lsp_workspace_options(request->workspace, arena, project);
    options.lists_foreign_paths = true;
    Symbols *symbols = project ? symbols_open(options, UNHEARD) : NULL;
    if (!symbols) {
        return NULL;
    }
    Planning planning;
    planning_open(&planning, request, symbols);
    /* The client moves the files whatever the answer. */
    planning.plan.is_forced = true;
    json_t *edit = planning_close(&planning, request, plan_move(&planning.plan, moves));
    symbols_close(symbols);
    return edit;
}

/* As `trogc fmt`, which leaves scripts and faulty files alone. */
json_t *answer_formatting(Request *request) {
    const ProjectFile *file = request->file;
    const TextDocument *document = file->document;
    if (!document || document->damaged || document->version < TROG_SOURCE_VERSION ||
        !document_read(request->arena, document, UNHEARD)) {
        return NULL;
    }
    Buffer text = {0};
    text_write_canonical(&text, document);
    const char *formatted = buffer_text(&text);
    json_t *edits = json_array();
    if (!text.failed && !string_equal(formatted, file->source->text)) {
        json_array_append_new(edits, text_edit_json(file, 0, file->source->size, formatted));
    }
    buffer_free(&text);
    return edits;
}
