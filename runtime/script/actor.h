/* An Actor is the C side of an object that scripts see.
 *
 * The object is a plain Lua table. It holds the game's fields and the members that change most (x, y, vx,
 * vy), so scripts reach those at full speed; the entity's copies are brought up to date when needed
 * (motion.c). Other members live here, behind a shared metatable (members.c). An Actor is Lua userdata: it
 * counts towards the scripts' memory, and lasts as long as any script holds its object. The velocity goes in
 * the table when it is first set, so an object that has none costs nothing to move. */
#ifndef RUNTIME_SCRIPT_ACTOR_H
#define RUNTIME_SCRIPT_ACTOR_H

#include "base/prefetch.h"
#include "runtime/script/stage.h"

typedef enum {
    HANDLER_INIT,
    HANDLER_START,
    HANDLER_UPDATE,
    HANDLER_DRAW,
    HANDLER_COLLIDE,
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

struct Actor {
    Entity entity;
    Follow *follows;
    uint32_t follow_count;
    int reference;     /* of the object, in the registry; 0 once it is gone */
    const void *table; /* the object's address */
    bool is_body;
    bool has_velocity;    /* vx and vy are in its table, and it is among the bodies or the drifters */
    bool exposed;         /* it may have changed since it was made */
    bool resting;         /* see sight.c */
    uint32_t sight_index; /* likewise */
    Vector indexed;       /* of a body: the position that the physics last saw */
    Vector velocity;      /* of a body: what it was before the physics stepped */
    const Kind *kind;
    const Placement *placement; /* NULL if it was spawned */
    const char *name;
    const char *state;
    const SoundList *sounds;
    const Animation *animation;
    int64_t animation_start; /* in the world's steps, as is */
    int64_t birth;
    Actor *next_named; /* a ring of those with one name, in id order */
    Actor *previous_named;
    uint32_t mover_index; /* in the stage's bodies or drifters */
    uint8_t placed_layer;
    bool initialised;
    bool started;
    bool conditional;
    bool draws;
    bool sounded;
    bool hidden; /* this and the next three: see hiding.c */
    bool noted;
    bool x_is_integer;
    bool y_is_integer;
    bool changed_components;
    bool withheld; /* the saved game being loaded had removed it */
    bool restored; /* or holds it */
};

static inline Actor *actor_at(const Stage *stage, size_t index) {
    return (Actor *)stage->world.entities[index];
}

static inline bool actor_is_scene(const Actor *actor) {
    return actor->entity.id == 0;
}

/* The actor must not be gone. */
static inline void actor_push(lua_State *lua, const Actor *actor) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->reference);
}

/* Call before anything changes an object that no script has held. */
void actor_expose(lua_State *lua, Actor *actor);

/* For a script, which may keep and change it. */
static inline void actor_hand_over(lua_State *lua, Actor *actor) {
    actor_expose(lua, actor);
    actor_push(lua, actor);
}

/* In a large scene, a pass over the objects mostly waits for memory. These ask for what comes next: first an
 * actor, and later, once that has arrived, its table and the entries that were allocated with it. */
enum {
    ACTORS_AHEAD = 16,
    TABLES_AHEAD = 8,
    TABLE_BYTES = 160 /* with four entries */
};

PREFETCHER prefetch_table_of(const Actor *actor) {
    const char *table = actor->table;
    if (actor->exposed) {
        __builtin_prefetch(table);
        __builtin_prefetch(table + CACHE_LINE);
        __builtin_prefetch(table + TABLE_BYTES - CACHE_LINE);
        __builtin_prefetch(table + TABLE_BYTES - 1);
    }
}

PREFETCHER actor_prefetch_scripts(const Actor *actor) {
    __builtin_prefetch(&actor->entity.removed);
    __builtin_prefetch(&actor->exposed);
    __builtin_prefetch(actor + 1);
    __builtin_prefetch((const Follow *)(actor + 1) + 1);
}

