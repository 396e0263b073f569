/* The timings of --stats. */
#ifndef RUNTIME_PLAYER_STATS_H
#define RUNTIME_PLAYER_STATS_H

#include "hml/hml.h"
#include "runtime/draw/gpu/gpu.h"

/* Times are counted in bands about 1% wide, so a run of any length takes the same memory. */
#define TIMING_BANDS_PER_DOUBLING 64
#define TIMING_BAND_COUNT (40 * TIMING_BANDS_PER_DOUBLING)

typedef struct {
    uint64_t count;
    int64_t total_ns;
    int64_t worst_ns;
    uint32_t bands[TIMING_BAND_COUNT];
} Timings;

typedef struct {
    int64_t process_start_ns;
    int64_t startup_ns; /* until the first step could begin */
    Timings steps;      /* those that started no state */
    Timings swaps;      /* the others */
    Timings draws;
} Stats;

void timings_add(Timings *timings, int64_t duration_ns);
/* The time that this share of the measurements did not exceed, rounded up to the end of its band. */
int64_t timings_percentile_ns(const Timings *timings, double share);

/* A line of "name: value" for each figure. */
void stats_write(Buffer *text, const Stats *stats, const Hml *hml);
/* Nothing if it has drawn no frame. */
void stats_write_gpu(Buffer *text, const Gpu *gpu);

#endif
