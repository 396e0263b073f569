/* Reading the Lua values of a scene that was saved in version 1 of the saved state.
 * docs/internals/saved-state.md gives the format.
 *
 * A table is numbered where it is first met and its contents follow later, in that order. The decoder keeps
 * its lists on the Lua stack, from `begin` until the calling function returns. */
#ifndef RUNTIME_SAVE_FORMAT1_CODEC_H
#define RUNTIME_SAVE_FORMAT1_CODEC_H

#include "runtime/save/work.h"

typedef struct {
    lua_State *lua;
    Cursor cursor;
    int tables;  /* number -> table */
    int formers; /* number -> the table that was in its place before, if any */
    lua_Integer count;
    lua_Integer filled;
    int64_t first_spawned_id; /* saved ids from here on */
    int64_t id_shift;         /* move up by this */
} Decoder;

Decoder decoder_begin(lua_State *lua, Bytes bytes);
/* Raises D4 unless the condition holds and every read so far was in bounds. */
void decode_check(const Decoder *decoder, bool condition);
int64_t decode_count(Decoder *decoder, int64_t most);
int64_t decode_id(Decoder *decoder);    /* shifted */
double decode_number(Decoder *decoder); /* finite, and clamped */
/* These push what they read. */
void decode_plain(Decoder *decoder);
const char *decode_name(Decoder *decoder);
/* Refills game.vars. Vars that the project has gained since are added. */
void decode_vars(Decoder *decoder);
/* A NULL actor's fields are read and dropped. Unless `exact`, fields that are not in the bytes stay. */
void decode_fields(Decoder *decoder, Actor *actor, bool exact);

/* remains.c: what follows TAG_REMOVED. The fields come later, as a new table's do. */
/* Makes the new table at the top of the stack that object. False if the game no longer has its type. */
bool decode_remains(Decoder *decoder);

/* The numbers are stored. */
typedef enum {
    TAG_NIL = 0, /* also ends a table's pairs */
    TAG_FALSE = 1,
    TAG_TRUE = 2,
    TAG_INTEGER = 3,
    TAG_NUMBER = 4,
    TAG_STRING = 5,
    TAG_NEW_TABLE = 6,
    TAG_TABLE = 7,
    TAG_OBJECT = 8,
    TAG_DESIGNED = 9,
    TAG_KEPT = 10,
    TAG_REMOVED = 11
} Tag;

#endif
