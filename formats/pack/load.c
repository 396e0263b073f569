/* Loading objects, scripts and regions from a pack, with the checks that field tables cannot make. */
#include "formats/pack/load.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/strings.h"
#include "formats/pack/needs.h"
#include "formats/pack/region.h"
#include "formats/rules/pack.h"

bool pack_load_object(const Pack *pack, const PackEntry *entry, Arena *arena, PackedObject *object,
                      const Diagnostics *diagnostics) {
    if (!pack_read_record(pack, entry, arena, &object_type, &object->object, diagnostics)) {
        return false;
    }
    const char *fault = object_fault(&object->object);
    if (fault) {
        return pack_report_invalid(pack, entry, diagnostics, "%s", fault);
    }
    return needs_of_object(pack, arena, &object->object, &object->needs);
}

bool pack_check_object_files(const Pack *pack, const PackedObject *object, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.object = object->object.name;
    return !object->needs.missing_file || diagnose_file(&scope, &rule_file_not_packed, pack_file_path(pack),
                                                        "object '%s' needs '%s', which the pack lacks",
                                                        scope.object, object->needs.missing_file);
}

bool pack_check_object_size(const Pack *pack, const PackedObject *object, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.object = object->object.name;
    return object->needs.image_bytes <= TROG_MAX_OBJECT_BYTES ||
           diagnose_file(&scope, &rule_packed_object_too_large, pack_file_path(pack),
                         "object '%s' needs more than %zu MiB for its images", scope.object,
                         TROG_MAX_OBJECT_BYTES / TROG_MIB);
}

bool pack_report_missing_object(const Pack *pack, const char *file, const Diagnostics *diagnostics) {
    return diagnose_file(diagnostics, &rule_object_not_packed, pack_file_path(pack),
                         "the object '%s' is used, but the pack lacks it", file);
}

bool pack_check_scene_size(const Pack *pack, uint64_t bytes, const Diagnostics *diagnostics) {
    return bytes <= TROG_MAX_SCENE_BYTES ||
           diagnose_file(diagnostics, &rule_packed_scene_too_large, pack_file_path(pack),
                         "scene '%s' needs more than %zu MiB for its images and tiles", diagnostics->scene,
                         TROG_MAX_SCENE_BYTES / TROG_MIB);
}

bool pack_load_script(const Pack *pack, const PackEntry *entry, Buffer *source,
                      const Diagnostics *diagnostics) {
    if (!pack_read(pack, entry, 0, source, diagnostics)) {
        return false;
    }
    buffer_text(source);
    if (bytes_start_with(buffer_bytes(source), "\x1b") ||
        utf8_valid_prefix(buffer_bytes(source)) != source->size) {
        return pack_report_invalid(pack, entry, diagnostics, "is not Lua source text");
    }
    return buffer_check(source, diagnostics);
}

bool pack_load_region(const Pack *pack, const PackEntry *entry, uint32_t part, Cell cells[REGION_CELLS],
                      const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    bool done = pack_read(pack, entry, part, &bytes, diagnostics) &&
                (region_decode(buffer_bytes(&bytes), cells) ||
                 pack_report_invalid(pack, entry, diagnostics, "has a false region in part %" PRIu32, part));
    buffer_free(&bytes);
    return done;
}
