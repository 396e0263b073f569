/* What the players do, as a game sees it: actions, the pointer, typed text, and a few facts about the
 * devices. The simulation sees input only through this, which is what gets recorded. devices.h turns keys and
 * gamepads into it. */
#ifndef RUNTIME_INPUT_INPUT_H
#define RUNTIME_INPUT_INPUT_H

#include "formats/schema/keys.h"
#include "formats/schema/project.h"

/* Players count from 1. */
#define ANY_PLAYER 0
#define INPUT_LABEL_SIZE 16
/* Of the text that one step can be given, with its NUL. */
#define INPUT_TEXT_SIZE 1024
#define INPUT_MOST_NOTCHES 1000

typedef struct Input Input;

typedef struct {
    double value; /* from 0 to 1. A stick that leans a little has one, though it is not down */
    bool down;
    bool pressed; /* since the last step */
    bool released;
} ActionState;

/* Copies the project's actions, and the default ones that it does not replace. */
Input *input_open(const Project *project, const Diagnostics *diagnostics);
void input_close(Input *input); /* accepts NULL */
/* For a game that takes another's place: what was held there is held here, without a new press. */
void input_take_over(Input *input, const Input *old);
/* The game calls this after each step. */
void input_end_step(Input *input);

size_t input_action_count(const Input *input);
const char *input_action_name(const Input *input, int action);
int input_find_action(const Input *input, const char *name); /* -1 if there is none */

/* The host calls these between steps. A press that is released again before the step still counts as pressed.
 * Keys go by their numbers in formats/schema/keys.h. */

void input_set_state(Input *input, int action, int player, bool down, double value);
void input_set_action(Input *input, int action, bool down);       /* the first player's, all or nothing */
void input_set_pointer(Input *input, Vector position, bool down); /* in screen pixels */
void input_turn_wheel(Input *input, int notches);
/* Leaves out control characters, bytes that are not UTF-8, and what does not fit. */
void input_type(Input *input, const char *text);
void input_set_last_key(Input *input, int key);
void input_set_label(Input *input, int key, const char *label);
void input_set_player_count(Input *input, int count); /* the last who has a gamepad */
void input_set_fullscreen(Input *input, bool on);

/* Whether a value that comes with no word on it counts as down. */
static inline bool input_value_is_down(double value) {
    return value >= 0.3;
}

ActionState input_state(const Input *input, int action, int player);
bool input_down(const Input *input, int action); /* these three are of any player */
bool input_pressed(const Input *input, int action);
bool input_released(const Input *input, int action);
Vector input_pointer(const Input *input, bool *down);
int input_wheel(const Input *input);
const char *input_text(const Input *input);
int input_last_key(const Input *input); /* -1 if none was pressed since the last step */
const char *input_label(const Input *input, int key);
int input_player_count(const Input *input); /* the last who has a gamepad or keys */
bool input_is_fullscreen(const Input *input);

/* What scripts have asked for. A host turns text input on only when it is wanted, and exploring spends no
 * steps on what a game never reads. */
typedef struct {
    bool values;
    bool wheel;
    bool text;
    bool keys;
    int last_player;
} InputInterest;

InputInterest *input_interest(Input *input);    /* of this step, for scripts to add to */
InputInterest input_wanted(const Input *input); /* of the last step */
/* Whether the key that was pressed in this step is a character of text that a script is reading. */
bool input_is_typing(const Input *input);
/* It takes effect for scripts at once; the host then tries to follow. */
void input_request_fullscreen(Input *input, bool on);
/* True once for each request. */
bool input_take_fullscreen_request(Input *input);

#endif
