/* Delta debugging: leave out a half, a quarter and so on of the events, and then of the time, and keep each
 * change after which the fault is still there. */
#include "runtime/player/explore/shrink.h"

#include <string.h>

#include "base/strings.h"

enum {
    BUDGET_STEPS = 400000
};

typedef struct {
    TrialSetup *setup;
    const Diagnostic *fault;
    int64_t cost_limit;
    Recording best;
    InputEvent *spare; /* has room for as many events */
} Shrinker;

static bool may_go_on(const Shrinker *shrinker) {
    return shrinker->setup->cost < shrinker->cost_limit && !*shrinker->setup->interrupted;
}

static bool is_same_fault(const Diagnostic *first, const Diagnostic *second) {
    return first && first->place.line == second->place.line &&
           string_equal(first->place.path, second->place.path) &&
           string_equal(first->message, second->message);
}

static void drop_late_events(Recording *recording) {
    while (recording->event_count > 0 &&
           recording->events[recording->event_count - 1].frame >= recording->end) {
        recording->event_count--;
    }
}

/* The candidate's events are the spare ones. */
static bool try_candidate(Shrinker *shrinker, Recording candidate) {
    Trial trial;
    trial_open(&trial, shrinker->setup, candidate, (LineWatcher){0});
    trial_play_until(&trial, candidate.end);
    trial_finish(&trial);
    bool fails = is_same_fault(trial.fault, shrinker->fault);
    if (fails) {
        candidate.end = trial.step_count;
        drop_late_events(&candidate);
        shrinker->spare = shrinker->best.events;
        shrinker->best = candidate;
    }
    trial_close(&trial);
    return fails;
}

static bool can_be_held(const InputEvent *event) {
    return event->kind == EVENT_ACTION || event->kind == EVENT_POINTER || event->kind == EVENT_KEY;
}

/* Whether the event is one of the chosen, or the release that belongs to a press among them. */
static bool goes_with(const InputEvent *events, size_t index, size_t first, size_t count) {
    if (index < first + count || events[index].down || !can_be_held(&events[index])) {
        return index >= first && index < first + count;
    }
    size_t earlier = index;
    while (earlier > first && !input_events_match(&events[earlier - 1], &events[index])) {
        earlier--;
    }
    return earlier > first && earlier <= first + count && events[earlier - 1].down;
}

static Recording without_events(const Shrinker *shrinker, int64_t first, int64_t count) {
    Recording candidate = shrinker->best;
    candidate.events = shrinker->spare;
    candidate.event_count = 0;
    for (size_t index = 0; index < shrinker->best.event_count; index++) {
        if (!goes_with(shrinker->best.events, index, (size_t)first, (size_t)count)) {
            candidate.events[candidate.event_count++] = shrinker->best.events[index];
        }
    }
    return candidate;
}

/* The events within that time all happen at its start, so that what was held after it still is. */
static Recording without_time(const Shrinker *shrinker, int64_t first, int64_t count) {
    Recording candidate = shrinker->best;
    count = count < candidate.end - first ? count : candidate.end - first;
    candidate.events = shrinker->spare;
    candidate.end -= count;
    for (size_t index = 0; index < candidate.event_count; index++) {
        InputEvent event = shrinker->best.events[index];
        if (event.frame > first) {
            event.frame = event.frame - count > first ? event.frame - count : first;
        }
        candidate.events[index] = event;
    }
    return candidate;
}

static bool describes_devices(const InputEvent *event) {
    return event->kind == EVENT_PLAYERS || event->kind == EVENT_FULLSCREEN || event->kind == EVENT_LABEL;
}

/* Leaves out the taps of the first frame, where without_time has gathered them. */
static void drop_first_taps(Recording *recording) {
    size_t kept = 0;
    for (size_t index = 0; index < recording->event_count; index++) {
        InputEvent event = recording->events[index];
        bool is_undone = event.frame == 0 && !event.down && !describes_devices(&event);
        for (size_t later = index + 1; !is_undone && event.frame == 0 && later < recording->event_count &&
                                       recording->events[later].frame == 0;
             later++) {
            is_undone = input_events_match(&recording->events[later], &event);
        }
        if (!is_undone) {
            recording->events[kept++] = event;
        }
    }
    recording->event_count = kept;
}

