#include "trogc/translate/translations.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/sort.h"
#include "base/strings.h"
#include "formats/rules/translation.h"
#include "formats/translation/placeholders.h"

#define NUMBERS_TRIED 1000
/* A form for no more numbers than this can spell them out: "a coin", "no coins". */
#define FEW_NUMBERS 2
#define RULE_HINT "a header line looks like \"Plural-Forms: nplurals=2; plural=(n != 1);\\n\""

/* The value of `name` in "a=1; b=2;", or NULL. */
static const char *setting_of(Arena *arena, const char *settings, const char *name) {
    char *rest = arena_string(arena, settings);
    for (char *setting = NULL; (setting = string_split(&rest, ";"));) {
        setting += strspn(setting, " \t");
        if (string_starts_with(setting, name)) {
            setting += strlen(name) + strspn(setting + strlen(name), " \t");
            if (*setting == '=') {
                return setting + 1 + strspn(setting + 1, " \t");
            }
        }
    }
    return NULL;
}

static Span span_of_rule(const PoFile *file) {
    const char *line = strstr(file->source->text, "Plural-Forms");
    return line ? span_at_offset(file->source, (size_t)(line - file->source->text), strlen("Plural-Forms"))
                : file->header->text.span;
}

bool translations_read_rule(Arena *arena, Translations *translations, const Diagnostics *diagnostics) {
    const char *header = po_header_field(arena, &translations->po, "Plural-Forms");
    /* xgettext's template has the words INTEGER and EXPRESSION. */
    translations->states_rule = header && header[0] && !strstr(header, "INTEGER");
    header = translations->states_rule ? header : "nplurals=2; plural=" PLURAL_RULE_OF_ENGLISH;
    const char *count = setting_of(arena, header, "nplurals");
    const char *rule = setting_of(arena, header, "plural");
    if (arena->failed) {
        return false;
    }
    Report report = {.rule = &rule_bad_plural_forms, .hint = RULE_HINT};
    report.span = translations->states_rule ? span_of_rule(&translations->po) : (Span){0};
    int64_t form_count = 0;
    if (!count || !number_parse_integer(count, strcspn(count, " \t"), &form_count) || form_count < 1 ||
        form_count > PLURAL_MAX_FORMS) {
        return diagnose_report(diagnostics, &report, "nplurals must be a number from 1 to %d",
                               PLURAL_MAX_FORMS);
    }
    memset(translations->numbers_of_form, 0, sizeof translations->numbers_of_form);
    for (uint64_t number = 0, form = 0; number < NUMBERS_TRIED; number++) {
        if (!rule || !plural_form(bytes_of_text(rule), number, &form)) {
            return diagnose_report(diagnostics, &report, "the plural rule is not an expression in n");
        }
        if (form >= (uint64_t)form_count) {
            return diagnose_report(diagnostics, &report,
                                   "the rule gives form %" PRIu64 " for %" PRIu64
                                   ", but nplurals is %" PRId64,
                                   form, number, form_count);
        }
        translations->numbers_of_form[form]++;
    }
    translations->rule = rule;
    translations->form_count = (size_t)form_count;
    return true;
}

bool translations_read(Arena *arena, const char *path, Bytes bytes, Translations *translations,
                       const Diagnostics *diagnostics) {
    *translations = (Translations){0};
    if (bytes_start_with(bytes, "\xde\x12\x04\x95") || bytes_start_with(bytes, "\x95\x04\x12\xde")) {
        Report report = {
            .rule = &rule_bad_po, .path = path, .hint = "name the .po file that it was made from"};
        return diagnose_report(diagnostics, &report, "this is a compiled MO file");
    }
    const SourceFile *source = source_decode(arena, path, bytes, &translations->style, diagnostics);
    return source && po_parse(arena, source, &translations->po, diagnostics) &&
           translations_read_rule(arena, translations, diagnostics);
}

typedef struct {
    StringList names;
    StringMap has;
} Names;

