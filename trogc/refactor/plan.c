/* Edits: spelling a name in each format, and applying edits to a file's bytes. */
#include "trogc/refactor/plan.h"

#include <string.h>

#include "base/encodings.h"
#include "base/sort.h"
#include "base/version.h"
#include "formats/rules/refactor.h"
#include "formats/text/lexer.h"
#include "trogc/data/data.h"
#include "trogc/symbols/script_names.h"

#define UTF8_BOM "\xef\xbb\xbf"

/* Frees the buffer. */
static const char *keep_text(Plan *plan, Buffer *text) {
    const char *kept = arena_string(plan->arena, buffer_text(text));
    plan->arena->failed |= text->failed;
    buffer_free(text);
    return kept ? kept : "";
}

void plan_report(Plan *plan, const Rule *rule, const Occurrence *place, const char *hint, const char *format,
                 ...) {
    rule = rule == &rule_cannot_change && plan->is_forced ? &rule_not_followed : rule;
    plan->is_refused |= rule->class == RULE_ERROR;
    Report report = {.rule = rule, .hint = hint};
    if (place) {
        const char *key = arena_format(plan->arena, "%s %u %s", rule->slug, place->offset, place->file->path);
        if (!key || string_map_get(&plan->reported, key) ||
            !string_map_put(plan->arena, &plan->reported, key, plan)) {
            return;
        }
        report.span = place->length > 0 ? occurrence_span(place) : (Span){0};
        report.path = report.span.file ? NULL : place->file->path;
    }
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    diagnose_report(plan->diagnostics, &report, "%s", keep_text(plan, &message));
}

void plan_check_files(Plan *plan) {
    for (size_t index = 0; index < plan->symbols->files.count; index++) {
        const ProjectFile *file = plan->symbols->files.items[index];
        bool is_faulty = file->format == FORMAT_SOURCE
                             ? !file->document || file->document->damaged
                             : file->format == FORMAT_SCRIPT && (!file->tree || file->tree->faults.count > 0);
        if (is_faulty) {
            plan_report(plan, file->in_build ? &rule_cannot_change : &rule_not_followed,
                        &(Occurrence){.file = file}, "`trogc validate` on this file shows the fault",
                        "this file cannot be read whole, so it may hold more references");
        }
    }
}

void plan_edit(Plan *plan, const ProjectFile *file, size_t offset, size_t length, const char *text) {
    if (file->document && file->document->version < TROG_SOURCE_VERSION) {
        plan_report(plan, &rule_cannot_change, &(Occurrence){.file = file}, "run `trogc upgrade` first",
                    "this file must change, but is of an older version");
    } else if (text) {
        LIST_ADD(plan->arena, &plan->edits, (Edit){file, (uint32_t)offset, (uint32_t)length, text});
    }
}

const char *plan_quote(Plan *plan, const char *text) {
    Buffer quoted = {0};
    lexer_write_string(&quoted, text);
    return keep_text(plan, &quoted);
}

/* Puts `quote` around the text, and the second of each pair in place of the first. */
static const char *escape(Plan *plan, const char *text, char quote, const char *const (*escapes)[2],
                          size_t count) {
    Buffer escaped = {0};
    buffer_append_char(&escaped, quote);
    for (const char *at = text; *at; at++) {
        size_t index = 0;
        while (index < count && escapes[index][0][0] != *at) {
            index++;
        }
        buffer_append(&escaped, index < count ? escapes[index][1] : at,
                      index < count ? strlen(escapes[index][1]) : 1);
    }
    buffer_append_char(&escaped, quote);
    return keep_text(plan, &escaped);
}

static const char *lua_string(Plan *plan, const char *text, char quote) {
    const char *const escapes[][2] = {{"\\", "\\\\"},
                                      {quote == '"' ? "\"" : "'", quote == '"' ? "\\\"" : "\\'"}};
    return escape(plan, text, quote, escapes, COUNT_OF(escapes));
}

