/* The passes. compile.c calls them in the order given here.
 *
 * The passes before `report` say nothing: they keep each record with the unit at fault, so that tasks can run
 * in any order and the cache can hold their warnings. A pass returns false only if the run cannot go on. */
#ifndef TROGC_COMPILE_PASSES_PASSES_H
#define TROGC_COMPILE_PASSES_PASSES_H

#include "trogc/compile/state/compilation.h"

/* Reads every file that the root leads to, for its facts. */
bool load_pass(Compilation *compilation);
/* Holds the facts against each other. */
bool check_pass(Compilation *compilation);
/* Cooks the sounds, and completes each object from them and its images, so that scenes know its frames and
 * tiles. */
bool resolve_pass(Compilation *compilation);
/* Turns scenes, media and scripts into chunks. */
bool cook_pass(Compilation *compilation);
/* Follows values through the scripts and source files of a whole project. */
bool flow_pass(Compilation *compilation);
/* Reports what the passes found, and asks about skipping. False if the sources are at fault. */
bool report_pass(Compilation *compilation);
/* Writes the packs that have changed. */
bool emit_pass(Compilation *compilation);

/* A part of the check pass. */
void check_earlier_names(Compilation *compilation);
void check_memory(Compilation *compilation);
void check_type_names(Compilation *compilation, Unit *unit);

/* Part of the report pass: warns of files that Windows could not check out. */
void check_file_names(Compilation *compilation);

#endif
