#include "runtime/player/explore/trial.h"

#include "base/strings.h"
#include "formats/rules/play.h"
#include "runtime/script/session.h"

enum {
    COST_OF_STARTING = 200,
    COST_OF_RUNNING_AWAY = 100000 /* the script held the processor for seconds */
};

static bool may_skip(void *context, const char *object_name) {
    (void)object_name;
    return ((const Trial *)context)->setup->skips_faulty_objects;
}

void trial_open(Trial *trial, TrialSetup *setup, Recording recording, LineWatcher lines) {
    *trial = (Trial){.setup = setup,
                     .recording = recording,
                     .script.events = {recording.events, recording.event_count},
                     .is_over = true};
    diagnostic_list_init(&trial->records);
    setup->cost += COST_OF_STARTING;
    GameOptions options = {.diagnostics = diagnostic_list_scope(&trial->records, CODE_D3),
                           .seed = (uint64_t)recording.start.seed,
                           .language = recording.start.language,
                           .saves = memory_saves_store(&trial->saves),
                           .without_prefetch = true,
                           .may_skip = may_skip,
                           .context = trial};
    SaveStore given = memory_saves_store(recording.saves);
    if (recording.saves && !memory_saves_copy(&trial->saves, &given, &options.diagnostics)) {
        return;
    }
    InputStart start = recording.start;
    trial->game = game_open(setup->pack_paths.items[start.level > 0 ? start.level - 1 : 0], &options);
    if (trial->game) {
        game_watch(trial->game, (GameWatcher){.lines = lines});
        input_script_apply(&trial->script, INPUT_BEFORE_START, game_input(trial->game));
        trial->is_over = !(start.slot ? game_start_from_save(trial->game, start.slot)
                                      : game_start(trial->game, start.scene));
    }
}

static void add_interest(InputInterest *total, InputInterest more) {
    total->values |= more.values;
    total->wheel |= more.wheel;
    total->text |= more.text;
    total->keys |= more.keys;
    total->last_player = more.last_player > total->last_player ? more.last_player : total->last_player;
}

bool trial_step(Trial *trial) {
    if (trial->is_over || trial->step_count >= trial->recording.end || *trial->setup->interrupted) {
        return false;
    }
    Input *input = game_input(trial->game);
    input_script_apply(&trial->script, game_frame(trial->game), input);
    if (trial->transcript) {
        input_record_step(&trial->recorder, trial->transcript, game_frame(trial->game), input);
    }
    trial->is_over = !game_step(trial->game, NULL);
    add_interest(&trial->setup->interest, input_wanted(input));
    trial->step_count++;
    trial->setup->cost++;
    return true;
}

void trial_play_until(Trial *trial, int64_t step_count) {
    while (trial->step_count < step_count && trial_step(trial)) {
    }
}

bool trial_reload(Trial *trial) {
    Game *reloaded = trial->is_over ? NULL : game_reload(trial->game);
    trial->game = reloaded ? reloaded : trial->game;
    trial->setup->cost += COST_OF_STARTING;
    return reloaded != NULL;
}

/* A scene that is meant to be pushed cannot end as it should when play began there. */
static bool follows_from_the_start(const Trial *trial, const Diagnostic *record) {
    return string_starts_with(record->message, NOTHING_TO_POP) &&
           string_equal(record->scene, trial->recording.start.scene);
}

void trial_finish(Trial *trial) {
    bool failed = !trial->game;
    if (trial->game) {
        game_finish(trial->game);
        failed = game_failed(trial->game);
        game_close(trial->game);
    }
    trial->game = NULL;
    trial->is_over = true;
    /* Earlier errors, such as a skipped object's, were survived. */
    for (size_t index = 0; failed && index < trial->records.count; index++) {
        const Diagnostic *record = &trial->records.items[index];
        if (record->severity != SEVERITY_WARNING) {
            trial->fault = follows_from_the_start(trial, record) ? NULL : record;
        }
    }
    if (trial->fault && trial->fault->rule == &rule_script_ran_away) {
        trial->setup->cost += COST_OF_RUNNING_AWAY;
    }
}

void trial_close(Trial *trial) {
    game_close(trial->game);
    input_recorder_free(&trial->recorder);
    memory_saves_free(&trial->saves);
    diagnostic_list_free(&trial->records);
}

InputStart trial_place(const Trial *trial) {
    Hml *hml = game_hml(trial->game);
    const GameState *state = hml_state_count(hml) > 1 ? hml_state_at(hml, 1) : NULL;
    return (InputStart){.seed = trial->recording.start.seed,
                        .level = hml_manifest(hml)->level_number,
                        .scene = state && state->kind == STATE_SCENE ? state->name : NULL};
}
