/* Dealing a map's layers out into a scene's.
 *
 * A scene's layer draws its tiles and images and then its objects, so a new one starts wherever the map draws
 * scenery over objects. Objects meet only what is on their own layer, so whatever draws nothing joins the
 * layer where the game is played, and solid tiles are copied, unseen, to each other layer that has actors. */
#include <math.h>

#include "base/limits.h"
#include "base/sort.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/convert/convert.h"

/* One of the map's layers on its way. */
typedef struct {
    const MapLayer *source;
    PlacedObjects objects;
    Tiles tiles;
    Tiles blocks; /* unseen and solid, where a solid layer's other tiles have shapes; it may have no rows */
    bool has_solid_tiles;
    size_t number; /* of the scene's layer, from 0 */
} Part;

typedef struct {
    Converter *converter;
    Part *parts;
    size_t count;
    const Part *main; /* the object layer where the game is played; NULL if there are no objects */
} Plan;

static int compare_cells(const void *first, const void *second) {
    const MapCell *one = first;
    const MapCell *other = second;
    return one->y != other->y ? one->y - other->y : one->x - other->x;
}

static void add_run(Arena *arena, TileRow *row, Cell cell, uint32_t count) {
    CellRun *last = row->runs.count > 0 ? &row->runs.items[row->runs.count - 1] : NULL;
    if (last == NULL || last->cell != cell) {
        last = LIST_PUSH(arena, &row->runs);
    }
    if (last != NULL) {
        *last = (CellRun){cell, last->count + count};
    }
}

static void fill_rows(Importer *importer, const MapLayer *source, Tiles *tiles) {
    MapCell *cells = source->cells.items;
    size_t ordered = 1;
    while (ordered < source->cells.count && compare_cells(&cells[ordered - 1], &cells[ordered]) < 0) {
        ordered++;
    }
    if (ordered < source->cells.count) {
        sort_stably(cells, source->cells.count, sizeof *cells, compare_cells);
    }
    TileRow *row = NULL;
    int32_t next_column = 0;
    for (size_t index = 0; index < source->cells.count; index++) {
        if (row == NULL || row->index != cells[index].y) {
            row = LIST_PUSH(importer->arena, &tiles->rows);
            if (row == NULL) {
                return;
            }
            *row = (TileRow){.origin = tiles->origin, .index = cells[index].y};
            next_column = 0;
        }
        if (cells[index].x < next_column) {
            importer_error(importer, &rule_import_invalid, source->span, NULL,
                           "the chunks of layer '%s' overlap", source->name);
            return;
        }
        if (cells[index].x > next_column) {
            add_run(importer->arena, row, 0, (uint32_t)(cells[index].x - next_column));
        }
        add_run(importer->arena, row, cells[index].cell, 1);
        next_column = cells[index].x + 1;
    }
}

/* NULL unless the tile collides by itself. */
static const MapTile *solid_tile(const Map *map, Cell cell) {
    int32_t number = (int32_t)(cell & CELL_NUMBER_MASK);
    size_t place = map->tilesets.count;
    while (place > 1 && map->tilesets.items[place - 1].first_cell > number) {
        place--;
    }
    const MapTilesetUse *use = &map->tilesets.items[place - 1];
    const MapTile *tile = map_tileset_find(use->tileset, number - use->first_cell);
    return tile != NULL && (tile->solid || tile->shapes.count > 0) ? tile : NULL;
}

static const char *claim_layer_name(Converter *converter, const char *name, const char *otherwise) {
    Arena *arena = converter->importer->arena;
    return claim_name(arena, &converter->layer_names, clean_name(arena, name, otherwise));
}

Appearance tidy_appearance(Appearance look) {
    look.offset = (Vector){tidy_number(look.offset.x), tidy_number(look.offset.y)};
    look.parallax = (Vector){round(look.parallax.x * 1e6) / 1e6, round(look.parallax.y * 1e6) / 1e6};
    look.opacity = round(look.opacity * 1e6) / 1e6;
    return look;
}

static void make_blocks(Converter *converter, Part *part) {
    Importer *importer = converter->importer;
    MapLayer plain = {.span = part->source->span, .name = part->source->name};
    for (size_t index = 0; index < part->source->cells.count; index++) {
        if (solid_tile(converter->map, part->source->cells.items[index].cell) == NULL) {
            map_add_cell(importer, &plain, part->source->cells.items[index]);
        }
    }
    part->blocks = part->tiles;
    part->blocks.solid = true;
    part->blocks.rows.items = NULL;
    part->blocks.rows.count = 0;
    fill_rows(importer, &plain, &part->blocks);
}

