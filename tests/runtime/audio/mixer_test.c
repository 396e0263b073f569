#include "runtime/audio/mixer.h"

#include "base/memory.h"
#include "tests/formats/media/tones.h"

#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define LEFT 0
#define RIGHT 1

static DiagnosticSink counts;
static const Diagnostics quiet = {.sink = &counts, .code = CODE_D3};
static Hml *hml;
static Mixer *mixer;
static Vector places[4];
static size_t locate_count;

static const Sound beep = {.name = "beep", .file.path = "beep.wav", .volume = 1};
static const Sound hum = {.name = "hum", .file.path = "hum.wav", .volume = 1, .loop = true};
static const Sound brook = {
    .name = "brook", .file.path = "hum.wav", .volume = 1, .loop = true, .radius = 200};
static const Sound theme = {
    .name = "theme", .file.path = "theme.flac", .volume = 1, .loop = true, .music = true};
static const Sound other_theme = {
    .name = "other", .file.path = "hum.wav", .volume = 1, .loop = true, .music = true};

/* Each tone is a whole number of waves long. The theme is long enough to be streamed. */
static void enter(void) {
    scratch_enter();
    tone_write("beep.wav", WAV, 11025, 1, 600, 5513);
    tone_write("hum.wav", WAV, 44100, 1, 300, 1470);
    tone_write("theme.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 192000, 1, 1000, 288000);
    tone_write("exact.wav", WAV, MIXER_RATE, 1, 437, 3000);
    tone_write("long.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, MIXER_RATE, 1, 437, 270000);
    run_ok("cp \"$TROG_ROOT/tests/samples/sounds/loop.flac\" .");
    tone_write("shrill.wav", WAV, 96000, 1, 42000, 9600);
    scratch_write("A.TPF", "troglodyte project 2\nname = A\nlevel = A.TLF\n");
    scratch_write("A.TLF", "troglodyte level 2\nname = A\nscene = A.TSF\n");
    scratch_write(
        "A.TSF", "troglodyte scene 2\nid = 1; name = A; orientation = platform; grid = 8\n"
                 "sound a { file = beep.wav }\nsound b { file = hum.wav }\n"
                 "sound c { file = theme.flac }\nsound d { file = shrill.wav }\n"
                 "sound e { file = exact.wav }\nsound f { file = long.ogg }\nsound g { file = loop.flac }\n");
    run_ok("trogc build --no-cache");
    hml = hml_open("Bin/A_L1.TBF", &(HmlOptions){.diagnostics = quiet, .without_prefetch = true});
    cr_assert_not_null(hml);
    mixer = mixer_open(hml, &quiet);
}

static void leave(void) {
    mixer_close(mixer);
    hml_close(hml);
    scratch_leave();
}

TestSuite(mixer, .init = enter, .fini = leave);

/* All that has been heard, so that a click at any join shows. */
static float heard[400 * 2 * MIXER_STEP_FRAMES];
static size_t heard_count;

static const float *hear(size_t step_count) {
    const float *start = heard + heard_count;
    for (size_t step = 0; step < step_count; step++) {
        int16_t samples[2 * MIXER_STEP_FRAMES];
        cr_assert(mixer_step(mixer, samples) && heard_count < COUNT_OF(heard));
        for (size_t index = 0; index < COUNT_OF(samples); index++) {
            heard[heard_count++] = (float)samples[index] / 32768;
        }
    }
    return start;
}

/* After a step for changes to settle. */
static double level_of(double hertz, int side) {
    hear(1);
    return tone_level(hear(6), 6 * (size_t)MIXER_STEP_FRAMES, side, hertz, MIXER_RATE);
}

/* No sample moves further than a tone of this pitch would take it. */
static void expect_no_click(double hertz) {
    float steepest = 0;
    for (size_t index = 2; index < heard_count; index++) {
        steepest = fmaxf(steepest, fabsf(heard[index] - heard[index - 2]));
    }
    cr_expect_lt(steepest, 1.15 * TONE_LEVEL * 2 * M_PI * hertz / MIXER_RATE, "a jump of %f", steepest);
}

static void play_with(const Sound *sound, uint32_t scene, PlayOptions options) {
    cr_assert(mixer_play(mixer, sound, (SoundOwner){scene, 0}, (Vector){0, 0}, options));
}

static void play(const Sound *sound, uint32_t scene, int64_t object) {
    cr_assert(mixer_play(mixer, sound, (SoundOwner){scene, object}, (Vector){0, 0}, PLAY_AS_IT_IS));
}

static bool locate(void *context, int64_t object_id, Vector *position) {
    (void)context;
    locate_count++;
    *position = object_id < (int64_t)COUNT_OF(places) ? places[object_id] : (Vector){5000, 0};
    return true;
}

static void listen_at_origin(void) {
    mixer_listen(mixer, 1, (Vector){0, 0}, (Vector){1, 0}, locate, NULL);
}

#define expect_level(hertz, side, expected)                            \
    do {                                                               \
        double level = level_of(hertz, side);                          \
        cr_expect_float_eq(level, expected, 0.005, "heard %f", level); \
    } while (0)

Test(mixer, an_effect_has_its_pitch_and_length_and_outlives_its_object_and_scene) {
    play(&beep, 1, 1);
    mixer_release(mixer, (SoundOwner){1, 1});
    mixer_end_scene(mixer, 1);
    expect_level(600, LEFT, TONE_LEVEL);
    hear(30);
    size_t last = heard_count - 1;
    while (fabsf(heard[last]) < 0.02F) {
        last--;
    }
    cr_expect_float_eq((double)last / 2, 24002, 10);
}

Test(mixer, a_loop_is_seamless_starts_once_and_stops_without_a_click) {
    play(&hum, 1, 1);
    hear(3);
    play(&hum, 1, 1);
    expect_level(300, RIGHT, TONE_LEVEL);
    mixer_stop(mixer, (SoundOwner){1, 1}, "hum", AS_IT_IS);
    expect_level(300, RIGHT, 0);
    expect_no_click(300);
}

/* Plays the file straight through and then as a loop, and compares each sample. */
static void expect_loop(Sound sound, size_t start, size_t end) {
    size_t steps = end / MIXER_STEP_FRAMES + 1;
    heard_count = 0;
    sound.name = "tune";
    sound.volume = 1;
    play(&sound, 1, 0);
    const float *straight = hear(steps);
    mixer_stop(mixer, (SoundOwner){1, 0}, "tune", AS_IT_IS);
    hear(1);
    sound.loop = true;
    play(&sound, 1, 0);
    const float *looped = hear(3 * steps);
    for (size_t frame = 0; frame < 3 * steps * MIXER_STEP_FRAMES; frame++) {
        size_t source = frame < end ? frame : start + (frame - start) % (end - start);
        cr_assert_eq(looped[2 * frame], straight[2 * source], "%s, frame %zu", sound.file.path, frame);
    }
    mixer_stop(mixer, (SoundOwner){1, 0}, "tune", AS_IT_IS);
    hear(1);
}

Test(mixer, an_intro_plays_once_and_the_loop_repeats_to_the_sample) {
    expect_loop((Sound){.file.path = "loop.flac"}, 1001, 8003);
    expect_loop((Sound){.file.path = "loop.flac", .loop_start = &(int32_t){0}}, 0, 8003);
    expect_loop((Sound){.file.path = "loop.flac", .loop_end = &(int32_t){9000}}, 1001, 9000);
    expect_loop((Sound){.file.path = "loop.flac", .loop_start = &(int32_t){9000}}, 9000, 12000);
    expect_loop((Sound){.file.path = "loop.flac", .loop_end = &(int32_t){500}}, 0, 500);
    expect_loop((Sound){.file.path = "exact.wav", .loop_start = &(int32_t){2999}}, 2999, 3000);
    /* Streamed: a loop that is kept in memory, and one that is decoded each time. */
    expect_loop(
        (Sound){.file.path = "long.ogg", .loop_start = &(int32_t){9001}, .loop_end = &(int32_t){9100}}, 9001,
        9100);
    expect_loop(
        (Sound){.file.path = "long.ogg", .loop_start = &(int32_t){9001}, .loop_end = &(int32_t){79000}}, 9001,
        79000);
}

Test(mixer, a_loop_within_a_resampled_sound_has_no_seam) {
    Sound inner = hum;
    inner.loop_start = &(int32_t){100};
    inner.loop_end = &(int32_t){100 + 147 * 5};
    play(&inner, 1, 0);
    expect_level(300, LEFT, TONE_LEVEL);
    expect_no_click(300);
}

Test(mixer, a_placed_sound_is_louder_when_near_and_panned_to_its_side) {
    play(&brook, 1, 1);
    listen_at_origin();
    expect_level(300, LEFT, TONE_LEVEL);
    places[1] = (Vector){0, 100};
    expect_level(300, LEFT, TONE_LEVEL / 2);
    expect_level(300, RIGHT, TONE_LEVEL / 2);
    places[1] = (Vector){100, 0};
    expect_level(300, LEFT, TONE_LEVEL / 20);
    expect_level(300, RIGHT, TONE_LEVEL / 2);
    places[1] = (Vector){-100, 0};
    expect_level(300, RIGHT, TONE_LEVEL / 20);
    places[1] = (Vector){9000, 0};
    expect_level(300, RIGHT, 0);
    places[1] = (Vector){0, 0};
    hear(6);
    expect_level(300, RIGHT, TONE_LEVEL);
    expect_no_click(300);
}

Test(mixer, streamed_music_loops_and_carries_across_scenes_without_a_seam) {
    play(&theme, 1, 0);
    hear(10);
    mixer_end_scene(mixer, 1);
    play(&theme, 2, 0);
    hear(100);
    for (size_t frame = 10; frame < heard_count / 2; frame++) {
        cr_assert_float_eq(heard[2 * frame], TONE_LEVEL * sin(2 * M_PI * 1000 * (double)frame / MIXER_RATE),
                           0.001, "frame %zu", frame);
    }
    mixer_end_scene(mixer, 2);
    expect_level(1000, LEFT, 0);
    expect_no_click(1000);
}

Test(mixer, a_covered_scene_waits_but_its_music_goes_on_and_returns) {
    play(&theme, 1, 0);
    play(&beep, 1, 1);
    hear(1);
    mixer_pause_scene(mixer, 1, true);
    expect_level(600, LEFT, 0);
    expect_level(1000, LEFT, TONE_LEVEL);
    play(&other_theme, 2, 0);
    expect_level(1000, LEFT, 0);
    expect_level(300, LEFT, TONE_LEVEL);
    hear(30);
    mixer_end_scene(mixer, 2);
    mixer_pause_scene(mixer, 1, false);
    expect_level(600, LEFT, TONE_LEVEL);
    expect_level(1000, LEFT, TONE_LEVEL);
    expect_level(300, LEFT, 0);
    mixer_pause_music(mixer, true);
    expect_level(1000, LEFT, 0);
}

#define FADE(seconds) ((PlayOptions){AS_IT_IS, AS_IT_IS, seconds})

/* Hears six steps, and expects these shares of the full level of `hum` and of `theme` in their middle. */
static void expect_mix(double of_hum, double of_theme) {
    const float *frames = hear(6);
    double hum_share = tone_level(frames, 6 * (size_t)MIXER_STEP_FRAMES, LEFT, 300, MIXER_RATE) / TONE_LEVEL;
    double theme_share =
        tone_level(frames, 6 * (size_t)MIXER_STEP_FRAMES, LEFT, 1000, MIXER_RATE) / TONE_LEVEL;
    cr_expect(fabs(hum_share - of_hum) < 0.01 && fabs(theme_share - of_theme) < 0.01,
              "heard %f and %f, not %f and %f, by step %zu", hum_share, theme_share, of_hum, of_theme,
              heard_count / 2 / MIXER_STEP_FRAMES);
}

Test(mixer, pitch_multiplies_the_tone_and_divides_the_length) {
    play_with(&beep, 1, (PlayOptions){0.5, 2, AS_IT_IS});
    expect_level(1200, LEFT, TONE_LEVEL / 2);
    hear(1);
    expect_level(1200, LEFT, TONE_LEVEL / 2);
    expect_level(1200, LEFT, 0);
    play_with(&beep, 1, (PlayOptions){AS_IT_IS, 0.5, AS_IT_IS});
    hear(50);
    expect_level(300, LEFT, TONE_LEVEL);
}

Test(mixer, the_pitch_of_a_loop_slides_without_a_click) {
    const Sound whine = {.name = "whine", .file.path = "long.ogg", .volume = 1, .loop = true};
    for (int step = 0; step <= 100; step++) {
        play_with(&whine, 1, (PlayOptions){AS_IT_IS, (150 - step) / 100.0, AS_IT_IS});
        hear(1);
    }
    play(&whine, 1, 0);
    double level = level_of(437 / 2.0, LEFT);
    cr_expect_float_eq(level, TONE_LEVEL, 0.02, "heard %f", level);
    expect_no_click(437 * 1.5);
}

Test(mixer, a_loop_fades_in_and_out_however_often_it_is_asked_and_can_turn_back) {
    play_with(&hum, 1, FADE(0.5));
    expect_mix(0.1, 0);
    play_with(&hum, 1, FADE(0.5));
    expect_mix(0.3, 0);
    hear(18);
    expect_mix(1, 0);
    mixer_stop(mixer, (SoundOwner){1, 0}, "hum", 0.5);
    expect_mix(0.9, 0);
    mixer_stop(mixer, (SoundOwner){1, 0}, "hum", 0.5);
    expect_mix(0.7, 0);
    play_with(&hum, 1, FADE(0.1));
    expect_mix(0.8, 0);
    play_with(&hum, 1, (PlayOptions){0.5, AS_IT_IS, 0.1});
    expect_mix(0.75, 0);
    mixer_stop(mixer, (SoundOwner){1, 0}, NULL, 0.2);
    mixer_end_scene(mixer, 1);
    expect_mix(0.375, 0);
    expect_mix(0.125, 0);
    expect_mix(0, 0);
    expect_no_click(300);
}

Test(mixer, music_cross_fades_within_a_scene_and_across_a_swap) {
    play(&theme, 1, 0);
    hear(6);
    play_with(&other_theme, 1, FADE(0.2));
    expect_mix(0.25, 0.75);
    expect_mix(0.75, 0.25);
    expect_mix(1, 0);
    Sound fading = theme;
    fading.fade = 0.2;
    mixer_end_scene(mixer, 1);
    play(&fading, 2, 0);
    expect_mix(0.75, 0.25);
    expect_mix(0.25, 0.75);
    mixer_end_scene(mixer, 2);
    play(&fading, 3, 0);
    expect_mix(0, 1);
    mixer_end_scene(mixer, 3);
    expect_mix(0, 0.75);
    expect_mix(0, 0.25);
    expect_mix(0, 0);
    expect_no_click(1300);
}

Test(mixer, a_pushed_scene_cross_fades_with_the_music_beneath_it_both_ways) {
    Sound fading = other_theme;
    fading.fade = 0.2;
    play(&theme, 1, 0);
    hear(6);
    mixer_pause_scene(mixer, 1, true);
    play(&fading, 2, 0);
    expect_mix(0.25, 0.75);
    expect_mix(0.75, 0.25);
    expect_mix(1, 0);
    mixer_end_scene(mixer, 2);
    mixer_pause_scene(mixer, 1, false);
    expect_mix(0.75, 0.25);
    expect_mix(0.25, 0.75);
    expect_mix(0, 1);
    expect_no_click(1300);
}

Test(mixer, a_pushed_scene_can_duck_the_music_that_it_shares) {
    play(&theme, 1, 0);
    hear(6);
    mixer_pause_scene(mixer, 1, true);
    play_with(&theme, 2, (PlayOptions){0.5, AS_IT_IS, 0.1});
    expect_mix(0, 0.75);
    expect_mix(0, 0.5);
    mixer_end_scene(mixer, 2);
    mixer_pause_scene(mixer, 1, false);
    expect_level(1000, LEFT, TONE_LEVEL);
    expect_no_click(1000);
}

Test(mixer, volumes_multiply) {
    Sound voice = hum;
    voice.group = "voices";
    voice.volume = 0.5;
    play(&voice, 1, 0);
    play(&theme, 1, 0);
    cr_assert(mixer_set_volume(mixer, "master", 0.5) && mixer_set_volume(mixer, "voices", 0.5) &&
              mixer_set_volume(mixer, "effects", 0));
    expect_level(300, LEFT, TONE_LEVEL / 8);
    expect_level(1000, LEFT, TONE_LEVEL / 2);
    cr_expect_eq(mixer_volume(mixer, "voices"), 0.5);
}

Test(mixer, a_pitch_above_hearing_does_not_fold_back_into_it) {
    play(&(Sound){.name = "shrill", .file.path = "shrill.wav", .volume = 1, .loop = true}, 1, 0);
    cr_expect_lt(level_of(6000, LEFT), 0.01);
}

Test(mixer, many_loops_out_of_earshot_read_nothing_and_without_samples_are_not_even_located) {
    uint64_t chunks_before = hml_stats(hml).chunks_read;
    for (int64_t object = 10; object < 20000; object++) {
        play(&brook, 1, object);
    }
    listen_at_origin();
    cr_assert(mixer_step(mixer, NULL));
    cr_expect_eq(locate_count, 0);
    expect_level(300, LEFT, 0);
    cr_expect_lt(locate_count, 50000);
    cr_expect_eq(hml_stats(hml).chunks_read, chunks_before);
    for (int64_t object = 10; object < 20000; object += 2) {
        mixer_release(mixer, (SoundOwner){1, object});
    }
}

Test(mixer, a_flood_of_effects_clips_and_then_ends) {
    for (int count = 0; count < 2000; count++) {
        play(&beep, 1, count);
    }
    cr_expect_gt(level_of(600, LEFT), 1.2);
    hear(30);
    expect_level(600, LEFT, 0);
}

Test(mixer, a_feed_given_a_step_at_a_time_is_seamless) {
    for (size_t step = 0, frame = 0; step < 20; step++) {
        float samples[400];
        size_t count = 0;
        for (; frame < (step + 1) * 22050 / 60; frame++) {
            samples[count++] = (float)(TONE_LEVEL * sin(2 * M_PI * 300 * (double)frame / 22050));
        }
        cr_assert(mixer_feed(mixer, samples, count, 1, 22050));
        hear(1);
    }
    cr_expect_float_eq(tone_level(heard, heard_count / 2, RIGHT, 300, MIXER_RATE), TONE_LEVEL, 0.005);
    expect_no_click(300);
}
