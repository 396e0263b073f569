/* The caption's fields. */
#include "formats/components/list.h"
#include "formats/fields/field.h"
#include "formats/media/font.h"

static const char *const across[] = {"left", "center", "right", NULL};
static const char *const down[] = {"top", "center", "bottom", NULL};

static const Field caption_fields[] = {
    {FIELD(Caption, text, 1, "text", FIELD_STRING), .flags = FIELD_PROSE, .help = "What it says."},
    {FIELD(Caption, font, 2, "font", FIELD_STRING),
     .help = "One of the project's fonts. The default font stands in for one that the project lacks."},
    {FIELD(Caption, size, 3, "size", FIELD_INTEGER), RANGE(1, FONT_MAX_SIZE), .step = 1,
     .help = "In pixels; the font's own if it is not given."},
    {FIELD(Caption, colour, 4, "color", FIELD_COLOUR), .initial = {0xffffffff}, .help = "Of the letters."},
    {FIELD(Caption, box, 5, "box", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES, .group = "Layout",
     .help = "The room for the text, from the object's origin. Text that needs more is drawn smaller, down "
             "to half its size."},
    {FIELD(Caption, wrap, 6, "wrap", FIELD_BOOLEAN), .group = "Layout",
     .help = "Breaks lines at the box's width."},
    {FIELD(Caption, align, 7, "align", FIELD_CHOICE), .choices = across, .group = "Layout",
     .help = "Within the box, or else about the origin."},
    {FIELD(Caption, vertical_align, 8, "vertical_align", FIELD_CHOICE), .choices = down, .group = "Layout",
     .help = "The same, up and down."},
    {FIELD(Caption, bold, 9, "bold", FIELD_BOOLEAN), .group = "Style", .help = "Thickens the letters."},
    {FIELD(Caption, italic, 10, "italic", FIELD_BOOLEAN), .group = "Style", .help = "Slants them."},
    {FIELD(Caption, underline, 11, "underline", FIELD_BOOLEAN), .group = "Style",
     .help = "Rules a line under them."},
    {FIELD(Caption, strikeout, 12, "strikeout", FIELD_BOOLEAN), .group = "Style",
     .help = "Rules a line through them."},
};

const RecordType caption_type = {RECORD_TYPE(Caption, "caption", caption_fields),
                                 .help = "Text that moves, turns and fades with its object."};
const ComponentType caption_component = {.record = &caption_type};
