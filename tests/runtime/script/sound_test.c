/* What scripts ask of sounds, judged by the samples that the player puts out. */
#include "tests/formats/media/tones.h"
#include "tests/runtime/script/small_game.h"

#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define SIX_STEPS (6 * (size_t)800)

static void enter(void) {
    small_game_enter();
    tone_write("low.wav", WAV, 44100, 1, 300, 1470);
    tone_write("high.wav", WAV, 44100, 1, 1000, 441);
    small_game_scene("sound low { file = low.wav; loop = true; music = true }");
}

TestSuite(script_sound, .init = enter, .fini = scratch_leave);

static void expect_share(int first_step, double hertz, double share) {
    static float frames[2 * SIX_STEPS];
    SNDFILE *file = sf_open("heard.wav", SFM_READ, &(SF_INFO){0});
    cr_assert_not_null(file);
    sf_seek(file, (sf_count_t)first_step * 800, SEEK_SET);
    cr_assert_eq(sf_readf_float(file, frames, SIX_STEPS), SIX_STEPS);
    sf_close(file);
    double heard = tone_level(frames, SIX_STEPS, 0, hertz, 48000) / TONE_LEVEL;
    cr_expect_float_eq(heard, share, 0.02, "%f of %.0f Hz from step %d", heard, hertz, first_step);
}

Test(script_sound, options_are_heard_and_music_cross_fades_into_another_level) {
    write_scene("Last", 1, "last",
                "sound high { file = high.wav; loop = true; music = true; autoplay = true; fade = 1 }");
    small_game_script("main", "function s.start(self) self:play('low', {volume = 0.5, pitch = 2}) end\n"
                              "function s.update() if game.frame() == 12 then game.next_level() end end");
    small_game_script("last",
                      "function s.update(self) if game.frame() >= 90 then self:stop({fade = 0.5}) end end");
    small_game_expect("--frames 130 --audio-out heard.wav", "");
    expect_share(3, 600, 0.5);
    expect_share(39, 600, 0.25);
    expect_share(39, 1000, 0.5);
    expect_share(80, 600, 0);
    expect_share(80, 1000, 1);
    expect_share(102, 1000, 0.5);
    expect_share(122, 1000, 0);
}

Test(script_sound, stray_arguments_are_faults_only_from_edition_2027) {
    small_game_script("main", "function s.start(self)\n"
                              "  for _, odd in ipairs({0.5, {pich = 2}, {pitch = 'high'}}) do\n"
                              "    print(select(2, pcall(self.play, self, 'low', odd)))\n"
                              "  end\n"
                              "end");
    small_game_expect("--frames 1", "\n\n\n");
    run_ok("echo 'edition = 2027' >> Small.TPF");
    const char *printed = small_game_run("--frames 1").output;
    cr_expect(strstr(printed, "table expected") && strstr(printed, "no key 'pich'") &&
                  strstr(printed, "'pitch' must be a finite number"),
              "%s", printed);
}

Test(script_sound, the_manuals_volume_module_keeps_a_choice_for_the_next_run) {
    run_ok("sed -n '/^-- volumes.lua/,/^return volumes/p' \"$TROG_ROOT/docs/manual/sound.md\" > volumes.lua");
    small_game_script("main",
                      "local volumes = require('volumes')\n"
                      "function s.start(self) volumes.restore() self:play('low') end\n"
                      "function s.update() if game.frame() == 10 then volumes.set('music', 5) end end");
    small_game_expect("--frames 20 --audio-out heard.wav", "");
    expect_share(2, 300, 1);
    expect_share(12, 300, 0.25);
    small_game_expect("--frames 9 --audio-out heard.wav", "");
    expect_share(0, 300, 0.25);
}
