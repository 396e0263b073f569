#include "trogc/compile/passes/text.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/sort.h"
#include "formats/rules/translation.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/encoding.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/passes/model.h"
#include "trogc/compile/passes/read.h"
#include "trogc/compile/state/scope.h"

#define LONGEST_QUOTE 60

typedef struct {
    GameText text;
    Unit *unit;
} PlacedText;
typedef LIST_OF(PlacedText) PlacedTexts; /* by file, and from the top of each */

static bool has_languages(const Compilation *compilation) {
    return compilation->project->facts.of[FACT_LANGUAGE].count > 1;
}

/* No project of the first edition had languages, so one that has them may hear of its fonts too. */
TextCheck text_check_begin(Compilation *compilation) {
    TextCheck check = {0};
    if (compilation_is_whole(compilation)) {
        if (has_languages(compilation) || compilation_follows_values(compilation)) {
            check.missing = glyphs_find_missing(compilation);
        }
        check.is_wanted = has_languages(compilation) || check.missing.characters.count > 0 ||
                          compilation->options->lists_texts;
    }
    return check;
}

static const char *file_of(const PlacedText *placed) {
    return placed->text.place.part ? placed->text.place.part : placed->unit->name;
}

static int compare_places(const void *first, const void *second) {
    const PlacedText *one = first;
    const PlacedText *other = second;
    SourcePlace here = one->text.place;
    SourcePlace there = other->text.place;
    int order = file_of(one) == file_of(other) ? 0 : strcmp(file_of(one), file_of(other));
    if (order != 0) {
        return order;
    }
    return here.line != there.line ? (here.line > there.line ? 1 : -1)
                                   : (here.column > there.column) - (here.column < there.column);
}

static bool has_letters(const char *text) {
    while (*text && !char_is_letter(*text) && (uint8_t)*text <= INT8_MAX) {
        text++;
    }
    return *text != '\0';
}

static FontSet font_of_caption(const Compilation *compilation, const Fact *caption) {
    FactList fonts = compilation->project->facts.of[FACT_FONT];
    for (size_t index = 0; index < fonts.count; index++) {
        if (!caption->level || string_equal(caption->level, fonts.items[index].name)) {
            return font_set_of(index);
        }
    }
    return ANY_FONT;
}

static PlacedTexts list_texts(Compilation *compilation, Arena *arena, const FlowResult *flow) {
    PlacedTexts texts = {0};
    for (size_t index = 0; index < flow->texts.count; index++) {
        const GameText *text = &flow->texts.items[index];
        LIST_ADD(arena, &texts, (PlacedText){*text, compilation->order.items[text->place.file]});
    }
    for (uint32_t file = 0; file < compilation->order.count; file++) {
        Unit *unit = compilation->order.items[file];
        for (size_t index = 0; index < unit->facts.of[FACT_CAPTION].count; index++) {
            const Fact *caption = &unit->facts.of[FACT_CAPTION].items[index];
            Position at = caption->position;
            GameText text = {has_letters(caption->name) ? TEXT_CAPTION : TEXT_DRAWN, caption->name,
                             .place = {file, at.file, at.line, at.column, at.length},
                             .fonts = font_of_caption(compilation, caption)};
            LIST_ADD(arena, &texts, (PlacedText){text, unit});
        }
    }
    sort_stably(texts.items, texts.count, sizeof *texts.items, compare_places);
    return texts;
}

static Span span_of(Compilation *compilation, const PlacedText *placed) {
    SourcePlace place = placed->text.place;
    return unit_span(compilation, placed->unit,
                     (Position){place.part, place.line, place.column, place.length});
}

static Diagnostics scope_of(const Compilation *compilation, Unit *unit) {
    return compilation_scope(compilation, &unit->findings,
                             unit->role == FILE_ROLE_SCRIPT ? CODE_S1 : role_info(unit->role)->code);
}

