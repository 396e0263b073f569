/* Input files: what a player did, frame by frame. docs/manual/playing.md gives the syntax. */
#ifndef RUNTIME_INPUT_INPUT_SCRIPT_H
#define RUNTIME_INPUT_INPUT_SCRIPT_H

#include "base/array.h"
#include "base/buffer.h"
#include "runtime/input/input.h"

/* The frame of what is so before the game starts. */
#define INPUT_BEFORE_START (-1)

typedef enum {
    EVENT_ACTION,
    EVENT_POINTER,
    EVENT_KEY,
    EVENT_LAST_KEY,
    EVENT_WHEEL,
    EVENT_TEXT,
    EVENT_PLAYERS,
    EVENT_FULLSCREEN,
    EVENT_LABEL
} InputEventKind;

typedef struct {
    int64_t frame;
    InputEventKind kind;
    int number;         /* a player, a key, notches or a count */
    const char *action; /* NULL for the other kinds */
    /* What is typed, or a label. For an action it may be the whole word, which names one if the game has it.
     */
    const char *text;
    bool down;
    bool only_moves; /* the pointer's button stays as it is */
    double value;
    Vector position;
    Span span;
} InputEvent;

/* Whether both are of one action, key or pointer. */
bool input_events_match(const InputEvent *first, const InputEvent *second);

/* How play began. */
typedef struct {
    bool has_seed;
    int64_t seed;
    int64_t level;        /* from 1; 0: that of the pack that is played */
    const char *scene;    /* may be NULL */
    const char *slot;     /* may be NULL */
    const char *language; /* may be NULL */
} InputStart;

/* All zero does nothing. */
typedef struct {
    InputStart start;
    bool has_end;
    int64_t end_frame;
    LIST_OF(InputEvent) events; /* by frame, then as written */
    size_t next_event;
    bool pointer_down;
} InputScript;

/* Reports every faulty line. The script borrows the file. */
bool input_script_parse(Arena *arena, const SourceFile *file, InputScript *script,
                        const Diagnostics *diagnostics);
/* Reports the actions that the game does not have. */
bool input_script_check(const InputScript *script, const Input *input, const Diagnostics *diagnostics);
/* Call before the game starts, with INPUT_BEFORE_START, and before each step, with the steps taken. */
void input_script_apply(InputScript *script, int64_t frame, Input *input);

/* What a recording has said so far. It starts all zero. */
typedef struct {
    Vector pointer;
    bool pointer_down;
    ARRAY_OF(ActionState) actions; /* by action, then by player */
    int player_count;
    char labels[INPUT_COUNT][INPUT_LABEL_SIZE];
} InputRecorder;

void input_record_start(Buffer *text, const InputStart *start);
/* Adds the lines that give a step the input that it is about to see; likewise for INPUT_BEFORE_START. */
void input_record_step(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input);
void input_record_end(Buffer *text, int64_t frame);
void input_recorder_free(InputRecorder *recorder);

#endif
