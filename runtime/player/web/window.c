/* window.h in a browser. The page owns the canvas and the sound device, and sends input through main.c. */
#include "runtime/player/window.h"

#include "runtime/audio/mixer.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

FROM_PAGE(show) void page_show(const Colour *pixels, int32_t width, int32_t height);
FROM_PAGE(hasSound) bool page_has_sound(void);
FROM_PAGE(play) void page_play(const int16_t *samples, size_t frame_count);

struct GameWindow {
    char unused;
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

bool window_poll(GameWindow *window, Input *input) {
    (void)window;
    (void)input;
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
