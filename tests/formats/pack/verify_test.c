/* Packs whose checksums are right and whose records lie. */
#include "formats/pack/verify.h"

#include "tests/support/mock_host.h"

static Fixture *game;
static Scene *scene;
static Tiles *tiles;
static Placement *placements;
static Sprite *sprite;
static Tileset *tileset;

static void renew(void) {
    game = fixture_small_game(1);
    scene = fixture_find(game, ENTRY_SCENE, "A.TSF")->record;
    tiles = scene->layers.items[0].tiles.items;
    placements = scene->layers.items[1].objects.items;
    sprite = ((Object *)fixture_find(game, ENTRY_OBJECT, "hero.TOF")->record)->sprite;
    tileset = ((Object *)fixture_find(game, ENTRY_OBJECT, "grass.TOF")->record)->tileset;
}

static void set_up(void) {
    mock_enter();
    renew();
}

TestSuite(verify, .init = set_up, .fini = mock_leave);

static void assert_invalid(const char *words) {
    diagnostic_list_free(&host.records);
    Pack *pack = pack_open(fixture_write(game), &host.options.diagnostics);
    cr_assert_not(pack && pack_verify(pack, &host.options.diagnostics), "expected: %s", words);
    pack_close(pack);
    assert_contains(mock_records(), words);
    renew();
}

/* The player makes the same check before the runtime sees the scene. */
static void assert_unplayable(const char *words) {
    assert_invalid(words);
    diagnostic_list_free(&host.records);
    Hml *hml = hml_open("Game_L1.TBF", &host.options);
    cr_assert_not(hml && hml_start(hml, NULL), "expected: %s", words);
    hml_close(hml);
    assert_contains(mock_records(), words);
    cr_assert_str_empty(mock_trace());
}

Test(verify, false_manifests) {
    game->manifest.level_number = 4;
    assert_invalid("level number that the project lacks");
    game->manifest.project->name = "../Game";
    assert_unplayable("the manifest is not a valid record");
    game->manifest.scenes.items[1].id = 1;
    assert_unplayable("lists a scene twice");
    fixture_remove(game, ENTRY_SCENE, "C.TSF");
    assert_unplayable("lists a scene that the pack lacks");
    game->manifest.scenes.items[0].leads_to.items[0] = "Z";
    assert_invalid("leads to the scene 'Z'");
    game->manifest.scenes.count = 2;
    assert_invalid("'C.TSF' is not in the manifest");
    fixture_add(game, ENTRY_MANIFEST, "second", bytes_of_text("?"));
    assert_invalid("has a rival");
}

Test(verify, false_scenes) {
    scene->name = "Z";
    assert_unplayable("another name or id");
    scene->layers.items[1].number = 1;
    assert_unplayable("layers that are out of order");
    placements[1].id = 1;
    assert_unplayable("Scene_ID");
    placements[1].id = 0;
    assert_unplayable("Scene_ID");
    scene->next_id = 2;
    assert_unplayable("Scene_ID");
    placements[1].type = "Ghost";
    assert_unplayable("for which it has no use");
    placements[1].frame = 4;
    assert_unplayable("shows a frame that 'hero.TOF' lacks");
    scene->uses = (UseList){(Use[]){scene->uses.items[0], scene->uses.items[0]}, 2};
    assert_unplayable("two uses of one name");
    scene->layers.items[0].images.items[0].area = NULL;
    assert_unplayable("image without an area");
    scene->layers.items[0].images.items[0].area->x = 1;
    assert_invalid("area outside 'sky.png'");
    fixture_remove(game, ENTRY_IMAGE, "sky.png");
    assert_unplayable("names 'sky.png', which the pack lacks");
}

