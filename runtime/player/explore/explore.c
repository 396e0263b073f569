/* The search keeps a list of *points*: moments of play, each with the input that leads there. The first are
 * the start of each scene and moments along the playthroughs. Again and again it picks a point, plays up to
 * it, and *branches* off with random input. Where a branch reaches a new or rare line of script or a new part
 * of a scene, there is a new point. A point is picked less often the more it has been. */
#include "runtime/player/explore/explore.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "formats/pack/writer.h"
#include "formats/rules/play.h"
#include "formats/rules/player.h"
#include "formats/schema/grid.h"
#include "formats/text/source.h"
#include "runtime/player/explore/findings.h"
#include "runtime/player/explore/random_input.h"
#include "runtime/player/explore/unsaved.h"

/* How much a point is worth, by the reason for keeping it. */
enum {
    WORTH_OF_PLACE = 1,
    WORTH_OF_PLAYTHROUGH = 3,
    WORTH_OF_RARE_LINE = 6,
    WORTH_OF_NEW_LINE = 12,
    WORTH_OF_SCENE = 32
};

enum {
    STEPS_BETWEEN_POINTS = 15,
    STEPS_BETWEEN_PLAYTHROUGH_POINTS = 120,
    STEPS_AFTER_LAST_INPUT = 600,   /* of a playthrough that has no `end` */
    STEPS_FOR_RUNNING_AWAY = 10000, /* it takes seconds, so it must not happen often */
    SHORTEST_BRANCH = 100,
    PICKS_FOR_EACH_SCENE_START = 5,
    MOST_SEED = 9999,
    PLACE_SIDE = 64, /* pixels */
    WEIGHT_SCALE = 1 << 20
};

typedef struct {
    const Recording *recording;
    int64_t step_count;
    uint64_t worth;
    uint64_t pick_count;
} Point;

typedef struct {
    Player *player;
    Arena arena;
    const char *folder; /* of the playthroughs */
    TrialSetup setup;
    RandomInput input;
    EventArray events; /* of the branch being played */
    LIST_OF(Point) points;
    LIST_OF(MemorySaves *) given_saves;
    IntMap places;
    Coverage coverage;
    Findings findings;
    Unsaved *unsaved;
    size_t scene_count;
    size_t playthrough_count;
    int64_t step_count; /* of random input */
} Explorer;

static bool goes_on(const Explorer *explorer) {
    return !explorer->arena.failed && !*explorer->setup.interrupted;
}

static bool run_out_of_memory(Explorer *explorer) {
    explorer->arena.failed = true;
    return diagnose_out_of_memory(&explorer->player->diagnostics);
}

static const Recording *keep_recording(Explorer *explorer, Recording recording) {
    recording.events =
        arena_copy(&explorer->arena, recording.events, recording.event_count * sizeof(InputEvent));
    return recording.events ? arena_copy(&explorer->arena, &recording, sizeof recording) : NULL;
}

static void add_point(Explorer *explorer, const Recording *recording, int64_t step_count, uint64_t worth) {
    if (recording) {
        LIST_ADD(&explorer->arena, &explorer->points, (Point){recording, step_count, .worth = worth});
    }
}

/* Playing */

/* What the camera follows stands for the player. */
static bool is_at_new_place(Explorer *explorer, Game *game) {
    const World *world = game_world(game);
    if (!world) {
        return false;
    }
    Vector at =
        world->followed ? entity_position(world->followed) : (Vector){world->camera.x, world->camera.y};
    /* One who falls out of the scene would find new places for ever. */
    Grid grid = grid_make(world->scene->orientation, world->scene->block, world->scene->stagger);
    Vector size = grid_extent(&grid, world->scene->size);
    int64_t place[] = {hml_manifest(game_hml(game))->level_number, world->scene->id,
                       (int64_t)(fmin(fmax(at.x, 0), size.x) / PLACE_SIDE),
                       (int64_t)(fmin(fmax(at.y, 0), size.y) / PLACE_SIDE)};
    uint64_t key = hash_bytes((Bytes){(const uint8_t *)place, sizeof place}).low;
    return !int_map_get(&explorer->places, key) &&
           (int_map_put(&explorer->places, key, explorer) || run_out_of_memory(explorer));
}

/* What one trial has come upon so far. */
typedef struct {
    Explorer *explorer;
    Trial trial;
    const char *path;      /* of the playthrough that it plays, or NULL for a branch */
    const Recording *kept; /* once there is a point on it */
    int64_t last_point;
    uint64_t owed_worth; /* of what was new too soon after that */
    bool has_saved;
} Outing;

