/* Handing game.vars from one scene's sandbox to another's. */
#include "runtime/script/api.h"
#include "runtime/script/codec.h"

static int export_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Buffer *bytes = &stage->game->vars;
    bytes->size = 0;
    Encoder encoder = encoder_begin(lua, bytes, ENCODE_CROSSING);
    encode_vars(&encoder);
    if (bytes->failed) {
        return stage_out_of_memory(lua);
    }
    stage->released_vars = hash_bytes(buffer_bytes(bytes));
    return 0;
}

bool vars_release(Game *game) {
    Stage *holder = game->vars_holder;
    game->vars_holder = NULL;
    if (holder && !stage_run(holder, export_vars, NULL)) {
        buffer_free(&game->vars);
        return false;
    }
    return true;
}

static int import_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Bytes bytes = buffer_bytes(&stage->game->vars);
    if (bytes.size == 0) {
        stage_push(lua, stage, KEPT_VARS);
        api_set_vars(lua, &hml_manifest(stage->game->hml)->project->vars);
    } else if (!hash_equal(hash_bytes(bytes), stage->released_vars)) {
        Decoder decoder = decoder_begin(lua, bytes);
        decode_vars(&decoder);
        decode_check(&decoder, cursor_left(&decoder.cursor) == 0);
    }
    return 0;
}

bool vars_take(Stage *stage) {
    Game *game = stage->game;
    if (game->vars_holder == stage) {
        return true;
    }
    if (!vars_release(game) || !stage_run(stage, import_vars, NULL)) {
        return false;
    }
    game->vars_holder = stage;
    return true;
}
