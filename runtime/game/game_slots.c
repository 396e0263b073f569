/* Carrying out what scripts have asked of a game's slots.
 *
 * A load ends the scenes that are playing before it can know whether the saved ones will start. So the only
 * sure answer to "will it load?" is a trial: a second game on the same packs, unseen and unheard, which loads
 * the save, writes nothing, and is thrown away. */
#include "runtime/game/game_private.h"

#include "base/limits.h"
#include "base/strings.h"
#include "formats/rules/play.h"

/* The edition from which a load that fails lets play go on. */
#define LOAD_MAY_FAIL_SINCE 2027
/* A save of less cannot come near the limit on scripts' memory by its size alone, so it needs no trial. */
#define LARGE_SAVE_BYTES (16 * TROG_MIB)

static bool skip_any(void *context, const char *object_name) {
    (void)context;
    (void)object_name;
    return true;
}

static bool try_load(void *context, const SavedGame *saved, const Diagnostics *diagnostics) {
    const Game *game = context;
    GameOptions options = {.diagnostics = *diagnostics,
                           .seed = game->options.seed,
                           .language = game_language(game),
                           .saves = game->session.slots.store,
                           .packs = game->options.packs,
                           .memory_budget = game->options.memory_budget,
                           .may_skip = skip_any};
    Game *trial = game_open(game->pack_path, &options);
    if (!trial) {
        return false;
    }
    trial->is_trial = true;
    trial->session.slots.try_load = NULL;
    trial->session.frame = game->session.frame;
    bool loads = game_request_restore(trial, saved) && !game_failed(trial);
    trial->session.failed = true; /* so that no `stop` handler runs */
    game_close(trial);
    return loads;
}

void game_open_slots(Game *game) {
    const Project *project = session_project(&game->session);
    Arena *arena = &game->arena;
    const char *given = game->options.save_folder;
    StringList former = {0};
    for (size_t index = 0; !given && index < project->was.count; index++) {
        string_list_push(arena, &former, saves_default_folder(arena, project->was.items[index]));
    }
    game->options.save_folder = arena_string(arena, given);
    game->save_folder = given ? game->options.save_folder : saves_default_folder(arena, project->name);
    game->session.slots =
        (Slots){.store = game->options.saves.read ? game->options.saves
                                                  : saves_in_folder(arena, game->save_folder, former),
                .diagnostics = &game->session.diagnostics,
                .try_load = try_load,
                .context = game};
}

static size_t size_of(const SavedGame *saved) {
    size_t size = saved->game.size;
    for (size_t index = 0; index < saved->scenes.count; index++) {
        size += saved->scenes.items[index].state.size;
    }
    return size;
}

/* A save that would not load must not replace one that does. A trial needs memory that a load does not, so
 * that the system refuses it proves nothing. */
static bool check_loads(Game *game, const char *slot, const SavedGame *saved) {
    if (size_of(saved) < LARGE_SAVE_BYTES) {
        return true;
    }
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D3);
    bool loads = try_load(game, saved, &scope) || faults.sink.system_refused || faults.count == 0 ||
                 diagnose(&game->session.diagnostics, &rule_save_would_not_load, (Span){0},
                          "slot '%s' is left as it was, because this save would not load: %s", slot,
                          faults.items[faults.count - 1].message);
    diagnostic_list_free(&faults);
    return loads;
}

bool game_write_save(Game *game, const char *slot) {
    Session *session = &game->session;
    const SlotRequest *request = session_slot_request(session, slot);
    Arena arena = {.sink = session->diagnostics.sink};
    SavedGame saved;
    bool captured = game_capture(game, &arena, &saved);
    saved.summary = request ? request->summary : (Bytes){0};
    session->save_failed = !captured || !check_loads(game, slot, &saved) ||
                           !saves_write(&session->slots.store, slot, &saved, &session->diagnostics);
    arena_free(&arena);
    return captured;
}

bool game_request_load(Game *game, const char *slot) {
    Session *session = &game->session;
    Arena arena = {.sink = session->diagnostics.sink};
    SavedGame saved;
    bool done =
        saves_read(&arena, &session->slots.store, slot, &saved, &session->diagnostics) == SAVE_INTACT &&
        game_request_restore(game, &saved);
    arena_free(&arena);
    return done;
}

static bool load_or_go_on(Game *game, const char *slot) {
    Session *session = &game->session;
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D3);
    Arena arena = {.sink = scope.sink};
    SavedGame saved;
    session->load_failed = saves_read(&arena, &session->slots.store, slot, &saved, &scope) != SAVE_INTACT ||
                           !try_load(game, &saved, &scope);
    if (session->load_failed) {
        slots_warn(&session->slots, &faults);
    }
    bool goes_on = session->load_failed || game_request_restore(game, &saved);
    arena_free(&arena);
    diagnostic_list_free(&faults);
    return goes_on;
}

static void delete_slots(Session *session) {
    const SaveStore *store = &session->slots.store;
    for (size_t index = 0; index < session->requests.slots.count; index++) {
        const SlotRequest *request = &session->requests.slots.items[index];
        /* A game that deletes a save as it loads it must not lose one that did not load. */
        bool is_spared = session->load_failed && string_equal(session->requests.load, request->slot);
        if (request->delete &&!is_spared) {
            session->save_failed |= !store->write(store, request->slot, (Bytes){0}, &session->diagnostics);
        }
    }
}

bool game_serve_slots(Game *game) {
    Session *session = &game->session;
    const Requests *requests = &session->requests;
    if (game->is_trial) {
        return true;
    }
    /* A question may be asked at every step, but these are worth the wait. */
    session->slots.store.impatient &= requests->slots.count == 0 && !requests->load;
    bool served = true;
    for (size_t index = 0; served && index < requests->slots.count; index++) {
        served =
            !requests->slots.items[index].save || game_write_save(game, requests->slots.items[index].slot);
    }
    if (session->slots.stored.is_due) {
        session->save_failed |= !stored_write(&session->slots);
    }
    if (served && requests->load && !game->finishing) {
        served = session_project(session)->edition >= LOAD_MAY_FAIL_SINCE
                     ? load_or_go_on(game, requests->load)
                     : game_request_load(game, requests->load);
    }
    if (served) {
        delete_slots(session);
    }
    if (requests->slots.count > 0) {
        slots_forget(&session->slots);
    }
    return served;
}

void game_finish_slots(Game *game) {
    Slots *slots = &game->session.slots;
    if (slots->stored.is_ahead && !game->is_trial) {
        slots->store.impatient = false;
        stored_write(slots);
        slots->stored.is_ahead = false;
    }
}
