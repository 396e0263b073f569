/* The parser. After a fault it marks the entry, skips to its end and goes on, so that one run shows every
 * fault and none twice. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/rules/text.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"
#include "formats/text/pieces.h"

/* A file with more faults than this is not a source file at all. */
#define MOST_FAULTS 200
#define LONGEST_QUOTATION 40
#define FEW_VALUES 4

typedef struct {
    Arena *arena;
    const SourceFile *source;
    const Diagnostics *diagnostics;
    const char *at;
    const char *end;
    const char *stop; /* no entry is begun here or beyond */
    const char *line_start;
    uint32_t line;
    size_t fault_count;
    size_t unclosed_count;
    size_t braces_to_guess; /* how many blocks indentation may close: see text_parse_recovering */
    bool nesting_in_doubt;
    bool stopped;
} Parser;

static Span span_here(const Parser *parser, const char *at, size_t length) {
    if (at < parser->line_start) {
        return span_at_offset(parser->source, (size_t)(at - parser->source->text), length);
    }
    return (Span){parser->source, parser->line, (uint32_t)(at - parser->line_start) + 1, (uint32_t)length};
}

static bool fault(Parser *parser, const Rule *rule, Span span, const char *message, const char *hint) {
    if (++parser->fault_count >= MOST_FAULTS) {
        parser->stopped = true;
        hint = "there are too many faults to go on reading this file";
    }
    return diagnose_report(parser->diagnostics, &(Report){.rule = rule, .span = span, .hint = hint}, "%s",
                           message ? message : "syntax error");
}

static bool unexpected(Parser *parser, const char *message, const char *hint) {
    size_t length = (size_t)(lexer_skip_word(parser->at, parser->end) - parser->at);
    return fault(parser, &rule_unexpected_token, span_here(parser, parser->at, length ? length : 1), message,
                 hint);
}

/* Moves to `to`, which may be on a later line. */
static void advance(Parser *parser, const char *to) {
    for (; parser->at < to; parser->at++) {
        if (*parser->at == '\n') {
            parser->line++;
            parser->line_start = parser->at + 1;
        }
    }
}

static void skip_blanks(Parser *parser) {
    while (lexer_class(*parser->at) == CHAR_BLANK) {
        parser->at++;
    }
}

static void skip_trivia(Parser *parser, bool semicolons_too) {
    for (;;) {
        skip_blanks(parser);
        if (*parser->at == '#') {
            parser->at = lexer_skip_line(parser->at, parser->end);
        } else if (*parser->at == '\n' || (semicolons_too && *parser->at == ';')) {
            advance(parser, parser->at + 1);
        } else {
            return;
        }
    }
}

static bool at_entry_end(const Parser *parser) {
    char next = *parser->at;
    return parser->at == parser->end || next == '\n' || next == ';' || next == '}' || next == '#';
}

static bool at_token(const Parser *parser) {
    return parser->at < parser->end && (lexer_class(*parser->at) == CHAR_PLAIN || *parser->at == '"');
}

static bool check_unusual_word(Parser *parser, const char *start, const char *end) {
    if (*start == '\'') {
        return fault(parser, &rule_wrong_quotes, span_here(parser, start, 1),
                     "single quotes do not make a string", "use straight double quotes: \"text\"");
    }
    for (const char *at = start; at < end; at++) {
        const LookAlike *found = lexer_look_alike(at, end);
        if (!found) {
            continue;
        }
        Span span = span_here(parser, at, strlen(found->bytes));
        if (found->is_quote) {
            return fault(parser, &rule_wrong_quotes, span,
                         arena_format(parser->arena, "%s is %s, which does not make a string", found->bytes,
                                      found->name),
                         "use straight double quotes: \"text\"");
        }
        return fault(parser, &rule_invisible_character, span,
                     arena_format(parser->arena, "this is %s", found->name),
                     "delete it, or type an ordinary space in its place");
    }
    return true;
}

static bool report_unclosed_string(Parser *parser, bool is_long) {
    Span span = span_here(parser, parser->at, is_long ? 3 : 1);
    const char *line_end = lexer_skip_line(parser->at, parser->end);
    const char *hint = "add the closing \"; a string over several lines goes in \"\"\"triple quotes\"\"\"";
    if (is_long) {
        parser->stopped = true;
        hint = "close it with \"\"\"; a quote just before those is written \"\"";
    }
    for (const char *at = parser->at; !is_long && at < line_end; at++) {
        const LookAlike *found = lexer_look_alike(at, line_end);
        if (found && found->is_quote) {
            return fault(parser, &rule_wrong_quotes, span_here(parser, at, strlen(found->bytes)),
                         arena_format(parser->arena, "%s is %s, which does not close a string", found->bytes,
                                      found->name),
                         "use straight double quotes: \"text\"");
        }
    }
    if (parser->at > parser->line_start && parser->at[-1] == '\\') {
        hint = "there are no backslash escapes; write \"\" for a quote";
    }
    return fault(parser, &rule_unclosed_string, span, "this string is never closed", hint);
}

