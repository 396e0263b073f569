/* What resolving any component needs. */
#include "formats/components/component.h"

#include "base/strings.h"
#include "formats/fields/record.h"
#include "formats/rules/project.h"

bool resolution_lost_key(const Resolution *resolution, const char *key) {
    const StringList *keys = &resolution->lost_keys;
    for (size_t index = 0; index < keys->count; index++) {
        if (keys->items[index][0] == '\0' || string_equal(keys->items[index], key)) {
            return true;
        }
    }
    return false;
}

Size resolution_image_size(const Resolution *resolution, FileReference image, const Colour *transparent) {
    return image.path ? resolution->image_size(resolution->context, image, transparent) : (Size){0};
}

void resolve_area(const Resolution *resolution, Box **area, Origin origin, FileReference image,
                  const Colour *transparent) {
    Size size = resolution_image_size(resolution, image, transparent);
    const Box *box = *area;
    if (size.width == 0) {
        return;
    }
    if (!box) {
        *area = arena_copy(resolution->arena, &(Box){0, 0, size.width, size.height}, sizeof(Box));
    } else if (box->x < 0 || box->y < 0 || box->x + box->width > size.width ||
               box->y + box->height > size.height) {
        diagnose(resolution->diagnostics, &rule_area_beyond_image, record_span(origin, "area"),
                 "the area reaches outside '%s', which is %d by %d pixels", image.path, size.width,
                 size.height);
    }
}
