/* The editor's HTTP server. */
#include "editor/http/server.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/sockets.h"
#include "base/strings.h"
#include "editor/routes/routes.h"
#include "editor/sprite_frame.h"
#include "trogc/image/image_file.h"

#define MOST_BODY_BYTES ((size_t)32 << 20)
#define MOST_FILE_BYTES ((size_t)256 << 20)
#define MOST_CONNECTIONS 64
#define IDLE_SECONDS 120
#define STACK_BYTES ((size_t)8 << 20)
#define ADDRESS_BYTES 40
#define PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct MHD_Connection Connection;

typedef struct {
    Buffer body;
    bool is_too_large;
} Upload;

typedef struct {
    const char *extension;
    const char *type;
} MediaType;

static const MediaType page_types[] = {{"html", "text/html; charset=utf-8"},
                                       {"js", "text/javascript; charset=utf-8"},
                                       {"css", "text/css; charset=utf-8"},
                                       {"svg", "image/svg+xml"},
                                       {NULL, PLAIN_TEXT}};
/* A project's files are never served as anything that a browser would run. */
static const MediaType project_types[] = {{"png", "image/png"},   {"wav", "audio/wav"},  {"ogg", "audio/ogg"},
                                          {"flac", "audio/flac"}, {"mp3", "audio/mpeg"}, {NULL, PLAIN_TEXT}};

static const char *const reply_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const char *media_type(const MediaType *types, const char *path) {
    while (types->extension && !path_has_extension(path, types->extension)) {
        types++;
    }
    return types->type;
}

static enum MHD_Result send_bytes(Connection *connection, Status status, const char *type, Bytes bytes) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(bytes.size, (void *)bytes.data, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    bool is_ready = MHD_add_response_header(response, "Content-Type", type) == MHD_YES;
    for (size_t index = 0; is_ready && index < COUNT_OF(reply_headers); index++) {
        is_ready =
            MHD_add_response_header(response, reply_headers[index][0], reply_headers[index][1]) == MHD_YES;
    }
    enum MHD_Result result = is_ready ? MHD_queue_response(connection, status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_refusal(Connection *connection, Status status, const char *reason) {
    return send_bytes(connection, status, PLAIN_TEXT, bytes_of_text(reason));
}

static bool is_own_address(const HttpServer *server, const char *scheme, const char *address) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t index = 0; address && index < COUNT_OF(hosts); index++) {
        char own[ADDRESS_BYTES];
        (void)snprintf(own, sizeof own, "%s%s:%d", scheme, hosts[index], server->port);
        if (string_equal_ignoring_case(own, address)) {
            return true;
        }
    }
    return false;
}

/* Host stops a site whose name was pointed at this machine, and Origin one that posts here from its own. */
static bool comes_from_own_page(const HttpServer *server, Connection *connection) {
    const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
    return is_own_address(server, "", MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")) &&
           (!origin || is_own_address(server, "http://", origin));
}

/* What follows /TOKEN/, or NULL. The time taken does not tell how much of the token was right. */
static const char *path_after_token(const HttpServer *server, const char *url) {
    size_t length = strlen(server->token);
    if (strlen(url) < length + 2 || url[0] != '/' || url[length + 1] != '/') {
        return NULL;
    }
    unsigned difference = 0;
    for (size_t index = 0; index < length; index++) {
        difference |= (unsigned char)(url[index + 1] ^ server->token[index]);
    }
    return difference == 0 ? url + length + 2 : NULL;
}

/* Browsers differ from the compiler over inks, colour profiles, animation and turned pictures. */
static enum MHD_Result send_as_png(Connection *connection, const char *name, Bytes file) {
    Diagnostics quiet = {.sink = &(DiagnosticSink){0}, .code = CODE_A1};
    Image image;
    Buffer png = {0};
    bool converted =
        image_file_read(file, name, &image, &quiet) && image_write_png_quickly(&png, &image, &quiet);
    image_free(&image);
    enum MHD_Result result = converted
                                 ? send_bytes(connection, STATUS_OK, "image/png", buffer_bytes(&png))
                                 : send_refusal(connection, STATUS_NOT_FOUND, "The image cannot be read.\n");
    buffer_free(&png);
    return result;
}

/* A PNG under its own name goes as it is. */
static bool needs_converting(const char *name, Bytes file) {
    const char *extension = image_file_extension(file);
    return extension && !(string_equal(extension, "png") && path_has_extension(name, "png"));
}

static enum MHD_Result send_project_file(const HttpServer *server, Connection *connection, const char *name) {
    Arena arena = {0};
    Buffer contents = {0};
    /* Hidden files, such as .git and .env, are no part of a game. */
    bool is_hidden = name[0] == '.' || strstr(name, "/.");
    const char *path = is_hidden ? NULL : folder_resolve(&server->editor->workspace.folder, &arena, name);
    enum MHD_Result result;
    if (!path) {
        result = send_refusal(connection, STATUS_FORBIDDEN, "That is not a file of the project.\n");
    } else if (os_read_file(path, MOST_FILE_BYTES, &contents) != 0) {
        result = send_refusal(connection, STATUS_NOT_FOUND, "The file cannot be read.\n");
    } else if (needs_converting(name, buffer_bytes(&contents))) {
        result = send_as_png(connection, name, buffer_bytes(&contents));
    } else {
        result = send_bytes(connection, STATUS_OK, media_type(project_types, name), buffer_bytes(&contents));
    }
    buffer_free(&contents);
    arena_free(&arena);
    return result;
}

static enum MHD_Result send_sprite_frame(const HttpServer *server, Connection *connection, const char *name) {
    Buffer png = {0};
    enum MHD_Result result = sprite_frame_write_png(server->editor, name, &png)
                                 ? send_bytes(connection, STATUS_OK, "image/png", buffer_bytes(&png))
                                 : send_refusal(connection, STATUS_NOT_FOUND, "The sprite cannot be read.\n");
    buffer_free(&png);
    return result;
}

static enum MHD_Result answer_post(const HttpServer *server, Connection *connection, const char *path,
                                   Bytes body) {
    Buffer reply = {0};
    bool replaces = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "replace") != NULL;
    Status status = string_starts_with(path, "api/")
                        ? routes_call(server->editor, path + strlen("api/"), body, &reply)
                        : routes_upload(server->editor, path + strlen("files/"), replaces, body, &reply);
    enum MHD_Result result = send_bytes(connection, status, "application/json", buffer_bytes(&reply));
    buffer_free(&reply);
    return result;
}

