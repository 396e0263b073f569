/* The network side of the link. */
#include "runtime/player/link/server.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/platform/os.h"
#include "formats/link/message.h"
#include "formats/rules/player.h"

#define NS_PER_SECOND 1000000000
/* A tool that does not read its replies gets no more of its commands run. */
#define MOST_UNSENT_BYTES (4 * TROG_MIB)
#define FAREWELL_NS (NS_PER_SECOND / 2)
#define FAREWELL_POLL_MS 20

typedef struct {
    int socket; /* -1: a free place, once the game has been told */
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
    int listener;
    int port;
    int wake[2]; /* a pipe that interrupts the thread's poll */
    pthread_t thread;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t arrived;
    Connection connections[SERVER_MOST_CONNECTIONS];
    uint64_t arrival_count;
    int last_served;
    int64_t stop_ns; /* 0 until it is closing */
};

static const uint8_t *find_line_end(const Connection *connection) {
    return connection->inbox.size > 0 ? memchr(connection->inbox.data, '\n', connection->inbox.size) : NULL;
}

static void drop(Connection *connection) {
    close(connection->socket);
    buffer_free(&connection->inbox);
    buffer_free(&connection->outbox);
    *connection =
        (Connection){.socket = -1, .close_untold = connection->answered || connection->awaits_reply};
}

/* When all places are taken, the oldest connection that has said nothing gives way, so idle ones shut nobody
 * out. */
