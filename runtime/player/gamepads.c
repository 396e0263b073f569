/* Gamepads, as they come and go. */
#include "runtime/player/gamepads.h"

#include <stdio.h>

#include "formats/schema/keys.h"

#define FIRST_AXIS_CONTROL 32
#define CONTROL_COUNT (FIRST_AXIS_CONTROL + 2 * SDL_CONTROLLER_AXIS_MAX)
/* A stick lets go nearer the middle than it takes hold, so that it does not flutter at the edge. */
#define AXIS_PRESS 14000
#define AXIS_RELEASE 10000

/* -1 for a control that games cannot name. */
static int key_of_control(const Sdl *sdl, int control) {
    const char *name = NULL;
    const char *direction = "";
    if (control < FIRST_AXIS_CONTROL) {
        name = sdl->GameControllerGetStringForButton((SDL_GameControllerButton)control);
    } else {
        SDL_GameControllerAxis axis = (SDL_GameControllerAxis)((control - FIRST_AXIS_CONTROL) / 2);
        name = sdl->GameControllerGetStringForAxis(axis);
        if (control % 2 == 0) {
            direction = "-";
        } else if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
            direction = "+";
        }
    }
    char key[64];
    snprintf(key, sizeof(key), "pad:%s%s", name != NULL ? name : "", direction);
    return input_find(key);
}

static void set_control(Gamepads *gamepads, const Sdl *sdl, Gamepad *pad, int control, bool down,
                        Input *input) {
    uint64_t bit = (uint64_t)1 << control;
    if (((pad->held & bit) != 0) == down) {
        return;
    }
    pad->held ^= bit;
    uint64_t held_on_any = 0;
    for (size_t index = 0; index < MOST_GAMEPADS; index++) {
        held_on_any |= gamepads->pads[index].held;
    }
    input_set_key(input, key_of_control(sdl, control), (held_on_any & bit) != 0);
}

static Gamepad *find_place(Gamepads *gamepads, const SDL_GameController *controller) {
    for (size_t index = 0; index < MOST_GAMEPADS; index++) {
        if (gamepads->pads[index].controller == controller) {
            return &gamepads->pads[index];
        }
    }
    return NULL;
}

static Gamepad *find_pad(Gamepads *gamepads, const Sdl *sdl, SDL_JoystickID id) {
    const SDL_GameController *controller = sdl->GameControllerFromInstanceID(id);
    return controller != NULL ? find_place(gamepads, controller) : NULL;
}

static void plug_in(Gamepads *gamepads, const Sdl *sdl, int device) {
    Gamepad *place = find_place(gamepads, NULL);
    if (place != NULL && find_pad(gamepads, sdl, sdl->JoystickGetDeviceInstanceID(device)) == NULL) {
        place->controller = sdl->GameControllerOpen(device);
    }
}

static void unplug(Gamepads *gamepads, const Sdl *sdl, SDL_JoystickID id, Input *input) {
    Gamepad *pad = find_pad(gamepads, sdl, id);
    if (pad == NULL) {
        return;
    }
    for (int control = 0; control < CONTROL_COUNT; control++) {
        set_control(gamepads, sdl, pad, control, false, input);
    }
    sdl->GameControllerClose(pad->controller);
    pad->controller = NULL;
}

static void press_button(Gamepads *gamepads, const Sdl *sdl, const SDL_ControllerButtonEvent *event,
                         Input *input) {
    Gamepad *pad = find_pad(gamepads, sdl, event->which);
    if (pad != NULL && event->button < FIRST_AXIS_CONTROL) {
        set_control(gamepads, sdl, pad, event->button, event->state == SDL_PRESSED, input);
    }
}

static void move_axis(Gamepads *gamepads, const Sdl *sdl, const SDL_ControllerAxisEvent *event,
                      Input *input) {
    Gamepad *pad = find_pad(gamepads, sdl, event->which);
    for (int side = 0; side < 2 && pad != NULL && event->axis < SDL_CONTROLLER_AXIS_MAX; side++) {
        int control = FIRST_AXIS_CONTROL + 2 * event->axis + side;
        int lean = side == 0 ? -event->value : event->value;
        bool held = (pad->held >> control & 1) != 0;
        set_control(gamepads, sdl, pad, control, lean > (held ? AXIS_RELEASE : AXIS_PRESS), input);
    }
}

void gamepads_handle(Gamepads *gamepads, const Sdl *sdl, const SDL_Event *event, Input *input) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(gamepads, sdl, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(gamepads, sdl, event->cdevice.which, input);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press_button(gamepads, sdl, &event->cbutton, input);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(gamepads, sdl, &event->caxis, input);
        break;
    default:
        break;
    }
}
