/* The kinds of game.transition. */
#ifndef FORMATS_API_TRANSITIONS_H
#define FORMATS_API_TRANSITIONS_H

typedef enum {
    TRANSITION_NONE,
    TRANSITION_FADE,
    TRANSITION_CROSSFADE,
    TRANSITION_IRIS,
    TRANSITION_WIPE, /* to the right */
    TRANSITION_WIPE_LEFT,
    TRANSITION_WIPE_RIGHT,
    TRANSITION_WIPE_UP,
    TRANSITION_WIPE_DOWN
} TransitionKind;

/* In that order. Ends with NULL. */
extern const char *const transition_names[];

#endif
