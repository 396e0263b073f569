/* A scene's state as plain data, between a stage and the bytes of a saved game.
 *
 * Every object and table is a node with two sets of entries: as `init` left it (script/baseline.h), and as it
 * is now. What differs is what play did. So an update to the game is a three-way merge of those two with what
 * the new `init` makes (update.c), and loading is writing the result over whatever `init` has done
 * (restore.c). */
#ifndef RUNTIME_SAVE_SNAPSHOT_H
#define RUNTIME_SAVE_SNAPSHOT_H

#include "runtime/save/work.h"
#include "runtime/script/baseline.h"

typedef struct Node Node;

/* The numbers are stored. */
typedef enum {
    DATUM_ABSENT,
    DATUM_FALSE,
    DATUM_TRUE,
    DATUM_INTEGER,
    DATUM_NUMBER,
    DATUM_STRING,
    DATUM_NODE,
    DATUM_KEPT,  /* a value that cannot be stored, such as a method: whatever is there after `init` */
    DATUM_NIL,   /* the value of a trait that is nil against its design */
    DATUM_TRAIT, /* the key of a trait (script/traits.h), which has its name */
    DATUM_CLASS, /* the key of the metatable */
    DATUM_VIEW,  /* a table of game.data, whose text is its reference (script/data.h) */
    DATUM_KIND_COUNT
} DatumKind;

typedef struct {
    DatumKind kind;
    uint32_t size; /* of the text */
    union {
        int64_t integer;
        double number;
        const char *text;
        Node *node;
        struct {
            int type;    /* Lua's */
            bool is_new; /* `init` did not put it there */
        } kept;          /* not stored */
    };
} Datum;

typedef struct {
    Datum key;
    Datum value;
} Entry;

typedef LIST_OF(Entry) Entries; /* ordered by entries_sort */
typedef LIST_OF(Node *) NodeList;

typedef struct {
    const char *name;
    const char *file;
    uint64_t design; /* see code.c */
    size_t number;
    const Kind *kind; /* in the stage that is being loaded, or NULL */
    bool sought;
    bool is_unchanged; /* in the build that an update is for */
} SavedType;

/* What an object has that a table has not. */
typedef struct {
    int64_t id;
    SavedType *type;
    const char *placed_name; /* "" if it has none */
    int64_t birth;
    int32_t spawner; /* as in Actor */
    uint8_t layer;   /* in which it was spawned */
    Spawn spawn;     /* its position alone, unless NODE_HAS_SPAWN */
    Actor *actor;    /* in the stage that is being saved or loaded, or NULL */
} SavedObject;

/* The numbers are stored. */
typedef enum {
    NODE_TABLE,
    NODE_SCENE,
    NODE_PLACED,
    NODE_SPAWNED,
    NODE_KIND_COUNT
} NodeKind;

/* Likewise. */
enum {
    NODE_HAS_BASELINE = 1 << 0, /* without one, `first` is an object's design, or just a table's `now` */
    NODE_OWNED = 1 << 1,        /* a root leads to it */
    NODE_PAST = 1 << 2,         /* no field holds it, and `now` is `first` but for a class's metamethods */
    NODE_EARLY = 1 << 3,        /* it came with game.vars */
    NODE_REMOVED = 1 << 4,
    NODE_REMOVED_BY_INIT = 1 << 5,
    NODE_CLEARED = 1 << 6, /* as in Entity */
    NODE_HAS_SPAWN = 1 << 7
};

struct Node {
    NodeKind kind;
    uint8_t flags;
    Entries first;
    Entries now; /* has the same items, if nothing differs */
    SavedObject *object;
    size_t number; /* its place in the snapshot, which is the order of `pairs` among keys */

    /* The rest is not stored. */
    int anchor;    /* where the work's list of tables has it; 0 if nowhere */
    int bad_key;   /* the Lua type of a key that had to be left out, or 0 */
    Node *partner; /* the same thing in another snapshot: see pairing.h */
    uint64_t likeness;
};

typedef struct {
    const char *file;
    const char *name;
    const char *late_file;
    Node *node;
} SavedRoot;

typedef struct {
    const char *file;
    const char *name; /* as `require` was given it */
    uint64_t hash;    /* 0 if no object needs it: see code.c */
} SavedModule;

typedef struct {
    const char *name;
    const char *file;
    int32_t first_cell;
    int32_t tile_count;
    int32_t columns; /* 0 unless it is cut from a sheet */
} SavedTileset;

