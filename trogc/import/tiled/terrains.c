/* Tiled's Wang sets, and the terrains that came before them. They only serve a brush, so one that cannot be
 * read is left out with a warning, and the map is imported all the same. */
#include <string.h>

#include "base/int_map.h"
#include "base/number.h"
#include "base/strings.h"
#include "trogc/import/common/names.h"
#include "trogc/import/tiled/tiled.h"

#define MOST_MATERIALS 255
#define MOST_WEIGHT 1000000
/* A Wang id goes clockwise from the top edge. */
#define WANG_MARKS 8

typedef struct {
    Importer *importer;
    MapTileset *set;
    Node *set_node;
    IntMap described; /* the set's own node of each tile, by its index plus one */
    StringMap names;
} TerrainReader;

static double number_in(const Node *node, double otherwise) {
    double number = otherwise;
    if (node != NULL && node->kind == NODE_STRING) {
        return number_parse(node->text, strlen(node->text), &number) ? number : otherwise;
    }
    if (node != NULL && (node->kind == NODE_INTEGER || node->kind == NODE_BOOLEAN)) {
        return (double)node->integer;
    }
    return node != NULL && node->kind == NODE_NUMBER ? node->number : otherwise;
}

/* -1 if it is none. */
static int32_t index_in(const Node *node) {
    double number = number_in(node, -1);
    return number >= 0 && number < INT32_MAX ? (int32_t)number : -1;
}

static const char *name_in(Importer *importer, Node *node, const char *otherwise) {
    const Node *name = node_get(node, "name");
    return clean_name(importer->arena, name != NULL && name->kind == NODE_STRING ? name->text : "",
                      otherwise);
}

/* An array, or numbers with commas between. Where old terrains have none, there is -1 or nothing. */
static bool read_marks(Arena *arena, const Node *node, int32_t *marks, size_t count) {
    size_t found = 0;
    char *rest = node != NULL && node->kind == NODE_STRING ? arena_string(arena, node->text) : NULL;
    for (char *word = NULL; found <= count && rest != NULL && (word = string_split(&rest, ",")); found++) {
        marks[found % count] = index_in(&(Node){.kind = NODE_STRING, .text = word});
    }
    for (const Node *item = node != NULL ? node->first : NULL; item != NULL; item = item->next) {
        marks[found++ % count] = index_in(item);
    }
    return found == count;
}

static int32_t id_of_tile(Node *tile) {
    bool is_keyed = !tile->is_xml && tile->key != NULL;
    return index_in(is_keyed ? &(Node){.kind = NODE_STRING, .text = tile->key} : node_get(tile, "id"));
}

static IntegerList four_marks(Arena *arena, const int32_t *marks, const int *places) {
    IntegerList list = {0};
    for (size_t index = 0; index < 4; index++) {
        LIST_ADD(arena, &list, marks[places[index]]);
    }
    return list;
}

static bool has_any(IntegerList marks) {
    for (size_t index = 0; index < marks.count; index++) {
        if (marks.items[index] != 0) {
            return true;
        }
    }
    return false;
}

/* Tiled keeps the marks of tiles that a sheet has lost, and passes over them. */
static void add_tile(TerrainReader *reader, Terrain *terrain, TerrainTile tile, IntMap *seen) {
    if (tile.index < 0 || map_tileset_picture(reader->set, tile.index).image == NULL ||
        int_map_get(seen, (uint64_t)tile.index + 1) != NULL) {
        return;
    }
    double weight =
        number_in(node_get(int_map_get(&reader->described, (uint64_t)tile.index + 1), "probability"), 1);
    tile.weight = weight >= 0 && weight <= MOST_WEIGHT ? weight : 1;
    if (!int_map_put(seen, (uint64_t)tile.index + 1, terrain)) {
        importer_fail(reader->importer);
    }
    LIST_ADD(reader->importer->arena, &terrain->tiles, tile);
}

static bool marks_fit(const int32_t *marks, size_t count, const Terrain *terrain) {
    for (size_t index = 0; index < count; index++) {
        if (marks[index] < 0 || (size_t)marks[index] > terrain->materials.count) {
            return false;
        }
    }
    return true;
}

static Terrain begin_terrain(TerrainReader *reader, const char *name, Node *first_material) {
    Importer *importer = reader->importer;
    Node *allowed = node_get(reader->set_node, "transformations");
    Terrain terrain = {.name = name,
                       .flip_x = number_in(node_get(allowed, "hflip"), 0) != 0,
                       .flip_y = number_in(node_get(allowed, "vflip"), 0) != 0,
                       .rotate = number_in(node_get(allowed, "rotate"), 0) != 0};
    for (Node *material = first_material; material != NULL; material = node_next(material)) {
        const char *number = arena_format(importer->arena, "%zu", terrain.materials.count + 1);
        string_list_push(importer->arena, &terrain.materials, name_in(importer, material, number));
    }
    return terrain;
}

