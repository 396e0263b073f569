/* The memory behind one Lua state. Small blocks come from pages, by size, and every block carries the serial
 * number of its allocation, which gives tables and functions an order that their addresses do not. */
#ifndef RUNTIME_SANDBOX_HEAP_H
#define RUNTIME_SANDBOX_HEAP_H

#include <stddef.h>
#include <stdint.h>

#define HEAP_SMALL_WORDS 64

/* All zero is empty. */
typedef struct {
    size_t used;     /* bytes in live blocks */
    size_t reserved; /* bytes taken from the system */
    uint64_t serial;
    union HeapWord *free_blocks[HEAP_SMALL_WORDS + 1]; /* by size in words */
    union HeapWord *pages;
    union HeapWord *next;
    size_t words_left;
} Heap;

/* As realloc, given the block's size, which is 0 for NULL. Blocks are aligned to 8 bytes. */
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size);
void heap_release(Heap *heap, void *block, size_t size);
/* Call it once every block has been released. */
void heap_free(Heap *heap);
uint64_t heap_serial(const void *block);
void heap_set_serial(void *block, uint64_t serial);

#endif
