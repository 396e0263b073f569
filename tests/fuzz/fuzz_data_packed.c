/* A saved game's route, and then a pack's data. The route to each table in it must lead back there. */
#include <stdlib.h>

#include "formats/data/route.h"
#include "trogc/data/data.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void visit(RouteIndex *index, PackedValue root, const PackedValue *table) {
    Buffer route = {0};
    route_write(index, root, table->bytes.data, &route);
    if (route_follow(index, root, buffer_bytes(&route)).bytes.data != table->bytes.data) {
        abort();
    }
    buffer_free(&route);
    Cursor cursor = {.bytes = table->items};
    for (size_t place = 0; place < table->count; place++) {
        PackedValue item = packed_read(&cursor, table->kind);
        if (data_is_table(item.kind)) {
            visit(index, root, &item);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Cursor cursor = {.bytes = {data, size}};
    Bytes route = cursor_read_sized(&cursor);
    PackedData packed;
    if (packed_open(bytes_from(cursor.bytes, cursor.position), &packed)) {
        RouteIndex index = {0};
        Buffer text = {0};
        route_follow(&index, packed.root, route);
        visit(&index, packed.root, &packed.root);
        data_unpack(&packed, "a.csv", &text);
        buffer_free(&text);
        route_index_free(&index);
    }
    return 0;
}
