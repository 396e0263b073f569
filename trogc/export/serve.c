#include "trogc/export/serve.h"

#include <errno.h>
#include <microhttpd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/platform/sockets.h"
#include "base/strings.h"

/* A browser keeps saved games by port, so the same one is tried first each time. */
#define USUAL_PORT 8064

static const char *media_type(const char *name) {
    static const char *const types[][2] = {{"html", "text/html; charset=utf-8"},
                                           {"js", "text/javascript; charset=utf-8"},
                                           {"txt", "text/plain; charset=utf-8"},
                                           {"png", "image/png"}};
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        if (path_has_extension(name, types[index][0])) {
            return types[index][1];
        }
    }
    return "application/octet-stream";
}

static bool read_exported(const ExportServer *server, const char *name, Buffer *contents) {
    bool is_exported = false;
    for (size_t index = 0; index < server->bundle->files.count; index++) {
        is_exported |= string_equal(server->bundle->files.items[index].name, name);
    }
    Arena arena = {0};
    const char *path = is_exported ? path_join(&arena, server->folder, name) : NULL;
    bool is_read = path && os_read_file(path, TROG_MAX_MEDIA_BYTES, contents) == 0;
    arena_free(&arena);
    return is_read;
}

/* A site whose name was pointed at this machine is not to read an unreleased game. */
static bool is_addressed_here(struct MHD_Connection *connection) {
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    return host && (string_starts_with(host, "127.0.0.1:") || string_starts_with(host, "localhost:"));
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, /* NOLINT(readability-non-const-parameter): the library's type */
                              void **state) {
    (void)method;
    (void)version;
    (void)data;
    (void)size;
    (void)state;
    const char *name = url[0] == '/' && url[1] ? url + 1 : "index.html";
    Buffer contents = {0};
    bool is_found = is_addressed_here(connection) && read_exported(context, name, &contents);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(contents.size, contents.data, MHD_RESPMEM_MUST_COPY);
    buffer_free(&contents);
    if (!response) {
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", media_type(name));
    enum MHD_Result result =
        MHD_queue_response(connection, is_found ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, response);
    MHD_destroy_response(response);
    return result;
}

bool export_server_start(ExportServer *server) {
    Socket listener;
    server->port = USUAL_PORT;
    int error = socket_listen(&server->port, &listener);
    if (error) {
        server->port = 0;
        error = socket_listen(&server->port, &listener);
    }
    server->daemon =
        error ? NULL
              : MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, server,
                                 MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener.handle, MHD_OPTION_END);
    if (!server->daemon) {
        socket_close(&listener);
        return diagnose_system(server->bundle->diagnostics, "listen on", "127.0.0.1", error ? error : EAGAIN);
    }
    return true;
}

void export_server_stop(ExportServer *server) {
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
        server->daemon = NULL;
    }
}
