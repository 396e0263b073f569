/* The names that traces give to kinds of state and to messages. */
#include "hml/state.h"

const char *state_kind_name(StateKind kind) {
    static const char *const names[] = {"level", "scene", "pause", "video", "loading"};
    return names[kind];
}

const char *state_message_name(StateMessage message) {
    static const char *const names[] = {"init", "start", "update", "pause", "resume", "stop", "cleanup"};
    return names[message];
}
