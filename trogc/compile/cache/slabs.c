#include "trogc/compile/cache/slabs.h"

#include "base/limits.h"
#include "base/platform/os.h"

#define SLAB_BYTES (8 * TROG_MIB)

static uint8_t *add_block(Slabs *slabs, size_t size) {
    void *block = memory_allocate(size);
    if (!block || !ARRAY_PUSH(&slabs->blocks, block)) {
        memory_free(block);
        return NULL;
    }
    os_prefer_huge_pages(block, size);
    return block;
}

uint8_t *slabs_take(Slabs *slabs, size_t size) {
    if (size > SLAB_BYTES / 4) {
        return add_block(slabs, size);
    }
    if (!slabs->next || size > slabs->left) {
        slabs->next = add_block(slabs, SLAB_BYTES);
        slabs->left = SLAB_BYTES;
    }
    uint8_t *room = slabs->next;
    if (room) {
        slabs->next += size;
        slabs->left -= size;
    }
    return room;
}

void slabs_free(Slabs *slabs) {
    for (size_t index = 0; index < slabs->blocks.count; index++) {
        memory_free(slabs->blocks.items[index]);
    }
    ARRAY_FREE(&slabs->blocks);
    *slabs = (Slabs){0};
}
