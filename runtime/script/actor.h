/* An Actor joins an entity to the object that scripts see.
 *
 * The object is a Lua table that holds the game's own fields. Its members live in the entity, behind a shared
 * metatable (members.c). An Actor is that table's annex (sandbox.h): it counts towards the scripts' memory,
 * and lasts as long as any script holds its object. */
#ifndef RUNTIME_SCRIPT_ACTOR_H
#define RUNTIME_SCRIPT_ACTOR_H

#include <assert.h>

#include "base/prefetch.h"
#include "runtime/script/stage.h"

typedef enum {
    HANDLER_INIT,
    HANDLER_START,
    HANDLER_UPDATE,
    HANDLER_DRAW,
    HANDLER_COLLIDE,
    HANDLER_HIT,
    HANDLER_MESSAGE,
    HANDLER_STOP,
    HANDLER_COUNT
} Handler;

extern const char *const handler_names[HANDLER_COUNT];

/* A script file, shared by all the objects that follow it. */
typedef struct {
    int handlers[HANDLER_COUNT]; /* in the registry; 0 where it has none */
    bool loaded;
    const char *file;
    uint64_t hash;
} Behaviour;

/* One object's use of one script. */
typedef struct {
    Behaviour *behaviour;
    const Script *script; /* NULL once it is dropped */
    bool conditional;
    bool following; /* its conditions hold */
    bool started;   /* it has had `start`, and no `stop` since */
} Follow;

/* An object file in play. */
struct Kind {
    const Object *object;
    const char *file;
    Behaviour **behaviours; /* one for each of the object's scripts */
};

/* What the saved game that is being loaded says of an object. */
typedef enum {
    SAVED_NOT_AT_ALL,
    SAVED_AS_REMOVED,
    SAVED_AS_PRESENT
} SavedAs;

struct Actor {
    Entity entity;
    const Kind *kind;
    const PlacedObject *placed; /* NULL if it was spawned */
    const void *table;          /* the object's address */
    Follow *follows;
    uint32_t follow_count;
    int reference; /* of the object, in the registry, until it is gone */
    int kept;      /* likewise of the table that actor_keep fills; 0 if there is none */
    int32_t
        spawner; /* if the scene's `init` spawned it, the placed object that had it do so, or 0; else -1 */
    uint8_t saved_as; /* a SavedAs */
    bool exposed;     /* a script has held it, and so may have changed it */
    bool removed_by_init;
    bool has_changes; /* to its components */
    bool initialised;
    bool conditional;
    bool updates;
    bool draws;
};

/* Every entity of a stage's world is an actor's. Accepts NULL. */
static inline Actor *actor_of(Entity *entity) {
    return (Actor *)entity;
}

static inline Actor *actor_at(const Stage *stage, size_t index) {
    return actor_of(stage->world.entities.items[index]);
}

static inline bool actor_is_scene(const Actor *actor) {
    return actor->entity.id == 0;
}

/* Pushes the object, for a look that no script will share. */
static inline void actor_peek(lua_State *lua, const Actor *actor) {
    assert(!actor->entity.gone);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->reference);
}

static inline void actor_push(lua_State *lua, Actor *actor) {
    actor->exposed = true;
    actor_peek(lua, actor);
}

/* Asks for what a call of its first script reads, as far as that lies in the actor. */
PREFETCHER actor_prefetch(const Actor *actor) {
    __builtin_prefetch(&actor->entity.removed);
    __builtin_prefetch(&actor->follows);
    __builtin_prefetch(&((const Follow *)(actor + 1))->following);
}

/* In a large scene, a pass that calls scripts would wait for memory. This asks for what comes next: first
 * an actor, and later, once that has arrived, its object and its motion. */
enum {
    ACTORS_AHEAD = 16,
    TABLES_AHEAD = 8
};

PREFETCHER actors_prefetch(const Stage *stage, size_t index) {
    if (index + ACTORS_AHEAD < stage->world.entities.count) {
        actor_prefetch(actor_at(stage, index + ACTORS_AHEAD));
        const Actor *near = actor_at(stage, index + TABLES_AHEAD);
        if (near->follow_count > 0) {
            __builtin_prefetch((const char *)near->table + CACHE_LINE / 2);
            __builtin_prefetch(near->entity.motion);
        }
    }
}