static void finish_terrain(TerrainReader *reader, Terrain terrain, const Node *node, bool is_sound) {
    Importer *importer = reader->importer;
    if (!is_sound || terrain.materials.count > MOST_MATERIALS) {
        importer_warn(
            importer, &rule_import_dropped, node->span,
            "the terrain '%s' of '%s' is left out: its marks cannot be read. Save the set with Tiled "
            "1.5 or later",
            terrain.name, reader->set->name);
        return;
    }
    bool has_corners = false;
    bool has_edges = false;
    for (size_t index = 0; index < terrain.tiles.count; index++) {
        has_corners |= has_any(terrain.tiles.items[index].corners);
        has_edges |= has_any(terrain.tiles.items[index].edges);
    }
    for (size_t index = 0; index < terrain.tiles.count; index++) {
        terrain.tiles.items[index].corners.count *= has_corners;
        terrain.tiles.items[index].edges.count *= has_edges;
    }
    if (terrain.tiles.count > 0) {
        terrain.name = claim_name(importer->arena, &reader->names, terrain.name);
        LIST_ADD(importer->arena, &reader->set->terrains, terrain);
    }
}

static void read_wang_set(TerrainReader *reader, Node *node) {
    static const int corners[] = {7, 1, 5, 3};
    static const int edges[] = {0, 2, 4, 6};
    Arena *arena = reader->importer->arena;
    Terrain terrain = begin_terrain(reader, name_in(reader->importer, node, "Terrain"),
                                    node_first(node, "colors", "wangcolor"));
    IntMap seen = {0};
    bool is_sound = true;
    for (Node *item = node_first(node, "wangtiles", "wangtile"); item != NULL && is_sound;
         item = node_next(item)) {
        int32_t marks[WANG_MARKS] = {0};
        is_sound = read_marks(arena, node_get(item, "wangid"), marks, WANG_MARKS) &&
                   marks_fit(marks, WANG_MARKS, &terrain);
        add_tile(reader, &terrain,
                 (TerrainTile){.index = index_in(node_get(item, "tileid")),
                               .corners = four_marks(arena, marks, corners),
                               .edges = four_marks(arena, marks, edges)},
                 &seen);
    }
    int_map_free(&seen);
    finish_terrain(reader, terrain, node, is_sound);
}

static void read_old_terrains(TerrainReader *reader, Node *first) {
    static const int corners[] = {0, 1, 2, 3};
    Arena *arena = reader->importer->arena;
    Terrain terrain = begin_terrain(reader, "Terrains", first);
    IntMap seen = {0};
    bool is_sound = true;
    for (Node *tile = node_first(reader->set_node, "tiles", "tile"); tile != NULL; tile = node_next(tile)) {
        int32_t marks[4] = {0};
        const Node *written = node_get(tile, "terrain");
        if (written != NULL) {
            is_sound &= read_marks(arena, written, marks, 4);
            for (size_t index = 0; index < 4; index++) {
                marks[index]++;
            }
            is_sound &= marks_fit(marks, 4, &terrain);
            add_tile(reader, &terrain,
                     (TerrainTile){.index = id_of_tile(tile), .corners = four_marks(arena, marks, corners)},
                     &seen);
        }
    }
    int_map_free(&seen);
    finish_terrain(reader, terrain, first, is_sound);
}

static Node *first_within(Node *node, const char *json_key, const char *xml_list, const char *xml_name) {
    return node_first(node->is_xml ? node_get(node, xml_list) : node, json_key, xml_name);
}

/* What else they hold, such as each material's colour, only marks them in Tiled's own window. */
static void mark_read(Node *node) {
    for (Node *child = node != NULL ? node->first : NULL; child != NULL; child = child->next) {
        child->was_read = true;
        mark_read(child);
    }
}

void tiled_read_terrains(Importer *importer, Node *node, MapTileset *set) {
    static const char *const keys[] = {"wangsets", "terrains", "terraintypes", "transformations"};
    TerrainReader reader = {.importer = importer, .set = set, .set_node = node};
    Node *wang_set = first_within(node, "wangsets", "wangsets", "wangset");
    Node *old_terrain = first_within(node, "terrains", "terraintypes", "terrain");
    Node *tile = wang_set != NULL || old_terrain != NULL ? node_first(node, "tiles", "tile") : NULL;
    for (; tile != NULL; tile = node_next(tile)) {
        if (id_of_tile(tile) >= 0 && !int_map_put(&reader.described, (uint64_t)id_of_tile(tile) + 1, tile)) {
            importer_fail(importer);
        }
    }
    for (; wang_set != NULL; wang_set = node_next(wang_set)) {
        read_wang_set(&reader, wang_set);
    }
    if (old_terrain != NULL) {
        read_old_terrains(&reader, old_terrain);
    }
    for (size_t index = 0; index < sizeof keys / sizeof *keys; index++) {
        mark_read(node_get(node, keys[index]));
    }
    int_map_free(&reader.described);
}
