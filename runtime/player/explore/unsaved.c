/* Nothing here knows what a save holds. A moment is played up to twice: once straight on, and once with a
 * save and a load. One step later, what differs between the two was lost. So a local that `start` sets again,
 * or that every step does, is no finding. */
#include "runtime/player/explore/unsaved.h"

#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/api/lua_lexer.h"
#include "formats/rules/player.h"
#include "runtime/script/stage.h"

enum {
    LONGEST_SHOWN_STRING = 40,
    ALWAYS_TRIED = 4
};

/* A value, as far as two games can be compared. */
typedef struct {
    bool is_known;
    uint64_t digest;
    char text[LONGEST_SHOWN_STRING + 24];
} Glimpse;

enum {
    PLAYED_ON,
    LOADED,
    GAME_COUNT
};

typedef struct {
    int number;
    uint64_t chance_count; /* see takes_chance */
    bool is_use;
} SuspectLine;

/* A global or file-level local that some function assigns to or uses, or a function that runs as a task. */
typedef struct {
    const CoveredScript *script;
    const char *name;           /* NULL for a task */
    LIST_OF(SuspectLine) lines; /* of the assignments; for a task, where its function begins */
    Glimpse glimpses[GAME_COUNT];
    bool is_global;
    bool is_assigned; /* otherwise only its contents can change, and it is looked at only when the game saves
                       */
    bool is_lost;     /* and then the glimpses stay as they are */
} Suspect;

struct Unsaved {
    Coverage *coverage;
    TrialSetup *setup;
    LIST_OF(Suspect *) suspects;
    /* A local is under its file, its name and line 0, and again under the first line of each function that
     * assigns to it. A global has line -1, and a task no name. */
    StringMap by_key;
    uint64_t save_count;
    bool with_tasks;
    int game; /* which is being looked at */
};

static const char *key_of(Buffer *key, const char *file, int line, const char *name) {
    key->size = 0;
    buffer_format(key, "%s:%d:%s", file, line, name ? name : "");
    return buffer_text(key);
}

static void remember(Unsaved *unsaved, const char *key, Suspect *suspect) {
    Arena *arena = unsaved->coverage->arena;
    key = arena_string(arena, key);
    if (key) {
        string_map_put(arena, &unsaved->by_key, key, suspect);
    }
}

static Suspect *suspect_for(Unsaved *unsaved, const char *key, const CoveredScript *script,
                            const char *name) {
    Arena *arena = unsaved->coverage->arena;
    Suspect *suspect = string_map_get(&unsaved->by_key, key);
    if (!suspect) {
        suspect = arena_copy(arena, &(Suspect){.script = script, .name = name}, sizeof *suspect);
        if (!suspect || !LIST_ADD(arena, &unsaved->suspects, suspect)) {
            return NULL;
        }
        remember(unsaved, key, suspect);
    }
    return suspect;
}

Unsaved *unsaved_open(Coverage *coverage, TrialSetup *setup) {
    Arena *arena = coverage->arena;
    Unsaved *unsaved = arena_copy(arena, &(Unsaved){.coverage = coverage, .setup = setup}, sizeof *unsaved);
    Buffer key = {0};
    for (size_t number = 0; unsaved && number < coverage->scripts.count; number++) {
        const CoveredScript *script = coverage->scripts.items[number];
        for (size_t index = 0; index < script->outline.assignments.count; index++) {
            Assignment assignment = script->outline.assignments.items[index];
            const char *file = script->source.path;
            Suspect *suspect =
                suspect_for(unsaved, key_of(&key, file, assignment.is_global ? -1 : 0, assignment.name),
                            script, assignment.name);
            if (!suspect) {
                break;
            }
            suspect->is_global = assignment.is_global;
            suspect->is_assigned |= !assignment.is_use;
            LIST_ADD(arena, &suspect->lines,
                     (SuspectLine){.number = assignment.line <= script->line_count ? assignment.line : 0,
                                   .is_use = assignment.is_use});
            if (!assignment.is_global) {
                remember(unsaved, key_of(&key, file, assignment.function_line, assignment.name), suspect);
            }
        }
    }
    buffer_free(&key);
    return arena->failed ? NULL : unsaved;
}

/* Looking into a scene */

static uint64_t digest_plain(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        size_t size = 0;
        const char *text = lua_tolstring(lua, index, &size);
        return hash_bytes((Bytes){(const uint8_t *)text, size}).low;
    }
    lua_Number number = type == LUA_TNUMBER ? lua_tonumber(lua, index) : lua_toboolean(lua, index);
    return hash_bytes((Bytes){(const uint8_t *)&number, sizeof number}).low + (uint64_t)type;
}

