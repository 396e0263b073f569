/* Opening and closing a stage, and reporting what goes wrong in it. */
#include "runtime/script/stage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/rules/play.h"
#include "runtime/script/api.h"

static void print_line(void *context, Bytes line) {
    const GameOptions *options = &((Stage *)context)->game->options;
    if (options->print) {
        options->print(options->context, line);
    }
}

static SandboxPlace current_place(void *context) {
    const Stage *stage = context;
    return (SandboxPlace){stage->current, stage->running_task};
}

static void return_to_place(void *context, SandboxPlace place) {
    Stage *stage = context;
    stage->current = place.subject;
    stage->running_task = place.task;
    stage->blame = (Blame){0};
}

static int compare_tilesets(const void *first, const void *second) {
    int32_t one = ((const WorldTileset *)first)->first_cell;
    int32_t other = ((const WorldTileset *)second)->first_cell;
    return (one > other) - (one < other);
}

static bool add_tileset(Stage *stage, int32_t first_cell, const Tileset *tileset) {
    WorldTileset *set = LIST_PUSH(&stage->arena, &stage->world.tilesets);
    const Tile **tiles = arena_allocate(&stage->arena, (size_t)tileset->tile_count, sizeof *tiles);
    if (stage->arena.failed) {
        return false;
    }
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        if (tile->index >= 0 && tile->index < tileset->tile_count) {
            tiles[tile->index] = tile;
        }
    }
    *set = (WorldTileset){first_cell, tileset, tiles};
    return true;
}

static bool open_tiles(Stage *stage) {
    World *world = &stage->world;
    for (size_t index = 0; index < world->scene->tilesets.count; index++) {
        const TilesetUse *use = &world->scene->tilesets.items[index];
        const Object *object = scene_data_object(world->data, use->file.path);
        if (object && object->tileset && !add_tileset(stage, use->first_cell, object->tileset)) {
            return false;
        }
    }
    if (world->tilesets.count > 1) {
        qsort(world->tilesets.items, world->tilesets.count, sizeof(WorldTileset), compare_tilesets);
    }
    for (size_t number = 0; number < world->scene->layers.count; number++) {
        const Layer *layer = &world->scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            Tiles *tiles = &layer->tiles.items[index];
            if (tiles->name && !string_map_get(&stage->tiles, tiles->name) &&
                !string_map_put(&stage->arena, &stage->tiles, tiles->name, tiles)) {
                return false;
            }
        }
    }
    return !hml_failed(stage->game->hml);
}

void stage_visit_tiles(lua_State *lua, TilesVisitor *visit, void *context) {
    Stage *stage = stage_of(lua);
    const Scene *scene = stage->world.scene;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            const Tiles *tiles = &layer->tiles.items[index];
            if (!tiles->name || string_map_get(&stage->tiles, tiles->name) != tiles) {
                continue;
            }
            const TileMap *map = scene_data_tiles(stage->world.data, tiles);
            if (!map) {
                stage_abort(lua);
            }
            visit(context, tiles->name, map);
        }
    }
}

static int open_api(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (int kept = 0; kept < KEPT_COUNT; kept++) {
        lua_newtable(lua);
        stage->kept[kept] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    sandbox_push_weak_table(lua, "k");
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_REMAINS]);
    lua_pushglobaltable(lua);
    api_set_functions(lua, (const luaL_Reg[]){{"require", script_require}, {NULL, NULL}});
    motion_open(lua);
    api_open_objects(lua);
    api_open_scene(lua);
    api_open_game(lua);
    api_open_input(lua);
    api_open_camera(lua);
    api_open_gfx(lua);
    return 0;
}

Stage *stage_open(Game *game, SceneData *data, uint32_t state_id) {
    Stage *stage = memory_allocate_zeroed(1, sizeof *stage);
    if (!stage) {
        diagnose_out_of_memory(&game->options.diagnostics);
        return NULL;
    }
    const Manifest *manifest = hml_manifest(game->hml);
    const Scene *scene = scene_data_scene(data);
    stage->world =
        (World){.data = data, .scene = scene, .camera.zoom = 1, .screen = manifest->project->screen};
    stage->game = game;
    stage->state_id = state_id;
    stage->diagnostics = game->options.diagnostics;
    stage->diagnostics.level = hml_state_at(game->hml, 0)->name;
    stage->diagnostics.scene = scene->name;
    stage->arena.sink = stage->diagnostics.sink;
    stage->scratch.sink = stage->diagnostics.sink;
    stage->beneath = game->top_stage;
    game->top_stage = stage;

    SandboxOptions options = {.random = &game->random,
                              .print = print_line,
                              .current_place = current_place,
                              .return_to_place = return_to_place,
                              .before_raw_use = hiding_reveal_value,
                              .set_metatable = classes_set_metatable,
                              .context = stage};
    stage->physics = open_tiles(stage) ? physics_open(&stage->world, &stage->diagnostics) : NULL;
    stage->sandbox = stage->physics ? sandbox_open(&options, &stage->diagnostics) : NULL;
    if (!stage->sandbox || !stage_run(stage, open_api, NULL)) {
        stage_close(stage);
        return NULL;
    }
    return stage;
}

