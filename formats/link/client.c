/* A tool's end of the link. */
#include "formats/link/client.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "formats/rules/player.h"

#define START_TIMEOUT_MS 60000
#define NS_PER_MS 1000000
#define READ_BYTES 262144
/* So that a game that never stops printing cannot keep its tool from other work. */
#define MOST_READS_PER_POLL 64
/* Not every system can wait for a socket and a pipe at once. */
#define OUTPUT_INTERVAL_MS 2

const char *link_make_token(Arena *arena, const Diagnostics *diagnostics) {
    uint64_t secret[2];
    int error = os_random_bytes(secret, sizeof(secret));
    if (error != 0) {
        diagnose_system(diagnostics, "read", "the system's random numbers", error);
        return NULL;
    }
    return arena_format(arena, "%016" PRIx64 "%016" PRIx64, secret[0], secret[1]);
}

const char *link_find_player(Arena *arena, const Diagnostics *diagnostics) {
    const char *player = process_find_sibling(arena, "trogplay");
    if (player == NULL && !arena->failed) {
        diagnose(diagnostics, &rule_no_player, (Span){0},
                 "cannot find trogplay beside this program or on PATH");
    }
    return player;
}

static int ms_until(int64_t deadline_ns) {
    int64_t left_ns = deadline_ns - os_monotonic_ns();
    return left_ns > 0 ? (int)(left_ns / NS_PER_MS) : 0;
}

/* Moves the first line, without its end, to `line`. It has no end before the offset `searched`. */
static bool take_line(Buffer *bytes, size_t searched, Buffer *line) {
    const uint8_t *end =
        bytes->size > searched ? memchr(bytes->data + searched, '\n', bytes->size - searched) : NULL;
    if (end != NULL) {
        size_t size = (size_t)(end - bytes->data);
        buffer_append(line, bytes->data, size);
        bytes->size -= size + 1;
        memmove(bytes->data, end + 1, bytes->size);
    }
    return end != NULL;
}

static bool read_port(LinkClient *client) {
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)START_TIMEOUT_MS * NS_PER_MS;
    Buffer line = {0};
    while (!take_line(&client->output, 0, &line) && ms_until(deadline_ns) > 0 &&
           process_read(&client->process, ms_until(deadline_ns), &client->output) == 0) {
    }
    if (bytes_start_with(buffer_bytes(&line), LINK_ANNOUNCEMENT) && buffer_text(&line)[0] != '\0') {
        client->port = (int)strtol(buffer_text(&line) + strlen(LINK_ANNOUNCEMENT), NULL, 10);
    }
    buffer_free(&line);
    return client->port > 0;
}

static bool connect_and_greet(LinkClient *client, const char *token) {
    if (socket_connect(client->port, &client->socket) != 0) {
        return false;
    }
    LinkOption options[] = {{"token", token}, {"own", ""}};
    Buffer hello = {0};
    Buffer reply = {0};
    link_message_write_text(&hello, &(LinkMessage){.name = "hello", .options = {options, COUNT_OF(options)}});
    bool greeted = !hello.failed &&
                   link_client_call(client, buffer_bytes(&hello), START_TIMEOUT_MS, &reply) == 0 &&
                   bytes_start_with(buffer_bytes(&reply), "<ok>");
    buffer_free(&hello);
    buffer_free(&reply);
    return greeted;
}

static bool start_player(LinkClient *client, Arena *arena, const char *const *words,
                         const Diagnostics *diagnostics) {
    const char *player = link_find_player(arena, diagnostics);
    const char *token = os_environment(LINK_TOKEN_VARIABLE);
    token = token != NULL ? token : link_make_token(arena, diagnostics);
    if (player == NULL || token == NULL) {
        return false;
    }
    StringList arguments = {0};
    string_list_push(arena, &arguments, player);
    string_list_push(arena, &arguments, "--listen=0");
    for (; *words != NULL; words++) {
        string_list_push(arena, &arguments, *words);
    }
    const char *variables[] = {arena_format(arena, LINK_TOKEN_VARIABLE "=%s", token), NULL};
    if (LIST_PUSH(arena, &arguments) == NULL || arena->failed) {
        return false;
    }
    int error = process_start(
        &(ProcessOptions){.arguments = arguments.items, .variables = variables, .capture_output = true},
        &client->process);
    if (error != 0) {
        return diagnose_system(diagnostics, "run", player, error);
    }
    return (read_port(client) && connect_and_greet(client, token)) ||
           diagnose(diagnostics, &rule_no_player, (Span){0}, "trogplay did not start");
}

bool link_client_start(LinkClient *client, const char *const *words, const Diagnostics *diagnostics) {
    *client = (LinkClient){.process.pipe = {-1}};
    Arena arena = {.sink = diagnostics->sink};
    bool started = start_player(client, &arena, words, diagnostics);
    arena_free(&arena);
    return started;
}

void link_client_close(LinkClient *client) {
    process_stop(&client->process);
    socket_close(&client->socket);
    buffer_free(&client->output);
    buffer_free(&client->received);
}

bool link_client_poll(LinkClient *client) {
    for (int count = 0; count < MOST_READS_PER_POLL; count++) {
        size_t before = client->output.size;
        if (process_read(&client->process, 0, &client->output) != 0) {
            return false;
        }
        if (client->output.size == before) {
            break;
        }
    }
    return true;
}

/* Waits a moment, sends what it can of the request, and takes what has come. The player may have to print
 * before it can reply, so its output is read too. */
static int exchange_some(LinkClient *client, Bytes request, size_t *sent) {
    bool is_sending = *sent < request.size;
    socket_wait(&(SocketWatch){client->socket, true, is_sending}, 1, OUTPUT_INTERVAL_MS);
    link_client_poll(client);
    if (is_sending) {
        return socket_write(client->socket, (Bytes){request.data + *sent, request.size - *sent}, sent);
    }
    uint8_t *room = buffer_extend(&client->received, READ_BYTES);
    if (room == NULL) {
        return ENOMEM;
    }
    client->received.size -= READ_BYTES;
    return socket_read(client->socket, room, READ_BYTES, &client->received.size) == 0 ? 0 : ECONNRESET;
}

int link_client_call(LinkClient *client, Bytes command, int timeout_ms, Buffer *reply) {
    if (command.size > 0 && memchr(command.data, '\n', command.size) != NULL) {
        socket_close(&client->socket);
        return EINVAL;
    }
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)timeout_ms * NS_PER_MS;
    Buffer request = {0};
    buffer_append(&request, command.data, command.size);
    buffer_append_char(&request, '\n');
    int error = request.failed ? ENOMEM : 0;
    size_t sent = 0;
    size_t searched = 0;
    while (error == 0 && !take_line(&client->received, searched, reply)) {
        searched = client->received.size;
        error = exchange_some(client, buffer_bytes(&request), &sent);
        if (error == 0 && client->received.size == searched && os_monotonic_ns() >= deadline_ns) {
            error = ETIMEDOUT;
        }
    }
    buffer_free(&request);
    if (error != 0 || reply->failed) {
        socket_close(&client->socket);
    }
    return error == 0 && reply->failed ? ENOMEM : error;
}
