/* Completion in source files. An entry that is being typed seldom parses, so the text before the cursor is
 * scanned for the blocks that are open and the entry that has begun. */
#include <string.h>

#include "base/version.h"
#include "formats/schema/file_kinds.h"
#include "formats/schema/keys.h"
#include "formats/schema/scene.h"
#include "formats/text/lexer.h"
#include "trogc/lsp/completion.h"
#include "trogc/symbols/source_names.h"

typedef struct {
    const RecordType *type; /* NULL within an unknown block */
    TextValue label;
} Block;

typedef struct {
    Arena *arena;
    Block blocks[TROG_MAX_NESTING + 1];
    size_t depth;
    bool has_header;
    /* Of the entry that has begun or, if none has, the last. */
    const Field *field;
    TextValue label;
    size_t word_count;
    bool has_equals;
    bool continues;  /* after a comma */
    TextValue typed; /* the word or string that the cursor is in */
} Scanner;

static void take_word(Scanner *scanner, TextValue word) {
    const RecordType *type = scanner->blocks[scanner->depth].type;
    if (scanner->word_count == 0) {
        const char *key = arena_substring(scanner->arena, word.text, word.length);
        const Field *field = type && key ? record_find_field(type, key) : NULL;
        scanner->field = field && source_field_is_key(field) ? field : NULL;
        scanner->label = (TextValue){0};
    } else if (!scanner->has_equals) {
        scanner->label = word;
    }
    scanner->word_count++;
    scanner->continues = false;
}

static void take_punctuation(Scanner *scanner, char mark) {
    if (mark == '=' || mark == ',') {
        scanner->has_equals |= mark == '=';
        scanner->continues = mark == ',';
        return;
    }
    if (mark == '\n' && scanner->continues) {
        return;
    }
    if (mark == '{' && scanner->depth < TROG_MAX_NESTING) {
        scanner->blocks[++scanner->depth] =
            (Block){scanner->field ? scanner->field->record : NULL, scanner->label};
    }
    scanner->depth -= mark == '}' && scanner->depth > 0;
    scanner->has_header |= scanner->word_count > 0;
    scanner->word_count = 0;
    scanner->has_equals = scanner->continues = false;
}

/* False if the cursor is in a comment, or just after a string. */
static bool scan(Scanner *scanner, const char *at, const char *cursor) {
    while (at < cursor) {
        bool is_long = false;
        const char *end = at + 1;
        if (*at == '#') {
            end = lexer_skip_line(at, cursor);
        } else if (*at == '"') {
            end = lexer_skip_string(at, cursor, &is_long);
        } else if (lexer_class(*at) == CHAR_PLAIN) {
            end = lexer_skip_word(at, cursor);
        }
        bool is_closed_string = *at == '"' && end;
        end = end ? end : (is_long ? cursor : lexer_skip_line(at, cursor));
        TextValue word = {at, (size_t)(end - at), is_closed_string};
        bool is_word = *at == '"' || lexer_class(*at) == CHAR_PLAIN;
        if (end == cursor && (is_word || *at == '#')) {
            scanner->typed = word;
            return is_word && !is_closed_string;
        }
        if (is_word) {
            take_word(scanner, word);
        } else if (*at != '#' && lexer_class(*at) != CHAR_BLANK) {
            take_punctuation(scanner, *at);
        }
        at = end;
    }
    return true;
}

static void offer_keys(Completer *completer, const RecordType *type) {
    for (size_t index = 0; index < type->field_count; index++) {
        const Field *field = &type->fields[index];
        if (source_field_is_key(field)) {
            completer_offer(completer, field->key, ITEM_PROPERTY,
                            field->record ? NULL : field_type_info(field->type)->form, field->help);
        }
    }
}

static void offer_uses(Completer *completer) {
    const Request *request = completer->request;
    const TextDocument *document = request->file->document;
    for (const TextEntry *entry = document ? text_first_child(document->root) : NULL; entry;
         entry = text_next(entry)) {
        if (text_key_is(entry, "use")) {
            completer_offer(completer, source_label(request->arena, entry), ITEM_VALUE,
                            source_value(request->arena, entry), NULL);
        }
    }
}

static void offer_names(Completer *completer, const Block *block, const RecordType *type,
                        const Field *field) {
    const Request *request = completer->request;
    SymbolKind kind = source_field_names(type, field);
    if (kind == SYMBOL_PATH) {
        completer_offer_paths(completer, field->role);
    } else if (type == &placement_type && kind == SYMBOL_TYPE) {
        offer_uses(completer);
    } else if (kind == SYMBOL_VAR && (type == &script_type || block->type == &placement_type)) {
        const char *placed = block->label.text ? text_value_string(request->arena, block->label) : NULL;
        const ProjectFile *owner =
            type == &script_type ? request->symbols->project
                                 : source_used_type(request->symbols, request->arena, request->file, placed);
        LIST_ADD(request->arena, &completer->scopes, owner);
        completer_offer_symbols(completer, kind);
    } else if (kind == SYMBOL_TEXT && !completer->adds_quotes) {
        completer_offer_as_used(completer, completer->start - 1);
    } else if (kind == SYMBOL_STATE || kind == SYMBOL_ACTION || type == &use_type ||
               (kind == SYMBOL_FONT && !(field->flags & FIELD_LABEL))) {
        completer_offer_symbols(completer, kind);
    }
}

static void offer_values(Completer *completer, const Block *block, const RecordType *type,
                         const Field *field) {
    if (field->type == FIELD_BOOLEAN) {
        completer_offer_words(completer, (const char *const[]){"true", "false", NULL});
    }
    completer_offer_words(completer, field->choices);
    for (size_t input = 0; string_equal(field->key, "inputs") && input < input_count(); input++) {
        completer_offer(completer, input_name(input), ITEM_VALUE, NULL, NULL);
    }
    offer_names(completer, block, type, field);
}

void complete_in_source(Completer *completer) {
    const Request *request = completer->request;
    const char *text = request->file->source->text;
    FileKind kind = FILE_OBJECT;
    file_kind_of_path(request->file->path, &kind);
    Scanner scanner = {request->arena, .blocks = {{.type = file_kind_info(kind)->type}}};
    if (!scan(&scanner, text, text + request->offset)) {
        return;
    }
    bool is_quoted = scanner.typed.text && scanner.typed.text[0] == '"';
    completer->start = request->offset - (uint32_t)scanner.typed.length + is_quoted;
    completer->adds_quotes = !is_quoted && scanner.word_count > 0;
    const Block *block = &scanner.blocks[scanner.depth];
    const RecordType *record = scanner.field ? scanner.field->record : NULL;
    if (scanner.word_count == 0 && !scanner.has_header) {
        completer_offer(
            completer,
            arena_format(request->arena, "troglodyte %s %d", text_kind_word(kind), TROG_SOURCE_VERSION),
            ITEM_KEYWORD, NULL, NULL);
    } else if (scanner.word_count == 0 && block->type) {
        offer_keys(completer, block->type);
    } else if (scanner.word_count > 0 && record && (scanner.has_equals || scanner.word_count == 1)) {
        const Field *part = record_field_with(record, scanner.has_equals ? FIELD_INLINE : FIELD_LABEL);
        if (part) {
            offer_values(completer, block, record, part);
        }
    } else if (scanner.word_count > 0 && scanner.field && scanner.has_equals) {
        offer_values(completer, block, block->type, scanner.field);
    }
}