/* For a pass that calls scripts. */
PREFETCHER actors_prefetch(const Stage *stage, size_t index) {
    if (index + ACTORS_AHEAD < stage->world.entity_count) {
        actor_prefetch_scripts(actor_at(stage, index + ACTORS_AHEAD));
        prefetch_table_of(actor_at(stage, index + TABLES_AHEAD));
    }
}

/* For a pass that reads positions. */
PREFETCHER actor_array_prefetch(const ActorArray *actors, size_t index) {
    if (index + ACTORS_AHEAD < actors->count) {
        const char *actor = (const char *)actors->items[index + ACTORS_AHEAD];
        for (size_t offset = 0; offset <= offsetof(Actor, kind); offset += CACHE_LINE) {
            __builtin_prefetch(actor + offset);
        }
        prefetch_table_of(actors->items[index + TABLES_AHEAD]);
    }
}

/* kinds.c */

/* NULL if the object file was skipped. */
Kind *kind_of_file(lua_State *lua, const char *file);
/* By the name of a `use`; raises if there is none. */
Kind *kind_named(lua_State *lua, const char *name);
Kind *kind_of_scene(lua_State *lua);
Behaviour *behaviour_of_file(lua_State *lua, const char *file);
/* Runs the file, unless it has run. */
void behaviour_load(lua_State *lua, Behaviour *behaviour);
/* The innermost script that is running, or "". */
const char *calling_script(lua_State *lua);
int script_require(lua_State *lua);

/* actor.c */

void actors_create_placed(lua_State *lua);
/* Runs no handler. No object may have the id. */
Actor *actor_create(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer);
/* Creates it with the next id, and runs `init` and `start`. */
Actor *actor_spawn(lua_State *lua, const Kind *kind, Vector position, int layer);
/* Gives the members that live in C the values that the scene and the object file give them. */
void actor_reset(Actor *actor, int64_t step);
void actor_remove(lua_State *lua, Actor *actor);
/* Runs the `stop` handlers of the removed, and lets them go. */
void actors_sweep(lua_State *lua);
/* NULL if the value is no object. A removed object and the scene's `self` have their actors. */
Actor *actor_from(lua_State *lua, int index);
Actor *actor_with_id(const Stage *stage, int64_t id); /* NULL if there is none or it is removed */
Actor *actor_with_id_even_removed(const Stage *stage, int64_t id);
/* Takes back a removal. Call actors_forget_revived before anything else is removed. */
void actor_revive(lua_State *lua, Actor *actor);
void actors_forget_revived(Stage *stage);
/* Pushes the table of what actor_keep has kept. The actor must not be gone. */
void actor_push_kept(lua_State *lua, const Actor *actor);
/* Pops a value and keeps it alive for as long as the actor, in place of what was under the key. */
void actor_keep(lua_State *lua, Actor *actor, const char *key);
void actor_array_push(lua_State *lua, ActorArray *array, Actor *actor);

/* names.c */

Actor *names_find(lua_State *lua, const char *name);
void names_add(lua_State *lua, Actor *actor);
void names_drop(lua_State *lua, Actor *actor);

/* follow.c */

void follow_begin(Stage *stage, Follow *follow, const Script *script, Behaviour *behaviour);
void follow_set(Stage *stage, Follow *follow, bool following);
/* Notes whether the actor has conditions or draws, after its scripts have changed or it was removed. */
void actor_review_scripts(Stage *stage, Actor *actor);
/* Calls one script's handler, if it has it, with `self` and copies of the top `argument_count` values. */
void follow_call(lua_State *lua, Actor *actor, const Behaviour *behaviour, Handler handler,
                 int argument_count);
/* The same for each script that the actor is following. */
void actor_call(lua_State *lua, Actor *actor, Handler handler, int argument_count);
/* Whether that would call anything. */
bool actor_handles(const Actor *actor, Handler handler);
void actor_init(lua_State *lua, Actor *actor);
void actor_test_conditions(lua_State *lua, Actor *actor);
void actor_start(lua_State *lua, Actor *actor);
/* Runs `start` and `stop` for the scripts whose conditions have begun or ceased to hold. */
void actor_switch_scripts(lua_State *lua, Actor *actor);
void actor_stop(lua_State *lua, Actor *actor);
void actors_update(lua_State *lua);