static const char *foreign_string(Plan *plan, const Occurrence *occurrence, const char *text) {
    static const char *const xml[][2] = {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
    static const char *const json[][2] = {{"\\", "\\\\"}, {"\"", "\\\""}, {"/", "\\/"}};
    const char *source = occurrence->file->source->text;
    bool escapes_slashes = os_find_bytes(source + occurrence->offset, occurrence->length, "\\/", 2);
    return source[strspn(source, " \t\n")] == '<' ? escape(plan, text, '"', xml, COUNT_OF(xml))
                                                  : escape(plan, text, '"', json, escapes_slashes ? 3 : 2);
}

static const char *input_word(Plan *plan, const Occurrence *occurrence, const char *name) {
    static const char *const escapes[][2] = {{"\"", "\"\""}};
    const char *old = occurrence->file->source->text + occurrence->offset;
    bool is_bare = lexer_is_word(name) && !memchr(old, '"', occurrence->length);
    const char *sign = old[*old == '"'] == '+' ? "+" : old[*old == '"'] == '-' ? "-" : "";
    return arena_format(plan->arena, "%s%s", occurrence->kind == SYMBOL_ACTION ? sign : "",
                        is_bare ? name : escape(plan, name, '"', escapes, COUNT_OF(escapes)));
}

static const char *data_cell(Plan *plan, const Occurrence *occurrence, const char *text) {
    static const char *const escapes[][2] = {{"\"", "\"\""}};
    DataForm form = data_form_of(occurrence->file->path);
    if (form == DATA_FORM_JSON) {
        return foreign_string(plan, occurrence, text);
    }
    bool is_bare = occurrence->file->source->text[occurrence->offset] != '"' && lexer_is_word(text);
    return form == DATA_FORM_LINES || is_bare ? text : escape(plan, text, '"', escapes, COUNT_OF(escapes));
}

static uint32_t token_offset(const ProjectFile *file, size_t index) {
    Span span = file->tree->tokens.tokens.items[index].span;
    return project_file_offset(file, span.line, span.column);
}

/* Turns `a.name` into `a["new name"]`, and likewise in a constructor and a function statement. */
static void bracket_key(Plan *plan, const Occurrence *occurrence, const char *name) {
    const ProjectFile *file = occurrence->file;
    const LuaNode *key = occurrence->node;
    const LuaNode *index = key->parent;
    bool is_pair = index->kind == LUA_PAIR;
    if (key->kind != LUA_KEY ||
        (!is_pair && file->tree->tokens.tokens.items[key->first - 1].text[0] != '.')) {
        plan_report(plan, &rule_unfit_name, occurrence, NULL, "'%s' is not a name that Lua takes here", name);
        return;
    }
    const LuaNode *whole = index;
    while (whole->parent->kind == LUA_INDEX && whole->parent->child == whole) {
        whole = whole->parent;
    }
    bool heads_function = whole->parent->kind == LUA_FUNCTION_STATEMENT && lua_is_target(whole);
    if (heads_function && whole != index) {
        plan_report(plan, &rule_unfit_name, occurrence, NULL, "'%s' is not a name that Lua takes here", name);
        return;
    }
    if (heads_function) {
        uint32_t start = token_offset(file, index->parent->first);
        plan_edit(plan, file, start, token_offset(file, index->first) - start, "");
    }
    if (!is_pair) {
        plan_edit(plan, file, token_offset(file, key->first - 1), 1, "");
    }
    plan_edit(plan, file, occurrence->offset, occurrence->length,
              arena_format(plan->arena, "[%s]%s", lua_string(plan, name, '"'),
                           heads_function ? " = function" : ""));
}

void plan_respell(Plan *plan, const Occurrence *occurrence, const char *name) {
    const ProjectFile *file = occurrence->file;
    if (occurrence->is_implied && file->document && file->document->version < TROG_SOURCE_VERSION) {
        plan_edit(plan, file, 0, 0, NULL);
        return;
    }
    if (occurrence->is_implied) {
        bool is_foreign = file->format == FORMAT_FOREIGN;
        plan_report(plan, &rule_cannot_change, occurrence,
                    is_foreign ? "rename it in the program that made this file, and then run this again"
                               : "write the name out in full, or use --force and then change this by hand",
                    is_foreign ? "this linked file names the %s '%s'" : "the %s '%s' is not spelt out here",
                    symbol_kind_word(occurrence->kind), occurrence->name);
        return;
    }
    char first = file->source->text[occurrence->offset];
    const char *text = name;
    if (file->format == FORMAT_SOURCE) {
        text = first != '"' && lexer_is_word(name) ? name : plan_quote(plan, name);
    } else if (file->format == FORMAT_INPUT) {
        text = input_word(plan, occurrence, name);
    } else if (file->format == FORMAT_DATA) {
        text = data_cell(plan, occurrence, name);
    } else if (file->format == FORMAT_FOREIGN) {
        text = foreign_string(plan, occurrence, name);
    } else if (occurrence->node->kind == LUA_STRING) {
        text = lua_string(plan, name, first == '\'' ? '\'' : '"');
    } else if (!script_is_identifier(name)) {
        bracket_key(plan, occurrence, name);
        return;
    }
    plan_edit(plan, file, occurrence->offset, occurrence->length, text);
}

void plan_add_entry(Plan *plan, const ProjectFile *file, const TextEntry *previous, const char *text) {
    if (!text || !file->source) {
        plan_edit(plan, file, 0, 0, NULL);
        return;
    }
    bool is_first = previous == file->document->root;
    Span span = text_key_span(previous);
    TextValues values = text_values(previous);
    for (TextValue value; text_next_value(&values, &value);) {
        span = text_span_of(previous, value);
    }
    const char *source = file->source->text;
    const char *end = source + project_file_offset(file, span.line, span.column + span.length);
    char next = end[strspn(end, " \t")];
    if (next != '\n' && next != '#' && next != '\0') {
        plan_edit(plan, file, (size_t)(end - source), 0, arena_format(plan->arena, "; %s", text));
        return;
    }
    end += strcspn(end, "\n");
    end += is_first && string_starts_with(end, "\n\n");
    plan_edit(plan, file, (size_t)(end - source), 0, arena_format(plan->arena, "\n%s", text));
}

static int compare_edits(const void *first, const void *second) {
    const Edit *one = first;
    const Edit *other = second;
    return one->file != other->file ? strcmp(one->file->path, other->file->path)
                                    : (one->offset > other->offset) - (one->offset < other->offset);
}

/* A place that names several symbols is edited once for each. */
static void merge_edits(Plan *plan) {
    sort_stably(plan->edits.items, plan->edits.count, sizeof(Edit), compare_edits);
    size_t kept = 0;
    for (size_t index = 0; index < plan->edits.count; index++) {
        Edit edit = plan->edits.items[index];
        const Edit *last = kept > 0 ? &plan->edits.items[kept - 1] : NULL;
        if (!last || last->file != edit.file || last->offset + last->length <= edit.offset) {
            plan->edits.items[kept++] = edit;
        } else if (!string_equal(last->text, edit.text)) {
            plan_report(plan, &rule_cannot_change,
                        &(Occurrence){.file = edit.file, .offset = edit.offset, .length = edit.length}, NULL,
                        "this would have to become both %s and %s", last->text, edit.text);
        }
    }
    plan->edits.count = kept;
}

/* Moves through stored text, whose line ends may be of any mixture, by so many bytes of its source. */
static const char *skip_stored(const char *stored, size_t count) {
    for (; count > 0; count--) {
        size_t returns = *stored == '\r' ? strspn(stored, "\r") : 0;
        stored += returns > 0 && stored[returns] == '\n' ? returns + 1 : 1;
    }
    return stored;
}

static void splice(Buffer *result, const char *stored, const Rewrite *rewrite) {
    const char *at = stored;
    while (string_starts_with(at, UTF8_BOM)) {
        at += strlen(UTF8_BOM);
    }
    size_t offset = 0;
    for (const Edit *edit = rewrite->edits; edit < rewrite->edits + rewrite->count; edit++) {
        at = skip_stored(at, edit->offset - offset);
        buffer_append(result, stored, (size_t)(at - stored));
        source_encode(result, bytes_of_text(edit->text), (TextStyle){.crlf = rewrite->file->style.crlf});
        stored = at = skip_stored(at, edit->length);
        offset = edit->offset + edit->length;
    }
    buffer_append_text(result, stored);
}

static Bytes rewritten_bytes(Plan *plan, const Rewrite *rewrite) {
    const ProjectFile *file = rewrite->file;
    bool is_big_endian = file->style.encoding == ENCODING_UTF16_BIG;
    bool is_utf16 = is_big_endian || file->style.encoding == ENCODING_UTF16_LITTLE;
    Buffer stored = {0};
    Buffer spliced = {0};
    if (is_utf16) {
        utf8_from_utf16(&stored, file->bytes, is_big_endian);
    } else {
        buffer_append(&stored, file->bytes.data, file->bytes.size);
    }
    const char *text = buffer_text(&stored);
    if (!stored.failed) {
        splice(&spliced, text, rewrite);
    }
    if (is_utf16) {
        stored.size = 0;
        utf16_from_utf8(&stored, buffer_bytes(&spliced), is_big_endian);
    }
    Bytes bytes = buffer_bytes(is_utf16 ? &stored : &spliced);
    bytes.data = arena_copy(plan->arena, bytes.data, bytes.size);
    plan->arena->failed |= stored.failed || spliced.failed;
    buffer_free(&stored);
    buffer_free(&spliced);
    return bytes;
}

bool plan_finish(Plan *plan) {
    merge_edits(plan);
    for (size_t index = 0; index < plan->edits.count && !plan->is_refused;) {
        Rewrite rewrite = {plan->edits.items[index].file, &plan->edits.items[index], .count = 0};
        for (; index < plan->edits.count && plan->edits.items[index].file == rewrite.file; index++) {
            rewrite.count++;
        }
        rewrite.bytes = rewritten_bytes(plan, &rewrite);
        LIST_ADD(plan->arena, &plan->rewrites, rewrite);
    }
    return plan->arena->failed ? diagnose_out_of_memory(plan->diagnostics) : !plan->is_refused;
}
