/* The link's commands that stand in for a player's hands. */
#include "base/strings.h"
#include "runtime/input/devices.h"
#include "runtime/player/link/commands.h"

static Input *input_of(const Request *request) {
    return game_input(request->player->game);
}

static bool set_action(Request *request, const char *option, bool down) {
    const char *name = request_text(request, option);
    if (name == NULL) {
        return true;
    }
    Input *input = input_of(request);
    int action = input_find_action(input, name);
    if (action < 0) {
        return request_refuse(request, "the game has no action named '%s'", name);
    }
    int player = (int)request_number(request, "player", 1);
    double value = down ? request_number(request, "value", 1) : 0;
    input_set_state(input, action, player, input_value_is_down(value), value);
    if (player > input_player_count(input)) {
        input_set_player_count(input, player);
    }
    return true;
}

bool run_input(Request *request) {
    if (request_has(request, "type")) {
        input_type(input_of(request), request_text(request, "type"));
    } else if (!request_has(request, "press") && !request_has(request, "release")) {
        return request_refuse(request, "input needs -press, -release or -type");
    }
    return set_action(request, "press", true) && set_action(request, "release", false);
}

static int pad_of(const Request *request) {
    return (int)request_number(request, "id", 1) - 1;
}

bool run_key(Request *request) {
    Input *input = input_of(request);
    const char *name = request_text(request, "name");
    int key = input_find_browser_code(name);
    bool down = !request_has(request, "up");
    if (string_equal(name, "mouse:wheel")) {
        input_turn_wheel(input, (int)request_number(request, "count", 1));
    } else if (key < 0) {
        return request_refuse(request, "there is no key named '%s'", name);
    } else if (input_is_of_pad(key)) {
        input_plug_pad(input, pad_of(request), true);
        input_set_pad(input, pad_of(request), key, down ? request_number(request, "value", 1) : 0);
    } else if (request_has(request, "type")) {
        input_learn_layout(input, key, request_text(request, "type"));
        input_set_place(input, key, down);
    } else {
        input_set_key(input, key, down);
    }
    return true;
}

bool run_unplug(Request *request) {
    input_plug_pad(input_of(request), pad_of(request), false);
    return true;
}

bool run_pointer(Request *request) {
    Vector position = {request_number(request, "x", 0), request_number(request, "y", 0)};
    input_set_pointer(input_of(request), position, request_has(request, "down"));
    return true;
}
