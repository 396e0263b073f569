/* The runtime's part of a saved game, loaded into a small game that then plays, draws and saves. The input is
 * the game's part, with its size before it, and then the scene's. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "runtime/game/game_private.h"
#include "trogc/compile/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const sources[][2] = {
    {"Fuzz.TPF",
     "troglodyte project 2\nname = \"Fuzz\"\nscreen = 64 64\nlevel = \"One.TLF\"\nvar coins = 0\n"},
    {"One.TLF", "troglodyte level 2\nname = \"One\"\nscene = \"Main.TSF\"\n"},
    {"Main.TSF",
     "troglodyte scene 2\nid = 1\nname = \"Main\"\norientation = platform\ngrid = 8\ngravity = 0 90\n"
     "use Box = \"Box.TOF\"\n"
     "layer 1 { tiles ground; object Box { id = 1; name = \"a\" }; object Box { id = 2 } }\n"},
    {"Box.TOF", "troglodyte object 2\nvar worth = 1\ncollider { box = 0 0 8 8; body = dynamic }\n"
                "script \"box.lua\"\n"},
    {"box.lua", "local box = {}\n"
                "function box.init(self)\n"
                "    self.bag = setmetatable({}, box)\n"
                "    if self.id == 1 then scene.find('a').pet = scene.spawn('Box', 9, 9) end\n"
                "end\n"
                "function box.update(self)\n"
                "    if self.id == 2 then self:remove() end\n"
                "    self.state, self.bag, game.vars.all = 'on', {self, 1.5, {true}}, {'x'}\n"
                "    self:add('collider', {polygon = {0, 0, 8, 0, 4, 4}})\n"
                "    scene.set_tile('ground', 1, 1, 0)\n"
                "end\n"
                "return box\n"},
};

static Arena arena;
static const char *folder;

static void remove_folder(void) {
    os_remove_tree(folder);
}

static void write_source(const char *name, const char *text) {
    OsFile file;
    if (os_open_for_writing(path_join(&arena, folder, name), &file) || os_write(file, bytes_of_text(text)) ||
        os_close(&file)) {
        abort();
    }
}

static const char *build_pack(const Diagnostics *diagnostics) {
    if (os_make_temporary_folder(&arena, &folder) || atexit(remove_folder)) {
        abort();
    }
    for (size_t index = 0; index < COUNT_OF(sources); index++) {
        write_source(sources[index][0], sources[index][1]);
    }
    CompileOptions options = {
        .path = path_join(&arena, folder, "Fuzz.TPF"), .write_packs = true, .no_cache = true};
    CompileResult result;
    if (!compile(&options, &result, diagnostics)) {
        abort();
    }
    compile_result_free(&result);
    return path_join(&arena, folder, "Bin/Fuzz_L1.TBF");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *pack;
    DiagnosticSink sink = {0};
    GameOptions options = {.diagnostics = {.sink = &sink, .code = CODE_D3}};
    if (!pack) {
        pack = build_pack(&options.diagnostics);
    }
    Cursor cursor = {.bytes = {data, size}};
    SavedScene scene = {.name = "Main"};
    SavedGame saved = {.level = "One", .game = cursor_read_sized(&cursor), .scenes = {&scene, 1}};
    scene.state = cursor_read_bytes(&cursor, cursor_left(&cursor));
    Game *game = game_open(pack, &options);
    if (!game) {
        abort();
    }
    Arena scratch = {.sink = &sink};
    Buffer json = {0};
    if (game_request_restore(game, &saved) && game_dump_state(game, &json) &&
        game_capture(game, &scratch, &saved)) {
        game_step(game, NULL);
        game_draw(game);
    }
    buffer_free(&json);
    arena_free(&scratch);
    game_close(game);
    return 0;
}
