/* Records as packs hold them. The first byte chooses the type. */
#include "formats/schema/manifest.h"
#include "tests/fuzz/source_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const RecordType *const types[] = {&object_type, &scene_type, &project_type, &manifest_type};
    if (size == 0) {
        return 0;
    }
    const RecordType *type = types[data[0] % COUNT_OF(types)];
    Arena arena = {0};
    void *record = arena_allocate(&arena, 1, type->size);
    if (record && record_decode(&arena, type, (Bytes){data + 1, size - 1}, record)) {
        check_encoding(&arena, type, record);
    }
    arena_free(&arena);
    return 0;
}
