/* sockets.h, on POSIX. */
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/platform/sockets.h"

#define SOCKET_FLAGS (SOCK_NONBLOCK | SOCK_CLOEXEC)

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static bool switch_on(int descriptor, int level, int option) {
    return setsockopt(descriptor, level, option, &(int){1}, sizeof(int)) == 0;
}

/* Hands over a new descriptor if it could be set up, and otherwise gives errno. */
static int hand_over(int descriptor, bool is_set_up, Socket *socket) {
    int error = is_set_up ? 0 : errno;
    *socket = (Socket){descriptor, descriptor >= 0};
    if (!is_set_up) {
        socket_close(socket);
    }
    return error;
}

int socket_listen(int *port, Socket *listener) {
    struct sockaddr_in address = loopback(*port);
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCKET_FLAGS, 0);
    bool listens = descriptor >= 0 && switch_on(descriptor, SOL_SOCKET, SO_REUSEADDR) &&
                   bind(descriptor, (struct sockaddr *)&address, size) == 0 &&
                   listen(descriptor, SOMAXCONN) == 0 &&
                   getsockname(descriptor, (struct sockaddr *)&address, &size) == 0;
    *port = ntohs(address.sin_port);
    return hand_over(descriptor, listens, listener);
}

int socket_accept(Socket listener, Socket *accepted) {
    int descriptor = accept4((int)listener.handle, NULL, NULL, SOCKET_FLAGS);
    return hand_over(descriptor, descriptor >= 0 && switch_on(descriptor, IPPROTO_TCP, TCP_NODELAY),
                     accepted);
}

int socket_connect(int port, Socket *connected) {
    struct sockaddr_in address = loopback(port);
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool connects =
        descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0 &&
        switch_on(descriptor, IPPROTO_TCP, TCP_NODELAY) && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
    return hand_over(descriptor, connects, connected);
}

int socket_open_pair(Socket ends[2]) {
    int descriptors[2] = {-1, -1};
    bool opens = socketpair(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0, descriptors) == 0;
    ends[0] = (Socket){descriptors[0], opens};
    ends[1] = (Socket){descriptors[1], opens};
    return opens ? 0 : errno;
}

void socket_close(Socket *socket) {
    if (socket->is_open) {
        close((int)socket->handle);
    }
    *socket = (Socket){0};
}

static int count_moved(ssize_t moved, size_t *count) {
    if (moved < 0) {
        return errno == EAGAIN || errno == EINTR ? 0 : errno;
    }
    *count += (size_t)moved;
    return 0;
}

int socket_read(Socket socket, void *bytes, size_t size, size_t *count) {
    if (!socket.is_open) {
        return EBADF;
    }
    ssize_t moved = recv((int)socket.handle, bytes, size, 0);
    return moved == 0 ? ENODATA : count_moved(moved, count);
}

int socket_write(Socket socket, Bytes bytes, size_t *count) {
    if (!socket.is_open) {
        return EBADF;
    }
    return count_moved(send((int)socket.handle, bytes.data, bytes.size, MSG_NOSIGNAL), count);
}

void socket_wait(const SocketWatch *watches, size_t count, int timeout_ms) {
    assert(count <= SOCKET_MOST_WATCHES);
    struct pollfd polled[SOCKET_MOST_WATCHES];
    for (size_t index = 0; index < count; index++) {
        const SocketWatch *watch = &watches[index];
        short events = (short)((watch->reads ? POLLIN : 0) | (watch->writes ? POLLOUT : 0));
        bool is_watched = watch->socket.is_open && events != 0;
        polled[index] = (struct pollfd){.fd = is_watched ? (int)watch->socket.handle : -1, .events = events};
    }
    poll(polled, count, timeout_ms);
}
