/* Drawing objects. A sprite stands upright on the map at its object's projected position. */
#include "runtime/draw/sprites.h"

#include "runtime/draw/blend.h"
#include "runtime/draw/planes.h"

/* A part of the sheet, and where it lies from the object's position before any scale or rotation. */
typedef struct {
    Box source;
    Box local;
} Picture;

size_t place_by_durations(IntegerList durations_ms, bool loops, int64_t steps) {
    int64_t total_ms = 0;
    for (size_t index = 0; index < durations_ms.count; index++) {
        total_ms += durations_ms.items[index];
    }
    int64_t time_ms = steps * 1000 / STEPS_PER_SECOND;
    if (loops && total_ms > 0) {
        time_ms %= total_ms;
    }
    size_t place = 0;
    while (place < durations_ms.count && time_ms >= durations_ms.items[place]) {
        time_ms -= durations_ms.items[place++];
    }
    return place;
}

Box sprite_frame_box(const Sprite *sprite) {
    return (Box){-sprite->pivot.x, -sprite->pivot.y, sprite->frame_size.width, sprite->frame_size.height};
}

/* False if the sprite has no such frame. */
static bool find_picture(const Entity *entity, int32_t index, Picture *picture) {
    const Sprite *sprite = entity->sprite;
    Box frame = sprite_frame_box(sprite);
    if (sprite->regions.count == 0) {
        picture->source =
            sheet_area(index, sprite->columns, sprite->frame_size, sprite->margin, sprite->spacing);
        picture->local = frame;
        return index >= 0 && index < sprite->frame_count;
    }
    if (index < 0 || (size_t)index >= sprite->regions.count) {
        return false;
    }
    const FrameRegion *region = &sprite->regions.items[index];
    Box area = region->area;
    double left = entity->flip_x ? frame.width - region->offset.x - area.width : region->offset.x;
    double top = entity->flip_y ? frame.height - region->offset.y - area.height : region->offset.y;
    *picture = (Picture){area, {frame.x + left, frame.y + top, area.width, area.height}};
    return true;
}

/* From the picture to the map, about the object's position. */
static Transform pose(const Entity *entity, const Picture *picture) {
    Cell flips = (entity->flip_x ? CELL_FLIP_HORIZONTAL : 0) | (entity->flip_y ? CELL_FLIP_VERTICAL : 0);
    Box local = picture->local;
    Box scaled = {local.x * entity->scale_x, local.y * entity->scale_y, local.width * entity->scale_x,
                  local.height * entity->scale_y};
    Transform flat = transform_into(scaled, picture->source, flips);
    Vector turn = direction_of_degrees(entity->rotation);
    return (Transform){.xx = turn.x * flat.xx,
                       .xy = -turn.y * flat.yy,
                       .x = turn.x * flat.x - turn.y * flat.y,
                       .yx = turn.y * flat.xx,
                       .yy = turn.x * flat.yy,
                       .y = turn.y * flat.x + turn.x * flat.y};
}

/* The flips of a transform that keeps edges level. */
static Cell flips_of(const Transform *transform) {
    return (transform->xx + transform->xy < 0 ? CELL_FLIP_HORIZONTAL : 0) |
           (transform->yx + transform->yy < 0 ? CELL_FLIP_VERTICAL : 0) |
           (transform->xx == 0 ? CELL_FLIP_DIAGONAL : 0);
}

static Transform place(const View *view, Vector position, const Entity *entity, const Picture *picture) {
    Transform posed = pose(entity, picture);
    Box anchor = view_place_box(view, (Box){position.x, position.y, 0, 0});
    double zoom = view->zoom;
    if (!transform_is_upright(&posed)) {
        return (Transform){posed.xx * zoom, posed.xy * zoom, posed.x * zoom + anchor.x,
                           posed.yx * zoom, posed.yy * zoom, posed.y * zoom + anchor.y};
    }
    /* On whole pixels of the map, sprites must meet their neighbours as tiles do. Anywhere else they are
     * probably moving, and must not change size as they go. */
    Box bounds = picture_bounds(&posed, picture->source.width, picture->source.height);
    View from_position = *view;
    if (!view->is_of_moving && position.x == floor(position.x) && position.y == floor(position.y)) {
        bounds.x += position.x;
        bounds.y += position.y;
    } else {
        from_position.shift = (Vector){anchor.x, anchor.y};
    }
    return transform_into(view_place_box(&from_position, bounds), picture->source, flips_of(&posed));
}

static Vector position_on_map(const Scene *scene, const Entity *entity) {
    return map_from_ground(scene, entity_position(entity));
}

/* About the object's position. */
static Box frame_bounds(const Entity *entity) {
    if (entity->sprite == NULL) {
        return (Box){0};
    }
    Picture frame = {.source = {0, 0, 1, 1}, .local = sprite_frame_box(entity->sprite)};
    Transform posed = pose(entity, &frame);
    return picture_bounds(&posed, 1, 1);
}

static View view_of_entity(const View *view, const Entity *entity) {
    return entity->parallax != NULL ? view_with_parallax(view, *entity->parallax) : *view;
}

