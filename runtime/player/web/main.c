/* The web player's entry points. Node runs it as trogplay, to its end; a page opens it, and then calls for
 * one frame at a time. page/wasm.js has the other side. */
#include <stdlib.h>

#include "base/platform/interrupts.h"
#include "base/platform/os.h"
#include "formats/rules/player.h"
#include "runtime/input/devices.h"
#include "runtime/player/captures/captures.h"
#include "runtime/player/native.h"
#include "runtime/player/options.h"

#define FOR_HOST(name) __attribute__((export_name(#name)))

FOR_HOST(allocate) void *web_allocate(size_t size);
FOR_HOST(release) void web_release(void *bytes);
FOR_HOST(run) int web_run(int word_count, char **words);
FOR_HOST(open) bool web_open(int word_count, char **words);
FOR_HOST(frame) bool web_frame(void);
FOR_HOST(close) bool web_close(void);
FOR_HOST(setPlace) void web_set_place(const char *code, bool down);
FOR_HOST(learnLayout) void web_learn_layout(const char *code, const char *typed);
FOR_HOST(setPad) void web_set_pad(const char *code, int pad, double amount);
FOR_HOST(plugPad) void web_plug_pad(int pad, bool plugged);
FOR_HOST(setAction) void web_set_action(const char *name, bool down, double value);
FOR_HOST(setPointer) void web_set_pointer(double x, double y, bool down);
FOR_HOST(turnWheel) void web_turn_wheel(int notches);
FOR_HOST(type) void web_type(const char *text);
FOR_HOST(setFullscreen) void web_set_fullscreen(bool on);

/* A module plays one game in its life. */
static Arena arena;
static Arguments arguments;
static Reporter reporter;
static Player player;

void *web_allocate(size_t size) {
    return malloc(size);
}

void web_release(void *bytes) {
    free(bytes);
}

static bool attach_tools(Player *attached) {
    if (arguments_has(attached->arguments, "listen") || !attached->headless) {
        Report report = {.rule = &rule_no_window, .hint = "pass --headless, and no --listen"};
        return diagnose_report(&attached->diagnostics, &report,
                               "outside a browser, the web player has no window and no link");
    }
    return captures_attach(attached);
}

int web_run(int word_count, char **words) {
    int status = player_main(word_count, words, attach_tools);
    return fflush(stdout) == 0 ? status : EXIT_SYSTEM_REFUSED;
}

/* The words are a pack and trogplay's options, and are borrowed for good. Call web_close whatever the result.
 */
bool web_open(int word_count, char **words) {
    static const Option *const tables[] = {player_options, reporter_options, NULL};
    const char *complaint = NULL;
    bool parsed = arguments_parse(&arena, tables, word_count, words, &arguments, &complaint);
    reporter_open(&reporter, (ReporterStreams){stdin, stdout, stderr}, &arguments);
    arena.sink = &reporter.sink;
    player = (Player){.arena = &arena,
                      .arguments = &arguments,
                      .reporter = &reporter,
                      .interrupted = interrupts_flag(),
                      .pack_path = words[0]};
    return parsed && player_open(&player);
}

/* A display that is faster than the steps would otherwise be sent each picture several times. */
bool web_frame(void) {
    int64_t wait_ns = 0;
    return os_monotonic_ns() < player.due_ns || player_play_frame(&player, &wait_ns);
}

/* False if it was a fault that ended play. */
bool web_close(void) {
    player_close(&player);
    return player.has_begun && !player.has_failed;
}

void web_set_place(const char *code, bool down) {
    input_set_place(game_input(player.game), input_find_browser_code(code), down);
}

void web_learn_layout(const char *code, const char *typed) {
    input_learn_layout(game_input(player.game), input_find_browser_code(code), typed);
}

void web_set_pad(const char *code, int pad, double amount) {
    input_set_pad(game_input(player.game), pad, input_find_browser_code(code), amount);
}

void web_plug_pad(int pad, bool plugged) {
    input_plug_pad(game_input(player.game), pad, plugged);
}

void web_set_action(const char *name, bool down, double value) {
    Input *input = game_input(player.game);
    int action = input_find_action(input, name);
    if (action >= 0) {
        input_set_state(input, action, 1, down, value);
    }
}

void web_set_pointer(double x, double y, bool down) {
    input_set_pointer(game_input(player.game), (Vector){x, y}, down);
}

void web_turn_wheel(int notches) {
    input_turn_wheel(game_input(player.game), notches);
}

void web_type(const char *text) {
    input_type(game_input(player.game), text);
}

void web_set_fullscreen(bool on) {
    input_report_fullscreen(game_input(player.game), on);
}