/* In a solid layer, a tile is a whole block unless it has a shape of its own. */
static void settle_collision(Converter *converter, Part *part) {
    const MapLayer *source = part->source;
    Tiles *tiles = &part->tiles;
    size_t solid_count = 0;
    bool any_shaped = false;
    for (size_t index = 0; index < source->cells.count; index++) {
        const MapTile *tile = solid_tile(converter->map, source->cells.items[index].cell);
        solid_count += tile != NULL;
        any_shaped = any_shaped || (tile != NULL && (tile->shapes.count > 0 || tile->one_way));
    }
    if (source->solid && any_shaped) {
        make_blocks(converter, part);
    }
    tiles->solid = source->solid && !any_shaped && solid_count < source->cells.count;
    bool scrolls_apart = tiles->appearance.parallax.x != 1 || tiles->appearance.parallax.y != 1;
    tiles->collide = solid_count == 0 || source->solid || (!source->scenery && !scrolls_apart);
    part->has_solid_tiles = tiles->collide && (solid_count > 0 || tiles->solid);
}

static void convert_tiles(Converter *converter, Part *part) {
    Importer *importer = converter->importer;
    const MapLayer *source = part->source;
    const Map *map = converter->map;
    Tiles *tiles = &part->tiles;
    record_set_defaults(&tiles_type, tiles);
    tiles->origin = importer_origin(importer, source->span);
    tiles->name = claim_layer_name(converter, source->name, "tiles");
    tiles->appearance = tidy_appearance(source->appearance);
    tiles->vars = properties_to_vars(importer, source->properties, false);
    if (source->cells.count == 0) {
        return;
    }
    if (source->block.width != map->block.width || source->block.height != map->block.height) {
        tiles->block = source->block;
    }
    tiles->draw_order = map->draw_order;
    fill_rows(importer, source, tiles);
    settle_collision(converter, part);
}

static bool has_objects(const Part *part) {
    return part->objects.placements.count > 0;
}

/* Layers with nothing in them stay as empty tiles, which keeps their vars. */
static bool needs_tiles(const Part *part) {
    const MapLayer *source = part->source;
    if (source->kind == LAYER_OBJECTS) {
        return source->objects.count == 0 && source->properties.count > 0;
    }
    return source->image == NULL;
}

static bool draws_scenery(const Part *part) {
    return part->source->appearance.visible && (part->source->image != NULL || part->source->cells.count > 0);
}

static bool is_livelier(const PlacedObjects *one, const PlacedObjects *other) {
    if (one->has_player != other->has_player) {
        return one->has_player;
    }
    if ((one->picture_count > 0) != (other->picture_count > 0) &&
        (one->actor_count > 0) == (other->actor_count > 0)) {
        return one->picture_count > 0;
    }
    return one->actor_count > 0 && other->actor_count == 0;
}

/* Returns how many layers the scene needs. */
static size_t number_parts(Plan *plan) {
    size_t number = 0;
    bool is_closed = false;
    for (Part *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (is_closed && draws_scenery(part) && number + 1 == TROG_MAX_LAYERS) {
            importer_warn(plan->converter->importer, &rule_import_changed, part->source->span,
                          "layer '%s' is drawn under some objects that it covers in the editor: a scene has "
                          "at most %d layers",
                          part->source->name, TROG_MAX_LAYERS);
        } else if (is_closed && draws_scenery(part)) {
            number++;
            is_closed = false;
        }
        part->number = number;
        is_closed = is_closed || part == plan->main || part->objects.picture_count > 0;
    }
    for (Part *part = plan->parts; part < plan->parts + plan->count && plan->main != NULL; part++) {
        bool is_unseen = has_objects(part) ? part->objects.picture_count == 0
                                           : part->has_solid_tiles && !draws_scenery(part);
        if (is_unseen) {
            part->number = plan->main->number;
        } else if (part->objects.actor_count > 0 && part->number != plan->main->number) {
            importer_warn(
                plan->converter->importer, &rule_import_changed, part->source->span,
                "the objects of '%s' will not meet those of '%s', because scenery is drawn between the two",
                part->source->name, plan->main->source->name);
        }
    }
    return number + 1;
}

static int32_t next_order(const Layer *layer) {
    return (int32_t)(layer->tiles.count + layer->images.count);
}

