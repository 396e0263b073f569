/* Loading a scene from a pack, with the checks that field tables cannot make. */
#include "base/strings.h"
#include "formats/pack/load.h"
#include "formats/pack/needs.h"
#include "formats/pack/region.h"

#define BAD_ID "has a Scene_ID that is missing, repeated or not below next_id"

typedef struct {
    const Pack *pack;
    PackedScene *packed;
    const Diagnostics *diagnostics;
    Arena scratch;
    StringMap highest_frames; /* by the name of a `use` */
    DesignList designs;
    size_t region_count;
} SceneCheck;

static bool refuse(const SceneCheck *check, const char *fault) {
    return pack_report_invalid(check->pack, check->packed->entry, check->diagnostics, "%s", fault);
}

static bool check_against_manifest(const SceneCheck *check) {
    const Manifest *manifest = pack_manifest(check->pack);
    const Scene *scene = &check->packed->scene;
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        const ManifestScene *listed = &manifest->scenes.items[index];
        if (string_equal(listed->file, check->packed->entry->name)) {
            return (listed->id == scene->id && string_equal(listed->name, scene->name)) ||
                   refuse(check, "has another name or id than the manifest gives it");
        }
    }
    return refuse(check, "is not in the manifest");
}

static bool index_uses(SceneCheck *check, Arena *arena) {
    PackedScene *packed = check->packed;
    UseList uses = packed->scene.uses;
    packed->highest_frames = arena_allocate(arena, uses.count, sizeof *packed->highest_frames);
    for (size_t index = 0; packed->highest_frames && index < uses.count; index++) {
        const char *name = uses.items[index].name;
        if (string_map_get(&check->highest_frames, name)) {
            return refuse(check, "has two uses of one name");
        }
        packed->highest_frames[index] = -1;
        if (!string_map_put(&check->scratch, &check->highest_frames, name, &packed->highest_frames[index])) {
            return false;
        }
    }
    return packed->highest_frames != NULL;
}

static bool check_ids_differ(SceneCheck *check) {
    DuplicateList duplicates = {0};
    return scene_find_duplicates(&check->scratch, &check->packed->scene, &duplicates, check->diagnostics) &&
           (duplicates.count == 0 || refuse(check, BAD_ID));
}

static bool check_id(const SceneCheck *check, int32_t id, int32_t least) {
    return (id >= least && id < check->packed->scene.next_id) || refuse(check, BAD_ID);
}

static bool check_placement(SceneCheck *check, const Placement *placement, size_t *use) {
    int32_t *highest_frame = string_map_get(&check->highest_frames, placement->type);
    if (!highest_frame) {
        return refuse(check, "places an object for which it has no use");
    }
    if (placement->frame > *highest_frame) {
        *highest_frame = placement->frame;
    }
    *use = (size_t)(highest_frame - check->packed->highest_frames);
    return true;
}

static bool check_placed(SceneCheck *check) {
    PlacedList placed = check->packed->placed;
    for (size_t index = 0; index < placed.count; index++) {
        if (!check_id(check, placed.items[index].id, index > 0 ? placed.items[index - 1].id + 1 : 1)) {
            return false;
        }
    }
    for (size_t index = 0; index < check->designs.count; index++) {
        SharedDesign *design = check->designs.items[index];
        if (!check_placement(check, &design->placement, &design->use)) {
            return false;
        }
    }
    return true;
}

static bool check_tiles(SceneCheck *check, const Tiles *tiles) {
    Size across = regions_across(tiles_grid(&check->packed->scene, tiles));
    size_t part_count = check->packed->tiles ? check->packed->tiles->part_count : 0;
    if (tiles->regions.count > 0 &&
        (tiles->first_part < 0 || (size_t)tiles->first_part + tiles->regions.count > part_count)) {
        return refuse(check, "names regions of tiles that the pack lacks");
    }
    int32_t previous = -1;
    for (size_t index = 0; index < tiles->regions.count; index++) {
        int32_t key = tiles->regions.items[index];
        if (key <= previous || key % REGION_KEY(0, 1) >= across.width ||
            key / REGION_KEY(0, 1) >= across.height) {
            return refuse(check, "has regions of tiles that are out of order or outside its grid");
        }
        previous = key;
    }
    check->region_count += tiles->regions.count;
    return true;
}

static bool check_layer(SceneCheck *check, const Layer *layer) {
    for (size_t index = 0; index < layer->tiles.count; index++) {
        if (!check_tiles(check, &layer->tiles.items[index])) {
            return false;
        }
    }
    for (size_t index = 0; index < layer->images.count; index++) {
        if (!layer->images.items[index].area) {
            return refuse(check, "has an image without an area");
        }
    }
    for (size_t index = 0; index < layer->objects.count; index++) {
        const Placement *placement = &layer->objects.items[index];
        if (!check_id(check, placement->id, 1) || !check_placement(check, placement, &(size_t){0})) {
            return false;
        }
    }
    return true;
}