static bool parse_string(Parser *parser) {
    bool is_long = false;
    const char *after = lexer_skip_string(parser->at, parser->end, &is_long);
    if (!after) {
        return report_unclosed_string(parser, is_long);
    }
    advance(parser, after);
    if (after < parser->end && lexer_class(*after) == CHAR_PLAIN && !lexer_look_alike(after, parser->end)) {
        return unexpected(parser, "text follows the end of a string",
                          after[-2] == '\\' ? "there are no backslash escapes; write \"\" for a quote"
                                            : "close each string, and write \"\" for a quote inside one");
    }
    return true;
}

static inline bool parse_token(Parser *parser) {
    const char *start = parser->at;
    if (*start == '"') {
        return parse_string(parser);
    }
    const char *at = start;
    uint8_t all_bits = 0;
    while (at < parser->end && lexer_class(*at) == CHAR_PLAIN) {
        all_bits |= (uint8_t)*at++;
    }
    parser->at = at;
    return ((all_bits & 0x80) == 0 && *start != '\'') || check_unusual_word(parser, start, at);
}

static bool report_missing_value(Parser *parser, const TextEntry *entry) {
    size_t digits = *parser->at == '#' ? strspn(parser->at + 1, "0123456789abcdefABCDEF") : 0;
    if (digits == 3 || digits == 6 || digits == 8) {
        const char *colour = parser->at;
        parser->at += digits + 1;
        return fault(parser, &rule_unquoted_colour, span_here(parser, colour, digits + 1),
                     "a colour needs quotes, because # starts a comment",
                     arena_format(parser->arena, "write \"%.*s\"", (int)digits + 1, colour));
    }
    int length = entry->key_length > LONGEST_QUOTATION ? LONGEST_QUOTATION : (int)entry->key_length;
    return fault(parser, &rule_missing_value, text_key_span(entry),
                 arena_format(parser->arena, "'%.*s' has no value", length, entry->head),
                 "the value goes on the same line as the '='");
}

/* Skips to the last of a run of plain cells. The C library does this many bytes at a time. */
static void skip_plain_cells(Parser *parser) {
    size_t length = strspn(parser->at, "0123456789 *hvd");
    while (length > 0 && parser->at[length - 1] == ' ') {
        length--;
    }
    while (length > 0 && parser->at[length - 1] != ' ') {
        length--;
    }
    parser->at += length;
}

/* values = value ([","] value)*; a comma at the end of a line continues them. */
static bool parse_values(Parser *parser, TextEntry *entry) {
    skip_blanks(parser);
    entry->form = FORM_VALUES;
    entry->body = parser->at;
    entry->head_length = (uint32_t)(parser->at - entry->head);
    if (at_entry_end(parser)) {
        return report_missing_value(parser, entry);
    }
    const char *last_end = parser->at;
    for (size_t count = 0; at_token(parser); count++) {
        if (count >= FEW_VALUES) {
            skip_plain_cells(parser);
        }
        if (!parse_token(parser)) {
            return false;
        }
        last_end = parser->at;
        skip_blanks(parser);
        if (*parser->at == ',') {
            last_end = ++parser->at;
            Parser ahead = *parser;
            skip_trivia(&ahead, false);
            if (at_token(&ahead)) {
                *parser = ahead;
            }
            skip_blanks(parser);
        }
    }
    if (*parser->at == '=' && last_end > entry->body) {
        return unexpected(parser, "a second '=' in one entry",
                          parser->line > entry->line
                              ? "a comma at the end of a line continues the values; remove it"
                              : "separate entries with ';' or a line end");
    }
    if (!at_entry_end(parser)) {
        return unexpected(parser, arena_format(parser->arena, "expected a value, found '%c'", *parser->at),
                          *parser->at == '{' ? "a block has no '=': key { ... }" : NULL);
    }
    parser->at = last_end;
    entry->body_length = (uint32_t)(last_end - entry->body);
    return true;
}

