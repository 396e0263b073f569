/* What the cache holds of each unit: the results of loading and cooking it, and its chunks. Only results
 * without errors are kept; their warnings are kept with them. */
#ifndef TROGC_COMPILE_CACHE_PRODUCTS_H
#define TROGC_COMPILE_CACHE_PRODUCTS_H

#include "trogc/compile/state/compilation.h"

/* Opens the project's cache, if it can have one. */
void products_open(Compilation *compilation);
/* Stores what is new, and closes the cache. */
void products_close(Compilation *compilation);
/* Stores what is new so far. It may run beside tasks that only read the units. */
void products_store(Compilation *compilation);

/* Each fills in the unit and returns true if the cache has the product's key. For a unit's task. */
bool products_find_loaded(const Compilation *compilation, Unit *unit, Worker *worker);
bool products_find_cooked(const Compilation *compilation, Unit *unit, Worker *worker);
bool products_find_chunks(const Compilation *compilation,
                          Unit *unit); /* their bytes last until products_close */

#endif
