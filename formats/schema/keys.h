/* The names of keys, gamepad controls and pointer buttons, and the actions that every game has. */
#ifndef FORMATS_SCHEMA_KEYS_H
#define FORMATS_SCHEMA_KEYS_H

#include <stddef.h>

/* Inputs are numbered by their place in the table: "Space", "A", "Left", "pad:a", "mouse:left", ... */
size_t input_count(void);
const char *input_name(size_t input);
/* Ignores letter case, and takes common other spellings ("Enter", "Esc"). -1 if there is none. */
int input_find(const char *name);

typedef struct {
    const char *name;
    const char *inputs[6]; /* ends at the first NULL */
} DefaultAction;

/* left, right, up, down, jump, action and pause; ends with a NULL name. A project's `action` replaces one. */
extern const DefaultAction default_actions[];

#endif
