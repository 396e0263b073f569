#include "runtime/player/gamepads.h"

#include <stdio.h>

/* -1 for a control that games cannot name. */
static int find_control(const char *name, const char *side) {
    char key[64];
    snprintf(key, sizeof(key), "pad:%s%s", name != NULL ? name : "", side);
    return input_find(key);
}

static int find_number(const Gamepads *gamepads, const SDL_GameController *controller) {
    for (int number = 0; number < MOST_GAMEPADS; number++) {
        if (gamepads->pads[number] == controller) {
            return number;
        }
    }
    return -1;
}

static int find_pad(const Gamepads *gamepads, const Sdl *sdl, SDL_JoystickID id) {
    const SDL_GameController *controller = sdl->GameControllerFromInstanceID(id);
    return controller != NULL ? find_number(gamepads, controller) : -1;
}

/* It takes the lowest free number, so one that is pulled out and put back goes to the same player. */
static void plug_in(Gamepads *gamepads, const Sdl *sdl, int device, Input *input) {
    int number = find_number(gamepads, NULL);
    if (number >= 0 && find_pad(gamepads, sdl, sdl->JoystickGetDeviceInstanceID(device)) < 0) {
        gamepads->pads[number] = sdl->GameControllerOpen(device);
        input_plug_pad(input, number, gamepads->pads[number] != NULL);
    }
}

static void unplug(Gamepads *gamepads, const Sdl *sdl, SDL_JoystickID id, Input *input) {
    int number = find_pad(gamepads, sdl, id);
    if (number >= 0) {
        input_plug_pad(input, number, false);
        sdl->GameControllerClose(gamepads->pads[number]);
        gamepads->pads[number] = NULL;
    }
}

static void press_button(const Gamepads *gamepads, const Sdl *sdl, const SDL_ControllerButtonEvent *event,
                         Input *input) {
    int number = find_pad(gamepads, sdl, event->which);
    const char *name = sdl->GameControllerGetStringForButton((SDL_GameControllerButton)event->button);
    if (number >= 0) {
        input_set_pad(input, number, find_control(name, ""), event->state == SDL_PRESSED);
    }
}

static void move_axis(const Gamepads *gamepads, const Sdl *sdl, const SDL_ControllerAxisEvent *event,
                      Input *input) {
    int number = find_pad(gamepads, sdl, event->which);
    const char *name = sdl->GameControllerGetStringForAxis((SDL_GameControllerAxis)event->axis);
    double lean = (double)event->value / SDL_JOYSTICK_AXIS_MAX;
    if (number >= 0 && event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        input_set_pad(input, number, find_control(name, ""), lean);
    } else if (number >= 0) {
        input_set_pad(input, number, find_control(name, "-"), -lean);
        input_set_pad(input, number, find_control(name, "+"), lean);
    }
}

void gamepads_handle(Gamepads *gamepads, const Sdl *sdl, const SDL_Event *event, Input *input) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(gamepads, sdl, event->cdevice.which, input);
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

void gamepads_describe(Gamepads *gamepads, const Sdl *sdl, Input *input) {
    for (int device = 0; device < sdl->NumJoysticks(); device++) {
        if (sdl->IsGameController(device)) {
            plug_in(gamepads, sdl, device, input);
        }
    }
    for (int number = 0; number < MOST_GAMEPADS; number++) {
        input_plug_pad(input, number, gamepads->pads[number] != NULL);
    }
}
