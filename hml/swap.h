/* The inside of the HML, and swaps: the changes to the stack that happen between steps. */
#ifndef HML_SWAP_H
#define HML_SWAP_H

#include "hml/saves.h"
#include "hml/stack.h"

typedef enum {
    SWAP_NONE,
    SWAP_GO,
    SWAP_LOAD,
    SWAP_PUSH,
    SWAP_POP,
    SWAP_PAUSE,
    SWAP_VIDEO
} SwapKind;

typedef struct {
    const ManifestScene *listing;
    Bytes saved;
    SceneData *data; /* owned, from when it is loaded until its state takes it */
} SwapScene;

typedef struct {
    SwapKind kind;
    Arena arena;
    LevelPack *level;          /* held; that of the scenes or the video */
    LIST_OF(SwapScene) scenes; /* from the bottom; only a saved game has several */
    StateRequest screen;       /* a pause screen or video */
    Bytes saved_game;
    GameRestorer *restore;
    void *restore_context;
} Swap;

struct Hml {
    Session session;
    Cache *cache;
    LevelPack *level; /* held */
    StateStack stack;
    Swap requested;
    bool has_ended;
    bool prefetch_has_begun;
    bool plan_is_current;
    bool plan_has_images;
};

/* Holds the level. */
Swap swap_begin(Hml *hml, SwapKind kind, LevelPack *level);
bool swap_add_scene(Swap *swap, const ManifestScene *listing, Bytes saved);
/* Takes over the swap, in place of the one asked for before. */
void swap_request(Hml *hml, Swap *swap);
/* Frees the swap. A failure ends play. */
void swap_carry_out(Hml *hml, Swap *swap);
void swap_free(Swap *swap);

#endif
