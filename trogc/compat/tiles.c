/* Comparing the tiles of a scene. Saves hold only the cells that scripts have set. */
#include "base/strings.h"
#include "formats/pack/region.h"
#include "formats/rules/compat.h"
#include "trogc/compat/comparison.h"

static const Tiles *find_tiles(const Scene *scene, const char *name, int32_t *layer_number) {
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            if (string_equal(layer->tiles.items[index].name, name)) {
                *layer_number = layer->number;
                return &layer->tiles.items[index];
            }
        }
    }
    return NULL;
}

static bool is_smaller(Size now, Size before) {
    return now.width < before.width || now.height < before.height;
}

static void compare_map(Comparison *comparison, SceneSide old, SceneSide new, const Tiles *tiles,
                        int32_t layer) {
    Arena *arena = comparison->arena;
    const Tiles *now = find_tiles(new.scene, tiles->name, &layer);
    if (now && !is_smaller(tiles_grid(new.scene, now), tiles_grid(old.scene, tiles))) {
        return;
    }
    report_loss(
        comparison,
        (Loss){&rule_lost_tiles, arena_format(arena, "%s: %s", old.file, tiles->name),
               line_of_layer(comparison, new.file, layer, tiles->name),
               now ? "keep the scene's grid and the blocks' size" : "keep that name for the `tiles` block"},
        arena_format(arena, "cells that scripts have set in the tiles '%s' would be lost, as they are %s",
                     tiles->name, now ? "smaller" : "gone"));
}

/* A tile is known by its column and row on a sheet, and otherwise by its number. */
static bool has_fewer_tiles(const Tileset *now, const Tileset *before) {
    if (!now->image.path || !before->image.path || now->columns <= 0 || before->columns <= 0) {
        return now->tile_count < before->tile_count;
    }
    return is_smaller((Size){now->columns, now->tile_count / now->columns},
                      (Size){before->columns, before->tile_count / before->columns});
}

static void compare_tileset(Comparison *comparison, SceneSide old, SceneSide new, const char *file) {
    Arena *arena = comparison->arena;
    const Object *before = build_object(comparison, old.build, file);
    if (!before || !before->tileset) {
        return;
    }
    const char *smaller = NULL;
    for (size_t index = 0; index < new.scene->tilesets.count; index++) {
        const char *new_file = new.scene->tilesets.items[index].file.path;
        const Object *now = build_object(comparison, new.build, new_file);
        if (now && now->tileset && type_has_become(before, file, now, new_file)) {
            if (!has_fewer_tiles(now->tileset, before->tileset)) {
                return;
            }
            smaller = new_file;
        }
    }
    Loss loss = {&rule_lost_tiles, arena_format(arena, "%s: %s", old.file, file),
                 line_of_key(comparison, smaller ? smaller : new.file, "tileset", NULL),
                 smaller ? "keep its columns and rows, and add new tiles to the right or below"
                         : arena_format(arena, "keep it, or give the set that replaces it: was = \"%s\"",
                                        before->name)};
    report_loss(comparison, loss,
                arena_format(arena,
                             "cells that scripts have set to tiles of '%s' would be lost, as the set is %s",
                             before->name, smaller ? "smaller" : "gone from the scene"));
}

void compare_tiles(Comparison *comparison, SceneSide old, SceneSide new) {
    bool any = false;
    for (size_t number = 0; number < old.scene->layers.count; number++) {
        const Layer *layer = &old.scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            const Tiles *tiles = &layer->tiles.items[index];
            if (tiles->name &&
                (old.build->sets_any_tiles || string_map_get(&old.build->set_tiles, tiles->name))) {
                compare_map(comparison, old, new, tiles, layer->number);
                any = true;
            }
        }
    }
    for (size_t index = 0; any && index < old.scene->tilesets.count; index++) {
        compare_tileset(comparison, old, new, old.scene->tilesets.items[index].file.path);
    }
}
