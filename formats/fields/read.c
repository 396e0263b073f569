/* Filling records from a tree, by their field tables. */
#include "base/strings.h"
#include "formats/fields/checks.h"
#include "formats/fields/read_ahead.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"
#include "formats/text/entry.h"

/* Up to this many labels are compared with each other; more go through a hash table. */
#define FEW_LABELS 16
#define NOT_A_KEY (FIELD_LABEL | FIELD_INLINE | FIELD_INTERNAL)

typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    bool is_sound;
    StringList *lost_keys; /* may be NULL */
    /* The root of a file that is read without its base, which may supply whatever its blocks lack; or NULL.
     */
    const TextEntry *partial_root;
    EarlyRecordList early; /* those that have yet to be reached, in order */
} Reader;

/* One block while it is being read. Masks have a bit for each field. */
typedef struct {
    const RecordType *type;
    const TextEntry *entry;
    void *record;
    uint64_t given;
    uint64_t misspelt;
    bool has_broken_child;
    int32_t next_order;
} Block;

static uint64_t bit_of(const Block *block, const Field *field) {
    return (uint64_t)1 << (field - block->type->fields);
}

static void note(Reader *reader, bool is_sound) {
    reader->is_sound = reader->is_sound && is_sound;
}

static const Field *field_of(const RecordType *type, const TextEntry *entry) {
    char first = (char)(entry->head[0] | ' ');
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->key[0] == first && !(field->flags & NOT_A_KEY) && text_key_is(entry, field->key)) {
            return field;
        }
    }
    return NULL;
}

static const char *key_text(Reader *reader, const TextEntry *entry) {
    return value_quote(reader->arena, (TextValue){.text = entry->head, .length = entry->key_length});
}

static const char *unknown_key_hint(Reader *reader, const RecordType *type, const TextEntry *entry) {
    const char *keys[MOST_FIELDS + 1] = {0};
    size_t count = 0;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->flags & NOT_A_KEY) {
            continue;
        }
        if (field->record && field_of(field->record, entry)) {
            return arena_format(reader->arena, "it belongs inside `%s { ... }`", field->key);
        }
        keys[count++] = field->key;
    }
    return count ? arena_format(reader->arena, "expected %s", words_describe(reader->arena, keys, " or "))
                 : NULL;
}

static Suggester closest_key(Reader *reader, const RecordType *type, const TextEntry *entry) {
    Suggester suggester = {.wanted = key_text(reader, entry)};
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(field->flags & NOT_A_KEY)) {
            suggester_offer(&suggester, field->key);
        }
    }
    return suggester;
}

static void note_loss(Reader *reader, const RecordType *type, const TextEntry *entry) {
    if (reader->lost_keys) {
        const Field *field = field_of(type, entry);
        Suggester suggester = field ? (Suggester){.best = field->key} : closest_key(reader, type, entry);
        string_list_push(reader->arena, reader->lost_keys,
                         suggester.best ? suggester.best : suggester.wanted);
    }
}

static void report_unknown_key(Reader *reader, Block *block, const TextEntry *entry) {
    const RecordType *type = block->type;
    Suggester suggester = closest_key(reader, type, entry);
    note_loss(reader, type, entry);
    Report report = {.rule = &rule_unknown_key,
                     .span = text_key_span(entry),
                     .suggestion = suggester.best,
                     .hint = unknown_key_hint(reader, type, entry)};
    if (suggester.best) {
        block->misspelt |= bit_of(block, record_find_field(type, suggester.best));
    }
    if (string_ends_with(suggester.wanted, ":")) {
        report.suggestion = NULL;
        report.hint = "a key is followed by '=', not ':'";
    } else if (entry->form == FORM_BARE && (char_is_digit(entry->head[0]) || entry->head[0] == '-')) {
        report.suggestion = NULL;
        report.hint = "to continue values on the next line, end the line before with a comma";
    }
    note(reader, diagnose_report(reader->diagnostics, &report, "unknown key '%s' in %s", suggester.wanted,
                                 type->name));
}

