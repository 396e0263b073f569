/* Everything that users may have stored still opens, whole. */
#include "base/platform/os.h"
#include "base/version.h"
#include "formats/media/image.h"
#include "tests/support/scratch.h"

static void copy_samples(void) {
    scratch_enter();
    run_ok("cp -R \"$TROG_ROOT/tests/frozen/.\" .");
}

TestSuite(frozen, .init = copy_samples, .fini = scratch_leave);

static Bytes pixels_of(const char *path) {
    DiagnosticSink sink = {0};
    Image image = {0};
    cr_assert(image_read_png(scratch_read(path), path, &image, &(Diagnostics){.sink = &sink}));
    size_t size = (size_t)image.width * (size_t)image.height * sizeof *image.pixels;
    Bytes pixels = {arena_copy(scratch_arena(), image.pixels, size), size};
    image_free(&image);
    return pixels;
}

static void expect_the_same_game(const char *folder) {
    const char *play = arena_format(scratch_arena(), "trogplay %s/Frozen_L1.TBF --headless", folder);
    run_ok("trogc validate %s/*.TBF", folder);
    cr_expect_str_eq(run_ok("%s --frames 600", play), scratch_read_text("played.txt"));
    for (int version = 1; version <= TROG_SAVE_VERSION; version++) {
        cr_expect_str_eq(run_ok("%s --frames 600 --save-dir save-%d --load frozen", play, version),
                         scratch_read_text("loaded.txt"));
    }
    run_ok("%s --frames 20 --screenshot now.png", play);
    cr_expect(bytes_equal(pixels_of("now.png"), pixels_of("frame-20.png")));
}

Test(frozen, source_version_2_with_save_version_1) {
    run_ok("trogc build source-2");
    expect_the_same_game("source-2/Bin");
}

Test(frozen, pack_version_1_with_save_version_1) {
    expect_the_same_game("pack-1");
}

Test(frozen, pack_version_2_with_save_version_1) {
    expect_the_same_game("pack-2");
}

Test(frozen, each_current_version_has_a_sample) {
    cr_expect(os_is_folder(arena_format(scratch_arena(), "source-%d", TROG_SOURCE_VERSION)));
    cr_expect(os_is_folder(arena_format(scratch_arena(), "pack-%d", TROG_PACK_VERSION)));
    cr_expect(os_is_folder(arena_format(scratch_arena(), "save-%d", TROG_SAVE_VERSION)));
}
