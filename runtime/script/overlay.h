/* The record of one call of `gfx`, which overlay.c keeps and replays. */
#ifndef RUNTIME_SCRIPT_OVERLAY_H
#define RUNTIME_SCRIPT_OVERLAY_H

#include "runtime/draw/shapes.h"
#include "runtime/script/api.h"

typedef enum {
    MARK_BOX,
    MARK_LINE,
    MARK_CIRCLE,
    MARK_POLYGON, /* the last that has ink */
    MARK_SPRITE,
    MARK_PANEL,
    MARK_TEXT
} MarkKind;

/* Marks are drawn by depth, and then in the order of their calls. A depth is a layer, or one of these. */
enum {
    DEPTH_OVER_SCENE = TROG_MAX_LAYERS + 1,
    DEPTH_SCREEN /* the only one whose positions are not the scene's */
};

typedef struct {
    MarkKind kind;
    int depth;
    Brush brush;
    OverlayClip clip;
    uint8_t with_camera[2]; /* as a Motion's: for its position or first point, and for a line's end */
    size_t size;            /* of what follows it: text, or a line's or polygon's points */
    Box box;                /* just a position, for what has no size; a circle's width is its radius */
    union {
        Ink ink;
        struct {
            Entity sprite; /* only its looks count */
            Bounds border;
        };
        TextLook look;
    };
} Mark;

/* Gives it the present clip, and the size of what follows it. */
void overlay_add(lua_State *lua, Mark *mark, Bytes following);

/* overlay_tracks.c */
void tracks_begin_step(Tracks *tracks, const World *world);
/* For the next point of the scene at which the running handler draws: the axes on which it keeps pace with
 * the camera. */
uint8_t tracks_follow(lua_State *lua, Vector point);

#endif
