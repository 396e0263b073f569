/* Mashing every button at once gets nowhere: left undoes right, and pause stops everything. So each branch
 * draws a style first: which few actions it uses, and how long each stays down and up ("swarm testing"). */
#include "runtime/player/explore/random_input.h"

#include "base/memory.h"
#include "base/strings.h"

typedef struct {
    const char *name;
    int player;
    bool is_down;
    /* The mean lengths of a press and of the gap between two, in steps; 0 if the branch leaves it alone. */
    uint64_t down_steps;
    uint64_t up_steps;
} Habit;

typedef struct {
    RandomInput *source;
    EventArray *events;
    ARRAY_OF(Habit) habits;
    Habit pointer;
    bool leans; /* its presses are a stick's, of any strength */
    Habit wheel;
    Habit text;
    Habit keys;
    bool failed;
} Brancher;

static bool one_in(Brancher *brancher, uint64_t count) {
    return random_up_to(&brancher->source->random, count - 1) == 0;
}

static void add_event(Brancher *brancher, InputEvent event) {
    brancher->failed |= !ARRAY_PUSH(brancher->events, event);
}

static void copy_event(Brancher *brancher, const InputEvent *event) {
    add_event(brancher, *event);
    for (size_t index = 0; index < brancher->habits.count; index++) {
        if (string_equal(brancher->habits.items[index].name, event->action) &&
            brancher->habits.items[index].player == event->number) {
            brancher->habits.items[index].is_down = event->down;
        }
    }
}

static void add_action(Brancher *brancher, int64_t frame, const Habit *habit) {
    InputEvent event = {
        .frame = frame, .action = habit->name, .number = habit->player, .value = habit->is_down};
    if (habit->is_down && brancher->leans) {
        event.value = (double)(1 + random_up_to(&brancher->source->random, 9)) / 10;
    }
    event.down = input_value_is_down(event.value);
    add_event(brancher, event);
}

static void take_up(Brancher *brancher, Habit *habit, bool is_sparing) {
    static const uint64_t lengths[] = {2, 6, 20, 60, 200};
    RandomState *random = &brancher->source->random;
    habit->down_steps = lengths[random_up_to(random, is_sparing ? 2 : 4)];
    habit->up_steps = lengths[is_sparing ? 3 + random_up_to(random, 1) : random_up_to(random, 3)];
}

static void consider(Brancher *brancher, Habit *habit, bool is_read, uint64_t odds, bool is_sparing) {
    habit->down_steps = 0;
    if (is_read && one_in(brancher, odds)) {
        take_up(brancher, habit, is_sparing);
    }
}

static void choose_style(Brancher *brancher, int64_t frame, bool is_sparing) {
    uint64_t odds = 2 + random_up_to(&brancher->source->random, 2);
    for (size_t index = 0; index < brancher->habits.count; index++) {
        Habit *habit = &brancher->habits.items[index];
        habit->down_steps = 0;
        if (one_in(brancher, string_equal(habit->name, "pause") ? 3 * odds : odds)) {
            take_up(brancher, habit, is_sparing);
        } else if (habit->is_down && !is_sparing && !one_in(brancher, 4)) {
            habit->is_down = false;
            add_action(brancher, frame, habit);
        }
    }
    const InputInterest *interest = brancher->source->interest;
    consider(brancher, &brancher->pointer, true, odds, is_sparing);
    consider(brancher, &brancher->wheel, interest->wheel, odds, is_sparing);
    consider(brancher, &brancher->text, interest->text, odds, is_sparing);
    consider(brancher, &brancher->keys, interest->keys, odds, is_sparing);
    brancher->leans = interest->values && one_in(brancher, 2);
    if (interest->last_player > 1 && one_in(brancher, 4)) {
        int count = 1 + (int)random_up_to(&brancher->source->random, (uint64_t)interest->last_player - 1);
        add_event(brancher, (InputEvent){.frame = frame, .kind = EVENT_PLAYERS, .number = count});
    }
}

static bool changes(Brancher *brancher, Habit *habit) {
    bool is_due =
        habit->down_steps > 0 && one_in(brancher, habit->is_down ? habit->down_steps : habit->up_steps);
    habit->is_down ^= is_due;
    return is_due;
}

