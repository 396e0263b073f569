/* A game's life: opening, stepping, drawing and closing. */
#include "runtime/game/game_private.h"

#include "base/memory.h"
#include "runtime/draw/draw_world.h"
#include "runtime/game/states.h"
#include "runtime/script/plain.h"
#include "runtime/script/stage.h"

static void observe(void *context, const GameState *state, StateMessage message) {
    Game *game = context;
    game->stepped |= message == MESSAGE_UPDATE;
    if (message == MESSAGE_INIT) {
        slots_forget(&game->session.slots);
    }
    if (game->options.observe) {
        game->options.observe(game->options.context, game->session.frame, state, message);
    }
}

static bool may_skip(void *context, const char *object_name) {
    Game *game = context;
    return game->options.may_skip && game->options.may_skip(game->options.context, object_name);
}

void *play_state_allocate(PlayState start, size_t size) {
    PlayState *state = memory_allocate_zeroed(1, size);
    if (!state) {
        diagnose_out_of_memory(&start.game->session.diagnostics);
        return NULL;
    }
    *state = start;
    return state;
}

static bool open_language(Game *game) {
    Session *session = &game->session;
    Translator *translator = &session->translator;
    if (!translator_open(translator, &game->arena, session->hml, &session->diagnostics)) {
        return false;
    }
    const GameLanguage *language = translator_match(translator, game->options.language);
    if (!language && translator->languages.count > 1) {
        Bytes stored;
        if (!stored_get(&session->slots, STORED_LANGUAGE_KEY, &stored)) {
            return diagnose_out_of_memory(&session->diagnostics);
        }
        language = translator_find(translator, plain_decode_text(stored));
    }
    language = language ? language : translator_match(translator, game->options.system_languages);
    game->options.language = game->options.system_languages = NULL; /* they were only borrowed */
    return !language || translator_choose(translator, language);
}

static bool open_parts(Game *game) {
    const Diagnostics *diagnostics = &game->session.diagnostics;
    HmlOptions options = {
        .diagnostics = *diagnostics,
        .factories = {[STATE_SCENE] = scene_state_create,
                      [STATE_PAUSE] = pause_state_create,
                      [STATE_VIDEO] = video_state_create},
        .observe = observe,
        .may_skip = may_skip,
        .host_context = game,
        .packs = game->options.packs,
        .memory_budget = game->options.memory_budget,
        .without_prefetch = game->options.without_prefetch,
    };
    game->session.hml = game->pack_path ? hml_open(game->pack_path, &options) : NULL;
    if (!game->session.hml) {
        return false;
    }
    const Project *project = hml_manifest(game->session.hml)->project;
    game_open_slots(game);
    game->session.input = game->arena.failed ? NULL : input_open(project, diagnostics);
    game->session.mixer = game->session.input ? mixer_open(game->session.hml, diagnostics) : NULL;
    game->session.fonts =
        game->session.mixer ? fonts_open(game->session.hml, &game->session.translator, diagnostics) : NULL;
    return game->session.fonts && open_language(game);
}

Game *game_open(const char *pack_path, const GameOptions *options) {
    Game *game = memory_allocate_zeroed(1, sizeof *game);
    if (!game) {
        diagnose_out_of_memory(&options->diagnostics);
        return NULL;
    }
    game->options = *options;
    game->session = (Session){.diagnostics = options->diagnostics,
                              .seed = options->seed,
                              .print = options->print,
                              .print_context = options->context};
    game->arena.sink = options->diagnostics.sink;
    game->session.requests.arena.sink = options->diagnostics.sink;
    game->pack_path = arena_string(&game->arena, pack_path);
    random_seed(&game->session.random, options->seed);
    if (!open_parts(game)) {
        game_close(game);
        return NULL;
    }
    return game;
}

bool game_start(Game *game, const char *scene) {
    game->session.failed |= !hml_start(game->session.hml, scene);
    return !game->session.failed;
}

bool game_start_from_save(Game *game, const char *slot) {
    game->session.failed |= !game_request_load(game, slot);
    return !game_failed(game);
}

