/* The stored form of facts and warnings in the cache. */
#include "trogc/compile/cache/encoding.h"

#include "base/memory.h"
#include "formats/rules/rules.h"

void encode_string(Buffer *bytes, const char *text) {
    Bytes content = text ? bytes_of_text(text) : (Bytes){0};
    buffer_write_varint(bytes, text ? content.size + 1 : 0);
    buffer_append(bytes, content.data, content.size);
}

const char *decode_string(Cursor *cursor, Arena *arena) {
    uint64_t size = cursor_read_varint(cursor);
    if (size == 0) {
        return NULL;
    }
    Bytes content = cursor_read_bytes(cursor, size - 1);
    const char *text =
        cursor->failed ? NULL : arena_substring(arena, (const char *)content.data, content.size);
    cursor->failed |= text == NULL;
    return text;
}

void *decode_list(Cursor *cursor, Arena *arena, size_t item_size, size_t *count) {
    uint64_t wanted = cursor_read_varint(cursor);
    void *items =
        wanted > 0 && wanted <= cursor_left(cursor) ? arena_allocate(arena, wanted, item_size) : NULL;
    cursor->failed |= wanted > 0 && !items;
    *count = items ? wanted : 0;
    return items;
}

static uint32_t decode_number(Cursor *cursor) {
    return (uint32_t)cursor_read_varint(cursor);
}

static void encode_position(Buffer *bytes, Position position) {
    encode_string(bytes, position.file);
    buffer_write_varint(bytes, position.line);
    buffer_write_varint(bytes, position.column);
    buffer_write_varint(bytes, position.length);
}

static void decode_position(Cursor *cursor, Arena *arena, Position *position) {
    position->file = decode_string(cursor, arena);
    position->line = decode_number(cursor);
    position->column = decode_number(cursor);
    position->length = decode_number(cursor);
}

static void encode_reference(Buffer *bytes, const Reference *reference) {
    buffer_write_u8(bytes, (uint8_t)reference->role);
    encode_string(bytes, reference->written);
    encode_position(bytes, reference->position);
    buffer_write_u8(bytes, reference->of_placements);
    buffer_write_u8(bytes, reference->optional);
    buffer_write_u8(bytes, reference->eager);
    buffer_write_u8(bytes, reference->is_module);
}

static void decode_reference(Cursor *cursor, Arena *arena, Reference *reference) {
    reference->role = (FileRole)cursor_read_u8(cursor);
    reference->written = decode_string(cursor, arena);
    decode_position(cursor, arena, &reference->position);
    reference->of_placements = cursor_read_u8(cursor);
    reference->optional = cursor_read_u8(cursor);
    reference->eager = cursor_read_u8(cursor);
    reference->is_module = cursor_read_u8(cursor);
    cursor->failed |= reference->role >= FILE_ROLE_COUNT || !reference->written;
}

static void encode_fact(Buffer *bytes, const Fact *fact) {
    encode_string(bytes, fact->name);
    encode_string(bytes, fact->level);
    encode_string(bytes, fact->allowed);
    buffer_write_signed(bytes, fact->number);
    buffer_write_varint(bytes, fact->reference);
    encode_position(bytes, fact->position);
}

static void decode_fact(Cursor *cursor, Arena *arena, size_t reference_count, Fact *fact) {
    fact->name = decode_string(cursor, arena);
    fact->level = decode_string(cursor, arena);
    fact->allowed = decode_string(cursor, arena);
    fact->number = (int32_t)cursor_read_signed(cursor);
    fact->reference = decode_number(cursor);
    decode_position(cursor, arena, &fact->position);
    cursor->failed |= fact->reference > reference_count;
}

void encode_facts(Buffer *bytes, const Facts *facts) {
    buffer_write_signed(bytes, facts->image_size.width);
    buffer_write_signed(bytes, facts->image_size.height);
    size_t written_count = facts->references.count;
    while (written_count > 0 && facts->references.items[written_count - 1].guessed) {
        written_count--;
    }
    buffer_write_varint(bytes, written_count);
    for (size_t index = 0; index < written_count; index++) {
        encode_reference(bytes, &facts->references.items[index]);
    }
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++) {
        buffer_write_varint(bytes, facts->of[kind].count);
        for (size_t index = 0; index < facts->of[kind].count; index++) {
            encode_fact(bytes, &facts->of[kind].items[index]);
        }
    }
}

