/* The systems that a game can be exported to, and their ready-made players. A new target is a file that
 * defines one, and a row in target.c. */
#ifndef TROGC_EXPORT_TARGET_H
#define TROGC_EXPORT_TARGET_H

#include "formats/media/image.h"
#include "formats/pack/reader.h"
#include "trogc/export/bundle.h"

/* The values of --target. */
#define TARGET_NAMES "linux|windows|web"

/* A game that has been built, on its way into a bundle. */
typedef struct {
    Bundle bundle;
    const char *player_folder; /* the ready-made player, whose Licences are in the bundle already */
    StringList packs;          /* paths, by level */
    const Project *project;
    Image icon; /* without pixels if the project has none */
} Export;

typedef struct {
    const char *name;
    const char *program; /* in the ready-made player's folder */
    /* Adds the packs and the player. */
    bool (*add_game)(Export *export);
    /* What runs `program` with trogplay's arguments on another system, as `wine`; NULL if nothing does. */
    const char *runner;
    /* Optional. Makes a save folder that holds a database into one that its player reads. */
    bool (*convert_saves)(Arena *arena, const char *folder, const Diagnostics *diagnostics);
    const char *how_to_play; /* completes "To play it, ... FILE" */
} Target;

extern const Target target_linux;
extern const Target target_windows;
extern const Target target_web;

/* NULL gives the system that trogc runs on. */
const Target *target_named(const char *name);
/* The folder of its ready-made player. With NULL for `diagnostics`, a missing one is no fault. */
const char *target_find_player(Arena *arena, const Target *target, const Diagnostics *diagnostics);
/* The words that run its ready-made player here, to which trogplay's arguments can be added. */
bool target_player_command(Arena *arena, const Target *target, StringList *words,
                           const Diagnostics *diagnostics);

/* Puts the packs into Bin/, where a desktop player looks for them. */
bool export_add_packs(Export *export);

#endif
