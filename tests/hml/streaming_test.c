/* What is read and when, what is kept, and what a fault in a pack means. */
#include "tests/support/mock_host.h"

#define REGION_BYTES (REGION_CELLS * sizeof(Cell))

TestSuite(streaming, .init = mock_enter, .fini = mock_leave);

static SceneData *scene(void) {
    return mock_top()->request.scene;
}

static TileMap *ground(void) {
    return scene_data_tiles(scene(), &scene_data_scene(scene())->layers.items[0].tiles.items[0]);
}

static HmlStats stats(void) {
    return hml_stats(host.hml);
}

static void go(const char *name) {
    cr_assert(hml_request_go(host.hml, name, NULL));
    mock_steps(1);
}

Test(streaming, reads_only_what_is_needed_and_nothing_ahead_in_the_first_step) {
    mock_start(fixture_write(fixture_small_game(1)));
    mock_steps(1);
    cr_assert_eq(stats().chunks_read, 5, "the contents, the manifest, the scene and its two objects");
    cr_assert_eq(tile_map_get(ground(), 2, 1), 2 | CELL_FLIP_HORIZONTAL);
    cr_assert_eq(tile_map_get(ground(), 1, 1), 1);
    cr_assert_null(tile_map_region(ground(), 1, 0));
    cr_assert_eq(stats().chunks_read, 6);
    cr_assert_eq(scene_data_image(scene(), "sky.png", NULL)->pixels[0].red, 3);
    cr_assert_eq(scene_data_image(scene(), "sky.png", NULL)->width, 8);
    cr_assert_eq(stats().chunks_read, 7);
    Bytes source;
    cr_assert(scene_data_has_script(scene(), "hero.lua") && !scene_data_has_script(scene(), "hero.png"));
    cr_assert(scene_data_script(scene(), "hero.lua", &source));
    cr_assert(bytes_equal(source, bytes_of_text("return {}\n")));
    cr_assert_eq(stats().prefetches, 0);
}

Test(streaming, a_transparent_colour_makes_an_image_of_its_own) {
    mock_start(fixture_write(fixture_small_game(1)));
    const Image *keyed = scene_data_image(scene(), "sky.png", &(Colour){255, 255, 255, 255});
    const Image *plain = scene_data_image(scene(), "sky.png", NULL);
    cr_assert(keyed->pixels[0].alpha == 255 && keyed->pixels[1].alpha == 0 && plain->pixels[1].alpha == 255);
    cr_assert_eq(scene_data_image(scene(), "sky.png", &(Colour){255, 255, 255, 0}), keyed);
}

Test(streaming, a_swap_to_a_prefetched_scene_or_level_reads_nothing) {
    fixture_write(fixture_small_game(2));
    mock_start(fixture_write(fixture_small_game(1)));
    scene_data_image(scene(), "hero.png", NULL);
    hml_wait_for_prefetch(host.hml);
    HmlStats before = stats();
    go("B");
    Bytes source;
    cr_assert(scene_data_script(scene(), "bat.lua", &source) && scene_data_image(scene(), "bat.png", NULL));
    cr_assert_eq(stats().chunks_read, before.chunks_read);
    cr_assert_eq(stats().prefetch_hits, 4, "the scene, and the bat's record, script and image");
    hml_wait_for_prefetch(host.hml);
    hml_request_next_level(host.hml);
    mock_steps(1);
    cr_assert(scene_data_image(scene(), "grass.png", NULL));
    cr_assert_eq(stats().loads, before.loads);
}