/* kinds.c */

/* NULL if the object file was skipped. */
Kind *kind_of_file(lua_State *lua, const char *file);
/* By the name of a `use`; raises if there is none. */
Kind *kind_named(lua_State *lua, const char *name);
/* The type that the scene has a `use` of this name for, or NULL. */
const Object *type_used_as(lua_State *lua, const char *name);
/* Whether it is the type of that name, or has it as a base. `used` is what type_used_as gives for the name.
 */
bool kind_is(const Kind *kind, const char *name, const Object *used);
Kind *kind_of_scene(lua_State *lua);
Behaviour *behaviour_of_file(lua_State *lua, const char *file);
/* Runs the file, unless it has run. */
void behaviour_load(lua_State *lua, Behaviour *behaviour);
/* The innermost script that is running, or "". */
const char *calling_script(lua_State *lua);
/* Pushes what a packed file returns, running it the first time with `name` as its `...`. */
void module_push(lua_State *lua, const char *file, const char *name);
/* Runs it as an object's script would be, unless it has run. */
void module_run(lua_State *lua, const char *file);
bool module_is_unfinished(lua_State *lua, const char *file); /* it is running, or has failed */
/* Among the types that the scene can reach, since only those are sure to be in the pack; or NULL. */
const Kind *kind_find(lua_State *lua, const char *name, const char *file);
/* A type is the same while it keeps its name or its file, or says that it `was` that. */
bool type_is(const Object *object, const char *own_file, const char *name, const char *file);

/* require.c */

int script_require(lua_State *lua);
/* As lua_call with one argument and one result, for a file's function. */
void module_call(lua_State *lua);

/* actor.c */

/* Makes the scene's own actor and the placed ones. */
void actors_create_placed(lua_State *lua);
/* Runs no handler. No object may have the id. */
Actor *actor_create(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer);
/* Creates it with the next id, and runs `init` and `start`. */
Actor *actor_spawn(lua_State *lua, const Kind *kind, Vector position, int layer);
void actor_remove(lua_State *lua, Actor *actor);
/* As world_revive, but accepts one that is not removed. */
void actor_revive(lua_State *lua, Actor *actor);
/* From here on, only the scripts that hold the object keep it alive. Gives the place for its motion. */
Motion *actor_release(lua_State *lua, Actor *actor);
/* Pops a value and then the actor's object, and keeps the first for as long as the second, with a place for
 * the actor's motion. This also makes an object of a table that has no annex. */
Motion *actor_keep_gone(lua_State *lua, Actor *actor);
/* NULL if the value is no object. A removed object and the scene's `self` have their actors. */
Actor *actor_from(lua_State *lua, int index);
/* Pops a value and keeps it alive for as long as the actor, in place of what was under the key. */
void actor_keep(lua_State *lua, Actor *actor, const char *key);
/* Pushes what was kept under the key, or nil, and gives its type. */
int actor_push_kept(lua_State *lua, const Actor *actor, const char *key);

/* follow.c */

void follow_begin(Stage *stage, Follow *follow, const Script *script, Behaviour *behaviour);
/* Adds a script in play. For one that the object has, it only replaces the conditions. */
void actor_add_script(lua_State *lua, Actor *actor, const Script *script);
/* Gives the script the place that it would keep among the object's, had it been added and dropped. */
void actor_reserve_script(lua_State *lua, Actor *actor, const char *file);
void actor_drop_script(lua_State *lua, Actor *actor, Follow *follow);
/* Brings the stage's counts up to date after the actor has been removed or revived. */
void actor_recount(Stage *stage, Actor *actor);
/* Calls a handler of each script that the actor is following, with `self` and copies of the top
 * `argument_count` values. */
void actor_call(lua_State *lua, Actor *actor, Handler handler, int argument_count);
bool actor_has_init(const Actor *actor);
void actor_init(lua_State *lua, Actor *actor);
void actor_test_conditions(lua_State *lua, Actor *actor);
void actor_start(lua_State *lua, Actor *actor);
/* Runs `start` and `stop` for the scripts whose conditions have begun or ceased to hold. */
void actor_switch_scripts(lua_State *lua, Actor *actor);
void actor_stop(lua_State *lua, Actor *actor);
void actors_update(lua_State *lua);

#endif
