/* What the player writes down of a run: recording, sound, trace, pictures and state. */
#ifndef RUNTIME_PLAYER_CAPTURES_H
#define RUNTIME_PLAYER_CAPTURES_H

#include "formats/report/reporter.h"
#include "runtime/game/game.h"
#include "runtime/input/input_script.h"
#include "runtime/player/output.h"

typedef enum {
    CAPTURE_RECORDING,
    CAPTURE_AUDIO,
    CAPTURE_TRACE,
    CAPTURE_OVERVIEW,
    CAPTURE_SCREENSHOT,
    CAPTURE_STATE,
    CAPTURE_COUNT
} CaptureKind;

typedef struct {
    Diagnostics diagnostics;
    Output outputs[CAPTURE_COUNT];
    InputRecorder recorder;
    uint64_t audio_frames;
} Captures;

/* Call captures_close whatever the result. */
bool captures_open(Captures *captures, const Arguments *arguments, const InputStart *start,
                   Reporter *reporter);
void captures_close(Captures *captures);
bool captures_want_sound(const Captures *captures);

void captures_trace(Captures *captures, int64_t frame, const GameState *state, StateMessage message);
bool captures_overview(Captures *captures, Game *game, bool with_objects);
void captures_before_step(Captures *captures, Game *game);
/* `samples` may be NULL if no sound is wanted. */
bool captures_after_step(Captures *captures, const int16_t *samples);
/* Call while the states are still there. */
void captures_last_frame(Captures *captures, Game *game, int64_t step_count);
/* Call once they are gone. */
void captures_finish_trace(Captures *captures);

#endif
