/* The link's commands that drive play: steps, breakpoints, and opening packs. */
#include "base/memory.h"
#include "base/strings.h"
#include "runtime/player/find_pack.h"
#include "runtime/player/link/commands.h"

static const char *top_state_name(const Hml *hml, StateKind kind) {
    for (size_t index = hml_state_count(hml); index > 0; index--) {
        if (hml_state_at(hml, index - 1)->kind == kind) {
            return hml_state_at(hml, index - 1)->name;
        }
    }
    return NULL;
}

static void put_breakpoint(JsonWriter *json, const Breakpoint *breakpoint, int64_t id) {
    json_begin_object(json);
    json_put_integer(json_key(json, "id"), id);
    json_put_string(json_key(json, breakpoint->on_state ? "state" : "message"), breakpoint->name);
    json_end_object(json);
}

bool run_status(Request *request) {
    const Player *player = request->player;
    const Hml *hml = game_hml(player->game);
    const Input *input = game_input(player->game);
    JsonWriter *json = request->json;
    json_begin_object(json);
    json_put_integer(json_key(json, "frame"), game_frame(player->game));
    json_put_boolean(json_key(json, "paused"), player->paused);
    json_put_boolean(json_key(json, "viewing"), player->viewing);
    json_put_boolean(json_key(json, "over"), player->game_over);
    json_put_boolean(json_key(json, "failed"), game_failed(player->game));
    json_put_string(json_key(json, "level"), top_state_name(hml, STATE_LEVEL));
    json_put_string(json_key(json, "scene"), top_state_name(hml, STATE_SCENE));
    json_put_integer(json_key(json, "width"), hml_manifest(hml)->project->screen.width);
    json_put_integer(json_key(json, "height"), hml_manifest(hml)->project->screen.height);
    json_begin_array(json_key(json, "actions"));
    for (int action = 0; action < (int)input_action_count(input); action++) {
        json_put_string(json, input_action_name(input, action));
    }
    json_end_array(json);
    if (request->link->hit != NULL) {
        put_breakpoint(json_key(json, "break"), request->link->hit, request->link->hit_id);
    } else {
        json_put_null(json_key(json, "break"));
    }
    json_end_object(json);
    return true;
}

bool run_pause(Request *request) {
    request->player->paused = true;
    return run_status(request);
}

static bool may_step(Request *request) {
    if (request->player->viewing) {
        return request_refuse(request, "the scene is only being viewed; 'open' without -view plays it");
    }
    request->link->hit = NULL;
    return !request->player->game_over || request_refuse(request, "the game is over; 'open' starts it again");
}

bool run_resume(Request *request) {
    if (!may_step(request)) {
        return false;
    }
    request->player->paused = false;
    return run_status(request);
}

bool run_step(Request *request) {
    if (!may_step(request)) {
        return false;
    }
    request->player->paused = true;
    int64_t left = (int64_t)request_number(request, "count", 1);
    while (left > 0 && request->link->hit == NULL && player_step(request->player)) {
        left--;
    }
    return run_status(request);
}

bool run_shutdown(Request *request) {
    request->player->leaving = true;
    return true;
}

/* Breakpoints */

static void check_breakpoints(Link *link, int64_t id, bool on_state, const char *name) {
    for (size_t index = 0; index < link->breakpoint_count && link->hit == NULL; index++) {
        const Breakpoint *breakpoint = &link->breakpoints[index];
        if (breakpoint->on_state == on_state && (breakpoint->id == 0 || breakpoint->id == id) &&
            string_equal(breakpoint->name, name)) {
            link->hit = breakpoint;
            link->hit_id = id;
            link->player->paused = true;
        }
    }
}

static void notice_message(void *context, int64_t id, const char *name) {
    check_breakpoints(context, id, false, name);
}

static void notice_state(void *context, int64_t id, const char *state) {
    check_breakpoints(context, id, true, state);
}

