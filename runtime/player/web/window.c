/* window.h in a browser. The page owns the canvas and the sound device, and sends input through main.c. */
#include "runtime/player/window.h"

#include "runtime/audio/mixer.h"
#include "runtime/input/devices.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

FROM_PAGE(show) void page_show(const Colour *pixels, int32_t width, int32_t height);
FROM_PAGE(hasSound) bool page_has_sound(void);
FROM_PAGE(play) void page_play(const int16_t *samples, size_t frame_count);
FROM_PAGE(describe) void page_describe(void);
FROM_PAGE(want) void page_want(bool text, bool wheel);
FROM_PAGE(askFullscreen) void page_ask_fullscreen(bool on);
FROM_PAGE(noteBound) void page_note_bound(const char *name);
FROM_PAGE(forgetBound) void page_forget_bound(void);

struct GameWindow {
    bool has_told_keys;
    unsigned revision; /* of the bindings that the page knows */
};

GameWindow *window_open(const char *title, Size screen, bool fullscreen, const Diagnostics *diagnostics) {
    static GameWindow window;
    (void)title;
    (void)screen;
    (void)fullscreen;
    (void)diagnostics;
    return &window;
}

void window_close(GameWindow *window) {
    (void)window;
}

void window_describe(GameWindow *window, Input *input) {
    (void)window;
    (void)input;
    page_describe();
}

/* The browser must leave these to the game. */
static void tell_bound_keys(const Input *input) {
    page_forget_bound();
    for (int action = 0; action < (int)input_action_count(input); action++) {
        for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
            const KeyList *keys = input_keys(input, action, player);
            for (size_t index = 0; index < keys->count; index++) {
                page_note_bound(input_name(keys->items[index]));
            }
        }
    }
}

bool window_poll(GameWindow *window, Input *input) {
    if (!window->has_told_keys || window->revision != input_bindings_revision(input)) {
        *window = (GameWindow){true, input_bindings_revision(input)};
        tell_bound_keys(input);
    }
    if (input_take_fullscreen_request(input)) {
        page_ask_fullscreen(input_is_fullscreen(input));
    }
    page_want(input_wanted(input).text, input_wanted(input).wheel);
    return true;
}

bool window_show(GameWindow *window, const Image *frame) {
    (void)window;
    page_show(frame->pixels, frame->width, frame->height);
    return true;
}

bool window_has_sound(const GameWindow *window) {
    (void)window;
    return page_has_sound();
}

void window_play(GameWindow *window, const int16_t *samples) {
    (void)window;
    page_play(samples, MIXER_STEP_FRAMES);
}
