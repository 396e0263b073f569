/* What `draw` handlers put over the scene.
 *
 * The handlers run once at the end of each step and their calls are recorded; a host that draws replays the
 * record. So not even a handler that sets a field or a local can tell whether or how often the host draws. */
#include "runtime/script/overlay.h"

#include <string.h>

#include "base/limits.h"
#include "runtime/draw/draw_world.h"
#include "runtime/draw/sprites.h"

#define LARGEST_OVERLAY_BYTES (64 * TROG_MIB)

/* The bytes of a mark that its kind uses. */
static size_t size_of_mark(MarkKind kind) {
    return kind <= MARK_POLYGON ? offsetof(Mark, ink) + sizeof(Ink) : sizeof(Mark);
}

static void follow_mark(lua_State *lua, Mark *mark, Bytes following) {
    Vector points[2] = {{mark->box.x, mark->box.y}};
    size_t count = mark->kind == MARK_LINE ? 2 : 1;
    if (mark->kind == MARK_LINE || mark->kind == MARK_POLYGON) {
        memcpy(points, following.data, count * sizeof(Vector));
    }
    for (size_t index = 0; index < count; index++) {
        mark->with_camera[index] = tracks_follow(lua, points[index]);
    }
}

void overlay_add(lua_State *lua, Mark *mark, Bytes following) {
    Overlay *overlay = &stage_of(lua)->overlay;
    stage_check_memory(lua, overlay->marks.size + following.size, LARGEST_OVERLAY_BYTES,
                       "one frame's gfx calls");
    if (mark->depth != DEPTH_SCREEN) {
        follow_mark(lua, mark, following);
    }
    mark->clip = overlay->clip;
    mark->size = following.size;
    overlay->depths |= (uint64_t)1 << mark->depth;
    buffer_append(&overlay->marks, mark, size_of_mark(mark->kind));
    buffer_append(&overlay->marks, following.data, following.size);
    if (overlay->marks.failed) {
        stage_out_of_memory(lua);
    }
}

static void record_actor(lua_State *lua, Stage *stage, Actor *actor) {
    stage->overlay.clip = (OverlayClip){0};
    stage->overlay.tracks.drawer = &actor->entity;
    sandbox_progress(stage->sandbox);
    actor_call(lua, actor, HANDLER_DRAW, 0);
}

void overlay_record(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Session *session = stage->session;
    stage->overlay.marks.size = 0;
    stage->overlay.depths = 0;
    stage->overlay.recorded = true;
    tracks_begin_step(&stage->overlay.tracks, &stage->world);
    if (!stage->self->draws && stage->counts.drawing == 0) {
        return;
    }
    /* Drawing has random numbers of its own, so that adding a sparkle does not change a recorded game. */
    RandomState random = session->random;
    random_seed(&session->random, ~session->seed + (uint64_t)stage->world.steps);
    stage->phase = STAGE_DRAW;
    record_actor(lua, stage, stage->self);
    size_t left = stage->counts.drawing;
    for (size_t index = 0; left > 0 && index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->draws) {
            left--;
            record_actor(lua, stage, actor);
        }
    }
    stage->phase = STAGE_PLAY;
    session->random = random;
}

static int record_first_overlay(lua_State *lua) {
    overlay_record(lua);
    return 0;
}

/* Replaying. Only a point of the scene is projected: a box, a circle or a picture stands upright on it. */

typedef struct {
    Stage *stage;
    View camera;
    Vector nudge; /* on the map, for the mark that is being drawn */
    bool failed;  /* and that has been reported */
} Replay;

static Vector on_map(const Replay *replay, Vector point) {
    return add(map_from_ground(replay->stage->world.scene, point), replay->nudge);
}

static void steady(Replay *replay, Vector point, unsigned axes) {
    replay->nudge = view_steadying(&replay->camera, map_from_ground(replay->stage->world.scene, point), axes);
}

static Box place_box(const Replay *replay, bool in_world, Box box) {
    if (!in_world) {
        return box;
    }
    Vector corner = on_map(replay, (Vector){box.x, box.y});
    return view_place_box(&replay->camera, (Box){corner.x, corner.y, box.width, box.height});
}

static void draw_points(Replay *replay, DrawList *list, const Mark *mark, Bytes bytes, Ink ink) {
    Vector *points = replay->stage->overlay.points.items;
    size_t count = bytes.size / sizeof(Vector);
    assert(count > 0 && count <= replay->stage->overlay.points.capacity);
    memcpy(points, bytes.data, bytes.size);
    for (size_t index = 0; index < count; index++) {
        if (index == 0 || mark->kind == MARK_LINE) {
            steady(replay, points[index], mark->with_camera[index]);
        }
        Box placed =
            place_box(replay, mark->depth != DEPTH_SCREEN, (Box){points[index].x, points[index].y, 0, 0});
        points[index] = (Vector){placed.x, placed.y};
    }
    if (mark->kind == MARK_LINE) {
        draw_line(list, points[0], points[1], ink);
    } else {
        draw_polygon(list, points, count, ink);
    }
}

