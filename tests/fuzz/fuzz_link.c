/* A line of the link. Whatever parses must survive conversion to the other form and back. */
#include <stdlib.h>

#include "formats/link/message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_conversions(Arena *arena, LinkMessage message) {
    Buffer text = {0};
    Buffer xml = {0};
    Buffer again = {0};
    link_message_write_xml(&xml, &message);
    link_message_write_text(&text, &message);
    if (xml.size <= LINK_MAX_MESSAGE_BYTES) {
        if (link_message_parse(arena, buffer_bytes(&xml), &message) != NULL) {
            abort();
        }
        link_message_write_text(&again, &message);
        if (!bytes_equal(buffer_bytes(&again), buffer_bytes(&text)) ||
            link_message_parse(arena, buffer_bytes(&text), &message) != NULL) {
            abort();
        }
        again.size = 0;
        link_message_write_xml(&again, &message);
        if (!bytes_equal(buffer_bytes(&again), buffer_bytes(&xml))) {
            abort();
        }
    }
    buffer_free(&text);
    buffer_free(&xml);
    buffer_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    LinkMessage message;
    if (link_message_parse(&arena, (Bytes){data, size}, &message) == NULL) {
        check_conversions(&arena, message);
    }
    Buffer content = {0};
    link_reply_parse((Bytes){data, size}, &(bool){false}, &content);
    buffer_free(&content);
    arena_free(&arena);
    return 0;
}