static bool check_no_label(Reader *reader, const TextEntry *entry) {
    TextValue label;
    if (!text_label(entry, &label)) {
        return true;
    }
    Report report = {.rule = &rule_bad_label, .span = text_label_span(entry)};
    return diagnose_report(reader->diagnostics, &report, "'%s' takes no label", key_text(reader, entry));
}

static bool read_values(Reader *reader, const Field *field, const TextEntry *entry, void *value) {
    if (entry->form != FORM_VALUES || entry->body_length == 0) {
        const char *key = key_text(reader, entry);
        Report report = {.rule = &rule_missing_value,
                         .span = text_key_span(entry),
                         .hint = arena_format(reader->arena, "write `%s%s = ...`, with %s", key,
                                              field->flags & FIELD_INLINE ? " LABEL" : "",
                                              field_type_info(field->type)->form)};
        return diagnose_report(reader->diagnostics, &report, "'%s' needs '=' and a value", key);
    }
    ValueReader values = {reader->arena, reader->diagnostics, field, entry};
    return value_read(&values, text_values(entry), value) &&
           ((field->flags & FIELD_INLINE) || entry->head_length <= entry->key_length + 1 ||
            check_no_label(reader, entry));
}

static bool read_label(Reader *reader, const RecordType *type, const TextEntry *entry, void *record) {
    const Field *field = &type->fields[0];
    TextValue label;
    if (!(field->flags & FIELD_LABEL)) {
        note(reader, check_no_label(reader, entry));
        return true;
    }
    if (text_label(entry, &label)) {
        ValueReader values = {reader->arena, reader->diagnostics, field, entry};
        return value_read(&values, (TextValues){label.text, label.text + label.length},
                          field_member(field, record));
    }
    if (!(field->flags & FIELD_REQUIRED)) {
        return true;
    }
    const char *key = key_text(reader, entry);
    const char *example = field->type == FIELD_INTEGER ? "1" : "NAME";
    Report report = {.rule = &rule_bad_label,
                     .span = text_key_span(entry),
                     .hint = arena_format(reader->arena, "write `%s %s%s`", key,
                                          field->type == FIELD_FILE ? "\"PATH\"" : example,
                                          record_field_with(type, FIELD_INLINE) ? " = ..." : " { ... }")};
    return diagnose_report(reader->diagnostics, &report, "'%s' needs its %s as a label", key, field->key);
}

static bool read_record(Reader *reader, const RecordType *type, const TextEntry *entry, void *record);

static bool take_early_record(Reader *reader, const TextEntry *entry, void *record) {
    const EarlyRecord *early = reader->early.items;
    if (reader->early.count == 0 || early->entry != entry) {
        return false;
    }
    reader->early.items++;
    reader->early.count--;
    if (early->record) {
        memcpy(record, early->record, early->type->size);
    }
    return early->record != NULL;
}

static size_t count_from(const Field *field, const TextEntry *entry) {
    size_t count = 0;
    for (; entry; entry = entry->next) {
        count += text_key_is(entry, field->key);
    }
    return count;
}

/* An item that lacks what identifies it is left out, so that later passes never meet a NULL name. */
static void read_item(Reader *reader, Block *block, const Field *field, const TextEntry *entry) {
    void *member = field_member(field, block->record);
    size_t size = field_item_size(field);
    if (!list_get(member).items && !list_make_room(reader->arena, member, count_from(field, entry), size)) {
        return;
    }
    AnyList list = list_get(member);
    char *item = (char *)list.items + list.count * size;
    bool is_usable = field->record ? take_early_record(reader, entry, item) ||
                                         read_record(reader, field->record, entry, item)
                                   : read_values(reader, field, entry, item);
    note(reader, is_usable);
    if (is_usable && field->record && field->record->order_offset) {
        *(int32_t *)(item + field->record->order_offset) = block->next_order++;
    }
    if (!is_usable) {
        note_loss(reader, block->type, entry);
    }
    list_set_count(member, list.count + is_usable);
}