void stage_close(Stage *stage) {
    if (!stage) {
        return;
    }
    stage->game->top_stage = stage->beneath;
    if (stage->game->vars_holder == stage) {
        stage->game->vars_holder = NULL;
    }
    physics_close(stage->physics);
    sight_close(stage->sight);
    sandbox_close(stage->sandbox);
    memory_free(stage->world.entities);
    memory_free(stage->bodies.items);
    memory_free(stage->drifters.items);
    memory_free(stage->leaving.items);
    memory_free(stage->noted.items);
    memory_free(stage->tasks);
    buffer_free(&stage->overlay);
    buffer_free(&stage->text);
    arena_free(&stage->scratch);
    arena_free(&stage->arena);
    memory_free(stage);
}

Arena *stage_scratch(Stage *stage) {
    arena_free(&stage->scratch);
    return &stage->scratch;
}

/* A line of a script without its indentation. Lua knows no columns. */
static Span span_of_line(Stage *stage, SourceFile *file, int line) {
    Span span = {.file = file, .line = line > 0 ? (uint32_t)line : 0, .column = 1};
    Bytes source;
    if (line <= 0 || !scene_data_has_script(stage->world.data, file->path) ||
        !scene_data_script(stage->world.data, file->path, &source)) {
        return span;
    }
    stage->text.size = 0;
    buffer_append(&stage->text, source.data, source.size);
    const char *text = buffer_text(&stage->text);
    const char *start = text;
    for (int passed = 1; start && passed < line; passed++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (start && !stage->text.failed) {
        size_t indent = strspn(start, " \t");
        *file = (SourceFile){.path = file->path, .text = text, .size = source.size};
        span.column += (uint32_t)indent;
        span.length = (uint32_t)strcspn(start + indent, "\n");
    }
    return span;
}

static const Rule *memory_rule(const Stage *stage) {
    return stage->current && !actor_is_scene(stage->current) ? &rule_object_script_memory
                                                             : &rule_scene_script_memory;
}

static const Rule *rule_of_fault(const Stage *stage, const ScriptFault *fault) {
    if (fault->kind == FAULT_MEMORY_LIMIT) {
        return memory_rule(stage);
    }
    if (fault->kind == FAULT_RAN_AWAY) {
        return &rule_script_ran_away;
    }
    return stage->blame.rule ? stage->blame.rule : &rule_script_failed;
}

bool stage_report(Stage *stage, const ScriptFault *fault) {
    stage->game->failed = true;
    if (stage->aborted) {
        return false;
    }
    stage->aborted = true;
    Diagnostics scope = stage->diagnostics;
    if (stage->current && !actor_is_scene(stage->current)) {
        scope.object = stage->current->kind->object->name;
        scope.object_id = stage->current->entity.id;
    }
    if (fault->kind == FAULT_OUT_OF_MEMORY) {
        return diagnose_out_of_memory(&scope);
    }
    bool blamed = stage->blame.file && fault->kind == FAULT_ERROR;
    SourceFile file = {.path = blamed ? stage->blame.file : fault->file};
    Report report = {.rule = rule_of_fault(stage, fault)};
    if (file.path[0]) {
        report.span = span_of_line(stage, &file, blamed ? stage->blame.line : fault->line);
    }
    if (fault->file[0] && fault->traceback[0]) {
        report.details = fault->traceback;
    }
    if (scope.object) {
        return diagnose_report(&scope, &report, "%s (object '%s', Scene_ID %" PRId64 ", in scene '%s')",
                               fault->message, scope.object, scope.object_id, scope.scene);
    }
    return diagnose_report(&scope, &report, "%s (in scene '%s')", fault->message, scope.scene);
}

static int end_hiding(lua_State *lua) {
    hiding_end(lua);
    return 0;
}

bool stage_run(Stage *stage, lua_CFunction body, void *argument) {
    if (stage->aborted) {
        return false;
    }
    ScriptFault fault;
    stage->current = NULL;
    stage->running_task = NULL;
    stage->blame = (Blame){0};
    if (!sandbox_run(stage->sandbox, body, argument, &fault) ||
        (stage->hiding && !sandbox_run(stage->sandbox, end_hiding, NULL, &fault))) {
        return stage_report(stage, &fault);
    }
    stage->game->failed |= stage->aborted;
    return !stage->aborted;
}

int stage_abort(lua_State *lua) {
    stage_of(lua)->aborted = true;
    return luaL_error(lua, "play has ended");
}

int stage_out_of_memory(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (!stage->aborted) {
        diagnose_out_of_memory(&stage->diagnostics);
    }
    return stage_abort(lua);
}

void stage_check_memory(lua_State *lua, size_t used, size_t limit, const char *what) {
    if (used > limit) {
        Stage *stage = stage_of(lua);
        stage->blame.rule = memory_rule(stage);
        luaL_error(lua, "%s take more than %d MiB", what, (int)(limit / TROG_MIB));
    }
}