static void consider_point(Outing *outing, bool reached_new_line, bool reached_rare_line) {
    Explorer *explorer = outing->explorer;
    const Trial *trial = &outing->trial;
    int64_t gap = trial->step_count - outing->last_point;
    uint64_t worth = is_at_new_place(explorer, trial->game) ? WORTH_OF_PLACE : 0;
    worth = outing->path && gap >= STEPS_BETWEEN_PLAYTHROUGH_POINTS ? WORTH_OF_PLAYTHROUGH : worth;
    worth = reached_rare_line ? WORTH_OF_RARE_LINE : worth;
    worth = reached_new_line ? WORTH_OF_NEW_LINE : worth;
    outing->owed_worth = worth > outing->owed_worth ? worth : outing->owed_worth;
    if (outing->owed_worth > 0 && (gap >= STEPS_BETWEEN_POINTS || (reached_new_line && !outing->path))) {
        outing->kept = outing->kept ? outing->kept : keep_recording(explorer, trial->recording);
        add_point(explorer, outing->kept, trial->step_count, outing->owed_worth);
        outing->last_point = trial->step_count;
        outing->owed_worth = 0;
    }
}

/* Lines are watched only from step `known_steps` on, since what comes before has been played already. Gives
 * the number of steps taken after those. */
static int64_t play(Explorer *explorer, Recording recording, int64_t known_steps, const char *path) {
    Coverage *coverage = &explorer->coverage;
    Outing outing = {.explorer = explorer, .path = path, .last_point = known_steps};
    Trial *trial = &outing.trial;
    int64_t clock_at_start = ++coverage->clock;
    trial_open(trial, &explorer->setup, recording,
               known_steps == 0 ? coverage_watcher(coverage) : (LineWatcher){0});
    trial_play_until(trial, known_steps);
    if (trial->game) {
        game_watch(trial->game, (GameWatcher){.lines = coverage_watcher(coverage)});
    }
    for (bool stepped = true; stepped;) {
        size_t reached_count = coverage->reached_count;
        size_t rare_count = coverage->rare_count;
        size_t save_count = trial->saves.save_count;
        coverage->clock = clock_at_start + trial->step_count + 1;
        stepped = trial_step(trial) && !trial->is_over;
        if (stepped) {
            consider_point(&outing, coverage->reached_count > reached_count,
                           coverage->rare_count > rare_count);
        }
        if (stepped && trial->saves.save_count > save_count && (path || !outing.has_saved)) {
            outing.has_saved = true;
            unsaved_try_save(explorer->unsaved, recording, trial->step_count);
        }
    }
    trial_finish(trial);
    findings_note(&explorer->findings, trial, path);
    unsaved_try_assignments(explorer->unsaved, recording, clock_at_start);
    int64_t new_steps = trial->step_count - known_steps;
    if (!path && trial->fault && trial->fault->rule == &rule_script_ran_away) {
        new_steps = new_steps > STEPS_FOR_RUNNING_AWAY ? new_steps : STEPS_FOR_RUNNING_AWAY;
    }
    trial_close(trial);
    return new_steps;
}

static uint64_t weight_of(const Point *point) {
    return 1 + point->worth * WEIGHT_SCALE / ((point->pick_count + 1) * (point->pick_count + 1));
}

static Point pick_point(Explorer *explorer) {
    /* A scene with few lines has few points, and would starve. The scenes' starts come first in the list. */
    if (random_up_to(&explorer->input.random, PICKS_FOR_EACH_SCENE_START - 1) == 0) {
        return explorer->points.items[random_up_to(&explorer->input.random, explorer->scene_count - 1)];
    }
    uint64_t total = 0;
    for (size_t index = 0; index < explorer->points.count; index++) {
        total += weight_of(&explorer->points.items[index]);
    }
    uint64_t drawn = random_up_to(&explorer->input.random, total - 1);
    Point *point = explorer->points.items;
    for (; drawn >= weight_of(point); point++) {
        drawn -= weight_of(point);
    }
    point->pick_count++;
    return *point;
}

/* Each length takes about the same share of the steps, so most branches are short and a few are long. */
static int64_t choose_length(RandomState *random) {
    enum {
        LONGEST_BRANCH = 64 * SHORTEST_BRANCH
    };
    int64_t length = SHORTEST_BRANCH;
    while (length < LONGEST_BRANCH && random_up_to(random, 1) == 0) {
        length *= 2;
    }
    return length;
}