/* Watching costs the game time, so it is on only while there are breakpoints. */
static void watch_game(Link *link) {
    GameWatcher watcher = {.message = notice_message, .state = notice_state, .context = link};
    game_watch(link->player->game, link->breakpoint_count > 0 ? watcher : (GameWatcher){0});
}

void link_clear_breakpoints(Link *link) {
    while (link->breakpoint_count > 0) {
        memory_free(link->breakpoints[--link->breakpoint_count].name);
    }
    link->hit = NULL;
}

static bool add_breakpoint(Request *request, const char *option, bool on_state) {
    Link *link = request->link;
    if (!request_has(request, option)) {
        return true;
    }
    if (link->breakpoint_count == MOST_BREAKPOINTS) {
        return request_refuse(request, "there are %d breakpoints already; 'break -clear' removes them",
                              MOST_BREAKPOINTS);
    }
    char *name = memory_copy_string(request_text(request, option));
    if (name == NULL) {
        return request_refuse(request, "out of memory");
    }
    link->breakpoints[link->breakpoint_count++] =
        (Breakpoint){(int64_t)request_number(request, "id", 0), on_state, name};
    return true;
}

bool run_break(Request *request) {
    Link *link = request->link;
    if (request_has(request, "id") && !request_has(request, "message") && !request_has(request, "state")) {
        return request_refuse(request, "break -id needs -message or -state");
    }
    if (request_has(request, "clear")) {
        link_clear_breakpoints(link);
    }
    bool added = add_breakpoint(request, "message", false) && add_breakpoint(request, "state", true);
    watch_game(link);
    json_begin_array(request->json);
    for (size_t index = 0; index < link->breakpoint_count; index++) {
        put_breakpoint(request->json, &link->breakpoints[index], link->breakpoints[index].id);
    }
    json_end_array(request->json);
    return added;
}

/* Opening and reloading. The faults of a game that was replaced, or never started, do not fail the player. */

static bool refuse_new_game(Request *request) {
    request_refuse_with(request, &request->player->reporter->records);
    link_forget_faults(request->link);
    return false;
}

static bool adopt(Request *request, Game *game, bool viewing) {
    player_replace_game(request->player, game, viewing);
    request->link->hit = NULL;
    watch_game(request->link);
    return run_status(request);
}

static bool start_afresh(Request *request, const char *pack, const char *scene, bool viewing, bool paused) {
    Player *player = request->player;
    Link *link = request->link;
    const char *last_path = link->pack_path != NULL ? link->pack_path : player->pack_path;
    const char *path = pack != NULL ? find_pack(request->arena, pack, &player->diagnostics) : last_path;
    Game *game = path != NULL ? player_open_game(player, path) : NULL;
    size_t next_event = player->script.next_event;
    if (game != NULL) {
        player_prepare_input(player, game);
    }
    bool started = game != NULL && (viewing ? game_start_viewing(game, scene) : game_start(game, scene));
    char *kept_path = started ? memory_copy_string(path) : NULL;
    if (kept_path == NULL) {
        game_close(game);
        player->script.next_event = next_event;
        return started ? request_refuse(request, "out of memory") : refuse_new_game(request);
    }
    memory_free(link->pack_path);
    link->pack_path = kept_path;
    player->paused = paused || viewing;
    return adopt(request, game, viewing);
}

bool run_open(Request *request) {
    link_forget_faults(request->link);
    return start_afresh(request, request_text(request, "pack"), request_text(request, "scene"),
                        request_has(request, "view"), request_has(request, "paused"));
}

bool run_reload(Request *request) {
    Player *player = request->player;
    link_forget_faults(request->link);
    const char *scene = top_state_name(game_hml(player->game), STATE_SCENE);
    if (player->viewing || scene == NULL) {
        return start_afresh(request, NULL, scene != NULL ? scene : player->start.scene, player->viewing,
                            player->paused);
    }
    Game *game = game_reload(player->game);
    if (game == NULL) {
        return refuse_new_game(request);
    }
    player->game = NULL; /* game_reload has closed it */
    return adopt(request, game, false);
}