static void report_repeated_key(Reader *reader, const Block *block, const Field *field,
                                const TextEntry *entry) {
    Report report = {.rule = &rule_repeated_key,
                     .span = text_key_span(entry),
                     .other_span = text_key_span(text_find(block->entry, field->key, NULL)),
                     .other_message = "first given here",
                     .hint = string_equal(field->key, "next_id") ? "`trogc fix` keeps the higher one" : NULL};
    note(reader, diagnose_report(reader->diagnostics, &report, "'%s' is given twice", field->key));
}

static void read_child(Reader *reader, Block *block, const TextEntry *entry) {
    if (entry->flags & ENTRY_IS_BROKEN) {
        note_loss(reader, block->type, entry);
        block->has_broken_child = true;
        reader->is_sound = false;
        return;
    }
    const Field *field = field_of(block->type, entry);
    if (!field) {
        report_unknown_key(reader, block, entry);
        return;
    }
    bool was_given = block->given & bit_of(block, field);
    block->given |= bit_of(block, field);
    if (field_is_repeated(field)) {
        read_item(reader, block, field, entry);
        return;
    }
    if (was_given) {
        note_loss(reader, block->type, entry);
        report_repeated_key(reader, block, field, entry);
        return;
    }
    void *value = field_make_value(reader->arena, field, block->record);
    bool is_usable = value && (field->record ? read_record(reader, field->record, entry, value)
                                             : read_values(reader, field, entry, value));
    note(reader, is_usable);
    if (!is_usable) {
        note_loss(reader, block->type, entry);
    }
    if (!is_usable && value != field_member(field, block->record)) {
        memset(field_member(field, block->record), 0, sizeof(void *));
    }
}

static bool labels_equal(const Field *label, const void *first, const void *second) {
    if (label->type == FIELD_INTEGER) {
        return *(const int32_t *)field_member(label, first) == *(const int32_t *)field_member(label, second);
    }
    return !field_is_default(label, first) && string_equal(*(const char **)field_member(label, first),
                                                           *(const char **)field_member(label, second));
}

static const char *label_text(Reader *reader, const Field *label, const void *record) {
    const void *member = field_member(label, record);
    return label->type == FIELD_INTEGER ? arena_format(reader->arena, "%d", *(const int32_t *)member)
                                        : *(const char *const *)member;
}

static const char *find_same_label(Reader *reader, const RecordType *type, AnyList list, char *item,
                                   StringMap *seen) {
    const Field *label = &type->fields[0];
    if (list.count <= FEW_LABELS) {
        for (const char *other = list.items; other < item; other += type->size) {
            if (labels_equal(label, other, item)) {
                return other;
            }
        }
        return NULL;
    }
    const char *text = label_text(reader, label, item);
    const char *other = text && text[0] ? string_map_get(seen, text) : NULL;
    if (text && !other) {
        string_map_put(reader->arena, seen, text, item);
    }
    return other;
}

static void check_labels(Reader *reader, const Field *field, void *member) {
    const RecordType *type = field->record;
    AnyList list = list_get(member);
    StringMap seen = {0};
    for (size_t index = 0; index < list.count; index++) {
        char *item = (char *)list.items + index * type->size;
        const char *other = find_same_label(reader, type, list, item, &seen);
        const char *text = other ? label_text(reader, &type->fields[0], item) : NULL;
        if (text) {
            Report report = {.rule = &rule_repeated_label,
                             .span = text_label_span(pointer_get(item)),
                             .other_span = text_label_span(pointer_get(other)),
                             .other_message = "first given here"};
            note(reader,
                 diagnose_report(reader->diagnostics, &report, "'%s %s' is given twice", field->key, text));
        }
    }
}

