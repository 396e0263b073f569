/* The checker of a whole game. It follows values through all scripts and source files at once, and gives what
 * is wrong, and where names are used, as data. docs/internals/checker.md explains the method. */
#ifndef TROGC_FLOW_FLOW_H
#define TROGC_FLOW_FLOW_H

#include <stdatomic.h>

#include "formats/api/script_api.h"
#include "formats/fields/values.h"

#define NO_FILE UINT32_MAX

typedef struct {
    uint32_t file;    /* the caller's number for it */
    const char *part; /* a linked map or a base that the place is in, or NULL */
    uint32_t line;
    uint32_t column;
    uint32_t length;
} SourcePlace;

/* What a source file says, that scripts can see or must agree with. */
typedef enum {
    DECLARED_VAR,
    DECLARED_TILE_VAR,
    DECLARED_MEMBER,    /* a placement's `name` or `state` */
    DECLARED_CONDITION, /* a script's `state` or `flag` */
    DECLARED_GROUP,     /* a sound's */
    DECLARED_COLLIDER,
    DECLARED_PLACED,        /* the scene has placements of the type */
    DECLARED_IN_ALL_PLACED, /* and each of them has the named var */
    DECLARED_TILESET        /* only in facts: the name is its file as written, and the value its first cell */
} DeclaredKind;

typedef struct {
    DeclaredKind kind;
    const char *name;
    Value value;
    SourcePlace name_place;
    SourcePlace value_place;
    const struct GameType *scene; /* of a placement */
} GameDeclaration;

/* A file that a script names. */
typedef struct {
    const char *name; /* as written; NULL for one that a computed name could mean */
    const struct GameScript *script;
} GameLink;

typedef struct GameScript {
    uint32_t file;
    const SourceFile *source;
    LIST_OF(GameLink) links;
    StringList missing_modules;
    bool is_tentative; /* it may never run, so its faults are not reported */
} GameScript;

typedef struct {
    const char *name;
    const struct GameType *type;
} GameUse;

typedef struct {
    int64_t first;
    int64_t end;
} CellSpan;

/* A type of object or a scene: what a `self` can be. */
typedef struct GameType {
    uint32_t file;
    const char *name;
    StringList bases; /* the other names to which it answers */
    bool is_scene;
    int32_t frame_count;
    StringList names[NAMES_COUNT]; /* its sounds, animations, videos and tiles; a scene's levels */
    LIST_OF(GameUse) uses;
    LIST_OF(CellSpan) cells;
    /* These two include what its placements add. */
    LIST_OF(const GameScript *) scripts;
    LIST_OF(GameDeclaration) declarations;
} GameType;

typedef struct GameData {
    const char *name;
    uint32_t file;
    const struct DataFile *content; /* NULL if it is missing or has errors */
} GameData;

typedef struct {
    int edition;
    LIST_OF(GameScript) scripts;
    LIST_OF(GameType) types;
    StringList languages;
    GameType project; /* its names are the levels, actions and fonts */
    LIST_OF(GameData) data;
} GameModel;

/* A step on the way by which a value came. */
typedef struct {
    SourcePlace place;
    const char *message;
} FlowStep;

typedef struct {
    const Rule *rule;
    SourcePlace place;
    const char *message;
    const char *hint; /* may be NULL */
    LIST_OF(FlowStep) steps;
} FlowFinding;

typedef enum {
    USE_OF_NAME, /* `naming` says of what */
    USE_OF_VAR,  /* a var or other field of an object, a scene, a tile or `game.vars` */
    USE_OF_FILE, /* a path, or with NAMES_MODULE a module's name */
    USE_OF_ROW   /* the expression is indexed, and may be a row of data that has the name as a column */
} UseKind;

/* A place where a script uses one of the project's names. There is one for each name and holder that can
 * meet there. */
typedef struct {
    UseKind kind;
    ApiNaming naming;
    const char *name; /* NULL if it cannot be worked out */
    SourcePlace used;
    /* If `is_spelt_out`, the string with its quotes, or the bare key, that holds the name. It may be in
     * another script or a source file. Of a type's placements in one scene that have the same var and value,
     * it is the first's. Otherwise the expression that computes it. */
    SourcePlace written;
    bool is_spelt_out;
    /* The object, scene or project file that has the sound, animation, state or var; NO_FILE if any may. */
    uint32_t holder;
} NameUse;

typedef enum {
    TEXT_TRANSLATED, /* it reaches game.text */
    TEXT_CAPTION,
    TEXT_DRAWN,   /* it, or some of it, reaches the screen as it is */
    TEXT_UNTRACED /* no text, but a call of game.text for which none was found */
} TextUse;

/* A bit for each of the project's fonts, in their order. Those past the last bit share it. */
typedef uint64_t FontSet;
#define ANY_FONT UINT64_MAX

static inline FontSet font_set_of(size_t index) {
    const size_t last = 63;
    return (FontSet)1 << (index < last ? index : last);
}

typedef struct {
    TextUse use;
    const char *text;
    const char *context; /* these two may be NULL */
    const char *plural;
    SourcePlace place;
    bool is_excused; /* nothing is to be reported there */
    FontSet fonts;   /* in which it may be drawn */
} GameText;

typedef struct {
    LIST_OF(FlowFinding) findings;
    LIST_OF(NameUse) uses;
    LIST_OF(GameText) texts;
    bool has_texts;
    bool is_complete; /* false, and empty, if it was interrupted or went past the limit on its work */
} FlowResult;

typedef struct {
    bool lists_uses; /* in all code, even what cannot run */
    const atomic_bool *interrupt;
    bool gathers_text; /* likewise from all code */
} FlowOptions;

/* The result is in the arena, and borrows from the model. False if memory ran out. */
bool flow_check(Arena *arena, const GameModel *model, FlowOptions options, FlowResult *result);

#endif
