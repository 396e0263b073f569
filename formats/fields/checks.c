/* Reports that several record types share. */
#include "formats/fields/checks.h"

#include "base/strings.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"
#include "formats/text/entry.h"

bool report_missing_key(const RecordCheck *check, const RecordType *type, Origin origin, const char *key) {
    const Field *field = record_find_field(type, key);
    const char *form = field->choices ? words_describe(check->arena, field->choices, " or ")
                                      : field_type_info(field->type)->form;
    Report report = {.rule = &rule_missing_key,
                     .span = text_key_span(origin),
                     .hint = arena_format(check->arena, "add `%s = ...`, with %s", key, form)};
    return diagnose_report(check->diagnostics, &report, "this %s has no '%s'", type->name, key);
}

bool key_may_have_failed(const RecordCheck *check, const RecordType *type, Origin origin, const char *key) {
    for (const TextEntry *child = text_first_child(origin); child; child = child->next) {
        if ((child->flags & ENTRY_IS_BROKEN) || text_key_is(child, key)) {
            return true;
        }
        Suggester suggester = {.wanted = value_quote(check->arena, (TextValue){.text = child->head,
                                                                               .length = child->key_length})};
        suggester_offer(&suggester, key);
        if (suggester.best && !record_find_field(type, suggester.wanted)) {
            return true;
        }
    }
    return false;
}

bool require_key(const RecordCheck *check, const RecordType *type, Origin origin, const char *key) {
    return !key_may_have_failed(check, type, origin, key) && report_missing_key(check, type, origin, key);
}

bool report_conflict(const RecordCheck *check, Origin origin, const char *first, const char *second,
                     const char *hint) {
    Report report = {.rule = &rule_conflicting_keys,
                     .span = text_key_span(text_find(origin, second, NULL)),
                     .other_span = text_key_span(text_find(origin, first, NULL)),
                     .other_message = "the other is here",
                     .hint = hint};
    return diagnose_report(check->diagnostics, &report, "'%s' cannot go with '%s'", second, first);
}
