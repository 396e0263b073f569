/* The stack of states. */
#include "hml/stack.h"

#include <assert.h>

#include "base/memory.h"
#include "base/strings.h"

static bool handle_plain(GameState *state, StateMessage message) {
    if (message == MESSAGE_CLEANUP) {
        memory_free(state);
    }
    return true;
}

static GameState *make_state(const HmlOptions *options, const StateRequest *request) {
    StateFactory *factory = options->factories[request->kind];
    if (factory) {
        return factory(options->host_context, request);
    }
    GameState *state = memory_allocate(sizeof *state);
    if (!state) {
        diagnose_out_of_memory(&options->diagnostics);
        return NULL;
    }
    state->handle = handle_plain;
    return state;
}

static bool send_message(Session *session, GameState *state, StateMessage message) {
    if (session->options.observe) {
        session->options.observe(session->options.host_context, state, message);
    }
    bool handled = state->handle(state, message);
    if (!handled) {
        session->failed = true;
    }
    return handled;
}

bool stack_send_to_top(StateStack *stack, StateMessage message) {
    Session *session = stack->session;
    assert(session->failed || stack->count > 0);
    return !session->failed && send_message(session, stack->entries[stack->count - 1].state, message) &&
           !session->failed;
}

void stack_unwind(StateStack *stack, size_t count) {
    while (stack->count > count) {
        StackEntry entry = stack->entries[stack->count - 1];
        if (entry.started) {
            send_message(stack->session, entry.state, MESSAGE_STOP);
        }
        /* It frees itself, so it leaves the stack first. */
        stack->count--;
        send_message(stack->session, entry.state, MESSAGE_CLEANUP);
        scene_data_close(entry.scene);
        memory_free(entry.name);
    }
}

static bool add_entry(StateStack *stack, const StateRequest *request) {
    const HmlOptions *options = &stack->session->options;
    assert(stack->count < COUNT_OF(stack->entries));
    assert((request->kind == STATE_LEVEL) == (stack->count == 0));
    assert((request->kind == STATE_SCENE) == (request->scene != NULL));
    char *name = memory_copy_string(request->name);
    if (!name) {
        return diagnose_out_of_memory(&options->diagnostics);
    }
    StateRequest named = *request;
    named.name = name;
    GameState *state = make_state(options, &named);
    if (!state) {
        memory_free(name);
        return false;
    }
    state->kind = request->kind;
    state->name = name;
    state->id = ++stack->last_id;
    stack->entries[stack->count++] = (StackEntry){.state = state, .name = name, .scene = request->scene};
    return true;
}

bool stack_push(StateStack *stack, const StateRequest *request) {
    Session *session = stack->session;
    if (session->failed || !add_entry(stack, request)) {
        session->failed = true;
        scene_data_close(request->scene);
        return false;
    }
    StackEntry *entry = &stack->entries[stack->count - 1];
    entry->started = send_message(session, entry->state, MESSAGE_INIT) && !session->failed &&
                     send_message(session, entry->state, MESSAGE_START);
    if (session->failed) {
        stack_unwind(stack, stack->count - 1);
    }
    return !session->failed;
}
