/* What the parts of the checker share.
 *
 * The syntax tree is walked twice (statements.c, expressions.c). The first walk only learns: which locals are
 * assigned again, which names the script defines, and what it returns. The second can then trust that `local
 * spawn = scene.spawn` stays what it is, and it reports and collects (names.c, calls.c, handlers.c). */
#ifndef TROGC_SCRIPT_SCAN_H
#define TROGC_SCRIPT_SCAN_H

#include "base/hash.h"
#include "formats/api/script_api.h"
#include "trogc/script/check.h"
#include "trogc/script/tree.h"

typedef enum {
    KNOWN_NOTHING,
    KNOWN_NIL,
    KNOWN_CONSTANT, /* a number or a boolean */
    KNOWN_STRING,
    KNOWN_TABLE,    /* made by a constructor */
    KNOWN_FUNCTION, /* declared by "local function", or written out */
    KNOWN_GLOBALS,  /* _G */
    KNOWN_LIBRARY,  /* scene, game, math, ... */
    KNOWN_MEMBER,   /* a function or field of the API */
    KNOWN_SELF,     /* the object or scene that follows the script */
    KNOWN_OBJECT    /* some other object */
} KnownKind;

/* What is certain about an expression's value. */
typedef struct Known {
    KnownKind kind;
    const Token *token;      /* the literal, the table's "{", or the last name */
    const ApiMember *member; /* for a library too */
    const struct TableField *fields;
    const struct Choice *choices; /* the strings that `ready and "a" or "b"` may give */
    bool guessed;                 /* a self that is known only by the parameter's name */
} Known;

typedef struct Choice {
    const Token *literal;
    const struct Choice *next;
} Choice;

typedef struct TableField {
    const char *key; /* NULL for an item of a list, which is kept only if it is a table or a string */
    Known value;
    const struct TableField *next;
} TableField;

/* A name or an indexing that is about to be read or assigned to. */
typedef struct {
    enum {
        TARGET_NAME,
        TARGET_INDEX
    } kind;
    Known base;       /* what is indexed */
    const Token *key; /* the name; NULL for a computed index */
} Target;

typedef struct {
    const char *name;
    const Token *declaration; /* NULL for an implicit self */
    Known value;
} Local;

enum {
    KEPT_ARGUMENTS = 4
};

typedef struct {
    Known values[KEPT_ARGUMENTS];
    Known last; /* which is where a style goes */
    size_t count;
} ArgumentList;

/* A value put into a table, under a key that matters if the script returns that table. */
typedef struct {
    const Token *table;
    const Token *key;
    Known value;
} FieldDefinition;

typedef struct {
    Arena *arena;   /* for the walk */
    Arena *lasting; /* for the facts */
    const Diagnostics *diagnostics;
    LuaTree tree;
    ScriptFacts *facts;
    bool reporting; /* the second walk */
    bool failed;
    LIST_OF(Local) locals;
    int function_depth;
    /* Learnt in the first walk. */
    bool *reassigned;      /* by the index of a declaration's token */
    StringMap defined;     /* "name" for globals, "math.clamp" for members, ":name" for any table's fields */
    const Token *handlers; /* the "{" of the table that the script returns */
    const Token *returned_local; /* its declaration, if what it holds is not known */
    bool returns;
    bool may_return_table;
    const Token *returned_literal;
    StringMap probed;        /* the names of the globals and members that it tests for */
    StringMap global_values; /* a Known for each global that the script sets */
    LIST_OF(FieldDefinition) definitions;
    StringMap returned_fields;  /* a FieldDefinition for each key of the returned table */
    StringMap replaced_methods; /* of an object, or of a table that may be one */
    bool has_dynamic_globals;
    bool has_classes;
    bool has_unknown_class; /* as after `self.__index = self`: it may be the returned table */
    const Token *first_handler;
    StringMap mentioned_strings;
    StringMap mentioned_sets;
    StringMap mentioned_newer;
} Scan;

/* statements.c */
void scan_block(Scan *scan, const LuaNode *block);
/* `owner` is the table that the function goes into under `name`; both may be unknown. */
void scan_function(Scan *scan, const LuaNode *function, Known owner, const Token *name);

/* expressions.c */
Known scan_expression(Scan *scan, const LuaNode *node);
ArgumentList scan_expression_list(Scan *scan, const LuaNode *first); /* and its later siblings */
Target scan_target(Scan *scan, const LuaNode *node);

/* names.c */
void scan_declare(Scan *scan, const char *name, const Token *declaration, Known value);
Known scan_read(Scan *scan, Target target);
void scan_assign(Scan *scan, Target target, Known value);
bool scan_is_object(Known value); /* self, or another */
/* The object's or library's member that `key` names, or NULL. */
const ApiMember *scan_find_member(const Scan *scan, Known base, const Token *key);
bool scan_defines_field(Scan *scan, const char *name);
bool scan_may_be_method(Known value);
void scan_define_field(Scan *scan, const Token *key);
void scan_mention_missing_method(Scan *scan, const Token *name);

/* calls.c */
Known scan_call(Scan *scan, Known callee, const ArgumentList *arguments);
Known scan_method_call(Scan *scan, Known receiver, const Token *name, const ArgumentList *arguments);

/* versions.c: these mention whatever is newer than the first version of packs. */
void scan_version_of_member(Scan *scan, const ApiMember *member, const Token *name);
void scan_version_of_arguments(Scan *scan, const ApiMember *member, const Token *name,
                               const ArgumentList *arguments);
void scan_version_of_string(Scan *scan, const Token *literal);

/* handlers.c: what a function's parameter at `position` is, counting an implicit self. */
Known scan_parameter(Scan *scan, Known owner, const Token *function_name, size_t position,
                     const Token *parameter);
bool scan_is_returned(const Scan *scan, Known owner);
/* What a function that is assigned to `target` goes into. */
Known scan_owner(Target target);
void scan_note_field(Scan *scan, Known table, const Token *key, Known value);
void scan_note_return(Scan *scan, Known value);
/* Between the walks, when the returned table is known. */
void scan_collect_returned_fields(Scan *scan);
bool scan_replaces_method(Scan *scan, Known self, const char *name);
void scan_check_handlers(Scan *scan);
void scan_check_function_name(Scan *scan, Known owner, const Token *name);

/* check.c */
const ApiMember *scan_built_in(const Scan *scan, const char *owner, const char *name); /* in this edition */
/* These do nothing in the first walk. */
Mention *scan_mention(Scan *scan, MentionKind kind, const char *name, Span span);
void scan_mention_once(Scan *scan, MentionKind kind, const char *name, Span span);
void scan_report(Scan *scan, Report report, const char *message);

#endif
