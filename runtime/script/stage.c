/* Opening and closing a stage, and reporting what goes wrong in it. */
#include "runtime/script/stage.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/rules/play.h"
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"
#include "runtime/script/data.h"
#include "runtime/script/members.h"
#include "runtime/script/plain.h"

/* Timing each line slows a script by less than this, and must not make it seem to have run away. */
#define TIMED_LINES_SLOWDOWN 40

static void print_line(void *context, Bytes line) {
    const Session *session = ((Stage *)context)->session;
    if (session->print) {
        session->print(session->print_context, line);
    }
}

static SandboxPlace current_place(void *context) {
    const Stage *stage = context;
    return (SandboxPlace){stage->current, stage->tasks.running};
}

static void return_to_place(void *context, SandboxPlace place) {
    Stage *stage = context;
    stage->current = place.subject;
    stage->tasks.running = place.task;
    stage->blame = (Blame){0};
}

/* A pack of an older version uses no later row, but may use its name: `game.data = game.data or {}`. */
bool stage_offers(const Stage *stage, const ApiMember *member) {
    return member->since <= session_project(stage->session)->edition &&
           member->pack_version <= hml_pack_version(stage->session->hml);
}

static int open_api(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (int kept = 0; kept < KEPT_COUNT; kept++) {
        lua_newtable(lua);
        stage->kept[kept] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    sandbox_push_weak_table(lua, "k");
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_GONE]);
    sandbox_push_weak_table(lua, "k");
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_BASELINES]);
    sandbox_push_weak_table(lua, "k");
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_START_CLASSES]);
    lua_pushglobaltable(lua);
    api_bind(lua, "_G", (const luaL_Reg[]){{"require", script_require}, {NULL, NULL}});
    api_open_objects(lua);
    api_open_scene(lua);
    api_open_game(lua);
    data_open(lua);
    api_open_input(lua);
    api_open_camera(lua);
    api_open_gfx(lua);
    api_open_transitions(lua);
    stage->baseline.opened = sandbox_now(lua);
    return 0;
}

static bool open_world(Stage *stage, SceneData *data, uint32_t state_id) {
    const Session *session = stage->session;
    stage->world = (World){data,     session_project(session)->screen,    session->mixer,
                           state_id, .diagnostics = session->diagnostics, .fonts = session->fonts};
    stage->world.translator = &session->translator;
    stage->world.phases = &session->watcher.phases;
    stage->world.edition = session_project(session)->edition;
    stage->world.diagnostics.level = hml_state_at(session->hml, 0)->name;
    stage->world.diagnostics.scene = scene_data_scene(data)->name;
    return world_open(&stage->world) && !hml_failed(session->hml);
}

Stage *stage_open(Session *session, SceneData *data, uint32_t state_id) {
    Stage *stage = memory_allocate_zeroed(1, sizeof *stage);
    if (!stage) {
        diagnose_out_of_memory(&session->diagnostics);
        return NULL;
    }
    stage->session = session;
    stage->arena.sink = session->diagnostics.sink;
    stage->scratch.sink = session->diagnostics.sink;
    stage->beneath = session->top_stage;
    session->top_stage = stage;

    SandboxOptions options = {.random = &session->random,
                              .print = print_line,
                              .current_place = current_place,
                              .return_to_place = return_to_place,
                              .outside_keys = axis_names,
                              .count_outside_keys = metatables_count_axes,
                              .see_through = data_see_through,
                              .set_metatable = metatables_set_class,
                              .lines = &session->watcher.lines,
                              .context = stage};
    if (session->watcher.lines.return_to) {
        options.time_limit_ns = (int64_t)TIMED_LINES_SLOWDOWN * TROG_MAX_SCRIPT_SECONDS * 1000000000;
    }
    stage->sandbox =
        open_world(stage, data, state_id) ? sandbox_open(&options, &stage->world.diagnostics) : NULL;
    if (!stage->sandbox || !stage_run(stage, open_api, NULL)) {
        stage_close(stage);
        return NULL;
    }
    return stage;
}

