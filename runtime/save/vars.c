/* Handing game.vars from one scene's sandbox to another's. */
#include "runtime/save/codec.h"
#include "runtime/save/saved.h"
#include "runtime/script/api.h"

static int export_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Buffer *bytes = &stage->session->vars;
    bytes->size = 0;
    Encoder encoder = encoder_begin(lua, bytes, ENCODE_CROSSING);
    encode_vars(&encoder);
    if (bytes->failed) {
        return stage_out_of_memory(lua);
    }
    stage->released_vars = hash_bytes(buffer_bytes(bytes));
    return 0;
}

bool vars_release(Session *session) {
    Stage *holder = session->vars_holder;
    session->vars_holder = NULL;
    if (holder && !stage_run(holder, export_vars, NULL)) {
        buffer_free(&session->vars);
        return false;
    }
    return true;
}

static int import_vars(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Bytes bytes = buffer_bytes(&stage->session->vars);
    if (bytes.size == 0) {
        stage_push(lua, stage, KEPT_VARS);
        api_set_vars(lua, &session_project(stage->session)->vars);
    } else if (!hash_equal(hash_bytes(bytes), stage->released_vars)) {
        Decoder decoder = decoder_begin(lua, bytes);
        decode_vars(&decoder);
        decode_check(&decoder, cursor_left(&decoder.cursor) == 0);
    }
    return 0;
}

bool vars_take(Stage *stage) {
    Session *session = stage->session;
    if (session->vars_holder == stage) {
        return true;
    }
    if (!vars_release(session) || !stage_run(stage, import_vars, NULL)) {
        return false;
    }
    session->vars_holder = stage;
    return true;
}
