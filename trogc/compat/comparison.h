/* What the files of this folder share. "Old" is what was shipped, and "new" is what the project builds now.
 */
#ifndef TROGC_COMPAT_COMPARISON_H
#define TROGC_COMPAT_COMPARISON_H

#include "formats/pack/load.h"
#include "formats/pack/saved_game.h"
#include "trogc/compat/compat.h"

/* What a script does that leaves a trace in saves. */
typedef enum {
    TRACE_VAR,   /* game.vars.name = */
    TRACE_SLOT,  /* game.save("name") */
    TRACE_KEY,   /* game.store("name", ...) */
    TRACE_FIELD, /* self.name = */
    TRACE_CLASS, /* Name.__index =, or __index = Name */
    TRACE_PUSH,  /* game.push("name") */
    TRACE_SPAWN, /* scene.spawn("name", ...); no name if it is computed */
    TRACE_TILES, /* scene.set_tile("name", ...); likewise */
    TRACE_FILE   /* self:add(..., "name"), as its name in the pack */
} TraceKind;

typedef struct {
    TraceKind kind;
    const char *name;
    Span span;
    uint64_t methods; /* of a class: a hash of their names */
} Trace;

typedef struct {
    const char *file;
    const SourceFile *source;
    StringMap words; /* every name and string */
    StringList word_list;
    LIST_OF(Trace) traces;
    const char *returned; /* the name that its last line returns, or NULL */
} ScriptSummary;

/* One level's pack. */
typedef struct {
    Pack *pack;
    StringMap objects; /* by file, as they are read */
    LIST_OF(ScriptSummary *) scripts;
    StringMap words;     /* of all its scripts */
    StringMap set_tiles; /* the names that scene.set_tile is given */
    StringMap spawned;   /* and scene.spawn */
    StringMap pushed;    /* and game.push */
    bool sets_any_tiles; /* scene.set_tile is given a layer's number, or a computed name */
    bool spawns_any;     /* scene.spawn is given a computed name */
} Build;

typedef struct {
    Arena *arena;
    const CompatOptions *options;
    const Diagnostics *diagnostics;
    Diagnostics quiet;
    Build *levels; /* the new ones */
    ManifestList manifests;
    StringMap scripts;   /* summaries, by name and content */
    StringMap documents; /* the sources' records, by path */
    StringMap seen;      /* keys */
    StringList *losses;
    bool failed; /* a pack could not be read */
} Comparison;

/* A scene, in one of the builds. */
typedef struct {
    Build *build;
    const char *file;
    const Scene *scene;
} SceneSide;

/* `subject` tells this loss from others under the rule, in the old build's terms. */
typedef struct {
    const Rule *rule;
    const char *subject;
    Span span;
    const char *remedy;
} Loss;

/* compat.c. Any of the strings may be NULL for want of memory. */
void report_loss(Comparison *comparison, Loss loss, const char *message);
/* NULL if the pack has no such object. */
const Object *build_object(Comparison *comparison, Build *build, const char *file);
/* Whether any new script has that name or string. */
bool is_still_named(const Comparison *comparison, const char *word);

/* objects.c */

typedef struct {
    const char *title; /* "game.vars", or the old name of a type or scene */
    VarList old;
    VarList new;
    const char *new_file;
} VarOwner;

bool type_has_become(const Object *old, const char *old_file, const Object *new, const char *new_file);
void compare_vars(Comparison *comparison, const Build *old, VarOwner owner);
void compare_scene(Comparison *comparison, SceneSide old, SceneSide new);

/* tiles.c */
void compare_tiles(Comparison *comparison, SceneSide old, SceneSide new);

/* scripts.c */
void summarise_scripts(Comparison *comparison, Build *build);
void compare_scripts(Comparison *comparison, const Build *old);

/* lines.c: places in the project's sources. Files are named as in packs. */

const char *source_path(Comparison *comparison, const char *file);
/* A top-level entry's values or, for want of one, the file's name or its start. `label` may be NULL. */
Span line_of_key(Comparison *comparison, const char *file, const char *key, const char *label);
Span line_in_project(Comparison *comparison, const char *key);
Span line_in_level(Comparison *comparison, const Manifest *level, const char *key);
/* These fall back on the scene's `map`, or the layer's line. */
Span line_of_placement(Comparison *comparison, const char *scene_file, int32_t id);
Span line_of_layer(Comparison *comparison, const char *scene_file, int32_t number, const char *tiles);

#endif
