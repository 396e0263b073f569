/* The compiler's messages as the protocol's diagnostics, and their "did you mean" as a quick fix. */
#include <string.h>

#include "formats/text/lexer.h"
#include "trogc/lsp/request.h"
#include "trogc/symbols/script_names.h"

#define SUGGESTION "did you mean '"

enum {
    LONGEST_FIXED_MARK = 200,
    PROTOCOL_ERROR = 1,
    PROTOCOL_WARNING = 2
};

typedef struct {
    Workspace *workspace;
    Arena *arena;
    const Symbols *symbols;
    json_t *problems;
    StringMap seen;
} Finder;

typedef struct {
    const char *uri;
    const ProjectFile *file; /* NULL unless its text is known */
    size_t offset;
    size_t length;
} Mark;

static Mark mark_of(const Finder *finder, Place place) {
    const char *path = place.path ? os_absolute_path(finder->arena, place.path) : NULL;
    path = path ? path : finder->symbols->options.path;
    Mark mark = {lsp_workspace_uri(finder->workspace, finder->arena, path),
                 .file = symbols_file(finder->symbols, path)};
    if (!mark.file || !mark.file->source) {
        return (Mark){.uri = mark.uri};
    }
    uint32_t line = place.line > 0 ? place.line : 1;
    Bytes text = {(const uint8_t *)mark.file->source->text, project_file_offset(mark.file, line, UINT32_MAX)};
    mark.offset = project_file_offset(mark.file, line, 1);
    for (uint32_t column = 1; column < place.column && mark.offset < text.size; column++) {
        utf8_next(text, &mark.offset);
    }
    size_t rest = text.size - mark.offset;
    mark.length = place.mark_length > 0 && place.mark_length < rest ? place.mark_length : rest;
    return mark;
}

static json_t *range_of(Mark mark, Place place) {
    int line = place.line > 0 ? (int)place.line - 1 : 0;
    int column = place.column > 0 ? (int)place.column - 1 : 0;
    return mark.file ? range_json(mark.file, mark.offset, mark.length)
                     : json_pack("{s{sisi}s{sisi}}", "start", "line", line, "character", column, "end",
                                 "line", line, "character", column + (int)place.mark_length);
}

static bool is_boundary(char character) {
    return strchr("\"'/\\.: \t(),=[]{}", character) != NULL;
}

/* The mark may hold more than the slip, as a path holds a folder's name. So every run of its parts is held
 * against the suggestion. If there is a message, it must name the run. */
static json_t *fix_within(const Finder *finder, Mark mark, const char *suggestion, const char *message) {
    const char *text = mark.file->source->text + mark.offset;
    /* The compiler suggests a module's file, which `require` names without its extension. */
    if (mark.file->tree && string_ends_with(suggestion, ".lua") &&
        !os_find_bytes(text, mark.length, ".lua", 4)) {
        suggestion = script_module_name(finder->arena, suggestion, '.');
    }
    Suggester suggester = {.wanted = suggestion ? suggestion : ""};
    size_t best_start = 0;
    for (size_t start = 0; start < mark.length; start++) {
        bool starts_part = start == 0 || is_boundary(text[start - 1]);
        for (size_t end = mark.length; starts_part && end > start; end--) {
            bool is_run = (end == mark.length || is_boundary(text[end])) && !strchr("\"'", text[start]) &&
                          !strchr("\"'", text[end - 1]);
            const char *part = is_run ? arena_substring(finder->arena, text + start, end - start) : NULL;
            suggester_offer(&suggester, part);
            best_start = part && suggester.best == part ? start : best_start;
        }
    }
    if (!suggester.best || (message && !strstr(message, suggester.best))) {
        return NULL;
    }
    bool needs_quotes = mark.file->format == FORMAT_SOURCE && text[0] != '"' && !lexer_is_word(suggestion);
    const char *replacement = needs_quotes ? arena_format(finder->arena, "\"%s\"", suggestion) : suggestion;
    return json_pack(
        "{s{s[o]}}", "changes", mark.uri,
        text_edit_json(mark.file, mark.offset + best_start, strlen(suggester.best), replacement));
}

/* A name that came from elsewhere is misspelt at one of the notes. */
static json_t *fix_of(const Finder *finder, const Diagnostic *record) {
    const char *start = record->hint ? strstr(record->hint, SUGGESTION) : NULL;
    const char *end = start ? strstr(start, "'?") : NULL;
    start = start ? start + strlen(SUGGESTION) : NULL;
    const char *suggestion =
        end && end > start ? arena_substring(finder->arena, start, (size_t)(end - start)) : NULL;
    json_t *edit = NULL;
    for (size_t index = 0; suggestion && !edit && index <= record->note_count; index++) {
        Mark mark = mark_of(finder, index == 0 ? record->place : record->notes[index - 1].place);
        if (mark.file && mark.file->format != FORMAT_FOREIGN && mark.length <= LONGEST_FIXED_MARK) {
            edit = fix_within(finder, mark, suggestion, index == 0 ? NULL : record->message);
        }
    }
    return edit
               ? json_pack("{soso}", "title",
                           text_json(arena_format(finder->arena, "Change to '%s'", suggestion)), "edit", edit)
               : NULL;
}