/* Everything of an entry but its block. */
static bool parse_head(Parser *parser, TextEntry *entry) {
    if (lexer_class(*parser->at) != CHAR_PLAIN) {
        return unexpected(
            parser, arena_format(parser->arena, "expected a key, found '%c'", *parser->at),
            *parser->at == '"' ? "to continue values on the next line, end this one's with a comma" : NULL);
    }
    if (!strncmp(parser->at, "//", 2) || !strncmp(parser->at, "--", 2) || !strncmp(parser->at, "/*", 2)) {
        unexpected(parser, "this does not start a comment", "comments start with #");
        parser->at = lexer_skip_line(parser->at, parser->end);
        return false;
    }
    bool is_sound = parse_token(parser);
    entry->key_length = entry->span_length = entry->head_length = (uint32_t)(parser->at - entry->head);
    skip_blanks(parser);
    if (is_sound && at_token(parser)) {
        is_sound = parse_token(parser);
        entry->head_length = (uint32_t)(parser->at - entry->head);
        skip_blanks(parser);
    }
    if (!is_sound) {
        return false;
    }
    if (*parser->at == '=') {
        parser->at++;
        return parse_values(parser, entry);
    }
    const char *brace = parser->at + strspn(parser->at, " \t\n");
    if (*brace == '{') {
        advance(parser, brace);
    } else if (at_entry_end(parser)) {
        parser->at = entry->head + entry->head_length;
    } else {
        return unexpected(parser, "expected '=' or '{'",
                          "write `key = values` or `key label { ... }`; a label with spaces needs quotes");
    }
    return true;
}

/* After a fault quotes cannot be trusted, so only the entry's end or the start of its block is looked for. */
static void skip_broken_entry(Parser *parser) {
    const char *start = parser->at;
    while (parser->at < parser->end && !strchr("\n;{}", *parser->at)) {
        bool is_comment =
            *parser->at == '#' && parser->at > start && lexer_class(parser->at[-1]) == CHAR_BLANK;
        parser->at = is_comment ? lexer_skip_line(parser->at, parser->end) : parser->at + 1;
    }
}

static bool indentation_closes(const Parser *parser, const TextEntry *block) {
    if (parser->braces_to_guess == 0 || !block->parent ||
        lexer_skip_blanks(parser->line_start, parser->end) != parser->at) {
        return false;
    }
    uint32_t column = (uint32_t)(parser->at - parser->line_start) + 1;
    return *parser->at == '}' ? column < block->column : column <= block->column;
}

static void report_unclosed_block(Parser *parser, const TextEntry *block) {
    parser->nesting_in_doubt = true;
    parser->unclosed_count++;
    parser->braces_to_guess -= parser->braces_to_guess > 0;
    if (!(block->flags & ENTRY_IS_BROKEN)) {
        fault(parser, &rule_unclosed_block, span_here(parser, block->head + block->head_length - 1, 1),
              "this '{' is never closed", "add a '}' where the block ends");
    }
}

static void parse_children(Parser *parser, TextEntry *block, int depth);

/* entry = key [label] "=" values | key [label] ["{" entry* "}"] */
static void parse_entry(Parser *parser, TextEntry *parent, const char *lead, int depth) {
    TextEntry *entry = arena_allocate(parser->arena, 1, sizeof *entry);
    if (!entry) {
        parser->stopped = true;
        return;
    }
    entry->parent = parent;
    entry->file = parser->source;
    entry->lead = lead;
    entry->lead_length = (uint32_t)(parser->at - lead);
    entry->head = parser->at;
    entry->line = parser->line;
    entry->column = (uint32_t)(parser->at - parser->line_start) + 1;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = entry;
    parent->last_child = entry;
    if (!parse_head(parser, entry)) {
        entry->flags |= ENTRY_IS_BROKEN;
        skip_broken_entry(parser);
    }
    if (*parser->at != '{' || parser->stopped) {
        return;
    }
    if (depth >= TROG_MAX_NESTING) {
        fault(parser, &rule_nesting_too_deep, span_here(parser, parser->at, 1),
              arena_format(parser->arena, "blocks are nested more than %d deep", TROG_MAX_NESTING), NULL);
        parser->stopped = true;
        return;
    }
    entry->form = FORM_BLOCK;
    entry->head_length = (uint32_t)(++parser->at - entry->head);
    parse_children(parser, entry, depth + 1);
}

static void parse_children(Parser *parser, TextEntry *block, int depth) {
    while (!parser->stopped) {
        const char *lead = parser->at;
        skip_trivia(parser, true);
        block->body = lead;
        block->body_length = (uint32_t)(parser->at - lead);
        if (parser->at >= parser->stop || indentation_closes(parser, block)) {
            if (block->parent) {
                report_unclosed_block(parser, block);
            }
            return;
        }
        if (*parser->at != '}') {
            parse_entry(parser, block, lead, depth);
        } else if (block->parent) {
            parser->at++;
            return;
        } else {
            parser->nesting_in_doubt = true;
            unexpected(parser, "this '}' closes nothing", "remove it, or add the '{' that it belongs to");
            parser->at++;
        }
    }
}

