/* The server's life, and its table of methods. Edits only mark a project as outdated. It is checked again
 * when a request needs that, or when the client falls quiet, so a burst of keys costs one check. */
#include "trogc/lsp/server.h"

#include "base/version.h"
#include "formats/rules/refactor.h"
#include "trogc/lsp/request.h"

enum {
    /* After a message, before the problems are published. */
    PAUSE_NS = 2 * 1000 * 1000,
    /* Between looks at the disk. */
    IDLE_NS = 1000 * 1000 * 1000,

    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803
};

static const char CAPABILITIES[] =
    "{\"textDocumentSync\": {\"openClose\": true, \"change\": 1},"
    " \"completionProvider\": {\"triggerCharacters\": [\".\", \":\", \"\\\"\", \"'\", \"/\"]},"
    " \"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
    " \"renameProvider\": {\"prepareProvider\": true}, \"documentFormattingProvider\": true,"
    " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
    " \"workspace\": {\"fileOperations\": {\"willRename\": {\"filters\":"
    " [{\"scheme\": \"file\", \"pattern\": {\"glob\": \"**\"}}]}}}}";

static const struct {
    const char *method;
    Feature *answer;
} features[] = {
    {"textDocument/completion", answer_completion},          {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},          {"textDocument/references", answer_references},
    {"textDocument/prepareRename", answer_prepare_rename},   {"textDocument/rename", answer_rename},
    {"textDocument/formatting", answer_formatting},          {"textDocument/codeAction", answer_code_action},
    {"workspace/willRenameFiles", answer_will_rename_files},
};

typedef struct {
    Channel *channel;
    Workspace workspace;
    enum {
        SERVER_NEW,
        SERVER_RUNNING,
        SERVER_SHUT_DOWN
    } stage;
    json_t *published; /* the problems that the client knows */
    uint64_t published_revision;
    json_t *edited; /* the URIs that have changed since, as keys */
} Server;

static void publish(const Server *server, const char *uri, json_t *problems) {
    channel_notify(
        server->channel, "textDocument/publishDiagnostics",
        json_pack("{ssso}", "uri", uri, "diagnostics", problems ? json_incref(problems) : json_array()));
}

static void publish_problems(Server *server) {
    Workspace *workspace = &server->workspace;
    for (size_t index = 0; index < workspace->projects.count; index++) {
        lsp_workspace_symbols(workspace, workspace->projects.items[index].symbols->options.path);
    }
    if (server->published_revision == workspace->revision) {
        return;
    }
    Arena arena = {0};
    json_t *problems = problems_find(workspace, &arena);
    arena_free(&arena);
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_update_missing(server->edited, server->published);
    json_object_foreach(server->edited, uri, list) {
        if (!json_object_get(problems, uri)) {
            publish(server, uri, NULL);
        }
    }
    json_object_foreach(problems, uri, list) {
        if (!json_equal(list, json_object_get(server->edited, uri))) {
            publish(server, uri, list);
        }
    }
    json_object_clear(server->edited);
    json_decref(server->published);
    server->published = problems;
    server->published_revision = workspace->revision;
}

static const char *document_uri(const json_t *parameters) {
    return json_string_value(json_object_get(json_object_get(parameters, "textDocument"), "uri"));
}

static void take_notification(Server *server, const char *method, const json_t *parameters) {
    const char *uri = document_uri(parameters);
    const json_t *changes = json_object_get(parameters, "contentChanges");
    const json_t *text = json_object_get(changes ? json_array_get(changes, json_array_size(changes) - 1)
                                                 : json_object_get(parameters, "textDocument"),
                                         "text");
    if (string_equal(method, "textDocument/didClose")) {
        lsp_workspace_close(&server->workspace, uri);
    } else if (uri && json_is_string(text) &&
               (string_equal(method, "textDocument/didOpen") ||
                string_equal(method, "textDocument/didChange"))) {
        lsp_workspace_put(&server->workspace, uri,
                          (Bytes){(const uint8_t *)json_string_value(text), json_string_length(text)});
        json_object_set_new(server->edited, uri, json_true());
    }
}

static void refuse(const Server *server, json_t *id, int code, const char *message) {
    channel_send(server->channel,
                 json_pack("{sO?s{siso}}", "id", id, "error", "code", code, "message", text_json(message)));
}

static void reply(const Server *server, json_t *id, json_t *result) {
    channel_send(server->channel, json_pack("{sOso?}", "id", id, "result", result));
}