static void check_glyphs(Compilation *compilation, MissingGlyphs missing, PlacedTexts texts) {
    GlyphFaults faults = {.missing = missing};
    const PlacedText *first = NULL;
    for (size_t index = 0; index < texts.count; index++) {
        const PlacedText *placed = &texts.items[index];
        const GameText *text = &placed->text;
        if (!text->is_excused) {
            first = glyph_faults_add(&faults, text->text, text->fonts, text->use == TEXT_TRANSLATED) ? placed
                                                                                                     : first;
            first = glyph_faults_add(&faults, text->plural, text->fonts, true) ? placed : first;
        }
        if (first && (index + 1 == texts.count || !string_equal(file_of(placed), file_of(placed + 1)))) {
            Diagnostics scope = scope_of(compilation, first->unit);
            glyph_faults_report(compilation, &faults, span_of(compilation, first), &scope);
            faults = (GlyphFaults){.missing = missing};
            first = NULL;
        }
    }
}

/* The template */

static bool is_translated(const GameText *text) {
    return text->use == TEXT_TRANSLATED || text->use == TEXT_CAPTION;
}

/* Goes down a file once, since its texts come in their order. */
typedef struct {
    const SourceFile *source;
    const char *line;
    const char *line_before;
    uint32_t number;
} NoteFinder;

/* A comment that begins with the mark, after `--` or `#`. */
static const char *note_on(Arena *arena, const char *line) {
    char *text = line ? arena_substring(arena, line, strcspn(line, "\n")) : NULL;
    for (char *next = text ? strpbrk(text, "#-") : NULL; next; next = strpbrk(next, "#-")) {
        next += strspn(next, "#- \t");
        size_t length = 0;
        while (next[length] && char_to_lower(next[length]) == char_to_lower(TRANSLATORS_MARK[length])) {
            length++;
        }
        if (length == strlen(TRANSLATORS_MARK)) {
            return next + length + strspn(next + length, " \t");
        }
    }
    return NULL;
}

static const char *find_note(Compilation *compilation, Arena *arena, NoteFinder *finder,
                             const PlacedText *placed) {
    Span span = span_of(compilation, placed);
    if (span.file != finder->source) {
        const char *text = span.file ? span.file->text : NULL;
        bool may_have_notes = text && (strstr(text, "ranslators:") || strstr(text, "RANSLATORS:"));
        *finder = (NoteFinder){span.file, may_have_notes ? text : NULL, NULL, 1};
    }
    for (; finder->line && finder->number < span.line; finder->number++) {
        finder->line_before = finder->line + strspn(finder->line, " \t");
        finder->line = strchr(finder->line, '\n');
        finder->line = finder->line ? finder->line + 1 : NULL;
    }
    const char *note = note_on(arena, finder->line);
    bool follows_comment = finder->line_before && strspn(finder->line_before, "#-") > 0;
    return note || !follows_comment ? note : note_on(arena, finder->line_before);
}

static void add_unless_last(Arena *arena, StringList *list, const char *text) {
    if (text && (list->count == 0 || !string_equal(list->items[list->count - 1], text))) {
        string_list_push(arena, list, text);
    }
}

static Template make_template(Compilation *compilation, Arena *arena, PlacedTexts texts, bool with_comments) {
    Template template = {0};
    NoteFinder finder = {0};
    for (size_t index = 0; index < texts.count && !arena->failed; index++) {
        const PlacedText *placed = &texts.items[index];
        const GameText *text = &placed->text;
        template.has_gaps |= text->use == TEXT_UNTRACED;
        TemplateEntry *entry =
            is_translated(text)
                ? template_add(arena, &template, arena_string(arena, text->text),
                               arena_string(arena, text->context), arena_string(arena, text->plural))
                : NULL;
        if (entry) {
            entry->fonts |= text->fonts;
        }
        if (entry && with_comments) {
            add_unless_last(arena, &entry->places,
                            arena_format(arena, "%s:%" PRIu32, file_of(placed), text->place.line));
            add_unless_last(arena, &entry->notes, find_note(compilation, arena, &finder, placed));
        }
    }
    TemplateEntry *pause = string_map_get(&template.by_key, PAUSE_TEXT)
                               ? NULL
                               : template_add(arena, &template, PAUSE_TEXT, NULL, NULL);
    if (pause) {
        pause->is_optional = true;
        pause->fonts = ANY_FONT;
        string_list_push(arena, &pause->notes, "on the built-in pause screen");
    }
    return template;
}