/* The texts are those that trouble scripts: signs that mean something in a pattern, characters of several
 * bytes, and much at once. The keys are often those that end or undo typing. */
static void add_happenings(Brancher *brancher, int64_t frame) {
    static const char *const texts[] = {"a",
                                        "E",
                                        "z",
                                        "0",
                                        "7",
                                        " ",
                                        "%",
                                        "[",
                                        "\"",
                                        "-",
                                        "\xc3\xa9",
                                        "\xe8\xaa\x9e",
                                        "\xf0\x9f\x99\x82",
                                        "The quick brown fox"};
    static const char *const keys[] = {"Backspace", "Backspace", "Return", "Escape"};
    RandomState *random = &brancher->source->random;
    if (changes(brancher, &brancher->wheel)) {
        int notches = (int)random_up_to(random, 6) - 3;
        add_event(brancher, (InputEvent){.frame = frame, .kind = EVENT_WHEEL, .number = notches});
    }
    if (changes(brancher, &brancher->text)) {
        const char *text = texts[random_up_to(random, COUNT_OF(texts) - 1)];
        add_event(brancher, (InputEvent){.frame = frame, .kind = EVENT_TEXT, .text = text});
    }
    if (changes(brancher, &brancher->keys)) {
        int key = one_in(brancher, 2) ? input_find(keys[random_up_to(random, COUNT_OF(keys) - 1)])
                                      : (int)random_up_to(random, INPUT_COUNT - 1);
        add_event(brancher, (InputEvent){.frame = frame, .kind = EVENT_LAST_KEY, .number = key});
    }
}

static void add_step(Brancher *brancher, int64_t frame, Vector *pointer) {
    add_happenings(brancher, frame);
    for (size_t index = 0; index < brancher->habits.count; index++) {
        Habit *habit = &brancher->habits.items[index];
        if (changes(brancher, habit)) {
            add_action(brancher, frame, habit);
        }
    }
    if (!changes(brancher, &brancher->pointer)) {
        return;
    }
    /* Most are clicks, and some are drags. */
    if (brancher->pointer.is_down || one_in(brancher, 4)) {
        RandomInput *source = brancher->source;
        pointer->x = (double)random_up_to(&source->random, (uint64_t)source->screen.width - 1);
        pointer->y = (double)random_up_to(&source->random, (uint64_t)source->screen.height - 1);
    }
    add_event(brancher, (InputEvent){.frame = frame,
                                     .kind = EVENT_POINTER,
                                     .down = brancher->pointer.is_down,
                                     .position = *pointer});
}

bool random_input_branch(RandomInput *source, const Recording *base, int64_t from, int64_t until,
                         EventArray *events) {
    enum {
        MEAN_STEPS_OF_A_STYLE = 300
    };
    Brancher brancher = {.source = source, .events = events};
    events->count = 0;
    for (int player = 1; player == 1 || player <= source->interest->last_player; player++) {
        for (int action = 0; action < (int)input_action_count(source->actions); action++) {
            Habit habit = {.name = input_action_name(source->actions, action), .player = player};
            brancher.failed |= !ARRAY_PUSH(&brancher.habits, habit);
        }
    }
    size_t next = 0;
    while (next < base->event_count && base->events[next].frame < from) {
        copy_event(&brancher, &base->events[next++]);
    }
    /* Some branches go on as their base did, with a few presses more. That gets far into a hard game. */
    bool follows_base = next < base->event_count && one_in(&brancher, 3);
    Vector pointer = {0};
    for (int64_t frame = from; frame < until; frame++) {
        while (follows_base && next < base->event_count && base->events[next].frame == frame) {
            copy_event(&brancher, &base->events[next++]);
        }
        if (frame == from || one_in(&brancher, MEAN_STEPS_OF_A_STYLE)) {
            choose_style(&brancher, frame, follows_base);
        }
        add_step(&brancher, frame, &pointer);
    }
    ARRAY_FREE(&brancher.habits);
    return !brancher.failed;
}
