/* The table of everything that scripts can name. The bindings, the script checker, the Lua reference and the
 * LuaLS definitions all read it. Its rows are in script_api_game.inc and script_api_standard.inc. */
#ifndef FORMATS_API_SCRIPT_API_H
#define FORMATS_API_SCRIPT_API_H

#include "base/arena.h"
#include "base/strings.h"

#define SHORT_COLOUR_PACK_VERSION 2 /* "#rgb" */

typedef enum {
    API_FUNCTION,
    API_METHOD, /* called with a colon; the receiver is not among its parameters */
    API_FIELD,
    API_READ_ONLY_FIELD
} ApiKind;

/* The types that a value may have, as a set. */
enum {
    API_RECORD = 1 << 0, /* a table with the keys of ApiValue.record */
    API_TABLE = 1 << 1,
    API_STRING = 1 << 2,
    API_COLOUR = 1 << 3, /* a string "#rgb", "#rrggbb" or "#rrggbbaa" */
    API_INTEGER = 1 << 4,
    API_NUMBER = 1 << 5,
    API_BOOLEAN = 1 << 6,
    API_CALLABLE = 1 << 7,
    API_OBJECT = 1 << 8,
    API_OBJECT_LIST = 1 << 9,
    API_LIBRARY = 1 << 10, /* a global table whose members are the rows that have its name as their owner */
    API_ANY = 1 << 11,
    API_NIL = 1 << 12
};

/* What a value is the name of, when it is a string. */
typedef enum {
    NAMES_NOTHING,
    NAMES_SCENE, /* of this level, or of the one that the call's NAMES_LEVEL argument gives */
    NAMES_LEVEL,
    NAMES_NEXT_LEVEL, /* only as ApiMember.implies */
    NAMES_TYPE,       /* any type of object in the scene */
    NAMES_USED_TYPE,  /* a type that the caller or the scene has a `use` for */
    NAMES_PLACEMENT,
    NAMES_SOUND,     /* of the receiver */
    NAMES_ANIMATION, /* of the receiver's sprite */
    NAMES_EMITTER,   /* of the receiver */
    NAMES_ACTION,
    NAMES_VIDEO,
    NAMES_TILES,
    NAMES_FONT,
    NAMES_COMPONENT,
    NAMES_NEW_COMPONENT, /* the same, when the next argument holds its fields */
    NAMES_PART,          /* the sound or script file, as the NAMES_COMPONENT argument has it */
    NAMES_MODULE,
    NAMES_SCRIPT_FILE,
    NAMES_STATE,
    NAMES_MESSAGE,
    NAMES_VOLUME_GROUP,
    NAMES_SAVE_SLOT,
    NAMES_DATA,
    NAMES_COUNT
} ApiNaming;

/* Where a function may be called or a field assigned, as a set. Any field may be read anywhere. */
enum {
    API_IN_PLAY = 1 << 0, /* wherever a script runs, but for a `draw` handler */
    API_IN_DRAW = 1 << 1,
    API_ANYWHERE = API_IN_PLAY | API_IN_DRAW,
    /* Only in a function that game.run started. To lack that is the fault to report, in `draw` too. */
    API_NEEDS_TASK = 1 << 2,
    /* It gets or sets, and only gets in `draw`. Its binding tells which of the two a call does. */
    API_SETS_IN_PLAY = 1 << 3
};

/* A parameter, a result, a field's value or a key of a record. */
typedef struct {
    const char *name; /* NULL for results and fields */
    unsigned types;
    ApiNaming names;
    bool optional;                  /* may be left out, or nil */
    bool variadic;                  /* the last parameter, any number of times */
    const struct ApiRecord *record; /* with API_RECORD */
    const char *const *words;       /* if only these strings will do; ends in NULL */
    const char *spelling_of;        /* for a key that stands for another, which wins if both are given */
    uint8_t pack_version;           /* as a member's, for a parameter or key that came later than it */
} ApiValue;

typedef struct {
    const ApiValue *items;
    size_t count;
} ApiValues;

typedef struct ApiRecord {
    const char *name;
    ApiValues keys; /* a record that is passed in may have no others */
} ApiRecord;

typedef struct {
    /* "scene", "game", "input", "camera" or "gfx"; "object" for objects' members; "handler" for what a script
     * may return; "_G" for globals; or a standard library such as "string". */
    const char *owner;
    const char *name;
    ApiKind kind;
    ApiValues parameters; /* not given for standard Lua */
    ApiValues results;    /* likewise; a field has one, its value */
    ApiNaming implies;    /* what a call refers to without an argument that names it */
    unsigned allowed;     /* for a handler, where it runs; 0 for a read-only field */
    bool on_scene;        /* a method that a scene's `self` has too */
    /* The edition from which an object's member, method or handler, or a library's field, is built in; 0 if
     * it always is. In an earlier edition the name is the game's own. */
    int since;
    /* The first version of packs whose players all have it; 0 for version 1, and where `since` tells. */
    uint8_t pack_version;
    const char *help; /* NULL for standard Lua */
} ApiMember;

/* These three give the rows of every edition. */
size_t script_api_count(void);
const ApiMember *script_api_at(size_t index);
const ApiMember *script_api_find(const char *owner, const char *name); /* NULL if there is none */

/* NULL also if the name is the game's own in that edition. */
const ApiMember *script_api_built_in(int edition, const char *owner, const char *name);

/* Offers the names of the owner's members that are built in. */
void script_api_offer(int edition, const char *owner, Suggester *suggester);

static inline bool script_api_is_called(const ApiMember *member) {
    return member->kind == API_FUNCTION || member->kind == API_METHOD;
}

/* The first of the values that has any of these types, or NULL. The keys of a function's style are
 * `script_api_value(member->parameters, API_RECORD)->record->keys`. */
const ApiValue *script_api_value(ApiValues values, unsigned types);

#endif
