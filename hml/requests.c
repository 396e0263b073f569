/* Requests for swaps: each is checked and copied when it is made, and replaces the one before. */
#include "hml/swap.h"

void swap_request(Hml *hml, Swap *swap) {
    hml->session.failed |= swap->arena.failed;
    swap_free(&hml->requested);
    hml->requested = *swap;
}

/* A NULL name stands for the level's first scene. */
static bool request_scene(Hml *hml, SwapKind kind, LevelPack *level, const char *name) {
    const Pack *pack = level_pack_contents(level);
    const ManifestScene *listing = name ? pack_find_scene(pack, name) : pack_manifest(pack)->scenes.items;
    if (listing) {
        Swap swap = swap_begin(hml, kind, level);
        swap_add_scene(&swap, listing, (Bytes){0});
        swap_request(hml, &swap);
    }
    return listing != NULL;
}

static LevelPack *open_level(Hml *hml, int32_t number) {
    LevelPack *level = hml->session.failed
                           ? NULL
                           : level_open_sibling(hml->level, number, &hml->session.options.diagnostics);
    hml->session.failed |= !level;
    return level;
}

/* A pack at fault has been reported and has ended play, so the caller has nothing to add. */
static bool request_in_level(Hml *hml, int32_t number, const char *scene) {
    LevelPack *level = open_level(hml, number);
    bool found = !level || request_scene(hml, SWAP_GO, level, scene);
    level_pack_release(level);
    return found;
}

bool hml_request_go(Hml *hml, const char *scene, const char *level) {
    int32_t number = level ? level_number_of(hml->level, level) : hml_manifest(hml)->level_number;
    return number > 0 && request_in_level(hml, number, scene);
}

bool hml_request_next_level(Hml *hml) {
    const Manifest *manifest = hml_manifest(hml);
    return (size_t)manifest->level_number < manifest->level_names.count &&
           request_in_level(hml, manifest->level_number + 1, NULL);
}

bool hml_request_push(Hml *hml, const char *scene) {
    return request_scene(hml, SWAP_PUSH, hml->level, scene);
}

bool hml_request_pop(Hml *hml) {
    if (hml->stack.count <= 2) {
        return false;
    }
    swap_request(hml, &(Swap){.kind = SWAP_POP});
    return true;
}

void hml_request_pause(Hml *hml) {
    Swap swap = swap_begin(hml, SWAP_PAUSE, hml->level);
    swap.screen = (StateRequest){.kind = STATE_PAUSE, .name = "pause"};
    swap_request(hml, &swap);
}

void hml_request_video(Hml *hml, const Video *video) {
    Swap swap = swap_begin(hml, SWAP_VIDEO, hml->level);
    swap.screen = (StateRequest){.kind = STATE_VIDEO,
                                 .name = arena_string(&swap.arena, video->name),
                                 .file = arena_string(&swap.arena, video->file.path),
                                 .skippable = video->skippable};
    swap_request(hml, &swap);
}

void hml_request_quit(Hml *hml) {
    hml->has_ended = true;
}
