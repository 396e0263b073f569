/* What the targets for data files share: whatever is read must pack, and come back the same from its text. */
#ifndef TESTS_FUZZ_DATA_FILE_H
#define TESTS_FUZZ_DATA_FILE_H

#include <stdlib.h>

#include "trogc/data/data.h"

static inline bool read_and_pack(const char *path, Bytes text, Buffer *packed) {
    Arena arena = {0};
    const DataFile *file = data_read(&arena, path, text, UNHEARD);
    bool is_packed = file && data_pack(file, packed, UNHEARD);
    arena_free(&arena);
    return is_packed;
}

static inline void fuzz_data_file(const char *path, Bytes text) {
    Buffer first = {0};
    Buffer second = {0};
    Buffer written = {0};
    PackedData data;
    if (read_and_pack(path, text, &first)) {
        if (!packed_open(buffer_bytes(&first), &data)) {
            abort();
        }
        data_unpack(&data, path, &written);
        if (!read_and_pack(path, buffer_bytes(&written), &second) ||
            !bytes_equal(buffer_bytes(&first), buffer_bytes(&second))) {
            abort();
        }
    }
    buffer_free(&first);
    buffer_free(&second);
    buffer_free(&written);
}

#endif