/* motion.c */

/* A store into a plain table cannot be watched, so positions are checked afterwards: `self` after each
 * handler, which can then be blamed. Beyond this many objects, that would slow `update` too much. Those that
 * move are checked when they do, and each step checks this many of the rest, in turn. */
#define MOST_OBJECTS_CHECKED_AT_ONCE 512

static inline bool motion_checks_updates(const Stage *stage) {
    return stage->world.entity_count <= MOST_OBJECTS_CHECKED_AT_ONCE;
}

bool motion_is_member(const char *name);
void motion_open(lua_State *lua);
void motion_add(lua_State *lua, Actor *actor);
void motion_drop(lua_State *lua, Actor *actor);
/* Puts vx and vy in the table of the object at `index`, as 0 unless they are there, and lets it move. */
void motion_give_velocity(lua_State *lua, Actor *actor, int index);
/* The same, if a table that was refilled should have them. */
void motion_review_velocity(lua_State *lua, Actor *actor);
/* After a change to the collider, sprite, layer, rotation or scale. */
void motion_reshape(lua_State *lua, Actor *actor);
/* Copies position and velocity to the entity, and raises if one is no number. */
void motion_read(lua_State *lua, Actor *actor);
bool motion_is_sound(lua_State *lua, const Actor *actor); /* whether motion_read would pass */
/* The object's position, or the last good one. A bad one is no fault here. */
Vector motion_position(lua_State *lua, const Actor *actor);
/* Raises if a handler that has just returned left a bad position or velocity in `self`. */
void motion_check(lua_State *lua, Actor *actor, const Behaviour *behaviour, Handler handler);
/* Raises if any object has a bad position or velocity. */
void motion_check_all(lua_State *lua);
/* Reads a body, and tells the physics if it has been moved. */
void motion_index(lua_State *lua, Actor *actor);
void motion_step(lua_State *lua, ContactList *contacts);

/* blame.c: these set the stage's blame for a bad x, y, vx or vy. */

/* The one line of the handler that assigns to the member, or else its first. Gives whether any line does. */
bool blame_handler(lua_State *lua, const Behaviour *behaviour, Handler handler, const char *member);
/* For a value that was found later. Blames nothing if several lines could have set it. */
void blame_any_script(lua_State *lua, const Actor *actor, const char *member);

/* hiding.c */

/* Lets the physics see what scripts have moved. May take x and y out of bodies' tables. */
void hiding_prepare_query(lua_State *lua);
/* Puts them back, for a raw use of the table. */
void hiding_reveal(lua_State *lua, Actor *actor);
void hiding_reveal_value(lua_State *lua, int index); /* which need not be an object */
/* Puts them all back. */
void hiding_end(lua_State *lua);

/* sight.c */

/* For an actor that enters the world, and one that leaves it. */
void sight_add(lua_State *lua, Actor *actor);
void sight_drop(Stage *stage, Actor *actor);
/* Gives the world with only the entities that may be in view, up to date and in no order. */
bool sight_narrow_world(Stage *stage, World *seen);
void sight_close(Sight *sight); /* accepts NULL */

/* animation.c */

const Animation *animation_find(const Sprite *sprite, const char *name);
/* Shows the sprite's own frame, or plays its `autoplay` animation. */
void animation_reset(Actor *actor, int64_t step);
/* Starts an animation, unless it is playing. */
void animation_play(Actor *actor, const Animation *animation, int64_t step);
/* The frame follows from the time, so it is worked out only when someone looks. */
void animation_settle(Actor *actor, int64_t step);

/* sounds.c */

void sounds_play(lua_State *lua, Actor *actor, const Sound *sound);
void sounds_autoplay(lua_State *lua, Actor *actor);
void sounds_listen(lua_State *lua);
SoundOwner sounds_owner(const Stage *stage, const Actor *actor);

#endif
