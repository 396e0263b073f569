/* The clock is read whenever a phase or a line begins, and the time since the last reading goes to the line
 * that was running, with the built-in functions that it called.
 *
 * The trace is in Chrome's trace event format. A span for each run of a line would take gigabytes, so within
 * a phase each script gets one span as long as all its runs, and within that each line one. They are laid end
 * to end, as in a flame graph. Times are whole microseconds, so that rounding never lets a span overhang. */
#include "runtime/player/profile/profile.h"

#include <string.h>

#include "base/array.h"
#include "base/json.h"
#include "base/platform/os.h"
#include "base/sort.h"
#include "base/strings.h"
#include "runtime/game/game_inspect.h"
#include "runtime/player/captures/captures.h"
#include "runtime/player/captures/output.h"
#include "runtime/player/profile/costs.h"

/* A line that takes less in a phase is only in the table. */
#define SHORTEST_LINE_US 10

typedef struct {
    Player *player;
    Diagnostics diagnostics;
    Output output;
    JsonWriter json;
    Costs costs;
    Image picture; /* drawn only to be timed, where there is no window */

    Cost *phase; /* these two are running, and may be NULL */
    Cost *line;
    ARRAY_OF(Cost *) lines_of_phase;
    /* The time that has gone on writing the trace, and before the game began. The trace leaves it out. */
    int64_t excluded_ns;
    int64_t step_start_ns;
    int64_t phase_start_ns;
    int64_t line_start_ns;
} Profile;

static int64_t now_ns(const Profile *profile) {
    return os_monotonic_ns() - profile->excluded_ns;
}

/* Leaves the object open. */
static JsonWriter *begin_span(Profile *profile, const char *category, int64_t start_us, int64_t length_us) {
    JsonWriter *json = &profile->json;
    json_break(json, 0);
    json_begin_object(json);
    json_put_string(json_key(json, "ph"), "X");
    json_put_integer(json_key(json, "pid"), 1);
    json_put_integer(json_key(json, "tid"), 1);
    json_put_integer(json_key(json, "ts"), start_us);
    json_put_integer(json_key(json, "dur"), length_us);
    json_put_string(json_key(json, "cat"), category);
    return json;
}

static void write_span(Profile *profile, const char *category, const Cost *cost, int64_t start_us,
                       int64_t length_us) {
    if (length_us <= 0) {
        return;
    }
    JsonWriter *json = json_key(begin_span(profile, category, start_us, length_us), "name");
    if (cost->script) {
        json_put_format(json, "%s:%d", cost->name, cost->line);
    } else {
        json_put_string(json, cost->name);
    }
    json_end_object(json);
}

static int compare_by_place(const void *first, const void *second) {
    const Cost *one = *(Cost *const *)first;
    const Cost *other = *(Cost *const *)second;
    return one->script != other->script ? strcmp(one->name, other->name) : one->line - other->line;
}

static void close_lines(Profile *profile, int64_t start_us) {
    Cost **lines = profile->lines_of_phase.items;
    size_t count = profile->lines_of_phase.count;
    sort_stably((void *)lines, count, sizeof(Cost *), compare_by_place);
    for (size_t index = 0; index < count;) {
        Cost *script = lines[index]->script;
        write_span(profile, "script", script, start_us, script->open_ns / 1000);
        int64_t line_start_us = start_us;
        for (; index < count && lines[index]->script == script; index++) {
            int64_t length_us = lines[index]->open_ns / 1000;
            if (length_us >= SHORTEST_LINE_US) {
                write_span(profile, "line", lines[index], line_start_us, length_us);
                line_start_us += length_us;
            }
            cost_close(lines[index]);
        }
        start_us += script->open_ns / 1000;
        cost_close(script);
    }
    profile->lines_of_phase.count = 0;
}

static void charge_line(Profile *profile, int64_t time_ns) {
    Cost *line = profile->line;
    int64_t spent_ns = time_ns - profile->line_start_ns;
    profile->line_start_ns = time_ns;
    if (!line || !profile->phase || spent_ns == 0) {
        return;
    }
    if (line->open_ns == 0 && !ARRAY_PUSH(&profile->lines_of_phase, line)) {
        profile->costs.arena.failed = true;
        return;
    }
    line->open_ns += spent_ns;
    line->script->open_ns += spent_ns;
}

static void return_to_line(void *context, const char *file, int line) {
    Profile *profile = context;
    charge_line(profile, now_ns(profile));
    profile->line = file && profile->phase ? costs_of_line(&profile->costs, file, line) : NULL;
}

static void reach_line(void *context, const char *file, int line) {
    Profile *profile = context;
    return_to_line(profile, file, line);
    if (profile->line) {
        profile->line->runs++;
    }
}

