/* The software renderer's parts. For the files of this folder, and for tests and benchmarks. */
#ifndef RUNTIME_DRAW_RENDER_H
#define RUNTIME_DRAW_RENDER_H

#include "runtime/draw/draw_list.h"
#include "runtime/draw/spans.h"

#define LIGHT_TILE_SIDE 32

typedef struct {
    Image *image;
    const Spans *spans;
} Canvas;

/* How a list is drawn. Every plan gives the same pixels. */
typedef struct {
    const Spans *spans;
    int thread_count;
    int32_t band_rows;
} RenderPlan;

/* It may be empty or inside out. */
static inline Clip clip_intersection(Clip first, Clip second) {
    return (Clip){first.left > second.left ? first.left : second.left,
                  first.top > second.top ? first.top : second.top,
                  first.right < second.right ? first.right : second.right,
                  first.bottom < second.bottom ? first.bottom : second.bottom};
}

static inline bool clip_is_empty(Clip clip) {
    return clip.left >= clip.right || clip.top >= clip.bottom;
}

RenderPlan render_plan(const DrawList *list, int processor_count);
/* The target has the list's size. */
void render_as_planned(const DrawList *list, Image *target, RenderPlan plan);
/* Draws the rows from `top` up to `bottom`, and touches no other. */
void render_band(const DrawList *list, const Canvas *canvas, int32_t top, int32_t bottom);

/* `clip` is the part of the command's that is to be drawn, and `patches` are the list's. */
void render_patches(const DrawCommand *command, Clip clip, const Patch *patches, const Canvas *canvas);
void render_light(const DrawCommand *command, Clip clip, const Patch *patches, Image *target);
/* Blends `count` pixels of the line, which it uses up, in the command's mode. */
void render_line(const DrawCommand *command, Colour tint, SourceLine *line, Colour *target, size_t count,
                 const Spans *spans);

#endif
