/* A tool's end of the link: starts a trogplay of its own, and sends it commands. */
#ifndef FORMATS_LINK_CLIENT_H
#define FORMATS_LINK_CLIENT_H

#include "base/platform/process.h"
#include "base/platform/sockets.h"
#include "formats/link/message.h"

/* One thread at a time. */
typedef struct {
    Process process;
    Buffer output; /* what the player has printed and the caller has not yet cleared */
    int port;
    Socket socket;
    Buffer received;
} LinkClient;

/* The trogplay beside this program or on PATH; NULL after reporting that there is none. */
const char *link_find_player(Arena *arena, const Diagnostics *diagnostics);

/* Runs trogplay with these words (ending with NULL) and `--listen 0`, connects and says hello. The player
 * shares our stderr, and ends if we do. Call link_client_close whatever the result. */
bool link_client_start(LinkClient *client, const char *const *words, const Diagnostics *diagnostics);
/* Ends the player, and fills in `process.status`. */
void link_client_close(LinkClient *client);

/* Adds what the player has printed to `output`. Call it often, or the player will stall. False once it has
 * ended. */
bool link_client_poll(LinkClient *client);
/* Sends one line, given without its end, and appends the reply's line. Gives 0 or an errno value, after which
 * the connection is closed. */
int link_client_call(LinkClient *client, Bytes command, int timeout_ms, Buffer *reply);

/* 32 random hexadecimal digits, or NULL. */
const char *link_make_token(Arena *arena, const Diagnostics *diagnostics);

#endif
