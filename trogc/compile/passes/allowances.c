/* A comment covers the entries that begin on its own line or, if it stands alone, on the next line that has
 * any, with all that lies within them. The header stands for the whole file. */
#include "trogc/compile/passes/allowances.h"

#include <string.h>

#include "base/path.h"
#include "base/strings.h"
#include "formats/rules/project.h"
#include "formats/rules/rules.h"
#include "formats/text/lexer.h"

#define SEPARATORS " \t,"

typedef struct {
    size_t fact;
    int depth;
} OpenAllowance;

typedef struct {
    Unit *unit;
    const SourceFile *source;
    const Diagnostics *diagnostics;
    ARRAY_OF(OpenAllowance); /* those whose entries have not ended, the innermost last */
    uint32_t line;
    int depth;
    int depth_at_line_start;
    bool line_has_entry;
    bool past_header;
} Scanner;

static void warn_if_useless(const Scanner *scanner, const char *slug, const char *at) {
    const Rule *rule = rule_find(slug);
    if (string_equal(slug, ALLOW_EVERY_RULE) || (rule && rule->class == RULE_WARNING)) {
        return;
    }
    Suggester suggester = {.wanted = slug};
    for (size_t index = 0; !rule && index < rule_count(); index++) {
        suggester_offer(&suggester, rule_at(index)->slug);
    }
    Report report = {.rule = &rule_bad_allow,
                     .span =
                         span_at_offset(scanner->source, (size_t)(at - scanner->source->text), strlen(slug)),
                     .suggestion = suggester.best};
    diagnose_report(scanner->diagnostics, &report,
                    rule ? "'%s' is an error, and only a warning can be allowed" : "there is no rule '%s'",
                    slug);
}

static const char *after_word(const char *text, const char *word) {
    text = text ? text + strspn(text, " \t#") : NULL;
    return text && string_starts_with(text, word) ? text + strlen(word) : NULL;
}

/* The first word must be a rule. Other words may be rules too, or give the reason. */
static void read_comment(Scanner *scanner, const char *comment) {
    const char *next = after_word(after_word(comment, "trogc:"), "allow");
    FactList *facts = &scanner->unit->facts.of[FACT_ALLOWANCE];
    for (bool is_first = true; next && strspn(next, SEPARATORS) > 0; is_first = false) {
        next += strspn(next, SEPARATORS);
        size_t length = strcspn(next, SEPARATORS ":;\n");
        const char *slug = length > 0 ? arena_substring(&scanner->unit->arena, next, length) : NULL;
        if (slug && is_first) {
            warn_if_useless(scanner, slug, next);
        }
        Fact fact = {.name = slug, .position.line = scanner->line, .number = INT32_MAX};
        if (slug && LIST_ADD(&scanner->unit->arena, facts, fact) && scanner->past_header) {
            OpenAllowance open = {facts->count - 1, scanner->depth_at_line_start};
            scanner->unit->arena.failed |=
                !ARRAY_PUSH(scanner, open) && !diagnose_out_of_memory(scanner->diagnostics);
        }
        next += length;
    }
}

static void end_line(Scanner *scanner) {
    while (scanner->line_has_entry && scanner->count > 0 &&
           scanner->items[scanner->count - 1].depth >= scanner->depth) {
        size_t fact = scanner->items[--scanner->count].fact;
        scanner->unit->facts.of[FACT_ALLOWANCE].items[fact].number = (int32_t)scanner->line;
    }
    scanner->past_header |= scanner->line_has_entry;
    scanner->line_has_entry = false;
    scanner->depth_at_line_start = scanner->depth;
    scanner->line++;
}

static const char *skip_string(Scanner *scanner, const char *at, const char *end) {
    bool is_long = false;
    const char *after = lexer_skip_string(at, end, &is_long);
    after = after ? after : lexer_skip_line(at, end);
    for (; at < after; at++) {
        scanner->line += *at == '\n';
    }
    return after;
}

void allowances_gather(Unit *unit, const SourceFile *source, const Diagnostics *diagnostics) {
    if (!source || !source->text || !strstr(source->text, "trogc:")) {
        return;
    }
    Scanner scanner = {.unit = unit, .source = source, .diagnostics = diagnostics, .line = 1};
    const char *end = source->text + source->size;
    for (const char *at = source->text; at < end;) {
        if (*at == '\n') {
            end_line(&scanner);
            at++;
        } else if (*at == '#') {
            read_comment(&scanner, at);
            at = lexer_skip_line(at, end);
        } else {
            scanner.line_has_entry |= lexer_class(*at) != CHAR_BLANK;
            scanner.depth += (*at == '{') - (*at == '}');
            at = *at == '"' ? skip_string(&scanner, at, end) : at + 1;
        }
    }
    ARRAY_FREE(&scanner);
}

void allowances_gather_inherited(const Compilation *compilation, Unit *unit, const Diagnostics *diagnostics) {
    FactList *allowances = &unit->facts.of[FACT_ALLOWANCE];
    for (size_t number = 0; number < unit->parsed.bases.documents.count; number++) {
        const SourceFile *source = unit->parsed.bases.documents.items[number]->source;
        size_t index = allowances->count;
        allowances_gather(unit, source, diagnostics);
        for (; index < allowances->count; index++) {
            allowances->items[index].position.file =
                compilation_name_of(compilation, &unit->arena, source->path);
        }
    }
}

/* The source file that links or names a file which can hold no comment. */
static const Unit *file_with_comments(const Unit *unit) {
    if (unit->generator) {
        return unit->generator;
    }
    bool has_comments = role_info(unit->role)->is_text || unit->role == FILE_ROLE_SCRIPT;
    return has_comments || !unit->reached_by ? unit : file_with_comments(unit->reached_by->holder);
}

bool allowances_accept(Compilation *compilation, const Unit *unit, const Diagnostic *record) {
    const Unit *file = file_with_comments(unit);
    const FactList *allowances = &file->facts.of[FACT_ALLOWANCE];
    for (size_t index = 0; record->severity == SEVERITY_WARNING && index < allowances->count; index++) {
        const Fact *allowance = &allowances->items[index];
        const char *base = allowance->position.file;
        const char *path = base ? path_join(&compilation->arena, compilation->folder, base) : file->path;
        /* What has no line in this file, such as a linked map's warning, is covered from anywhere in it. */
        bool has_line = record->place.line > 0 && string_equal(record->place.path, path);
        bool covers = !has_line || (record->place.line >= allowance->position.line &&
                                    record->place.line <= (uint32_t)allowance->number);
        if (covers && (string_equal(allowance->name, record->rule->slug) ||
                       string_equal(allowance->name, ALLOW_EVERY_RULE))) {
            return true;
        }
    }
    return false;
}
