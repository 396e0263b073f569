#include "runtime/draw/transition.h"

#include "base/vector.h"
#include "runtime/draw/shapes.h"

bool transition_begin(Transition *transition, const DrawList *frame, const Diagnostics *diagnostics) {
    /* The frame may show the picture of a transition that has not ended. */
    Image before = {0};
    if (!draw_list_render(frame, &before, diagnostics)) {
        return false;
    }
    image_identify(&before);
    transition_end(transition);
    *transition = (Transition){.style = transition->next, .before = before};
    return true;
}

void transition_end(Transition *transition) {
    image_free(&transition->before);
    *transition = (Transition){.next = transition->next};
}

void transition_step(Transition *transition) {
    if (transition->style.steps > 0 && ++transition->age >= transition->style.steps) {
        transition_end(transition);
    }
}

static bool passes_through_colour(TransitionKind kind) {
    return kind == TRANSITION_FADE || kind == TRANSITION_IRIS;
}

bool transition_hides_scene(const Transition *transition) {
    TransitionStyle style = transition->style;
    return style.steps > 0 && passes_through_colour(style.kind) && 2 * transition->age <= style.steps;
}

static void draw_before(const Transition *transition, DrawList *list, double opacity) {
    const Image *image = &transition->before;
    draw_list_add(list, &(DrawCommand){.image = image,
                                       .source = {0, 0, image->width, image->height},
                                       .transform = {.xx = 1, .yy = 1},
                                       .tint = colour_faded(OPAQUE_WHITE, opacity)});
}

/* The first half hides the old picture, and the second uncovers the new. */
static void draw_through_colour(const Transition *transition, DrawList *list, Vector screen, double part) {
    if (part < 0.5) {
        draw_before(transition, list, 1);
    }
    double open = fabs(1 - 2 * part);
    Colour colour = transition->style.colour;
    if (transition->style.kind == TRANSITION_FADE) {
        draw_list_add_box(list, (Box){0, 0, screen.x, screen.y}, colour_faded(colour, 1 - open));
    } else {
        double radius = ceil(length_of(screen) / 2) + 1;
        draw_circle(list, scaled(screen, 0.5), radius, (Ink){colour, fmax(ceil(radius * (1 - open)), 1)});
    }
}

/* What a wipe has left of the old picture. */
static Box unwiped(TransitionKind kind, Vector screen, double part) {
    Vector done = scaled(screen, part);
    switch (kind) {
    case TRANSITION_WIPE_LEFT:
        return (Box){-done.x, 0, screen.x, screen.y};
    case TRANSITION_WIPE_UP:
        return (Box){0, -done.y, screen.x, screen.y};
    case TRANSITION_WIPE_DOWN:
        return (Box){0, done.y, screen.x, screen.y};
    default:
        return (Box){done.x, 0, screen.x, screen.y};
    }
}

void transition_draw(const Transition *transition, DrawList *list) {
    TransitionStyle style = transition->style;
    if (style.steps == 0) {
        return;
    }
    double part = (double)transition->age / style.steps;
    Vector screen = {list->size.width, list->size.height};
    if (passes_through_colour(style.kind)) {
        draw_through_colour(transition, list, screen, part);
    } else if (style.kind == TRANSITION_CROSSFADE) {
        draw_before(transition, list, 1 - part);
    } else {
        draw_list_clip(list, unwiped(style.kind, screen, part));
        draw_before(transition, list, 1);
        draw_list_unclip(list);
    }
}
