/* A scene that is large enough for threads to share. */
#include "base/memory.h"
#include "tests/support/scratch.h"

TestSuite(shared_scene, .init = scratch_enter, .fini = scratch_leave);

enum {
    SIDE = 256,
    LAYERS = 8
};

/* Lines for the end of a layer. */
static const char *const sound_lines[] = {"    # nothing", "object Dot {\nid = 8999\n}",
                                          "    object Dot { id = 9000; at = 90000 0 }"};
static const char *const faulty_lines[] = {"    nmae = x",
                                           "    object Dto { id = 1; opacity = 7 }",
                                           "    tiles more { row 0 = 1 x 999; row 0 = 2 }",
                                           "    name = \"open",
                                           "    object Dot {",
                                           "}\nlayer 1 { name = again"};

static void write_layer(Buffer *text, uint64_t *random, int number, const char *last_line) {
    buffer_format(text, "layer %d {\n    tiles {\n", number);
    for (int row = 0; row < SIDE; row++) {
        buffer_format(text, "        row %d =", row);
        for (int column = 0; column < SIDE; column++) {
            buffer_append_char(text, ' ');
            buffer_append_char(text, (char)('0' + random_below(random, 5)));
        }
        buffer_append_char(text, '\n');
    }
    buffer_append_text(text, "    }\n");
    for (int index = 1; index <= 50; index++) {
        buffer_format(text, "    object Dot { id = %d; at = %u 8 }\n", number * 100 + index,
                      random_below(random, 999));
    }
    buffer_format(text, "%s\n}\n", last_line);
}

static void write_scene(uint64_t *random, const char *const *lines, size_t line_count) {
    Buffer text = {0};
    buffer_format(
        &text,
        "troglodyte scene 2\nid = 1; name = Big; orientation = top_down; grid = %d; next_id = 9001\n"
        "tileset 1 = \"Tiles.TOF\"\nuse Dot = \"Dot.TOF\"\n",
        SIDE);
    size_t first = random_below(random, LAYERS);
    for (size_t layer = 0; layer < LAYERS; layer++) {
        size_t line = (first + layer) % LAYERS;
        write_layer(&text, random, (int)layer + 1, line < line_count ? lines[line] : "");
    }
    scratch_write_bytes("Big.TSF", buffer_bytes(&text));
    buffer_free(&text);
}

static void write_project(void) {
    run_ok("cp \"$TROG_ROOT\"/tests/samples/images/baseline.jpg a.jpg");
    scratch_write("Big.TPF", "troglodyte project 2\nname = Big; edition = 2027; level = \"Big.TLF\"\n");
    scratch_write("Big.TLF", "troglodyte level 2\nname = Big; scene = \"Big.TSF\"\n");
    scratch_write("Dot.TOF", "troglodyte object 2\nsprite { image = \"a.jpg\" }\n");
    scratch_write("Tiles.TOF", "troglodyte object 2\ntileset { image = \"a.jpg\"; tile_size = 4 4 }\n");
}

/* The status, the reports and the pack's checksum. */
static const char *build(int thread_count) {
    return run_ok("rm -rf Bin; trogc build --no-cache -j %d 2>&1 >/dev/null; echo status $?; "
                  "cat Bin/*.TBF 2>/dev/null | sha256sum",
                  thread_count);
}

static const char *build_alike(void) {
    const char *alone = build(1);
    cr_assert_str_eq(build(2), alone);
    cr_assert_str_eq(build(4), alone);
    return alone;
}

Test(shared_scene, gives_the_same_pack_on_any_number_of_threads) {
    uint64_t random = 19;
    write_project();
    write_scene(&random, NULL, 0);
    assert_contains(build_alike(), "status 0");
    write_scene(&random, sound_lines, COUNT_OF(sound_lines));
    const char *warned = build_alike();
    assert_contains(warned, "status 0");
    assert_contains(warned, "far outside");
}

Test(shared_scene, gives_the_same_reports_on_any_number_of_threads) {
    uint64_t random = 20;
    write_project();
    for (size_t count = 3; count <= COUNT_OF(faulty_lines); count++) {
        write_scene(&random, faulty_lines, count);
        assert_contains(build_alike(), "status 1");
    }
}
