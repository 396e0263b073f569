/* The network side of the link. */
#include "runtime/player/link/server.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/platform/os.h"
#include "base/platform/sockets.h"
#include "base/platform/threads.h"
#include "base/strings.h"
#include "formats/link/message.h"
#include "formats/rules/player.h"

/* A tool that does not read its replies gets no more of its commands run. */
#define MOST_UNSENT_BYTES (4 * TROG_MIB)
#define FAREWELL_NS (OS_NS_PER_SECOND / 2)
#define FAREWELL_POLL_MS 20

typedef struct {
    Socket socket; /* closed: a free place, once the game has been told */
    Buffer inbox;
    Buffer outbox;
    size_t sent;
    uint64_t arrival;
    bool ended;    /* nothing more will come from it */
    bool refused;  /* what still comes is dropped */
    bool skipping; /* the rest of a line that was too long */
    bool answered; /* it has had a reply */
    bool awaits_reply;
    bool close_untold;
} Connection;

struct Server {
    Socket listener;
    int port;
    Socket wake[2]; /* a pair that ends the thread's wait */
    Thread thread;
    Mutex lock; /* for all below */
    Condition arrived;
    Connection connections[SERVER_MOST_CONNECTIONS];
    uint64_t arrival_count;
    int last_served;
    int64_t stop_ns; /* 0 until it is closing */
};

static const uint8_t *find_line_end(const Connection *connection) {
    return connection->inbox.size > 0 ? memchr(connection->inbox.data, '\n', connection->inbox.size) : NULL;
}

static void drop(Connection *connection) {
    socket_close(&connection->socket);
    buffer_free(&connection->inbox);
    buffer_free(&connection->outbox);
    *connection = (Connection){.close_untold = connection->answered || connection->awaits_reply};
}

/* When all places are taken, the oldest connection that has said nothing gives way, so idle ones shut nobody
 * out. */
static Connection *find_place(Server *server) {
    Connection *oldest = NULL;
    for (Connection *place = server->connections; place < server->connections + SERVER_MOST_CONNECTIONS;
         place++) {
        if (!place->socket.is_open && !place->close_untold) {
            return place;
        }
        if (place->socket.is_open && !place->answered && !place->awaits_reply &&
            (oldest == NULL || place->arrival < oldest->arrival)) {
            oldest = place;
        }
    }
    if (oldest != NULL) {
        drop(oldest);
    }
    return oldest;
}

static void accept_connection(Server *server) {
    Socket socket;
    Connection *place = socket_accept(server->listener, &socket) == 0 ? find_place(server) : NULL;
    if (place != NULL) {
        *place = (Connection){.socket = socket, .arrival = server->arrival_count++};
    } else {
        socket_close(&socket);
    }
}

static void take_bytes(Connection *connection, const uint8_t *bytes, size_t size) {
    if (connection->skipping) {
        const uint8_t *end = memchr(bytes, '\n', size);
        connection->skipping = end == NULL;
        size = end != NULL ? size - (size_t)(end + 1 - bytes) : 0;
        bytes = end != NULL ? end + 1 : bytes;
    }
    buffer_append(&connection->inbox, bytes, connection->refused ? 0 : size);
    if (connection->inbox.size > LINK_MAX_MESSAGE_BYTES && find_line_end(connection) == NULL) {
        buffer_append_char(&connection->inbox, '\n');
        connection->skipping = true;
    }
}

static void read_some(Connection *connection) {
    uint8_t bytes[16384];
    size_t count = 0;
    if (socket_read(connection->socket, bytes, sizeof(bytes), &count) == 0) {
        take_bytes(connection, bytes, count);
    } else {
        connection->ended = true;
        /* A last line counts without its end. */
        if (connection->inbox.size > 0 && connection->inbox.data[connection->inbox.size - 1] != '\n') {
            buffer_append_char(&connection->inbox, '\n');
        }
    }
}

/* Replies to a tool that has gone are dropped, but the commands that it sent still run. */
static void write_some(Connection *connection) {
    Bytes unsent = {connection->outbox.data + connection->sent, connection->outbox.size - connection->sent};
    if (socket_write(connection->socket, unsent, &connection->sent) != 0 ||
        connection->sent == connection->outbox.size) {
        buffer_free(&connection->outbox);
        connection->sent = 0;
    }
}

static bool takes_more(const Connection *connection) {
    return !connection->ended && connection->inbox.size <= LINK_MAX_MESSAGE_BYTES;
}

static void serve(Connection *connection) {
    if (takes_more(connection)) {
        read_some(connection);
    }
    if (connection->outbox.size > 0) {
        write_some(connection);
    }
    bool is_idle = connection->outbox.size == 0 && connection->inbox.size == 0 && !connection->awaits_reply;
    if (connection->inbox.failed || connection->outbox.failed ||
        (is_idle && (connection->ended || connection->refused))) {
        drop(connection);
    }
}

static bool is_done(const Server *server) {
    bool has_unsent = false;
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        has_unsent = has_unsent || server->connections[index].outbox.size > 0;
    }
    return server->stop_ns != 0 && (!has_unsent || os_monotonic_ns() > server->stop_ns);
}

