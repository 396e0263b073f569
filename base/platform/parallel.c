/* The part of threads.h that is the same on every system. */
#include <stdatomic.h>

#include "base/platform/threads.h"

enum {
    MOST_THREADS = 256
};

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
} Job;

static void work(void *argument) {
    Job *job = argument;
    int worker = atomic_fetch_add(&job->next_worker, 1);
    for (;;) {
        size_t index = atomic_fetch_add(&job->next_index, 1);
        if (index >= job->count) {
            return;
        }
        job->task(job->context, index, worker);
    }
}

void parallel_for(int thread_count, size_t count, ParallelTask *task, void *context) {
    Job job = {.task = task, .context = context, .count = count};
    Thread threads[MOST_THREADS];
    int started = 0;
    while (started + 1 < thread_count && (size_t)started + 1 < count && started < MOST_THREADS &&
           thread_start(&threads[started], work, &job) == 0) {
        started++;
    }
    work(&job);
    for (int index = 0; index < started; index++) {
        thread_join(&threads[index]);
    }
}
