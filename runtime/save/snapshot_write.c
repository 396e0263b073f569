/* A snapshot as bytes. */
#include <string.h>

#include "runtime/save/snapshot.h"

typedef struct {
    Bytes text;
    size_t number;
} Written;

typedef struct {
    SaveWork *work;
    Buffer *bytes;
    size_t text_count;
} Writer;

/* Each text is written once. Its address is tried first, so that a long one is hashed once too. */
static void write_text(Writer *writer, Bytes text) {
    SaveWork *work = writer->work;
    Written *written = int_map_get(&work->by_address, (uintptr_t)text.data);
    if (written && written->text.size == text.size) {
        buffer_write_varint(writer->bytes, written->number);
        return;
    }
    uint64_t hash = hash_bytes(text).low;
    written = int_map_get(&work->by_hash, hash);
    if (written && bytes_equal(written->text, text)) {
        buffer_write_varint(writer->bytes, written->number);
    } else {
        written = work_allocate(work, 1, sizeof *written);
        *written = (Written){text, ++writer->text_count};
        work_put(work, &work->by_hash, hash, written);
        buffer_write_varint(writer->bytes, 0);
        buffer_write_sized(writer->bytes, text.data, text.size);
    }
    work_put(work, &work->by_address, (uintptr_t)text.data, written);
}

static void write_name(Writer *writer, const char *name) {
    write_text(writer, bytes_of_text(name));
}

static void write_datum(Writer *writer, Datum datum) {
    buffer_write_u8(writer->bytes, (uint8_t)datum.kind);
    if (datum.kind == DATUM_INTEGER) {
        buffer_write_signed(writer->bytes, datum.integer);
    } else if (datum.kind == DATUM_NUMBER) {
        buffer_write_f64(writer->bytes, datum.number);
    } else if (datum_has_text(datum)) {
        write_text(writer, (Bytes){(const uint8_t *)datum.text, datum.size});
    } else if (datum.kind == DATUM_NODE) {
        buffer_write_varint(writer->bytes, datum.node->number);
    }
}

static void write_entries(Writer *writer, const Entries *entries) {
    buffer_write_varint(writer->bytes, entries->count);
    for (size_t index = 0; index < entries->count; index++) {
        write_datum(writer, entries->items[index].key);
        write_datum(writer, entries->items[index].value);
    }
}

static void write_moment(Buffer *bytes, const RandomState *random, int64_t frame) {
    for (size_t index = 0; index < COUNT_OF(random->words); index++) {
        buffer_write_u64(bytes, random->words[index]);
    }
    buffer_write_varint(bytes, (uint64_t)frame);
}

static void write_object(Writer *writer, const Node *node) {
    const SavedObject *object = node->object;
    Buffer *bytes = writer->bytes;
    buffer_write_varint(bytes, (uint64_t)object->id);
    buffer_write_varint(bytes, object->type->number);
    if (node->kind == NODE_PLACED) {
        write_name(writer, object->placed_name);
        return;
    }
    buffer_write_varint(bytes, (uint64_t)object->birth);
    buffer_write_varint(bytes, (uint64_t)((int64_t)object->spawner + 1));
    buffer_write_varint(bytes, object->layer);
    buffer_write_f64(bytes, object->spawn.position.x);
    buffer_write_f64(bytes, object->spawn.position.y);
    if (node_is(node, NODE_HAS_SPAWN)) {
        write_moment(bytes, &object->spawn.random, object->spawn.frame);
    }
}

static void write_node(Writer *writer, const Node *node) {
    bool differs = !entries_same(&node->first, &node->now);
    buffer_write_u8(writer->bytes, (uint8_t)(node->kind | (differs ? NODE_DIFFERS : 0)));
    buffer_write_u8(writer->bytes, node->flags);
    if (node->kind == NODE_PLACED || node->kind == NODE_SPAWNED) {
        write_object(writer, node);
    }
    write_entries(writer, &node->now);
    if (differs) {
        write_entries(writer, &node->first);
    }
}

