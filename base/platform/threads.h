/* Running independent tasks on several cores. Long-lived threads use <pthread.h> directly. */
#ifndef BASE_PLATFORM_THREADS_H
#define BASE_PLATFORM_THREADS_H

#include <stddef.h>

/* `worker` is below the thread count, and no two tasks that run at once share it. */
typedef void ParallelTask(void *context, size_t index, int worker);

/* Runs the task for every index below `count`, starting them in order, and returns when all have ended. The
 * calling thread works too, so all get done even if no thread can be started. */
void parallel_for(int thread_count, size_t count, ParallelTask *task, void *context);

#endif
