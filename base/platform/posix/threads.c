#include "base/platform/threads.h"

#include <pthread.h>
#include <stdatomic.h>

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

static void *work(void *argument) {
    Job *job = argument;
    int worker = atomic_fetch_add(&job->next_worker, 1);
    for (;;) {
        size_t index = atomic_fetch_add(&job->next_index, 1);
        if (index >= job->count) {
            return NULL;
        }
        job->task(job->context, index, worker);
    }
}

void parallel_for(int thread_count, size_t count, ParallelTask *task, void *context) {
    Job job = {.task = task, .context = context, .count = count};
    pthread_t threads[MOST_THREADS];
    int started = 0;
    while (started + 1 < thread_count && (size_t)started + 1 < count && started < MOST_THREADS &&
           pthread_create(&threads[started], NULL, work, &job) == 0) {
        started++;
    }
    work(&job);
    for (int index = 0; index < started; index++) {
        pthread_join(threads[index], NULL);
    }
}
