/* Named actions and the pointer. The simulation sees input only through this, which is what gets recorded. */
#ifndef RUNTIME_INPUT_INPUT_H
#define RUNTIME_INPUT_INPUT_H

#include "formats/schema/project.h"

typedef struct Input Input;

/* Copies the project's actions, and the default ones that it does not replace. */
Input *input_open(const Project *project, const Diagnostics *diagnostics);
void input_close(Input *input); /* accepts NULL */

size_t input_action_count(const Input *input);
const char *input_action_name(const Input *input, int action);
int input_find_action(const Input *input, const char *name); /* -1 if there is none */

/* The host calls these between steps. A press that is released again before the step still counts as pressed.
 */
void input_set_action(Input *input, int action, bool down);
void input_set_key(Input *input, int key, bool down);             /* by its number in formats/schema/keys.h */
void input_set_pointer(Input *input, Vector position, bool down); /* in screen pixels */
/* For a game that takes another's place: what was held there is held here, without a new press. */
void input_take_over(Input *input, const Input *old);
/* The game calls this after each step. */
void input_end_step(Input *input);

bool input_down(const Input *input, int action);
bool input_pressed(const Input *input, int action);
bool input_released(const Input *input, int action);
Vector input_pointer(const Input *input, bool *down);

#endif