static void branch(Explorer *explorer, Point point, int64_t steps_left) {
    RandomState *random = &explorer->input.random;
    int64_t length = choose_length(random);
    Recording recording = *point.recording;
    recording.end = point.step_count + (length < steps_left ? length : steps_left);
    if (point.step_count == 0) {
        recording.start.seed = (int64_t)random_up_to(random, MOST_SEED);
    }
    if (!random_input_branch(&explorer->input, point.recording, point.step_count, recording.end,
                             &explorer->events)) {
        run_out_of_memory(explorer);
        return;
    }
    recording.events = explorer->events.items;
    recording.event_count = explorer->events.count;
    int64_t steps = play(explorer, recording, point.step_count, NULL);
    /* A game that ends at once must use up the steps too. */
    explorer->step_count += steps > STEPS_BETWEEN_POINTS ? steps : STEPS_BETWEEN_POINTS;
}

/* The first points */

static bool add_level(Explorer *explorer, const char *path, int level) {
    const Diagnostics *diagnostics = &explorer->player->diagnostics;
    Pack *pack = string_list_push(&explorer->arena, &explorer->setup.pack_paths, path)
                     ? pack_open(path, diagnostics)
                     : NULL;
    bool added = pack && coverage_add_pack(&explorer->coverage, pack, diagnostics);
    for (size_t index = 0; added && index < pack_manifest(pack)->scenes.count; index++) {
        InputStart start = {.level = level};
        if (explorer->scene_count++ > 0) {
            start.scene = arena_string(&explorer->arena, pack_manifest(pack)->scenes.items[index].name);
        }
        add_point(explorer, keep_recording(explorer, (Recording){.start = start}), 0, WORTH_OF_SCENE);
    }
    pack_close(pack);
    return added && goes_on(explorer);
}

static bool add_levels(Explorer *explorer) {
    Arena *arena = &explorer->arena;
    const Manifest *manifest = hml_manifest(game_hml(explorer->player->game));
    const char *folder = path_folder(arena, explorer->player->pack_path);
    for (int level = 1; level <= (int)manifest->level_names.count; level++) {
        const char *path = level == manifest->level_number
                               ? explorer->player->pack_path
                               : pack_path(arena, folder, manifest->project->name, level);
        if (!add_level(explorer, path, level)) {
            return false;
        }
    }
    return true;
}

/* The saved games for NAME.input lie in the folder NAME within the save folder. */
static bool load_given_saves(Explorer *explorer, const char *path, Recording *recording) {
    Arena *arena = &explorer->arena;
    const char *folder =
        path_join(arena, arguments_text(explorer->player->arguments, "save-dir"), path_stem(arena, path));
    if (!folder || !os_is_folder(folder)) {
        return true;
    }
    SaveStore store = saves_in_folder(arena, folder, (StringList){0});
    recording->saves_folder = folder;
    recording->saves = arena_allocate(arena, 1, sizeof(MemorySaves));
    return !arena->failed && LIST_ADD(arena, &explorer->given_saves, recording->saves) &&
           memory_saves_copy(recording->saves, &store, &explorer->player->diagnostics);
}

static bool add_playthrough(Explorer *explorer, const char *path) {
    Diagnostics scope = reporter_scope(explorer->player->reporter, CODE_D2);
    const SourceFile *file =
        path ? source_load(&explorer->arena, path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, &scope) : NULL;
    InputScript script;
    if (!file || !input_script_parse(&explorer->arena, file, &script, &scope) ||
        !input_script_check(&script, explorer->input.actions, &scope)) {
        return false;
    }
    if ((size_t)script.start.level > explorer->setup.pack_paths.count) {
        return diagnose_file(&scope, &rule_bad_input_line, path, "the game has no level %" PRId64,
                             script.start.level);
    }
    int64_t last_input = script.events.count > 0 ? script.events.items[script.events.count - 1].frame : 0;
    Recording recording = {.start = script.start,
                           .events = script.events.items,
                           .event_count = script.events.count,
                           .end = script.has_end || last_input > INT32_MAX
                                      ? script.end_frame
                                      : last_input + STEPS_AFTER_LAST_INPUT};
    if (!load_given_saves(explorer, path, &recording)) {
        return false;
    }
    explorer->playthrough_count++;
    const Recording *kept = keep_recording(explorer, recording);
    add_point(explorer, kept, 0, recording.saves ? WORTH_OF_SCENE : WORTH_OF_PLAYTHROUGH);
    add_point(explorer, kept, play(explorer, recording, 0, path), WORTH_OF_NEW_LINE);
    return goes_on(explorer);
}