static void add_tiles(Arena *arena, Layer *layer, Tiles tiles) {
    tiles.appearance.order = next_order(layer);
    Tiles *added = LIST_PUSH(arena, &layer->tiles);
    if (added != NULL) {
        *added = tiles;
    }
}

static void add_image(Converter *converter, Layer *layer, const MapLayer *source) {
    LayerImage image = {.origin = importer_origin(converter->importer, source->span),
                        .name = claim_layer_name(converter, source->name, "image"),
                        .file = convert_image(converter, source->image),
                        .appearance = tidy_appearance(source->appearance),
                        .at = {tidy_number(source->at.x), tidy_number(source->at.y)},
                        .area = source->area,
                        .scale = source->scale,
                        .repeat_x = source->repeat_x,
                        .repeat_y = source->repeat_y,
                        .transparent = source->transparent};
    image.appearance.order = next_order(layer);
    LayerImage *added = LIST_PUSH(converter->importer->arena, &layer->images);
    if (added != NULL) {
        *added = image;
    }
}

static void add_collision_copy(Converter *converter, Layer *layer, Tiles tiles) {
    tiles.name =
        claim_layer_name(converter, property_member_name(converter->importer, tiles.name, "collision"), "");
    tiles.appearance.visible = false;
    tiles.vars = (VarList){0};
    add_tiles(converter->importer->arena, layer, tiles);
}

static void gather_objects(Arena *arena, PlacedObjects *all, const PlacedObjects *more) {
    list_append(arena, &all->placements, more->placements.items, more->placements.count, sizeof(Placement));
    list_append(arena, &all->pictures, more->pictures.items, more->pictures.count, sizeof(Box));
    list_append(arena, &all->shapes, more->shapes.items, more->shapes.count, sizeof(Shape));
    all->actor_count += more->actor_count;
    all->picture_count += more->picture_count;
}

static void fill_layer(const Plan *plan, size_t number, Layer *layer) {
    Converter *converter = plan->converter;
    Arena *arena = converter->importer->arena;
    PlacedObjects objects = {0};
    for (const Part *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (part->number != number) {
            continue;
        }
        if (needs_tiles(part)) {
            add_tiles(arena, layer, part->tiles);
        } else if (part->source->image != NULL) {
            add_image(converter, layer, part->source);
        }
        if (has_objects(part) && (layer->name == NULL || part == plan->main)) {
            layer->name = clean_name(arena, part->source->name, NULL);
        }
        gather_objects(arena, &objects, &part->objects);
    }
    bool is_played_on = objects.actor_count > 0 || (plan->main != NULL && plan->main->number == number);
    for (const Part *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (is_played_on && part->has_solid_tiles && part->number != number) {
            add_collision_copy(converter, layer, part->tiles);
        }
        if (part->blocks.rows.count > 0 && (is_played_on || part->number == number)) {
            add_collision_copy(converter, layer, part->blocks);
        }
    }
    if (objects.picture_count > 1 && !arena->failed) {
        keep_draw_order(converter, &objects);
    }
    layer->objects.items = objects.placements.items;
    layer->objects.count = objects.placements.count;
    layer->shapes = objects.shapes;
}

void convert_layers(Converter *converter) {
    Importer *importer = converter->importer;
    Plan plan = {.converter = converter, .count = converter->map->layers.count};
    plan.parts = plan.count > 0 ? arena_allocate(importer->arena, plan.count, sizeof(Part)) : NULL;
    for (size_t index = 0; index < plan.count && importer_going(importer); index++) {
        Part *part = &plan.parts[index];
        part->source = &converter->map->layers.items[index];
        convert_objects(converter, part->source, &part->objects);
        if (needs_tiles(part)) {
            convert_tiles(converter, part);
        }
        if (has_objects(part) && (plan.main == NULL || is_livelier(&part->objects, &plan.main->objects))) {
            plan.main = part;
        }
    }
    size_t layer_count = plan.count > 0 && importer_succeeded(importer) ? number_parts(&plan) : 0;
    for (size_t number = 0; number < layer_count && importer_going(importer); number++) {
        Layer *layer = LIST_PUSH(importer->arena, &converter->scene->layers);
        if (layer != NULL) {
            layer->origin = importer_origin(importer, converter->map->span);
            layer->number = (int32_t)number + 1;
            fill_layer(&plan, number, layer);
        }
    }
}
