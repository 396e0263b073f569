/* Lua values as bytes, for saved games and for copying game.vars between scenes. docs/manual/saved-games.md
 * gives the format.
 *
 * A table is numbered where it is first met and its contents follow later, in that order. So shared tables
 * and cycles keep their shape, and no depth of nesting costs stack. Both sides keep their lists on the Lua
 * stack, from `begin` until the calling function returns. */
#ifndef RUNTIME_SAVE_CODEC_H
#define RUNTIME_SAVE_CODEC_H

#include "runtime/script/actor.h"

typedef enum {
    ENCODE_CROSSING, /* refuses objects and metatables too */
    ENCODE_SAVE,
    ENCODE_LENIENT,       /* marks what cannot be saved, so that the reader keeps what it has there */
    ENCODE_LENIENT_PLAIN, /* the same, and objects count as such */
} EncodeMode;

typedef struct {
    lua_State *lua;
    Buffer *bytes;
    EncodeMode mode;
    const char *root; /* how a script names the table being written */
    int numbers;      /* table -> its number */
    int tables;       /* number -> table */
    int parents;      /* number -> the number of the table in which it was first met; 0 for a root */
    int keys;         /* number -> its key there */
    lua_Integer count;
    lua_Integer written;
} Encoder;

typedef struct {
    lua_State *lua;
    Cursor cursor;
    int tables;  /* number -> table */
    int formers; /* number -> the table that was in its place before, if any */
    lua_Integer count;
    lua_Integer filled;
    bool has_objects;
    int64_t first_spawned_id; /* saved ids from here on */
    int64_t id_shift;         /* move up by this */
} Decoder;

/* Larger counts of steps and ids are damage. */
#define LARGEST_SAVED_COUNT ((int64_t)1 << 48)

Encoder encoder_begin(lua_State *lua, Buffer *bytes, EncodeMode mode);
/* A nil, boolean, number or string. */
void encode_plain(Encoder *encoder, int index);
void encode_name(Encoder *encoder, const char *name);
void encode_vars(Encoder *encoder);
/* A field that still has the value that the game's files give it is marked as such, and follows later edits.
 */
void encode_fields(Encoder *encoder, const Actor *actor);
/* Pushes the value that the game's files give a field, or nil. */
void push_designed_field(lua_State *lua, const Actor *actor, int key);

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
void decode_fields(Decoder *decoder, const Actor *actor, bool exact);

/* remains.c: what follows TAG_REMOVED. The fields come later, as a new table's do. */
void encode_remains(Encoder *encoder, const Actor *actor);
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
