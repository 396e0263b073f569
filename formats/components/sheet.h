/* Cutting an image into a sprite's frames or a set's tiles. */
#ifndef FORMATS_COMPONENTS_SHEET_H
#define FORMATS_COMPONENTS_SHEET_H

#include "formats/components/component.h"
#include "formats/fields/field.h"

/* For field tables. */
#define MOST_FRAMES 268435455
#define IMAGE_SIDE RANGE(0, TROG_MAX_IMAGE_SIDE), .step = 1
#define FRAME_NUMBER RANGE(0, MOST_FRAMES), .step = 1
#define FRAME_RATE RANGE(0.001, 1000), .step = 1, .initial = {10}
#define MILLISECONDS RANGE(1, 3600000), .step = 10
#define TRANSPARENT_FIELD(Struct, wire_id)                                                            \
    {                                                                                                 \
        FIELD(Struct, transparent, wire_id, "transparent", FIELD_COLOUR),                             \
            .flags = FIELD_OPTIONAL, .group = "Sheet", .help = "Pixels of this colour are not drawn." \
    }

/* An image cut into equal pieces: a sprite's frames or a set's tiles. */
typedef struct {
    Origin origin;
    const char *size_key;
    const char *noun;
    FileReference image;
    Size whole; /* of the image; 0 0 if it is not known */
    Size piece;
    int32_t margin;
    int32_t spacing;
} Sheet;

/* The columns and rows of whole pieces; 0 0 if not one fits. */
Size sheet_grid(Size image, Size piece, int32_t margin, int32_t spacing);
/* What the first `count` pieces cover. */
Box sheet_area(Size piece, int32_t margin, int32_t spacing, int32_t columns, int32_t count);

void sheet_report_no_fit(const Resolution *resolution, const Sheet *sheet);
/* These two report numbers that are not below `count`, unless that is 0. */
void sheet_check_number(const Resolution *resolution, const Sheet *sheet, int32_t number, int32_t count,
                        Span span);
void sheet_check_frames(const Resolution *resolution, const Sheet *sheet, Origin origin, IntegerList frames,
                        int32_t count);
bool frames_exist(IntegerList frames, int32_t count);
/* A rule between fields: there are no durations, or one for each frame. */
bool check_durations(const RecordCheck *check, Origin origin, const IntegerList *frames,
                     IntegerList *durations);

#endif