static bool check_layers(SceneCheck *check) {
    const Scene *scene = &check->packed->scene;
    for (size_t index = 0; index < scene->layers.count; index++) {
        if (index > 0 && scene->layers.items[index].number <= scene->layers.items[index - 1].number) {
            return refuse(check, "has layers that are out of order");
        }
        if (!check_layer(check, &scene->layers.items[index])) {
            return false;
        }
    }
    size_t part_count = check->packed->tiles ? check->packed->tiles->part_count : 0;
    return check->region_count == part_count || refuse(check, "does not account for its regions of tiles");
}

static bool read_for_play(SceneCheck *check, Arena *arena) {
    PackedScene *packed = check->packed;
    PlacedCollector collector = {.scene = &packed->scene, .arena = arena, .scratch = &check->scratch};
    bool done = pack_read_record_taking(check->pack, packed->entry, arena, &scene_type, &packed->scene,
                                        placed_taker(&collector), check->diagnostics) &&
                placed_finish(&collector, &packed->placed, check->diagnostics);
    check->designs = collector.designs;
    placed_collector_free(&collector);
    return done;
}

static bool load(const Pack *pack, const PackEntry *entry, Arena *arena, PackedScene *scene, bool for_play,
                 const Diagnostics *diagnostics) {
    *scene = (PackedScene){.entry = entry, .tiles = pack_find(pack, ENTRY_TILES, entry->name)};
    SceneCheck check = {
        .pack = pack, .packed = scene, .diagnostics = diagnostics, .scratch = {.sink = diagnostics->sink}};
    bool done = for_play ? read_for_play(&check, arena)
                         : pack_read_record(pack, entry, arena, &scene_type, &scene->scene, diagnostics);
    done = done && check_against_manifest(&check) && index_uses(&check, arena) && check_ids_differ(&check) &&
           check_layers(&check) && check_placed(&check) &&
           needs_of_scene(pack, arena, &scene->scene, check.designs, &scene->needs);
    arena_free(&check.scratch);
    if (done && scene->needs.missing_file) {
        return pack_report_invalid(pack, entry, diagnostics, "names '%s', which the pack lacks",
                                   scene->needs.missing_file);
    }
    return done;
}

bool pack_load_scene(const Pack *pack, const PackEntry *entry, Arena *arena, PackedScene *scene,
                     const Diagnostics *diagnostics) {
    return load(pack, entry, arena, scene, false, diagnostics);
}

bool pack_load_scene_for_play(const Pack *pack, const PackEntry *entry, Arena *arena, PackedScene *scene,
                              const Diagnostics *diagnostics) {
    return load(pack, entry, arena, scene, true, diagnostics);
}

static bool check_tileset(const Pack *pack, const PackedScene *packed, const TilesetUse *use,
                          const Object *object, const Diagnostics *diagnostics) {
    if (!object->tileset) {
        return pack_report_invalid(pack, packed->entry, diagnostics,
                                   "takes '%s' for a tile set, which it is not", use->file.path);
    }
    int64_t end = (int64_t)use->first_cell + object->tileset->tile_count;
    for (size_t index = 0; index < packed->scene.tilesets.count; index++) {
        const TilesetUse *other = &packed->scene.tilesets.items[index];
        if (other != use && other->first_cell >= use->first_cell && other->first_cell < end) {
            return pack_report_invalid(pack, packed->entry, diagnostics, "has tile sets that overlap");
        }
    }
    return true;
}

bool pack_check_scene_objects(const Pack *pack, const PackedScene *scene, ObjectFinder *find, void *context,
                              const Diagnostics *diagnostics) {
    for (size_t index = 0; index < scene->scene.tilesets.count; index++) {
        const TilesetUse *use = &scene->scene.tilesets.items[index];
        const Object *object = find(context, use->file.path);
        if (object && !check_tileset(pack, scene, use, object, diagnostics)) {
            return false;
        }
    }
    for (size_t index = 0; index < scene->scene.uses.count; index++) {
        const char *file = scene->scene.uses.items[index].file.path;
        const Object *object = find(context, file);
        if (object && object->sprite && scene->highest_frames[index] >= object->sprite->frame_count) {
            return pack_report_invalid(pack, scene->entry, diagnostics, "shows a frame that '%s' lacks",
                                       file);
        }
    }
    return true;
}
