/* The link's connections: who may speak, and answering them. */
#include "runtime/player/link/link.h"

#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/link/client.h"
#include "runtime/player/link/commands.h"

/* What no tool fetches is dropped past this. */
#define MOST_KEPT_BYTES TROG_MIB

static bool start_listening(Link *link) {
    Player *player = link->player;
    const char *given = os_environment(LINK_TOKEN_VARIABLE);
    int port = (int)arguments_integer(player->arguments, "listen", 0);
    link->token = given != NULL ? given : link_make_token(player->arena, &player->diagnostics);
    link->server = link->token != NULL ? server_open(port, &player->diagnostics) : NULL;
    if (link->server == NULL) {
        return false;
    }
    printf(LINK_ANNOUNCEMENT "%d%s%s\n", server_port(link->server), given != NULL ? "" : " token ",
           given != NULL ? "" : link->token);
    return fflush(stdout) == 0 || diagnose_system(&player->diagnostics, "write", "standard output", errno);
}

static void close_link(Link *link) {
    server_close(link->server);
    link_clear_breakpoints(link);
    buffer_free(&link->lines);
    buffer_free(&link->faults);
    memory_free(link->pack_path);
    image_free(&link->frame);
    buffer_free(&link->sound);
}

/* Gives a writer for one more item of an array whose brackets come later. */
static JsonWriter next_item(Buffer *items) {
    if (items->size > MOST_KEPT_BYTES || items->failed) {
        buffer_free(items);
    }
    return (JsonWriter){.out = items, .compact = true, .depth = 1, .follows = items->size > 0};
}

static void keep_line(Buffer *items, Bytes line, void (*put)(JsonWriter *, Bytes)) {
    JsonWriter json = next_item(items);
    line.size -= line.size > 0 && line.data[line.size - 1] == '\n';
    put(&json, line);
}

static void collect_faults(Link *link) {
    const DiagnosticList *records = &link->player->reporter->records;
    for (; link->fault_count < records->count; link->fault_count++) {
        Buffer line = {0};
        render_json(&line, &records->items[link->fault_count]);
        if (!line.failed) {
            keep_line(&link->faults, buffer_bytes(&line), json_put_raw);
        }
        buffer_free(&line);
    }
}

void link_forget_faults(Link *link) {
    collect_faults(link);
    reporter_reset(link->player->reporter);
    link->fault_count = 0;
}

static void hand_over(JsonWriter *json, Buffer *items) {
    json_begin_array(json);
    json_put_raw(json, bytes_of_text(buffer_text(items)));
    json_end_array(json);
    buffer_free(items);
}

bool run_output(Request *request) {
    collect_faults(request->link);
    json_begin_object(request->json);
    hand_over(json_key(request->json, "lines"), &request->link->lines);
    hand_over(json_key(request->json, "faults"), &request->link->faults);
    json_end_object(request->json);
    return true;
}

/* Takes the same time wherever the two differ. */
static bool is_token(const char *token, const char *given) {
    size_t length = strlen(token);
    if (strlen(given) != length) {
        return false;
    }
    int difference = 0;
    for (size_t index = 0; index < length; index++) {
        difference |= token[index] ^ given[index];
    }
    return difference == 0;
}

bool run_hello(Request *request) {
    Link *link = request->link;
    if (!is_token(link->token, request_text(request, "token"))) {
        return request_refuse(request, "wrong token");
    }
    link->connections[request->connection].greeted = true;
    link->connections[request->connection].owns_player = request_has(request, "own");
    buffer_append_text(&request->reply, "trogplay " TROG_VERSION);
    return true;
}

static bool run_line(Request *request, const Buffer *line, LinkMessage *message) {
    const char *fault =
        line->failed ? "out of memory" : link_message_parse(request->arena, buffer_bytes(line), message);
    bool is_hello = fault == NULL && string_equal_ignoring_case(message->name, "hello");
    if (!is_hello && !request->link->connections[request->connection].greeted) {
        return request_refuse(request, "the first command must be 'hello -token TOKEN'");
    }
    return fault != NULL ? request_refuse(request, "%s", fault) : request_run(request);
}

static void answer(Link *link, const Delivery *delivery) {
    Arena arena = {0};
    LinkMessage message;
    Request request = {.link = link,
                       .player = link->player,
                       .connection = delivery->connection,
                       .arena = &arena,
                       .message = &message};
    JsonWriter json = {.out = &request.reply, .compact = true};
    request.json = &json;
    bool ok = run_line(&request, &delivery->line, &message);
    const Buffer *content = ok ? &request.reply : &request.problem;
    Buffer line = {0};
    if (content->failed || arena.failed) {
        link_reply_write(&line, false, bytes_of_text("out of memory"));
    } else if (!ok && content->size == 0) {
        link_reply_write(&line, false, bytes_of_text("the game has failed; 'output' says why"));
    } else {
        link_reply_write(&line, ok, buffer_bytes(content));
    }
    server_reply(link->server, delivery->connection, &line, !link->connections[delivery->connection].greeted);
    buffer_free(&request.reply);
    buffer_free(&request.problem);
    arena_free(&arena);
}

/* Runs commands as they come until the deadline, or until the player is leaving. */
static void serve(Link *link, int64_t deadline_ns) {
    Player *player = link->player;
    Delivery delivery;
    while (!player->leaving && server_receive(link->server, deadline_ns, &delivery)) {
        if (delivery.closed) {
            player->leaving = link->connections[delivery.connection].owns_player;
            link->connections[delivery.connection].greeted = false;
        } else {
            answer(link, &delivery);
            player->game_over = player->game_over || game_failed(player->game);
        }
        buffer_free(&delivery.line);
        if (os_monotonic_ns() >= deadline_ns) {
            return;
        }
    }
}

static bool notice(void *context, const PlayerEvent *event) {
    Link *link = context;
    if (event->kind == PLAYER_PRINTED) {
        keep_line(&link->lines, event->line, json_put_bytes);
    } else if (event->kind == PLAYER_AFTER_STEP && link->keeps_sound && event->samples != NULL) {
        link_keep_sound(link, event->samples);
    } else if (event->kind == PLAYER_IDLE) {
        serve(link, event->due_ns);
    } else if (event->kind == PLAYER_CLOSED) {
        close_link(link);
    }
    return event->kind != PLAYER_READY || start_listening(link);
}

bool link_attach(Player *player) {
    if (!arguments_has(player->arguments, "listen")) {
        return true;
    }
    Link *link = arena_allocate(player->arena, 1, sizeof(Link));
    if (link == NULL) {
        return false;
    }
    link->player = player;
    player->is_driven = true;
    return player_attach(player, (Attachment){notice, link});
}