static void note_unread_scripts(Compilation *compilation) {
    CompileResult *result = compilation->result;
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        if (unit->role == FILE_ROLE_SCRIPT && model_finds_too_large(unit)) {
            result->texts.has_gaps = true;
            string_list_push(&result->arena, &result->texts.unread_files,
                             arena_string(&result->arena, unit->name));
            Diagnostics scope = scope_of(compilation, unit);
            Report report = {.rule = &rule_untraced_text,
                             .path = unit->path,
                             .hint = "its entries are left as they are; move its text into a data file"};
            diagnose_report(&scope, &report, "no text is gathered from a script of more than %d MiB",
                            (int)(TROG_MAX_CHECKED_SCRIPT_BYTES / TROG_MIB));
        }
    }
}

static void hand_over(Compilation *compilation, PlacedTexts texts) {
    CompileResult *result = compilation->result;
    Unit *project = compilation->project;
    result->texts = make_template(compilation, &result->arena, texts, true);
    note_unread_scripts(compilation);
    for (size_t index = 0; index < project->facts.of[FACT_LANGUAGE].count; index++) {
        const Fact *language = &project->facts.of[FACT_LANGUAGE].items[index];
        const Reference *file = fact_reference(&project->facts, language);
        if (file) {
            LIST_ADD(
                &result->arena, &result->languages,
                (LanguageFile){arena_string(&result->arena, language->name),
                               arena_string(&result->arena, file->target ? file->target->path : file->path)});
        }
    }
    for (size_t index = 0; index < texts.count; index++) {
        const PlacedText *placed = &texts.items[index];
        if (placed->text.use == TEXT_UNTRACED && !placed->text.is_excused) {
            Diagnostics scope = scope_of(compilation, placed->unit);
            Report report = {.rule = &rule_untraced_text,
                             .span = span_of(compilation, placed),
                             .hint = "pass a whole text, with a {placeholder} for what varies"};
            diagnose_report(&scope, &report, "it cannot be worked out which text this translates");
        }
    }
    result->has_all_texts = !result->arena.failed;
}

/* Each language */

static int quoted_length(const char *text) {
    size_t length = strcspn(text, "\n");
    return (int)utf8_valid_prefix(
        (Bytes){(const uint8_t *)text, length < LONGEST_QUOTE ? length : LONGEST_QUOTE});
}

static void report_progress(Arena *arena, const char *code, const PoFile *file, Progress progress,
                            const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_untranslated,
                     .span = progress.first_unfinished ? progress.first_unfinished->text.span
                                                       : (Span){.file = file->source},
                     .hint = "players see these in the first language"};
    if (progress.absent > 0) {
        int length = quoted_length(progress.first_absent);
        report.hint = arena_format(
            arena, "run 'trogc strings': the file lacks %zu, beginning with \"%.*s%s\"", progress.absent,
            length, progress.first_absent, progress.first_absent[length] ? "..." : "");
    }
    if (progress.untranslated + progress.fuzzy > 0) {
        diagnose_report(diagnostics, &report,
                        "language '%s' has %zu untranslated and %zu fuzzy, of %zu texts", code,
                        progress.untranslated, progress.fuzzy,
                        progress.untranslated + progress.fuzzy + progress.translated);
    }
}

typedef struct {
    Compilation *compilation;
    Arena *arena;
    MissingGlyphs missing;
    PlacedTexts texts;
    Template template; /* made when it is first needed */
    Hash key;          /* of the texts, but not their places, and of the missing characters */
} LanguageCheck;

static void check_translated_glyphs(const LanguageCheck *check, Arena *scratch, const PoFile *file,
                                    const Diagnostics *diagnostics) {
    GlyphFaults faults = {.missing = check->missing};
    Span first = {0};
    for (size_t index = 0; index < file->entries.count; index++) {
        const PoEntry *entry = file->entries.items[index];
        const char *key = po_key(scratch, entry->context.text, entry->text.text);
        const TemplateEntry *wanted = key ? string_map_get(&check->template.by_key, key) : NULL;
        for (size_t form = 0; form < entry->forms.count && po_is_translated(entry); form++) {
            const PoString *string = &entry->forms.items[form];
            if (glyph_faults_add(&faults, string->text, wanted ? wanted->fonts : ANY_FONT, true)) {
                first = string->span;
            }
        }
    }
    glyph_faults_report(check->compilation, &faults, first, diagnostics);
}

