/* The fields of a tile set's terrains. */
#include "formats/components/sheet.h"
#include "formats/fields/checks.h"
#include "formats/rules/text.h"
#include "formats/schema/tileset.h"

#define MOST_MATERIALS 255
#define MARKS RANGE(0, MOST_MATERIALS), .step = 1

static bool check_marks(const RecordCheck *check, Origin origin, const char *key, IntegerList marks,
                        size_t material_count) {
    if (marks.count != 0 && marks.count != 4) {
        return diagnose(check->diagnostics, &rule_value_count, record_span(origin, key),
                        "'%s' takes 4 values, but has %zu", key, marks.count);
    }
    for (size_t index = 0; index < marks.count; index++) {
        if ((size_t)marks.items[index] > material_count) {
            return diagnose(check->diagnostics, &rule_out_of_range, record_span(origin, key),
                            "there is no material %d: this terrain has %zu", marks.items[index],
                            material_count);
        }
    }
    return true;
}

static bool check_terrain(const RecordCheck *check, void *record) {
    const Terrain *terrain = record;
    size_t material_count = terrain->materials.count > 0 ? terrain->materials.count : 1;
    bool is_sound = true;
    for (size_t index = 0; index < terrain->tiles.count; index++) {
        const TerrainTile *tile = &terrain->tiles.items[index];
        is_sound &= check_marks(check, tile->origin, "corners", tile->corners, material_count);
        is_sound &= check_marks(check, tile->origin, "edges", tile->edges, material_count);
    }
    return is_sound;
}

static const Field terrain_tile_fields[] = {
    {FIELD(TerrainTile, index, 1, "index", FIELD_INTEGER), .flags = NAME_LABEL, FRAME_NUMBER,
     .help = "Counted from 0 along the rows."},
    {FIELD(TerrainTile, corners, 2, "corners", FIELD_INTEGERS), MARKS,
     .help = "The material, from 1, or 0 for none: top-left, top-right, bottom-left, bottom-right."},
    {FIELD(TerrainTile, edges, 3, "edges", FIELD_INTEGERS), MARKS,
     .help = "The same for the top, right, bottom and left edges."},
    {FIELD(TerrainTile, weight, 4, "weight", FIELD_NUMBER), RANGE(0, 1000000), .step = 0.1, .initial = {1},
     .help = "How often it is picked among tiles with the same marks."},
};

const RecordType terrain_tile_type = {RECORD_TYPE(TerrainTile, "terrain_tile", terrain_tile_fields),
                                      .help = "What lies at the corners and edges of one tile."};

static const Field terrain_fields[] = {
    {FIELD(Terrain, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "Its name in the editor."},
    {FIELD(Terrain, materials, 2, "materials", FIELD_STRINGS),
     .help = "Their names, if it has several, such as sand and water."},
    {FIELD(Terrain, flip_x, 3, "flip_x", FIELD_BOOLEAN), .help = "The brush may mirror its tiles."},
    {FIELD(Terrain, flip_y, 4, "flip_y", FIELD_BOOLEAN), .help = "The brush may turn them upside down."},
    {FIELD(Terrain, rotate, 5, "rotate", FIELD_BOOLEAN), .help = "The brush may turn them by right angles."},
    {FIELD(Terrain, tiles, 6, "tile", FIELD_RECORDS), .record = &terrain_tile_type,
     .help = "The tiles that the brush picks from."},
};

const RecordType terrain_type = {RECORD_TYPE(Terrain, "terrain", terrain_fields), .check = check_terrain,
                                 .help = "Tiles that fit together at their corners or edges."};
