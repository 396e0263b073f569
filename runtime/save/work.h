/* The memory of one saving or loading. It is held outside the sandbox's run, so that a raise leaks none of
 * it, and running out of it raises. */
#ifndef RUNTIME_SAVE_WORK_H
#define RUNTIME_SAVE_WORK_H

#include "runtime/script/actor.h"

/* Larger counts of steps and ids are damage. */
#define LARGEST_SAVED_COUNT ((int64_t)1 << 48)

typedef struct {
    lua_State *lua;
    Stage *stage;
    Arena arena;
    IntMap by_address; /* for the step under way, which empties them first */
    IntMap by_hash;
    int tables; /* on the stack: a list that keeps tables at hand */
    int table_count;
    size_t next_offspring; /* see replay.c */
} SaveWork;

typedef void SaveJob(SaveWork *work, void *argument);

/* As stage_run. */
bool work_run(Stage *stage, SaveJob *job, void *argument);
/* Runs `job`, and gives false, with no report, if a script fails in it. */
bool work_try(SaveWork *work, SaveJob *job, void *argument);

void *work_need(SaveWork *work, void *block); /* raises for NULL */
void *work_allocate(SaveWork *work, size_t count, size_t size);
const char *work_string(SaveWork *work, const char *text);
void work_put(SaveWork *work, IntMap *map, uint64_t key, void *value);
#define WORK_ADD(work, list, ...) \
    ((void)(LIST_ADD(&(work)->arena, list, __VA_ARGS__) || work_need(work, NULL)))

/* Gives the place in the list. */
int work_keep_table(SaveWork *work, int index);
void work_push_table(const SaveWork *work, int anchor);

/* Raises D4 unless the condition holds. */
void work_check_saved(const SaveWork *work, bool condition);

#endif
