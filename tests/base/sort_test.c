#include "base/sort.h"
#include "tests/support/scratch.h"

typedef struct {
    uint32_t key;
    uint32_t place;
    uint32_t check;
} Item;

static int compare_keys(const void *first, const void *second) {
    return (int)((const Item *)first)->key - (int)((const Item *)second)->key;
}

Test(sort, keeps_equal_items_in_their_order) {
    static Item items[1000];
    uint64_t state = 1;
    sort_stably(NULL, 0, sizeof *items, compare_keys);
    for (uint32_t count = 1; count <= 1000; count += 1 + count / 8) {
        for (uint32_t place = 0; place < count; place++) {
            uint32_t key = random_below(&state, 1 + count / 4);
            items[place] = (Item){key, place, key ^ place};
        }
        sort_stably(items, count, sizeof *items, compare_keys);
        for (const Item *item = items + 1; item < items + count; item++) {
            cr_assert(item[-1].key < item->key ||
                      (item[-1].key == item->key && item[-1].place < item->place));
            cr_assert_eq(item->check, item->key ^ item->place);
        }
    }
}
