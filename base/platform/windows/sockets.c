/* sockets.h, on Windows. */
#include "base/platform/sockets.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <winsock2.h>

#include "base/platform/windows/win32.h"

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* Starting Winsock again only counts. */
static SOCKET create(void) {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
    return WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

static bool switch_on(SOCKET handle, int level, int option) {
    return setsockopt(handle, level, option, (const char *)&(BOOL){true}, sizeof(BOOL)) == 0;
}

/* Hands over a new socket if it could be set up, and otherwise gives the error. */
static int hand_over(SOCKET handle, bool is_set_up, Socket *socket) {
    int error = win32_result(is_set_up && ioctlsocket(handle, (long)FIONBIO, &(u_long){1}) == 0);
    *socket = (Socket){(intptr_t)handle, handle != INVALID_SOCKET};
    if (error) {
        socket_close(socket);
    }
    return error;
}

int socket_listen(int *port, Socket *listener) {
    struct sockaddr_in address = loopback(*port);
    int size = sizeof address;
    SOCKET handle = create();
    /* Otherwise another program could take the port from under us. */
    bool listens = handle != INVALID_SOCKET && switch_on(handle, SOL_SOCKET, SO_EXCLUSIVEADDRUSE) &&
                   bind(handle, (struct sockaddr *)&address, size) == 0 && listen(handle, SOMAXCONN) == 0 &&
                   getsockname(handle, (struct sockaddr *)&address, &size) == 0;
    *port = ntohs(address.sin_port);
    return hand_over(handle, listens, listener);
}

int socket_accept(Socket listener, Socket *accepted) {
    SOCKET handle = accept((SOCKET)listener.handle, NULL, NULL);
    return hand_over(handle, handle != INVALID_SOCKET && switch_on(handle, IPPROTO_TCP, TCP_NODELAY),
                     accepted);
}

int socket_connect(int port, Socket *connected) {
    struct sockaddr_in address = loopback(port);
    SOCKET handle = create();
    bool connects = handle != INVALID_SOCKET &&
                    connect(handle, (struct sockaddr *)&address, sizeof address) == 0 &&
                    switch_on(handle, IPPROTO_TCP, TCP_NODELAY);
    return hand_over(handle, connects, connected);
}

static bool are_connected(const Socket ends[2]) {
    struct sockaddr_in own;
    struct sockaddr_in peer;
    return getsockname((SOCKET)ends[0].handle, (struct sockaddr *)&own, &(int){sizeof own}) == 0 &&
           getpeername((SOCKET)ends[1].handle, (struct sockaddr *)&peer, &(int){sizeof peer}) == 0 &&
           own.sin_port == peer.sin_port && own.sin_addr.s_addr == peer.sin_addr.s_addr;
}

/* Over a port, to which a stranger could have connected first. */
int socket_open_pair(Socket ends[2]) {
    ends[0] = ends[1] = (Socket){0};
    Socket listener;
    int port = 0;
    int error = socket_listen(&port, &listener);
    error = error ? error : socket_connect(port, &ends[0]);
    if (!error) {
        socket_wait(&(SocketWatch){listener, .reads = true}, 1, -1);
        error = socket_accept(listener, &ends[1]);
    }
    socket_close(&listener);
    if (error || !are_connected(ends)) {
        socket_close(&ends[0]);
        socket_close(&ends[1]);
        return error ? error : ECONNRESET;
    }
    return 0;
}

void socket_close(Socket *socket) {
    if (socket->is_open) {
        closesocket((SOCKET)socket->handle);
    }
    *socket = (Socket){0};
}

static int count_moved(int moved, size_t *count) {
    int error = win32_result(moved >= 0);
    *count += error ? 0 : (size_t)moved;
    return error == EWOULDBLOCK ? 0 : error;
}

static int at_most_int(size_t size) {
    return size < INT_MAX ? (int)size : INT_MAX;
}

int socket_read(Socket socket, void *bytes, size_t size, size_t *count) {
    if (!socket.is_open) {
        return EBADF;
    }
    int moved = recv((SOCKET)socket.handle, bytes, at_most_int(size), 0);
    return moved == 0 ? ENODATA : count_moved(moved, count);
}

int socket_write(Socket socket, Bytes bytes, size_t *count) {
    if (!socket.is_open) {
        return EBADF;
    }
    return count_moved(send((SOCKET)socket.handle, (const char *)bytes.data, at_most_int(bytes.size), 0),
                       count);
}

void socket_wait(const SocketWatch *watches, size_t count, int timeout_ms) {
    assert(count <= SOCKET_MOST_WATCHES);
    WSAPOLLFD polled[SOCKET_MOST_WATCHES];
    ULONG polled_count = 0;
    for (size_t index = 0; index < count; index++) {
        const SocketWatch *watch = &watches[index];
        short events = (short)((watch->reads ? POLLRDNORM : 0) | (watch->writes ? POLLWRNORM : 0));
        if (watch->socket.is_open && events != 0) {
            polled[polled_count++] = (WSAPOLLFD){.fd = (SOCKET)watch->socket.handle, .events = events};
        }
    }
    if (polled_count > 0) {
        WSAPoll(polled, polled_count, timeout_ms);
    } else {
        Sleep(timeout_ms < 0 ? INFINITE : (DWORD)timeout_ms);
    }
}
