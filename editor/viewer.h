/* A headless trogplay on the link, which may die or hang at any time without taking the editor with it. */
#ifndef EDITOR_VIEWER_H
#define EDITOR_VIEWER_H

#include "formats/link/client.h"

/* All zero is a viewer that is not running. */
typedef struct {
    LinkClient client;
    bool is_running;
} Viewer;

typedef enum {
    VIEWER_DONE,
    VIEWER_REFUSED, /* the reply says why */
    VIEWER_GONE     /* it was not running, or has now been stopped */
} ViewerResult;

/* Stops it first if it is running. The words are trogplay's, and end with NULL. */
bool viewer_start(Viewer *viewer, const char *const *words, const Diagnostics *diagnostics);
void viewer_stop(Viewer *viewer);
/* Drains its output, and notices if it has ended. */
void viewer_poll(Viewer *viewer);
/* Appends the content of the reply. */
ViewerResult viewer_call(Viewer *viewer, const LinkMessage *message, Buffer *reply);

#endif