static bool check_language_afresh(LanguageCheck *check, const char *code, Unit *unit,
                                  DiagnosticList *records) {
    Compilation *compilation = check->compilation;
    if (check->template.entries.count == 0) {
        check->template = make_template(compilation, check->arena, check->texts, false);
    }
    Diagnostics scope = compilation_scope(compilation, records, CODE_D2);
    Arena scratch = {.sink = scope.sink};
    Bytes bytes;
    Translations translations;
    if (unit_read_bytes(compilation, unit, &compilation->workers[0], &bytes, &scope) &&
        translations_read(&scratch, unit->path, bytes, &translations, &scope)) {
        report_progress(&scratch, code, &translations.po,
                        template_progress(&scratch, &check->template, &translations.po), &scope);
        check_translated_glyphs(check, &scratch, &translations.po, &scope);
    }
    arena_free(&scratch);
    return !records_have_errors(records) && !check->arena->failed;
}

static void check_language(LanguageCheck *check, const char *code, Unit *unit) {
    Compilation *compilation = check->compilation;
    Hash key = key_with_text(key_with_text(key_with_hash(check->key, unit->identity), unit->path), code);
    DiagnosticList records;
    diagnostic_list_init(&records);
    Buffer bytes = {0};
    Cursor cursor = {.failed = !build_cache_get(compilation->cache, key, &bytes)};
    if (!cursor.failed) {
        cursor.bytes = buffer_bytes(&bytes);
        decode_records(&cursor, &records);
    }
    if (cursor.failed) {
        diagnostic_list_free(&records);
        bytes.size = 0;
        bytes.failed = !check_language_afresh(check, code, unit, &records);
        encode_records(&bytes, &records);
        build_cache_put(compilation->cache, key, &bytes);
    }
    Diagnostics scope = scope_of(compilation, unit);
    diagnostic_list_replay(&records, &scope);
    diagnostic_list_free(&records);
    buffer_free(&bytes);
}

static void check_languages(LanguageCheck *check) {
    const Unit *project = check->compilation->project;
    check->key = missing_glyphs_key(check->compilation, check->missing,
                                    key_with_text(check->compilation->compiler_key, "language"));
    for (size_t index = 0; index < check->texts.count; index++) {
        const GameText *text = &check->texts.items[index].text;
        if (is_translated(text)) {
            check->key = key_with_text(key_with_text(key_with_text(check->key, text->text), text->context),
                                       text->plural);
            check->key = key_with_number(check->key, text->fonts);
        }
    }
    for (size_t index = 0; index < project->facts.of[FACT_LANGUAGE].count; index++) {
        const Fact *language = &project->facts.of[FACT_LANGUAGE].items[index];
        Unit *unit = fact_target(project, language);
        if (unit && unit->facts.known) {
            check_language(check, language->name, unit);
        }
    }
}

static bool data_is_all_known(const Compilation *compilation) {
    bool is_known = !unit_misses_a_file(compilation->project, FILE_ROLE_DATA);
    for (size_t index = 0; index < compilation->order.count; index++) {
        const Unit *unit = compilation->order.items[index];
        is_known &= unit->role != FILE_ROLE_DATA || unit->facts.known;
    }
    return is_known;
}

void text_check_finish(Compilation *compilation, const TextCheck *check, const FlowResult *flow) {
    Arena arena = {.sink = &compilation->sink};
    PlacedTexts texts = list_texts(compilation, &arena, flow);
    if (!compilation->options->lists_texts) {
        check_glyphs(compilation, check->missing, texts);
        check_languages(&(LanguageCheck){compilation, &arena, check->missing, .texts = texts});
    } else if (flow->has_texts && data_is_all_known(compilation) && !arena.failed) {
        hand_over(compilation, texts);
    }
    compilation->arena.failed |= arena.failed;
    arena_free(&arena);
}
