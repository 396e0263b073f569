/* Threads, and what they share memory with. None of these types may be moved or copied while in use. */
#ifndef BASE_PLATFORM_THREADS_H
#define BASE_PLATFORM_THREADS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for a system's own object, so that its headers stay out of ours. */
typedef struct {
    uint64_t words[8];
} SystemObject;

typedef struct {
    SystemObject system;
} Mutex;

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

typedef struct {
    SystemObject system;
} Condition;

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_wake_all(Condition *condition);
/* Both give up the mutex while they wait, and may return with nothing changed. */
void condition_wait(Condition *condition, Mutex *mutex);
/* False once os_monotonic_ns has reached the deadline. */
bool condition_wait_until(Condition *condition, Mutex *mutex, int64_t deadline_ns);

typedef void ThreadFunction(void *context);

typedef struct {
    ThreadFunction *run;
    void *context;
    SystemObject system;
} Thread;

/* Gives 0 or an errno value; a system may have no threads to give. The thread takes no signals, so that those
 * meant for a host reach the host's own threads. */
int thread_start(Thread *thread, ThreadFunction *run, void *context);
void thread_join(Thread *thread);
/* Never 0, and no two threads that run at once share it. */
uintptr_t thread_current_id(void);

/* `worker` is below the thread count, and no two tasks that run at once share it. */
typedef void ParallelTask(void *context, size_t index, int worker);

/* Runs the task for every index below `count`, starting them in order, and returns when all have ended. The
 * calling thread works too, so all get done even if no thread can be started. */
void parallel_for(int thread_count, size_t count, ParallelTask *task, void *context);

#endif
