/* Which of the things that scripts draw in the scene keep pace with the camera. They are rounded by the same
 * rule as objects (see camera.c), so that a health bar holds still over its hero and a marker on its tile.
 *
 * A call of `gfx` has no identity, so each point is taken to be the one that the same object drew at the same
 * turn in the step before. A wrong guess costs a pixel for a frame. */
#include "runtime/script/overlay.h"

#include "runtime/world/camera.h"
#include "runtime/world/view.h"

void tracks_begin_step(Tracks *tracks, const World *world) {
    Tracks before = *tracks;
    Vector centre = view_of_camera(world).centre;
    *tracks = (Tracks){.present = before.former,
                       .former = before.present,
                       .centre = centre,
                       .way = subtract(centre, before.centre),
                       .was_moving = !is_zero(before.way)};
    tracks->present.count = 0;
}

/* Handlers run in the order of their objects' ids. NULL if this one drew fewer points before. */
static const Track *next_former(Tracks *tracks, int64_t drawer) {
    while (tracks->passed < tracks->former.count && tracks->former.items[tracks->passed].drawer < drawer) {
        tracks->passed++;
    }
    bool is_left =
        tracks->passed < tracks->former.count && tracks->former.items[tracks->passed].drawer == drawer;
    return is_left ? &tracks->former.items[tracks->passed++] : NULL;
}

uint8_t tracks_follow(lua_State *lua, Vector point) {
    Stage *stage = stage_of(lua);
    Tracks *tracks = &stage->overlay.tracks;
    Vector at = map_from_ground(stage->world.scene, point);
    const Track *former = next_former(tracks, tracks->drawer->id);
    /* What is new most likely belongs to the object that draws it. */
    Track track = {tracks->drawer->id, {(float)at.x, (float)at.y}, tracks->drawer->motion->with_camera};
    if (former) {
        track = *former;
        CameraTravel travel = {tracks->way, tracks->was_moving};
        track.with_camera = camera_keeps_pace(travel, track.last, at, track.with_camera);
    }
    if (!ARRAY_PUSH(&tracks->present, track)) {
        stage_out_of_memory(lua);
    }
    return (uint8_t)track.with_camera;
}
