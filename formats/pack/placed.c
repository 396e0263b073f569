#include "formats/pack/placed.h"

#include <string.h>

#define DIGIT_BITS 9
#define DIGITS (1U << DIGIT_BITS)

/* Bytes that differ in equal placements, such as the addresses of their names, only cost a design more. */
static bool has_same_bytes(const void *one, const void *other) {
    return memcmp(one, other, sizeof(Placement)) == 0;
}

/* Comparing with the last of the same type finds nearly all that could be shared. */
static const SharedDesign *design_of(PlacedCollector *collector, Placement *placement) {
    SharedDesign *design = string_map_get(&collector->last_designs, placement->type);
    placement->id = 0;
    placement->at = (Vector){0, 0};
    if (design) {
        placement->type = design->placement.type;
        if (has_same_bytes(placement, &design->placement)) {
            return design;
        }
    }
    design = arena_allocate(collector->arena, 1, sizeof *design);
    if (!design || !LIST_ADD(collector->scratch, &collector->designs, design) ||
        !string_map_put(collector->scratch, &collector->last_designs, placement->type, design)) {
        return NULL;
    }
    memcpy(&design->placement, placement, sizeof *placement);
    return design;
}

static void take(void *context, const void *owner, void *record) {
    PlacedCollector *collector = context;
    Placement *placement = record;
    if (!collector->failed) {
        PlacedObject placed = {.at = placement->at,
                               .id = placement->id,
                               .layer = (int32_t)((const Layer *)owner - collector->scene->layers.items)};
        placed.design = design_of(collector, placement);
        collector->failed = !placed.design || !ARRAY_PUSH(&collector->taken, placed);
    }
}

RecordTaker placed_taker(PlacedCollector *collector) {
    return (RecordTaker){&placement_type, take, collector};
}

static uint32_t digit_of(const PlacedObject *placed, int shift) {
    return (uint32_t)placed->id >> shift & (DIGITS - 1);
}

static void sort_by_digit(const PlacedObject *from, PlacedObject *to, size_t count, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[digit_of(&from[index], shift) + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[digit_of(&from[index], shift)]++] = from[index];
    }
}

/* A radix sort from `items` into `sorted`, which goes back and forth between the two. */
static void sort_by_id(PlacedObject *items, PlacedObject *sorted, size_t count) {
    uint64_t id_bits = 0;
    bool ascend = true;
    for (size_t index = 0; index < count; index++) {
        id_bits |= (uint32_t)items[index].id;
        ascend &= index == 0 || items[index - 1].id <= items[index].id;
    }
    PlacedObject *latest = items;
    for (int shift = 0; !ascend && id_bits >> shift != 0; shift += DIGIT_BITS) {
        PlacedObject *other = latest == items ? sorted : items;
        sort_by_digit(latest, other, count, shift);
        latest = other;
    }
    if (latest != sorted && count > 0) {
        memcpy(sorted, latest, count * sizeof *sorted);
    }
}

bool placed_finish(PlacedCollector *collector, PlacedList *list, const Diagnostics *diagnostics) {
    if (collector->failed) {
        return !collector->arena->failed && !collector->scratch->failed &&
               diagnose_out_of_memory(diagnostics);
    }
    size_t count = collector->taken.count;
    PlacedObject *sorted = arena_allocate(collector->arena, count, sizeof *sorted);
    if (!sorted) {
        return false;
    }
    PlacedObject *taken = collector->taken.items;
    for (size_t index = 0; index < count; index++) {
        taken[index].layer = collector->scene->layers.items[taken[index].layer].number;
    }
    sort_by_id(taken, sorted, count);
    *list = (PlacedList){sorted, count};
    return true;
}

void placed_collector_free(PlacedCollector *collector) {
    ARRAY_FREE(&collector->taken);
}