static void write_step(Profile *profile, int64_t end_ns) {
    int64_t start_us = profile->step_start_ns / 1000;
    JsonWriter *json = begin_span(profile, "step", start_us, end_ns / 1000 - start_us);
    json_put_string(json_key(json, "name"), "step");
    json_end_object(json);
}

/* Gives the time at which it did. */
static int64_t switch_phase(Profile *profile, const char *name) {
    int64_t time_ns = now_ns(profile);
    charge_line(profile, time_ns);
    if (profile->phase) {
        int64_t start_us = profile->phase_start_ns / 1000;
        write_span(profile, "phase", profile->phase, start_us, time_ns / 1000 - start_us);
        close_lines(profile, start_us);
        profile->phase->open_ns = time_ns - profile->phase_start_ns;
        cost_close(profile->phase);
    }
    profile->phase = name ? costs_of_phase(&profile->costs, name) : NULL;
    profile->phase_start_ns = time_ns;
    profile->excluded_ns += now_ns(profile) - time_ns;
    return time_ns;
}

static void begin_phase_of_step(void *context, const char *name) {
    Profile *profile = context;
    bool begins_step = !profile->phase;
    int64_t time_ns = switch_phase(profile, name);
    if (begins_step) {
        profile->step_start_ns = time_ns;
    } else if (!name) {
        write_step(profile, time_ns);
    }
}

static bool draw_unseen(Profile *profile) {
    Player *player = profile->player;
    if (player->window || game_failed(player->game)) {
        return true;
    }
    switch_phase(profile, "render");
    const DrawList *list = game_draw(player->game);
    bool drawn = list && draw_list_render(list, &profile->picture, &profile->diagnostics);
    switch_phase(profile, NULL);
    return drawn;
}

static void begin(Profile *profile) {
    GameWatcher watcher = {.lines = {reach_line, profile, return_to_line}};
    game_watch(profile->player->game, watcher);
    profile->json = (JsonWriter){.out = &profile->output.pending, .compact = true};
    json_begin_object(&profile->json);
    json_begin_array(json_key(&profile->json, "traceEvents"));
    profile->excluded_ns = os_monotonic_ns();
    switch_phase(profile, "start");
}

static void begin_steps(Profile *profile) {
    switch_phase(profile, NULL);
    GameWatcher watcher = {.lines = {reach_line, profile, return_to_line},
                           .phases = {begin_phase_of_step, profile}};
    game_watch(profile->player->game, watcher);
}

static bool finish(Profile *profile) {
    switch_phase(profile, NULL);
    json_break(&profile->json, 0);
    json_end_array(&profile->json);
    json_end_object(&profile->json);
    buffer_append_char(&profile->output.pending, '\n');
    Buffer table = {.failed = profile->costs.arena.failed};
    costs_write_table(&profile->costs, profile->player->step_count, &table);
    bool is_whole = buffer_check(&table, &profile->diagnostics);
    if (is_whole) {
        fputs(buffer_text(&table), stderr);
    }
    buffer_free(&table);
    return is_whole && output_finish(&profile->output, (Bytes){0}, &profile->diagnostics);
}

static bool notice(void *context, const PlayerEvent *event) {
    Profile *profile = context;
    switch (event->kind) {
    case PLAYER_READY:
        begin(profile);
        return true;
    case PLAYER_STARTED:
        begin_steps(profile);
        return true;
    case PLAYER_AFTER_STEP:
        return draw_unseen(profile) && output_drain(&profile->output, &profile->diagnostics);
    case PLAYER_BEFORE_DRAW:
    case PLAYER_AFTER_DRAW:
        switch_phase(profile, event->kind == PLAYER_BEFORE_DRAW ? "render" : NULL);
        return true;
    case PLAYER_ENDED:
        return finish(profile);
    case PLAYER_CLOSED:
        output_close(&profile->output);
        costs_free(&profile->costs);
        image_free(&profile->picture);
        ARRAY_FREE(&profile->lines_of_phase);
        return true;
    default:
        return true;
    }
}

bool profile_attach(Player *player) {
    const char *path = arguments_text(player->arguments, "profile");
    Profile *profile = path ? arena_allocate(player->arena, 1, sizeof *profile) : NULL;
    if (!profile) {
        return !path;
    }
    *profile = (Profile){.player = player, .diagnostics = reporter_scope(player->reporter, CODE_C5)};
    player->wants_sound = true;
    return player_attach(player, (Attachment){notice, profile}) && captures_may_write(player, path) &&
           output_open(&profile->output, path, &profile->diagnostics);
}