static enum MHD_Result answer(const HttpServer *server, Connection *connection, const char *method,
                              const char *path, const Upload *upload) {
    if (upload->is_too_large || upload->body.failed) {
        return send_refusal(connection, STATUS_TOO_LARGE, "The request is too large.\n");
    }
    if (string_equal(method, "POST") &&
        (string_starts_with(path, "api/") || string_starts_with(path, "files/"))) {
        return answer_post(server, connection, path, buffer_bytes(&upload->body));
    }
    bool is_get = string_equal(method, "GET");
    if (is_get && string_starts_with(path, "files/")) {
        return send_project_file(server, connection, path + strlen("files/"));
    }
    if (is_get && string_starts_with(path, "sprites/")) {
        return send_sprite_frame(server, connection, path + strlen("sprites/"));
    }
    const EmbeddedFile *set =
        string_starts_with(path, "codemirror.") ? embedded_code_editor : embedded_editor_page;
    const EmbeddedFile *file = is_get ? embedded_find(set, path[0] ? path : "index.html") : NULL;
    return file ? send_bytes(connection, STATUS_OK, media_type(page_types, file->path), file->bytes)
                : send_refusal(connection, STATUS_NOT_FOUND, "There is no such page.\n");
}

/* Called first with the headers, then with each part of the body, and last with nothing. */
static enum MHD_Result receive(void *context, Connection *connection, const char *url, const char *method,
                               const char *version, const char *data, size_t *size, void **state) {
    (void)version;
    const HttpServer *server = context;
    const char *path = path_after_token(server, url);
    Upload *upload = *state;
    if (!path || !comes_from_own_page(server, connection)) {
        return send_refusal(connection, STATUS_FORBIDDEN, "Open the address that `trogc edit` printed.\n");
    }
    if (!upload) {
        *state = memory_allocate_zeroed(1, sizeof(Upload));
        return *state ? MHD_YES : MHD_NO;
    }
    if (*size == 0) {
        return answer(server, connection, method, path, upload);
    }
    size_t limit = string_starts_with(path, "files/") ? MOST_FILE_BYTES : MOST_BODY_BYTES;
    upload->is_too_large = upload->is_too_large || upload->body.size + *size > limit;
    if (!upload->is_too_large) {
        buffer_append(&upload->body, data, *size);
    }
    *size = 0;
    return MHD_YES;
}

static void forget_upload(void *context, Connection *connection, void **state,
                          enum MHD_RequestTerminationCode why) {
    (void)context;
    (void)connection;
    (void)why;
    Upload *upload = *state;
    if (upload) {
        buffer_free(&upload->body);
        memory_free(upload);
    }
}

bool http_server_start(HttpServer *server, Editor *editor, const char *token, int port,
                       const Diagnostics *diagnostics) {
    *server = (HttpServer){.editor = editor, .token = token, .port = port};
    /* The socket is made here, since libmicrohttpd does not say why it could not listen. */
    Socket listener;
    int error = socket_listen(&server->port, &listener);
    /* Jansson would seed its tables on first use, in whichever threads came first. */
    json_object_seed(0);
    if (!error) {
        server->daemon = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
            receive, server, MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener.handle,
            MHD_OPTION_NOTIFY_COMPLETED, forget_upload, NULL, MHD_OPTION_CONNECTION_LIMIT,
            (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
            MHD_OPTION_THREAD_STACK_SIZE, STACK_BYTES, MHD_OPTION_END);
    }
    if (server->daemon) {
        return true;
    }
    socket_close(&listener);
    char address[ADDRESS_BYTES];
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", port);
    return diagnose_system(diagnostics, "listen on", address, error ? error : EAGAIN);
}

void http_server_stop(HttpServer *server) {
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
        server->daemon = NULL;
    }
}
