#include "formats/data/route.h"

#include <assert.h>

#include "base/hash.h"

enum {
    MOST_MARKS = 16
};

/* One step, from a table to one of its items. */
typedef struct {
    uint64_t place;
    uint64_t among; /* the number of items that the table had */
    size_t mark_count;
    uint64_t marks[MOST_MARKS]; /* hashes of what the item is known by */
} Step;

void route_index_free(RouteIndex *index) {
    arena_free(&index->arena);
    int_map_free(&index->starts);
}

static const uint32_t *starts_of(RouteIndex *index, const PackedValue *table) {
    uint32_t *starts = int_map_get(&index->starts, (uintptr_t)table->bytes.data);
    if (starts) {
        return starts;
    }
    starts = arena_allocate(&index->arena, table->count + 1, sizeof *starts);
    Cursor cursor = {.bytes = table->items};
    for (size_t place = 0; starts && place < table->count; place++) {
        starts[place] = (uint32_t)cursor.position;
        packed_read(&cursor, table->kind);
    }
    index->arena.failed |= starts && !int_map_put(&index->starts, (uintptr_t)table->bytes.data, starts);
    return starts;
}

static PackedValue item_at(const PackedValue *table, const uint32_t *starts, size_t place) {
    return packed_read(&(Cursor){.bytes = table->items, .position = starts[place]}, table->kind);
}

static uint64_t mark_of_cell(const PackedValue *row, const PackedValue *cell, size_t place) {
    return hash_bytes(cell->bytes).low + (row->kind == DATA_LIST ? place : hash_bytes(cell->name).high);
}

/* A record's item is known by its name, and a list's by its key, or else by its first cells. */
static void add_marks(Step *step, const PackedValue *table, const PackedValue *item) {
    if (table->kind == DATA_RECORD) {
        step->marks[step->mark_count++] = hash_bytes(item->name).low;
        return;
    }
    Cursor cursor = {.bytes = item->items};
    for (size_t place = 0; place < item->count && step->mark_count < MOST_MARKS; place++) {
        PackedValue cell = packed_read(&cursor, item->kind);
        if (table->key.size == 0 || bytes_equal(cell.name, table->key)) {
            step->marks[step->mark_count++] = mark_of_cell(item, &cell, place);
        }
    }
}

/* The last item that begins no later than `target`. */
static size_t place_of(const PackedValue *table, const uint32_t *starts, const uint8_t *target) {
    size_t low = 0;
    for (size_t high = table->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(table->items.data + starts[middle] <= target ? &low : &high) = middle;
    }
    return low;
}

void route_write(RouteIndex *index, PackedValue root, const uint8_t *target, Buffer *route) {
    for (PackedValue table = root; table.bytes.data != target;) {
        const uint32_t *starts = starts_of(index, &table);
        if (!starts) {
            return;
        }
        Step step = {.place = place_of(&table, starts, target), .among = table.count};
        PackedValue item = item_at(&table, starts, (size_t)step.place);
        assert(data_is_table(item.kind));
        add_marks(&step, &table, &item);
        buffer_write_varint(route, step.place);
        buffer_write_varint(route, step.among);
        buffer_write_varint(route, step.mark_count);
        for (size_t mark = 0; mark < step.mark_count; mark++) {
            buffer_write_u64(route, step.marks[mark]);
        }
        table = item;
    }
}

static size_t count_shared_marks(const Step *step, const PackedValue *table, const PackedValue *item) {
    if (table->kind == DATA_RECORD) {
        return step->mark_count == 1 && step->marks[0] == hash_bytes(item->name).low;
    }
    size_t shared = 0;
    Cursor cursor = {.bytes = item->items};
    for (size_t place = 0; place < item->count && shared < step->mark_count; place++) {
        PackedValue cell = packed_read(&cursor, item->kind);
        uint64_t mark = mark_of_cell(item, &cell, place);
        for (size_t other = 0; other < step->mark_count; other++) {
            shared += step->marks[other] == mark;
        }
    }
    return shared;
}

/* Searches outwards from where the item was. One that has all the marks ends the search. Half of them will do
 * for a row that has been edited, unless the list has shrunk: then it may as well have been removed. */
static PackedValue take_step(const PackedValue *table, const uint32_t *starts, const Step *step) {
    PackedValue best = {.kind = DATA_NULL};
    size_t best_shared = table->count < step->among ? step->mark_count : (step->mark_count - 1) / 2;
    size_t start = step->place < table->count ? (size_t)step->place : table->count;
    for (size_t turn = 0; turn <= 2 * table->count; turn++) {
        size_t place = turn % 2 ? start + (turn + 1) / 2 : start - turn / 2; /* may wrap around */
        PackedValue item = place < table->count ? item_at(table, starts, place) : (PackedValue){0};
        if (!data_is_table(item.kind)) {
            continue;
        }
        size_t shared = count_shared_marks(step, table, &item);
        if (shared >= step->mark_count) {
            return item;
        }
        if (shared > best_shared) {
            best = item;
            best_shared = shared;
        }
    }
    return best;
}

PackedValue route_follow(RouteIndex *index, PackedValue root, Bytes route) {
    PackedValue table = root;
    for (Cursor cursor = {.bytes = route}; cursor_left(&cursor) > 0 && data_is_table(table.kind);) {
        Step step = {.place = cursor_read_varint(&cursor)};
        step.among = cursor_read_varint(&cursor);
        uint64_t count = cursor_read_varint(&cursor);
        for (; step.mark_count < count && step.mark_count < MOST_MARKS; step.mark_count++) {
            step.marks[step.mark_count] = cursor_read_u64(&cursor);
        }
        const uint32_t *starts = cursor.failed || count > MOST_MARKS ? NULL : starts_of(index, &table);
        table = starts ? take_step(&table, starts, &step) : (PackedValue){.kind = DATA_NULL};
    }
    return table;
}
