#include "runtime/physics/spatial_index.h"

#include "base/memory.h"

#define FINEST_CELL 32
/* Cells beyond this, either way, count as the last one. */
#define MAX_CELL 1073741824.0

typedef struct {
    int layer;
    Bounds bounds;
    IndexVisitor *visit;
    void *context;
} Search;

static double cell_size(int level) {
    return (double)((int64_t)FINEST_CELL << level);
}

/* Shifted to be positive, so that the conversion rounds down. */
static uint32_t cell_of(double coordinate, double cells_per_pixel) {
    return (uint32_t)(clamp(coordinate * cells_per_pixel, -MAX_CELL, MAX_CELL) + MAX_CELL);
}

/* A cell's key is its row's plus its column, so the cells of a row have neighbouring buckets. */
static uint32_t row_key(int layer, int level, uint32_t row) {
    uint64_t mixed = ((uint64_t)row << 16 | (uint64_t)layer << 8 | (uint64_t)level) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(((mixed ^ (mixed >> 32)) * 0xbf58476d1ce4e5b9U) >> 32);
}

static IndexEntry **bucket_of(const SpatialIndex *index, uint32_t key) {
    return &index->buckets[key & (index->bucket_count - 1)];
}

static void link_entry(SpatialIndex *index, IndexEntry *entry) {
    IndexEntry **bucket = bucket_of(index, entry->key);
    entry->next = *bucket;
    entry->link = bucket;
    if (entry->next) {
        entry->next->link = &entry->next;
    }
    *bucket = entry;
}

bool spatial_index_reserve(SpatialIndex *index, size_t count) {
    if (count <= index->bucket_count) {
        return true;
    }
    size_t bucket_count = 64;
    while (bucket_count < count) {
        bucket_count *= 2;
    }
    IndexEntry **buckets = memory_allocate_zeroed(bucket_count, sizeof(IndexEntry *));
    if (!buckets) {
        return false;
    }
    IndexEntry **old_buckets = index->buckets;
    size_t old_count = index->bucket_count;
    index->buckets = buckets;
    index->bucket_count = bucket_count;
    for (size_t bucket = 0; bucket < old_count; bucket++) {
        while (old_buckets[bucket]) {
            IndexEntry *entry = old_buckets[bucket];
            old_buckets[bucket] = entry->next;
            link_entry(index, entry);
        }
    }
    memory_free(old_buckets);
    return true;
}

void spatial_index_free(SpatialIndex *index) {
    memory_free(index->buckets);
    *index = (SpatialIndex){0};
}

void spatial_index_remove(SpatialIndex *index, IndexEntry *entry) {
    if (entry->layer == 0) {
        return;
    }
    *entry->link = entry->next;
    if (entry->next) {
        entry->next->link = entry->link;
    }
    IndexLayer *layer = &index->layers[entry->layer];
    if (--layer->counts[entry->level] == 0) {
        layer->used_levels &= ~(UINT32_C(1) << entry->level);
        layer->largest[entry->level] = 0;
    }
    entry->layer = 0;
}

static float round_down(double value) {
    float rounded = (float)value;
    return rounded > value ? (float)(value - fabs(value) * 0x1p-23) : rounded;
}

void spatial_index_place(SpatialIndex *index, IndexEntry *entry, int layer, Bounds bounds) {
    if (layer < 1 || layer > TROG_MAX_LAYERS || bounds_are_empty(bounds)) {
        spatial_index_remove(index, entry);
        return;
    }
    entry->left = round_down(bounds.left);
    entry->top = round_down(bounds.top);
    entry->right = -round_down(-bounds.right);
    entry->bottom = -round_down(-bounds.bottom);
    double size = greater((double)entry->right - entry->left, (double)entry->bottom - entry->top);
    int level = 0;
    while (level < INDEX_LEVELS - 1 && 3 * size > cell_size(level)) {
        level++;
    }
    double cells_per_pixel = 1 / cell_size(level);
    uint32_t key =
        row_key(layer, level, cell_of(entry->top, cells_per_pixel)) + cell_of(entry->left, cells_per_pixel);
    IndexLayer *grids = &index->layers[layer];
    if (entry->layer != layer || entry->level != level || entry->key != key) {
        spatial_index_remove(index, entry);
        entry->key = key;
        entry->level = (uint8_t)level;
        entry->layer = (uint8_t)layer;
        link_entry(index, entry);
        grids->counts[level]++;
        grids->used_levels |= UINT32_C(1) << level;
    }
    grids->largest[level] = greater(size, grids->largest[level]);
}

static inline bool matches(const Search *search, const IndexEntry *entry) {
    /* Not short-circuited, as each branch would be a guess. */
    const Bounds *bounds = &search->bounds;
    return (entry->layer == search->layer) & (entry->left <= bounds->right) & (bounds->left <= entry->right) &
           (entry->top <= bounds->bottom) & (bounds->top <= entry->bottom);
}

static void visit_all(const SpatialIndex *index, const Search *search, uint32_t levels) {
    for (size_t bucket = 0; bucket < index->bucket_count; bucket++) {
        for (IndexEntry *entry = index->buckets[bucket]; entry; entry = entry->next) {
            if (matches(search, entry) && (levels >> entry->level & 1)) {
                search->visit(search->context, entry);
            }
        }
    }
}

/* False, having done nothing, if the cells outnumber the buckets. */
static bool visit_cells(const SpatialIndex *index, const Search *search, int level) {
    double largest = index->layers[search->layer].largest[level];
    double cells_per_pixel = 1 / cell_size(level);
    uint32_t first_column = cell_of(search->bounds.left - largest, cells_per_pixel);
    uint32_t first_row = cell_of(search->bounds.top - largest, cells_per_pixel);
    uint32_t last_column = cell_of(search->bounds.right, cells_per_pixel);
    uint32_t last_row = cell_of(search->bounds.bottom, cells_per_pixel);
    if ((uint64_t)(last_column - first_column + 1) * (last_row - first_row + 1) > index->bucket_count) {
        return false;
    }
    for (uint32_t row = first_row; row <= last_row; row++) {
        uint32_t base = row_key(search->layer, level, row);
        for (uint32_t column = first_column; column <= last_column; column++) {
            uint32_t key = base + column;
            for (IndexEntry *entry = *bucket_of(index, key); entry; entry = entry->next) {
                /* Cells of two rows can share a key. */
                if (matches(search, entry) && entry->key == key && entry->level == level &&
                    cell_of(entry->top, cells_per_pixel) == row) {
                    search->visit(search->context, entry);
                }
            }
        }
    }
    return true;
}

void spatial_index_visit(const SpatialIndex *index, int layer, Bounds bounds, IndexVisitor *visit,
                         void *context) {
    if (layer < 1 || layer > TROG_MAX_LAYERS || bounds_are_empty(bounds)) {
        return;
    }
    Search search = {layer, bounds, visit, context};
    uint32_t too_fine = 0;
    uint32_t levels = index->layers[layer].used_levels;
    for (int level = 0; levels != 0; level++, levels >>= 1) {
        if ((levels & 1) && !visit_cells(index, &search, level)) {
            too_fine |= UINT32_C(1) << level;
        }
    }
    if (too_fine) {
        visit_all(index, &search, too_fine);
    }
}