Test(streaming, what_no_scene_ahead_needs_is_freed) {
    Fixture *fixture = fixture_small_game(3);
    fixture_remove(fixture, ENTRY_IMAGE, "sky.png");
    fixture_add_image(fixture, "sky.png", 256, 3);
    mock_start(fixture_write(fixture));
    hml_wait_for_prefetch(host.hml);
    cr_assert_lt(stats().cache_bytes, 100000, "a host that draws nothing gets no images");
    uint64_t identity = scene_data_image(scene(), "hero.png", NULL)->identity;
    hml_wait_for_prefetch(host.hml);
    cr_assert_gt(stats().cache_bytes, 256 * 256 * 4);
    go("B");
    hml_wait_for_prefetch(host.hml);
    cr_assert_lt(stats().cache_bytes, 100000);
    uint64_t chunks_read = stats().chunks_read;
    cr_assert_eq(scene_data_image(scene(), "hero.png", NULL)->identity, identity);
    cr_assert_eq(stats().chunks_read, chunks_read, "what the scenes share is kept");
}

Test(streaming, prefetching_keeps_to_the_budget) {
    Fixture *fixture = fixture_small_game(3);
    fixture_remove(fixture, ENTRY_IMAGE, "bat.png");
    fixture_add_image(fixture, "bat.png", 256, 3);
    host.options.memory_budget = 200000;
    mock_start(fixture_write(fixture));
    scene_data_image(scene(), "hero.png", NULL);
    hml_wait_for_prefetch(host.hml);
    cr_assert(stats().prefetches > 0 && stats().peak_cache_bytes <= 200000);
    go("B");
    cr_assert_eq(scene_data_image(scene(), "bat.png", NULL)->width, 256, "play may pass the budget");
    mock_steps(5);
    cr_assert_gt(stats().cache_bytes, 200000, "a late host takes that many steps between frames");
    mock_steps(4);
    cr_assert_leq(stats().cache_bytes, 200000);
}

Test(streaming, a_fault_in_prefetching_shows_only_when_the_chunk_is_needed) {
    const char *path = fixture_write(fixture_small_game(1));
    fixture_damage(path, ENTRY_IMAGE, "bat.png");
    mock_start(path);
    scene_data_image(scene(), "hero.png", NULL);
    hml_wait_for_prefetch(host.hml);
    go("B");
    mock_steps(2);
    cr_assert_str_empty(mock_records());
    cr_assert_null(scene_data_image(scene(), "bat.png", NULL));
    cr_assert_null(scene_data_image(scene(), "bat.png", NULL));
    cr_assert_not(hml_step(host.hml));
    cr_assert_eq(host.records.count, 1);
    cr_assert_eq(host.records.items[0].code, CODE_D3);
    cr_assert_str_eq(host.records.items[0].scene, "B");
}

Test(streaming, a_damaged_region_ends_play) {
    const char *path = fixture_write(fixture_small_game(1));
    fixture_damage(path, ENTRY_TILES, "A.TSF");
    mock_start(path);
    cr_assert_eq(tile_map_get(ground(), 70, 100), 4);
    cr_assert_not(hml_failed(host.hml));
    cr_assert_not(tile_map_set(ground(), 1, 1, 3));
    cr_assert(hml_failed(host.hml));
}

/* Every region is there, and each cell follows from its place. */
static Cell cell_at(int32_t column, int32_t row) {
    return row % 16 == 0 ? (Cell)(1 + (column / 32 + row / 16) % 4) : 0;
}

static const char *write_wide_game(void) {
    Buffer text = {0};
    buffer_append_text(&text, "grid = 1024; layer 1 { tiles ground {\n");
    for (int32_t row = 0; row < 1024; row += 16) {
        buffer_format(&text, "\nrow %d =", row);
        for (int32_t column = 0; column < 1024; column += 32) {
            buffer_format(&text, " %u*32", cell_at(column, row));
        }
    }
    buffer_append_text(&text, "\n} }");
    Fixture *fixture = fixture_begin(3);
    fixture_add_scene(fixture, "Wide", NULL, buffer_text(&text));
    buffer_free(&text);
    return fixture_write(fixture);
}

static void list_change(void *context, int32_t column, int32_t row, Cell cell) {
    buffer_format(context, "%d,%d=%u ", column, row, cell);
}

