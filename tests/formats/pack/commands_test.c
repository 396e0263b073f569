/* trogc inspect and trogc extract, and the second reader, on packs that the compiler made or that lie. */
#include <jansson.h>

#include "base/platform/os.h"
#include "tests/support/pack_fixture.h"

#define READ_PACK "python3 $TROG_ROOT/tests/formats/pack/read_pack.py "

TestSuite(pack_commands, .init = scratch_enter, .fini = scratch_leave);

static void build_tiny(void) {
    scratch_copy_sample("Tiny");
    run_ok("trogc build");
}

static size_t number_at(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

Test(pack_commands, inspect_and_the_second_reader_agree_and_account_for_every_byte) {
    build_tiny();
    const char *listing = run_ok(READ_PACK "Bin/Tiny_L1.TBF");
    json_t *pack = json_loads(run_ok("trogc inspect Bin/Tiny_L1.TBF --format json"), 0, NULL);
    const json_t *entries = json_object_get(pack, "entries");
    cr_assert_eq(json_array_size(entries), 19);
    size_t stored = number_at(pack, "index_size");
    for (size_t index = 0; index < json_array_size(entries); index++) {
        const json_t *entry = json_array_get(entries, index);
        assert_contains(listing, arena_format(scratch_arena(), "%s %s %zu %zu ",
                                              json_string_value(json_object_get(entry, "kind")),
                                              json_string_value(json_object_get(entry, "name")),
                                              number_at(entry, "parts"), number_at(entry, "size")));
        stored += number_at(entry, "stored");
    }
    cr_assert_eq(stored, scratch_read("Bin/Tiny_L1.TBF").size);
    json_decref(pack);
    assert_contains(run_ok(READ_PACK "Bin/Tiny_L1.TBF Scenes/Meadow.TSF"), "2,6=2 3,6=2h 0,7=1 1,7=1");
}

Test(pack_commands, the_second_reader_reads_a_region_with_a_wide_palette) {
    Buffer text = {0};
    buffer_append_text(&text, "grid = 64; layer 1 { tiles {");
    for (int place = 0; place < 640; place++) {
        if (place % 64 == 0) {
            buffer_format(&text, "\nrow %d =", place / 64);
        }
        buffer_format(&text, " %dvd", 100000 - place);
    }
    buffer_append_text(&text, " } }");
    Fixture *fixture = fixture_begin(1);
    fixture_add_scene(fixture, "A", NULL, buffer_text(&text));
    buffer_free(&text);
    assert_contains(run_ok(READ_PACK "%s A.TSF", fixture_write(fixture)), " 62,9=99362vd 63,9=99361vd\n");
}

Test(pack_commands, what_is_extracted_builds_into_the_same_entries) {
    build_tiny();
    run_ok("trogc extract Bin/Tiny_L1.TBF again && trogc build again");
    cr_assert_str_eq(run_ok(READ_PACK "Bin/Tiny_L1.TBF | grep -v ^manifest"),
                     run_ok(READ_PACK "again/Bin/Tiny_L1.TBF | grep -v ^manifest"));
    run_ok("cmp Scripts/hero.lua again/Scripts/hero.lua");
}

Test(pack_commands, rows_are_put_together_across_regions) {
    run_ok("trogc extract %s out", fixture_write(fixture_small_game(1)));
    assert_contains(scratch_read_text("out/A.TSF"), "row 1 = 0 1 2h\n        row 100 = 0*70 4*3\n");
}

Test(pack_commands, no_name_leads_outside_the_folder_or_over_another_file) {
    static const char *const names[] = {"../up",       "a/../../up", ".git/config", "b//c/",
                                        "d\\e\x1b[0m", "..",         "__",          "hero.png"};
    Fixture *fixture = fixture_small_game(1);
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        fixture_add(fixture, ENTRY_VIDEO, names[index], bytes_of_text("same"));
    }
    const char *path = fixture_write(fixture);
    run_ok("trogc extract %s deep/out", path);
    cr_assert_str_eq(run_ok("grep -rlx same . | LC_ALL=C sort | sed s,./deep/out/,, | grep -v TBF"),
                     "__/up\n__~2\n__~3\n_git/config\na/__/__/up\nb/_c_\nd_e_[0m\nhero~2.png\n");
    const char *listing = run_ok("trogc inspect %s", path);
    assert_contains(listing, "d\\e\\x1b[0m (shares 9 more)");
}

Test(pack_commands, links_and_pipes_are_not_written_through_even_by_force) {
    build_tiny();
    scratch_write("outside/kept", "kept");
    static const char *const traps[] = {"ln -s ../outside out/Art", "ln -s ../outside/kept out/Tiny.TPF",
                                        "ln -s ../outside/new out/Tiny.TPF", "mkfifo out/Tiny.TPF"};
    for (size_t index = 0; index < 4; index++) {
        run_ok("rm -rf out && mkdir out && %s", traps[index]);
        cr_assert_neq(run("trogc extract Bin/Tiny_L1.TBF out --force").status, 0, "%s", traps[index]);
        cr_assert_str_eq(run_ok("ls outside; cat outside/kept"), "kept\nkept");
    }
    run_ok("rm -r out && mkdir real && ln -s real out && ln outside/kept real/Tiny.TPF");
    run_ok("trogc extract Bin/Tiny_L1.TBF out --force");
    cr_assert_str_eq(scratch_read_text("outside/kept"), "kept");
}

Test(pack_commands, what_is_whole_in_a_damaged_pack_is_still_extracted) {
    build_tiny();
    fixture_damage("Bin/Tiny_L1.TBF", ENTRY_SOUND, "Audio/bird.wav");
    Run result = run("trogc extract Bin/Tiny_L1.TBF out");
    cr_assert_eq(result.status, 1);
    assert_contains(result.errors, "the sound 'Audio/bird.wav' is damaged");
    assert_contains(result.output, "extracted 18 files");
    cr_assert_not(os_exists("out/Audio/bird.wav"));
}
