/* Whatever happens to the sources, the cache or the packs, a build gives what a clean build gives. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/platform/os.h"
#include "tests/support/scratch.h"
#include "trogc/compile/compile.h"

TestSuite(incremental, .init = scratch_enter, .fini = scratch_leave);

typedef struct {
    bool succeeded;
    const char *records;
    Bytes packs[2];
    size_t compiled_count;
} Outcome;

static bool skip_any(void *context, const char *object_name) {
    (void)context;
    (void)object_name;
    return true;
}

static Outcome build(CompileOptions options, const char *folder) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics diagnostics = diagnostic_list_scope(&records, CODE_D2);
    options.path = options.path ? options.path : "Tiny.TPF";
    options.write_packs = true;
    options.pack_folder = folder;
    CompileResult result;
    Outcome outcome = {.succeeded = compile(&options, &result, &diagnostics)};
    outcome.records = records_text(&records);
    outcome.compiled_count = result.compiled_count;
    for (size_t index = 0; index < result.packs.count; index++) {
        outcome.packs[index] = scratch_read(result.packs.items[index].path);
    }
    compile_result_free(&result);
    diagnostic_list_free(&records);
    return outcome;
}

static Outcome assert_equals_clean_build(CompileOptions options, const char *story) {
    Outcome cached = build(options, "Bin");
    options.no_cache = true;
    options.thread_count = 1;
    Outcome clean = build(options, "Clean");
    cr_assert_str_eq(cached.records, clean.records, "after %s:\n%s\nnot\n%s", story, cached.records,
                     clean.records);
    cr_assert_eq(cached.succeeded, clean.succeeded, "after %s", story);
    cr_assert(clean.succeeded || clean.records[0], "a silent failure after %s", story);
    for (size_t index = 0; index < COUNT_OF(clean.packs); index++) {
        cr_assert(bytes_equal(cached.packs[index], clean.packs[index]), "pack %zu after %s", index + 1,
                  story);
    }
    return cached;
}

static void wait_until_files_settle(void) {
    os_sleep_ns(60 * 1000 * 1000);
}

/* Each edit swaps two texts in a file. Many keep its size, and all come faster than the clock's tick. */
static const struct {
    const char *path;
    const char *one;
    const char *other;
} swaps[] = {
    {"Scripts/title.lua", ">= 3", ">= 4"},
    {"Scripts/title.lua", "\"Meadow\"", "\"Title\""},
    {"Scripts/hero.lua", "local hero = {}", "local hero = require(\"happy\")"},
    {"Scripts/meadow.lua", "\"hero\"", "\"zero\""},
    {"Objects/Apple.TOF", "worth = 1", "worth = 2"},
    {"Objects/Apple.TOF", "things.png", "Things.png"},
    {"Objects/Apple.TOF", "Items", "Fruit"},
    {"Objects/Birdsong.TOF", "bird.wav", "gone.wav"},
    {"Objects/Door.TOF", "frame = 3", "frame = 1"},
    {"Objects/Door.TOF", "things.png", "ground.png"},
    {"Objects/Ground.TOF", "ground.png", "things.png"},
    {"Objects/Ground.TOF", "32 32", "16 16"},
    {"Scenes/Meadow.TSF", "2 2h", "1 2v"},
    {"Scenes/Meadow.TSF", "{ id = 27; at", "{ at"},
    {"Scenes/Meadow.TSF", "# Behind", "\n# In front of"},
    {"Scenes/Ending.TSF", "grid = 8", "grid = 16"},
    {"Levels/Night.TLF", "\"Night\"", "\"Sleep\""},
    {"Tiny.TPF", "coins = 0", "coins = 1"},
    {"Tiny.TPF", "\nlevel = \"Levels/Night", "\n#level = \"Levels/Night"},
};

static void swap_text(size_t index) {
    const char *text = scratch_read_text(swaps[index].path);
    bool forward = strstr(text, swaps[index].one) != NULL;
    const char *from = forward ? swaps[index].one : swaps[index].other;
    const char *found = strstr(text, from);
    cr_assert_not_null(found);
    scratch_write(swaps[index].path,
                  arena_format(scratch_arena(), "%.*s%s%s", (int)(found - text), text,
                               forward ? swaps[index].other : swaps[index].one, found + strlen(from)));
}

static void toggle_copy(const char *path, const char *original) {
    if (os_remove(path) != 0) {
        scratch_write_bytes(path, scratch_read(original));
    }
}

static void damage(const char *path, uint64_t *random) {
    Bytes bytes = os_exists(path) ? scratch_read(path) : (Bytes){0};
    for (int count = 0; count < 40 && bytes.size > 0; count++) {
        ((uint8_t *)bytes.data)[random_below(random, (uint32_t)bytes.size)] ^= 0x10;
    }
    bytes.size -= random_below(random, 4) == 0 ? bytes.size / 2 : 0;
    scratch_write_bytes(path, bytes);
}

static void edit_at_random(uint64_t *random) {
    switch (random_below(random, 20)) {
    case 0:
        toggle_copy("Art/Things.png", "Art/things.png");
        break;
    case 7:
        run_ok("cp \"$TROG_ROOT/tests/samples/Tiny/Art/%s.png\" Art/ground.png",
               random_below(random, 2) ? "things" : "ground");
        break;
    case 1:
        toggle_copy("Audio/gone.wav", "Audio/crunch.wav");
        break;
    case 2:
        run_ok("cd Audio && mv bird.wav x && mv crunch.wav bird.wav && mv x crunch.wav");
        break;
    case 3:
        damage(".trog/cache.db", random);
        break;
    case 4:
        damage("Bin/Tiny_L1.TBF", random);
        break;
    case 5:
        os_remove_tree(random_below(random, 3) == 0 ? ".trog" : "Bin/Tiny_L2.TBF");
        break;
    case 6:
        wait_until_files_settle();
        break;
    default:
        swap_text(random_below(random, COUNT_OF(swaps)));
    }
}

