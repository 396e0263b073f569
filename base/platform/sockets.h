/* TCP on the loopback address. Nothing here waits but socket_wait. Functions that return int give 0 or an
 * errno value. */
#ifndef BASE_PLATFORM_SOCKETS_H
#define BASE_PLATFORM_SOCKETS_H

#include "base/buffer.h"

#define SOCKET_MOST_WATCHES 32

typedef struct {
    intptr_t handle; /* the system's, for a library that takes the socket over */
    bool is_open;    /* so all zero is a closed socket, which is also what a failure leaves */
} Socket;

/* Port 0 picks a free one, and is replaced by it. */
int socket_listen(int *port, Socket *listener);
int socket_accept(Socket listener, Socket *accepted);
int socket_connect(int port, Socket *connected);
/* Two ends that are connected to each other. Writing to one wakes a thread that waits for the other. */
int socket_open_pair(Socket ends[2]);
void socket_close(Socket *socket); /* accepts a closed socket */

/* Both move as many bytes as can be moved now, which may be none, and add that number to `*count`. Reading
 * gives ENODATA once the other end has sent all that it will. */
int socket_read(Socket socket, void *bytes, size_t size, size_t *count);
int socket_write(Socket socket, Bytes bytes, size_t *count);

typedef struct {
    Socket socket; /* a closed one is passed over */
    bool reads;    /* or accepts */
    bool writes;
} SocketWatch;

/* Returns when one of them can do what it wants or has failed, after the time-out (negative: none), or
 * earlier. */
void socket_wait(const SocketWatch *watches, size_t count, int timeout_ms);

#endif