/* False if the request is about a document that says nothing to the compiler. */
static bool find_document(Request *request) {
    const char *path = uri_to_path(request->arena, document_uri(request->parameters));
    const Document *document = lsp_workspace_document(request->workspace, path);
    const char *root =
        document ? document->root : (path ? lsp_workspace_root_of(request->arena, path) : NULL);
    request->symbols = root ? lsp_workspace_symbols(request->workspace, root) : NULL;
    request->file = request->symbols ? symbols_file(request->symbols, path) : NULL;
    if (!request->file || !request->file->source) {
        return false;
    }
    request->offset = offset_of_position(request->file, json_object_get(request->parameters, "position"));
    return true;
}

static void run_feature(Server *server, json_t *id, const char *method, const json_t *parameters) {
    size_t index = 0;
    while (index < COUNT_OF(features) && !string_equal(features[index].method, method)) {
        index++;
    }
    bool needs_document = string_starts_with(method, "textDocument/");
    if (index == COUNT_OF(features)) {
        refuse(server, id, METHOD_NOT_FOUND, "this server has no such method");
        return;
    }
    if (needs_document && !document_uri(parameters)) {
        refuse(server, id, INVALID_PARAMETERS, "the request has no textDocument.uri");
        return;
    }
    if (features[index].answer == answer_code_action) {
        publish_problems(server);
    }
    Arena arena = {0};
    Request request = {&arena, server->channel, &server->workspace, parameters,
                       .problems = server->published};
    json_t *result = !needs_document || find_document(&request) ? features[index].answer(&request) : NULL;
    if (request.refusal || arena.failed) {
        json_decref(result);
        refuse(server, id, REQUEST_FAILED, arena.failed ? "out of memory" : request.refusal);
    } else {
        reply(server, id, result);
    }
    arena_free(&arena);
}

static void take_request(Server *server, json_t *id, const char *method, const json_t *parameters) {
    bool starts = string_equal(method, "initialize");
    if (starts && server->stage == SERVER_NEW) {
        server->stage = SERVER_RUNNING;
        reply(server, id,
              json_pack("{sos{ssss}}", "capabilities", json_loads(CAPABILITIES, 0, NULL), "serverInfo",
                        "name", "trogc", "version", TROG_VERSION));
    } else if (server->stage == SERVER_NEW) {
        refuse(server, id, NOT_INITIALIZED, "the first request is `initialize`");
    } else if (starts || server->stage == SERVER_SHUT_DOWN) {
        refuse(server, id, INVALID_REQUEST,
               starts ? "the server has started already" : "the server has shut down");
    } else if (string_equal(method, "shutdown")) {
        server->stage = SERVER_SHUT_DOWN;
        reply(server, id, NULL);
    } else {
        run_feature(server, id, method, parameters);
    }
}

static void take_message(Server *server, const json_t *message) {
    json_t *id = json_object_get(message, "id");
    const char *method = json_string_value(json_object_get(message, "method"));
    const json_t *parameters = json_object_get(message, "params");
    if (json_is_null(message)) {
        refuse(server, NULL, PARSE_ERROR, "the message is not JSON");
    } else if (!method) {
        refuse(server, id, INVALID_REQUEST, "the message has no method");
    } else if (id) {
        take_request(server, id, method, parameters);
    } else if (server->stage == SERVER_RUNNING) {
        take_notification(server, method, parameters);
    }
}

bool lsp_serve(FILE *input, FILE *output, const Diagnostics *diagnostics) {
    Server server = {.channel = channel_open(input, output, diagnostics)};
    if (!server.channel) {
        return false;
    }
    server.edited = json_object();
    for (ChannelStatus status = CHANNEL_QUIET; status != CHANNEL_ENDED;) {
        json_t *message = NULL;
        bool has_news = server.published_revision != server.workspace.revision;
        status = channel_receive(server.channel, has_news ? PAUSE_NS : IDLE_NS, &message);
        if (message) {
            take_message(&server, message);
        } else if (status == CHANNEL_QUIET && server.stage == SERVER_RUNNING) {
            publish_problems(&server);
        } else {
            server.published_revision = server.workspace.revision;
        }
        json_decref(message);
    }
    const char *fault = channel_close(server.channel);
    json_decref(server.edited);
    json_decref(server.published);
    lsp_workspace_free(&server.workspace);
    if (fault || server.stage != SERVER_SHUT_DOWN) {
        return diagnose(diagnostics, &rule_client_fault, (Span){0}, "%s",
                        fault ? fault : "the client left without `shutdown`");
    }
    return true;
}
