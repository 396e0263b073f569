/* The hidden management layer. It owns the packs and the stack of states (a level at the bottom, its scenes
 * and screens above), does all loading, and decides what an error means. It knows nothing of Lua or drawing.
 */
#ifndef HML_HML_H
#define HML_HML_H

#include "formats/pack/reader.h"
#include "formats/schema/manifest.h"
#include "hml/scene_data.h"
#include "hml/state.h"

#define HML_DEFAULT_BUDGET_MIB ((size_t)128)

typedef struct Hml Hml;

typedef struct {
    StateKind kind;
    const char *name;
    SceneData *scene; /* for a scene: its own, loaded, and valid until after its `cleanup` */
    const char *file; /* for a video: its name in the pack, valid until after its `start` */
    bool skippable;
    Bytes saved; /* for a scene of a saved game: what was saved of it, valid until after its `start` */
} StateRequest;

/* Allocates a state and sets its handler; the real work belongs in `init`. NULL after reporting a failure. */
typedef GameState *StateFactory(void *context, const StateRequest *request);

typedef struct {
    Diagnostics diagnostics;                   /* used on the caller's thread only */
    StateFactory *factories[STATE_KIND_COUNT]; /* a kind without one gets a state that does nothing */
    /* Optional. Told of every message just before it is sent. */
    void (*observe)(void *context, const GameState *state, StateMessage message);
    /* Optional. Asked after a non-critical error has been reported; without it, such an error ends play. */
    bool (*may_skip)(void *context, const char *object_name);
    void *host_context;    /* for all of those */
    PackSource packs;      /* one that is not the file system is read on the caller's thread only */
    size_t memory_budget;  /* bytes kept of what can be read again; 0 picks the default */
    bool without_prefetch; /* starts no thread */
} HmlOptions;

/* Opens the pack, so that the manifest can be read, and starts nothing. */
Hml *hml_open(const char *pack_path, const HmlOptions *options);
/* Starts the level and a scene: given by name or id, or NULL for the first. */
bool hml_start(Hml *hml, const char *scene);
/* Sends `update` to the top state, then carries out the last swap requested. False once play has ended, by
 * request or by a fault. The states are then still there to be drawn or dumped. */
bool hml_step(Hml *hml);
/* Stops and cleans up every state, from the top. May be called more than once. */
void hml_finish(Hml *hml);
void hml_close(Hml *hml); /* finishes first; accepts NULL */
bool hml_failed(const Hml *hml);

/* Of the level being played; valid until the next level swap. */
const Manifest *hml_manifest(const Hml *hml);
uint32_t hml_pack_version(const Hml *hml); /* of this level */
size_t hml_state_count(const Hml *hml);
GameState *hml_state_at(const Hml *hml, size_t index); /* 0 is the level */

/* Requests take effect at the end of the step, and copy their arguments. One made outside a step, as in a
 * scene's `start`, waits for the end of the next step; a request to quit does not. Those that return false
 * have found no such scene or level, or nothing to pop, and leave reporting to the caller, which knows the
 * line. */
bool hml_request_go(Hml *hml, const char *scene, const char *level); /* NULL level: this one */
bool hml_request_next_level(Hml *hml);
bool hml_request_push(Hml *hml, const char *scene);
bool hml_request_pop(Hml *hml); /* the top state: a pushed scene, a pause screen or a video */
void hml_request_pause(Hml *hml);
void hml_request_video(Hml *hml, const Video *video);
void hml_request_quit(Hml *hml);

/* These depend on timing, so they must never reach the state of play. */
typedef struct {
    uint64_t chunks_read;
    uint64_t bytes_read; /* as stored */
    size_t cache_bytes;
    size_t peak_cache_bytes;
    uint64_t loads;         /* records, scripts, images and regions that play had to load itself */
    uint64_t prefetches;    /* those that the thread loaded */
    uint64_t prefetch_hits; /* those of them that play then used */
    uint64_t evictions;
} HmlStats;

HmlStats hml_stats(const Hml *hml);
/* Returns when the thread has nothing left to do: for tests and measurements. */
void hml_wait_for_prefetch(Hml *hml);

/* Of the first part of an entry of this level's pack, but never 0; 0 if there is no such entry. */
uint64_t hml_entry_checksum(const Hml *hml, EntryKind kind, const char *name);

/* A sound, video, font or data file. It keeps its pack open, so it may outlive a level swap. */
typedef struct HmlStream HmlStream;

HmlStream *hml_stream_open(Hml *hml, EntryKind kind, const char *name);
PartSource hml_stream_parts(const HmlStream *stream);
void hml_stream_close(HmlStream *stream); /* accepts NULL; close all before hml_close */

#endif
