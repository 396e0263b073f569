/* The record of a saved game. The input is given its checksum, so that changes get past it. */
#include <libdeflate.h>
#include <stdlib.h>

#include "hml/saves.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Buffer record = {0};
    Buffer again = {0};
    SavedGame saved;
    save_record_decode(&arena, (Bytes){data, size}, "a", &saved);
    buffer_append(&record, data, size);
    buffer_write_u32(&record, libdeflate_crc32(0, data, size));
    if (save_record_decode(&arena, buffer_bytes(&record), "a", &saved) == SAVE_INTACT) {
        save_record_encode(&again, "a", &saved);
        if (save_record_decode(&arena, buffer_bytes(&again), "a", &saved) != SAVE_INTACT) {
            abort();
        }
    }
    buffer_free(&again);
    buffer_free(&record);
    arena_free(&arena);
    return 0;
}
