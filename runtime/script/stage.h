/* A Stage is one scene in play: a world, and the sandbox in which its scripts run.
 *
 * Here and in runtime/save, a function that takes a lua_State runs inside stage_run and may raise a Lua
 * error; one that takes a Stage and returns bool has reported its failure. Nothing that a raise could leak is
 * held in a local: memory belongs to Lua, the stage or the world. */
#ifndef RUNTIME_SCRIPT_STAGE_H
#define RUNTIME_SCRIPT_STAGE_H

#include <lauxlib.h>

#include "formats/api/script_api.h"
#include "runtime/script/session.h"
#include "runtime/world/world.h"

typedef struct Actor Actor;
typedef struct Kind Kind;

/* Values that the stage keeps in Lua's registry. */
typedef enum {
    KEPT_GONE,     /* see actor_keep_gone */
    KEPT_MODULES,  /* file -> what it returned */
    KEPT_REQUIRED, /* file -> the name by which `require` first found it */
    KEPT_METHODS,  /* see methods.c */
    KEPT_TASKS,    /* see tasks.c */
    KEPT_VARS,
    KEPT_GAME_FIELDS, /* the table in which scripts find game.vars */
    KEPT_BASELINES,   /* this and the next two: see baseline.h */
    KEPT_ROOTS,
    KEPT_FIRST_OBJECTS,
    KEPT_ANSWERS,       /* what the scene's `init` was told of slots and stored values: see api_slots.c */
    KEPT_START_CLASSES, /* a weak set of the metatables that `start` handlers have set */
    KEPT_DATA,          /* this and the next two: see data.c */
    KEPT_DATA_REFERENCES,
    KEPT_DATA_METATABLE,
    KEPT_OBJECT_METATABLE,
    KEPT_SCENE_METATABLE,
    KEPT_COUNT
} Kept;

typedef enum {
    STAGE_INIT,
    STAGE_PLAY,
    STAGE_DRAW,
    STAGE_STOP
} StagePhase;

/* What is prepared once for a scene: see kinds.c. */
typedef struct {
    StringMap kinds; /* by file */
    int unfinished_modules;
    StringMap uses;       /* the scene's, by name */
    StringMap behaviours; /* by file */
    StringMap components; /* those added in play, by their text */
    LIST_OF(Kind *) kind_list;
    size_t kinds_with_uses;     /* how many of those have had their own uses loaded */
    uint64_t modules_hash;      /* of the modules required so far */
    uint64_t init_modules_hash; /* of those required by the end of `init` */
} Catalogue;

/* Counts that let a step pass over what no object needs: see follow.c. */
typedef struct {
    size_t following;   /* scripts */
    size_t conditional; /* objects that have conditional scripts */
    size_t updating;    /* objects that have an `update` handler */
    size_t drawing;     /* objects that have a `draw` handler */
} ScriptCounts;

/* See tasks.c. */
typedef struct {
    ARRAY_OF(struct Task) all;
    lua_State *running;
    lua_State *pausing; /* goes on under the pause screen */
    int64_t wait_steps; /* asked for by the task that is yielding */
    int64_t clock;
} Tasks;

typedef struct {
    Box box;
    bool applies;
    bool in_world;
    uint8_t with_camera; /* as a Motion's */
} OverlayClip;

/* A point at which a `draw` handler drew in the scene: see overlay_tracks.c. */
typedef struct {
    int64_t drawer; /* its id */
    float last[2];
    unsigned with_camera; /* as a Motion's */
} Track;

typedef ARRAY_OF(Track) TrackArray;

typedef struct {
    TrackArray present;
    TrackArray former;    /* of the step before */
    size_t passed;        /* so many of those */
    const Entity *drawer; /* whose handler is running */
    Vector centre;        /* of the camera, on the map */
    Vector way;           /* that it has just gone */
    bool was_moving;
} Tracks;

/* What the `draw` handlers drew: see overlay.c. */
typedef struct {
    Buffer marks;
    uint64_t depths;         /* a bit for each that a mark has */
    ARRAY_OF(Vector) points; /* room for those of any one polygon */
    OverlayClip clip;        /* of the handler that is running */
    Tracks tracks;
    bool recorded;
} Overlay;

