/* A GameState: what scenes, levels, pause screens, videos and loading screens have in common. */
#ifndef HML_STATE_H
#define HML_STATE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STATE_LEVEL,
    STATE_SCENE,
    STATE_PAUSE,
    STATE_VIDEO,
    STATE_LOADING,
    STATE_KIND_COUNT
} StateKind;

typedef enum {
    MESSAGE_INIT,
    MESSAGE_START,
    MESSAGE_UPDATE,
    MESSAGE_PAUSE,
    MESSAGE_RESUME,
    MESSAGE_STOP,
    MESSAGE_CLEANUP
} StateMessage;

/* Embed it as the first member. */
typedef struct GameState {
    /* Only the HML calls this. False means a fault that has been reported. A state that got `init` gets
     * exactly one `cleanup`, whatever fails, and frees itself there. */
    bool (*handle)(struct GameState *state, StateMessage message);
    /* The HML fills these in. */
    StateKind kind;
    const char *name;
    uint32_t id; /* the State_ID; never used twice in one run */
} GameState;

const char *state_kind_name(StateKind kind);
const char *state_message_name(StateMessage message);

#endif
