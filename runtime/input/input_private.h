/* What the files of this folder share of an Input. */
#ifndef RUNTIME_INPUT_INPUT_PRIVATE_H
#define RUNTIME_INPUT_INPUT_PRIVATE_H

#include "runtime/input/devices.h"

/* Arrays by player have a first item for ANY_PLAYER. */
#define PLAYER_SLOTS (TROG_MAX_PLAYERS + 1)

typedef struct {
    const char *name;
    ActionState states[PLAYER_SLOTS];
    bool by_keys[PLAYER_SLOTS]; /* a device set the state last, and not a file or a tool */
    KeyList designed[PLAYER_SLOTS];
    KeyList rebound[PLAYER_SLOTS];
    KeyList keys[PLAYER_SLOTS]; /* what follows from those two */
} InputAction;

typedef struct {
    bool plugged;
    double amounts[INPUT_PAD_CONTROLS];
    bool down[INPUT_PAD_CONTROLS];
} Pad;

/* All that outlasts a reload of the game, but for the actions. */
typedef struct {
    bool keys_down[INPUT_FIRST_PAD];
    Pad pads[MOST_GAMEPADS];
    char layout[INPUT_FIRST_PAD][INPUT_LABEL_SIZE]; /* by place; "" where it is not known */
    bool is_non_latin;
    uint8_t pressed_as[INPUT_FIRST_PAD]; /* by place: the key plus 1, while it is held */
    bool is_replaying;

    Vector pointer;
    bool pointer_down;
    char labels[INPUT_COUNT][INPUT_LABEL_SIZE]; /* "" for a key's own name */
    int player_count;
    bool fullscreen;
} Devices;

/* What lasts for one step. */
typedef struct {
    bool pointer_clicked; /* so that a quick click is not missed */
    bool fullscreen_set;  /* the host changed it */
    bool rebound;
    int wheel;
    int last_key; /* plus 1 */
    InputInterest interest;
    char text[INPUT_TEXT_SIZE];
} Happenings;

struct Input {
    Arena arena;
    LIST_OF(InputAction) actions;
    bool keys_by_place;
    double dead_zone;
    int pad_players[TROG_MAX_PLAYERS];
    int keyed_players; /* the last who has keys */
    unsigned revision;
    Devices devices;
    Happenings step;
    InputInterest wanted;
    bool fullscreen_requested;
};

/* bindings.c */
bool bindings_open(Input *input, const Project *project);
/* devices.c */
void devices_open(Input *input, const Project *project);
/* Lets go of each action whose keys were taken from it while they were held. */
void devices_release_unbound(Input *input);

#endif
