/* The link's connections: who may speak, and answering them. */
#include "runtime/player/link/link.h"

#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/link/client.h"
#include "runtime/player/link/commands.h"

/* What no tool fetches is dropped past this. */
#define MOST_KEPT_BYTES TROG_MIB

Link *link_open(Player *player, int port) {
    const char *token = os_environment(LINK_TOKEN_VARIABLE);
    bool is_given = token != NULL;
    token = is_given ? token : link_make_token(player->arena, &player->diagnostics);
    Link *link = token != NULL ? arena_allocate(player->arena, 1, sizeof(Link)) : NULL;
    Server *server = link != NULL ? server_open(port, &player->diagnostics) : NULL;
    if (server == NULL) {
        return NULL;
    }
    *link = (Link){.player = player, .server = server, .token = token};
    printf(LINK_ANNOUNCEMENT "%d%s%s\n", server_port(server), is_given ? "" : " token ",
           is_given ? "" : token);
    if (fflush(stdout) != 0) {
        diagnose_system(&player->diagnostics, "write", "standard output", errno);
        link_close(link);
        return NULL;
    }
    return link;
}

void link_close(Link *link) {
    if (link != NULL) {
        server_close(link->server);
        link_clear_breakpoints(link);
        buffer_free(&link->lines);
        buffer_free(&link->faults);
        memory_free(link->pack_path);
        image_free(&link->frame);
    }
}

static void begin_item(Buffer *items) {
    if (items->size > MOST_KEPT_BYTES || items->failed) {
        buffer_free(items);
    }
    buffer_append_text(items, items->size > 0 ? "," : "");
}

void link_note_print(Link *link, Bytes line) {
    line.size -= line.size > 0 && line.data[line.size - 1] == '\n';
    begin_item(&link->lines);
    escape_for_json(&link->lines, line);
}

static void collect_faults(Link *link) {
    const DiagnosticList *records = &link->player->reporter->records;
    for (; link->fault_count < records->count; link->fault_count++) {
        begin_item(&link->faults);
        render_json(&link->faults, &records->items[link->fault_count]);
        link->faults.size -= !link->faults.failed; /* the line end */
    }
}

void link_forget_faults(Link *link) {
    collect_faults(link);
    reporter_reset(link->player->reporter);
    link->fault_count = 0;
}

bool run_output(Request *request) {
    Link *link = request->link;
    collect_faults(link);
    buffer_format(&request->reply, "{\"lines\":[%s],\"faults\":[%s]}", buffer_text(&link->lines),
                  buffer_text(&link->faults));
    buffer_free(&link->lines);
    buffer_free(&link->faults);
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

void link_serve(Link *link, int64_t deadline_ns) {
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
