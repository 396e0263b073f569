/* The timings of --stats. */
#include "runtime/player/stats.h"

#include <inttypes.h>
#include <math.h>

#include "base/limits.h"
#include "base/platform/os.h"
#include "base/portable_math.h"

void timings_add(Timings *timings, int64_t duration_ns) {
    double band = portable_log2(fmax(1, (double)duration_ns)) * TIMING_BANDS_PER_DOUBLING;
    timings->bands[(size_t)fmin(band, TIMING_BAND_COUNT - 1)]++;
    timings->count++;
    timings->total_ns += duration_ns;
    timings->worst_ns = duration_ns > timings->worst_ns ? duration_ns : timings->worst_ns;
}

int64_t timings_percentile_ns(const Timings *timings, double share) {
    double seen = 0;
    int band = 0;
    while (band < TIMING_BAND_COUNT && seen < share * (double)timings->count) {
        seen += timings->bands[band++];
    }
    return (int64_t)fmin(portable_pow(2, (double)band / TIMING_BANDS_PER_DOUBLING),
                         (double)timings->worst_ns);
}

static void write_time(Buffer *text, const char *kind, const char *figure, double nanoseconds) {
    buffer_format(text, "%s%s_ms: %.3f\n", kind, figure, nanoseconds / 1e6);
}

static void write_timings(Buffer *text, const char *kind, const Timings *timings) {
    buffer_format(text, "%ss: %" PRIu64 "\n", kind, timings->count);
    if (timings->count > 0) {
        write_time(text, kind, "_mean", (double)timings->total_ns / (double)timings->count);
        write_time(text, kind, "_p99", (double)timings_percentile_ns(timings, 0.99));
        write_time(text, kind, "_worst", (double)timings->worst_ns);
    }
}

void stats_write(Buffer *text, const Stats *stats, const Hml *hml) {
    write_time(text, "startup", "", (double)stats->startup_ns);
    write_timings(text, "step", &stats->steps);
    write_timings(text, "swap", &stats->swaps);
    write_timings(text, "draw", &stats->draws);
    buffer_format(text, "peak_memory_mib: %.1f\n", (double)os_peak_memory_bytes() / TROG_MIB);
    HmlStats counts = hml_stats(hml);
    buffer_format(text, "peak_cache_mib: %.1f\n", (double)counts.peak_cache_bytes / TROG_MIB);
    buffer_format(text, "chunks_read: %" PRIu64 "\n", counts.chunks_read);
    buffer_format(text, "bytes_read: %" PRIu64 "\n", counts.bytes_read);
    buffer_format(text, "loads: %" PRIu64 "\n", counts.loads);
    buffer_format(text, "prefetches: %" PRIu64 "\n", counts.prefetches);
    buffer_format(text, "prefetch_hits: %" PRIu64 "\n", counts.prefetch_hits);
    buffer_format(text, "evictions: %" PRIu64 "\n", counts.evictions);
}

void stats_write_gpu(Buffer *text, const Gpu *gpu) {
    if (gpu->frame_count > 0) {
        buffer_format(text, "gpu_frames: %" PRIu64 "\n", gpu->frame_count);
        buffer_format(text, "draw_calls_mean: %.1f\n", (double)gpu->call_count / (double)gpu->frame_count);
        buffer_format(text, "texture_uploads: %" PRIu64 "\n", gpu->textures.upload_count);
        buffer_format(text, "peak_textures_mib: %.1f\n", (double)gpu->textures.peak_bytes / TROG_MIB);
    }
}
