/* An import from end to end: read the maps, find each a level, convert it, and add its files to the output.
 */
#include "trogc/import/import.h"

#include "base/platform/os.h"
#include "formats/schema/grid.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/project_levels.h"
#include "trogc/import/project_store.h"
#include "trogc/import/read.h"

#define PLATFORM_GRAVITY 900

/* A map has no hero yet, and may be larger than the screen. */
static const char look_around_script[] =
    "-- For looking at imported maps: the arrow keys move the camera, and `action` goes to the next scene.\n"
    "-- Take it out of a scene once the game does these things itself.\n"
    "local SPEED = 300\n"
    "\n"
    "local function axis(less, more)\n"
    "    return (more and 1 or 0) - (less and 1 or 0)\n"
    "end\n"
    "\n"
    "local look_around = {}\n"
    "\n"
    "function look_around.update(self, dt)\n"
    "    camera.x = camera.x + axis(input.down(\"left\"), input.down(\"right\")) * SPEED * dt\n"
    "    camera.y = camera.y + axis(input.down(\"up\"), input.down(\"down\")) * SPEED * dt\n"
    "    if self.next_scene and input.pressed(\"action\") then\n"
    "        game.go(self.next_scene, self.next_level)\n"
    "    end\n"
    "end\n"
    "\n"
    "return look_around\n";

typedef struct {
    Output *output;
    const ImportOptions *options;
    ImportProject project;
    ProjectStore store;
    StringMap scene_files;
    const char *script_path; /* NULL if the project has no script to look around with */
} Import;

static void offer_script(Import *import, size_t scene_count) {
    const char *path = output_path(import->output, "Scripts", "look_around", "lua");
    Bytes script = bytes_of_text(look_around_script);
    Bytes there;
    if (path == NULL) {
        return;
    }
    if (output_contents(import->output, path, &there)) {
        import->script_path = bytes_equal(there, script) ? path : NULL;
    } else if ((import->project.is_new || scene_count > 1) &&
               output_add(import->output, path, script) != NULL) {
        import->script_path = path;
    }
}

static void start_scene(const Import *import, const Map *map, const SceneSlot *slot, Scene *scene) {
    record_set_defaults(&scene_type, scene);
    scene->id = slot->id;
    scene->name = slot->name;
    bool is_square = orientation_is_square(map->orientation);
    scene->orientation = is_square ? ORIENTATION_TOP_DOWN : map->orientation;
    if (import->options->is_platform && !map->isometric) {
        scene->orientation = is_square ? ORIENTATION_PLATFORM : map->orientation;
        scene->gravity.y = PLATFORM_GRAVITY;
    }
    Script *script =
        import->script_path != NULL ? LIST_PUSH(import->output->importer->arena, &scene->scripts) : NULL;
    if (script != NULL) {
        script->file.path = import->script_path;
    }
}

static const SceneSlot *place_map(Import *import, const Map *map) {
    Arena *arena = import->output->importer->arena;
    const char *name = claim_name(arena, &import->scene_files, portable_name(arena, map->name, "Map"));
    const char *path = output_path(import->output, "Scenes", name, "TSF");
    return path != NULL ? import_project_place(&import->project, map, path) : NULL;
}

/* Tells the script where `action` leads. A property of the map with the same name wins. */
static void lead_on(Importer *importer, Map *map, const SceneSlot *next) {
    VarList own = map->properties;
    map->properties = (VarList){0};
    properties_add_text(importer, &map->properties, "next_scene", next->name, map->span);
    properties_add_text(importer, &map->properties, "next_level", next->level->name, map->span);
    properties_append(importer, &map->properties, own);
}

/* A project without fonts would warn of these in every build. */
static void drop_caption_fonts(Importer *importer, Scene *scene) {
    StringMap reported = {0};
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->objects.count; index++) {
            Caption *caption = layer->objects.items[index].caption;
            if (caption == NULL || caption->font == NULL) {
                continue;
            }
            if (string_map_get(&reported, caption->font) == NULL) {
                string_map_put(importer->arena, &reported, caption->font, caption);
                importer_warn(importer, &rule_import_changed, record_span(caption->origin, "font"),
                              "text in the font '%s' gets the default font; declare a `font` of that name in "
                              "the project file and import the map again",
                              caption->font);
            }
            caption->font = NULL;
        }
    }
}

static void import_map(Import *import, const Map *map, const SceneSlot *slot) {
    Output *output = import->output;
    Importer *importer = output->importer;
    TextDocument *document = text_new_document(importer->arena, FILE_SCENE);
    Scene scene;
    StringMap taken_uses = {0};
    start_scene(import, map, slot, &scene);
    import->store.is_repeat = os_exists(slot->path);
    if (document == NULL || !convert_map(importer, map, &import->store.store, &taken_uses, &scene) ||
        !record_relate_paths(importer, &scene_type, &scene, slot->path)) {
        return;
    }
    if (text_find(import->project.document->root, "font", NULL) == NULL) {
        drop_caption_fonts(importer, &scene);
    }
    text_add_comment(document, document->root, import_comment(importer, map->span));
    record_write(document, document->root, &scene_type, &scene);
    output_add(output, slot->path, output_text(output, document, slot->path));
}

static bool read_maps(Importer *importer, const ImportOptions *options, MapList *maps) {
    const char *path = os_absolute_path(importer->arena, options->map_path);
    Node *root = node_load(importer, path != NULL ? path : options->map_path, (Span){0});
    if (!maps_read(importer, root, (MapChoice){0}, maps)) {
        return false;
    }
    for (size_t index = 0; index < maps->count && options->scene_name != NULL; index++) {
        Map *map = &maps->items[index];
        map->name = maps->count == 1 ? options->scene_name
                                     : arena_format(importer->arena, "%s_%s", options->scene_name, map->name);
    }
    return importer_succeeded(importer);
}

bool import_prepare(Output *output, const ImportOptions *options, ImportSummary *summary) {
    Importer *importer = output->importer;
    Import import = {.output = output, .options = options, .store = project_store_make(output)};
    MapList maps = {0};
    /* The project comes first, because its edition says which warnings the maps can get. */
    if (!import_project_open(&import.project, output) || !read_maps(importer, options, &maps)) {
        return false;
    }
    offer_script(&import, maps.count);
    const SceneSlot **slots = arena_allocate(importer->arena, maps.count, sizeof *slots);
    for (size_t index = 0; index < maps.count; index++) {
        const SceneSlot *slot = place_map(&import, &maps.items[index]);
        if (slots == NULL || slot == NULL) {
            return false;
        }
        slots[index] = slot;
    }
    for (size_t index = 0; index < maps.count && importer_succeeded(importer); index++) {
        if (maps.count > 1 && import.script_path != NULL) {
            lead_on(importer, &maps.items[index], slots[(index + 1) % maps.count]);
        }
        import_map(&import, &maps.items[index], slots[index]);
    }
    *summary = (ImportSummary){maps.count, import.project.name,
                               import_project_level_number(&import.project, slots[0]->level), slots[0]->name,
                               slots[0]->id};
    import_project_finish(&import.project);
    return importer_succeeded(importer);
}
