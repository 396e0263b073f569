/* Named actions and the pointer. */
#include "runtime/input/input.h"

#include <string.h>

#include "base/memory.h"
#include "formats/schema/keys.h"

typedef struct {
    const char *name;
    LIST_OF(int) keys;
    bool down;
    bool pressed;
    bool released;
} ActionState;

struct Input {
    Arena arena;
    LIST_OF(ActionState) actions;
    bool *keys_down;
    Vector pointer;
    bool pointer_down;
    bool pointer_clicked; /* since the last step, so that a quick click is not missed */
};

/* Replaces the keys of an action that is already there. */
static bool define_action(Input *input, const char *name, const char *const *keys, size_t key_count) {
    int known = input_find_action(input, name);
    ActionState *action =
        known >= 0 ? &input->actions.items[known] : LIST_PUSH(&input->arena, &input->actions);
    if (action == NULL) {
        return false;
    }
    *action = (ActionState){.name = arena_string(&input->arena, name)};
    for (size_t index = 0; index < key_count && keys[index] != NULL; index++) {
        if (!LIST_ADD(&input->arena, &action->keys, input_find(keys[index]))) {
            return false;
        }
    }
    return action->name != NULL;
}

Input *input_open(const Project *project, const Diagnostics *diagnostics) {
    Input *input = memory_allocate_zeroed(1, sizeof(Input));
    if (input == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    input->arena.sink = diagnostics->sink;
    input->keys_down = arena_allocate(&input->arena, input_count(), sizeof(bool));
    bool defined = input->keys_down != NULL;
    for (const DefaultAction *action = default_actions; defined && action->name != NULL; action++) {
        defined = define_action(input, action->name, action->inputs, COUNT_OF(action->inputs));
    }
    for (size_t index = 0; defined && index < project->actions.count; index++) {
        const Action *action = &project->actions.items[index];
        defined = define_action(input, action->name, action->inputs.items, action->inputs.count);
    }
    if (!defined) {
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

void input_set_action(Input *input, int action, bool down) {
    ActionState *state = &input->actions.items[action];
    state->pressed = state->pressed || (down && !state->down);
    state->released = state->released || (!down && state->down);
    state->down = down;
}

void input_set_key(Input *input, int key, bool down) {
    if (key < 0 || (size_t)key >= input_count() || input->keys_down[key] == down) {
        return;
    }
    input->keys_down[key] = down;
    for (size_t index = 0; index < input->actions.count; index++) {
        const ActionState *action = &input->actions.items[index];
        bool is_bound = false;
        bool is_held = false;
        for (size_t place = 0; place < action->keys.count; place++) {
            int bound = action->keys.items[place];
            is_bound = is_bound || bound == key;
            is_held = is_held || (bound >= 0 && input->keys_down[bound]);
        }
        if (is_bound) {
            input_set_action(input, (int)index, is_held);
        }
    }
}

void input_set_pointer(Input *input, Vector position, bool down) {
    /* A recording cannot tell -0 from 0, and a script could. */
    input->pointer = (Vector){position.x == 0 ? 0 : position.x, position.y == 0 ? 0 : position.y};
    input->pointer_clicked = input->pointer_clicked || (down && !input->pointer_down);
    input->pointer_down = down;
}

void input_take_over(Input *input, const Input *old) {
    memcpy(input->keys_down, old->keys_down, input_count() * sizeof(bool));
    for (size_t index = 0; index < input->actions.count; index++) {
        int action = input_find_action(old, input->actions.items[index].name);
        input->actions.items[index].down = action >= 0 && input_down(old, action);
    }
    input->pointer = old->pointer;
    input->pointer_down = old->pointer_down;
}

void input_end_step(Input *input) {
    for (size_t index = 0; index < input->actions.count; index++) {
        input->actions.items[index].pressed = false;
        input->actions.items[index].released = false;
    }
    input->pointer_clicked = false;
}

bool input_down(const Input *input, int action) {
    return input->actions.items[action].down;
}

bool input_pressed(const Input *input, int action) {
    return input->actions.items[action].pressed;
}

bool input_released(const Input *input, int action) {
    return input->actions.items[action].released;
}

Vector input_pointer(const Input *input, bool *down) {
    if (down != NULL) {
        *down = input->pointer_down || input->pointer_clicked;
    }
    return input->pointer;
}
