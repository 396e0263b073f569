/* Bringing a PO file up to date, much as msgmerge does. */
#include <string.h>

#include "base/sort.h"
#include "base/strings.h"
#include "formats/translation/placeholders.h"
#include "trogc/translate/template.h"

/* A text that shares this much of its pairs of bytes with one that has gone is taken for its new wording. */
#define LEAST_LIKENESS 0.6
/* Of pairs that are compared in one file: a fraction of a second. */
#define MOST_COMPARISONS 200000000

typedef LIST_OF(uint16_t) Pairs; /* sorted */

typedef struct {
    const PoEntry *entry;
    Pairs pairs;
} Former;

typedef struct {
    Arena *arena;
    const Template *template;
    Translations *translations;
    LIST_OF(Former) formers; /* translated entries whose texts have just gone */
    int64_t comparisons_left;
} Merger;

/* The header */

static void set_field(Arena *arena, PoEntry *header, const char *name, const char *value) {
    char *rest = arena_string(arena, header->forms.items[0].text);
    const char *fields = "";
    for (char *line = NULL; fields && (line = string_split(&rest, "\n"));) {
        if (line[0] && !(string_starts_with(line, name) && line[strlen(name)] == ':')) {
            fields = arena_format(arena, "%s%s\n", fields, line);
        }
    }
    fields = fields ? arena_format(arena, "%s%s: %s\n", fields, name, value) : NULL;
    header->forms.items[0].text = fields ? fields : "";
    header->lines = (StringList){0};
}

static bool has_plural_translations(const PoFile *file) {
    bool has = false;
    for (size_t index = 0; !has && index < file->entries.count; index++) {
        has = file->entries.items[index]->plural.text && po_filled_forms(file->entries.items[index]) > 0;
    }
    return has;
}

static void complete_header(Merger *merger, const char *project, const char *language) {
    Arena *arena = merger->arena;
    PoFile *file = &merger->translations->po;
    if (!file->header) {
        file->header = arena_copy(arena, &(PoEntry){.text.text = ""}, sizeof *file->header);
        if (!file->header || !LIST_ADD(arena, &file->header->forms, (PoString){.text = ""})) {
            return;
        }
        set_field(arena, file->header, "Project-Id-Version", project);
        set_field(arena, file->header, "PO-Revision-Date", "");
        set_field(arena, file->header, "Last-Translator", "");
        set_field(arena, file->header, "Language-Team", "");
        set_field(arena, file->header, "Language", language ? language : "");
        set_field(arena, file->header, "MIME-Version", "1.0");
        set_field(arena, file->header, "Content-Transfer-Encoding", "8bit");
    }
    const char *type = po_header_field(arena, file, "Content-Type");
    if (!type || !(strstr(type, "UTF-8") || strstr(type, "utf-8"))) {
        set_field(arena, file->header, "Content-Type", "text/plain; charset=UTF-8");
    }
    const char *forms = language ? plural_forms_of_language(language) : NULL;
    if (forms && !merger->translations->states_rule && !has_plural_translations(file)) {
        set_field(arena, file->header, "Plural-Forms", forms);
        translations_read_rule(arena, merger->translations, UNHEARD);
    }
}

/* Comments */

typedef enum {
    COMMENT_OF_TRANSLATOR,
    COMMENT_FROM_SOURCE,
    COMMENT_PLACE,
    COMMENT_FLAGS,
    COMMENT_FORMER_TEXT
} CommentKind; /* in the order in which gettext has them */

static CommentKind kind_of(const char *comment) {
    static const char marks[] = " .:,|";
    const char *mark = comment[1] ? strchr(marks, comment[1] == '~' ? '|' : comment[1]) : NULL;
    return mark ? (CommentKind)(mark - marks) : COMMENT_OF_TRANSLATOR;
}

static int compare_comments(const void *first, const void *second) {
    return (int)kind_of(*(const char *const *)first) - (int)kind_of(*(const char *const *)second);
}

static bool has_comment(const PoEntry *entry, CommentKind kind) {
    bool has = false;
    for (size_t index = 0; !has && index < entry->comments.count; index++) {
        has = kind_of(entry->comments.items[index]) == kind;
    }
    return has;
}

/* gettext heeds only one line of flags. */
static void add_flag(Arena *arena, PoEntry *entry, const char *flag) {
    for (size_t index = 0; index < entry->comments.count; index++) {
        const char **comment = &entry->comments.items[index];
        if (kind_of(*comment) == COMMENT_FLAGS) {
            const char *longer = arena_format(arena, "#, %s%s", flag, *comment + 1);
            *comment = longer && !po_has_flag(*comment, flag) ? longer : *comment;
            return;
        }
    }
    string_list_push(arena, &entry->comments, arena_format(arena, "#, %s", flag));
}