static void add_names(Arena *arena, Names *names, const char *text) {
    Bytes rest = bytes_of_text(text && strchr(text, '{') ? text : "");
    for (TextPiece piece; text_next_piece(&rest, &piece);) {
        const char *name = piece.name.size > 0
                               ? arena_substring(arena, (const char *)piece.name.data, piece.name.size)
                               : NULL;
        if (name && !string_map_get(&names->has, name) && string_map_put(arena, &names->has, name, names)) {
            string_list_push(arena, &names->names, name);
        }
    }
}

static const char *first_beyond(const Names *names, const Names *others, const char *excepted) {
    for (size_t index = 0; index < names->names.count; index++) {
        const char *name = names->names.items[index];
        if (!string_map_get(&others->has, name) && !string_equal(name, excepted)) {
            return name;
        }
    }
    return NULL;
}

static void check_names(Arena *arena, const Translations *translations, const PoEntry *entry, size_t form,
                        const Diagnostics *diagnostics) {
    Names given = {0};
    Names used = {0};
    add_names(arena, &given, entry->text.text);
    add_names(arena, &given, entry->plural.text);
    add_names(arena, &used, entry->forms.items[form].text);
    bool is_for_few = entry->plural.text && translations->numbers_of_form[form] <= FEW_NUMBERS;
    const char *extra = first_beyond(&used, &given, entry->plural.text ? "count" : NULL);
    const char *missing = first_beyond(&given, &used, is_for_few ? "count" : NULL);
    Report report = {.rule = &rule_wrong_placeholder, .span = entry->forms.items[form].span};
    if (extra) {
        report.hint = missing ? arena_format(arena, "write {%s}, untranslated", missing)
                              : "a brace that is meant to be seen is written twice";
        diagnose_report(diagnostics, &report, "the text has no placeholder {%s}", extra);
    } else if (missing) {
        report.rule = &rule_missing_placeholder;
        diagnose_report(diagnostics, &report, "the translation leaves out {%s}", missing);
    }
}

/* The letters of its conversions for string.format, with "?" for a "%" that begins none. */
static const char *conversions_of(Arena *arena, const char *text) {
    char *letters = arena_string(arena, text);
    size_t count = 0;
    for (const char *next = strchr(text, '%'); letters && next; next = strchr(next, '%')) {
        if (next[1] == '%') {
            next += 2;
            continue;
        }
        next += 1 + strspn(next + 1, "-+#0123456789.");
        letters[count++] = (char)(*next && strchr("dixXfgsq", *next) ? *next : '?');
    }
    if (letters) {
        letters[count] = '\0';
    }
    return letters;
}

/* As C's printf allows, and so gettext's tools do: "%2$s". */
static bool numbers_conversions(const char *text) {
    const char *next = strchr(text, '%');
    while (next && !(char_is_digit(next[1]) && next[2] == '$')) {
        next = strchr(next + 1, '%');
    }
    return next != NULL;
}

/* A text that is a format will go to string.format, which stops the game at a conversion that does not fit.
 */
static void check_conversions(Arena *arena, const PoEntry *entry, size_t form,
                              const Diagnostics *diagnostics) {
    const char *text = entry->plural.text ? entry->plural.text : entry->text.text;
    const char *wanted = strchr(text, '%') ? conversions_of(arena, text) : NULL;
    if (!wanted || !wanted[0] || strchr(wanted, '?')) {
        return;
    }
    const char *found = conversions_of(arena, entry->forms.items[form].text);
    if (found && !(entry->plural.text ? string_starts_with(wanted, found) : string_equal(wanted, found))) {
        Report report = {.rule = &rule_wrong_placeholder,
                         .span = entry->forms.items[form].span,
                         .hint = "keep them in their order, and write a percent sign as %%"};
        if (numbers_conversions(entry->forms.items[form].text)) {
            report.hint =
                "Lua's string.format has no %1$s; to change the order, give the text {placeholders}";
        }
        diagnose_report(diagnostics, &report, "the translation has other %% conversions than its text");
    }
}

