/* The stored form of facts and warnings in the cache. */
#include "trogc/compile/cache/encoding.h"

#include "base/platform/os.h"
#include "formats/report/render.h"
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
    buffer_write_u8(bytes, fact->may_not_run);
    buffer_write_u8(bytes, fact->pack_version);
}

static void decode_fact(Cursor *cursor, Arena *arena, size_t reference_count, Fact *fact) {
    fact->name = decode_string(cursor, arena);
    fact->level = decode_string(cursor, arena);
    fact->allowed = decode_string(cursor, arena);
    fact->number = (int32_t)cursor_read_signed(cursor);
    fact->reference = decode_number(cursor);
    decode_position(cursor, arena, &fact->position);
    fact->may_not_run = cursor_read_u8(cursor);
    fact->pack_version = cursor_read_u8(cursor);
    cursor->failed |= fact->reference > reference_count;
}

static void encode_source_place(Buffer *bytes, SourcePlace place) {
    buffer_write_varint(bytes, place.file);
    encode_position(bytes, (Position){place.part, place.line, place.column, place.length});
}

static SourcePlace decode_source_place(Cursor *cursor, Arena *arena, size_t file_count) {
    uint32_t file = decode_number(cursor);
    Position position;
    decode_position(cursor, arena, &position);
    cursor->failed |= file >= file_count;
    return (SourcePlace){file, position.file, position.line, position.column, position.length};
}

static void encode_declaration(Buffer *bytes, const Declaration *declaration) {
    const GameDeclaration *declared = &declaration->declared;
    encode_string(bytes, declaration->placed_type);
    buffer_write_u8(bytes, (uint8_t)declared->kind);
    encode_string(bytes, declared->name);
    encode_source_place(bytes, declared->name_place);
    encode_source_place(bytes, declared->value_place);
    buffer_write_u8(bytes, (uint8_t)declared->value.kind);
    if (declared->value.kind == VALUE_STRING) {
        encode_string(bytes, declared->value.string);
    } else if (declared->value.kind == VALUE_NUMBER) {
        buffer_write_f64(bytes, declared->value.number);
    } else {
        buffer_write_signed(bytes, declared->value.kind == VALUE_INTEGER ? declared->value.integer
                                                                         : declared->value.boolean);
    }
}

