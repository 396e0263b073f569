/* JSON has no columns, but a list of objects is a table all the same, and has the same slips. They are only
 * warnings here, since JSON may mix its values on purpose. */
#include "base/hash.h"
#include "base/strings.h"
#include "trogc/data/readers.h"

enum {
    FEWEST_ALIKE = 3, /* beside which one that differs is odd */
    MOST_REPORTS = 20
};

typedef enum {
    SORT_NUMBER,
    SORT_BOOLEAN,
    SORT_TEXT,
    SORT_OTHER,
    SORT_COUNT
} Sort;

/* What the records of one table have under one key. */
typedef struct {
    const char *name;
    size_t count;
    size_t of_sort[SORT_COUNT];
    const DataValue *last_of_sort[SORT_COUNT];
} Tally;

typedef struct {
    const SourceFile *source;
    const Diagnostics *diagnostics;
    size_t report_count;
    size_t names_offered;
    bool failed;
} Survey;

static Sort sort_of(DataKind kind) {
    if (kind == DATA_INTEGER || kind == DATA_NUMBER) {
        return SORT_NUMBER;
    }
    if (kind == DATA_TRUE || kind == DATA_FALSE) {
        return SORT_BOOLEAN;
    }
    return kind == DATA_STRING ? SORT_TEXT : SORT_OTHER;
}

static void check_sorts(Survey *survey, const Tally *tally) {
    size_t others = tally->count - tally->of_sort[SORT_TEXT];
    bool is_among_numbers = tally->of_sort[SORT_NUMBER] == others;
    if (others >= FEWEST_ALIKE && tally->of_sort[SORT_TEXT] == 1 &&
        (is_among_numbers || tally->of_sort[SORT_BOOLEAN] == others)) {
        const DataValue *odd = tally->last_of_sort[SORT_TEXT];
        Report report = {.rule = &rule_doubtful_table,
                         .span = data_span(survey->source, odd),
                         .hint = "correct it, and write it without quotes"};
        survey->report_count++;
        diagnose_report(survey->diagnostics, &report, "'%.64s' is text, but every other '%.64s' is %s",
                        odd->text, tally->name, is_among_numbers ? "a number" : "true or false");
    }
}

static bool has_key(const DataValue *record, const char *name) {
    bool has = false;
    for (size_t index = 0; !has && index < record->count; index++) {
        has = string_equal(record->items[index].name, name);
    }
    return has;
}

/* A key that only this record has, in place of a like one that all the others have. */
static void check_spelling(Survey *survey, const DataValue *record, const DataValue *item,
                           StringList expected) {
    Suggester suggester = {.wanted = item->name};
    if (!suggestions_go_on(&survey->names_offered, expected.count + record->count)) {
        return;
    }
    for (size_t index = 0; index < expected.count; index++) {
        suggester_offer(&suggester, expected.items[index]);
    }
    if (suggester.best && !has_key(record, suggester.best)) {
        Report report = {.rule = &rule_doubtful_table, .span = data_span(survey->source, item)};
        survey->report_count++;
        diagnose_report(survey->diagnostics, &report,
                        "this is under '%.64s', but all the others have '%.64s'", item->name, suggester.best);
    }
}

static void check_records(Survey *survey, Arena *arena, const DataValue *table) {
    StringMap by_name = {0};
    LIST_OF(Tally *) tallies = {0};
    for (const DataValue *record = table->items; record < table->items + table->count; record++) {
        for (size_t index = 0; index < record->count; index++) {
            const DataValue *item = &record->items[index];
            /* Most records have their keys in the order of the first. */
            bool is_in_order = index < tallies.count && string_equal(tallies.items[index]->name, item->name);
            Tally *tally = is_in_order ? tallies.items[index] : string_map_get(&by_name, item->name);
            if (!tally) {
                tally = arena_copy(arena, &(Tally){.name = item->name}, sizeof *tally);
                if (!tally || !string_map_put(arena, &by_name, item->name, tally) ||
                    !LIST_ADD(arena, &tallies, tally)) {
                    return;
                }
            }
            tally->count += item->kind != DATA_NULL;
            tally->of_sort[sort_of(item->kind)]++;
            tally->last_of_sort[sort_of(item->kind)] = item;
        }
    }
    StringList expected = {0};
    for (size_t index = 0; index < tallies.count && survey->report_count < MOST_REPORTS; index++) {
        check_sorts(survey, tallies.items[index]);
        if (tallies.items[index]->count == table->count - 1) {
            string_list_push(arena, &expected, tallies.items[index]->name);
        }
    }
    for (size_t place = 0; expected.count > 0 && place < table->count; place++) {
        const DataValue *record = &table->items[place];
        for (size_t index = 0; index < record->count && survey->report_count < MOST_REPORTS; index++) {
            const Tally *tally = string_map_get(&by_name, record->items[index].name);
            if (tally->count == 1) {
                check_spelling(survey, record, &record->items[index], expected);
            }
        }
    }
}

static void check_value(Survey *survey, const DataValue *value) {
    size_t record_count = 0;
    for (size_t index = 0; data_is_table(value->kind) && index < value->count; index++) {
        record_count += value->items[index].kind == DATA_RECORD;
        check_value(survey, &value->items[index]);
    }
    if (record_count > FEWEST_ALIKE && record_count == value->count) {
        Arena scratch = {.sink = survey->diagnostics->sink};
        check_records(survey, &scratch, value);
        survey->failed |= scratch.failed;
        arena_free(&scratch);
    }
}

bool data_check_odd_values(const DataFile *file, const Diagnostics *diagnostics) {
    Survey survey = {file->source, .diagnostics = diagnostics};
    check_value(&survey, &file->root);
    return !survey.failed;
}
