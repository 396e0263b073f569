#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/player/sound_pacer.h"

/* A game and a device that takes 512 frames at a time. Time is counted in frames of sound. */
typedef struct {
    SoundPacer pacer;
    size_t queued;
    size_t clock;
    size_t step_count;
    size_t starved_count;
    size_t cut_frames;
    int largest_jump;
    int16_t last;
} Rig;

static void pass_time(Rig *rig, size_t frames) {
    for (size_t end = rig->clock + frames; rig->clock < end;) {
        if (++rig->clock % 512 == 0) {
            rig->starved_count += rig->queued < 512;
            rig->queued -= rig->queued < 512 ? rig->queued : 512;
        }
    }
}

static void take_step(Rig *rig) {
    int16_t samples[2 * MIXER_STEP_FRAMES];
    int16_t paced[2 * PACER_MOST_FRAMES];
    for (size_t index = 0; index < 2 * (size_t)MIXER_STEP_FRAMES; index++) {
        size_t frame = rig->step_count * MIXER_STEP_FRAMES + index / 2;
        samples[index] = (int16_t)(10000 * sin((double)frame / 100));
    }
    size_t count = sound_pacer_take(&rig->pacer, rig->queued, samples, paced);
    for (size_t frame = 0; frame < count; frame++) {
        int jump = abs(paced[2 * frame] - rig->last);
        rig->largest_jump = jump > rig->largest_jump ? jump : rig->largest_jump;
        rig->last = paced[2 * frame];
    }
    rig->cut_frames += count < MIXER_STEP_FRAMES ? MIXER_STEP_FRAMES - count : 0;
    rig->queued += count;
    rig->step_count++;
}

static void play(Rig *rig, int frame_count, int steps_per_frame, size_t step_length) {
    for (int frame = 0; frame < frame_count; frame++) {
        for (int step = 0; step < steps_per_frame; step++) {
            take_step(rig);
        }
        pass_time(rig, (size_t)steps_per_frame * step_length);
    }
}

Test(sound_pacer, steady_play_is_left_alone_even_at_a_low_frame_rate) {
    for (int steps_per_frame = 1; steps_per_frame <= 4; steps_per_frame++) {
        Rig rig = {.clock = 511};
        play(&rig, 600, steps_per_frame, MIXER_STEP_FRAMES);
        cr_expect(rig.cut_frames == 0 && rig.starved_count == 0, "%d steps a frame", steps_per_frame);
    }
}

Test(sound_pacer, the_delay_after_a_slow_frame_is_gone_in_a_second_without_a_click) {
    Rig rig = {0};
    play(&rig, 65, 1, MIXER_STEP_FRAMES);
    pass_time(&rig, (size_t)4 * MIXER_STEP_FRAMES);
    play(&rig, 1, 5, MIXER_STEP_FRAMES / 5);
    cr_assert_gt(rig.queued, (size_t)5 * MIXER_STEP_FRAMES);
    rig.largest_jump = 0;
    rig.starved_count = 0;
    play(&rig, 60, 1, MIXER_STEP_FRAMES);
    cr_expect_leq(rig.queued, PACER_LEAD_FRAMES + 512);
    cr_expect_eq(rig.starved_count, 0);
    cr_expect_lt(rig.largest_jump, 150, "the tone itself moves by up to 100");
}

Test(sound_pacer, a_device_with_a_slow_clock_does_not_fall_behind) {
    Rig rig = {0};
    play(&rig, 6000, 1, MIXER_STEP_FRAMES - 2);
    cr_expect_leq(rig.queued, PACER_LEAD_FRAMES + MIXER_STEP_FRAMES);
}
