/* A small game for tests of the runtime, in the scratch folder.
 *
 * Its level has the scenes Main (main.lua) and Other (other.lua), each with a `use` for Thing (a sprite with
 * the animations `run` and `once`, the sound `crunch`, `var worth = 1` and thing.lua) and for Box (a 16 by 16
 * sensor with box.lua). A second level, Two, has the scene Last (last.lua). game.vars.coins starts at 0. */
#ifndef TESTS_RUNTIME_SCRIPT_SMALL_GAME_H
#define TESTS_RUNTIME_SCRIPT_SMALL_GAME_H

#include "runtime/game/game.h"
#include "tests/support/scratch.h"

#define SMALL_GAME_PACK "Bin/Small_L1.TBF"

/* A game played in the test's own process. It may not move once it is open. */
typedef struct {
    Game *game;
    DiagnosticList records;
    Buffer printed;
} OpenGame;

static inline void write_scene(const char *name, int id, const char *script, const char *entries) {
    Arena *arena = scratch_arena();
    scratch_write(
        arena_format(arena, "%s.TSF", name),
        arena_format(arena,
                     "troglodyte scene 2\nid = %d\nname = \"%s\"\norientation = platform\ngrid = 64\n"
                     "use Thing = \"Thing.TOF\"\nuse Box = \"Box.TOF\"\nscript \"%s.lua\"\n%s\n",
                     id, name, script, entries));
}

/* Rewrites Main with these entries after its required ones. */
static inline void small_game_scene(const char *entries) {
    write_scene("Main", 1, "main", entries);
}

/* Writes NAME.lua, in which `body` begins on line 1 and fills the table of handlers `s`. */
static inline void small_game_script(const char *name, const char *body) {
    scratch_write(arena_format(scratch_arena(), "%s.lua", name),
                  arena_format(scratch_arena(), "local s = {} %s\nreturn s\n", body));
}

static inline void copy_from_tiny(const char *path, const char *name) {
    scratch_write_bytes(
        name, scratch_read(repository_path(arena_format(scratch_arena(), "tests/samples/Tiny/%s", path))));
}

/* For a suite's `.init`: enters the scratch folder and writes the game, with scripts that do nothing. */
static inline void small_game_enter(void) {
    scratch_enter();
    copy_from_tiny("Art/things.png", "things.png");
    copy_from_tiny("Art/ground.png", "ground.png");
    copy_from_tiny("Audio/crunch.wav", "crunch.wav");
    scratch_write("Small.TPF", "troglodyte project 2\nname = \"Small\"\nscreen = 128 64\n"
                               "level = \"One.TLF\"\nlevel = \"Two.TLF\"\nvar coins = 0\n");
    scratch_write("One.TLF",
                  "troglodyte level 2\nname = \"One\"\nscene = \"Main.TSF\"\nscene = \"Other.TSF\"\n");
    scratch_write("Two.TLF", "troglodyte level 2\nname = \"Two\"\nscene = \"Last.TSF\"\n");
    scratch_write("Thing.TOF", "troglodyte object 2\nname = \"Thing\"\nvar worth = 1\n"
                               "sprite {\nimage = \"things.png\"\nframe_size = 32 32\n"
                               "animation run { frames = 0 1 2; fps = 30; loop = true }\n"
                               "animation once { frames = 2 3; durations = 50 50; loop = false }\n}\n"
                               "sound crunch { file = \"crunch.wav\" }\nscript \"thing.lua\"\n");
    scratch_write("Box.TOF",
                  "troglodyte object 2\nname = \"Box\"\ncollider { box = 0 0 16 16 }\nscript \"box.lua\"\n");
    scratch_write("Ground.TOF", "troglodyte object 2\ntileset {\nimage = \"ground.png\"\ntile_size = 32 32\n"
                                "tile 0 { solid = true; var hurt = 3 }\n}\n");
    small_game_scene("");
    write_scene("Other", 2, "other", "background = \"#00000080\"");
    write_scene("Last", 1, "last", "");
    const char *const scripts[] = {"main", "other", "last", "thing", "box"};
    for (size_t index = 0; index < sizeof scripts / sizeof scripts[0]; index++) {
        small_game_script(scripts[index], "");
    }
}

static inline void small_game_build(void) {
    run_ok("trogc build --no-cache");
}

/* Builds, then plays headless with these options. */
static inline Run small_game_run(const char *options) {
    small_game_build();
    return run("trogplay " SMALL_GAME_PACK " --headless --save-dir saves %s", options);
}

/* The same, but play must end well and print exactly this. */
static inline void small_game_expect(const char *options, const char *output) {
    Run played = small_game_run(options);
    cr_assert_eq(played.status, 0, "%s%s", played.errors, played.output);
    cr_assert_str_eq(played.output, output, "printed:\n%s\nand not:\n%s", played.output, output);
}

static inline void keep_line(void *context, Bytes line) {
    buffer_append(context, line.data, line.size);
}

/* Starts nothing. `game` is NULL if it did not open. */
static inline void small_game_open(OpenGame *open) {
    *open = (OpenGame){0};
    diagnostic_list_init(&open->records);
    GameOptions options = {.diagnostics = diagnostic_list_scope(&open->records, CODE_D3),
                           .seed = 1,
                           .save_folder = "saves",
                           .print = keep_line,
                           .context = &open->printed};
    open->game = game_open(SMALL_GAME_PACK, &options);
}

static inline void small_game_close(OpenGame *open) {
    game_close(open->game);
    diagnostic_list_free(&open->records);
    buffer_free(&open->printed);
}

#endif
