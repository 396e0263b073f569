/* The passage from one scene's picture to the next. The last frame before the swap is kept, and drawn over
 * the frames that follow. */
#ifndef RUNTIME_DRAW_TRANSITION_H
#define RUNTIME_DRAW_TRANSITION_H

#include "formats/api/transitions.h"
#include "runtime/draw/draw_list.h"

typedef struct {
    TransitionKind kind;
    int32_t steps; /* 0: there is none */
    Colour colour; /* that a fade or an iris passes through */
} TransitionStyle;

/* All zero is none. */
typedef struct {
    TransitionStyle next; /* for the next swap */
    TransitionStyle style;
    int32_t age; /* in steps */
    Image before;
} Transition;

/* Begins the next transition, from this frame. False after reporting a failure. */
bool transition_begin(Transition *transition, const DrawList *frame, const Diagnostics *diagnostics);
void transition_step(Transition *transition);
/* Whether nothing of the new scene can be seen yet. */
bool transition_hides_scene(const Transition *transition);
/* Over a finished frame. */
void transition_draw(const Transition *transition, DrawList *list);
/* Ends the one that is under way. */
void transition_end(Transition *transition);

#endif
