#include "formats/translation/catalog.h"

#include <string.h>

#define OFFSET_BYTES sizeof(uint32_t)

static int compare_bytes(Bytes first, Bytes second) {
    size_t shared = first.size < second.size ? first.size : second.size;
    int order = shared > 0 ? memcmp(first.data, second.data, shared) : 0;
    return order != 0 ? order : (first.size > second.size) - (first.size < second.size);
}

int catalog_compare(const CatalogEntry *first, const CatalogEntry *second) {
    int order = compare_bytes(first->text, second->text);
    return order != 0 ? order : compare_bytes(first->context, second->context);
}

static void write_bytes(Buffer *buffer, Bytes bytes) {
    buffer_write_sized(buffer, bytes.data, bytes.size);
}

void catalog_add(CatalogWriter *writer, const CatalogEntry *entry) {
    buffer_write_u32(&writer->offsets, (uint32_t)writer->entries.size);
    write_bytes(&writer->entries, entry->text);
    write_bytes(&writer->entries, entry->context);
    write_bytes(&writer->entries, entry->plural);
    for (size_t index = 0; index < entry->form_count; index++) {
        write_bytes(&writer->entries, entry->forms[index]);
    }
}

void catalog_finish(CatalogWriter *writer, Bytes rule, size_t form_count, Buffer *bytes) {
    write_bytes(bytes, rule);
    buffer_write_u8(bytes, (uint8_t)form_count);
    write_bytes(bytes, buffer_bytes(&writer->offsets));
    write_bytes(bytes, buffer_bytes(&writer->entries));
    bytes->failed |= writer->offsets.failed || writer->entries.failed;
    buffer_free(&writer->offsets);
    buffer_free(&writer->entries);
}

bool catalog_open(Bytes bytes, Catalog *catalog) {
    Cursor cursor = {.bytes = bytes};
    catalog->rule = cursor_read_sized(&cursor);
    catalog->form_count = cursor_read_u8(&cursor);
    catalog->offsets = cursor_read_sized(&cursor);
    catalog->entries = cursor_read_sized(&cursor);
    catalog->count = catalog->offsets.size / OFFSET_BYTES;
    bool is_sound = !cursor.failed && cursor_left(&cursor) == 0 &&
                    catalog->offsets.size % OFFSET_BYTES == 0 && catalog->form_count >= 1 &&
                    catalog->form_count <= PLURAL_MAX_FORMS && plural_form(catalog->rule, 0, &(uint64_t){0});
    if (!is_sound) {
        *catalog = (Catalog){0};
    }
    return is_sound;
}

bool catalog_entry(const Catalog *catalog, size_t index, CatalogEntry *entry) {
    uint32_t offset = cursor_read_u32(&(Cursor){.bytes = bytes_from(catalog->offsets, index * OFFSET_BYTES)});
    Cursor cursor = {.bytes = bytes_from(catalog->entries, offset)};
    entry->text = cursor_read_sized(&cursor);
    entry->context = cursor_read_sized(&cursor);
    entry->plural = cursor_read_sized(&cursor);
    entry->form_count = entry->plural.size > 0 ? catalog->form_count : 1;
    for (size_t form = 0; form < entry->form_count; form++) {
        entry->forms[form] = cursor_read_sized(&cursor);
    }
    return !cursor.failed;
}

bool catalog_is_sound(const Catalog *catalog) {
    CatalogEntry pair[2];
    for (size_t index = 0; index < catalog->count; index++) {
        CatalogEntry *entry = &pair[index % 2];
        if (!catalog_entry(catalog, index, entry) ||
            (index > 0 && catalog_compare(&pair[(index - 1) % 2], entry) >= 0)) {
            return false;
        }
    }
    return true;
}

bool catalog_translate(const Catalog *catalog, Bytes context, Bytes *text, uint64_t count) {
    CatalogEntry wanted = {.context = context, .text = *text};
    CatalogEntry entry;
    for (size_t low = 0, high = catalog->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (!catalog_entry(catalog, middle, &entry)) {
            return false;
        }
        int order = catalog_compare(&wanted, &entry);
        if (order == 0) {
            uint64_t form = 0;
            bool has_form = entry.form_count > 1 && plural_form(catalog->rule, count, &form);
            *text = entry.forms[has_form && form < entry.form_count ? form : 0];
            return true;
        }
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return false;
}
