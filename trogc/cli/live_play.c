/* trogc build --watch --play. */
#include "trogc/cli/live_play.h"

#include "formats/link/client.h"
#include "formats/link/printed.h"

#define RELOAD_TIMEOUT_MS 60000

typedef struct {
    Invocation *invocation;
    LinkClient client;
    bool started;
    bool failed;
} LivePlay;

static bool start_game(LivePlay *play, const char *pack_path) {
    Invocation *invocation = play->invocation;
    const char *scene = arguments_text(&invocation->arguments, "scene");
    const char *words[6] = {0};
    size_t count = 0;
    if (scene != NULL) {
        words[count++] = "--scene";
        words[count++] = scene;
    }
    if (invocation->reporter->skip_all) {
        words[count++] = "--ignore-noncritical";
    }
    words[count++] = "--";
    words[count] = pack_path;
    play->started = true;
    play->failed = !link_client_start(&play->client, words, &invocation->diagnostics);
    if (!play->failed) {
        command_say(invocation, "playing; the game is " LINK_ANNOUNCEMENT "%d", play->client.port);
    }
    return !play->failed;
}

/* If the new packs do not load, the player itself says why. */
static bool reload_game(LivePlay *play) {
    Buffer reply = {0};
    int error = link_client_call(&play->client, bytes_of_text("reload"), RELOAD_TIMEOUT_MS, &reply);
    if (error == 0) {
        command_say(play->invocation, "%s",
                    bytes_start_with(buffer_bytes(&reply), "<ok>")
                        ? "reloaded the game"
                        : "the game could not take the new build, and goes on with the old");
    }
    buffer_free(&reply);
    return error == 0;
}

static bool pass_on_output(LivePlay *play) {
    bool is_running = link_client_poll(&play->client);
    Buffer *output = &play->client.output;
    FILE *stream = play->invocation->reporter->format == REPORT_TEXT ? stdout : stderr;
    if (output->size > 0) {
        printed_write(stream, buffer_bytes(output), os_is_terminal(stream));
        fflush(stream);
    }
    output->size = 0;
    return is_running;
}

static bool has_new_packs(const CompileResult *result) {
    bool is_new = false;
    for (size_t index = 0; index < result->packs.count; index++) {
        is_new = is_new || result->packs.items[index].rewritten;
    }
    return is_new;
}

static bool keep_up(void *context, const CompileResult *result) {
    LivePlay *play = context;
    bool is_built = result != NULL && result->succeeded && result->packs.count > 0;
    if (!play->started) {
        return !is_built || start_game(play, result->packs.items[0].path);
    }
    bool is_connected = !is_built || !has_new_packs(result) || reload_game(play);
    return pass_on_output(play) && is_connected;
}

ExitStatus live_play(Invocation *invocation, CompileOptions options) {
    LivePlay play = {.invocation = invocation};
    watch_project(invocation, options, keep_up, &play);
    if (play.started) {
        link_client_close(&play.client);
    }
    if (!play.failed) {
        return EXIT_DONE;
    }
    return play.client.process.status == EXIT_FAULTY_INPUT ? EXIT_FAULTY_INPUT : EXIT_SYSTEM_REFUSED;
}
