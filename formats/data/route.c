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

typedef struct {
    uint64_t *marks; /* NULL until a search comes by */
    uint32_t mark_count;
    uint32_t start; /* among the table's items */
    bool is_table;
} Item;

void route_index_free(RouteIndex *index) {
    arena_free(&index->arena);
    int_map_free(&index->items);
}

static Item *items_of(RouteIndex *index, const PackedValue *table) {
    Item *items = int_map_get(&index->items, (uintptr_t)table->bytes.data);
    if (items) {
        return items;
    }
    items = arena_allocate(&index->arena, table->count + 1, sizeof *items);
    Cursor cursor = {.bytes = table->items};
    for (size_t place = 0; items && place < table->count; place++) {
        items[place].start = (uint32_t)cursor.position;
        items[place].is_table = data_is_table(packed_read(&cursor, table->kind).kind);
    }
    index->arena.failed |= items && !int_map_put(&index->items, (uintptr_t)table->bytes.data, items);
    return items;
}

static PackedValue read_item(const PackedValue *table, const Item *item) {
    return packed_read(&(Cursor){.bytes = table->items, .position = item->start}, table->kind);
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
static size_t place_of(const PackedValue *table, const Item *items, const uint8_t *target) {
    size_t low = 0;
    for (size_t high = table->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(table->items.data + items[middle].start <= target ? &low : &high) = middle;
    }
    return low;
}

void route_write(RouteIndex *index, PackedValue root, const uint8_t *target, Buffer *route) {
    for (PackedValue table = root; table.bytes.data != target;) {
        const Item *items = items_of(index, &table);
        if (!items) {
            return;
        }
        Step step = {.place = place_of(&table, items, target), .among = table.count};
        PackedValue item = read_item(&table, &items[step.place]);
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

/* All that a step may know the item by. Many steps may have to search one table, so they are kept. */
static void make_marks(RouteIndex *index, const PackedValue *table, Item *item) {
    PackedValue row = read_item(table, item);
    size_t count = table->kind == DATA_RECORD ? 1 : row.count;
    item->marks = arena_allocate(&index->arena, count + 1, sizeof *item->marks);
    item->mark_count = item->marks ? (uint32_t)count : 0;
    Cursor cursor = {.bytes = row.items};
    for (size_t place = 0; place < item->mark_count; place++) {
        PackedValue cell = packed_read(&cursor, row.kind);
        item->marks[place] =
            table->kind == DATA_RECORD ? hash_bytes(row.name).low : mark_of_cell(&row, &cell, place);
    }
}

static size_t count_shared_marks(const Step *step, const Item *item) {
    size_t shared = 0;
    for (size_t mark = 0; mark < step->mark_count; mark++) {
        bool has = false;
        for (size_t place = 0; place < item->mark_count; place++) {
            has |= item->marks[place] == step->marks[mark];
        }
        shared += has;
    }
    return shared;
}

/* Searches outwards from where the item was. One that has all the marks ends the search. Half of them will do
 * for a row that has been edited, unless the list has shrunk: then it may as well have been removed. */
static const Item *take_step(RouteIndex *index, const PackedValue *table, const Step *step) {
    Item *items = items_of(index, table);
    const Item *best = NULL;
    size_t best_shared = table->count < step->among ? step->mark_count : (step->mark_count - 1) / 2;
    size_t start = step->place < table->count ? (size_t)step->place : table->count;
    for (size_t turn = 0; items && turn <= 2 * table->count; turn++) {
        size_t place = turn % 2 ? start + (turn + 1) / 2 : start - turn / 2; /* may wrap around */
        if (place >= table->count || !items[place].is_table) {
            continue;
        }
        if (!items[place].marks) {
            make_marks(index, table, &items[place]);
        }
        size_t shared = count_shared_marks(step, &items[place]);
        if (shared == step->mark_count) {
            return &items[place];
        }
        if (shared > best_shared) {
            best = &items[place];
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
        const Item *item = cursor.failed || count > MOST_MARKS ? NULL : take_step(index, &table, &step);
        table = item ? read_item(&table, item) : (PackedValue){.kind = DATA_NULL};
    }
    return table;
}
