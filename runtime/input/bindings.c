/* Which keys work which action for whom.
 *
 * An action has a shared list, and each player may have a list of their own. The keys of the shared list are
 * the first player's, and its gamepad controls are everyone's. A player's own list takes its place, but one
 * that names no gamepad control keeps the shared ones. */
#include "runtime/input/input_private.h"

#include <string.h>

#include "base/memory.h"

bool key_list_has(const KeyList *list, int key) {
    return memchr(list->items, key, list->count) != NULL;
}

void key_list_add(KeyList *list, int key) {
    if (key >= 0 && !key_list_has(list, key)) {
        list->items[list->count++] = (uint8_t)key;
    }
}

static const KeyList *chosen_list(const InputAction *action, int player) {
    return action->rebound[player].count > 0 ? &action->rebound[player] : &action->designed[player];
}

static bool has_kind(const KeyList *list, bool of_pad) {
    for (size_t index = 0; index < list->count; index++) {
        if (input_is_of_pad(list->items[index]) == of_pad) {
            return true;
        }
    }
    return false;
}

static void work_out_keys(InputAction *action, int player, const KeyList *taken) {
    const KeyList *shared = chosen_list(action, ANY_PLAYER);
    KeyList *keys = &action->keys[player];
    *keys = *chosen_list(action, player);
    bool gets_keys = player == 1 && keys->count == 0;
    bool gets_pad = !has_kind(keys, true);
    for (size_t index = 0; index < shared->count; index++) {
        int key = shared->items[index];
        /* So that giving the arrows to a second player leaves the first with WASD. */
        bool is_taken = shared == &action->designed[ANY_PLAYER] && key_list_has(taken, key);
        if (input_is_of_pad(key) ? gets_pad : gets_keys && !is_taken) {
            key_list_add(keys, key);
        }
    }
}

static void work_out_all(Input *input) {
    KeyList taken = {0};
    input->keyed_players = 1;
    for (int player = 2; player <= TROG_MAX_PLAYERS; player++) {
        for (size_t action = 0; action < input->actions.count; action++) {
            const KeyList *own = chosen_list(&input->actions.items[action], player);
            input->keyed_players = has_kind(own, false) ? player : input->keyed_players;
            for (size_t index = 0; index < own->count; index++) {
                key_list_add(&taken, own->items[index]);
            }
        }
    }
    for (size_t action = 0; action < input->actions.count; action++) {
        for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
            work_out_keys(&input->actions.items[action], player, &taken);
        }
    }
}

static bool design(Input *input, const char *name, int player, const char *const *keys, size_t key_count) {
    int known = input_find_action(input, name);
    InputAction *action =
        known >= 0 ? &input->actions.items[known] : LIST_PUSH(&input->arena, &input->actions);
    if (action == NULL) {
        return false;
    }
    action->name = arena_string(&input->arena, name);
    action->designed[player].count = 0;
    for (size_t index = 0; index < key_count && keys[index] != NULL; index++) {
        key_list_add(&action->designed[player], input_find(keys[index]));
    }
    return action->name != NULL;
}

static bool design_all(Input *input, ActionList actions, int player) {
    for (size_t index = 0; index < actions.count; index++) {
        const Action *action = &actions.items[index];
        if (!design(input, action->name, player, action->inputs.items, action->inputs.count)) {
            return false;
        }
    }
    return true;
}

bool bindings_open(Input *input, const Project *project) {
    bool done = true;
    for (const DefaultAction *action = default_actions; done && action->name != NULL; action++) {
        done = design(input, action->name, ANY_PLAYER, action->inputs, COUNT_OF(action->inputs));
    }
    done = done && design_all(input, project->actions, ANY_PLAYER);
    for (size_t index = 0; done && index < project->players.count; index++) {
        done = design_all(input, project->players.items[index].actions, project->players.items[index].number);
    }
    work_out_all(input);
    return done;
}

const KeyList *input_keys(const Input *input, int action, int player) {
    return &input->actions.items[action].keys[player == ANY_PLAYER ? 1 : player];
}

void input_bind(Input *input, int action, int player, const KeyList *keys) {
    input->actions.items[action].rebound[player] = *keys;
    work_out_all(input);
    input->revision++;
    input->step.rebound = true;
}

unsigned input_bindings_revision(const Input *input) {
    return input->revision;
}
