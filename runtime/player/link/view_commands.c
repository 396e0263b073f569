/* The link's pictures: a frame through any camera, and where the objects are in it. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "base/vector.h"
#include "runtime/draw/draw_world.h"
#include "runtime/draw/sprites.h"
#include "runtime/player/link/commands.h"
#include "runtime/world/camera.h"

/* An object without a sprite still gets a mark in an editor, which may reach this far into the picture. */
#define MARK_REACH_PIXELS 64
#define PROBE_DISTANCE 1024

/* A shallow copy of the top scene, with the request's camera and hidden layers. */
typedef struct {
    World world;
    Transform to_picture;
} Viewpoint;

static bool asks_for_view(const Request *request) {
    static const char *const names[] = {"width", "height", "x", "y", "zoom", "hide"};
    bool asks = false;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        asks = asks || request_has(request, names[index]);
    }
    return asks;
}

static bool hide_layers(Request *request, World *world) {
    for (const char *next = request_text(request, "hide"); *next != '\0'; next += *next == ',') {
        size_t length = strcspn(next, ",");
        int64_t layer = 0;
        if (!number_parse_integer(next, length, &layer) || layer < 1 || layer > TROG_MAX_LAYERS) {
            return request_refuse(request, "-hide takes layers from 1 to %d, as in 1,3", TROG_MAX_LAYERS);
        }
        world->hidden_layers |= (uint64_t)1 << layer;
        next += length;
    }
    return true;
}

/* Every projection is affine, so three points give it. */
static Transform measure_projection(const World *world) {
    Vector origin = camera_scene_to_screen(world, (Vector){0, 0});
    Vector across = camera_scene_to_screen(world, (Vector){PROBE_DISTANCE, 0});
    Vector down = camera_scene_to_screen(world, (Vector){0, PROBE_DISTANCE});
    return (Transform){.xx = (across.x - origin.x) / PROBE_DISTANCE,
                       .xy = (down.x - origin.x) / PROBE_DISTANCE,
                       .x = origin.x,
                       .yx = (across.y - origin.y) / PROBE_DISTANCE,
                       .yy = (down.y - origin.y) / PROBE_DISTANCE,
                       .y = origin.y};
}

static bool find_viewpoint(Request *request, Viewpoint *viewpoint) {
    const World *whole = request_world(request);
    if (whole == NULL) {
        return false;
    }
    *viewpoint = (Viewpoint){.world = *whole};
    World *world = &viewpoint->world;
    world->screen.width = (int32_t)request_number(request, "width", whole->screen.width);
    world->screen.height = (int32_t)request_number(request, "height", whole->screen.height);
    world->camera.x = request_number(request, "x", whole->camera.x);
    world->camera.y = request_number(request, "y", whole->camera.y);
    world->camera.zoom =
        clamp(request_number(request, "zoom", whole->camera.zoom), TROG_MIN_ZOOM, TROG_MAX_ZOOM);
    viewpoint->to_picture = measure_projection(world);
    return !request_has(request, "hide") || hide_layers(request, world);
}

static void put_transform(JsonWriter *json, const Transform *transform) {
    const double numbers[] = {transform->xx, transform->yx, transform->xy,
                              transform->yy, transform->x,  transform->y};
    json_begin_array(json);
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        json_put_number(json, numbers[index] + 0.0); /* never -0 */
    }
    json_end_array(json);
}

/* Frames */

/* It needs no escapes, so it goes straight into the buffer, after its opening quote. */
void link_put_base64(JsonWriter *json, Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    json_put_raw(json, bytes_of_text("\""));
    uint8_t *target = buffer_extend(json->out, (bytes.size + 2) / 3 * 4);
    for (size_t index = 0; target != NULL && index < bytes.size; index += 3) {
        size_t left = bytes.size - index;
        uint32_t group = (uint32_t)bytes.data[index] << 16 |
                         (left > 1 ? (uint32_t)bytes.data[index + 1] << 8 : 0) |
                         (left > 2 ? bytes.data[index + 2] : 0);
        *target++ = (uint8_t)digits[group >> 18];
        *target++ = (uint8_t)digits[group >> 12 & 63];
        *target++ = (uint8_t)(left > 1 ? digits[group >> 6 & 63] : '=');
        *target++ = (uint8_t)(left > 2 ? digits[group & 63] : '=');
    }
    buffer_append_char(json->out, '"');
}

