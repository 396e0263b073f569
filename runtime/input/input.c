#include "runtime/input/input_private.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "base/vector.h"

Input *input_open(const Project *project, const Diagnostics *diagnostics) {
    Input *input = memory_allocate_zeroed(1, sizeof(Input));
    if (input == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    input->arena.sink = diagnostics->sink;
    devices_open(input, project);
    if (!bindings_open(input, project)) {
        input_close(input);
        return NULL;
    }
    return input;
}

void input_close(Input *input) {
    if (input != NULL) {
        arena_free(&input->arena);
        memory_free(input);
    }
}

void input_take_over(Input *input, const Input *old) {
    input->devices = old->devices;
    for (size_t index = 0; index < input->actions.count; index++) {
        InputAction *action = &input->actions.items[index];
        int former = input_find_action(old, action->name);
        for (int player = 1; former >= 0 && player <= TROG_MAX_PLAYERS; player++) {
            ActionState state = input_state(old, former, player);
            action->states[player] = (ActionState){.value = state.value, .down = state.down};
        }
    }
}

void input_end_step(Input *input) {
    for (size_t index = 0; index < input->actions.count; index++) {
        for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
            input->actions.items[index].states[player].pressed = false;
            input->actions.items[index].states[player].released = false;
        }
    }
    /* It waits until now because only what happens between steps is recorded. */
    if (input->step.rebound) {
        devices_release_unbound(input);
    }
    input->wanted = input->step.interest;
    input->step = (Happenings){0};
}

size_t input_action_count(const Input *input) {
    return input->actions.count;
}

const char *input_action_name(const Input *input, int action) {
    return input->actions.items[action].name;
}

int input_find_action(const Input *input, const char *name) {
    for (size_t index = 0; index < input->actions.count; index++) {
        if (strcmp(input->actions.items[index].name, name) == 0) {
            return (int)index;
        }
    }
    return -1;
}

void input_set_state(Input *input, int action, int player, bool down, double value) {
    assert(player >= 1 && player <= TROG_MAX_PLAYERS);
    ActionState *state = &input->actions.items[action].states[player];
    state->pressed = state->pressed || (down && !state->down);
    state->released = state->released || (!down && state->down);
    state->down = down;
    state->value = value > 0 ? fmin(value, 1) : 0;
    input->actions.items[action].by_keys[player] = false;
}

void input_set_action(Input *input, int action, bool down) {
    input_set_state(input, action, 1, down, down);
}

void input_set_pointer(Input *input, Vector position, bool down) {
    /* A recording cannot tell -0 from 0, and a script could. */
    input->devices.pointer = (Vector){position.x == 0 ? 0 : position.x, position.y == 0 ? 0 : position.y};
    input->step.pointer_clicked |= down && !input->devices.pointer_down;
    input->devices.pointer_down = down;
}

void input_turn_wheel(Input *input, int notches) {
    input->step.wheel =
        (int)clamp((double)input->step.wheel + notches, -INPUT_MOST_NOTCHES, INPUT_MOST_NOTCHES);
}

static void append_printable(char *target, size_t room, const char *text) {
    Bytes bytes = bytes_of_text(text);
    size_t length = strlen(target);
    for (size_t position = 0, start = 0; position < bytes.size; start = position) {
        int32_t character = utf8_next(bytes, &position);
        if (length + position - start >= room) {
            break;
        }
        if (character >= ' ' && (character < 0x7f || character >= 0xa0)) {
            memcpy(target + length, text + start, position - start);
            length += position - start;
        }
    }
    target[length] = '\0';
}

void input_type(Input *input, const char *text) {
    append_printable(input->step.text, INPUT_TEXT_SIZE, text);
}

void input_set_last_key(Input *input, int key) {
    input->step.last_key = key + 1;
}

void input_set_label(Input *input, int key, const char *label) {
    input->devices.labels[key][0] = '\0';
    append_printable(input->devices.labels[key], INPUT_LABEL_SIZE, label);
}

void input_set_player_count(Input *input, int count) {
    input->devices.player_count = count;
}

void input_set_fullscreen(Input *input, bool on) {
    input->step.fullscreen_set |= on != input->devices.fullscreen;
    input->devices.fullscreen = on;
}

ActionState input_state(const Input *input, int action, int player) {
    const ActionState *states = input->actions.items[action].states;
    if (player != ANY_PLAYER) {
        return states[player];
    }
    ActionState any = {0};
    for (player = 1; player <= TROG_MAX_PLAYERS; player++) {
        any.value = fmax(any.value, states[player].value);
        any.down |= states[player].down;
        any.pressed |= states[player].pressed;
        any.released |= states[player].released;
    }
    return any;
}

bool input_down(const Input *input, int action) {
    return input_state(input, action, ANY_PLAYER).down;
}

bool input_pressed(const Input *input, int action) {
    return input_state(input, action, ANY_PLAYER).pressed;
}

bool input_released(const Input *input, int action) {
    return input_state(input, action, ANY_PLAYER).released;
}

Vector input_pointer(const Input *input, bool *down) {
    if (down != NULL) {
        *down = input->devices.pointer_down || input->step.pointer_clicked;
    }
    return input->devices.pointer;
}

int input_wheel(const Input *input) {
    return input->step.wheel;
}

const char *input_text(const Input *input) {
    return input->step.text;
}

int input_last_key(const Input *input) {
    return input->step.last_key - 1;
}

const char *input_label(const Input *input, int key) {
    return input->devices.labels[key][0] != '\0' ? input->devices.labels[key] : input_name((size_t)key);
}

int input_player_count(const Input *input) {
    return input->devices.player_count > input->keyed_players ? input->devices.player_count
                                                              : input->keyed_players;
}

bool input_is_fullscreen(const Input *input) {
    return input->devices.fullscreen;
}

InputInterest *input_interest(Input *input) {
    return &input->step.interest;
}

InputInterest input_wanted(const Input *input) {
    return input->wanted;
}

bool input_is_typing(const Input *input) {
    int key = input_last_key(input);
    return input->step.interest.text &&
           (input->step.text[0] != '\0' || (key >= 0 && strlen(input_name((size_t)key)) == 1));
}

void input_request_fullscreen(Input *input, bool on) {
    input->fullscreen_requested |= on != input->devices.fullscreen;
    input->devices.fullscreen = on;
}

bool input_take_fullscreen_request(Input *input) {
    bool requested = input->fullscreen_requested;
    input->fullscreen_requested = false;
    return requested;
}