Test(incremental, random_edits_give_what_a_clean_build_gives) {
    scratch_copy_sample("Tiny");
    const char *seed = os_environment("TROG_TEST_SEED");
    uint64_t random = seed ? strtoull(seed, NULL, 10) : 1;
    size_t succeeded = 0;
    size_t cached = 0;
    for (int round = 0; round < 200; round++) {
        edit_at_random(&random);
        CompileOptions options = {.thread_count = 1 + (int)random_below(&random, 3)};
        options.release = random_below(&random, 8) == 0;
        options.level = random_below(&random, 8) == 0;
        options.may_skip = random_below(&random, 4) > 0 ? skip_any : NULL;
        Outcome outcome =
            assert_equals_clean_build(options, arena_format(scratch_arena(), "round %d", round));
        succeeded += outcome.succeeded;
        cached += outcome.compiled_count < 5;
    }
    cr_assert_gt(succeeded, 40);
    cr_assert_gt(cached, 80);
}

Test(incremental, sees_an_edit_that_keeps_size_and_time) {
    scratch_copy_sample("Tiny");
    wait_until_files_settle();
    Outcome before = build((CompileOptions){0}, "Bin");
    run_ok("cp -p Objects/Apple.TOF old");
    swap_text(4);
    run_ok("touch -r old Objects/Apple.TOF");
    wait_until_files_settle();
    Outcome after = assert_equals_clean_build((CompileOptions){0}, "the edit");
    cr_assert_not(bytes_equal(before.packs[0], after.packs[0]));
}

Test(incremental, a_record_follows_the_files_that_it_names) {
    scratch_copy_sample("Tiny");
    const char *edits[] = {"sed -i s/things/Things/ Objects/Apple.TOF", "cp Art/things.png Art/Things.png",
                           "cp Art/things.png Art/ground.png", "sed -i 's/2 2h/4 2h/' Scenes/Meadow.TSF",
                           "cp \"$TROG_ROOT/tests/samples/Tiny/Art/ground.png\" Art"};
    for (size_t index = 0; index < COUNT_OF(edits); index++) {
        run_ok("%s", edits[index]);
        Outcome outcome = assert_equals_clean_build((CompileOptions){0}, edits[index]);
        cr_assert_eq(outcome.succeeded, index + 1 < COUNT_OF(edits), "after %s", edits[index]);
    }
}

Test(incremental, serves_a_fresh_checkout) {
    scratch_copy_sample("Tiny");
    Outcome first = build((CompileOptions){0}, "Bin");
    run_ok("cp -R \"$TROG_ROOT/tests/samples/Tiny\" fresh && cp -R .trog fresh/");
    Outcome second = build((CompileOptions){.path = "fresh/Tiny.TPF"}, "fresh/Bin");
    cr_assert_eq(second.compiled_count, 0);
    cr_assert(first.succeeded && bytes_equal(first.packs[0], second.packs[0]));
}

Test(incremental, a_damaged_cache_is_made_again) {
    scratch_copy_sample("Tiny");
    scratch_write(".trog/cache.db",
                  "This is no database, though it is long enough to be read as the start of one.");
    cr_assert_eq(build((CompileOptions){0}, "Bin").compiled_count, 22);
    cr_assert_eq(build((CompileOptions){0}, "Bin").compiled_count, 0);
}

Test(incremental, builds_where_there_can_be_no_cache) {
    scratch_copy_sample("Tiny");
    scratch_write(".trog", "");
    cr_assert(assert_equals_clean_build((CompileOptions){0}, "the start").succeeded);
}

Test(incremental, follows_a_linked_map_and_its_tile_set) {
    scratch_copy_sample("Tiny");
    scratch_write("Scenes/Ending.TSF", "troglodyte scene 2\nid = 1\nname = \"Ending\"\nmap = \"end.tmx\"\n");
    scratch_write("Scenes/end.tmx",
                  "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='32'>"
                  "<tileset firstgid='1' source='end.tsx'/>"
                  "<layer name='a' width='2' height='1'><data encoding='csv'>1,2</data></layer></map>");
    scratch_write("Scenes/end.tsx",
                  "<tileset name='g' tilewidth='32' tileheight='32' tilecount='2' columns='2'>"
                  "<image source='../Art/ground.png' width='64' height='32'/></tileset>");
    const char *edits[] = {
        "sed -i s/1,2/2,1/ Scenes/end.tmx", "sed -i s/ground/things/ Scenes/end.tsx",
        "cp Art/ground.png Art/things.png && sed -i '/frame = /s/frame = ./frame = 0/' Objects/*"};
    Outcome before = assert_equals_clean_build((CompileOptions){0}, "the start");
    for (size_t index = 0; index < COUNT_OF(edits); index++) {
        run_ok("%s", edits[index]);
        wait_until_files_settle();
        Outcome after = assert_equals_clean_build((CompileOptions){0}, edits[index]);
        cr_assert(after.succeeded, "%s", after.records);
        cr_assert_not(bytes_equal(before.packs[1], after.packs[1]), "after %s", edits[index]);
        cr_assert_eq(build((CompileOptions){0}, "Bin").compiled_count, 0);
        assert_equals_clean_build((CompileOptions){.release = true}, edits[index]);
        before = after;
    }
}
