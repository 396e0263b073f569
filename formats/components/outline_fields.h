/* For the field table of a record that embeds an Outline, beside its `pieces`. */
#ifndef FORMATS_COMPONENTS_OUTLINE_FIELDS_H
#define FORMATS_COMPONENTS_OUTLINE_FIELDS_H

#include "formats/fields/field.h"
#include "formats/geometry/outline.h"

/* Ids 1 to 5 of each record that embeds an Outline. */
#define OUTLINE_FIELDS(Struct)                                                                          \
    {FIELD(Struct, outline.box, 1, "box", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES,             \
     .group = "Outline", .help = "A rectangle."},                                                       \
        {FIELD(Struct, outline.ellipse, 2, "ellipse", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES, \
         .group = "Outline", .help = "The ellipse that fills this box."},                               \
        {FIELD(Struct, outline.polygon, 3, "polygon", FIELD_POINTS), COORDINATES, .group = "Outline",   \
         .help = "Three or more corners; it may be concave."},                                          \
        {FIELD(Struct, outline.curve, 4, "curve", FIELD_POINTS), COORDINATES, .group = "Outline",       \
         .help = "Cubic Bezier segments (4, 7, 10, ... points), solid down to their lowest point."},    \
    {                                                                                                   \
        FIELD(Struct, pieces, 5, "piece", FIELD_RECORDS),                                               \
            .flags = FIELD_INTERNAL, .record = &piece_type,                                             \
            .help = "The convex parts of any outline but a box."                                        \
    }

#define ONE_WAY_HELP "Stops only what falls onto it from above."

extern const RecordType piece_type;

bool check_outline(const RecordCheck *check, const RecordType *type, Origin origin, Outline *outline,
                   bool is_required);

#endif
