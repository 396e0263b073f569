/* Keeping objects under those that cover them in the editor. */
#include "trogc/import/convert/convert.h"

/* Past this many objects in a layer, comparing every pair would be slow, and all are taken to overlap. */
#define MOST_COMPARED 4000
#define LOWEST_ORDER (-1000000)

static bool overlap(Box first, Box second) {
    return first.width > 0 && second.width > 0 && first.x < second.x + second.width &&
           second.x < first.x + first.width && first.y < second.y + second.height &&
           second.y < first.y + first.height;
}

/* Pictures that scroll at different speeds pass over each other wherever they start. */
static bool may_overlap(const PlacedObjects *placed, size_t one, size_t other) {
    Box first = placed->pictures.items[one];
    Box second = placed->pictures.items[other];
    Vector speed = placed->placements.items[one].parallax;
    Vector other_speed = placed->placements.items[other].parallax;
    bool scroll_apart = speed.x != other_speed.x || speed.y != other_speed.y;
    return scroll_apart ? first.width > 0 && second.width > 0 : overlap(first, second);
}

/* Whether the player, given equal orders, draws one placement before the other. */
static bool is_drawn_before(const Converter *converter, const PlacedObjects *placed, size_t one,
                            size_t other) {
    const Placement *first = &placed->placements.items[one];
    const Placement *second = &placed->placements.items[other];
    if (converter->scene->orientation == ORIENTATION_PLATFORM) {
        return first->id < second->id;
    }
    double first_feet = placed->pictures.items[one].y + placed->pictures.items[one].height;
    double second_feet = placed->pictures.items[other].y + placed->pictures.items[other].height;
    bool stand_on_feet = first->caption == NULL && second->caption == NULL; /* only sprites do */
    return stand_on_feet && first->rotation == 0 && second->rotation == 0 &&
           (first_feet < second_feet || (first_feet == second_feet && first->id < second->id));
}

void keep_draw_order(const Converter *converter, PlacedObjects *placed) {
    size_t count = placed->placements.count;
    for (size_t index = count; index-- > 0;) {
        int32_t *order = &placed->placements.items[index].order;
        size_t end = count <= MOST_COMPARED || index + 1 == count ? count : index + 2;
        for (size_t later = index + 1; later < end; later++) {
            if (count > MOST_COMPARED || may_overlap(placed, index, later)) {
                int32_t highest =
                    placed->placements.items[later].order - !is_drawn_before(converter, placed, index, later);
                *order = highest < *order && highest >= LOWEST_ORDER ? highest : *order;
            }
        }
    }
}
