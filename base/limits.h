/* Every limit on what the programs accept. Input past one is refused before it costs time or memory.
 * docs/reference/limits.md explains them to users. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include <stddef.h>

#define TROG_MIB ((size_t)1024 * 1024)

/* `make TROG_MAX_SCENES=50` raises this one. */
#ifndef TROG_MAX_SCENES
#define TROG_MAX_SCENES 25
#endif
#define TROG_MAX_LAYERS 32
#define TROG_MAX_LANGUAGES 256
#define TROG_MAX_GRID 1024
#define TROG_MAX_BLOCK_SIDE 4096
#define TROG_MAX_SCREEN_SIDE 8192
#define TROG_MAX_SCENE_ID 2000000000
#define TROG_MAX_COORDINATE 100000000
#define TROG_MAX_ORDER 1000000
#define TROG_MAX_POLYGON_POINTS 1024
#define TROG_MAX_PATH_BYTES 4096
#define TROG_MIN_ZOOM 0.01
#define TROG_MAX_ZOOM 100.0

#define TROG_MAX_TEXT_BYTES (256 * TROG_MIB)
#define TROG_MAX_SCRIPT_BYTES (16 * TROG_MIB)
#define TROG_MAX_PO_BYTES (32 * TROG_MIB)
/* Values are not followed through a larger script. */
#define TROG_MAX_CHECKED_SCRIPT_BYTES (2 * TROG_MIB)
/* A data file: its text, what it is packed as, and its cells and rows together. */
#define TROG_MAX_DATA_BYTES (64 * TROG_MIB)
#define TROG_MAX_PACKED_DATA_BYTES (128 * TROG_MIB)
#define TROG_MAX_DATA_VALUES 4000000
#define TROG_MAX_DATA_COLUMNS 1000
/* A saved game keeps a copy of a row of at most this size. */
#define TROG_MAX_COPIED_DATA_BYTES ((size_t)16 * 1024)
#define TROG_MAX_MEDIA_BYTES (1024 * TROG_MIB)
#define TROG_MAX_NESTING 64
#define TROG_MAX_IMAGE_SIDE 16384
#define TROG_MAX_IMAGE_PIXELS (64 * TROG_MIB)
/* What one chunk of a pack, or one compressed map layer, may inflate to. */
#define TROG_MAX_INFLATED_BYTES (320 * TROG_MIB)

/* Decoded images and sounds that one object type (A4) or one scene (B2) may need. */
#define TROG_MAX_OBJECT_BYTES (512 * TROG_MIB)
#define TROG_MAX_SCENE_BYTES (2048 * TROG_MIB)
/* What the scripts of one scene may hold, and how long one handler may run. */
#define TROG_MAX_SCRIPT_MEMORY_BYTES (512 * TROG_MIB)
#define TROG_MAX_SCRIPT_SECONDS 3
#define TROG_MAX_REQUIRE_DEPTH 2000
#define TROG_MAX_STATE_DEPTH 64
/* A saved game's summary, and all the values of game.store. */
#define TROG_MAX_SUMMARY_BYTES ((size_t)64 * 1024)
#define TROG_MAX_STORED_BYTES (16 * TROG_MIB)
/* Pairs of objects that overlap in one step. */
#define TROG_MAX_CONTACTS 2000000
/* Particles alive in one scene. While there are so many, no more are made. */
#define TROG_MAX_PARTICLES 200000
/* The largest picture that the player draws, which is an overview. */
#define TROG_MAX_PICTURE_SIDE 65536
#define TROG_MAX_PICTURE_PIXELS ((int64_t)256 * 1024 * 1024)

#endif