/* Called with the lock, which it gives up while it waits. */
static void wait_for_traffic(Server *server) {
    SocketWatch watches[2 + SERVER_MOST_CONNECTIONS] = {{server->listener, .reads = true},
                                                        {server->wake[0], .reads = true}};
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        const Connection *connection = &server->connections[index];
        watches[2 + index] =
            (SocketWatch){connection->socket, takes_more(connection), connection->outbox.size > 0};
    }
    int timeout_ms = server->stop_ns != 0 ? FAREWELL_POLL_MS : -1;
    mutex_unlock(&server->lock);
    socket_wait(watches, COUNT_OF(watches), timeout_ms);
    char nudges[256];
    socket_read(server->wake[0], nudges, sizeof(nudges), &(size_t){0});
    mutex_lock(&server->lock);
}

static void run_network(void *context) {
    Server *server = context;
    mutex_lock(&server->lock);
    while (!is_done(server)) {
        wait_for_traffic(server);
        for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
            if (server->connections[index].socket.is_open) {
                serve(&server->connections[index]);
            }
        }
        accept_connection(server);
        condition_wake_all(&server->arrived);
    }
    mutex_unlock(&server->lock);
}

/* If there is no room for the byte, the thread has been woken already. */
static void wake(const Server *server) {
    socket_write(server->wake[1], bytes_of_text("!"), &(size_t){0});
}

static int start_listening(Server *server) {
    int error = socket_listen(&server->port, &server->listener);
    error = error != 0 ? error : socket_open_pair(server->wake);
    return error != 0 ? error : thread_start(&server->thread, run_network, server);
}

static void server_free(Server *server) {
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        drop(&server->connections[index]);
    }
    socket_close(&server->listener);
    socket_close(&server->wake[0]);
    socket_close(&server->wake[1]);
    condition_destroy(&server->arrived);
    mutex_destroy(&server->lock);
    memory_free(server);
}

Server *server_open(int port, const Diagnostics *diagnostics) {
    Server *server = memory_allocate(sizeof(Server));
    if (server == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    *server = (Server){.port = port};
    condition_init(&server->arrived);
    mutex_init(&server->lock);
    int error = start_listening(server);
    if (error != 0) {
        Report report = {.rule = &rule_cannot_listen, .hint = "'--listen 0' picks a free port"};
        diagnose_report(diagnostics, &report, "cannot listen on port %d: %s", port, os_error_text(error));
        server_free(server);
        return NULL;
    }
    return server;
}

void server_close(Server *server) {
    if (server == NULL) {
        return;
    }
    mutex_lock(&server->lock);
    server->stop_ns = os_monotonic_ns() + FAREWELL_NS;
    mutex_unlock(&server->lock);
    wake(server);
    thread_join(&server->thread);
    server_free(server);
}

int server_port(const Server *server) {
    return server->port;
}

static bool take_delivery(Connection *connection, Delivery *delivery) {
    const uint8_t *end = find_line_end(connection);
    delivery->closed = connection->close_untold;
    connection->close_untold = false;
    if (end == NULL || connection->outbox.size > MOST_UNSENT_BYTES) {
        return delivery->closed;
    }
    size_t size = (size_t)(end - connection->inbox.data);
    buffer_append(&delivery->line, connection->inbox.data, size);
    connection->inbox.size -= size + 1;
    memmove(connection->inbox.data, end + 1, connection->inbox.size);
    connection->awaits_reply = true;
    return true;
}

/* The connections take turns. */
static bool take_next_delivery(Server *server, Delivery *delivery) {
    for (int turn = 0; turn < SERVER_MOST_CONNECTIONS; turn++) {
        server->last_served = (server->last_served + 1) % SERVER_MOST_CONNECTIONS;
        *delivery = (Delivery){.connection = server->last_served};
        if (take_delivery(&server->connections[server->last_served], delivery)) {
            return true;
        }
    }
    return false;
}

bool server_receive(Server *server, int64_t deadline_ns, Delivery *delivery) {
    mutex_lock(&server->lock);
    bool received = take_next_delivery(server, delivery);
    while (!received && condition_wait_until(&server->arrived, &server->lock, deadline_ns)) {
        received = take_next_delivery(server, delivery);
    }
    mutex_unlock(&server->lock);
    return received;
}

void server_reply(Server *server, int connection, Buffer *line, bool is_last) {
    buffer_append_char(line, '\n');
    mutex_lock(&server->lock);
    Connection *target = &server->connections[connection];
    if (target->awaits_reply) {
        if (target->outbox.data == NULL) {
            target->outbox = *line;
            *line = (Buffer){0};
        } else {
            buffer_append(&target->outbox, line->data, line->size);
            target->outbox.failed = target->outbox.failed || line->failed;
        }
        target->awaits_reply = false;
        target->answered = true;
        target->refused = is_last;
        target->inbox.size = is_last ? 0 : target->inbox.size;
    }
    mutex_unlock(&server->lock);
    buffer_free(line);
    wake(server);
}
