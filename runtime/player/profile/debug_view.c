/* It draws over the window's finished frame, with a draw list of its own. Screenshots, hashes and the link
 * draw the game afresh, so they never hold any of it. */
#include "runtime/player/profile/debug_view.h"

#include <stdio.h>

#include "base/version.h"
#include "formats/media/pixel_font.h"
#include "runtime/draw/shapes.h"
#include "runtime/game/game_inspect.h"
#include "runtime/physics/pieces.h"
#include "runtime/world/view.h"

enum {
    /* The figures change twice a second, so that they can be read. */
    STEPS_PER_READING = STEPS_PER_SECOND / 2,
    /* The text grows by a whole number for each of this many rows of the screen. */
    ROWS_PER_SCALE = 360,
    MARGIN = 2
};

static const Colour scenery_colour = {255, 255, 255, 160};
static const Colour body_colours[] = {[BODY_SENSOR] = {0, 255, 255, 255},
                                      [BODY_STATIC] = {0, 255, 0, 255},
                                      [BODY_DYNAMIC] = {255, 255, 0, 255}};
static const Colour text_colour = {255, 255, 255, 255};
static const Colour panel_colour = {0, 0, 0, 192};

/* One kind of work, since the last reading. */
typedef struct {
    int64_t seen_ns; /* of the player's running total */
    int64_t count;
    int64_t total_ns;
    int64_t worst_ns;
    char text[64];
} Meter;

typedef struct {
    Player *player;
    bool is_shown;
    Meter steps;
    Meter draws;
    DrawList list;
    View view;
    Image picture;
} DebugView;

static void meter_add(Meter *meter, int64_t running_total_ns) {
    int64_t spent_ns = running_total_ns - meter->seen_ns;
    meter->seen_ns = running_total_ns;
    meter->count++;
    meter->total_ns += spent_ns;
    meter->worst_ns = spent_ns > meter->worst_ns ? spent_ns : meter->worst_ns;
}

static void meter_read(Meter *meter, const char *name) {
    Meter read = {.seen_ns = meter->seen_ns};
    double mean_ns = meter->count > 0 ? (double)meter->total_ns / (double)meter->count : 0;
    snprintf(read.text, sizeof read.text, "%s %.1f ms, worst %.1f", name, mean_ns / 1e6,
             (double)meter->worst_ns / 1e6);
    *meter = read;
}

static void note_step(DebugView *debug) {
    const Stats *stats = &debug->player->stats;
    meter_add(&debug->steps, stats->steps.total_ns + stats->swaps.total_ns);
    if (debug->steps.count == STEPS_PER_READING) {
        meter_read(&debug->steps, "step");
        meter_read(&debug->draws, "draw");
    }
}

static Vector on_screen(const View *view, Vector ground) {
    Vector point = map_from_ground(view->world->scene, ground);
    Box placed = view_place_box(view, (Box){point.x, point.y, 0, 0});
    return (Vector){placed.x, placed.y};
}

static void draw_piece(void *context, const Solid *solid) {
    DebugView *debug = context;
    const Convex *piece = &solid->piece;
    Bounds box = piece->bounds;
    const Vector corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    size_t count = piece->count > 0 ? piece->count : COUNT_OF(corners);
    Vector points[PIECE_MAX_POINTS];
    for (size_t index = 0; index < count; index++) {
        points[index] = on_screen(&debug->view, piece->count > 0 ? piece->points[index] : corners[index]);
    }
    Colour colour = solid->entity ? body_colours[solid->entity->collider->body] : scenery_colour;
    draw_polygon(&debug->list, points, count, (Ink){.colour = colour, .width = 1});
}

static void draw_colliders(DebugView *debug, const World *world) {
    debug->view = view_of_camera(world);
    Box map = view_extent(&debug->view);
    Bounds ground = EMPTY_BOUNDS;
    for (int corner = 0; corner < 4; corner++) {
        Vector point = {corner & 1 ? map.x + map.width : map.x, corner & 2 ? map.y + map.height : map.y};
        ground = bounds_with_point(ground, map_to_ground(world->scene, point));
    }
    physics_visit_pieces(world->component_states[COMPONENT_COLLIDER], ground, draw_piece, debug);
}

