/* Telling which reader a file needs. */
#include "trogc/import/read.h"

#include "trogc/import/ldtk/ldtk.h"
#include "trogc/import/tiled/tiled.h"

static bool read_tiled_map(Importer *importer, Node *root, MapChoice choice, MapList *maps) {
    if (choice.level != NULL) {
        return importer_error(importer, &rule_map_unknown_level, choice.span, "remove `map_level`",
                              "a Tiled map has no levels to choose from");
    }
    Map *map = LIST_PUSH(importer->arena, maps);
    return map != NULL && tiled_read_map(importer, root, map);
}

static bool report_wrong_file(Importer *importer, Node *root) {
    const char *hint = "name a Tiled map (.tmx, .tmj), a Tiled world (.world) or an LDtk project (.ldtk)";
    const char *found = "not a map";
    if (tiled_is(root, "tileset")) {
        found = "a tile set, not a map";
        hint = "import a map that uses it, and the tile set comes along";
    } else if (tiled_is(root, "template")) {
        found = "an object template, not a map";
        hint = "import a map that uses it";
    } else if (node_get(root, "layerInstances") != NULL) {
        found = "one level of an LDtk project";
        hint = "name the project's .ldtk file";
    }
    return importer_error(importer, &rule_import_wrong_file, root->span, hint, "this is %s", found);
}

bool maps_read(Importer *importer, Node *root, MapChoice choice, MapList *maps) {
    if (root == NULL) {
        return false;
    }
    if (node_get(root, "defs") != NULL && !root->is_xml) {
        ldtk_read_project(importer, root, choice, maps);
    } else if (tiled_is(root, "map")) {
        read_tiled_map(importer, root, choice, maps);
    } else if (!tiled_is(root, "world")) {
        report_wrong_file(importer, root);
    } else if (choice.only_one) {
        importer_error(importer, &rule_import_wrong_file, choice.span, "give each of its maps a scene",
                       "this is a Tiled world, and a scene takes one map");
    } else {
        tiled_read_world(importer, root, maps);
    }
    return importer_succeeded(importer);
}
