/* A headless trogplay on the link. */
#include "editor/viewer.h"

#define CALL_TIMEOUT_MS 20000

bool viewer_start(Viewer *viewer, const char *const *words, const Diagnostics *diagnostics) {
    viewer_stop(viewer);
    viewer->is_running = true;
    if (!link_client_start(&viewer->client, words, diagnostics)) {
        viewer_stop(viewer);
    }
    return viewer->is_running;
}

void viewer_stop(Viewer *viewer) {
    if (viewer->is_running) {
        link_client_close(&viewer->client);
        viewer->is_running = false;
    }
}

void viewer_poll(Viewer *viewer) {
    if (viewer->is_running && !link_client_poll(&viewer->client)) {
        viewer_stop(viewer);
    }
    /* The page reads what scripts print through the link's `output`. */
    buffer_free(&viewer->client.output);
}

ViewerResult viewer_call(Viewer *viewer, const LinkMessage *message, Buffer *reply) {
    Buffer command = {0};
    Buffer line = {0};
    bool is_ok = false;
    link_message_write_text(&command, message);
    bool replied = viewer->is_running && !command.failed &&
                   link_client_call(&viewer->client, buffer_bytes(&command), CALL_TIMEOUT_MS, &line) == 0 &&
                   link_reply_parse(buffer_bytes(&line), &is_ok, reply);
    buffer_free(&command);
    buffer_free(&line);
    if (!replied) {
        viewer_stop(viewer);
        return VIEWER_GONE;
    }
    return is_ok ? VIEWER_DONE : VIEWER_REFUSED;
}