/* Replaces what comes from the sources. Without `wanted`, the entry becomes obsolete. */
static void renew_comments(Arena *arena, PoEntry *entry, const TemplateEntry *wanted) {
    StringList comments = {0};
    for (size_t index = 0; index < entry->comments.count; index++) {
        const char *comment = entry->comments.items[index];
        if (kind_of(comment) == COMMENT_FORMER_TEXT) {
            comment = arena_format(arena, "#%s%s", wanted ? "" : "~", strchr(comment, '|'));
        }
        if (comment && kind_of(comment) != COMMENT_PLACE &&
            !string_starts_with(comment, "#. " TRANSLATORS_MARK)) {
            string_list_push(arena, &comments, comment);
        }
    }
    for (size_t index = 0; wanted && index < wanted->notes.count; index++) {
        string_list_push(arena, &comments,
                         arena_format(arena, "#. " TRANSLATORS_MARK " %s", wanted->notes.items[index]));
    }
    for (size_t index = 0; wanted && index < wanted->places.count; index++) {
        string_list_push(arena, &comments, arena_format(arena, "#: %s", wanted->places.items[index]));
    }
    sort_stably((void *)comments.items, comments.count, sizeof *comments.items, compare_comments);
    entry->comments = comments;
    entry->is_obsolete = !wanted;
}

/* Under this flag translators' editors check the placeholders, and would object to any other brace. */
static bool has_only_placeholders(const char *text) {
    Bytes rest = bytes_of_text(text);
    bool has_some = false;
    for (TextPiece piece; text_next_piece(&rest, &piece);) {
        bool is_doubled = rest.data > piece.text.data + piece.text.size;
        if (piece.name.size == 0 && !is_doubled && strchr("{}", piece.text.data[0])) {
            return false;
        }
        for (size_t index = 0; index < piece.name.size; index++) {
            if (piece.name.data[index] > INT8_MAX) {
                return false;
            }
        }
        has_some |= piece.name.size > 0;
    }
    return has_some;
}

/* A text that has been reworded */

static int compare_pairs(const void *first, const void *second) {
    return *(const uint16_t *)first - *(const uint16_t *)second;
}

static Pairs pairs_of(Arena *arena, const char *text) {
    Pairs pairs = {0};
    for (; text[0]; text++) {
        LIST_ADD(arena, &pairs,
                 (uint16_t)((uint8_t)char_to_lower(text[0]) << 8 | (uint8_t)char_to_lower(text[1])));
    }
    sort_stably(pairs.items, pairs.count, sizeof *pairs.items, compare_pairs);
    return pairs;
}

/* Dice's coefficient. */
static double likeness(Pairs first, Pairs second) {
    size_t shared = 0;
    for (size_t left = 0, right = 0; left < first.count && right < second.count;) {
        int order = first.items[left] - second.items[right];
        shared += order == 0;
        left += order <= 0;
        right += order >= 0;
    }
    return 2.0 * (double)shared / (double)(first.count + second.count + 1);
}

static const PoEntry *find_former(Merger *merger, const char *text) {
    const PoEntry *best = NULL;
    double best_likeness = LEAST_LIKENESS;
    Pairs pairs = merger->formers.count > 0 ? pairs_of(merger->arena, text) : (Pairs){0};
    for (size_t index = 0; index < merger->formers.count && merger->comparisons_left > 0; index++) {
        const Former *former = &merger->formers.items[index];
        double found = string_equal(text, former->entry->text.text) ? 1 : likeness(pairs, former->pairs);
        merger->comparisons_left -= (int64_t)(pairs.count + former->pairs.count);
        best = found > best_likeness ? former->entry : best;
        best_likeness = found > best_likeness ? found : best_likeness;
    }
    return best;
}

static void start_from_former(Arena *arena, PoEntry *entry, const PoEntry *former) {
    for (size_t index = 0; index < entry->forms.count; index++) {
        entry->forms.items[index] = former->forms.items[index < former->forms.count ? index : 0];
    }
    for (size_t index = 0; index < former->comments.count; index++) {
        if (kind_of(former->comments.items[index]) == COMMENT_OF_TRANSLATOR) {
            string_list_push(arena, &entry->comments, former->comments.items[index]);
        }
    }
    for (size_t index = 0;
         index < former->lines.count && !string_starts_with(former->lines.items[index], "msgstr"); index++) {
        string_list_push(arena, &entry->comments, arena_format(arena, "#| %s", former->lines.items[index]));
    }
    entry->is_fuzzy = true;
    add_flag(arena, entry, "fuzzy");
}

/* Entries */

