/* The time that a run has spent in each phase, script and line, and the table that shows it. */
#ifndef RUNTIME_PLAYER_PROFILE_COSTS_H
#define RUNTIME_PLAYER_PROFILE_COSTS_H

#include "base/buffer.h"
#include "base/hash.h"
#include "base/int_map.h"

typedef struct Cost {
    const char *name;    /* of a phase, or the file of a script or line */
    int line;            /* 0 for the others */
    struct Cost *script; /* of a line */
    IntMap lines;        /* of a script */
    uint64_t runs;       /* of a line */
    int64_t total_ns;
    int64_t worst_ns; /* in one phase */
    int64_t open_ns;  /* in the phase that is running */
} Cost;
typedef LIST_OF(Cost *) CostList;

typedef struct {
    StringMap by_name;
    CostList all;
} NamedCosts;

/* All zero is empty. */
typedef struct {
    Arena arena; /* `failed` says that some cost is missing */
    NamedCosts phases;
    NamedCosts scripts;
    CostList lines;
    Cost *last_script;
} Costs;

/* These find or add one. NULL if memory ran out. */
Cost *costs_of_phase(Costs *costs, const char *name);
Cost *costs_of_line(Costs *costs, const char *file, int line);
/* Adds what it has spent in the phase that ends to its totals. */
void cost_close(Cost *cost);
/* The phases, and the slowest scripts and lines. Sorts the lists. */
void costs_write_table(Costs *costs, int64_t step_count, Buffer *text);
void costs_free(Costs *costs);

#endif