static void decode_declaration(Cursor *cursor, Arena *arena, Declaration *declaration) {
    GameDeclaration *declared = &declaration->declared;
    declaration->placed_type = decode_string(cursor, arena);
    declared->kind = (DeclaredKind)cursor_read_u8(cursor);
    declared->name = decode_string(cursor, arena);
    declared->name_place = decode_source_place(cursor, arena, 1);
    declared->value_place = decode_source_place(cursor, arena, 1);
    declared->value.kind = (ValueKind)cursor_read_u8(cursor);
    if (declared->value.kind == VALUE_STRING) {
        declared->value.string = decode_string(cursor, arena);
        cursor->failed |= !declared->value.string;
    } else if (declared->value.kind == VALUE_NUMBER) {
        declared->value.number = cursor_read_f64(cursor);
    } else if (declared->value.kind == VALUE_INTEGER) {
        declared->value.integer = cursor_read_signed(cursor);
    } else {
        declared->value.boolean = cursor_read_signed(cursor) != 0;
    }
    cursor->failed |= !declared->name;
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
    buffer_write_varint(bytes, facts->declarations.count);
    for (size_t index = 0; index < facts->declarations.count; index++) {
        encode_declaration(bytes, &facts->declarations.items[index]);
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
    facts->declarations.items = decode_list(cursor, arena, sizeof(Declaration), &facts->declarations.count);
    for (size_t index = 0; index < facts->declarations.count; index++) {
        decode_declaration(cursor, arena, &facts->declarations.items[index]);
    }
}

/* Each is the line of JSON that the error logs hold. */
void encode_records(Buffer *bytes, const DiagnosticList *records) {
    buffer_write_varint(bytes, records->count);
    for (size_t index = 0; index < records->count; index++) {
        Buffer line = {0};
        render_json(&line, &records->items[index]);
        buffer_write_sized(bytes, line.data, line.size);
        bytes->failed |= line.failed;
        buffer_free(&line);
    }
}

/* JSON holds U+FFFD for each byte that is not UTF-8, as in some paths. */
static bool may_have_lost_bytes(Bytes line) {
    return os_find_bytes(line.data, line.size, "\xef\xbf\xbd", 3) != NULL;
}

void decode_records(Cursor *cursor, DiagnosticList *records) {
    Arena scratch = {0};
    for (uint64_t left = cursor_read_varint(cursor); left > 0 && !cursor->failed; left--) {
        Bytes line = cursor_read_sized(cursor);
        Diagnostic record;
        cursor->failed |= !parse_json_record(&scratch, line, &record) || may_have_lost_bytes(line);
        if (!cursor->failed) {
            diagnostic_sink_send(&records->sink, &record);
        }
    }
    arena_free(&scratch);
}

static void encode_texts(Buffer *bytes, const FlowResult *result) {
    buffer_write_u8(bytes, result->has_texts);
    buffer_write_varint(bytes, result->texts.count);
    for (size_t index = 0; index < result->texts.count; index++) {
        const GameText *text = &result->texts.items[index];
        buffer_write_u8(bytes, (uint8_t)text->use);
        encode_string(bytes, text->text);
        encode_string(bytes, text->context);
        encode_string(bytes, text->plural);
        encode_source_place(bytes, text->place);
        buffer_write_u8(bytes, text->is_excused);
        buffer_write_varint(bytes, ~text->fonts);
    }
}

static void decode_texts(Cursor *cursor, Arena *arena, size_t file_count, FlowResult *result) {
    result->has_texts = cursor_read_u8(cursor);
    result->texts.items = decode_list(cursor, arena, sizeof(GameText), &result->texts.count);
    for (size_t index = 0; index < result->texts.count; index++) {
        GameText *text = &result->texts.items[index];
        text->use = (TextUse)cursor_read_u8(cursor);
        text->text = decode_string(cursor, arena);
        text->context = decode_string(cursor, arena);
        text->plural = decode_string(cursor, arena);
        text->place = decode_source_place(cursor, arena, file_count);
        text->is_excused = cursor_read_u8(cursor);
        text->fonts = ~cursor_read_varint(cursor);
    }
}

void encode_flow_result(Buffer *bytes, const FlowResult *result) {
    buffer_write_u8(bytes, result->is_complete);
    encode_texts(bytes, result);
    buffer_write_varint(bytes, result->findings.count);
    for (size_t number = 0; number < result->findings.count; number++) {
        const FlowFinding *finding = &result->findings.items[number];
        encode_string(bytes, finding->rule->slug);
        encode_source_place(bytes, finding->place);
        encode_string(bytes, finding->message);
        encode_string(bytes, finding->hint);
        buffer_write_varint(bytes, finding->steps.count);
        for (size_t index = 0; index < finding->steps.count; index++) {
            encode_source_place(bytes, finding->steps.items[index].place);
            encode_string(bytes, finding->steps.items[index].message);
        }
    }
}

void decode_flow_result(Cursor *cursor, Arena *arena, size_t file_count, FlowResult *result) {
    *result = (FlowResult){.is_complete = cursor_read_u8(cursor)};
    decode_texts(cursor, arena, file_count, result);
    result->findings.items = decode_list(cursor, arena, sizeof(FlowFinding), &result->findings.count);
    for (size_t number = 0; number < result->findings.count; number++) {
        FlowFinding *finding = &result->findings.items[number];
        const char *slug = decode_string(cursor, arena);
        finding->rule = slug ? rule_find(slug) : NULL;
        finding->place = decode_source_place(cursor, arena, file_count);
        finding->message = decode_string(cursor, arena);
        finding->hint = decode_string(cursor, arena);
        finding->steps.items = decode_list(cursor, arena, sizeof(FlowStep), &finding->steps.count);
        for (size_t index = 0; index < finding->steps.count; index++) {
            finding->steps.items[index].place = decode_source_place(cursor, arena, file_count);
            finding->steps.items[index].message = decode_string(cursor, arena);
        }
        cursor->failed |= !finding->rule || !finding->message;
    }
}
