/* The editor's HTTP server, on the loopback address. Everything lies under /TOKEN/: the page, `api/ROUTE`,
 * `files/NAME` to get or add a file, and `sprites/NAME` for the frame of an object file's Aseprite sprite. */
#ifndef EDITOR_HTTP_SERVER_H
#define EDITOR_HTTP_SERVER_H

#include "editor/editor.h"

/* It may not move while it runs. */
typedef struct {
    Editor *editor;
    const char *token;
    int port;
    struct MHD_Daemon *daemon;
} HttpServer;

/* Port 0 picks a free one. Requests are served on threads of their own. */
bool http_server_start(HttpServer *server, Editor *editor, const char *token, int port,
                       const Diagnostics *diagnostics);
/* Waits for the requests in hand. Accepts a server that did not start. */
void http_server_stop(HttpServer *server);

#endif