void stage_close(Stage *stage) {
    if (!stage) {
        return;
    }
    Session *session = stage->session;
    assert(session->top_stage == stage);
    session->top_stage = stage->beneath;
    if (session->vars_holder == stage) {
        session->vars_holder = NULL;
    }
    world_close(&stage->world);
    sandbox_close(stage->sandbox);
    ARRAY_FREE(&stage->tasks.all);
    baseline_free_tiles(&stage->baseline);
    buffer_free(&stage->baseline.vars);
    buffer_free(&stage->baseline.saved_vars);
    buffer_free(&stage->baseline.updated_vars);
    buffer_free(&stage->overlay.marks);
    ARRAY_FREE(&stage->overlay.points);
    ARRAY_FREE(&stage->overlay.tracks.present);
    ARRAY_FREE(&stage->overlay.tracks.former);
    buffer_free(&stage->text);
    data_sets_free(stage->data);
    plain_work_free(stage->plain);
    arena_free(&stage->scratch);
    arena_free(&stage->arena);
    memory_free(stage);
}

Arena *stage_scratch(Stage *stage) {
    arena_free(&stage->scratch);
    return &stage->scratch;
}

/* A line of a script without its indentation. Lua knows no columns. */
static Span span_of_line(Stage *stage, SourceFile *file, int line) {
    Span span = {.file = file, .line = line > 0 ? (uint32_t)line : 0, .column = 1};
    Bytes source;
    if (line <= 0 || !scene_data_has_script(stage->world.data, file->path) ||
        !scene_data_script(stage->world.data, file->path, &source)) {
        return span;
    }
    stage->text.size = 0;
    buffer_append(&stage->text, source.data, source.size);
    const char *text = buffer_text(&stage->text);
    const char *start = text;
    for (int passed = 1; start && passed < line; passed++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (start && !stage->text.failed) {
        size_t indent = strspn(start, " \t");
        *file = (SourceFile){.path = file->path, .text = text, .size = source.size};
        span.column += (uint32_t)indent;
        span.length = (uint32_t)strcspn(start + indent, "\n");
    }
    return span;
}

static const Rule *memory_rule(const Stage *stage) {
    return stage->current && !actor_is_scene(stage->current) ? &rule_object_script_memory
                                                             : &rule_scene_script_memory;
}

static const Rule *rule_of_fault(const Stage *stage, const ScriptFault *fault) {
    if (fault->kind == FAULT_MEMORY_LIMIT) {
        return memory_rule(stage);
    }
    if (fault->kind == FAULT_RAN_AWAY) {
        return &rule_script_ran_away;
    }
    return stage->blame.rule ? stage->blame.rule : &rule_script_failed;
}

static bool report_fault(Stage *stage, const ScriptFault *fault) {
    stage->session->failed = true;
    if (stage->aborted) {
        return false;
    }
    stage->aborted = true;
    Diagnostics scope = stage->world.diagnostics;
    if (stage->current && !actor_is_scene(stage->current)) {
        scope.object = stage->current->kind->object->name;
        scope.object_id = stage->current->entity.id;
    }
    if (fault->kind == FAULT_OUT_OF_MEMORY) {
        return diagnose_out_of_memory(&scope);
    }
    bool blamed = stage->blame.file && fault->kind == FAULT_ERROR;
    SourceFile file = {.path = blamed ? stage->blame.file : fault->file};
    Report report = {.rule = rule_of_fault(stage, fault)};
    if (file.path[0]) {
        report.span = span_of_line(stage, &file, blamed ? 0 : fault->line);
    }
    if (fault->file[0] && fault->traceback[0]) {
        report.details = fault->traceback;
    }
    if (scope.object) {
        return diagnose_report(&scope, &report, "%s (object '%s', Scene_ID %" PRId64 ", in scene '%s')",
                               fault->message, scope.object, scope.object_id, scope.scene);
    }
    return diagnose_report(&scope, &report, "%s (in scene '%s')", fault->message, scope.scene);
}

bool stage_run(Stage *stage, lua_CFunction body, void *argument) {
    if (stage->aborted) {
        return false;
    }
    ScriptFault fault;
    stage->current = NULL;
    stage->tasks.running = NULL;
    stage->blame = (Blame){0};
    if (!sandbox_run(stage->sandbox, body, argument, &fault)) {
        return report_fault(stage, &fault);
    }
    stage->session->failed |= stage->aborted;
    return !stage->aborted;
}

int stage_abort(lua_State *lua) {
    stage_of(lua)->aborted = true;
    return luaL_error(lua, "play has ended");
}

int stage_out_of_memory(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (!stage->aborted) {
        diagnose_out_of_memory(&stage->world.diagnostics);
    }
    return stage_abort(lua);
}

void stage_check_memory(lua_State *lua, size_t used, size_t limit, const char *what) {
    if (used > limit) {
        Stage *stage = stage_of(lua);
        stage->blame.rule = memory_rule(stage);
        luaL_error(lua, "%s take more than %d MiB", what, (int)(limit / TROG_MIB));
    }
}