static bool check_form_count(const Translations *translations, const PoEntry *entry,
                             const Diagnostics *diagnostics) {
    if (!entry->plural.text || entry->forms.count == translations->form_count) {
        return true;
    }
    Report report = {.rule = &rule_bad_plural_forms, .span = entry->forms.items[0].span};
    const char *plural = entry->forms.count == 1 ? "" : "s";
    if (translations->states_rule) {
        return diagnose_report(diagnostics, &report,
                               "this entry has %zu form%s, but the header's nplurals is %zu",
                               entry->forms.count, plural, translations->form_count);
    }
    report.hint = RULE_HINT;
    return diagnose_report(diagnostics, &report,
                           "this entry has %zu form%s, but the header has no Plural-Forms",
                           entry->forms.count, plural);
}

void translations_check(Arena *arena, const Translations *translations, const Diagnostics *diagnostics) {
    for (size_t index = 0; index < translations->po.entries.count && !arena->failed; index++) {
        const PoEntry *entry = translations->po.entries.items[index];
        bool is_shown = po_is_translated(entry) && check_form_count(translations, entry, diagnostics);
        for (size_t form = 0; is_shown && form < entry->forms.count; form++) {
            check_names(arena, translations, entry, form, diagnostics);
            check_conversions(arena, entry, form, diagnostics);
        }
    }
}

static Bytes bytes_of(PoString string) {
    return bytes_of_text(string.text ? string.text : "");
}

/* As catalog_compare. */
static int compare_entries(const void *first, const void *second) {
    const PoEntry *one = *(const PoEntry *const *)first;
    const PoEntry *other = *(const PoEntry *const *)second;
    int order = strcmp(one->text.text, other->text.text);
    return order != 0 ? order
                      : strcmp(one->context.text ? one->context.text : "",
                               other->context.text ? other->context.text : "");
}

void translations_encode(Arena *arena, const Translations *translations, Buffer *bytes) {
    LIST_OF(const PoEntry *) shown = {0};
    for (size_t index = 0; index < translations->po.entries.count; index++) {
        if (po_is_translated(translations->po.entries.items[index])) {
            bytes->failed |= !LIST_ADD(arena, &shown, translations->po.entries.items[index]);
        }
    }
    sort_stably((void *)shown.items, shown.count, sizeof(PoEntry *), compare_entries);
    CatalogWriter writer = {0};
    for (size_t index = 0; index < shown.count; index++) {
        const PoEntry *entry = shown.items[index];
        CatalogEntry packed = {bytes_of(entry->context), bytes_of(entry->text),
                               .plural = bytes_of(entry->plural)};
        packed.form_count = packed.plural.size > 0 ? translations->form_count : 1;
        for (size_t form = 0; form < packed.form_count && form < entry->forms.count; form++) {
            packed.forms[form] = bytes_of(entry->forms.items[form]);
        }
        catalog_add(&writer, &packed);
    }
    catalog_finish(&writer, bytes_of_text(translations->rule), translations->form_count, bytes);
}

static PoString string_of(Arena *arena, Bytes bytes, bool is_optional) {
    if (bytes.size == 0) {
        return (PoString){.text = is_optional ? NULL : ""};
    }
    return (PoString){.text = arena_substring(arena, (const char *)bytes.data, bytes.size)};
}

void translations_decode(const Catalog *catalog, Buffer *text) {
    Arena arena = {0};
    PoEntry header = {.text.text = ""};
    const char *fields = arena_format(
        &arena, "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=%zu; plural=%.*s;\n",
        catalog->form_count, (int)catalog->rule.size, (const char *)catalog->rule.data);
    LIST_ADD(&arena, &header.forms, (PoString){.text = fields});
    PoFile file = {.header = &header};
    CatalogEntry packed;
    for (size_t index = 0; index < catalog->count && catalog_entry(catalog, index, &packed); index++) {
        PoEntry *entry = arena_allocate(&arena, 1, sizeof *entry);
        if (!entry || !LIST_ADD(&arena, &file.entries, entry)) {
            break;
        }
        entry->context = string_of(&arena, packed.context, true);
        entry->text = string_of(&arena, packed.text, false);
        entry->plural = string_of(&arena, packed.plural, true);
        for (size_t form = 0; form < packed.form_count; form++) {
            LIST_ADD(&arena, &entry->forms, string_of(&arena, packed.forms[form], false));
        }
    }
    po_write(text, &file);
    text->failed |= arena.failed;
    arena_free(&arena);
}
