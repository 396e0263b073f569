/* A scene as a GameState: turns the HML's messages into the phases of a Stage. */
#include "runtime/game/states.h"

#include "base/memory.h"
#include "runtime/save/saved.h"

typedef struct {
    PlayState play;
    SceneData *data;
    Bytes saved;
    Stage *stage;
} SceneState;

static bool update(Game *game, Stage *stage) {
    Requests *requests = &game->session.requests;
    /* A swap that was asked for as the scene started follows its first step, so that step cannot wait. */
    if (game->session.viewing || (transition_hides_scene(&game->session.transition) && !requests->swap)) {
        return true;
    }
    if (!stage_step(stage) || !game_prepare_swap(game)) {
        return false;
    }
    if (!stage->handles_pause && !requests->swap && !requests->load && game_action_pressed(game, "pause") &&
        !input_is_typing(game->session.input)) {
        requests->pause = true;
    }
    requests->swap = false;
    return game_serve_requests(game);
}

static bool init(Game *game, SceneState *scene) {
    uint32_t id = scene->play.state.id;
    if (scene->saved.size > 0) {
        return saved_open_scene(&game->session, scene->data, id, scene->saved, &scene->stage);
    }
    scene->stage = stage_open(&game->session, scene->data, id);
    return scene->stage && vars_take(scene->stage) && stage_init(scene->stage);
}

static bool stop(Game *game, Stage *stage) {
    if (!vars_take(stage) || !stage_stop_scene(stage) || !game_serve_requests(game) ||
        !stage_stop_objects(stage) || !game_serve_requests(game)) {
        return false;
    }
    bool vars_are_needed = !game->session.loading && (!game->finishing || stage->beneath);
    return !vars_are_needed || vars_release(&game->session);
}

static bool handle(GameState *state, StateMessage message) {
    SceneState *scene = (SceneState *)state;
    Game *game = scene->play.game;
    switch (message) {
    case MESSAGE_INIT:
        return init(game, scene);
    case MESSAGE_START:
        /* A scene that is swapped in is shown before its first step; the first scene of all need not be. */
        return stage_start(scene->stage, game->stepped) && game_serve_requests(game);
    case MESSAGE_UPDATE:
        return update(game, scene->stage);
    case MESSAGE_PAUSE:
        mixer_pause_scene(game->session.mixer, state->id, true);
        return true;
    case MESSAGE_RESUME:
        mixer_pause_scene(game->session.mixer, state->id, false);
        return game_failed(game) || vars_take(scene->stage);
    case MESSAGE_STOP:
        return game_failed(game) || stop(game, scene->stage);
    case MESSAGE_CLEANUP:
        mixer_end_scene(game->session.mixer, state->id);
        stage_close(scene->stage);
        memory_free(scene);
        return true;
    }
    return true;
}

static bool draw(PlayState *state, DrawList *list) {
    return stage_draw(((SceneState *)state)->stage, list);
}

GameState *scene_state_create(void *context, const StateRequest *request) {
    PlayState start = {.state.handle = handle,
                       .game = context,
                       .backdrop = scene_data_scene(request->scene)->background,
                       .draw = draw};
    SceneState *scene = play_state_allocate(start, sizeof *scene);
    if (!scene) {
        return NULL;
    }
    scene->data = request->scene;
    scene->saved = request->saved;
    return &scene->play.state;
}