Test(streaming, changed_tiles_survive_eviction_and_belong_to_one_scene) {
    host.options.memory_budget = 8 * REGION_BYTES;
    mock_start(write_wide_game());
    cr_assert(tile_map_set(ground(), 1000, 16, 0) && tile_map_set(ground(), 5, 17, 9));
    cr_assert_not(tile_map_set(ground(), 1024, 0, 1));
    for (int32_t region = 0; region < 256; region++) {
        cr_assert_not_null(tile_map_region(ground(), region % 16, region / 16));
        mock_steps(1);
    }
    cr_assert_gt(stats().evictions, 200);
    cr_assert_leq(stats().peak_cache_bytes, 10 * REGION_BYTES);
    cr_assert(tile_map_get(ground(), 1000, 16) == 0 && tile_map_get(ground(), 5, 17) == 9);
    cr_assert_eq(tile_map_get(ground(), 1001, 16), cell_at(1001, 16));
    cr_assert(tile_map_get(ground(), -1, 0) == 0 && tile_map_region(ground(), 16, 0) == NULL);
    Buffer changes = {0};
    tile_map_visit_changes(ground(), list_change, &changes);
    cr_assert_str_eq(buffer_text(&changes), "5,17=9 1000,16=0 ");
    buffer_free(&changes);
    hml_request_push(host.hml, "Wide");
    mock_steps(1);
    cr_assert_eq(tile_map_get(ground(), 1000, 16), cell_at(1000, 16));
}

Test(streaming, regions_around_the_focus_are_fetched_ahead_and_kept) {
    mock_start(write_wide_game());
    TileMap *map = ground();
    tile_map_get(map, 0, 0);
    scene_data_focus(scene(), (Box){500, 500, 20, 12});
    hml_wait_for_prefetch(host.hml);
    uint64_t loads = stats().loads;
    cr_assert_eq(tile_map_get(map, 540, 480), cell_at(540, 480));
    mock_steps(300);
    cr_assert_eq(tile_map_get(map, 540, 480), cell_at(540, 480));
    cr_assert(stats().loads == loads && stats().prefetch_hits == 1);
}

Test(streaming, tiles_of_which_no_cell_was_read_are_not_fetched) {
    mock_start(write_wide_game());
    ground();
    mock_steps(1);
    hml_wait_for_prefetch(host.hml);
    uint64_t prefetches = stats().prefetches;
    scene_data_focus(scene(), (Box){500, 500, 20, 12});
    hml_wait_for_prefetch(host.hml);
    cr_assert_eq(stats().prefetches, prefetches);
}

Test(streaming, any_cell_is_right_while_the_thread_races_for_a_small_budget) {
    host.options.memory_budget = 32 * REGION_BYTES;
    host.options.observe = NULL;
    mock_start(write_wide_game());
    uint64_t random = 7;
    for (int step = 0; step < 2000; step++) {
        int32_t column = (int32_t)random_below(&random, 1024);
        int32_t row = (int32_t)random_below(&random, 64) * 16;
        scene_data_focus(scene(), (Box){column, row, 20, 12});
        if (step % 50 == 0) {
            hml_request_go(host.hml, "Wide", NULL);
        }
        mock_steps(1);
        cr_assert_eq(tile_map_get(ground(), column, row), cell_at(column, row));
    }
}

Test(streaming, tiles_with_smaller_blocks_reach_past_the_grid) {
    Fixture *fixture = fixture_begin(1);
    fixture_add_scene(fixture, "Fine", NULL,
                      "grid = 32; layer 1 { tiles { block = 8 4; row 255 = 0*127 6 } }");
    mock_start(fixture_write(fixture));
    cr_assert(tile_map_size(ground()).width == 128 && tile_map_size(ground()).height == 256);
    cr_assert_eq(tile_map_get(ground(), 127, 255), 6);
    cr_assert(tile_map_set(ground(), 127, 0, 1) && !tile_map_set(ground(), 128, 0, 1));
}

static int times_asked;

static bool agree_to_skip(void *context, const char *object_name) {
    (void)context;
    assert_contains("Hero bat.TOF", object_name);
    times_asked++;
    return true;
}

