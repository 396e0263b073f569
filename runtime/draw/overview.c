/* The picture of a whole scene. */
#include "base/limits.h"
#include "formats/rules/image.h"
#include "runtime/draw/draw_world.h"
#include "runtime/draw/planes.h"

bool draw_overview(DrawList *list, const World *world, bool with_objects, const Diagnostics *diagnostics) {
    const Scene *scene = world->scene;
    Vector map = map_size(scene);
    Box area = scene->overview_area != NULL ? *scene->overview_area : (Box){0, 0, map.x, map.y};
    double width = fmax(ceil(area.width), 1);
    double height = fmax(ceil(area.height), 1);
    if (!(width <= TROG_MAX_PICTURE_SIDE && height <= TROG_MAX_PICTURE_SIDE &&
          width * height <= TROG_MAX_PICTURE_PIXELS)) {
        Report report = {.rule = &rule_overview_too_large,
                         .hint =
                             "give the scene a `size` that holds just the part in use, or take a screenshot"};
        return diagnose_report(
            diagnostics, &report,
            "an overview of scene '%s' would be %.0f by %.0f pixels; the limit is %d a side "
            "and %lld in all",
            world->scene->name, width, height, TROG_MAX_PICTURE_SIDE, (long long)TROG_MAX_PICTURE_PIXELS);
    }
    Size size = {(int32_t)width, (int32_t)height};
    View view = view_of_map(world, size, (Vector){-floor(area.x), -floor(area.y)});
    draw_list_begin(list, size, (Colour){0});
    if (scene->overview_style == OVERVIEW_TILED) {
        draw_view_as_tiled(list, &view, with_objects);
    } else {
        draw_view(list, &view, with_objects, plane_draw, NULL);
    }
    return !list->failed || diagnose_out_of_memory(diagnostics);
}
