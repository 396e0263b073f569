#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    ALIGNMENT = 8,
    SMALLEST_BLOCK = 1024,
    LARGEST_BLOCK = 1024 * 1024
};

/* With a block for each allocation, AddressSanitizer sees overruns between neighbours. */
#ifdef __SANITIZE_ADDRESS__
#define SHARE_BLOCKS false
#else
#define SHARE_BLOCKS true
#endif

struct ArenaBlock {
    struct ArenaBlock *older;
    _Alignas(ALIGNMENT) char bytes[];
};

static void *fail(Arena *arena) {
    if (!arena->failed && arena->sink) {
        diagnose_out_of_memory(&(Diagnostics){.sink = arena->sink});
    }
    arena->failed = true;
    return NULL;
}

static char *add_block(Arena *arena, size_t size) {
    struct ArenaBlock *block = memory_allocate_zeroed(1, sizeof *block + size);
    if (!block) {
        return fail(arena);
    }
    block->older = arena->blocks;
    arena->blocks = block;
    arena->total_bytes += size;
    return block->bytes;
}

/* Blocks grow with the arena, so that thousands of small arenas and one huge one are both cheap. */
static size_t next_block_size(const Arena *arena) {
    size_t size = arena->total_bytes / 2;
    if (size < SMALLEST_BLOCK) {
        return SMALLEST_BLOCK;
    }
    return size > LARGEST_BLOCK ? LARGEST_BLOCK : size;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t wanted = 0;
    if (__builtin_mul_overflow(count, size, &wanted) || wanted > SIZE_MAX / 2) {
        return fail(arena);
    }
    size_t rounded = wanted ? (wanted + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (rounded > arena->left) {
        size_t block_size = next_block_size(arena);
        if (!SHARE_BLOCKS || rounded > block_size / 2) {
            return add_block(arena, wanted);
        }
        char *bytes = add_block(arena, block_size);
        if (!bytes) {
            return NULL;
        }
        arena->next = bytes;
        arena->left = block_size;
    }
    char *result = arena->next;
    arena->next += rounded;
    arena->left -= rounded;
    return result;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size, 1);
    if (copy && size) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *arena_string(Arena *arena, const char *text) {
    return text ? arena_substring(arena, text, strlen(text)) : NULL;
}

char *arena_substring(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1, 1);
    if (copy && length) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? fail(arena) : arena_allocate(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_adopt(Arena *arena, Arena *other) {
    struct ArenaBlock **end = &other->blocks;
    while (*end) {
        end = &(*end)->older;
    }
    *end = arena->blocks;
    arena->blocks = other->blocks;
    arena->total_bytes += other->total_bytes;
    *other = (Arena){.sink = other->sink};
}

void arena_free(Arena *arena) {
    struct ArenaBlock *block = arena->blocks;
    while (block) {
        struct ArenaBlock *older = block->older;
        memory_free(block);
        block = older;
    }
    *arena = (Arena){.sink = arena->sink};
}

void *arena_push(Arena *arena, void *list, size_t item_size) {
    /* Copied, not cast, because the caller's list is of another type. */
    AnyList any;
    memcpy(&any, list, sizeof any);
    bool is_full = (any.count & (any.count - 1)) == 0;
    if (is_full) {
        void *items = arena_allocate(arena, any.count ? any.count * 2 : 1, item_size);
        if (!items) {
            return NULL;
        }
        if (any.count) {
            memcpy(items, any.items, any.count * item_size);
        }
        any.items = items;
    }
    /* Cleared again in case the caller has dropped items by lowering the count. */
    void *item = memset((char *)any.items + any.count * item_size, 0, item_size);
    any.count++;
    memcpy(list, &any, sizeof any);
    return item;
}

bool string_list_push(Arena *arena, StringList *list, const char *text) {
    const char **item = text ? LIST_PUSH(arena, list) : NULL;
    if (!item) {
        return false;
    }
    *item = text;
    return true;
}

bool string_list_has(StringList list, const char *text) {
    for (size_t index = 0; index < list.count; index++) {
        if (strcmp(list.items[index], text) == 0) {
            return true;
        }
    }
    return false;
}
