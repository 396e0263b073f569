/* Saving and loading a whole game, and carrying one over to rebuilt packs. */
#include "runtime/game/game_private.h"

#include "base/memory.h"
#include "formats/rules/play.h"
#include "runtime/save/saved.h"

static bool keep(Arena *arena, Buffer *bytes, Bytes *kept) {
    *kept = (Bytes){arena_copy(arena, bytes->data, bytes->size), bytes->size};
    bytes->size = 0;
    return !arena->failed;
}

typedef enum {
    CAPTURE_SAVE,
    CAPTURE_LENIENT, /* leaves out what cannot be saved */
    CAPTURE_PLACE    /* only which scenes are playing, for a game whose scripts cannot run */
} Capture;

static bool capture_game(Game *game, Capture capture, Buffer *bytes) {
    buffer_write_varint(bytes, SAVED_STATE_VERSION);
    for (size_t index = 0; index < COUNT_OF(game->session.random.words); index++) {
        buffer_write_u64(bytes, game->session.random.words[index]);
    }
    if (capture != CAPTURE_PLACE && game->session.vars_holder) {
        return saved_encode_vars(game->session.vars_holder, bytes);
    }
    buffer_append(bytes, game->session.vars.data, game->session.vars.size);
    return buffer_check(bytes, &game->session.diagnostics);
}

static bool capture_scenes(Stage *stage, Capture capture, Arena *arena, Buffer *bytes, SavedGame *saved) {
    if (!stage) {
        return true;
    }
    if (!capture_scenes(stage->beneath, capture, arena, bytes, saved)) {
        return false;
    }
    SavedScene *scene = LIST_PUSH(arena, &saved->scenes);
    if (!scene) {
        return false;
    }
    scene->name = stage->world.scene->name;
    return capture == CAPTURE_PLACE || ((capture == CAPTURE_LENIENT || vars_take(stage)) &&
                                        saved_encode_scene(stage, capture == CAPTURE_LENIENT, bytes) &&
                                        keep(arena, bytes, &scene->state));
}

static bool capture_all(Game *game, Capture capture, Arena *arena, SavedGame *saved) {
    const Manifest *manifest = hml_manifest(game->session.hml);
    *saved = (SavedGame){0};
    Buffer bytes = {0};
    bool done = capture_game(game, capture, &bytes) && keep(arena, &bytes, &saved->game) &&
                capture_scenes(game->session.top_stage, capture, arena, &bytes, saved) &&
                saved_game_note_place(arena, saved, manifest);
    buffer_free(&bytes);
    return done;
}

bool game_capture(Game *game, Arena *arena, SavedGame *saved) {
    return capture_all(game, CAPTURE_SAVE, arena, saved);
}

static bool restore(void *context, Bytes bytes) {
    Game *game = context;
    const Diagnostics *diagnostics = &game->session.diagnostics;
    Cursor cursor = {.bytes = bytes};
    uint64_t version = cursor_read_varint(&cursor);
    if (version > SAVED_STATE_VERSION) {
        return diagnose(diagnostics, &rule_bad_saved_state, (Span){0},
                        "the saved game was written by a newer player; update trogplay");
    }
    uint64_t any_bits = 0;
    for (size_t index = 0; index < COUNT_OF(game->session.random.words); index++) {
        game->session.random.words[index] = cursor_read_u64(&cursor);
        any_bits |= game->session.random.words[index];
    }
    if (cursor.failed || version == 0 || any_bits == 0) {
        return diagnose(diagnostics, &rule_bad_saved_state, (Span){0}, "the saved game is damaged");
    }
    Bytes vars = cursor_read_bytes(&cursor, cursor_left(&cursor));
    buffer_free(&game->session.vars);
    buffer_append(&game->session.vars, vars.data, vars.size);
    game->session.vars_holder = NULL;
    game->session.loading = false;
    game->session.saved_version = (int)version;
    return buffer_check(&game->session.vars, diagnostics);
}

bool game_request_restore(Game *game, const SavedGame *saved) {
    game->session.loading = true;
    return hml_request_load(game->session.hml, saved, restore, game);
}

static bool carry_over(Game *old, Game *game) {
    game->session.watcher = old->session.watcher;
    game->session.viewing = old->session.viewing;
    game->session.frame = old->session.frame;
    input_take_over(game->session.input, old->session.input);
    if (!old->session.top_stage) {
        return game_start(game, NULL);
    }
    Arena arena = {.sink = old->session.diagnostics.sink};
    SavedGame saved;
    Capture capture = old->session.viewing || game_failed(old) ? CAPTURE_PLACE : CAPTURE_LENIENT;
    bool done = capture_all(old, capture, &arena, &saved) && game_request_restore(game, &saved);
    arena_free(&arena);
    if (done && old->session.viewing && game->session.top_stage) {
        game->session.top_stage->world.camera = old->session.top_stage->world.camera;
    }
    return done && !game_failed(game);
}

Game *game_reload(Game *game) {
    GameOptions options = game->options;
    options.language = game_language(game);
    Game *next = game_open(game->pack_path, &options);
    bool done = next && carry_over(game, next);
    /* For the player nothing ends here, so no `stop` handler runs. */
    Game *unwanted = done ? game : next;
    if (unwanted) {
        unwanted->session.failed = true;
        game_close(unwanted);
    }
    return done ? next : NULL;
}