static TextValue parse_header_word(Parser *parser) {
    skip_blanks(parser);
    const char *start = parser->at;
    parser->at = lexer_skip_word(start, parser->end);
    return (TextValue){.text = start, .length = (size_t)(parser->at - start)};
}

static bool word_is(TextValue word, const char *wanted) {
    return text_key_is(&(TextEntry){.head = word.text, .key_length = (uint32_t)word.length}, wanted);
}

/* header = "troglodyte" kind version */
static bool parse_header(Parser *parser, TextDocument *document) {
    TextEntry *root = document->root;
    root->lead = parser->at;
    skip_trivia(parser, false);
    root->lead_length = (uint32_t)(parser->at - root->lead);
    root->head = parser->at;
    Span span =
        span_here(parser, parser->at, (size_t)(lexer_skip_line(parser->at, parser->end) - parser->at));
    if (span.length && *parser->at != '\'' &&
        !check_unusual_word(parser, parser->at, parser->at + strcspn(parser->at, "#;\n"))) {
        return false;
    }
    bool has_magic = word_is(parse_header_word(parser), "troglodyte");
    TextValue kind = parse_header_word(parser);
    TextValue version_word = parse_header_word(parser);
    document->kind = FILE_OBJECT;
    while (document->kind < FILE_KIND_COUNT && !word_is(kind, text_kind_word(document->kind))) {
        document->kind++;
    }
    int64_t version = 0;
    bool has_version = number_parse_integer(version_word.text, version_word.length, &version);
    if (has_magic && has_version && version > TROG_SOURCE_VERSION) {
        return fault(parser, &rule_newer_version, span_here(parser, version_word.text, version_word.length),
                     arena_format(parser->arena,
                                  "this file is version %lld, and this program reads up to version %d",
                                  (long long)version, TROG_SOURCE_VERSION),
                     "update trogc");
    }
    if (!has_magic || document->kind == FILE_KIND_COUNT || version != TROG_SOURCE_VERSION) {
        return fault(parser, &rule_bad_header, span,
                     parser->source->size == 0 ? "the file is empty"
                                               : "the file does not start with a Troglodyte header",
                     "the first line is `troglodyte KIND 2`, where KIND is object, scene, level or project");
    }
    root->head_length = (uint32_t)(parser->at - root->head);
    root->flags = 0;
    text_set_span(root, (Span){span.file, span.line, span.column, root->head_length});
    return true;
}

bool text_parse_piece(Arena *arena, const SourceFile *source, size_t start, size_t stop, TextEntry *root) {
    Span place = span_at_offset(source, start, 0);
    Parser parser = {.arena = arena,
                     .source = source,
                     .diagnostics = UNHEARD,
                     .at = source->text + start,
                     .end = source->text + source->size,
                     .stop = source->text + stop,
                     .line_start = source->text + start - (place.column - 1),
                     .line = place.line};
    parse_children(&parser, root, 0);
    return parser.at == parser.stop && parser.fault_count == 0 && !parser.stopped;
}

static TextDocument *parse_document(Parser *parser, int thread_count) {
    parser->at = parser->line_start = parser->source->text;
    parser->end = parser->stop = parser->at + parser->source->size;
    parser->line = 1;
    TextDocument *document = text_new_document(parser->arena, FILE_OBJECT);
    if (!document || !parse_header(parser, document)) {
        return NULL;
    }
    document->source = parser->source;
    size_t start = (size_t)(parser->at - parser->source->text);
    if (thread_count <= 1 ||
        !text_parse_in_pieces(parser->arena, parser->source, start, document->root, thread_count)) {
        parse_children(parser, document->root, 0);
    }
    document->damaged = parser->fault_count > 0;
    document->nesting_in_doubt = parser->nesting_in_doubt;
    return parser->stopped ? NULL : document;
}

/* A missing "}" shows only at the end of the file, far from its place. So the first pass is silent, and if it
 * finds faults a second reports them, knowing how many blocks to close by their indentation. */
TextDocument *text_parse_recovering(Arena *arena, const SourceFile *source, int thread_count,
                                    const Diagnostics *diagnostics) {
    Parser first = {.arena = arena, .source = source, .diagnostics = UNHEARD};
    TextDocument *document = parse_document(&first, thread_count);
    if (first.fault_count == 0) {
        return document;
    }
    Parser second = {.arena = arena,
                     .source = source,
                     .diagnostics = diagnostics,
                     .braces_to_guess = first.unclosed_count};
    return parse_document(&second, 1);
}

TextDocument *text_parse(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics) {
    TextDocument *document = text_parse_recovering(arena, source, 1, diagnostics);
    return document && !document->damaged ? document : NULL;
}
