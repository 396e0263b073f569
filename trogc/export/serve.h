/* A static server on the loopback address, for trying a web export. */
#ifndef TROGC_EXPORT_SERVE_H
#define TROGC_EXPORT_SERVE_H

#include "trogc/export/bundle.h"

/* It may not move while it runs. */
typedef struct {
    const Bundle *bundle; /* only its files are served, */
    const char *folder;   /* from here */
    int port;
    struct MHD_Daemon *daemon;
} ExportServer;

/* The caller has set `bundle` and `folder`. Requests are served on a thread of its own. */
bool export_server_start(ExportServer *server);
void export_server_stop(ExportServer *server); /* accepts one that did not start */

#endif
