/* The life of the HML: opening, starting, stepping and closing, and the upkeep of memory between steps. */
#include "hml/hml.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/rules/pack.h"
#include "hml/swap.h"

/* Within the budget, a scene lets go of an image or region that it has not used for this many steps. */
#define LEASE_STEPS 64
/* A host that is late takes several steps between two frames, but fewer than this. */
#define CATCH_UP_STEPS 8

Hml *hml_open(const char *pack_path, const HmlOptions *options) {
    Hml *hml = memory_allocate_zeroed(1, sizeof *hml);
    if (!hml) {
        diagnose_out_of_memory(&options->diagnostics);
        return NULL;
    }
    hml->session = (Session){.options = *options, .arena = {.sink = options->diagnostics.sink}};
    hml->stack.session = &hml->session;
    Diagnostics *diagnostics = &hml->session.options.diagnostics;
    diagnostics->code = CODE_D3;
    hml->cache = cache_open(
        options->memory_budget ? options->memory_budget : HML_DEFAULT_BUDGET_MIB * TROG_MIB, diagnostics);
    Pack *pack = hml->cache ? pack_open_from(options->packs, pack_path, diagnostics) : NULL;
    hml->level = pack ? cache_add_pack(hml->cache, pack, diagnostics) : NULL;
    if (!hml->level) {
        hml_close(hml);
        return NULL;
    }
    return hml;
}

/* A name wins over an id, for a scene may be named "2". */
static const ManifestScene *find_start_scene(Hml *hml, const char *wanted) {
    const Pack *pack = level_pack_contents(hml->level);
    const Manifest *manifest = pack_manifest(pack);
    if (!wanted) {
        return manifest->scenes.items;
    }
    const ManifestScene *found = pack_find_scene(pack, wanted);
    Suggester suggester = {.wanted = wanted};
    for (size_t index = 0; !found && index < manifest->scenes.count; index++) {
        const ManifestScene *scene = &manifest->scenes.items[index];
        char id[16];
        if (snprintf(id, sizeof id, "%" PRId32, scene->id) > 0 && string_equal(id, wanted)) {
            found = scene;
        }
        suggester_offer(&suggester, scene->name);
    }
    if (!found) {
        Report report = {.rule = &rule_no_such_start_scene,
                         .path = pack_file_path(pack),
                         .suggestion = suggester.best,
                         .hint = "`trogc inspect` lists the scenes of a pack"};
        diagnose_report(&hml->session.options.diagnostics, &report,
                        "level '%s' has no scene with the name or id '%s'", pack_level_name(pack), wanted);
    }
    return found;
}

bool hml_start(Hml *hml, const char *scene) {
    const ManifestScene *listing = find_start_scene(hml, scene);
    Swap swap = swap_begin(hml, SWAP_GO, hml->level);
    if (listing && swap_add_scene(&swap, listing, (Bytes){0})) {
        swap_carry_out(hml, &swap);
    } else {
        hml->session.failed = true;
        swap_free(&swap);
    }
    return !hml->session.failed;
}

static SceneData *top_scene(const Hml *hml) {
    for (size_t count = hml->stack.count; count > 0; count--) {
        if (hml->stack.entries[count - 1].scene) {
            return hml->stack.entries[count - 1].scene;
        }
    }
    return NULL;
}

static void prefetch(Hml *hml) {
    Session *session = &hml->session;
    SceneData *scene = top_scene(hml);
    if (!scene) {
        return;
    }
    if (!hml->prefetch_has_begun && !session->options.without_prefetch && !session->options.packs.read) {
        session->prefetcher = prefetcher_open();
    }
    hml->prefetch_has_begun = true;
    if (!hml->plan_is_current || hml->plan_has_images != session->host_draws) {
        hml->plan_is_current = true;
        hml->plan_has_images = session->host_draws;
        prefetcher_plan(session->prefetcher, hml->level, scene->listing, session->host_draws);
    }
    /* After the plan, which drops whatever was fetched before it began. */
    tile_maps_follow_focus(scene);
}

/* What was used since the last frame is kept even over the budget, or it would be read for every frame. */
static void expire_leases(Hml *hml) {
    uint64_t step = hml->session.step;
    uint64_t drawn = hml->session.drawn_step;
    uint64_t kept_from = hml->session.host_draws && step - drawn < CATCH_UP_STEPS ? drawn : step;
    bool is_over_budget = cache_is_over_budget(hml->cache);
    if (!is_over_budget && step % LEASE_STEPS != 0) {
        return;
    }
    for (size_t index = 0; index < hml->stack.count; index++) {
        if (hml->stack.entries[index].scene) {
            scene_data_expire(hml->stack.entries[index].scene,
                              is_over_budget ? kept_from : step - LEASE_STEPS);
        }
    }
}

static bool is_playing(const Hml *hml) {
    return !hml->session.failed && !hml->has_ended && hml->stack.count > 0;
}

bool hml_step(Hml *hml) {
    if (!is_playing(hml)) {
        return false;
    }
    /* The first step has the processor and the disk to itself. */
    if (hml->session.step > 0) {
        prefetch(hml);
        expire_leases(hml);
    }
    hml->session.step++;
    if (stack_send_to_top(&hml->stack, MESSAGE_UPDATE) && !hml->has_ended) {
        /* Handlers may make the next request while this one is carried out. */
        Swap swap = hml->requested;
        hml->requested = (Swap){0};
        swap_carry_out(hml, &swap);
    }
    return is_playing(hml);
}

void hml_wait_for_prefetch(Hml *hml) {
    prefetch(hml);
    prefetcher_wait(hml->session.prefetcher);
}

void hml_finish(Hml *hml) {
    hml->has_ended = true;
    stack_unwind(&hml->stack, 0);
    swap_free(&hml->requested);
}

void hml_close(Hml *hml) {
    if (!hml) {
        return;
    }
    hml_finish(hml);
    prefetcher_close(hml->session.prefetcher);
    level_pack_release(hml->level);
    cache_close(hml->cache);
    arena_free(&hml->session.arena);
    memory_free(hml);
}

bool hml_failed(const Hml *hml) {
    return hml->session.failed;
}

const Manifest *hml_manifest(const Hml *hml) {
    return pack_manifest(level_pack_contents(hml->level));
}

uint32_t hml_pack_version(const Hml *hml) {
    return pack_version(level_pack_contents(hml->level));
}

size_t hml_state_count(const Hml *hml) {
    return hml->stack.count;
}

GameState *hml_state_at(const Hml *hml, size_t index) {
    assert(index < hml->stack.count);
    return hml->stack.entries[index].state;
}

HmlStats hml_stats(const Hml *hml) {
    return cache_stats(hml->cache);
}