/* A sum does not depend on the order of the entries. */
static uint64_t digest_table(lua_State *lua, int table) {
    uint64_t digest = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        digest += digest_plain(lua, -2) * (digest_plain(lua, -1) | 1);
    }
    return digest;
}

static Glimpse glimpse_of(lua_State *lua, int index) {
    Glimpse glimpse = {.is_known = true, .digest = digest_plain(lua, index)};
    int type = lua_type(lua, index);
    const char *word = type == LUA_TNIL ? "nil" : lua_toboolean(lua, index) ? "true" : "false";
    if (type == LUA_TNUMBER) {
        (void)snprintf(glimpse.text, sizeof glimpse.text, "%s", number_format(lua_tonumber(lua, index)).text);
    } else if (type == LUA_TSTRING && lua_rawlen(lua, index) <= LONGEST_SHOWN_STRING) {
        (void)snprintf(glimpse.text, sizeof glimpse.text, "\"%s\"", lua_tostring(lua, index));
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        (void)snprintf(glimpse.text, sizeof glimpse.text, "%s", word);
    } else {
        (void)snprintf(glimpse.text, sizeof glimpse.text, "a %s", lua_typename(lua, type));
    }
    if (type == LUA_TTABLE) {
        glimpse.digest += digest_table(lua, index);
    } else if (type == LUA_TFUNCTION) {
        lua_Debug function;
        lua_pushvalue(lua, index);
        lua_getinfo(lua, ">S", &function);
        glimpse.digest += (uint64_t)function.linedefined;
    }
    return glimpse;
}

/* Indexes on the stack of the walk. */
enum {
    SEEN = 2,
    WAITING,
    CURRENT
};

/* Pops a value, and has it visited unless it has been. */
static void enqueue(lua_State *lua) {
    bool can_hold_more = lua_istable(lua, -1) || lua_isfunction(lua, -1);
    lua_pushvalue(lua, -1);
    if (can_hold_more && lua_rawget(lua, SEEN) == LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, SEEN);
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, WAITING, (lua_Integer)lua_rawlen(lua, WAITING) + 1);
    }
    lua_pop(lua, 2);
}

static void visit_function(lua_State *lua, Unsaved *unsaved) {
    lua_Debug function;
    lua_pushvalue(lua, CURRENT);
    lua_getinfo(lua, ">S", &function);
    const char *name = NULL;
    for (int index = 1; (name = lua_getupvalue(lua, CURRENT, index)); index++) {
        const char *key = key_of(&stage_of(lua)->text, function.source + 1, function.linedefined, name);
        Suspect *suspect = name[0] ? string_map_get(&unsaved->by_key, key) : NULL;
        if (suspect && !suspect->is_lost) {
            suspect->glimpses[unsaved->game] = glimpse_of(lua, lua_gettop(lua));
        }
        enqueue(lua);
    }
}

static void visit_table(lua_State *lua) {
    if (lua_getmetatable(lua, CURRENT)) {
        enqueue(lua);
    }
    for (lua_pushnil(lua); lua_next(lua, CURRENT);) {
        enqueue(lua);
    }
}

static void look_at_task(lua_State *lua, Unsaved *unsaved, lua_State *thread) {
    lua_Debug frame;
    int depth = 0;
    while (lua_getstack(thread, depth, &frame)) {
        depth++;
    }
    if (depth == 0 || !lua_getstack(thread, depth - 1, &frame) || !lua_getinfo(thread, "S", &frame)) {
        return;
    }
    const CoveredScript *script = string_map_get(&unsaved->coverage->by_name, frame.source + 1);
    const char *key = key_of(&stage_of(lua)->text, frame.source + 1, frame.linedefined, NULL);
    Suspect *suspect = script ? suspect_for(unsaved, key, script, NULL) : NULL;
    if (suspect && (suspect->lines.count > 0 || LIST_ADD(unsaved->coverage->arena, &suspect->lines,
                                                         (SuspectLine){.number = frame.linedefined}))) {
        suspect->glimpses[unsaved->game].is_known = true;
    }
}

static void look_at_tasks(lua_State *lua, Unsaved *unsaved) {
    stage_push(lua, stage_of(lua), KEPT_TASKS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        if (lua_rawgeti(lua, -1, 1) == LUA_TTHREAD && lua_status(lua_tothread(lua, -1)) == LUA_YIELD) {
            look_at_task(lua, unsaved, lua_tothread(lua, -1));
        }
    }
}