static void draw_shape(Replay *replay, DrawList *list, const Mark *mark, Bytes points) {
    bool in_world = mark->depth != DEPTH_SCREEN;
    double zoom = in_world ? replay->camera.zoom : 1;
    Box box = place_box(replay, in_world, mark->box);
    Ink ink = {mark->ink.colour, mark->ink.width > 0 ? fmax(snap_to_pixel(mark->ink.width * zoom), 1) : 0};
    if (mark->kind == MARK_BOX) {
        draw_rectangle(list, box, ink);
    } else if (mark->kind == MARK_CIRCLE) {
        draw_circle(list, (Vector){box.x, box.y}, mark->box.width * zoom, ink);
    } else {
        draw_points(replay, list, mark, points, ink);
    }
}

static void draw_picture(const Replay *replay, DrawList *list, const Mark *mark) {
    const World *world = &replay->stage->world;
    bool in_world = mark->depth != DEPTH_SCREEN;
    View view = in_world ? replay->camera : view_of_map(world, list->size, (Vector){0, 0});
    Vector position = {mark->box.x, mark->box.y};
    if (mark->kind == MARK_PANEL) {
        sprite_draw_panel(list, world, &mark->sprite, place_box(replay, in_world, mark->box), mark->border,
                          mark->sprite.scale_x * view.zoom);
    } else {
        view.is_of_moving = mark->with_camera[0] != 0;
        sprite_draw_at(list, &view, &mark->sprite, in_world ? on_map(replay, position) : position);
    }
}

static bool draw_text(const Replay *replay, DrawList *list, const Mark *mark, Bytes text) {
    Fonts *fonts = replay->stage->session->fonts;
    if (mark->depth == DEPTH_SCREEN) {
        return fonts_draw(fonts, list, text, (Vector){mark->box.x, mark->box.y}, &mark->look);
    }
    Box anchor = place_box(replay, true, mark->box);
    TextLook look = mark->look;
    look.pose =
        &(Transform){.xx = replay->camera.zoom, .yy = replay->camera.zoom, .x = anchor.x, .y = anchor.y};
    return fonts_draw(fonts, list, text, (Vector){0, 0}, &look);
}

static void draw_mark(Replay *replay, DrawList *list, const Mark *mark, Bytes following) {
    list->brush = mark->brush;
    if (mark->clip.applies) {
        Box box = mark->clip.box;
        steady(replay, (Vector){box.x, box.y}, mark->clip.with_camera);
        draw_list_clip(list, place_box(replay, mark->clip.in_world, box));
    }
    steady(replay, (Vector){mark->box.x, mark->box.y}, mark->with_camera[0]);
    if (mark->kind == MARK_TEXT) {
        replay->failed = !draw_text(replay, list, mark, following);
    } else if (mark->kind == MARK_SPRITE || mark->kind == MARK_PANEL) {
        draw_picture(replay, list, mark);
    } else {
        draw_shape(replay, list, mark, following);
    }
    draw_list_unclip(list);
    list->brush = (Brush){0};
}

static void replay_depth(void *context, DrawList *list, int depth) {
    Replay *replay = context;
    const Overlay *overlay = &replay->stage->overlay;
    Cursor cursor = {.bytes = buffer_bytes(&overlay->marks)};
    while (overlay->depths >> depth & 1 && cursor_left(&cursor) > 0 && !replay->failed) {
        Mark mark;
        memcpy(&mark.kind, cursor.bytes.data + cursor.position, sizeof mark.kind);
        Bytes stored = cursor_read_bytes(&cursor, size_of_mark(mark.kind));
        memcpy(&mark, stored.data, stored.size);
        Bytes following = cursor_read_bytes(&cursor, mark.size);
        if (mark.depth == depth) {
            draw_mark(replay, list, &mark, following);
        }
    }
}

bool stage_draw(Stage *stage, DrawList *list) {
    if (!stage->overlay.recorded && !stage_run(stage, record_first_overlay, NULL)) {
        return false;
    }
    Replay replay = {.stage = stage, .camera = view_of_camera(&stage->world)};
    draw_world_in_play(list, &stage->world, replay_depth, &replay);
    replay_depth(&replay, list, DEPTH_OVER_SCENE);
    replay_depth(&replay, list, DEPTH_SCREEN);
    return !replay.failed;
}
