/* The script checker. A scan reads one script alone; a check then holds what it names against the project. */
#ifndef TROGC_SCRIPT_CHECK_H
#define TROGC_SCRIPT_CHECK_H

#include "base/arena.h"
#include "base/hash.h"
#include "formats/fields/file_roles.h"
#include "trogc/script/tree.h"

#define FILE_MENTION(NAME, ...) MENTION_##NAME##_FILE,

typedef enum {
    MENTION_NOTHING,
    /* Names given to the API, whose table says which argument names what. */
    MENTION_MODULE,
    MENTION_USED_TYPE,
    MENTION_TYPE,
    MENTION_OBJECT,
    MENTION_TILES,
    MENTION_SCENE,
    MENTION_VIDEO,
    MENTION_ACTION,
    MENTION_SOUND,
    MENTION_ANIMATION,
    MENTION_FONT,
    MENTION_DATA,
    MENTION_NEXT_LEVEL,      /* game.next_level(); has no name */
    MENTION_ADDED_SOUND,     /* the name of a sound, or */
    MENTION_ADDED_ANIMATION, /* of an animation, that self:add supplies */
    MENTION_GROUP,           /* in the `group`, or */
    MENTION_MEETS,           /* the `meets`, of a collider that self:add supplies */
    /* A name that is not the API's and that this script never sets: a global, a library's member such as
     * "math.clamp", or an object's method such as ":hurt". */
    MENTION_GLOBAL_READ,
    MENTION_GLOBAL_SET,    /* such a name that it sets, which the scene's other scripts may then read */
    MENTION_ANIMATION_SET, /* self.animation = "...", which on a scene's self is a field like any other */
    MENTION_NAME_SET,      /* what is assigned to any table's `name` */
    MENTION_STRING,        /* any short string literal, once: it may reach a call as a computed name */
    MENTION_MEMBER_SET,    /* self.width = 8: right only for a scene's self */
    MENTION_OBJECT_METHOD, /* self:remove(): right only for an object */
    MENTION_LATER_NAME,    /* it sets a field or handler whose name is built in from a later edition on */
    /* Something that the first players lack. A game that sets this name has its own. */
    MENTION_NEWER_API,
    /* What is right for a module but not for a script that an object or scene follows: the named handler is
     * not a function or, without a name, the script returns something other than a table. */
    MENTION_BAD_HANDLER,
    MENTION_NO_RETURN, /* likewise: the script returns nothing */
    /* A path, from the script, in the fields of self:add. There is a kind for each role, in the roles' order.
     */
    FILE_ROLES(FILE_MENTION) MENTION_FIRST_FILE = MENTION_NO_RETURN + 1
} MentionKind;

typedef struct {
    MentionKind kind;
    const char *name; /* NULL if it is computed */
    /* game.go's second argument: NULL if there is none, and "" if it is computed. For a global that is read,
     * the local that comes closest, if any. */
    const char *level;
    Span span;
    const char *allowed;  /* the text after "trogc: allow" for this line, or NULL */
    bool deferred;        /* within a function, so not run when the script is loaded */
    bool probed;          /* a global that the script somewhere tests for, or that only other Luas have */
    uint8_t pack_version; /* that a MENTION_NEWER_API needs */
} Mention;

#define ALLOW_EVERY_RULE "*"
/* What a script sets if it puts a function into its returned table under a computed name. */
#define ANY_METHOD ":*"

typedef struct {
    LIST_OF(Mention) mentions;
} ScriptFacts;

/* Reports what needs no other file: syntax, unknown members of the API, writes to read-only ones, and
 * misspelt handlers. Sets the scope's code itself, and follows its edition. Threads may scan at once. The
 * facts are empty after a syntax error. */
bool script_scan(Arena *arena, const SourceFile *source, ScriptFacts *facts, const Diagnostics *diagnostics);
/* Whether "-- trogc: allow RULE" silences this rule for the mention. */
bool mention_allows(const Mention *mention, const Rule *rule);
/* Whether the names of these MENTION_GLOBAL_SETs satisfy a MENTION_GLOBAL_READ. */
bool script_is_defined(const StringMap *globals, const char *name);
/* Reports a MENTION_GLOBAL_READ that no MENTION_GLOBAL_SET of the scene matches; true if the line allows it.
 * `closest_global` may be NULL. */
bool script_report_undefined(const Mention *mention, const char *closest_global,
                             const Diagnostics *diagnostics);
/* These two take a global, or a library's member such as "math.pow". */
const char *script_hint_for_absent(const char *name); /* NULL if there is none */
/* Whether portable code may well ask for it: it belongs to another Lua, or to a library that scripts lack. */
bool script_is_foreign(const char *name);
/* Whether it names `game`, `scene` or another of our libraries. A module that does not may be written for any
 * Lua, and then has parts that never run here. */
bool script_names_engine(const LuaTree *tree);

#endif
