/* A game's life: opening, stepping, drawing and closing. */
#include "runtime/game/game_private.h"

#include "base/memory.h"
#include "runtime/game/states/states.h"
#include "runtime/script/stage.h"

static void observe(void *context, const GameState *state, StateMessage message) {
    Game *game = context;
    game->stepped |= message == MESSAGE_UPDATE;
    if (game->options.observe) {
        game->options.observe(game->options.context, game->frame, state, message);
    }
}

static bool may_skip(void *context, const char *object_name) {
    Game *game = context;
    return game->options.may_skip && game->options.may_skip(game->options.context, object_name);
}

static bool open_parts(Game *game) {
    const Diagnostics *diagnostics = &game->options.diagnostics;
    HmlOptions options = {
        .diagnostics = *diagnostics,
        .factories = {[STATE_LEVEL] = plain_state_create,
                      [STATE_SCENE] = scene_state_create,
                      [STATE_PAUSE] = pause_state_create,
                      [STATE_VIDEO] = video_state_create,
                      [STATE_LOADING] = plain_state_create},
        .factory_context = game,
        .observe = observe,
        .may_skip = may_skip,
        .host_context = game,
        .packs = game->options.packs,
        .memory_budget = game->options.memory_budget,
    };
    game->hml = game->pack_path ? hml_open(game->pack_path, &options) : NULL;
    if (!game->hml) {
        return false;
    }
    const Project *project = hml_manifest(game->hml)->project;
    game->save_folder = game->options.save_folder ? arena_string(&game->arena, game->options.save_folder)
                                                  : saves_default_folder(&game->arena, project->name);
    game->options.save_folder = game->save_folder;
    game->saves =
        game->options.saves.has ? game->options.saves : saves_in_folder(&game->arena, game->save_folder);
    game->input = game->arena.failed ? NULL : input_open(project, diagnostics);
    game->mixer = game->input ? mixer_open(game->hml, diagnostics) : NULL;
    game->fonts = game->mixer ? fonts_open(game->hml, diagnostics) : NULL;
    return game->fonts != NULL;
}

Game *game_open(const char *pack_path, const GameOptions *options) {
    Game *game = memory_allocate_zeroed(1, sizeof *game);
    if (!game) {
        diagnose_out_of_memory(&options->diagnostics);
        return NULL;
    }
    game->options = *options;
    game->arena.sink = options->diagnostics.sink;
    game->requests.arena.sink = options->diagnostics.sink;
    game->pack_path = arena_string(&game->arena, pack_path);
    random_seed(&game->random, options->seed);
    if (!open_parts(game)) {
        game_close(game);
        return NULL;
    }
    return game;
}

bool game_start(Game *game, const char *scene) {
    game->failed |= !hml_start(game->hml, scene);
    return !game->failed;
}

bool game_start_from_save(Game *game, const char *slot) {
    game->failed |= !game_request_load(game, slot);
    return !game_failed(game);
}

bool game_step(Game *game, int16_t *samples) {
    if (game_failed(game) || game->finishing) {
        return false;
    }
    game->stepped = false;
    bool playing = hml_step(game->hml);
    if (game->stepped) {
        game->frame++;
    }
    input_end_step(game->input);
    game->failed |= !game_failed(game) && !mixer_step(game->mixer, samples);
    return playing && !game_failed(game);
}

void game_finish(Game *game) {
    game->finishing = true;
    if (game->hml) {
        hml_finish(game->hml);
    }
}

void game_close(Game *game) {
    if (!game) {
        return;
    }
    game_finish(game);
    fonts_close(game->fonts);
    mixer_close(game->mixer);
    input_close(game->input);
    hml_close(game->hml);
    draw_list_free(&game->list);
    buffer_free(&game->vars);
    arena_free(&game->requests.arena);
    arena_free(&game->arena);
    memory_free(game);
}

bool game_failed(const Game *game) {
    return game->failed || hml_failed(game->hml);
}

int game_exit_code(const Game *game) {
    return game->exit_code;
}

int64_t game_frame(const Game *game) {
    return game->frame;
}

Hml *game_hml(Game *game) {
    return game->hml;
}

Input *game_input(Game *game) {
    return game->input;
}

const char *game_save_folder(const Game *game) {
    return game->save_folder;
}

bool game_action_pressed(const Game *game, const char *action) {
    int number = input_find_action(game->input, action);
    return number >= 0 && input_pressed(game->input, number);
}

void game_note_swap(Game *game) {
    game->requests.swap = true;
    game->requests.pause = false;
    game->requests.load = NULL;
    game->loading = false;
}

bool game_serve_requests(Game *game) {
    Requests *requests = &game->requests;
    bool served = true;
    for (size_t index = 0; served && index < requests->saves.count; index++) {
        served = game_write_save(game, requests->saves.items[index]);
    }
    if (served && requests->load && !game->finishing) {
        served = game_request_load(game, requests->load);
    }
    if (requests->pause && !game->finishing) {
        hml_request_pause(game->hml);
    }
    arena_free(&requests->arena);
    *requests = (Requests){.arena = {.sink = game->options.diagnostics.sink}, .swap = requests->swap};
    game->failed |= !served;
    return served;
}

static const DrawList *finish_drawing(Game *game, bool drawn) {
    if (drawn && game->list.failed) {
        drawn = diagnose_out_of_memory(&game->options.diagnostics);
    }
    game->failed |= !drawn;
    return game_failed(game) ? NULL : &game->list;
}

const DrawList *game_draw(Game *game) {
    if (game_failed(game)) {
        return NULL;
    }
    size_t count = hml_state_count(game->hml);
    size_t first = count > 0 ? count - 1 : 0;
    while (first > 0 && state_of(hml_state_at(game->hml, first))->backdrop.alpha < UINT8_MAX) {
        first--;
    }
    Colour background = count > 0 ? state_of(hml_state_at(game->hml, first))->backdrop : OPAQUE_BLACK;
    Size screen = hml_manifest(game->hml)->project->screen;
    draw_list_begin(&game->list, screen, background);
    bool drawn = true;
    for (size_t index = first; drawn && index < count; index++) {
        PlayState *state = state_of(hml_state_at(game->hml, index));
        if (index > first && state->backdrop.alpha > 0) {
            draw_list_add_box(&game->list, (Box){0, 0, screen.width, screen.height}, state->backdrop);
        }
        drawn = !state->draw || state->draw(state, &game->list);
    }
    return finish_drawing(game, drawn);
}

const DrawList *game_draw_overview(Game *game, bool with_objects) {
    if (game_failed(game) || !game->top_stage) {
        return NULL;
    }
    return finish_drawing(game, stage_draw_overview(game->top_stage, &game->list, with_objects));
}