bool game_step(Game *game, int16_t *samples) {
    if (game_failed(game) || game->finishing) {
        return false;
    }
    game->stepped = false;
    phase_begin(&game->session.watcher.phases, "saves and scenes");
    transition_step(&game->session.transition);
    bool playing = hml_step(game->session.hml);
    if (game->stepped) {
        game->session.frame++;
    }
    input_end_step(game->session.input);
    phase_begin(&game->session.watcher.phases, "sound");
    game->session.failed |= !game_failed(game) && !mixer_step(game->session.mixer, samples);
    phase_begin(&game->session.watcher.phases, NULL);
    return playing && !game_failed(game);
}

void game_finish(Game *game) {
    game->finishing = true;
    if (game->session.hml) {
        hml_finish(game->session.hml);
        game_finish_slots(game);
    }
}

void game_close(Game *game) {
    if (!game) {
        return;
    }
    game_finish(game);
    fonts_close(game->session.fonts);
    translator_close(&game->session.translator);
    mixer_close(game->session.mixer);
    input_close(game->session.input);
    hml_close(game->session.hml);
    draw_list_free(&game->list);
    transition_end(&game->session.transition);
    slots_close(&game->session.slots);
    buffer_free(&game->session.vars);
    arena_free(&game->session.requests.arena);
    arena_free(&game->arena);
    memory_free(game);
}

bool game_failed(const Game *game) {
    return game->session.failed || hml_failed(game->session.hml);
}

int game_exit_code(const Game *game) {
    return game->session.exit_code;
}

int64_t game_frame(const Game *game) {
    return game->session.frame;
}

Hml *game_hml(Game *game) {
    return game->session.hml;
}

Input *game_input(Game *game) {
    return game->session.input;
}

const char *game_save_folder(const Game *game) {
    return game->save_folder;
}

const char *game_language(const Game *game) {
    return session_project(&game->session)->languages.count > 0 ? game->session.translator.current->code
                                                                : NULL;
}

bool game_action_pressed(const Game *game, const char *action) {
    int number = input_find_action(game->session.input, action);
    return number >= 0 && input_pressed(game->session.input, number);
}

bool game_serve_requests(Game *game) {
    Requests *requests = &game->session.requests;
    bool served = game_serve_slots(game);
    if (requests->pause && !game->finishing) {
        hml_request_pause(game->session.hml);
    }
    arena_free(&requests->arena);
    *requests = (Requests){.arena = {.sink = game->session.diagnostics.sink}, .swap = requests->swap};
    game->session.failed |= !served;
    return served;
}

static const DrawList *finish_drawing(Game *game, bool drawn) {
    if (drawn && game->list.failed) {
        drawn = diagnose_out_of_memory(&game->session.diagnostics);
    }
    game->session.failed |= !drawn;
    return game_failed(game) ? NULL : &game->list;
}

const DrawList *game_draw(Game *game) {
    if (game_failed(game)) {
        return NULL;
    }
    size_t count = hml_state_count(game->session.hml);
    size_t first = count > 0 ? count - 1 : 0;
    while (first > 0 && state_of(hml_state_at(game->session.hml, first))->backdrop.alpha < UINT8_MAX) {
        first--;
    }
    /* The level, at the bottom, is black. */
    Colour background = first > 0 ? state_of(hml_state_at(game->session.hml, first))->backdrop : OPAQUE_BLACK;
    Size screen = hml_manifest(game->session.hml)->project->screen;
    draw_list_begin(&game->list, screen, background);
    bool drawn = true;
    for (size_t index = first > 0 ? first : 1; drawn && index < count; index++) {
        PlayState *state = state_of(hml_state_at(game->session.hml, index));
        if (index > first && state->backdrop.alpha > 0) {
            draw_list_add_box(&game->list, (Box){0, 0, screen.width, screen.height}, state->backdrop);
        }
        drawn = !state->draw || state->draw(state, &game->list);
    }
    transition_draw(&game->session.transition, &game->list);
    return finish_drawing(game, drawn);
}

bool game_prepare_swap(Game *game) {
    Session *session = &game->session;
    if (!session->requests.swap || session->requests.pause || session->transition.next.steps == 0) {
        return true;
    }
    const DrawList *frame = game_draw(game);
    session->failed |= !frame || !transition_begin(&session->transition, frame, &session->diagnostics);
    return !session->failed;
}

const DrawList *game_draw_overview(Game *game, bool with_objects) {
    if (game_failed(game) || !game->session.top_stage) {
        return NULL;
    }
    const World *world = &game->session.top_stage->world;
    return finish_drawing(game, draw_overview(&game->list, world, with_objects, &world->diagnostics));
}