/* In the built-in font, since the game's own may lack these letters. */
static void draw_row(DrawList *list, int row, const char *text) {
    int32_t scale = list->size.height > ROWS_PER_SCALE ? list->size.height / ROWS_PER_SCALE : 1;
    int32_t top = row * PIXEL_FONT_LINE_HEIGHT;
    int32_t left = MARGIN;
    PixelFontCanvas canvas;
    draw_list_add_box(list, (Box){0, top * scale, MARGIN * scale, PIXEL_FONT_LINE_HEIGHT * scale},
                      panel_colour);
    for (; *text; text++) {
        FontGlyph glyph = pixel_font_glyph(*text, &canvas);
        draw_list_add_box(
            list, (Box){left * scale, top * scale, glyph.advance * scale, PIXEL_FONT_LINE_HEIGHT * scale},
            panel_colour);
        for (int32_t index = 0; index < glyph.width * glyph.height; index++) {
            int32_t x = left + glyph.left + index % glyph.width;
            int32_t y = top + PIXEL_FONT_ASCENT + glyph.top + index / glyph.width;
            if (glyph.coverage[index] != 0) {
                draw_list_add_box(list, (Box){x * scale, y * scale, scale, scale}, text_colour);
            }
        }
        left += glyph.advance;
    }
}

static bool render(DebugView *debug) {
    Player *player = debug->player;
    Display *display = &player->display;
    if (display->is_on_gpu) {
        /* If that fails, the next frame is drawn in software. */
        display->is_on_gpu = gpu_draw(&display->gpu, &debug->list);
        return true;
    }
    Image frame = display->frame;
    if (!draw_list_render(&debug->list, &debug->picture, &player->diagnostics)) {
        return false;
    }
    display->frame = debug->picture;
    debug->picture = frame;
    return true;
}

static bool draw_over_frame(DebugView *debug) {
    Player *player = debug->player;
    const Display *display = &player->display;
    const Image *frame = &display->frame;
    const World *world = game_world(player->game);
    if (display->is_on_gpu) {
        draw_list_begin(&debug->list, display->gpu.size, (Colour){0});
    } else if (frame->pixels != NULL) {
        draw_list_begin(&debug->list, (Size){frame->width, frame->height}, OPAQUE_BLACK);
        draw_list_add_image(&debug->list, frame, (Box){0, 0, frame->width, frame->height});
    } else {
        return true;
    }
    char objects[32] = "";
    if (world) {
        draw_colliders(debug, world);
        snprintf(objects, sizeof objects, "objects %zu", world->entities.count);
    }
    draw_row(&debug->list, 0, debug->steps.text);
    draw_row(&debug->list, 1, debug->draws.text);
    draw_row(&debug->list, 2, objects);
    return debug->list.failed ? diagnose_out_of_memory(&player->diagnostics) : render(debug);
}

static bool notice(void *context, const PlayerEvent *event) {
    DebugView *debug = context;
    Player *player = debug->player;
    switch (event->kind) {
    case PLAYER_AFTER_STEP:
        note_step(debug);
        return true;
    case PLAYER_AFTER_DRAW:
        meter_add(&debug->draws, player->stats.draws.total_ns);
        return !debug->is_shown || game_failed(player->game) || draw_over_frame(debug);
    case PLAYER_IDLE:
        player->stale |= debug->is_shown != window_wants_debug_view(player->window);
        debug->is_shown = window_wants_debug_view(player->window);
        return true;
    case PLAYER_CLOSED:
        draw_list_free(&debug->list);
        image_free(&debug->picture);
        return true;
    default:
        return true;
    }
}

/* A pack of the first edition does not say how it was built. There, an exported game counts as a release. */
static bool is_release(Player *player) {
    const Manifest *manifest = hml_manifest(game_hml(player->game));
    return manifest->project->edition > TROG_FIRST_EDITION ? manifest->is_release
                                                           : player->arguments->operands.count == 0;
}

bool debug_view_attach(Player *player) {
    if (player->headless || is_release(player)) {
        return true;
    }
    DebugView *debug = arena_allocate(player->arena, 1, sizeof *debug);
    if (!debug) {
        return false;
    }
    debug->player = player;
    return player_attach(player, (Attachment){notice, debug});
}
