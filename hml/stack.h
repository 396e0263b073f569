/* The stack of states: the one place that sends messages. A handler's failure sets `session->failed`. */
#ifndef HML_STACK_H
#define HML_STACK_H

#include "base/limits.h"
#include "hml/loading.h"

typedef struct {
    GameState *state;
    char *name;       /* owned */
    SceneData *scene; /* owned; NULL for other kinds */
    bool started;
} StackEntry;

typedef struct {
    Session *session;
    StackEntry entries[TROG_MAX_STATE_DEPTH + 1]; /* the last is for a loading screen */
    size_t count;
    uint32_t last_id;
} StateStack;

/* Makes the state and sends `init` and `start`; one that fails either is cleaned up at once. Takes over the
 * request's scene, even if it fails. The caller sees to it that there is room. */
bool stack_push(StateStack *stack, const StateRequest *request);
/* Sends `stop`, to those that started, and `cleanup` from the top down, until `count` states are left. */
void stack_unwind(StateStack *stack, size_t count);
/* False if play has failed, in the handler or before it. */
bool stack_send_to_top(StateStack *stack, StateMessage message);

#endif
