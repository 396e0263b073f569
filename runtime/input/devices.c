/* From keys and gamepads to the actions that they are bound to. */
#include "runtime/input/input_private.h"

#include <assert.h>
#include <math.h>

#define KEYS_BY_PLACE_SINCE 2027
/* A stick lets go nearer the middle than it takes hold, so that it does not flutter at the edge. */
#define PRESS_AMOUNT 0.427
#define RELEASE_AMOUNT 0.305
/* Finer steps would only be a stick's noise, and would fill a recording. */
#define VALUE_STEPS 100

static void give_next_pad(Input *input, size_t *given, int player) {
    for (size_t index = 0; index < *given; index++) {
        if (input->pad_players[index] == player) {
            return;
        }
    }
    assert(*given < TROG_MAX_PLAYERS);
    input->pad_players[(*given)++] = player;
}

void devices_open(Input *input, const Project *project) {
    input->keys_by_place = project->edition >= KEYS_BY_PLACE_SINCE;
    input->dead_zone = project->dead_zone;
    input->devices.player_count = 1;
    size_t given = 0;
    for (size_t index = 0; index < project->pads.count; index++) {
        give_next_pad(input, &given, project->pads.items[index]);
    }
    for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
        give_next_pad(input, &given, player);
    }
}

static int player_of_pad(const Input *input, int pad) {
    return input->pad_players[pad % TROG_MAX_PLAYERS];
}

/* A stick's four sides lie together, in the order x-, x+, y-, y+. -1 for any other control. */
static int first_side_of_stick(int key) {
    int side = key - INPUT_FIRST_STICK;
    return side >= 0 && key < INPUT_FIRST_TRIGGER ? key - side % 4 : -1;
}

/* The dead zone is round, so that it bends no direction, and the values grow from 0 at its edge. */
static double pad_value(const Input *input, const Pad *pad, int key) {
    double amount = pad->amounts[key - INPUT_FIRST_PAD];
    double reach = amount;
    if (first_side_of_stick(key) >= 0) {
        const double *sides = &pad->amounts[first_side_of_stick(key) - INPUT_FIRST_PAD];
        double x = fmax(sides[0], sides[1]);
        double y = fmax(sides[2], sides[3]);
        reach = sqrt(x * x + y * y);
    }
    if (reach <= input->dead_zone) {
        return 0;
    }
    double strength = (fmin(reach, 1) - input->dead_zone) / (1 - input->dead_zone);
    return round(amount / reach * strength * VALUE_STEPS) / VALUE_STEPS;
}

static ActionState read_keys(const Input *input, const KeyList *keys, int player) {
    ActionState state = {0};
    for (size_t index = 0; index < keys->count; index++) {
        int key = keys->items[index];
        if (!input_is_of_pad(key) && input->devices.keys_down[key]) {
            return (ActionState){.value = 1, .down = true};
        }
        for (int number = 0; input_is_of_pad(key) && number < MOST_GAMEPADS; number++) {
            const Pad *pad = &input->devices.pads[number];
            if (player_of_pad(input, number) == player) {
                double value = pad_value(input, pad, key);
                state.value = fmax(state.value, value);
                state.down |= value > 0 && pad->down[key - INPUT_FIRST_PAD];
            }
        }
    }
    return state;
}

static void follow_key(Input *input, int key, int player) {
    for (size_t index = 0; index < input->actions.count; index++) {
        InputAction *action = &input->actions.items[index];
        if (key_list_has(&action->keys[player], key)) {
            ActionState state = read_keys(input, &action->keys[player], player);
            input_set_state(input, (int)index, player, state.down, state.value);
            action->by_keys[player] = true;
        }
    }
}

void devices_release_unbound(Input *input) {
    for (size_t index = 0; index < input->actions.count; index++) {
        const InputAction *action = &input->actions.items[index];
        for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
            if (action->by_keys[player] && read_keys(input, &action->keys[player], player).value == 0) {
                input_set_state(input, (int)index, player, false, 0);
            }
        }
    }
}

void input_set_key(Input *input, int key, bool down) {
    if (input_is_of_pad(key)) {
        input_set_pad(input, 0, key, down);
    } else if (key >= 0 && input->devices.keys_down[key] != down) {
        input->devices.keys_down[key] = down;
        if (down) {
            input_set_last_key(input, key);
        }
        for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
            follow_key(input, key, player);
        }
    }
}

void input_set_pad(Input *input, int pad, int key, double amount) {
    assert(pad >= 0 && pad < MOST_GAMEPADS);
    Pad *state = &input->devices.pads[pad];
    int control = key - INPUT_FIRST_PAD;
    amount = amount > 0 ? fmin(amount, 1) : 0;
    if (!input_is_of_pad(key) || state->amounts[control] == amount) {
        return;
    }
    int stick = first_side_of_stick(key);
    int first = stick >= 0 ? stick : key;
    int count = stick >= 0 ? 4 : 1;
    double values[4];
    for (int side = 0; side < count; side++) {
        values[side] = pad_value(input, state, first + side);
    }
    bool was_down = state->down[control];
    state->amounts[control] = amount;
    state->down[control] = amount > (was_down ? RELEASE_AMOUNT : PRESS_AMOUNT);
    if (state->down[control] && !was_down) {
        input_set_last_key(input, key);
    }
    /* A stick that trembles in its dead zone must not undo what a file or a tool has set. */
    for (int side = 0; side < count; side++) {
        if (values[side] != pad_value(input, state, first + side) ||
            (first + side == key && was_down != state->down[control])) {
            follow_key(input, first + side, player_of_pad(input, pad));
        }
    }
}

void input_plug_pad(Input *input, int pad, bool plugged) {
    input->devices.pads[pad].plugged = plugged;
    for (int key = INPUT_FIRST_PAD; !plugged && key < INPUT_COUNT; key++) {
        input_set_pad(input, pad, key, 0);
    }
    int count = 1;
    for (int number = 0; number < MOST_GAMEPADS; number++) {
        if (input->devices.pads[number].plugged && player_of_pad(input, number) > count) {
            count = player_of_pad(input, number);
        }
    }
    if (!input->devices.is_replaying) {
        input_set_player_count(input, count);
    }
}

void input_begin_replay(Input *input) {
    input->devices.is_replaying = true;
}

void input_report_fullscreen(Input *input, bool on) {
    if (!input->devices.is_replaying) {
        input_set_fullscreen(input, on);
    }
}
