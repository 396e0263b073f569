/* A PO file: read, checked, packed, brought up to date and written. Also any bytes as a catalog. */
#include <stdlib.h>

#include "formats/translation/language_code.h"
#include "trogc/translate/template.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

/* Each translation can be found again. */
static void pack(Arena *arena, const Translations *translations) {
    Buffer bytes = {0};
    Catalog catalog;
    translations_encode(arena, translations, &bytes);
    require(catalog_open(buffer_bytes(&bytes), &catalog) && catalog_is_sound(&catalog));
    for (size_t index = 0; index < translations->po.entries.count; index++) {
        const PoEntry *entry = translations->po.entries.items[index];
        Bytes text = bytes_of_text(entry->text.text);
        Bytes context = bytes_of_text(entry->context.text ? entry->context.text : "");
        require(!po_is_translated(entry) || catalog_translate(&catalog, context, &text, 2));
    }
    buffer_free(&bytes);
}

static size_t count_filled(const PoFile *file) {
    size_t count = 0;
    for (size_t index = 0; index < file->entries.count; index++) {
        count += po_filled_forms(file->entries.items[index]);
    }
    return count;
}

/* What is written can be read, and has lost no translation. */
static void merge(Arena *arena, Translations *translations) {
    Template template = {0};
    template_add(arena, &template, "Open", NULL, NULL);
    template_add(arena, &template, "Open the door", "verb", NULL);
    template_add(arena, &template, "{count} coin", NULL, "{count} coins");
    size_t filled = count_filled(&translations->po);
    template_merge(arena, &template, "Game", "ru", translations);
    Buffer text = {0};
    po_write(&text, &translations->po);
    PoFile again;
    require(po_parse(arena, &(SourceFile){"b.po", buffer_text(&text), .size = text.size}, &again, UNHEARD));
    require(count_filled(&again) >= filled);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = {data, size};
    Arena arena = {0};
    Translations translations;
    if (translations_read(&arena, "a.po", bytes, &translations, UNHEARD)) {
        translations_check(&arena, &translations, UNHEARD);
        pack(&arena, &translations);
        merge(&arena, &translations);
    }
    arena_free(&arena);
    Catalog catalog;
    if (catalog_open(bytes, &catalog)) {
        Bytes text = bytes_of_text("Open");
        catalog_translate(&catalog, (Bytes){0}, &text, size);
        Buffer decoded = {0};
        translations_decode(&catalog, &decoded);
        buffer_free(&decoded);
    }
    language_code_fit(bytes, bytes_from(bytes, size / 2));
    return 0;
}
