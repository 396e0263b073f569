/* A plain Lua table as bytes: booleans, numbers, strings, data and tables of these, whose shared tables and
 * cycles keep their shape. It carries game.vars between scenes, and the summaries and stored values of saved
 * games.
 *
 * A table is numbered where it is first met, in the order of `pairs`, and its own pairs follow in the order
 * of the numbers, so no depth of nesting costs stack. The root is table 1. */
#ifndef RUNTIME_SCRIPT_PLAIN_H
#define RUNTIME_SCRIPT_PLAIN_H

#include <lua.h>

#include "base/buffer.h"
#include "base/rule.h"

/* What the table is written for, which a refusal tells: "<root>.bag[2] holds a function, which cannot
 * <fate>". */
typedef struct {
    const char *root;
    const char *fate;
    const Rule *rule;
    /* Refuses nothing. It passes over metatables and keys that are not plain, and marks such a value, so that
     * the reader keeps what it has there. */
    bool lenient;
} PlainUse;

/* Appends the table. */
void plain_encode(lua_State *lua, int table, Buffer *bytes, const PlainUse *use);
/* Empties the table and fills it again. Bytes that are not a table's raise D4, and leave it as it was. */
void plain_decode(lua_State *lua, Cursor *cursor, int table);
int plain_refuse_bytes(lua_State *lua); /* raises that */
/* Whether plain_decode would take them. Moves the cursor past them. */
bool plain_skip(Cursor *cursor);
/* A table that holds one string, for code that has no Lua at hand. Any other gives no bytes. */
void plain_encode_text(Buffer *bytes, const char *key, const char *text);
Bytes plain_decode_text(Bytes bytes);

/* The memory that a stage keeps for the codec, so that a raise leaks none. */
typedef struct PlainWork PlainWork;
void plain_work_free(PlainWork *work); /* accepts NULL */

#endif