static PoEntry *new_entry(Merger *merger, const TemplateEntry *wanted) {
    Arena *arena = merger->arena;
    PoEntry *entry = arena_allocate(arena, 1, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    *entry =
        (PoEntry){.context.text = wanted->context, .text.text = wanted->text, .plural.text = wanted->plural};
    for (size_t count = wanted->plural ? merger->translations->form_count : 1; count > 0; count--) {
        LIST_ADD(arena, &entry->forms, (PoString){.text = ""});
    }
    if (has_only_placeholders(wanted->plural ? wanted->plural : wanted->text)) {
        add_flag(arena, entry, "python-brace-format");
    }
    const PoEntry *former = find_former(merger, wanted->text);
    if (former) {
        start_from_former(arena, entry, former);
    }
    return entry;
}

/* An entry that has plural forms keeps them: they serve without a count too, and may yet be wanted again. */
static void renew_plural(Merger *merger, PoEntry *entry, const TemplateEntry *wanted) {
    size_t count = merger->translations->form_count;
    bool is_empty = po_filled_forms(entry) == 0;
    if (!wanted->plural ||
        (string_equal(wanted->plural, entry->plural.text) && (!is_empty || entry->forms.count == count))) {
        return;
    }
    entry->plural.text = wanted->plural;
    entry->lines = (StringList){0};
    if (is_empty) {
        entry->forms.items = NULL;
        entry->forms.count = 0;
    } else {
        entry->is_fuzzy = true;
        add_flag(merger->arena, entry, "fuzzy");
    }
    while (entry->forms.count < count && LIST_ADD(merger->arena, &entry->forms, (PoString){.text = ""})) {
    }
}

static bool is_wanted(const Merger *merger, const PoEntry *entry) {
    const char *key = po_key(merger->arena, entry->context.text, entry->text.text);
    return key && string_map_get(&merger->template->by_key, key) &&
           string_map_get(&merger->translations->po.by_key, key) == entry;
}

static bool has_place_in(const PoEntry *entry, StringList files) {
    bool has = false;
    for (size_t index = 0; !has && index < entry->comments.count * files.count; index++) {
        const char *comment = entry->comments.items[index / files.count];
        has = kind_of(comment) == COMMENT_PLACE && strstr(comment, files.items[index % files.count]);
    }
    return has;
}

/* One without a place was written by hand, perhaps for a text that cannot be found. */
static bool may_fill_a_gap(const Merger *merger, const PoEntry *entry) {
    return merger->template->has_gaps && !entry->is_obsolete &&
           (!has_comment(entry, COMMENT_PLACE) || has_place_in(entry, merger->template->unread_files));
}

void template_merge(Arena *arena, const Template *template, const char *project, const char *language,
                    Translations *translations) {
    Merger merger = {arena, template, translations, .comparisons_left = MOST_COMPARISONS};
    complete_header(&merger, project, language);
    PoFile *file = &translations->po;
    PoFile merged = {file->source, file->header, .last_comments = file->last_comments};
    LIST_OF(PoEntry *) obsolete = {0};
    LIST_OF(PoEntry *) others = {0};
    for (size_t index = 0; index < file->entries.count; index++) {
        PoEntry *entry = file->entries.items[index];
        if (is_wanted(&merger, entry)) {
            continue;
        }
        if (may_fill_a_gap(&merger, entry)) {
            LIST_ADD(arena, &others, entry);
        } else if (po_filled_forms(entry) > 0 || has_comment(entry, COMMENT_OF_TRANSLATOR)) {
            if (!entry->is_obsolete && po_filled_forms(entry) > 0) {
                LIST_ADD(arena, &merger.formers, (Former){entry, pairs_of(arena, entry->text.text)});
            }
            renew_comments(arena, entry, NULL);
            LIST_ADD(arena, &obsolete, entry);
        }
    }
    for (size_t index = 0; index < template->entries.count && !arena->failed; index++) {
        const TemplateEntry *wanted = template->entries.items[index];
        const char *key = po_key(arena, wanted->context, wanted->text);
        PoEntry *entry = key ? string_map_get(&file->by_key, key) : NULL;
        entry = entry ? entry : new_entry(&merger, wanted);
        if (entry && key && string_map_put(arena, &merged.by_key, key, entry)) {
            renew_plural(&merger, entry, wanted);
            renew_comments(arena, entry, wanted);
            LIST_ADD(arena, &merged.entries, entry);
        }
    }
    for (size_t index = 0; index < others.count + obsolete.count; index++) {
        LIST_ADD(arena, &merged.entries,
                 index < others.count ? others.items[index] : obsolete.items[index - others.count]);
    }
    *file = merged;
}
