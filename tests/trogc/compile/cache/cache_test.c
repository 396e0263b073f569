#include "base/memory.h"
#include "base/platform/os.h"
#include "tests/support/scratch.h"
#include "trogc/compile/cache/cache.h"

TestSuite(build_cache, .init = scratch_enter, .fini = scratch_leave);

static const size_t ITEM_BYTES = 100000;

static Hash key_of(uint64_t number) {
    return (Hash){number, 7};
}

Test(build_cache, keeps_what_is_in_use_and_only_the_newest_of_the_rest) {
    Buffer item = {0};
    buffer_append_repeated(&item, 'x', ITEM_BYTES);
    for (uint64_t number = 1; number <= 30; number++) {
        BuildCache *cache = build_cache_open(".");
        build_cache_put(cache, key_of(number), &item);
        build_cache_keep(cache, key_of(1));
        build_cache_close(cache, 3 * ITEM_BYTES);
    }
    OsFileInfo info;
    cr_assert_eq(os_file_info(".trog/cache.db", &info), 0);
    cr_assert_lt(info.size, 8 * ITEM_BYTES);
    BuildCache *cache = build_cache_open(".");
    cr_assert(build_cache_get(cache, key_of(1), &item));
    cr_assert(build_cache_get(cache, key_of(29), &item));
    cr_assert_eq(item.size, ITEM_BYTES);
    cr_assert_not(build_cache_get(cache, key_of(20), &item));
    cr_assert_not(build_cache_get(cache, (Hash){29, 8}, &item), "half of a key is not the key");
    build_cache_close(cache, 0);
    buffer_free(&item);
}

Test(build_cache, an_item_may_be_replaced_by_one_of_any_size) {
    static const size_t sizes[] = {10, 50000, 1, 3000, 2000, 70000, 5};
    Buffer item = {0};
    Buffer found = {0};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        item.size = 0;
        buffer_append_repeated(&item, (char)index, sizes[index]);
        BuildCache *cache = build_cache_open(".");
        build_cache_put(cache, key_of(UINT64_MAX), &item);
        build_cache_close(cache, 0);
        cache = build_cache_open(".");
        cr_assert(build_cache_get(cache, key_of(UINT64_MAX), &found));
        cr_assert(bytes_equal(buffer_bytes(&found), buffer_bytes(&item)));
        build_cache_close(cache, 0);
    }
    buffer_free(&item);
    buffer_free(&found);
}

Test(build_cache, what_it_lends_stays_whole_while_more_is_lent) {
    static const size_t sizes[] = {7, 2000000, 2000000, 3000000, 2000000, 2000000, 2000000, 100};
    Bytes lent[COUNT_OF(sizes)];
    Buffer item = {0};
    BuildCache *cache = build_cache_open(".");
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        cr_assert_not(build_cache_lend(cache, key_of(index), &lent[index]));
        item.size = 0;
        buffer_append_repeated(&item, (char)index, sizes[index]);
        build_cache_put(cache, key_of(index), &item);
        cr_assert(build_cache_lend(cache, key_of(index), &lent[index]));
    }
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        item.size = 0;
        buffer_append_repeated(&item, (char)index, sizes[index]);
        cr_assert(bytes_equal(lent[index], buffer_bytes(&item)));
    }
    build_cache_close(cache, 0);
    buffer_free(&item);
}
