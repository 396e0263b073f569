/* The link's commands that drive play: steps, breakpoints, input, and opening packs. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/schema/keys.h"
#include "runtime/player/find_pack.h"
#include "runtime/player/link/commands.h"

static const char *json_boolean(bool value) {
    return value ? "true" : "false";
}

static const char *top_state_name(const Hml *hml, StateKind kind) {
    for (size_t index = hml_state_count(hml); index > 0; index--) {
        if (hml_state_at(hml, index - 1)->kind == kind) {
            return hml_state_at(hml, index - 1)->name;
        }
    }
    return NULL;
}

static void reply_breakpoint(Request *request, const Breakpoint *breakpoint, int64_t id) {
    buffer_format(&request->reply, "{\"id\":%" PRId64 ",\"%s\":", id,
                  breakpoint->on_state ? "state" : "message");
    reply_string(request, breakpoint->name);
    buffer_append_char(&request->reply, '}');
}

bool run_status(Request *request) {
    const Player *player = request->player;
    const Hml *hml = game_hml(player->game);
    Buffer *reply = &request->reply;
    buffer_format(reply,
                  "{\"frame\":%" PRId64 ",\"paused\":%s,\"viewing\":%s,\"over\":%s,\"failed\":%s,\"level\":",
                  game_frame(player->game), json_boolean(player->paused), json_boolean(player->viewing),
                  json_boolean(player->game_over), json_boolean(game_failed(player->game)));
    reply_string(request, top_state_name(hml, STATE_LEVEL));
    buffer_append_text(reply, ",\"scene\":");
    reply_string(request, top_state_name(hml, STATE_SCENE));
    Size screen = hml_manifest(hml)->project->screen;
    buffer_format(reply, ",\"width\":%d,\"height\":%d,\"actions\":[", screen.width, screen.height);
    const Input *input = game_input(player->game);
    for (int action = 0; action < (int)input_action_count(input); action++) {
        buffer_append_text(reply, action > 0 ? "," : "");
        reply_string(request, input_action_name(input, action));
    }
    buffer_append_text(reply, "],\"break\":");
    if (request->link->hit != NULL) {
        reply_breakpoint(request, request->link->hit, request->link->hit_id);
    } else {
        buffer_append_text(reply, "null");
    }
    buffer_append_char(reply, '}');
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
    buffer_append_char(&request->reply, '[');
    for (size_t index = 0; index < link->breakpoint_count; index++) {
        buffer_append_text(&request->reply, index > 0 ? "," : "");
        reply_breakpoint(request, &link->breakpoints[index], link->breakpoints[index].id);
    }
    buffer_append_char(&request->reply, ']');
    return added;
}

/* Input */

static bool set_action(Request *request, const char *option, bool down) {
    const char *name = request_text(request, option);
    if (name == NULL) {
        return true;
    }
    Input *input = game_input(request->player->game);
    int action = input_find_action(input, name);
    if (action < 0) {
        return request_refuse(request, "the game has no action named '%s'", name);
    }
    input_set_action(input, action, down);
    return true;
}

bool run_input(Request *request) {
    if (request->message->options.count == 0) {
        return request_refuse(request, "input needs -press or -release");
    }
    return set_action(request, "press", true) && set_action(request, "release", false);
}

bool run_key(Request *request) {
    int key = input_find(request_text(request, "name"));
    input_set_key(game_input(request->player->game), key, !request_has(request, "up"));
    return key >= 0 || request_refuse(request, "there is no key named '%s'", request_text(request, "name"));
}

bool run_pointer(Request *request) {
    Vector position = {request_number(request, "x", 0), request_number(request, "y", 0)};
    input_set_pointer(game_input(request->player->game), position, request_has(request, "down"));
    return true;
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
    bool started = game != NULL && (viewing ? game_start_viewing(game, scene) : game_start(game, scene));
    char *kept_path = started ? memory_copy_string(path) : NULL;
    if (kept_path == NULL) {
        game_close(game);
        return started ? request_refuse(request, "out of memory") : refuse_new_game(request);
    }
    memory_free(link->pack_path);
    link->pack_path = kept_path;
    player->paused = paused || viewing;
    player->script.next_event = 0;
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
