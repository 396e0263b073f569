/* Hover: the help of a key or of the API, or the lines that define a name. */
#include <string.h>

#include "base/path.h"
#include "trogc/lsp/navigation.h"
#include "trogc/script/definitions.h"
#include "trogc/symbols/script_names.h"
#include "trogc/symbols/source_names.h"

enum {
    MOST_DEFINITIONS = 4,
    MOST_COMMENT_LINES = 12,
    LONGEST_EXCERPT = 1200
};

/* The fence is longer than any run of backticks in the code, so the user's text stays text. */
static void write_code(Buffer *text, const char *language, const char *code) {
    size_t fence = strlen("```");
    for (const char *at = code ? strchr(code, '`') : NULL; at; at = strchr(at + strspn(at, "`"), '`')) {
        fence = strspn(at, "`") >= fence ? strspn(at, "`") + 1 : fence;
    }
    buffer_append_repeated(text, '`', fence);
    buffer_format(text, "%s\n%s\n", language, code ? code : "");
    buffer_append_repeated(text, '`', fence);
    buffer_append_char(text, '\n');
}

static const char *line_text(const ProjectFile *file, uint32_t line) {
    const char *start = file->source->text + project_file_offset(file, line, 1);
    return start + strspn(start, " \t");
}

/* Its line, with the comment above. */
static void write_definition(const Request *request, Buffer *text, const Occurrence *definition) {
    const ProjectFile *file = definition->file;
    const char *comment = file->format == FORMAT_SCRIPT ? "--" : "#";
    uint32_t line = file->format == FORMAT_FOREIGN ? 0 : occurrence_span(definition).line;
    uint32_t first = line;
    while (first > 1 && line - first < MOST_COMMENT_LINES &&
           string_starts_with(line_text(file, first - 1), comment)) {
        first--;
    }
    Buffer code = {0};
    const char *name = path_relative(request->arena, request->symbols->folder, file->path);
    buffer_format(&code, "%s %s", comment, name ? name : "");
    for (; line > 0 && first <= line; first++) {
        const char *start = line_text(file, first);
        size_t length = strcspn(start, "\n");
        size_t cut = utf8_valid_prefix(
            (Bytes){(const uint8_t *)start, length < LONGEST_EXCERPT ? length : LONGEST_EXCERPT});
        buffer_format(&code, "\n%.*s", (int)cut, start);
    }
    write_code(text, file->format == FORMAT_SCRIPT ? "lua" : "troglodyte", buffer_text(&code));
    buffer_free(&code);
}

static void describe_symbol(const Request *request, Buffer *text, const Occurrence *symbol) {
    if (symbol_is_file(symbol->kind)) {
        if (symbol->target) {
            write_code(text, "", path_relative(request->arena, request->symbols->folder, symbol->target));
        }
        return;
    }
    write_code(text, "", arena_format(request->arena, "%s %s", symbol_kind_word(symbol->kind), symbol->name));
    OccurrenceList definitions = navigation_definitions(request, symbol);
    for (size_t index = 0; index < definitions.count && index < MOST_DEFINITIONS; index++) {
        write_definition(request, text, definitions.items[index]);
    }
    if (definitions.count > MOST_DEFINITIONS) {
        buffer_format(text, "And %zu more.\n", definitions.count - MOST_DEFINITIONS);
    }
}

static void describe_member(Buffer *text, const ApiMember *member) {
    Buffer signature = {0};
    if (!string_equal(member->owner, "_G")) {
        buffer_format(&signature, "%s%c", member->owner, member->kind == API_METHOD ? ':' : '.');
    }
    buffer_append_text(&signature, member->name);
    if (member->help && script_api_is_called(member)) {
        buffer_append_char(&signature, '(');
        script_write_values(&signature, member->parameters);
        buffer_append_char(&signature, ')');
    }
    if (member->results.count > 0 && !script_api_value(member->results, API_LIBRARY)) {
        buffer_append_text(&signature, ": ");
        script_write_values(&signature, member->results);
    }
    write_code(text, "lua", buffer_text(&signature));
    buffer_append_text(text, member->help ? member->help : "Standard Lua.");
    buffer_free(&signature);
}

static const ApiMember *member_at(const Request *request, const Occurrence *symbol) {
    if (symbol) {
        return symbol->kind == SYMBOL_MEMBER ? script_api_find("handler", symbol->name) : NULL;
    }
    Span span = project_file_span(request->file, request->offset, 0);
    const LuaNode *node =
        request->file->tree ? lua_node_at(request->file->tree, span.line, span.column) : NULL;
    return node ? script_api_member(node) : NULL;
}

static const TextEntry *key_at(const TextEntry *block, Span place) {
    const TextEntry *last = NULL;
    for (const TextEntry *entry = text_first_child(block); entry; entry = text_next(entry)) {
        Span key = text_key_span(entry);
        if (key.line > place.line || (key.line == place.line && key.column > place.column)) {
            break;
        }
        last = entry;
    }
    Span key = text_key_span(last);
    bool is_on_key = key.line == place.line && place.column <= key.column + key.length;
    return !last || is_on_key ? last : key_at(last, place);
}

static void describe_key(const Request *request, Buffer *text) {
    const TextDocument *document = request->file->document;
    const TextEntry *entry = key_at(document->root, project_file_span(request->file, request->offset, 0));
    const Field *field = entry ? source_entry_field(document, entry) : NULL;
    if (!field) {
        return;
    }
    Buffer form = {0};
    buffer_format(&form, "%s%s", field->key, field->record ? "" : " = ");
    for (const char *const *choice = field->choices; choice && *choice; choice++) {
        buffer_format(&form, "%s%s", choice == field->choices ? "" : " | ", *choice);
    }
    if (!field->choices && !field->record) {
        buffer_append_text(&form, field_type_info(field->type)->form);
    }
    write_code(text, "", buffer_text(&form));
    buffer_format(text, "%s%s%s", field->record ? field->record->help : "", field->record ? " " : "",
                  field->help ? field->help : "");
    buffer_free(&form);
}

json_t *answer_hover(Request *request) {
    const Occurrence *symbol = symbols_at(request->symbols, request->file, request->offset);
    const ApiMember *member = member_at(request, symbol);
    Buffer text = {0};
    if (member) {
        describe_member(&text, member);
    } else if (symbol) {
        describe_symbol(request, &text, symbol);
    } else if (request->file->document) {
        describe_key(request, &text);
    }
    json_t *hover = text.size > 0 ? json_pack("{s{ssso}}", "contents", "kind", "markdown", "value",
                                              text_json(buffer_text(&text)))
                                  : NULL;
    buffer_free(&text);
    return hover;
}