static void write_cell(Buffer *bytes, const SavedCell *cell) {
    CellSetter setter = !cell->has_first                ? CELL_SET_BY_PLAY
                        : cell->first == cell->now.cell ? CELL_SET_BY_INIT
                                                        : CELL_SET_BY_BOTH;
    buffer_write_varint(bytes, (uint64_t)cell->now.column);
    buffer_write_varint(bytes, (uint64_t)cell->now.row);
    buffer_write_varint(bytes, cell->now.cell);
    buffer_write_u8(bytes, (uint8_t)setter);
    if (setter == CELL_SET_BY_BOTH) {
        buffer_write_varint(bytes, cell->first);
    }
}

static void write_tiles(Writer *writer, const SavedTiles *tiles) {
    Buffer *bytes = writer->bytes;
    buffer_write_varint(bytes, tiles->sets.count);
    for (size_t index = 0; index < tiles->sets.count; index++) {
        const SavedTileset *set = &tiles->sets.items[index];
        write_name(writer, set->name);
        write_name(writer, set->file);
        buffer_write_varint(bytes, (uint64_t)set->first_cell);
        buffer_write_varint(bytes, (uint64_t)set->tile_count);
        buffer_write_varint(bytes, (uint64_t)set->columns);
    }
    buffer_write_varint(bytes, tiles->maps.count);
    for (size_t index = 0; index < tiles->maps.count; index++) {
        const SavedMap *map = &tiles->maps.items[index];
        write_name(writer, map->name);
        buffer_write_varint(bytes, map->cells.count);
        for (size_t place = 0; place < map->cells.count; place++) {
            write_cell(bytes, &map->cells.items[place]);
        }
    }
}

static void write_design(Writer *writer, const Snapshot *snapshot) {
    write_entries(writer, &snapshot->answers);
    write_entries(writer, &snapshot->defaults);
    buffer_write_varint(writer->bytes, snapshot->modules.count);
    for (size_t index = 0; index < snapshot->modules.count; index++) {
        write_name(writer, snapshot->modules.items[index].file);
        write_name(writer, snapshot->modules.items[index].name);
        buffer_write_u64(writer->bytes, snapshot->modules.items[index].hash);
    }
    buffer_write_varint(writer->bytes, snapshot->types.count);
    for (size_t index = 0; index < snapshot->types.count; index++) {
        SavedType *type = snapshot->types.items[index];
        type->number = index;
        write_name(writer, type->name);
        write_name(writer, type->file);
        buffer_write_u64(writer->bytes, type->design);
    }
}

void snapshot_write(SaveWork *work, const Snapshot *snapshot, Buffer *bytes) {
    Writer writer = {work, bytes, 0};
    int_map_free(&work->by_address);
    int_map_free(&work->by_hash);
    buffer_write_u32(bytes, snapshot->build);
    buffer_write_varint(bytes, (uint64_t)snapshot->steps);
    buffer_write_varint(bytes, (uint64_t)snapshot->next_id);
    buffer_write_varint(bytes, (uint64_t)snapshot->first_free_id);
    buffer_write_u8(bytes, snapshot->has_latest_vars);
    write_moment(bytes, &snapshot->random, snapshot->frame);
    buffer_write_sized(bytes, snapshot->vars.data, snapshot->vars.size);
    write_design(&writer, snapshot);
    buffer_write_varint(bytes, snapshot->nodes.count);
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        assert(snapshot->nodes.items[index]->number == index);
        write_node(&writer, snapshot->nodes.items[index]);
    }
    buffer_write_varint(bytes, snapshot->roots.count);
    for (size_t index = 0; index < snapshot->roots.count; index++) {
        const SavedRoot *root = &snapshot->roots.items[index];
        write_name(&writer, root->file);
        write_name(&writer, root->name);
        write_name(&writer, root->late_file);
        buffer_write_varint(bytes, root->node->number);
    }
    write_tiles(&writer, &snapshot->tiles);
    if (bytes->failed) {
        stage_out_of_memory(work->lua);
    }
}