static void finish_block(Reader *reader, const Block *block) {
    const RecordType *type = block->type;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        uint64_t bit = bit_of(block, field);
        if (block->given & bit) {
            if (field->type == FIELD_RECORDS && (field->record->fields[0].flags & FIELD_UNIQUE)) {
                check_labels(reader, field, field_member(field, block->record));
            }
        } else if ((field->flags & FIELD_REQUIRED) && !(field->flags & NOT_A_KEY) &&
                   !(block->misspelt & bit) && !block->has_broken_child && !reader->partial_root) {
            note(reader, report_missing_key(&(RecordCheck){reader->arena, reader->diagnostics}, type,
                                            block->entry, field->key));
        }
    }
}

/* Gives whether the record is whole enough to keep; faults inside its block are only noted. */
static bool read_record(Reader *reader, const RecordType *type, const TextEntry *entry, void *record) {
    record_set_defaults(type, record);
    memcpy(record, (const void *)&entry, sizeof(Origin));
    bool is_usable = read_label(reader, type, entry, record);
    const Field *last = &type->fields[type->field_count - 1];
    if (last->flags & FIELD_INLINE) {
        /* A row keeps the cells that could be read, for the checks against its tile sets. */
        bool has_values = (is_usable || entry->form == FORM_VALUES) &&
                          read_values(reader, last, entry, field_member(last, record));
        note(reader, has_values);
        is_usable = is_usable && (has_values || last->type == FIELD_CELLS);
    } else if (entry->form == FORM_VALUES) {
        Report report = {.rule = &rule_expected_block,
                         .span = text_key_span(entry),
                         .hint = "its keys go between '{' and '}'"};
        return is_usable && diagnose_report(reader->diagnostics, &report,
                                            "'%s' opens a block, and takes no '='", key_text(reader, entry));
    } else {
        Block block = {.type = type, .entry = entry, .record = record};
        for (const TextEntry *child = entry->first_child; child && !reader->arena->failed;
             child = child->next) {
            read_child(reader, &block, child);
        }
        if (!reader->arena->failed) {
            finish_block(reader, &block);
        }
    }
    if (type->check && !reader->arena->failed) {
        bool is_whole = !reader->partial_root || entry == reader->partial_root;
        const Diagnostics *diagnostics = is_whole ? reader->diagnostics : UNHEARD;
        note(reader, type->check(&(RecordCheck){reader->arena, diagnostics}, record) || !is_whole);
    }
    return is_usable;
}

/* Takes the blocks that read_item will be given, such as a scene's layers. */
static void read_ahead(Reader *reader, const RecordType *type, const TextEntry *root, int thread_count) {
    for (const TextEntry *entry = root->first_child; entry; entry = entry->next) {
        const Field *field =
            entry->first_child && !(entry->flags & ENTRY_IS_BROKEN) ? field_of(type, entry) : NULL;
        if (field && field->type == FIELD_RECORDS) {
            LIST_ADD(reader->arena, &reader->early, (EarlyRecord){.type = field->record, .entry = entry});
        }
    }
    if (reader->early.count > 1) {
        records_read_ahead(reader->arena, reader->early, reader->diagnostics->edition, thread_count);
    }
}

bool record_read_noting_losses(Arena *arena, const RecordType *type, const TextEntry *entry, void *record,
                               StringList *lost_keys, int thread_count, const Diagnostics *diagnostics) {
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .is_sound = true, .lost_keys = lost_keys};
    if (record_find_field(type, "base") && !(entry->flags & ENTRY_IS_MERGED) &&
        text_find(entry, "base", NULL)) {
        reader.partial_root = entry;
    } else if (thread_count > 1) {
        read_ahead(&reader, type, entry, thread_count);
    }
    return read_record(&reader, type, entry, record) && reader.is_sound && !arena->failed;
}

bool record_read(Arena *arena, const RecordType *type, const TextEntry *entry, void *record,
                 const Diagnostics *diagnostics) {
    return record_read_noting_losses(arena, type, entry, record, NULL, 1, diagnostics);
}