/* A global counts against each file that assigns to it and has run here. */
static void look_at_globals(lua_State *lua, const Unsaved *unsaved) {
    int top = lua_gettop(lua);
    for (size_t index = 0; index < unsaved->suspects.count; index++, lua_settop(lua, top)) {
        Suspect *suspect = unsaved->suspects.items[index];
        stage_push(lua, stage_of(lua), KEPT_MODULES);
        if (suspect->is_global && !suspect->is_lost &&
            lua_getfield(lua, -1, suspect->script->source.path) != LUA_TNIL) {
            lua_pushglobaltable(lua);
            lua_pushstring(lua, suspect->name);
            lua_rawget(lua, -2);
            suspect->glimpses[unsaved->game] = glimpse_of(lua, lua_gettop(lua));
        }
    }
}

/* A local outlives its file's run only in the functions that use it, and the registry leads to them all. */
static int look_at_scene(lua_State *lua) {
    Unsaved *unsaved = lua_touserdata(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, LUA_REGISTRYINDEX);
    enqueue(lua);
    for (lua_Integer index = 1; lua_rawgeti(lua, WAITING, index) != LUA_TNIL; index++) {
        sandbox_progress(stage_of(lua)->sandbox);
        if (lua_istable(lua, CURRENT)) {
            visit_table(lua);
        } else {
            visit_function(lua, unsaved);
        }
        lua_settop(lua, WAITING);
    }
    look_at_globals(lua, unsaved);
    if (unsaved->with_tasks) {
        look_at_tasks(lua, unsaved);
    }
    return 0;
}

/* Comparing */

/* A load lifts the pause screen, beneath which the other game's scripts would stand still. */
static bool is_in_a_scene(const Trial *trial) {
    Hml *hml = trial->is_over ? NULL : game_hml(trial->game);
    return hml && hml_state_at(hml, hml_state_count(hml) - 1)->kind == STATE_SCENE;
}

static bool look_after(Unsaved *unsaved, Recording recording, int64_t step_count, int game) {
    Trial trial;
    recording.end = step_count + 1;
    trial_open(&trial, unsaved->setup, recording, (LineWatcher){0});
    trial_play_until(&trial, step_count);
    bool is_there = is_in_a_scene(&trial) && (game == PLAYED_ON || trial_reload(&trial)) &&
                    trial_step(&trial) && !trial.is_over;
    Stage *stage = is_there ? game_stage(trial.game) : NULL;
    unsaved->game = game;
    bool looked = stage && stage_run(stage, look_at_scene, unsaved);
    trial_close(&trial);
    return looked;
}

static void try_saving(Unsaved *unsaved, Recording recording, int64_t step_count, bool with_tasks) {
    for (size_t index = 0; index < unsaved->suspects.count; index++) {
        Suspect *suspect = unsaved->suspects.items[index];
        if (!suspect->is_lost) {
            memset(suspect->glimpses, 0, sizeof suspect->glimpses);
        }
    }
    unsaved->with_tasks = with_tasks;
    if (!look_after(unsaved, recording, step_count, PLAYED_ON) ||
        !look_after(unsaved, recording, step_count, LOADED)) {
        return;
    }
    for (size_t index = 0; index < unsaved->suspects.count; index++) {
        Suspect *suspect = unsaved->suspects.items[index];
        const Glimpse *loaded = &suspect->glimpses[LOADED];
        bool differs = suspect->name
                           ? loaded->is_known && loaded->digest != suspect->glimpses[PLAYED_ON].digest
                           : !loaded->is_known;
        suspect->is_lost |=
            suspect->glimpses[PLAYED_ON].is_known && differs && (suspect->is_assigned || with_tasks);
    }
}

/* Each try costs two trials, so what has done no harm so far is tried ever more rarely. */
static bool takes_chance(uint64_t *count) {
    ++*count;
    return *count <= ALWAYS_TRIED || (*count & (*count - 1)) == 0;
}

void unsaved_try_assignments(Unsaved *unsaved, Recording recording, int64_t clock_at_start) {
    int64_t tried = 0;
    for (size_t number = 0; number < unsaved->suspects.count; number++) {
        Suspect *suspect = unsaved->suspects.items[number];
        for (size_t index = 0; suspect->name && !suspect->is_lost && index < suspect->lines.count; index++) {
            int64_t step =
                suspect->script->lines[suspect->lines.items[index].number].reached_at - clock_at_start;
            if (step > 0 && step != tried && !suspect->lines.items[index].is_use &&
                takes_chance(&suspect->lines.items[index].chance_count)) {
                try_saving(unsaved, recording, step, false);
                tried = step;
            }
        }
    }
}

