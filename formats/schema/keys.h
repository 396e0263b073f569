/* The names of keys, gamepad controls and pointer buttons, and the actions that every game has. */
#ifndef FORMATS_SCHEMA_KEYS_H
#define FORMATS_SCHEMA_KEYS_H

#include <stdbool.h>
#include <stddef.h>

#define TROG_MAX_PLAYERS 4

/* The table has keys and pointer buttons, and then a gamepad's buttons, sticks and triggers. */
enum {
    INPUT_FIRST_PAD = 101,
    INPUT_FIRST_STICK = 116,
    INPUT_FIRST_TRIGGER = 124,
    INPUT_COUNT = 126,
    INPUT_PAD_CONTROLS = INPUT_COUNT - INPUT_FIRST_PAD
};

static inline bool input_is_of_pad(int input) {
    return input >= INPUT_FIRST_PAD;
}

/* Inputs are numbered by their place in the table: "Space", "A", "Left", "pad:a", "mouse:left", ... */
size_t input_count(void);
const char *input_name(size_t input);
/* Ignores letter case, and takes common other spellings ("Enter", "Esc"). -1 if there is none. */
int input_find(const char *name);
const char *input_suggest(const char *name); /* NULL if none is close */

/* What follows an action's name in an input file, as in `right@2=0.5`. */
typedef struct {
    size_t name_length;
    int player;   /* 1 if none is given */
    double value; /* negative if none is given */
} ActionWord;

/* An ending that is no player or value is part of the name. */
ActionWord action_word_split(const char *word);

typedef struct {
    const char *name;
    const char *inputs[6]; /* ends at the first NULL */
} DefaultAction;

/* left, right, up, down, jump, action and pause; ends with a NULL name. A project's `action` replaces one. */
extern const DefaultAction default_actions[];

#endif
