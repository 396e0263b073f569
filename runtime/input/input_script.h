/* Input files: what a player did, frame by frame. docs/manual/playing.md gives the syntax. */
#ifndef RUNTIME_INPUT_INPUT_SCRIPT_H
#define RUNTIME_INPUT_INPUT_SCRIPT_H

#include "base/buffer.h"
#include "runtime/input/input.h"

typedef struct {
    int64_t frame;
    const char *action; /* NULL: the pointer */
    bool down;
    bool only_moves; /* the pointer's button stays as it is */
    Vector position;
    Span span;
} InputEvent;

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
/* Call before each step, with the number of steps taken. */
void input_script_apply(InputScript *script, int64_t frame, Input *input);

/* What a recording has said so far. It starts all zero. */
typedef struct {
    Vector pointer;
    bool pointer_down;
    Buffer held; /* a byte for each action */
} InputRecorder;

void input_record_start(Buffer *text, const InputStart *start);
/* Adds the lines that give a step the input that it is about to see. */
void input_record_step(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input);
void input_record_end(Buffer *text, int64_t frame);
void input_recorder_free(InputRecorder *recorder);

#endif
