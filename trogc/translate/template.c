#include "trogc/translate/template.h"

TemplateEntry *template_add(Arena *arena, Template *template, const char *text, const char *context,
                            const char *plural) {
    const char *key = text ? po_key(arena, context, text) : NULL;
    TemplateEntry *entry = key ? string_map_get(&template->by_key, key) : NULL;
    if (key && !entry) {
        entry = arena_copy(arena, &(TemplateEntry){.text = text, .context = context}, sizeof *entry);
        if (!entry || !string_map_put(arena, &template->by_key, key, entry) ||
            !LIST_ADD(arena, &template->entries, entry)) {
            return NULL;
        }
    }
    if (entry && !entry->plural) {
        entry->plural = plural;
    }
    return entry;
}

/* An entry that the template lacks counts too, since it may be for a text that could not be worked out. */
Progress template_progress(Arena *arena, const Template *template, const PoFile *file) {
    Progress progress = {0};
    for (size_t index = 0; index < template->entries.count; index++) {
        const TemplateEntry *wanted = template->entries.items[index];
        const char *key = po_key(arena, wanted->context, wanted->text);
        const PoEntry *entry = key ? string_map_get(&file->by_key, key) : NULL;
        if (!wanted->is_optional &&
            (!entry || entry->is_obsolete || (wanted->plural && !entry->plural.text))) {
            progress.first_absent = progress.absent++ == 0 ? wanted->text : progress.first_absent;
        }
    }
    progress.untranslated = progress.absent;
    for (size_t index = 0; index < file->entries.count; index++) {
        const PoEntry *entry = file->entries.items[index];
        const char *key = po_key(arena, entry->context.text, entry->text.text);
        const TemplateEntry *wanted = key ? string_map_get(&template->by_key, key) : NULL;
        if (entry->is_obsolete || (wanted && wanted->plural && !entry->plural.text)) {
            continue;
        }
        if (po_is_translated(entry)) {
            progress.translated++;
        } else if (!wanted || !wanted->is_optional) {
            ++*(entry->is_fuzzy && po_filled_forms(entry) > 0 ? &progress.fuzzy : &progress.untranslated);
            progress.first_unfinished = progress.first_unfinished ? progress.first_unfinished : entry;
        }
    }
    return progress;
}
