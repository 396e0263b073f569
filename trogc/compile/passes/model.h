/* The whole game as the checker takes it, from the units' facts. */
#ifndef TROGC_COMPILE_PASSES_MODEL_H
#define TROGC_COMPILE_PASSES_MODEL_H

#include "trogc/compile/state/compilation.h"

/* Reads the scripts again. A file's number is its place in `compilation->order`. False if memory ran out, or
 * a script could not be read, which its findings then say. */
bool model_build(Compilation *compilation, Arena *arena, GameModel *model);
/* A hash of all that the model is made from. */
Hash model_key(const Compilation *compilation);
/* Whether the checker is given a stand-in for the script. */
bool model_finds_too_large(const Unit *script);

#endif