/* See members.c. */
typedef struct {
    const void *axis_keys[AXIS_COUNT];
    LIST_OF(struct BoundMember) list; /* those of the game's edition */
} Members;

typedef struct {
    int32_t column;
    int32_t row;
    Cell cell;
} SetCell;

/* The cells of one `tiles` block that scripts have set, in the order of tile_map_visit_changes. */
typedef struct {
    const char *name;
    ARRAY_OF(SetCell) cells;
} SetTiles;

/* How the scene began: see baseline.h. */
typedef struct {
    RandomState random;
    int64_t frame;
    Buffer vars; /* as they came from the scene before */
    /* In a scene that another build saved: game.vars as they were saved, and as its update left them. */
    Buffer saved_vars;
    Buffer updated_vars;
    int64_t store_count; /* calls of game.store */
    bool recalls;        /* `init` is to be told what KEPT_ANSWERS has */
    int64_t first_free_id;
    /* As sandbox_now gave them: when the API was ready, and when `init` began and ended. */
    int64_t opened;
    int64_t began;
    int64_t ended; /* 0 until then */
    ARRAY_OF(SetTiles) tiles;
    bool out_of_memory;
} Baseline;

/* What a fault is reported as, where that is not the failure of the line that was running. */
typedef struct {
    const Rule *rule;
    const char *file;
} Blame;

struct Stage {
    Actor *current; /* whose handler is running */
    Actor *self;    /* the scene's own */
    Members members;
    StagePhase phase;
    World world;
    Session *session;
    Stage *beneath;
    Sandbox *sandbox;
    int kept[KEPT_COUNT];
    Arena arena;
    Arena scratch; /* see stage_scratch */
    Buffer text;   /* likewise for one call's use */
    struct PlainWork *plain;
    struct DataSets *data; /* NULL until a script needs some */

    Catalogue catalogue;
    ScriptCounts counts;
    Tasks tasks;
    Overlay overlay;
    Baseline baseline;
    bool replaying; /* `init` is being run again for a saved game, and may ask for nothing that lasts */
    bool starting;  /* a `start` handler is running */
    bool warned_of_class;
    bool handles_pause; /* a script has asked about that action */
    Hash released_vars; /* of game.vars as it last left this stage */
    Blame blame;
    bool aborted; /* by a failure that has been reported */
};

Stage *stage_open(Session *session, SceneData *data, uint32_t state_id);
void stage_close(Stage *stage); /* accepts NULL */

/* phases.c: a scene's life, in order. */

bool stage_init(Stage *stage);
/* The part of that which follows the making of the placed objects. */
void stage_init_objects(lua_State *lua);
/* `shown`: the scene will be drawn before its first step. */
bool stage_start(Stage *stage, bool shown);
bool stage_step(Stage *stage);
bool stage_step_paused(Stage *stage);
bool stage_stop_scene(Stage *stage);
bool stage_stop_objects(Stage *stage);
/* Runs the `stop` handlers of the removed, and lets them go. */
void stage_sweep(lua_State *lua);

bool stage_draw(Stage *stage, DrawList *list);

/* Runs `body` in the sandbox, with `argument` as light userdata at index 1. A fault is reported, and ends
 * play. */
bool stage_run(Stage *stage, lua_CFunction body, void *argument);
/* Raises for a failure that has been reported. Catching it does not save the game. */
int stage_abort(lua_State *lua);
int stage_out_of_memory(lua_State *lua);
/* Raises as the memory limit does, if memory held outside Lua for scripts has passed `limit`. */
void stage_check_memory(lua_State *lua, size_t used, size_t limit, const char *what);
/* An arena that lasts until the next call of this function or of any script. */
Arena *stage_scratch(Stage *stage);
/* Whether the game's edition, and its pack's version, have that part of the API. */
bool stage_offers(const Stage *stage, const ApiMember *member);

static inline Stage *stage_of(lua_State *lua) {
    return sandbox_context(lua);
}

static inline World *world_of(lua_State *lua) {
    return &stage_of(lua)->world;
}

/* For a call that reports its own failure. */
static inline void stage_require(lua_State *lua, bool succeeded) {
    if (!succeeded) {
        stage_abort(lua);
    }
}

static inline void stage_push(lua_State *lua, const Stage *stage, Kept kept) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, stage->kept[kept]);
}

#endif
