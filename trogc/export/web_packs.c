#include "trogc/export/web_packs.h"

#include <jansson.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/system_rules.h"
#include "formats/rules/compat.h"

/* As in runtime/player/web/page/index.html. */
#define GAME_START "<script id=\"game\" type=\"application/json\">"

typedef struct {
    Arena *arena;
    const char *page;
    const json_t *parcels;
    const Diagnostics *diagnostics;
    Buffer parcel; /* the last one read; neighbouring spans mostly share it */
    json_int_t parcel_number;
} Restoring;

static bool report_damage(const Restoring *restoring, const char *path) {
    return diagnose_file(restoring->diagnostics, &rule_no_shipped_packs, path,
                         "the web export's packs cannot be put together: this file has been changed");
}

static bool read_parcel(Restoring *restoring, json_int_t number) {
    if (restoring->parcel.size > 0 && number == restoring->parcel_number) {
        return true;
    }
    const json_t *parcel = json_array_get(restoring->parcels, (size_t)number);
    const char *name = json_string_value(json_object_get(parcel, "path"));
    if (!name || !path_stays_inside(name)) {
        return report_damage(restoring, restoring->page);
    }
    const char *path = path_beside(restoring->arena, restoring->page, name);
    restoring->parcel_number = number;
    restoring->parcel.size = 0;
    int error = path ? os_read_file(path, TROG_MAX_MEDIA_BYTES, &restoring->parcel) : 0;
    if (!path || error) {
        return path && diagnose_system(restoring->diagnostics, "read", path, error);
    }
    return (json_int_t)restoring->parcel.size == json_integer_value(json_object_get(parcel, "size")) ||
           report_damage(restoring, path);
}

/* The spans ascend and cover the pack, so their offsets are not needed. The pack's checksums do the rest. */
static bool write_span(Restoring *restoring, json_t *span, FileWriter *writer) {
    json_int_t offset = 0;
    json_int_t size = 0;
    json_int_t parcel = 0;
    json_int_t place = 0;
    if (json_unpack(span, "[IIII]", &offset, &size, &parcel, &place) != 0 || size < 0 || place < 0) {
        return report_damage(restoring, restoring->page);
    }
    if (!read_parcel(restoring, parcel)) {
        return false;
    }
    Bytes rest = bytes_from(buffer_bytes(&restoring->parcel), (size_t)place);
    return (size_t)size <= rest.size
               ? file_writer_write(writer, (Bytes){rest.data, (size_t)size}, restoring->diagnostics)
               : report_damage(restoring, restoring->page);
}

static bool write_pack(Restoring *restoring, const json_t *spans, const char *path) {
    FileWriter writer;
    bool written = file_writer_open(&writer, path, restoring->diagnostics);
    for (size_t index = 0; written && index < json_array_size(spans); index++) {
        written = write_span(restoring, json_array_get(spans, index), &writer);
    }
    written = written && file_writer_commit(&writer, restoring->diagnostics);
    file_writer_close(&writer);
    return written;
}

static bool write_packs(Restoring *restoring, const json_t *listed, const char *folder, StringList *packs) {
    bool written = json_array_size(listed) > 0 || report_damage(restoring, restoring->page);
    for (size_t index = 0; written && index < json_array_size(listed); index++) {
        const char *path = arena_format(restoring->arena, "%s/web-%zu.TBF", folder, packs->count);
        written = path && string_list_push(restoring->arena, packs, path) &&
                  write_pack(restoring, json_object_get(json_array_get(listed, index), "spans"), path);
    }
    return written;
}

bool web_packs_restore(Arena *arena, const char *page, const char *folder, StringList *packs,
                       const Diagnostics *diagnostics) {
    Buffer text = {0};
    int error = os_read_file(page, TROG_MAX_TEXT_BYTES, &text);
    bool restored = !error || diagnose_system(diagnostics, "read", page, error);
    const char *start = restored ? strstr(buffer_text(&text), GAME_START) : NULL;
    if (start) {
        json_t *game = json_loads(start + strlen(GAME_START), JSON_DISABLE_EOF_CHECK, NULL);
        Restoring restoring = {arena, page, json_object_get(game, "parcels"), .diagnostics = diagnostics};
        restored = write_packs(&restoring, json_object_get(game, "packs"), folder, packs);
        buffer_free(&restoring.parcel);
        json_decref(game);
    }
    buffer_free(&text);
    return restored;
}
