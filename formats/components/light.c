/* The light's fields. */
#include "formats/components/list.h"
#include "formats/fields/field.h"

static const Field light_fields[] = {
    {FIELD(Light, radius, 1, "radius", FIELD_NUMBER), RANGE(0, 100000), .step = 4, .initial = {64},
     .help = "The distance at which it has faded out. It grows with the object's scale."},
    {FIELD(Light, colour, 2, "color", FIELD_COLOUR), .initial = {0xffffffff},
     .help = "At its centre. Its opacity, and the object's, weaken it."},
    {FIELD(Light, offset, 3, "offset", FIELD_VECTOR), COORDINATES,
     .help = "Its centre, from the object's origin. It turns and flips with the object."},
};

const RecordType light_type = {RECORD_TYPE(Light, "light", light_fields),
                               .help = "A round light, which shows in a scene whose `ambient` is dark."};
const ComponentType light_component = {.record = &light_type};
