/* Keyboards and gamepads, and the bindings that turn what they do into actions. Every host passes its raw
 * events here, so that layouts, dead zones and players work the same in all of them. */
#ifndef RUNTIME_INPUT_DEVICES_H
#define RUNTIME_INPUT_DEVICES_H

#include "runtime/input/input.h"

#define MOST_GAMEPADS 16

/* bindings.c */

typedef struct {
    uint8_t count;
    uint8_t items[INPUT_COUNT];
} KeyList;

void key_list_add(KeyList *list, int key); /* passes over -1, and a key that it has */
bool key_list_has(const KeyList *list, int key);

/* What works the action for that player now. */
const KeyList *input_keys(const Input *input, int action, int player);
/* Takes the place of the project's `action` line or, with a player, of that player's own. An empty list gives
 * the project's back. */
void input_bind(Input *input, int action, int player, const KeyList *keys);
/* It changes with each input_bind. */
unsigned input_bindings_revision(const Input *input);

/* devices.c */

/* Any key, pointer button, or control of the first gamepad. Passes over -1. */
void input_set_key(Input *input, int key, bool down);
/* A gamepad keeps its number, from 0, while it is plugged in. Unplugging lets go of all that it held. */
void input_plug_pad(Input *input, int pad, bool plugged);
/* A button, a trigger or one side of a stick's axis, from 0 to 1, before any dead zone. */
void input_set_pad(Input *input, int pad, int key, double amount);
/* From now on an input file says what the labels are, how many play and whether the screen is full. */
void input_begin_replay(Input *input);
void input_report_fullscreen(Input *input, bool on);

/* keyboard.c. A *place* is a key of the US layout, and stands for whatever key lies there. */

/* Says what the key at a place types, without Shift. */
void input_learn_layout(Input *input, int place, const char *typed);
/* Presses the key that the place means in the game's edition. Passes over -1. */
void input_set_place(Input *input, int place, bool down);

/* browser_codes.c */

/* The place that a `KeyboardEvent.code` names, or the control that "Button0" or "Axis1-" is in the standard
 * mapping of gamepads; or -1. It takes our own names too. */
int input_find_browser_code(const char *code);

#endif
