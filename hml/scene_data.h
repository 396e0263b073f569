/* The design-time data of one running scene, read from the pack when first asked for and shared with other
 * scenes. It is read-only; only the tiles take changes, which are kept apart. Call from the stepping thread.
 *
 * A failure to load is reported and ends play (see hml_failed), unless the host lets the object be skipped.
 * What these functions return never depends on timing. */
#ifndef HML_SCENE_DATA_H
#define HML_SCENE_DATA_H

#include "formats/media/image.h"
#include "formats/pack/pack.h"
#include "formats/pack/placed.h"

typedef struct SceneData SceneData;

/* These live as long as the scene. */
const Scene *scene_data_scene(const SceneData *data); /* its layers have no `objects` */
PlacedList scene_data_placed(const SceneData *data);
const Object *scene_data_object(SceneData *data, const char *file); /* NULL: skipped, or play has failed */
bool scene_data_has_file(const SceneData *data, EntryKind kind, const char *file); /* whether it is packed */
bool scene_data_has_script(const SceneData *data, const char *file);
bool scene_data_script(SceneData *data, const char *file, Bytes *source);
/* Differs from one build of the level to another. */
uint32_t scene_data_build(const SceneData *data);

/* Valid until the next hml_step. `transparent` may be NULL. */
const Image *scene_data_image(SceneData *data, const char *file, const Colour *transparent);

/* The cells of one `tiles` block. Any cell can be read at any time; regions come and go unseen. */
typedef struct TileMap TileMap;

TileMap *scene_data_tiles(SceneData *data, const Tiles *tiles);
/* Its grid, in cells: the scene's, unless the tiles have a block size of their own. */
Size tile_map_size(const TileMap *map);
Cell tile_map_get(TileMap *map, int32_t column, int32_t row); /* 0 outside the grid */
/* REGION_CELLS cells, or NULL if the region is empty. Valid until the next hml_step or tile_map_set. */
const Cell *tile_map_region(TileMap *map, int32_t region_x, int32_t region_y);
/* The place must be inside the grid. */
bool tile_map_set(TileMap *map, int32_t column, int32_t row, Cell cell);

/* Makes every cell of the scene as it is in the pack. */
void scene_data_undo_tiles(SceneData *data);

/* The cells that have changed, numbered in order from 0, for whatever caches something about them. */
typedef struct {
    const Tiles *tiles;
    int32_t column;
    int32_t row;
} TileChange;

uint64_t scene_data_tile_change_count(const SceneData *data);
/* NULL if it is too long ago, or stands for many: then any cell may have changed. */
const TileChange *scene_data_tile_change(const SceneData *data, uint64_t number);

typedef void TileChangeVisitor(void *context, int32_t column, int32_t row, Cell cell);

/* Visits the cells that were set, in an order that depends on their places alone. */
void tile_map_visit_changes(const TileMap *map, TileChangeVisitor *visit, void *context);

/* Says which cells are in view, so that the regions around them are prefetched and kept. */
void scene_data_focus(SceneData *data, Box cells);

#endif