void decode_facts(Cursor *cursor, Arena *arena, Facts *facts) {
    facts->known = true;
    facts->image_size.width = (int32_t)cursor_read_signed(cursor);
    facts->image_size.height = (int32_t)cursor_read_signed(cursor);
    facts->references.items = decode_list(cursor, arena, sizeof(Reference), &facts->references.count);
    for (size_t index = 0; index < facts->references.count; index++) {
        decode_reference(cursor, arena, &facts->references.items[index]);
    }
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++) {
        FactList *list = &facts->of[kind];
        list->items = decode_list(cursor, arena, sizeof(Fact), &list->count);
        for (size_t index = 0; index < list->count; index++) {
            decode_fact(cursor, arena, facts->references.count, &list->items[index]);
        }
    }
}

static void encode_place(Buffer *bytes, const Place *place) {
    encode_string(bytes, place->path);
    encode_string(bytes, place->excerpt);
    buffer_write_varint(bytes, place->line);
    buffer_write_varint(bytes, place->column);
    buffer_write_varint(bytes, place->mark_offset);
    buffer_write_varint(bytes, place->mark_length);
}

static void decode_place(Cursor *cursor, Arena *arena, Place *place) {
    place->path = decode_string(cursor, arena);
    place->excerpt = decode_string(cursor, arena);
    place->line = decode_number(cursor);
    place->column = decode_number(cursor);
    place->mark_offset = decode_number(cursor);
    place->mark_length = decode_number(cursor);
}

static void encode_record(Buffer *bytes, const Diagnostic *record) {
    encode_string(bytes, record->rule->slug);
    buffer_write_u8(bytes, (uint8_t)record->code);
    encode_place(bytes, &record->place);
    const char *strings[] = {record->message, record->hint,  record->details,
                             record->level,   record->scene, record->object};
    for (size_t index = 0; index < COUNT_OF(strings); index++) {
        encode_string(bytes, strings[index]);
    }
    buffer_write_signed(bytes, record->object_id);
    buffer_write_varint(bytes, record->note_count);
    for (size_t index = 0; index < record->note_count; index++) {
        encode_place(bytes, &record->notes[index].place);
        encode_string(bytes, record->notes[index].message);
        buffer_write_u8(bytes, record->notes[index].is_chain);
    }
}

static void decode_record(Cursor *cursor, Arena *arena, Diagnostic *record) {
    const char *slug = decode_string(cursor, arena);
    record->rule = slug ? rule_find(slug) : NULL;
    record->code = (ErrorCode)cursor_read_u8(cursor);
    decode_place(cursor, arena, &record->place);
    const char **strings[] = {&record->message, &record->hint,  &record->details,
                              &record->level,   &record->scene, &record->object};
    for (size_t index = 0; index < COUNT_OF(strings); index++) {
        *strings[index] = decode_string(cursor, arena);
    }
    record->object_id = cursor_read_signed(cursor);
    DiagnosticNote *notes = decode_list(cursor, arena, sizeof *notes, &record->note_count);
    for (size_t index = 0; index < record->note_count; index++) {
        decode_place(cursor, arena, &notes[index].place);
        notes[index].message = decode_string(cursor, arena);
        notes[index].is_chain = cursor_read_u8(cursor);
    }
    record->notes = notes;
    cursor->failed |= !record->rule || !record->message || record->code >= CODE_COUNT;
}

void encode_records(Buffer *bytes, const DiagnosticList *records) {
    buffer_write_varint(bytes, records->count);
    for (size_t index = 0; index < records->count; index++) {
        encode_record(bytes, &records->items[index]);
    }
}

void decode_records(Cursor *cursor, DiagnosticList *records) {
    Arena scratch = {0};
    for (uint64_t left = cursor_read_varint(cursor); left > 0 && !cursor->failed; left--) {
        Diagnostic record = {.severity = SEVERITY_WARNING};
        decode_record(cursor, &scratch, &record);
        if (!cursor->failed) {
            diagnostic_sink_send(&records->sink, &record);
        }
    }
    arena_free(&scratch);
}
