/* The queue's length swings, as the device takes its buffers and as frames take several steps. Only what
 * stayed in it through a whole stretch of steps is surplus. That is cut out a little at a time. */
#include "runtime/player/sound_pacer.h"

#include <string.h>

#define STRETCH_STEPS 20
#define LONGEST_CUT (MIXER_STEP_FRAMES / 4)
/* Cutting a little more than the surplus keeps it from coming back at once. */
#define MARGIN_FRAMES 256
/* A device that has stalled gets no more than this. */
#define MOST_QUEUED_FRAMES ((size_t)10 * MIXER_STEP_FRAMES)

static size_t choose_cut(SoundPacer *pacer, size_t queued_frames) {
    if (pacer->surplus > 0 && queued_frames > PACER_LEAD_FRAMES / 2) {
        size_t cut = pacer->surplus < LONGEST_CUT ? pacer->surplus : LONGEST_CUT;
        pacer->surplus -= cut;
        return cut;
    }
    if (pacer->step_count++ == 0 || queued_frames < pacer->least_queued) {
        pacer->least_queued = queued_frames;
    }
    pacer->surplus = 0;
    if (pacer->step_count == STRETCH_STEPS) {
        bool has_surplus = pacer->least_queued > PACER_LEAD_FRAMES;
        *pacer = (SoundPacer){.surplus =
                                  has_surplus ? pacer->least_queued - PACER_LEAD_FRAMES + MARGIN_FRAMES : 0};
    }
    return 0;
}

size_t sound_pacer_take(SoundPacer *pacer, size_t queued_frames, const int16_t *samples,
                        int16_t paced[2 * PACER_MOST_FRAMES]) {
    size_t cut = choose_cut(pacer, queued_frames);
    if (queued_frames >= MOST_QUEUED_FRAMES) {
        return 0;
    }
    size_t silence = queued_frames == 0 ? PACER_LEAD_FRAMES : 0;
    memset(paced, 0, 2 * silence * sizeof *paced);
    /* It fades from the step's start into its end, so that it still joins both neighbours without a click. */
    int32_t length = (int32_t)(MIXER_STEP_FRAMES - cut);
    for (int32_t index = 0; index < 2 * length; index++) {
        int32_t frame = index / 2;
        paced[2 * silence + (size_t)index] =
            (int16_t)((samples[index] * (length - frame) + samples[(size_t)index + 2 * cut] * frame) /
                      length);
    }
    return silence + (size_t)length;
}