Test(verify, false_tiles) {
    tiles->first_part = 1;
    assert_unplayable("regions of tiles that the pack lacks");
    fixture_remove(game, ENTRY_TILES, "A.TSF");
    assert_unplayable("regions of tiles that the pack lacks");
    tiles->regions.count = 1;
    assert_unplayable("does not account for its regions");
    tiles->regions.items[1] = 0;
    assert_unplayable("out of order");
    tiles->regions.items[1] = REGION_KEY(2, 0);
    assert_unplayable("outside its grid");
    tiles->regions.items[1] = REGION_KEY(0, 2);
    assert_unplayable("outside its grid");
    scene->tilesets.items[0].file.path = "hero.TOF";
    assert_unplayable("for a tile set, which it is not");
    TilesetUse two[] = {scene->tilesets.items[0], scene->tilesets.items[0]};
    two[0].first_cell = 4;
    scene->tilesets.items = two;
    scene->tilesets.count = 2;
    assert_unplayable("tile sets that overlap");
    scene->tilesets.items[0].first_cell = 2;
    assert_invalid("the cell 1, which is in none of its tile sets");
    fixture_find(game, ENTRY_TILES, "A.TSF")->parts.items[1] = bytes_of_text("?");
    assert_invalid("false region in part 1");
    fixture_add(game, ENTRY_TILES, "Z.TSF", bytes_of_text("?"));
    assert_invalid("belong to no scene");
}

Test(verify, false_objects) {
    sprite->frame = 4;
    assert_unplayable("frames do not add up");
    sprite->columns = 0;
    assert_unplayable("frames do not add up");
    sprite->animations.items[0].frames.items[1] = 4;
    assert_unplayable("frame that its sprite lacks");
    sprite->frame_count = 5;
    assert_invalid("area outside 'hero.png'");
    FrameRegion regions[4] = {
        {.area = {0, 0, 8, 8}}, {.area = {0, 0, 1, 1}}, {.area = {0, 0, 1, 1}}, {.area = {0, 1, 8, 8}}};
    sprite->regions.items = regions;
    sprite->regions.count = 4;
    assert_invalid("area outside 'hero.png'");
    tileset->columns = 0;
    assert_unplayable("without columns");
    tileset->columns = 3;
    assert_invalid("area outside 'grass.png'");
    tileset->tiles.items[0].index = 4;
    assert_unplayable("tile that its tile set lacks");
    tileset->tiles.items[0].frames.items[0] = 4;
    assert_unplayable("tile that its tile set lacks");
    tileset->tiles.items[0].image.path = "sky.png";
    assert_unplayable("an image but no area");
    ((Object *)fixture_find(game, ENTRY_OBJECT, "hero.TOF")->record)->name = NULL;
    assert_unplayable("has no name");
    fixture_remove(game, ENTRY_SCRIPT, "hero.lua");
    assert_unplayable("file-not-packed");
    fixture_remove(game, ENTRY_OBJECT, "grass.TOF");
    assert_unplayable("object-not-packed");
}

Test(verify, false_media_and_scripts) {
    static const EntryKind kinds[] = {ENTRY_IMAGE, ENTRY_SOUND, ENTRY_VIDEO, ENTRY_SCRIPT};
    for (size_t index = 0; index < 4; index++) {
        fixture_add(game, kinds[index], "stray", bytes_of_text("\x1bLuaT"));
        assert_invalid("stray");
        cr_assert_eq(host.records.items[0].code, CODE_D3);
    }
    Font font = {.name = "body", .file = {.path = "body.ttf"}, .size = 16};
    for (int packed = 0; packed < 2; packed++) {
        game->manifest.project->fonts.items = &font;
        game->manifest.project->fonts.count = 1;
        fixture_add(game, ENTRY_FONT, packed ? "body.ttf" : "other.ttf", bytes_of_text("no font"));
        assert_invalid(packed ? "cannot be drawn at size 16" : "font that the pack lacks");
    }
}

Test(verify, each_damaged_entry_is_reported_once) {
    const char *path = fixture_write(game);
    fixture_damage(path, ENTRY_IMAGE, "hero.png");
    fixture_damage(path, ENTRY_OBJECT, "grass.TOF");
    fixture_damage(path, ENTRY_SCENE, "B.TSF");
    Pack *pack = pack_open(path, &host.options.diagnostics);
    cr_assert_not(pack_verify(pack, &host.options.diagnostics));
    cr_assert_eq(host.records.count, 3, "%s", mock_records());
    pack_close(pack);
}