static bool add_playthroughs(Explorer *explorer) {
    StringList names = {0};
    int error = os_list_folder(&explorer->arena, explorer->folder, &names);
    if (error != 0 && error != ENOENT) {
        return diagnose_system(&explorer->player->diagnostics, "read", explorer->folder, error);
    }
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        if (name[0] != '.' && path_has_extension(name, "input") &&
            !add_playthrough(explorer, path_join(&explorer->arena, explorer->folder, name))) {
            return false;
        }
    }
    return true;
}

/* The whole */

static void write_summary(Explorer *explorer, size_t reached_by_playthroughs) {
    Coverage *coverage = &explorer->coverage;
    Buffer text = {0};
    if (coverage->reached_count < coverage->code_count) {
        buffer_append_text(&text, "lines never reached:\n");
        coverage_write_unreached(coverage, &text);
    }
    size_t fault_count = explorer->findings.list.count;
    buffer_format(&text, "explored %" PRId64 " steps from %zu scene%s and %zu playthrough%s: %zu fault%s\n",
                  explorer->step_count, explorer->scene_count, explorer->scene_count == 1 ? "" : "s",
                  explorer->playthrough_count, explorer->playthrough_count == 1 ? "" : "s", fault_count,
                  fault_count == 1 ? "" : "s");
    buffer_format(&text, "reached %zu of %zu lines; the playthroughs alone reach %zu\n",
                  coverage->reached_count, coverage->code_count, reached_by_playthroughs);
    const Player *player = explorer->player;
    FILE *stream = player->reporter->format == REPORT_TEXT ? stdout : stderr;
    if (buffer_check(&text, &player->diagnostics) &&
        (fputs(buffer_text(&text), stream) < 0 || fflush(stream) != 0)) {
        diagnose_system(&player->diagnostics, "write", "standard output", errno);
    }
    buffer_free(&text);
}

static void search(Explorer *explorer) {
    const Player *player = explorer->player;
    explorer->unsaved = add_levels(explorer) ? unsaved_open(&explorer->coverage, &explorer->setup) : NULL;
    if (!explorer->unsaved || !add_playthroughs(explorer)) {
        return;
    }
    size_t reached_by_playthroughs = explorer->coverage.reached_count;
    int64_t budget = arguments_integer(player->arguments, "explore", 0);
    /* Every scene is started, however few the steps. */
    for (size_t index = 0; index < explorer->scene_count && goes_on(explorer); index++) {
        branch(explorer, explorer->points.items[index], budget / (int64_t)explorer->scene_count + 1);
    }
    while (explorer->step_count < budget && goes_on(explorer)) {
        branch(explorer, pick_point(explorer), budget - explorer->step_count);
    }
    findings_report(&explorer->findings, &explorer->setup, explorer->folder, &player->diagnostics);
    unsaved_report(explorer->unsaved, &player->diagnostics);
    write_summary(explorer, reached_by_playthroughs);
}

static void explore(Player *player) {
    const char *folder = arguments_text(player->arguments, "tests");
    Explorer explorer = {
        .player = player,
        .arena = {.sink = player->diagnostics.sink},
        .folder = folder ? folder : "Tests",
        .setup = {.skips_faulty_objects = player->reporter->skip_all, .interrupted = player->interrupted},
        .input = {.actions = game_input(player->game),
                  .interest = &explorer.setup.interest,
                  .screen = hml_manifest(game_hml(player->game))->project->screen},
        .coverage = {.arena = &explorer.arena},
        .findings = {.arena = &explorer.arena},
    };
    random_seed(&explorer.input.random, (uint64_t)arguments_integer(player->arguments, "seed", 0));
    search(&explorer);
    for (size_t index = 0; index < explorer.given_saves.count; index++) {
        memory_saves_free(explorer.given_saves.items[index]);
    }
    findings_free(&explorer.findings);
    int_map_free(&explorer.places);
    ARRAY_FREE(&explorer.events);
    arena_free(&explorer.arena);
}

static bool notice(void *context, const PlayerEvent *event) {
    Player *player = context;
    if (event->kind == PLAYER_READY) {
        explore(player);
        player->leaving = true;
    }
    return true;
}

bool explore_attach(Player *player) {
    if (!arguments_has(player->arguments, "explore")) {
        return true;
    }
    player->headless = true;
    return player_attach(player, (Attachment){notice, player});
}
