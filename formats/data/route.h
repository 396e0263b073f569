/* A route leads from the root of a data file to a list or record in it, and still does when the file has been
 * edited. docs/internals/saved-state.md gives its bytes and its rules. */
#ifndef FORMATS_DATA_ROUTE_H
#define FORMATS_DATA_ROUTE_H

#include "base/arena.h"
#include "base/int_map.h"
#include "formats/data/packed.h"

/* What is known of the items of the tables on earlier routes. The tables must outlast it. All zero is empty,
 * and `arena.failed` says that memory ran out. */
typedef struct {
    Arena arena;
    IntMap items; /* by the table's address */
} RouteIndex;

void route_index_free(RouteIndex *index);
/* Appends the route to the table whose bytes begin at `target`. */
void route_write(RouteIndex *index, PackedValue root, const uint8_t *target, Buffer *route);
/* Takes any bytes. Gives DATA_NULL if they lead nowhere. */
PackedValue route_follow(RouteIndex *index, PackedValue root, Bytes route);

#endif
