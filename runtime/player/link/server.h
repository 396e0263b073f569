/* The network side of the link. A thread of its own accepts connections, fills an inbox with their lines and
 * drains an outbox of replies, so a slow or stuck tool never holds up the game. */
#ifndef RUNTIME_PLAYER_LINK_SERVER_H
#define RUNTIME_PLAYER_LINK_SERVER_H

#include "base/buffer.h"

#define SERVER_MOST_CONNECTIONS 16

typedef struct Server Server;

/* Listens on the loopback address. Port 0 picks a free one. */
Server *server_open(int port, const Diagnostics *diagnostics);
/* Gives the last replies a moment to leave. Accepts NULL. */
void server_close(Server *server);
int server_port(const Server *server);

typedef struct {
    int connection; /* below SERVER_MOST_CONNECTIONS; used again only after `closed` */
    bool closed;    /* in place of a line */
    Buffer
        line; /* without its end; the caller's to free. One that is too long comes cut, and still too long. */
} Delivery;

/* Waits until os_monotonic_ns reaches the deadline. False if nothing has come by then. */
bool server_receive(Server *server, int64_t deadline_ns, Delivery *delivery);
/* Takes over the line, and adds its end. With `is_last`, the connection's other lines are dropped and it
 * closes. */
void server_reply(Server *server, int connection, Buffer *line, bool is_last);

#endif
