/* Asking the processor for memory before it is needed. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#define CACHE_LINE 64

/* Begins a function that only prefetches. GCC finds that such a function has no effect, and drops the calls
 * to it unless it has been inlined first. */
#define PREFETCHER static inline __attribute__((always_inline)) void

#endif
