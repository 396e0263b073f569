/* Old files beyond the samples, and what an upgrade must leave the same. */
#include "formats/document/legacy/legacy.h"
#include "tests/support/scratch.h"

/* Where Walker.TOF has the x coordinates of its second frame. */
#define SECOND_FRAME (9 + 4 + 10 + 4 + 4 + 24 + 4 + 3 + 36 + 4)

TestSuite(upgrade, .init = scratch_enter, .fini = scratch_leave);

Test(upgrade, a_project_builds_the_same_pack_before_and_after) {
    scratch_copy_sample("legacy");
    run_ok("trogc build -o before && trogc upgrade Old.TPF && trogc build --strict -o after");
    run_ok("cmp before/Old/Bin/Old_L1.TBF after/Old/Bin/Old_L1.TBF");
}

Test(upgrade, a_project_plays_the_same_before_and_after) {
    scratch_copy_sample("legacy");
    for (int pass = 0; pass < 2; pass++) {
        run_ok("trogc build");
        cr_assert_str_eq(run_ok("trogplay Bin/Old_L1.TBF --headless --frames 600"),
                         scratch_read_text("expected.txt"));
        run_ok("trogc upgrade Old.TPF");
    }
}

Test(upgrade, fmt_leaves_the_pack_unchanged) {
    scratch_copy_sample("Tiny");
    run_ok("sed -i 's/ = /=/; s/; /\\n/g' */*.T?F && trogc build -o before && trogc fmt . | grep Meadow && "
           "trogc build -o after");
    run_ok("diff -r before/Tiny/Bin after/Tiny/Bin");
}

Test(upgrade, version0_is_recognised_only_whole) {
    Bytes whole = scratch_read(repository_path("tests/samples/version0/Walker.TOF"));
    size_t accepted = 0;
    /* scratch_read puts a NUL after the bytes, which serves as one too many. */
    for (size_t size = 0; size <= whole.size + 1; size++) {
        accepted += legacy_is_version0((Bytes){whole.data, size});
    }
    cr_assert(accepted == 1 && legacy_is_version0(whole));
}

Test(upgrade, version0_frames_off_the_grid_become_regions) {
    scratch_copy_sample("version0");
    Bytes original = scratch_read("Walker.TOF");
    uint8_t *bytes = arena_copy(scratch_arena(), original.data, original.size);
    memcpy(bytes + SECOND_FRAME, (float[]){0.3125F, 0.75F, 0.75F, 0.3125F}, 4 * sizeof(float));
    uint8_t *name = memmem(bytes, original.size, "Walker", 6);
    name[1] = 0xe4;
    name[4] = 0x80;
    *(uint8_t *)memmem(bytes, original.size, "things", 6) = 'T';
    scratch_write_bytes("Walker.TOF", (Bytes){bytes, original.size});
    const char *text = run_ok("trogc convert Walker.TOF --to text");
    assert_contains(text, "name = \"Wälk€r\"");
    assert_contains(text, "region { area = 0 0 32 32 }\n    region { area = 40 0 56 32 }");
    assert_contains(text, "frames = 0 1;");
}

Test(upgrade, old_paths_start_at_the_project_or_else_beside_the_file) {
    scratch_copy_sample("version0");
    run_ok("mkdir In && mv *.TOF things.png In && cp wind.wav In && touch Game.TPF && trogc upgrade In");
    assert_contains(scratch_read_text("In/Wind.TOF"), "file = \"../wind.wav\"");
    assert_contains(scratch_read_text("In/Walker.TOF"), "image = \"things.png\"");
}

Test(upgrade, version1_keeps_what_applies_to_nothing) {
    scratch_write("A.TSF", "; above\r\ntroglodyte tsf 1\r\nscene_name = A "
                           "b\r\nScene_Number=1\r\nScene_Orientation=isometric\r\nArea_Size=20x8\r\n"
                           "Object1_File=a\\Thing.TOF\r\nObject1_Colour=red\r\nObject2_File=b\\Thing.TOF\r\n"
                           "Script1_File=own.lua\r\nScript2_File=lost.lua\r\nScript2_Object=9\r\n; below");
    cr_assert_str_eq(run_ok("trogc convert A.TSF --to text"),
                     "troglodyte scene 2\n\n# above\nid = 1\nname = \"A b\"\norientation = isometric\ngrid = "
                     "32\nsize = 20 8\n\n"
                     "use Thing = \"a/Thing.TOF\"\nuse Thing_2 = \"b/Thing.TOF\"\nscript \"own.lua\"\n\n"
                     "layer 1 {\n    object Thing\n    # Object1_Colour=red\n    object Thing_2\n}\n\n"
                     "# Script2_File=lost.lua\n# Script2_Object=9\n# below\n");
}