static bool render_frame(Request *request, const Viewpoint *viewpoint, Image *image,
                         const Diagnostics *diagnostics) {
    if (!asks_for_view(request)) {
        const DrawList *screen = game_draw(request->player->game);
        return screen != NULL && draw_list_render(screen, image, diagnostics);
    }
    DrawList list = {0};
    draw_list_begin(&list, viewpoint->world.screen, viewpoint->world.scene->background);
    if (request_has(request, "lit")) {
        draw_world_in_play(&list, &viewpoint->world, NULL, NULL);
    } else {
        draw_world(&list, &viewpoint->world);
    }
    bool rendered =
        list.failed ? diagnose_out_of_memory(diagnostics) : draw_list_render(&list, image, diagnostics);
    draw_list_free(&list);
    return rendered;
}

static bool deliver_frame(Request *request, const Image *image, bool is_png, const Diagnostics *diagnostics) {
    Buffer png = {0};
    Bytes bytes = {(const uint8_t *)image->pixels,
                   (size_t)image->width * (size_t)image->height * sizeof(Colour)};
    bool delivered = !is_png || image_write_png_quickly(&png, image, diagnostics);
    bytes = is_png ? buffer_bytes(&png) : bytes;
    JsonWriter *json = request->json;
    json_put_integer(json_key(json, "width"), image->width);
    json_put_integer(json_key(json, "height"), image->height);
    json_put_string(json_key(json, "format"), is_png ? "png" : "rgba");
    if (request_has(request, "file")) {
        delivered = delivered && file_write(request_text(request, "file"), bytes, diagnostics);
    } else {
        link_put_base64(json_key(json, "data"), bytes);
    }
    json_end_object(json);
    buffer_free(&png);
    return delivered;
}

bool run_frame(Request *request) {
    const char *format = request_has(request, "format") ? request_text(request, "format") : "png";
    if (!string_equal(format, "png") && !string_equal(format, "rgba")) {
        return request_refuse(request, "-format takes png or rgba, not '%s'", format);
    }
    if (request_has(request, "file") && !path_has_extension(request_text(request, "file"), format)) {
        return request_refuse(request, "-file takes a name that ends in .%s", format);
    }
    Viewpoint viewpoint;
    if (!find_viewpoint(request, &viewpoint)) {
        return false;
    }
    json_begin_object(request->json);
    put_transform(json_key(request->json, "transform"), &viewpoint.to_picture);
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics diagnostics = diagnostic_list_scope(&faults, CODE_C5);
    Image *image = &request->link->frame;
    bool sent = (render_frame(request, &viewpoint, image, &diagnostics) &&
                 deliver_frame(request, image, string_equal(format, "png"), &diagnostics)) ||
                request_refuse_with(request, &faults);
    diagnostic_list_free(&faults);
    return sent;
}

/* Outlines */

/* From an entity's own frame to the picture. `plane` takes offsets from its position there. */
static Transform entity_transform(const Entity *entity, Transform plane, Vector position) {
    Vector turn = direction_of_degrees(entity->rotation);
    plane.x = 0;
    plane.y = 0;
    Vector across = transformed(&plane, scaled(turn, entity->scale_x));
    Vector down = transformed(&plane, scaled((Vector){-turn.y, turn.x}, entity->scale_y));
    return (Transform){
        .xx = across.x, .xy = down.x, .x = position.x, .yx = across.y, .yy = down.y, .y = position.y};
}

/* Tenths of a pixel, and not json_put_number, which is slow for thousands of objects. */
static void put_tenths(JsonWriter *json, double number) {
    char text[DBL_MAX_10_EXP + sizeof "-0.0"];
    (void)snprintf(text, sizeof(text), "%.1f", number);
    json_put_raw(json, bytes_of_text(text));
}

static void put_points(JsonWriter *json, const Transform *transform, const Vector *points, size_t count) {
    json_begin_array(json);
    for (size_t index = 0; index < count; index++) {
        Vector point = transformed(transform, points[index]);
        bool is_finite = isfinite(point.x) && isfinite(point.y);
        put_tenths(json, is_finite ? point.x : 0);
        put_tenths(json, is_finite ? point.y : 0);
    }
    json_end_array(json);
}

