/* Drawing a list in bands of rows. Threads take them in turn, and a band stays in the cache from the first
 * command to the last. Bands share no pixel, and a row's pixels do not depend on its band. */
#include "base/platform/threads.h"
#include "runtime/draw/render.h"

/* Fewer are drawn in about the time that it takes to start a thread and wait for it. */
#define PIXELS_PER_THREAD ((size_t)128 * 1024)
/* So that a thread whose band is empty takes on another. */
#define BANDS_PER_THREAD 3
/* Every band looks at every command and patch, which costs as much as drawing a few pixels. */
#define PIXELS_PER_LOOK 32

typedef struct {
    const DrawList *list;
    Image *target;
    RenderPlan plan;
} Job;

RenderPlan render_plan(const DrawList *list, int processor_count) {
    size_t pixels = (size_t)list->size.width * (size_t)list->size.height;
    size_t threads = pixels / PIXELS_PER_THREAD;
    threads = threads < (size_t)processor_count ? threads : (size_t)processor_count;
    size_t bands = pixels / PIXELS_PER_LOOK / (list->commands.count + list->patches.count + 1);
    size_t fewest = threads > 1 ? threads * BANDS_PER_THREAD : 1;
    int32_t rows = (int32_t)((size_t)list->size.height / (bands > fewest ? bands : fewest));
    /* Light is summed for whole tiles, so a band that ended inside one would waste the rest. */
    int32_t tiles = rows > 0 ? (rows + LIGHT_TILE_SIDE - 1) / LIGHT_TILE_SIDE : 1;
    return (RenderPlan){fastest_spans(), threads > 1 ? (int)threads : 1, tiles * LIGHT_TILE_SIDE};
}

static void run_band(void *context, size_t index, int worker) {
    (void)worker;
    const Job *job = context;
    int32_t top = (int32_t)index * job->plan.band_rows;
    int32_t bottom = top + job->plan.band_rows;
    render_band(job->list, &(Canvas){job->target, job->plan.spans}, top,
                bottom < job->target->height ? bottom : job->target->height);
}

void render_as_planned(const DrawList *list, Image *target, RenderPlan plan) {
    size_t band_count = (size_t)((target->height + plan.band_rows - 1) / plan.band_rows);
    parallel_for(plan.thread_count, band_count, run_band, &(Job){list, target, plan});
}
