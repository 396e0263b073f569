#include "formats/components/sheet.h"

#include <assert.h>

#include "base/strings.h"
#include "formats/rules/project.h"
#include "formats/rules/text.h"

/* As in Tiled, the margin is needed before the first piece but not after the last. */
static int32_t pieces_along(int32_t length, int32_t piece, int32_t margin, int32_t spacing) {
    int64_t room = (int64_t)length - margin + spacing;
    int64_t step = (int64_t)piece + spacing;
    return room > 0 && step > 0 && margin >= 0 && piece > 0 ? (int32_t)(room / step) : 0;
}

Size sheet_grid(Size image, Size piece, int32_t margin, int32_t spacing) {
    Size grid = {pieces_along(image.width, piece.width, margin, spacing),
                 pieces_along(image.height, piece.height, margin, spacing)};
    return grid.width > 0 && grid.height > 0 ? grid : (Size){0};
}

Box sheet_area(Size piece, int32_t margin, int32_t spacing, int32_t columns, int32_t count) {
    assert(columns > 0);
    int32_t rows = (count - 1) / columns + 1;
    return (Box){margin, margin, ((double)piece.width + spacing) * columns - spacing,
                 ((double)piece.height + spacing) * rows - spacing};
}

void sheet_report_no_fit(const Resolution *resolution, const Sheet *sheet) {
    Size image = sheet->whole;
    if (image.width > 0 && sheet->piece.width > 0 && sheet->piece.height > 0) {
        diagnose(resolution->diagnostics, &rule_image_too_small, record_span(sheet->origin, sheet->size_key),
                 "no %s of %d by %d pixels fits in '%s', which is %d by %d%s", sheet->noun,
                 sheet->piece.width, sheet->piece.height, sheet->image.path, image.width, image.height,
                 sheet->margin > 0 ? " with its margin" : "");
    }
}

void sheet_check_number(const Resolution *resolution, const Sheet *sheet, int32_t number, int32_t count,
                        Span span) {
    if (count > 0 && number >= count) {
        bool is_frame = string_equal(sheet->noun, "frame");
        Report report = {.rule = is_frame ? &rule_frame_beyond_image : &rule_tile_beyond_image,
                         .span = span,
                         .hint =
                             arena_format(resolution->arena, "%ss count from 0; check `%s` against the image",
                                          sheet->noun, sheet->size_key)};
        diagnose_report(resolution->diagnostics, &report, "there is no %s %d: the last is %d", sheet->noun,
                        number, count - 1);
    }
}

void sheet_check_frames(const Resolution *resolution, const Sheet *sheet, Origin origin, IntegerList frames,
                        int32_t count) {
    for (size_t index = 0; count > 0 && index < frames.count; index++) {
        if (frames.items[index] >= count) {
            const TextEntry *entry = origin ? text_find(origin, "frames", NULL) : NULL;
            sheet_check_number(resolution, sheet, frames.items[index], count,
                               text_value_span(entry ? entry : origin, entry ? index : SIZE_MAX));
        }
    }
}

bool frames_exist(IntegerList frames, int32_t count) {
    for (size_t index = 0; index < frames.count; index++) {
        if (frames.items[index] >= count) {
            return false;
        }
    }
    return true;
}

bool check_durations(const RecordCheck *check, Origin origin, const IntegerList *frames,
                     IntegerList *durations) {
    size_t count = durations->count;
    if (count == 0 || count == frames->count) {
        return true;
    }
    durations->count = 0;
    return !(frames->count == 0 && text_find(origin, "frames", NULL)) &&
           diagnose(check->diagnostics, &rule_value_count, record_span(origin, "durations"),
                    "'durations' needs a value for each of the %zu frames, but has %zu", frames->count,
                    count);
}
