/* Memory for megabytes that are filled at once and freed together. Unlike an arena's it is not cleared, and
 * it comes in huge pages where the system has them: faulting in small ones takes longer than reading the
 * data. */
#ifndef TROGC_COMPILE_CACHE_SLABS_H
#define TROGC_COMPILE_CACHE_SLABS_H

#include <stdint.h>

#include "base/array.h"

/* All zero is empty. */
typedef struct {
    ARRAY_OF(void *) blocks;
    uint8_t *next;
    size_t left;
} Slabs;

uint8_t *slabs_take(Slabs *slabs, size_t size); /* not aligned; NULL if memory ran out */
void slabs_free(Slabs *slabs);

#endif