bool sprite_is_on_screen(const World *world, const Entity *entity) {
    View camera = view_of_camera(world);
    View plane = view_of_entity(&camera, entity);
    Vector position = position_on_map(world->scene, entity);
    Box bounds = frame_bounds(entity);
    Box box = view_place_box(
        &plane, (Box){position.x + bounds.x, position.y + bounds.y, bounds.width, bounds.height});
    return box.x < world->screen.width && box.y < world->screen.height && box.x + fmax(box.width, 1) > 0 &&
           box.y + fmax(box.height, 1) > 0;
}

double sprite_reach(const Entity *entity, int32_t frame) {
    Picture picture;
    Box local = find_picture(entity, frame, &picture) ? picture.local : (Box){0};
    return (fabs(local.x) + local.width) * fabs(entity->scale_x) +
           (fabs(local.y) + local.height) * fabs(entity->scale_y);
}

/* The box of an isometric object's solid base, if it has a simple one. */
static const Box *footprint(const Scene *scene, const Entity *entity) {
    const Collider *collider = entity->collider;
    if (scene->orientation != ORIENTATION_ISOMETRIC || collider == NULL || collider->body == BODY_SENSOR) {
        return NULL;
    }
    return collider->outline.box != NULL ? collider->outline.box : collider->outline.ellipse;
}

double sprite_feet(const Scene *scene, const Entity *entity) {
    const Box *base = footprint(scene, entity);
    if (base != NULL) {
        Vector middle = {entity_position(entity).x + (base->x + base->width / 2) * entity->scale_x,
                         entity_position(entity).y + (base->y + base->height / 2) * entity->scale_y};
        return map_from_ground(scene, middle).y;
    }
    /* Rotation is left out, or a spinning object would weave in front of and behind its neighbours. */
    Box frame = entity->sprite != NULL ? sprite_frame_box(entity->sprite) : (Box){0};
    return position_on_map(scene, entity).y +
           fmax(frame.y * entity->scale_y, (frame.y + frame.height) * entity->scale_y);
}

static void draw_at(DrawList *list, const View *view, Vector position, const Entity *entity, int32_t frame) {
    Picture picture;
    if (entity->sprite == NULL || !find_picture(entity, frame, &picture)) {
        return;
    }
    DrawCommand command = {.source = picture.source,
                           .transform = place(view, position, entity, &picture),
                           .tint = colour_faded(entity->tint, entity->opacity)};
    if (!draw_list_shows(list,
                         picture_bounds(&command.transform, picture.source.width, picture.source.height))) {
        return;
    }
    command.image =
        scene_data_image(view->world->data, entity->sprite->image.path, entity->sprite->transparent);
    if (command.image != NULL) {
        draw_list_add(list, &command);
    }
}

void sprite_draw(DrawList *list, const View *view, const Entity *entity, int32_t frame) {
    View plane = view_of_entity(view, entity);
    draw_at(list, &plane, position_on_map(view->world->scene, entity), entity, frame);
}

void sprite_draw_at(DrawList *list, const View *view, const Entity *look, Vector position) {
    draw_at(list, view, position, look, look->playback.frame);
}

/* The four lines that bound a panel's three slices along one axis. */
typedef struct {
    double source[4];
    double target[4];
} Slices;

/* Edges that do not fit share the room. One pixel of the source is always left for the middle. */
static Slices slice(double from, double length, double to, double room, Vector edges, double scale) {
    double first = floor(clamp(edges.x, 0, length - 1));
    double last = floor(clamp(edges.y, 0, length - 1 - first));
    double start = snap_to_pixel(to);
    double end = snap_to_pixel(to + room);
    scale = (first + last) * scale > end - start ? (end - start) / (first + last) : scale;
    double inner_start = start + snap_to_pixel(first * scale);
    return (Slices){{from, from + first, from + length - last, from + length},
                    {start, inner_start, fmax(end - snap_to_pixel(last * scale), inner_start), end}};
}

void sprite_draw_panel(DrawList *list, const World *world, const Entity *look, Box box, Bounds border,
                       double scale) {
    Picture picture;
    if (!find_picture(look, look->playback.frame, &picture) || !draw_list_shows(list, box)) {
        return;
    }
    Box frame = picture.source;
    Slices across = slice(frame.x, frame.width, box.x, box.width, (Vector){border.left, border.right}, scale);
    Slices down = slice(frame.y, frame.height, box.y, box.height, (Vector){border.top, border.bottom}, scale);
    DrawCommand command = {
        .image = scene_data_image(world->data, look->sprite->image.path, look->sprite->transparent),
        .tint = colour_faded(look->tint, look->opacity)};
    for (int part = 0; command.image != NULL && part < 9; part++) {
        int x = part % 3;
        int y = part / 3;
        command.source = (Box){across.source[x], down.source[y], across.source[x + 1] - across.source[x],
                               down.source[y + 1] - down.source[y]};
        Box target = {across.target[x], down.target[y], across.target[x + 1] - across.target[x],
                      down.target[y + 1] - down.target[y]};
        if (command.source.width > 0 && command.source.height > 0) {
            command.transform = transform_into(target, command.source, 0);
            draw_list_add(list, &command);
        }
    }
}