static Connection *find_place(Server *server) {
    Connection *oldest = NULL;
    for (Connection *place = server->connections; place < server->connections + SERVER_MOST_CONNECTIONS;
         place++) {
        if (place->socket < 0 && !place->close_untold) {
            return place;
        }
        if (place->socket >= 0 && !place->answered && !place->awaits_reply &&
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
    int socket = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    Connection *place = socket >= 0 ? find_place(server) : NULL;
    if (place != NULL) {
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        *place = (Connection){.socket = socket, .arrival = server->arrival_count++};
    } else if (socket >= 0) {
        close(socket);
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
    ssize_t count = recv(connection->socket, bytes, sizeof(bytes), 0);
    if (count > 0) {
        take_bytes(connection, bytes, (size_t)count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        connection->ended = true;
        /* A last line counts without its end. */
        if (connection->inbox.size > 0 && connection->inbox.data[connection->inbox.size - 1] != '\n') {
            buffer_append_char(&connection->inbox, '\n');
        }
    }
}

/* Replies to a tool that has gone are dropped, but the commands that it sent still run. */
static void write_some(Connection *connection) {
    ssize_t count = send(connection->socket, connection->outbox.data + connection->sent,
                         connection->outbox.size - connection->sent, MSG_NOSIGNAL);
    connection->sent += count > 0 ? (size_t)count : 0;
    if (connection->sent == connection->outbox.size || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        buffer_free(&connection->outbox);
        connection->sent = 0;
    }
}

static void serve(Connection *connection, short events) {
    if (!connection->ended && (events & (POLLIN | POLLHUP | POLLERR)) != 0) {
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

static struct pollfd watch_for(const Connection *connection) {
    bool has_room = !connection->ended && connection->inbox.size <= LINK_MAX_MESSAGE_BYTES;
    short events = (short)((has_room ? POLLIN : 0) | (connection->outbox.size > 0 ? POLLOUT : 0));
    return (struct pollfd){.fd = events != 0 ? connection->socket : -1, .events = events};
}

static bool is_done(const Server *server) {
    bool has_unsent = false;
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        has_unsent = has_unsent || server->connections[index].outbox.size > 0;
    }
    return server->stop_ns != 0 && (!has_unsent || os_monotonic_ns() > server->stop_ns);
}

static void *run_network(void *context) {
    enum {
        LISTENER = SERVER_MOST_CONNECTIONS,
        WAKE,
        WATCH_COUNT
    };
    Server *server = context;
    pthread_mutex_lock(&server->lock);
    while (!is_done(server)) {
        struct pollfd watched[WATCH_COUNT] = {
            [LISTENER] = {server->listener, POLLIN, 0}, [WAKE] = {server->wake[0], POLLIN, 0}};
        for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
            watched[index] = watch_for(&server->connections[index]);
        }
        int timeout_ms = server->stop_ns != 0 ? FAREWELL_POLL_MS : -1;
        pthread_mutex_unlock(&server->lock);
        poll(watched, WATCH_COUNT, timeout_ms);
        char nudges[64];
        while (read(server->wake[0], nudges, sizeof(nudges)) > 0) {
        }
        pthread_mutex_lock(&server->lock);
        for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
            if (server->connections[index].socket >= 0) {
                serve(&server->connections[index], watched[index].revents);
            }
        }
        if (watched[LISTENER].revents != 0) {
            accept_connection(server);
        }
        pthread_cond_signal(&server->arrived);
    }
    pthread_mutex_unlock(&server->lock);
    return NULL;
}

/* If the pipe is full, the thread has been woken already. */
static void wake(const Server *server) {
    while (write(server->wake[1], "", 1) < 0 && errno == EINTR) {
    }
}

static int start_listening(Server *server, int port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof(address);
    server->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (server->listener < 0 ||
        setsockopt(server->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(server->listener, (struct sockaddr *)&address, size) != 0 ||
        listen(server->listener, SERVER_MOST_CONNECTIONS) != 0 ||
        getsockname(server->listener, (struct sockaddr *)&address, &size) != 0 ||
        pipe2(server->wake, O_NONBLOCK | O_CLOEXEC) != 0) {
        return errno;
    }
    server->port = ntohs(address.sin_port);
    return pthread_create(&server->thread, NULL, run_network, server);
}

static void server_free(Server *server) {
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        if (server->connections[index].socket >= 0) {
            drop(&server->connections[index]);
        }
    }
    os_close(&(OsFile){server->listener});
    os_close(&(OsFile){server->wake[0]});
    os_close(&(OsFile){server->wake[1]});
    pthread_cond_destroy(&server->arrived);
    pthread_mutex_destroy(&server->lock);
    memory_free(server);
}

Server *server_open(int port, const Diagnostics *diagnostics) {
    Server *server = memory_allocate(sizeof(Server));
    if (server == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    *server = (Server){.listener = -1, .wake = {-1, -1}};
    for (int index = 0; index < SERVER_MOST_CONNECTIONS; index++) {
        server->connections[index].socket = -1;
    }
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&server->arrived, &clock);
    pthread_condattr_destroy(&clock);
    pthread_mutex_init(&server->lock, NULL);
    int error = start_listening(server, port);
    if (error != 0) {
        Report report = {.rule = &rule_cannot_listen, .hint = "'--listen 0' picks a free port"};
        diagnose_report(diagnostics, &report, "cannot listen on port %d: %s", port, strerror(error));
        server_free(server);
        return NULL;
    }
    return server;
}

void server_close(Server *server) {
    if (server == NULL) {
        return;
    }
    pthread_mutex_lock(&server->lock);
    server->stop_ns = os_monotonic_ns() + FAREWELL_NS;
    pthread_mutex_unlock(&server->lock);
    wake(server);
    pthread_join(server->thread, NULL);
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
    struct timespec deadline = {deadline_ns / NS_PER_SECOND, deadline_ns % NS_PER_SECOND};
    pthread_mutex_lock(&server->lock);
    bool received = take_next_delivery(server, delivery);
    while (!received && pthread_cond_timedwait(&server->arrived, &server->lock, &deadline) == 0) {
        received = take_next_delivery(server, delivery);
    }
    pthread_mutex_unlock(&server->lock);
    return received;
}

void server_reply(Server *server, int connection, Buffer *line, bool is_last) {
    buffer_append_char(line, '\n');
    pthread_mutex_lock(&server->lock);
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
    pthread_mutex_unlock(&server->lock);
    buffer_free(line);
    wake(server);
}
