/* Keeping the sound that waits for the device short. The steps that catch up after a slow frame all add to
 * it, and so does a device whose clock is slow; left alone, that delay would stay for good. */
#ifndef RUNTIME_PLAYER_SOUND_PACER_H
#define RUNTIME_PLAYER_SOUND_PACER_H

#include "runtime/audio/mixer.h"

/* Queued ahead: enough to ride out a late frame, and little enough to stay with the picture. */
#define PACER_LEAD_FRAMES ((size_t)2 * MIXER_STEP_FRAMES)
#define PACER_MOST_FRAMES (PACER_LEAD_FRAMES + MIXER_STEP_FRAMES)

/* All zero is a new one. */
typedef struct {
    size_t least_queued; /* in the steps counted so far */
    int step_count;
    size_t surplus; /* frames yet to be cut */
} SoundPacer;

/* Turns one step's samples into those to add to the queue, and gives their number of frames. */
size_t sound_pacer_take(SoundPacer *pacer, size_t queued_frames, const int16_t *samples,
                        int16_t paced[2 * PACER_MOST_FRAMES]);

#endif