typedef struct {
    InputStart start;
    int64_t step_count;
} SceneEntry;
typedef LIST_OF(SceneEntry) SceneEntryList;

static SceneEntryList find_scene_entries(Arena *arena, const Shrinker *shrinker) {
    SceneEntryList entries = {0};
    uint32_t state_id = 0;
    Trial trial;
    trial_open(&trial, shrinker->setup, shrinker->best, (LineWatcher){0});
    while (!trial.is_over && trial_step(&trial) && !trial.is_over) {
        InputStart place = trial_place(&trial);
        if (place.scene && hml_state_at(game_hml(trial.game), 1)->id != state_id) {
            state_id = hml_state_at(game_hml(trial.game), 1)->id;
            place.scene = arena_string(arena, place.scene);
            LIST_ADD(arena, &entries, (SceneEntry){place, trial.step_count});
        }
    }
    trial_close(&trial);
    return entries;
}

/* Most faults need nothing that happened before their own scene began, or the one before it. */
static void try_starting_later(Arena *arena, Shrinker *shrinker) {
    SceneEntryList entries = find_scene_entries(arena, shrinker);
    for (size_t count = entries.count; count > 1 && may_go_on(shrinker); count--) {
        Recording candidate = without_time(shrinker, 0, entries.items[count - 1].step_count);
        drop_first_taps(&candidate);
        candidate.start = entries.items[count - 1].start;
        if (try_candidate(shrinker, candidate)) {
            return;
        }
    }
}

static int64_t size_of(const Shrinker *shrinker, bool in_time) {
    return in_time ? shrinker->best.end : (int64_t)shrinker->best.event_count;
}

/* Goes from the end, where a change upsets the least. */
static void leave_out_pieces(Shrinker *shrinker, bool in_time, int64_t piece) {
    for (int64_t end = size_of(shrinker, in_time); end > 0 && may_go_on(shrinker); end -= piece) {
        end = end < size_of(shrinker, in_time) ? end : size_of(shrinker, in_time);
        int64_t first = end > piece ? end - piece : 0;
        if (end > first) {
            try_candidate(shrinker, in_time ? without_time(shrinker, first, end - first)
                                            : without_events(shrinker, first, end - first));
        }
    }
}

static void shrink_once(Shrinker *shrinker) {
    enum {
        MOST_PIECES_OF_TIME = 32
    };
    bool is_finest = false;
    for (int64_t pieces = 1; !is_finest || pieces <= MOST_PIECES_OF_TIME; pieces *= 2) {
        if (!is_finest) {
            int64_t piece = size_of(shrinker, false) / pieces;
            is_finest = piece <= 1;
            leave_out_pieces(shrinker, false, is_finest ? 1 : piece);
        }
        if (pieces <= MOST_PIECES_OF_TIME) {
            leave_out_pieces(shrinker, true, (shrinker->best.end + pieces - 1) / pieces);
        }
    }
}

void shrink_recording(Arena *arena, TrialSetup *setup, Recording *recording, const Diagnostic *fault) {
    drop_late_events(recording);
    Shrinker shrinker = {setup, fault, setup->cost + BUDGET_STEPS, .best = *recording};
    shrinker.best.events = arena_copy(arena, recording->events, recording->event_count * sizeof(InputEvent));
    shrinker.spare = arena_allocate(arena, recording->event_count, sizeof(InputEvent));
    if (arena->failed) {
        return;
    }
    try_starting_later(arena, &shrinker);
    do {
        *recording = shrinker.best;
        shrink_once(&shrinker);
    } while (shrinker.best.event_count < recording->event_count || shrinker.best.end < recording->end);
    *recording = shrinker.best;
}