void unsaved_try_save(Unsaved *unsaved, Recording recording, int64_t step_count) {
    enum {
        SAVES_ALWAYS_TRIED = 16
    };
    if (takes_chance(&unsaved->save_count) || unsaved->save_count <= SAVES_ALWAYS_TRIED) {
        try_saving(unsaved, recording, step_count, true);
    }
}

/* Reporting */

static bool is_symbol(const Token *token, const char *symbol) {
    return token->kind == TOKEN_SYMBOL && string_equal(token->text, symbol);
}

/* Of the locals of that name, the file's own is the one that is indented least. */
static Span find_declaration(const LuaTokens *tokens, const char *wanted) {
    Span span = {0};
    uint32_t least_column = UINT32_MAX;
    for (const Token *token = tokens->tokens.items; token->kind != TOKEN_END; token++) {
        if (!is_symbol(token, "local") || token->span.column >= least_column) {
            continue;
        }
        const Token *name = token + 1 + is_symbol(token + 1, "function");
        while (name->kind == TOKEN_NAME && !string_equal(name->text, wanted) && is_symbol(name + 1, ",")) {
            name += 2;
        }
        if (name->kind == TOKEN_NAME && string_equal(name->text, wanted)) {
            least_column = token->span.column;
            span = name->span;
        }
    }
    return span;
}

static Span place_of(const LuaTokens *tokens, const Suspect *suspect) {
    Span declaration =
        suspect->name && !suspect->is_global ? find_declaration(tokens, suspect->name) : (Span){0};
    uint32_t line = (uint32_t)suspect->lines.items[0].number;
    for (const Token *token = tokens->tokens.items; !declaration.file && token->kind != TOKEN_END; token++) {
        if (token->span.line == line &&
            string_equal(token->text, suspect->name ? suspect->name : "function")) {
            return token->span;
        }
    }
    return declaration.file ? declaration : (Span){&suspect->script->source, line, 1, 1};
}

static void report_suspect(const Suspect *suspect, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    LuaTokens tokens;
    if (lua_tokenize(&arena, &suspect->script->source, &tokens)) {
        Report report = {.rule = suspect->name ? &rule_unsaved_local : &rule_unsaved_task,
                         .span = place_of(&tokens, suspect)};
        const char *allowed = lua_allowance(&tokens, report.span.line);
        bool is_allowed = allowed && (strstr(allowed, report.rule->slug) || string_equal(allowed, "*"));
        if (!is_allowed && suspect->name) {
            report.hint = "keep it in a field of `self` or of game.vars";
            diagnose_report(
                diagnostics, &report,
                "a saved game would lose the %s '%s': play made it %s, and after loading it is %s%s",
                suspect->is_global ? "global" : "local", suspect->name, suspect->glimpses[PLAYED_ON].text,
                suspect->glimpses[LOADED].text,
                string_equal(suspect->glimpses[PLAYED_ON].text, suspect->glimpses[LOADED].text)
                    ? " that differs"
                    : "");
        } else if (!is_allowed) {
            report.hint =
                "keep its progress in a field, and let `start` run it again; or save when it has ended";
            diagnose_report(diagnostics, &report,
                            "the game saves while this task is waiting, and after loading it is gone");
        }
    }
    arena_free(&arena);
}

/* Each file that requires a module has a local for the one table. */
static bool repeats_earlier(const Unsaved *unsaved, size_t index) {
    const Suspect *suspect = unsaved->suspects.items[index];
    for (size_t place = 0; suspect->name && !suspect->is_assigned && place < index; place++) {
        const Suspect *other = unsaved->suspects.items[place];
        if (other->is_lost && string_equal(other->name, suspect->name) &&
            other->glimpses[PLAYED_ON].digest == suspect->glimpses[PLAYED_ON].digest) {
            return true;
        }
    }
    return false;
}

void unsaved_report(const Unsaved *unsaved, const Diagnostics *diagnostics) {
    for (size_t index = 0; index < unsaved->suspects.count; index++) {
        if (unsaved->suspects.items[index]->is_lost && !repeats_earlier(unsaved, index)) {
            report_suspect(unsaved->suspects.items[index], diagnostics);
        }
    }
}
