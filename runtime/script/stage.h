/* A Stage is one scene in play: its sandbox, its actors (see actor.h) and their world.
 *
 * In this folder, a function that takes a lua_State runs inside stage_run and may raise a Lua error; one that
 * takes a Stage and returns bool has reported its failure. Nothing that a raise could leak is held in a
 * local: memory belongs to Lua or to the stage. */
#ifndef RUNTIME_SCRIPT_STAGE_H
#define RUNTIME_SCRIPT_STAGE_H

#include <lauxlib.h>

#include "base/hash.h"
#include "runtime/game/game_private.h"
#include "runtime/physics/physics.h"

typedef struct Actor Actor;
typedef struct Kind Kind;
typedef struct Sight Sight;
typedef struct Task Task;

/* Values that the stage keeps in Lua's registry. */
typedef enum {
    KEPT_ACTORS,   /* object -> its Actor */
    KEPT_REMAINS,  /* the same for removed objects, for as long as a script holds them */
    KEPT_DRIFTERS, /* the objects that have a velocity and no collider, in no order */
    KEPT_NAMES,    /* name -> the first Actor that has it */
    KEPT_MODULES,  /* file -> what it returned */
    KEPT_TASKS,    /* see tasks.c */
    KEPT_VARS,
    KEPT_OBJECT_METATABLE,
    KEPT_SCENE_METATABLE,
    KEPT_DRIFT_FUNCTION,
    KEPT_COUNT
} Kept;

typedef enum {
    PHASE_INIT,
    PHASE_PLAY,
    PHASE_DRAW,
    PHASE_STOP
} Phase;

typedef struct {
    Actor **items;
    size_t count;
    size_t capacity;
} ActorArray;

/* What a fault is reported as, where that is not the failure of the line that was running. */
typedef struct {
    const Rule *rule;
    const char *file;
    int line;
} Blame;

struct Stage {
    World world;
    Game *game;
    Stage *beneath;
    uint32_t state_id;
    Diagnostics diagnostics;
    Arena arena;
    Arena scratch; /* see stage_scratch */
    Buffer text;   /* likewise for one call's use */
    Sandbox *sandbox;
    Physics *physics;
    Sight *sight; /* NULL until the stage is first drawn */
    int kept[KEPT_COUNT];
    Phase phase;

    StringMap kinds;      /* by file */
    StringMap uses;       /* the scene's, by name */
    StringMap behaviours; /* by file */
    StringMap components; /* those added in play, by their text */
    StringMap tiles;      /* by name */
    LIST_OF(Kind *) kind_list;
    uint64_t modules_hash;      /* of the modules required so far */
    uint64_t init_modules_hash; /* of those required by the end of `init` */

    Actor *self;    /* the scene's own */
    Actor *current; /* whose handler is running */
    Actor *followed;
    size_t entity_capacity;
    ActorArray bodies;   /* those with a collider, in no order */
    ActorArray drifters; /* as in KEPT_DRIFTERS */
    ActorArray leaving;  /* removed in this step */
    ActorArray noted;    /* see hiding.c, as for the next two */
    size_t bodies_read;
    bool hiding;
    int64_t next_id;
    int64_t first_spawned_id;
    size_t following_count;
    size_t conditional_count; /* objects that have conditional scripts */
    size_t drawing_count;     /* objects that have a `draw` handler */
    bool names_indexed;

    Task *tasks;
    size_t task_count;
    size_t task_capacity;
    lua_State *running_task;
    lua_State *pausing_task; /* goes on under the pause screen */
    int64_t wait_steps;      /* asked for by the task that is yielding */
    int64_t task_clock;

    Buffer overlay; /* what the `draw` handlers drew: see overlay.c */
    bool overlay_recorded;
    bool handles_pause; /* a script has asked about that action */

    Hash released_vars; /* of game.vars as it last left this stage */
    Blame blame;
    bool aborted; /* by a failure that has been reported */
};

Stage *stage_open(Game *game, SceneData *data, uint32_t state_id);
void stage_close(Stage *stage); /* accepts NULL */

/* The phases of a scene's life. `saved` is empty unless the scene comes from a saved game. */
bool stage_init(Stage *stage, Bytes saved);
bool stage_start(Stage *stage);
bool stage_step(Stage *stage);
bool stage_step_paused(Stage *stage);
bool stage_stop(Stage *stage);

bool stage_draw(Stage *stage, DrawList *list);
bool stage_draw_overview(Stage *stage, DrawList *list, bool with_objects);
/* Brings every entity up to date with its object. */
bool stage_settle_world(Stage *stage);

/* Makes this stage's game.vars the true one, by copying it from wherever it was. */
bool vars_take(Stage *stage);
/* Copies game.vars to the game, if a stage holds it. */
bool vars_release(Game *game);

/* Runs `body` in the sandbox, with `argument` as light userdata at index 1. A fault is reported, and ends
 * play. */
bool stage_run(Stage *stage, lua_CFunction body, void *argument);
/* Reports a fault from sandbox_run, and ends play. Returns false. */
bool stage_report(Stage *stage, const ScriptFault *fault);
/* Raises for a failure that has been reported. Catching it does not save the game. */
int stage_abort(lua_State *lua);
int stage_out_of_memory(lua_State *lua);
/* Raises as the memory limit does, if memory held outside Lua for scripts has passed `limit`. */
void stage_check_memory(lua_State *lua, size_t used, size_t limit, const char *what);
typedef void TilesVisitor(void *context, const char *name, const TileMap *map);
/* Visits the tiles that scripts can name, in the scene's order. */
void stage_visit_tiles(lua_State *lua, TilesVisitor *visit, void *context);
/* An arena that lasts until the next call of this function or of any script. */
Arena *stage_scratch(Stage *stage);

static inline Stage *stage_of(lua_State *lua) {
    return sandbox_context(lua);
}

static inline void stage_push(lua_State *lua, const Stage *stage, Kept kept) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, stage->kept[kept]);
}

#endif