static void put_box(JsonWriter *json, const Transform *transform, Box box) {
    const Vector corners[] = {{box.x, box.y},
                              {box.x + box.width, box.y},
                              {box.x + box.width, box.y + box.height},
                              {box.x, box.y + box.height}};
    put_points(json, transform, corners, COUNT_OF(corners));
}

static void put_collider(JsonWriter *json, const Transform *transform, const Entity *entity) {
    const Collider *collider = entity->collider;
    for (size_t index = 0; index < collider->pieces.count; index++) {
        const VectorList *points = &collider->pieces.items[index].points;
        put_points(json, transform, points->items, points->count);
    }
    if (collider->pieces.count == 0 && (collider->outline.box != NULL || entity->sprite != NULL)) {
        put_box(json, transform,
                collider->outline.box != NULL ? *collider->outline.box : sprite_frame_box(entity->sprite));
    }
}

static double box_reach(Box box) {
    return fabs(box.x) + fabs(box.y) + box.width + box.height;
}

/* No part of the entity lies further than this from its position, before scaling. */
static double entity_reach(const Entity *entity) {
    double reach = entity->sprite != NULL ? box_reach(sprite_frame_box(entity->sprite)) : 0;
    const Collider *collider = entity->collider;
    if (collider != NULL && collider->outline.box != NULL) {
        reach = fmax(reach, box_reach(*collider->outline.box));
    }
    for (size_t index = 0; collider != NULL && index < collider->pieces.count; index++) {
        const VectorList *points = &collider->pieces.items[index].points;
        for (size_t place = 0; place < points->count; place++) {
            reach = fmax(reach, fabs(points->items[place].x) + fabs(points->items[place].y));
        }
    }
    return reach;
}

static bool is_in_view(const Viewpoint *viewpoint, const Entity *entity, Vector position) {
    const Transform *projection = &viewpoint->to_picture;
    double stretch = fmax(viewpoint->world.camera.zoom, fabs(projection->xx) + fabs(projection->xy));
    double reach = entity_reach(entity) * fmax(fabs(entity->scale_x), fabs(entity->scale_y)) * stretch +
                   MARK_REACH_PIXELS;
    Size screen = viewpoint->world.screen;
    return position.x > -reach && position.x < screen.width + reach && position.y > -reach &&
           position.y < screen.height + reach;
}

/* A sprite stands upright, while a collider lies on the ground. */
static void put_outline(JsonWriter *json, const Viewpoint *viewpoint, const Entity *entity, Vector position) {
    double zoom = viewpoint->world.camera.zoom;
    Transform upright = entity_transform(entity, (Transform){.xx = zoom, .yy = zoom}, position);
    Transform lying = entity_transform(entity, viewpoint->to_picture, position);
    json_begin_object(json);
    json_put_integer(json_key(json, "id"), entity->id);
    json_put_integer(json_key(json, "layer"), entity->layer);
    json_put_boolean(json_key(json, "visible"), entity->visible);
    put_points(json_key(json, "at"), &upright, &(Vector){0, 0}, 1);
    if (entity->sprite != NULL) {
        put_box(json_key(json, "sprite"), &upright, sprite_frame_box(entity->sprite));
    } else {
        json_put_null(json_key(json, "sprite"));
    }
    json_begin_array(json_key(json, "collider"));
    if (entity->collider != NULL) {
        put_collider(json, &lying, entity);
    }
    json_end_array(json);
    json_end_object(json);
}

bool run_outlines(Request *request) {
    Viewpoint viewpoint;
    if (!find_viewpoint(request, &viewpoint)) {
        return false;
    }
    json_begin_object(request->json);
    put_transform(json_key(request->json, "transform"), &viewpoint.to_picture);
    json_begin_array(json_key(request->json, "objects"));
    for (size_t index = 0; index < viewpoint.world.entities.count; index++) {
        const Entity *entity = viewpoint.world.entities.items[index];
        Vector position = transformed(&viewpoint.to_picture, entity_position(entity));
        if (!entity->removed && world_shows_layer(&viewpoint.world, entity->layer) &&
            is_in_view(&viewpoint, entity, position)) {
            put_outline(request->json, &viewpoint, entity, position);
        }
    }
    json_end_array(request->json);
    json_end_object(request->json);
    return true;
}
