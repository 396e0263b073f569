#include "runtime/sandbox/heap.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

#define PAGE_WORDS 8192

#define HAS_ANNEX 1

/* A block follows its label. Before the label there may be an annex and then its length. */
typedef union HeapWord {
    int64_t label;        /* twice the serial number, plus HAS_ANNEX */
    size_t annex_words;   /* this word included */
    union HeapWord *next; /* first in a page or a free block */
} HeapWord;

static HeapWord *header_of(const void *block) {
    return (HeapWord *)block - 1;
}

static size_t annex_words(const void *block) {
    const HeapWord *header = header_of(block);
    return header->label & HAS_ANNEX ? header[-1].annex_words : 0;
}

static size_t words_for(size_t size) {
    return (size + sizeof(HeapWord) - 1) / sizeof(HeapWord) + 1;
}

static bool is_small(size_t words) {
#ifdef __SANITIZE_ADDRESS__
    /* The sanitizer sees a misused block only if it is the system's. */
    return words == 0;
#else
    return words <= HEAP_SMALL_WORDS;
#endif
}

static HeapWord *take_small(Heap *heap, size_t words) {
    HeapWord *header = heap->free_blocks[words];
    if (header) {
        heap->free_blocks[words] = header->next;
        return header;
    }
    if (heap->words_left < words) {
        HeapWord *page = memory_allocate(PAGE_WORDS * sizeof *page);
        if (!page) {
            return NULL;
        }
        page->next = heap->pages;
        heap->pages = page;
        heap->next = page + 1;
        heap->words_left = PAGE_WORDS - 1;
        heap->reserved += PAGE_WORDS * sizeof *page;
    }
    header = heap->next;
    heap->next += words;
    heap->words_left -= words;
    return header;
}

static void *allocate(Heap *heap, size_t words) {
    size_t bytes = words * sizeof(HeapWord);
    HeapWord *header = is_small(words) ? take_small(heap, words) : memory_allocate(bytes);
    if (!header) {
        return NULL;
    }
    heap->used += bytes;
    heap->reserved += is_small(words) ? 0 : bytes;
    header->label = 2 * ++heap->serial;
    return header + 1;
}

void *heap_allocate_with_annex(Heap *heap, size_t size, size_t annex_size) {
    size_t before = words_for(annex_size);
    HeapWord *whole = allocate(heap, before + words_for(size));
    if (!whole) {
        return NULL;
    }
    HeapWord *header = header_of(whole) + before;
    header->label = header_of(whole)->label + HAS_ANNEX;
    header[-1].annex_words = before;
    return header + 1;
}

void heap_release(Heap *heap, void *block, size_t size) {
    if (!block) {
        return;
    }
    size_t before = annex_words(block);
    HeapWord *header = header_of(block) - before;
    size_t words = before + words_for(size);
    heap->used -= words * sizeof *header;
    if (is_small(words)) {
        header->next = heap->free_blocks[words];
        heap->free_blocks[words] = header;
    } else {
        heap->reserved -= words * sizeof *header;
        memory_free(header);
    }
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size) {
    size_t new_words = words_for(new_size);
    if (!block) {
        return allocate(heap, new_words);
    }
    assert(!heap_annex(block));
    size_t old_words = words_for(old_size);
    if (old_words == new_words) {
        return block;
    }
    if (is_small(old_words) || is_small(new_words)) {
        void *moved = allocate(heap, new_words);
        if (moved) {
            memcpy(moved, block, old_size < new_size ? old_size : new_size);
            heap_release(heap, block, old_size);
        }
        return moved;
    }
    HeapWord *header = memory_resize(header_of(block), new_words * sizeof *header);
    if (!header) {
        return NULL;
    }
    heap->used += (new_words - old_words) * sizeof *header;
    heap->reserved += (new_words - old_words) * sizeof *header;
    return header + 1;
}

void heap_free(Heap *heap) {
    while (heap->pages) {
        HeapWord *page = heap->pages;
        heap->pages = page->next;
        memory_free(page);
    }
    *heap = (Heap){0};
}

void *heap_annex(const void *block) {
    size_t before = annex_words(block);
    return before > 0 ? header_of(block) - before : NULL;
}

int64_t heap_serial(const void *block) {
    return (header_of(block)->label & ~(int64_t)HAS_ANNEX) / 2;
}

void heap_set_serial(void *block, int64_t serial) {
    assert(serial >= INT64_MIN / 2 && serial <= INT64_MAX / 2);
    HeapWord *header = header_of(block);
    header->label = 2 * serial + (header->label & HAS_ANNEX);
}
