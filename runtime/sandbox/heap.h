/* The memory behind one Lua state. Small blocks come from pages, by size, and every block carries the serial
 * number of its allocation, which gives tables and functions an order that their addresses do not.
 *
 * A block may have an *annex*: more memory just before it, which is freed with it. */
#ifndef RUNTIME_SANDBOX_HEAP_H
#define RUNTIME_SANDBOX_HEAP_H

#include <stddef.h>
#include <stdint.h>

#define HEAP_SMALL_WORDS 64

/* All zero is empty. */
typedef struct {
    size_t used;     /* bytes in live blocks */
    size_t reserved; /* bytes taken from the system */
    int64_t serial;
    union HeapWord *free_blocks[HEAP_SMALL_WORDS + 1]; /* by size in words */
    union HeapWord *pages;
    union HeapWord *next;
    size_t words_left;
} Heap;

/* As realloc, given the block's size, which is 0 for NULL. Blocks are aligned to 8 bytes. */
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size);
/* Such a block may not be resized. Its annex is aligned as it is. */
void *heap_allocate_with_annex(Heap *heap, size_t size, size_t annex_size);
void heap_release(Heap *heap, void *block, size_t size);
/* Call it once every block has been released. */
void heap_free(Heap *heap);
void *heap_annex(const void *block); /* NULL if it has none */
int64_t heap_serial(const void *block);
void heap_set_serial(void *block, int64_t serial); /* from -2^62, and below 2^62 */

#endif