static void add_problem(Finder *finder, const Diagnostic *record) {
    Arena *arena = finder->arena;
    Mark mark = mark_of(finder, record->place);
    const char *message = arena_format(arena, "%s%s%s", record->message, record->hint ? "\n" : "",
                                       record->hint ? record->hint : "");
    const char *key = arena_format(arena, "%s %u %u %s", mark.uri, record->place.line, record->place.column,
                                   record->message);
    if (!key || string_map_get(&finder->seen, key) || !string_map_put(arena, &finder->seen, key, finder)) {
        return;
    }
    json_t *notes = json_array();
    for (const DiagnosticNote *note = record->notes; note && note < record->notes + record->note_count;
         note++) {
        Mark other = mark_of(finder, note->place);
        json_array_append_new(notes,
                              json_pack("{s{ssso}so}", "location", "uri", other.uri, "range",
                                        range_of(other, note->place), "message", text_json(note->message)));
    }
    json_array_append_new(list_under(finder->problems, mark.uri),
                          json_pack("{sosisssssososo*}", "range", range_of(mark, record->place), "severity",
                                    record->severity == SEVERITY_WARNING ? PROTOCOL_WARNING : PROTOCOL_ERROR,
                                    "code", record->rule->slug, "source", "trogc", "message",
                                    text_json(message), "relatedInformation", notes, "data",
                                    fix_of(finder, record)));
}

static void add_problems(Finder *finder, const DiagnosticList *records) {
    for (size_t index = 0; index < records->count; index++) {
        add_problem(finder, &records->items[index]);
    }
}

/* For a file that its project does not use yet. */
static void check_alone(Finder *finder, const char *path) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = diagnostic_list_scope(&records, CODE_D2);
    SymbolOptions options = finder->symbols->options;
    CompileResult result;
    compile(&(CompileOptions){path, .overrides = options.overrides, .override_count = options.override_count},
            &result, &scope);
    add_problems(finder, &records);
    compile_result_free(&result);
    diagnostic_list_free(&records);
}

json_t *problems_find(Workspace *workspace, Arena *arena) {
    Finder finder = {workspace, arena, .problems = json_object()};
    for (size_t index = 0; index < workspace->documents.count; index++) {
        const Document *document = &workspace->documents.items[index];
        if (string_map_get(&finder.seen, document->root)) {
            continue;
        }
        string_map_put(arena, &finder.seen, document->root, &finder);
        finder.symbols = lsp_workspace_symbols(workspace, document->root);
        if (finder.symbols) {
            add_problems(&finder, &finder.symbols->records);
        }
        for (size_t other = index; finder.symbols && other < workspace->documents.count; other++) {
            const Document *each = &workspace->documents.items[other];
            if (string_equal(each->root, document->root) &&
                !string_list_has(finder.symbols->compiled.checked, each->path)) {
                check_alone(&finder, each->path);
            }
        }
    }
    return finder.problems;
}

json_t *answer_code_action(Request *request) {
    const ProjectFile *file = request->file;
    const json_t *wanted = json_object_get(request->parameters, "range");
    uint32_t start = offset_of_position(file, json_object_get(wanted, "start"));
    uint32_t end = offset_of_position(file, json_object_get(wanted, "end"));
    /* A fix is offered anywhere on its line. */
    start = project_file_offset(file, project_file_span(file, start, 0).line, 1);
    end = project_file_offset(file, project_file_span(file, end, 0).line, UINT32_MAX);
    const json_t *problems =
        json_object_get(request->problems, lsp_workspace_uri(request->workspace, request->arena, file->path));
    json_t *actions = json_array();
    for (size_t index = 0; index < json_array_size(problems); index++) {
        json_t *problem = json_array_get(problems, index);
        const json_t *fix = json_object_get(problem, "data");
        uint32_t offset =
            offset_of_position(file, json_object_get(json_object_get(problem, "range"), "start"));
        if (fix && start <= offset && offset <= end) {
            json_array_append_new(actions, json_pack("{sOsssbs[O]sO}", "title", json_object_get(fix, "title"),
                                                     "kind", "quickfix", "isPreferred", true, "diagnostics",
                                                     problem, "edit", json_object_get(fix, "edit")));
        }
    }
    return actions;
}