typedef struct {
    SetCell now;
    Cell first;
    bool has_first; /* `init` had set it */
} SavedCell;

typedef struct {
    const char *name;
    LIST_OF(SavedCell) cells;
} SavedMap;

typedef struct {
    LIST_OF(SavedTileset) sets;
    LIST_OF(SavedMap) maps;
} SavedTiles;

typedef struct {
    uint32_t build; /* as scene_data_build gave it */
    int64_t steps;
    int64_t next_id;
    int64_t first_free_id; /* a placement with this id or a higher one is newer than the snapshot */

    bool has_latest_vars; /* only a reload leaves a scene with those that it had when it pushed another */

    /* What `init` found. */
    RandomState random;
    int64_t frame;
    Bytes vars;
    Entries answers;  /* as KEPT_ANSWERS has them */
    Entries defaults; /* the project's vars */
    LIST_OF(SavedModule) modules;

    LIST_OF(SavedType *) types;
    NodeList nodes;
    Node *scene;
    LIST_OF(SavedRoot) roots;
    SavedTiles tiles;
} Snapshot;

static inline bool node_is(const Node *node, unsigned flag) {
    return (node->flags & flag) != 0;
}

static inline void node_set(Node *node, unsigned flag, bool on) {
    node->flags = (uint8_t)(on ? node->flags | flag : node->flags & ~flag);
}

static inline bool node_was_spawned_by_init(const Node *node) {
    return node->kind == NODE_SPAWNED && node->object->spawner >= 0;
}

static inline bool node_was_spawned_in_play(const Node *node) {
    return node->kind == NODE_SPAWNED && node->object->spawner < 0;
}

static inline bool datum_is_index(Datum key) {
    return key.kind == DATUM_INTEGER && key.integer > 0;
}

static inline bool datum_has_text(Datum datum) {
    return datum.kind == DATUM_STRING || datum.kind == DATUM_TRAIT || datum.kind == DATUM_VIEW;
}

static inline Node *datum_node(Datum datum) {
    return datum.kind == DATUM_NODE ? datum.node : NULL;
}

/* NULL for an object, too. */
static inline Node *datum_table(Datum datum) {
    return datum.kind == DATUM_NODE && datum.node->kind == NODE_TABLE ? datum.node : NULL;
}

static inline Datum datum_of_node(Node *node) {
    return (Datum){.kind = DATUM_NODE, .node = node};
}

/* Whether a key is such as `__index`. */
static inline bool datum_is_metamethod(Datum key) {
    return key.kind == DATUM_STRING && key.size > 2 && key.text[0] == '_' && key.text[1] == '_';
}

/* snapshot.c */

/* `kind` is DATUM_STRING or DATUM_TRAIT. */
Datum datum_of_text(DatumKind kind, const char *text);
/* A boolean, number, string or view of data, whose text stays Lua's. DATUM_ABSENT for any other value. */
Datum datum_of_scalar(lua_State *lua, int index);
/* Pushes nil for what is none of those. */
void datum_push_scalar(lua_State *lua, Datum datum);
bool datum_same(Datum first, Datum second);
/* Equal for data that are the same. A node counts by its number. */
uint64_t datum_hash(Datum datum);
uint64_t hash_mix(uint64_t first, uint64_t second);

void entries_sort(Entries *entries);
Datum entries_get(const Entries *entries, Datum key);
bool entries_same(const Entries *first, const Entries *second);
/* Gives those that have positive integers as keys, and whether these are 1 to n. */
bool entries_get_list(const Entries *entries, Entries *list);

/* The table that is game.vars in one of the scene's sets of entries, or NULL. */
Node *snapshot_vars(const Entries *scene);

/* snapshot_write.c and snapshot_read.c. docs/internals/saved-state.md gives the format. */

void snapshot_write(SaveWork *work, const Snapshot *snapshot, Buffer *bytes);
/* Borrows from the bytes, and trusts nothing in them. */
Snapshot snapshot_read(SaveWork *work, Bytes bytes);
uint32_t snapshot_peek_build(Bytes bytes);

#define NODE_DIFFERS 0x80 /* stored with a node's kind: `first` follows `now` */

typedef enum {
    CELL_SET_BY_PLAY,
    CELL_SET_BY_INIT,
    CELL_SET_BY_BOTH
} CellSetter;

#endif
