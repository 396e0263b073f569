/* A tool's end of the link. */
#include "formats/link/client.h"

#include <errno.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/memory.h"
#include "formats/rules/player.h"

#define START_TIMEOUT_MS 60000
#define NS_PER_MS 1000000
#define READ_BYTES 262144
/* So that a game that never stops printing cannot keep its tool from other work. */
#define MOST_READS_PER_POLL 64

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
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)client->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    client->socket.descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (client->socket.descriptor < 0 ||
        connect(client->socket.descriptor, (struct sockaddr *)&address, sizeof(address)) != 0) {
        return false;
    }
    setsockopt(client->socket.descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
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
    *client = (LinkClient){.process.pipe = {-1}, .socket = {-1}};
    Arena arena = {.sink = diagnostics->sink};
    bool started = start_player(client, &arena, words, diagnostics);
    arena_free(&arena);
    return started;
}

void link_client_close(LinkClient *client) {
    process_stop(&client->process);
    os_close(&client->socket);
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

static int send_all(const LinkClient *client, Bytes bytes, int flags) {
    for (size_t sent = 0; sent < bytes.size;) {
        ssize_t count =
            send(client->socket.descriptor, bytes.data + sent, bytes.size - sent, MSG_NOSIGNAL | flags);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

/* The player may have to print before it can reply, so its output is read meanwhile. */
static int receive_some(LinkClient *client, int64_t deadline_ns) {
    struct pollfd watched[] = {{client->socket.descriptor, POLLIN, 0},
                               {client->process.pipe.descriptor, POLLIN, 0}};
    if (poll(watched, COUNT_OF(watched), ms_until(deadline_ns)) < 0) {
        return errno == EINTR ? 0 : errno;
    }
    if (watched[0].revents == 0) {
        if (ms_until(deadline_ns) == 0) {
            return ETIMEDOUT;
        }
        return link_client_poll(client) ? 0 : ECONNRESET;
    }
    uint8_t *room = buffer_extend(&client->received, READ_BYTES);
    if (room == NULL) {
        return ENOMEM;
    }
    ssize_t count = recv(client->socket.descriptor, room, READ_BYTES, 0);
    client->received.size -= READ_BYTES - (count > 0 ? (size_t)count : 0);
    return count > 0 ? 0 : ECONNRESET;
}

int link_client_call(LinkClient *client, Bytes command, int timeout_ms, Buffer *reply) {
    if (command.size > 0 && memchr(command.data, '\n', command.size) != NULL) {
        os_close(&client->socket);
        return EINVAL;
    }
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)timeout_ms * NS_PER_MS;
    int error = send_all(client, command, MSG_MORE);
    error = error != 0 ? error : send_all(client, bytes_of_text("\n"), 0);
    size_t searched = 0;
    while (error == 0 && !take_line(&client->received, searched, reply)) {
        searched = client->received.size;
        error = receive_some(client, deadline_ns);
    }
    if (error != 0 || reply->failed) {
        os_close(&client->socket);
    }
    return error == 0 && reply->failed ? ENOMEM : error;
}