Test(streaming, an_object_that_lacks_a_file_is_skipped_only_if_the_host_agrees) {
    Fixture *fixture = fixture_small_game(1);
    fixture_remove(fixture, ENTRY_IMAGE, "hero.png");
    fixture_remove(fixture, ENTRY_OBJECT, "bat.TOF");
    const char *path = fixture_write(fixture);
    mock_open(path);
    cr_assert_not(hml_start(host.hml, NULL));
    cr_assert_eq(host.records.items[0].code, CODE_A1);
    host.options.may_skip = agree_to_skip;
    mock_start(path);
    cr_assert(!scene_data_object(scene(), "hero.TOF") && scene_data_object(scene(), "grass.TOF"));
    go("B");
    go("B");
    cr_assert_null(scene_data_object(scene(), "bat.TOF"));
    cr_assert(times_asked == 2 && host.records.count == 2);
    cr_assert_eq(host.records.items[1].code, CODE_A3);
}

Test(streaming, damage_cannot_be_skipped) {
    const char *path = fixture_write(fixture_small_game(1));
    fixture_damage(path, ENTRY_OBJECT, "hero.TOF");
    host.options.may_skip = agree_to_skip;
    mock_open(path);
    cr_assert_not(hml_start(host.hml, NULL));
    cr_assert_eq(times_asked, 0);
}

static void swell_image(Fixture *fixture, const char *name, size_t mebibytes) {
    Bytes part = {arena_allocate(scratch_arena(), 1, 1 << 20), 1 << 20};
    FixtureEntry *entry = fixture_find(fixture, ENTRY_IMAGE, name);
    while (entry->parts.count <= mebibytes) {
        *(Bytes *)LIST_PUSH(scratch_arena(), &entry->parts) = part;
    }
}

Test(streaming, objects_and_scenes_past_their_limits_are_refused_unread) {
    Fixture *fixture = fixture_small_game(1);
    swell_image(fixture, "bat.png", 513);
    swell_image(fixture, "hero.png", 500);
    swell_image(fixture, "sky.png", 1600);
    const char *path = fixture_write(fixture);
    mock_open(path);
    cr_assert_not(hml_start(host.hml, "B"));
    cr_assert_eq(host.records.items[0].code, CODE_A4);
    cr_assert_str_eq(host.records.items[0].object, "Bat");
    mock_open(path);
    cr_assert_not(hml_start(host.hml, "A"));
    cr_assert_eq(host.records.items[0].code, CODE_B2);
    cr_assert_lt(stats().bytes_read, 2000);
}

Test(streaming, a_stream_outlives_its_level) {
    Fixture *fixture = fixture_small_game(1);
    fixture_add(fixture, ENTRY_VIDEO, "film", bytes_of_text("frames"));
    fixture_write(fixture_small_game(2));
    mock_start(fixture_write(fixture));
    HmlStream *stream = hml_stream_open(host.hml, ENTRY_VIDEO, "film");
    hml_request_next_level(host.hml);
    mock_steps(3);
    PartSource parts = hml_stream_parts(stream);
    Buffer bytes = {0};
    cr_assert(parts.read(parts.context, parts.entry, 0, &bytes, &host.options.diagnostics));
    cr_assert_str_eq(buffer_text(&bytes), "frames");
    buffer_free(&bytes);
    hml_stream_close(stream);
    cr_assert_null(hml_stream_open(host.hml, ENTRY_VIDEO, "film"));
    cr_assert(hml_failed(host.hml));
}

Test(streaming, a_rebuilt_pack_leaves_play_alone_and_a_cut_one_ends_it) {
    mock_start(fixture_write(fixture_small_game(1)));
    run_ok("mv Game_L1.TBF old.TBF && echo new > Game_L1.TBF");
    cr_assert_not_null(scene_data_image(scene(), "sky.png", NULL));
    run_ok("truncate -s 100 old.TBF");
    cr_assert_null(scene_data_image(scene(), "hero.png", NULL));
    assert_contains(mock_records(), "cut short while in use");
}
