/* Packs made without the compiler, so that a test can make them say anything. Records stay in memory, where
 * a test may change them, until the pack is written. Call between scratch_enter and scratch_leave. */
#ifndef TESTS_SUPPORT_PACK_FIXTURE_H
#define TESTS_SUPPORT_PACK_FIXTURE_H

#include "formats/pack/reader.h"
#include "formats/schema/scene.h"
#include "tests/support/scratch.h"

typedef struct {
    EntryKind kind;
    const char *name;
    const RecordType *type; /* if it holds a record */
    void *record;
    LIST_OF(Bytes) parts;
} FixtureEntry;

typedef struct {
    Manifest manifest;
    LIST_OF(FixtureEntry) entries;
} Fixture;

/* Of the project "Game", whose levels are "One", "Two" and "Three". */
Fixture *fixture_begin(int32_t level_number);
/* Valid until the next entry is added. */
FixtureEntry *fixture_add(Fixture *fixture, EntryKind kind, const char *name, Bytes part);
FixtureEntry *fixture_find(Fixture *fixture, EntryKind kind, const char *name);
void fixture_remove(Fixture *fixture, EntryKind kind, const char *name);
/* A square in which even pixels are (shade, 0, 0) and odd ones white. */
void fixture_add_image(Fixture *fixture, const char *name, uint32_t side, uint8_t shade);
/* `text` is a source file without its first line. A sheet is taken to be 2 by 2 pictures of 4 by 4 pixels. */
Object *fixture_add_object(Fixture *fixture, const char *name, const char *text);
/* Its file is "<name>.TSF", and it gets the next id. `leads_to` may be NULL. */
Scene *fixture_add_scene(Fixture *fixture, const char *name, const char *leads_to, const char *text);

/* Scene A (hero.TOF placed twice, grass.TOF tiles, sky.png) leads to B (hero.TOF, bat.TOF). C is empty. */
Fixture *fixture_small_game(int32_t level_number);

/* To "Game_L<number>.TBF", which it returns. */
const char *fixture_write(Fixture *fixture);
/* Flips a bit in the first part of an entry of a written pack. */
void fixture_damage(const char *path, EntryKind kind, const char *name);
/* Gives a pack's header the right checksum and file size again. */
void fixture_seal_header(Buffer *pack);

#endif
