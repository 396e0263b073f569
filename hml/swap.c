/* Carrying out swaps. The new scenes are loaded before the old ones stop, so what they share stays in memory,
 * and a pack at fault leaves the old states as they were. */
#include "hml/swap.h"

#include "formats/rules/pack.h"

Swap swap_begin(Hml *hml, SwapKind kind, LevelPack *level) {
    return (Swap){.kind = kind,
                  .arena = {.sink = hml->session.options.diagnostics.sink},
                  .level = level_pack_hold(level)};
}

bool swap_add_scene(Swap *swap, const ManifestScene *listing, Bytes saved) {
    SwapScene *scene = LIST_PUSH(&swap->arena, &swap->scenes);
    if (scene) {
        *scene =
            (SwapScene){listing, .saved = {arena_copy(&swap->arena, saved.data, saved.size), saved.size}};
    }
    return !swap->arena.failed;
}

void swap_free(Swap *swap) {
    for (size_t index = 0; index < swap->scenes.count; index++) {
        scene_data_close(swap->scenes.items[index].data);
    }
    level_pack_release(swap->level);
    arena_free(&swap->arena);
    *swap = (Swap){0};
}

static bool load_scenes(Hml *hml, Swap *swap) {
    for (size_t index = 0; index < swap->scenes.count && !hml->session.failed; index++) {
        SwapScene *scene = &swap->scenes.items[index];
        scene->data = scene_data_open(&hml->session, swap->level, scene->listing);
    }
    return !hml->session.failed;
}

/* A level is not paused by the scene that lies on it. */
static bool pause_top(Hml *hml) {
    return hml->stack.count < 2 || stack_send_to_top(&hml->stack, MESSAGE_PAUSE);
}

static void start_scenes(Hml *hml, Swap *swap) {
    for (size_t index = 0; index < swap->scenes.count && pause_top(hml); index++) {
        SwapScene *scene = &swap->scenes.items[index];
        StateRequest request = {
            .kind = STATE_SCENE, .name = scene->listing->name, .scene = scene->data, .saved = scene->saved};
        scene->data = NULL;
        stack_push(&hml->stack, &request);
    }
    hml->plan_is_current = false;
}

/* The screen comes and goes within the swap, however long loading takes, so that timing cannot reach
 * State_IDs or frame numbers. */
static bool load_behind_screen(Hml *hml, Swap *swap, const char *level_name) {
    size_t count = hml->stack.count;
    if (count == 0 || stack_push(&hml->stack, &(StateRequest){.kind = STATE_LOADING, .name = level_name})) {
        load_scenes(hml, swap);
    }
    stack_unwind(&hml->stack, count);
    return !hml->session.failed;
}

static void replace_level(Hml *hml, Swap *swap) {
    const char *name = pack_level_name(level_pack_contents(swap->level));
    if (!load_behind_screen(hml, swap, name)) {
        return;
    }
    stack_unwind(&hml->stack, 0);
    level_pack_release(hml->level);
    hml->level = level_pack_hold(swap->level);
    if (!hml->session.failed && swap->restore && !swap->restore(swap->restore_context, swap->saved_game)) {
        hml->session.failed = true;
    }
    if (stack_push(&hml->stack, &(StateRequest){.kind = STATE_LEVEL, .name = name})) {
        start_scenes(hml, swap);
    }
}

static void go(Hml *hml, Swap *swap) {
    if (swap->level != hml->level || hml->stack.count == 0) {
        replace_level(hml, swap);
    } else if (load_scenes(hml, swap)) {
        stack_unwind(&hml->stack, 1);
        start_scenes(hml, swap);
    }
}

static bool has_room(Hml *hml) {
    if (hml->stack.count < TROG_MAX_STATE_DEPTH) {
        return true;
    }
    const Pack *pack = level_pack_contents(hml->level);
    Diagnostics scope = hml->session.options.diagnostics;
    scope.level = pack_level_name(pack);
    scope.scene = hml->stack.entries[hml->stack.count - 1].name;
    Report report = {.rule = &rule_too_many_states,
                     .path = pack_file_path(pack),
                     .hint = "each game.push needs a game.pop; game.go leaves a scene for good"};
    hml->session.failed = true;
    return diagnose_report(&scope, &report, "'%s' cannot push another state: %d is the limit", scope.scene,
                           TROG_MAX_STATE_DEPTH);
}

static void push(Hml *hml, Swap *swap) {
    const GameState *top = hml->stack.entries[hml->stack.count - 1].state;
    bool is_paused_already = swap->kind == SWAP_PAUSE && top->kind == STATE_PAUSE;
    /* A scene may have asked for this as it stopped, on the way out of its level. */
    if (is_paused_already || swap->level != hml->level || !has_room(hml)) {
        return;
    }
    if (swap->kind != SWAP_PUSH) {
        if (pause_top(hml)) {
            stack_push(&hml->stack, &swap->screen);
        }
    } else if (load_scenes(hml, swap)) {
        start_scenes(hml, swap);
    }
}

static void pop(Hml *hml) {
    if (hml->stack.count > 2) {
        hml->plan_is_current &= !hml->stack.entries[hml->stack.count - 1].scene;
        stack_unwind(&hml->stack, hml->stack.count - 1);
        stack_send_to_top(&hml->stack, MESSAGE_RESUME);
    }
}

void swap_carry_out(Hml *hml, Swap *swap) {
    if (swap->kind == SWAP_GO) {
        go(hml, swap);
    } else if (swap->kind == SWAP_LOAD) {
        replace_level(hml, swap);
    } else if (swap->kind == SWAP_POP) {
        pop(hml);
    } else if (swap->kind != SWAP_NONE) {
        push(hml, swap);
    }
    swap_free(swap);
}
