/* The window, with its keyboard, pointer, gamepads and sound device. */
#include "runtime/player/window.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/schema/keys.h"
#include "runtime/player/gamepads.h"
#include "runtime/player/window_picture.h"
#include "runtime/player/window_sound.h"

/* The part of the desktop that a new window may take. */
#define LARGEST_SHARE 0.8

struct GameWindow {
    Sdl sdl;
    Diagnostics diagnostics;
    SDL_Window *handle;
    Presenter presenter;
    Size screen;
    SoundDevice sound;
    Gamepads gamepads;
    bool pointer_down;
    bool wants_debug_view;
    bool takes_text;
    bool has_lost_textures;
    bool has_display_size; /* it began in full screen, and has not yet left it */
};

Box window_fit(Size screen, Size area) {
    double scale = fmin((double)area.width / screen.width, (double)area.height / screen.height);
    scale = scale >= 1 ? floor(scale) : scale;
    double width = fmax(1, round(screen.width * scale));
    double height = fmax(1, round(screen.height * scale));
    return (Box){floor((area.width - width) / 2), floor((area.height - height) / 2), width, height};
}

/* ALSA and Wayland complain on stderr about each device that they try and do not find. */
static bool start_video(GameWindow *window) {
    const Sdl *sdl = &window->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Or Windows would stretch and blur the picture on a dense display. Older headers lack the hint's name.
     */
    sdl->SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    OsFile errors = os_silence_errors();
    bool started = sdl->Init(SDL_INIT_VIDEO) == 0;
    os_restore_errors(errors);
    if (os_environment("SDL_VIDEODRIVER") != NULL) {
        return started || sdl_report_no_window(&window->diagnostics, sdl->GetError());
    }
    /* Left to itself, SDL falls back on drivers that show nothing. */
    const char *driver = sdl->GetCurrentVideoDriver();
    return (started && !string_equal(driver, "offscreen") && !string_equal(driver, "dummy") &&
            !string_equal(driver, "evdev")) ||
           sdl_report_no_window(&window->diagnostics, "there is no display");
}

static void start_devices(GameWindow *window) {
    const Sdl *sdl = &window->sdl;
    /* So that pad:a is the bottom button on Nintendo's pads too. */
    sdl->SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    OsFile errors = os_silence_errors();
    sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);
    os_restore_errors(errors);
    sound_device_open(&window->sound, sdl);
}

static Size preferred_size(const GameWindow *window) {
    Size area = window->screen;
    SDL_Rect desktop;
    if (window->sdl.GetDisplayUsableBounds(0, &desktop) == 0) {
        area.width = (int32_t)fmax(desktop.w * LARGEST_SHARE, fmin(desktop.w, area.width));
        area.height = (int32_t)fmax(desktop.h * LARGEST_SHARE, fmin(desktop.h, area.height));
    }
    Box box = window_fit(window->screen, area);
    return (Size){(int32_t)box.width, (int32_t)box.height};
}

static bool create_window(GameWindow *window, const char *title, bool fullscreen) {
    const Sdl *sdl = &window->sdl;
    Size size = preferred_size(window);
    /* With no window manager, as on a kiosk, nothing else would make the window that large. */
    SDL_Rect display;
    if (fullscreen && sdl->GetDisplayBounds(0, &display) == 0) {
        size = (Size){display.w, display.h};
        window->has_display_size = true;
    }
    Uint32 flags =
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->handle = sdl->CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                       size.height, flags);
    if (window->handle == NULL || !presenter_open(&window->presenter, sdl, window->handle)) {
        return sdl_report_no_window(&window->diagnostics, sdl->GetError());
    }
    /* Otherwise an input method may take the keys for itself. */
    sdl->StopTextInput();
    return true;
}

GameWindow *window_open(const char *title, Size screen, bool fullscreen, const Diagnostics *diagnostics) {
    GameWindow *window = memory_allocate_zeroed(1, sizeof(GameWindow));
    if (window == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    window->diagnostics = *diagnostics;
    window->screen = screen;
    if (!sdl_load(&window->sdl, diagnostics)) {
        memory_free(window);
        return NULL;
    }
    if (!start_video(window) || !create_window(window, title, fullscreen)) {
        window_close(window);
        return NULL;
    }
    start_devices(window);
    return window;
}

void window_close(GameWindow *window) {
    if (window == NULL) {
        return;
    }
    sound_device_close(&window->sound, &window->sdl);
    presenter_close(&window->presenter);
    if (window->handle != NULL) {
        window->sdl.DestroyWindow(window->handle);
    }
    window->sdl.Quit();
    memory_free(window);
}

static Size size_in_pixels(const GameWindow *window) {
    Size size = window->screen;
    window->sdl.GetRendererOutputSize(window->presenter.renderer, &size.width, &size.height);
    return size;
}

static bool is_fullscreen(const GameWindow *window) {
    return (window->sdl.GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
}

static void switch_fullscreen(GameWindow *window) {
    const Sdl *sdl = &window->sdl;
    sdl->SetWindowFullscreen(window->handle, is_fullscreen(window) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (window->has_display_size) {
        Size size = preferred_size(window);
        sdl->SetWindowSize(window->handle, size.width, size.height);
        sdl->SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        window->has_display_size = false;
    }
}

static void learn_layout(const Sdl *sdl, Input *input) {
    for (SDL_Scancode code = SDL_SCANCODE_A; code <= SDL_SCANCODE_SLASH; code++) {
        input_learn_layout(input, input_find(sdl->GetScancodeName(code)),
                           sdl->GetKeyName(sdl->GetKeyFromScancode(code)));
    }
}

/* A key that types nothing goes by what the system has made of it, as when Caps Lock is to be Escape. */
static int place_of(const Sdl *sdl, const SDL_Keysym *key) {
    const char *name = sdl->GetKeyName(key->sym);
    int special = strlen(name) > 1 ? input_find(name) : -1;
    /* This is the key beside Return on European keyboards, which other systems call the backslash. */
    SDL_Scancode code = key->scancode == SDL_SCANCODE_NONUSHASH ? SDL_SCANCODE_BACKSLASH : key->scancode;
    return special >= 0 ? special : input_find(sdl->GetScancodeName(code));
}

static void handle_key(GameWindow *window, const SDL_KeyboardEvent *event, Input *input) {
    const Sdl *sdl = &window->sdl;
    bool down = event->state == SDL_PRESSED;
    SDL_Keycode code = event->keysym.sym;
    if (event->repeat != 0) {
        return;
    }
    if (down && (code == SDLK_F11 || (code == SDLK_RETURN && (event->keysym.mod & KMOD_ALT) != 0))) {
        switch_fullscreen(window);
        return;
    }
    /* The game hears of this key too, since it may have a use of its own for it. */
    window->wants_debug_view ^= down && code == SDLK_F3;
    input_set_place(input, place_of(sdl, &event->keysym), down);
}

/* Events are in points, which on a dense display are larger than pixels. */
static void move_pointer(const GameWindow *window, int x, int y, Input *input) {
    Size pixels = size_in_pixels(window);
    Size points = pixels;
    window->sdl.GetWindowSize(window->handle, &points.width, &points.height);
    Box box = window_fit(window->screen, pixels);
    double across = (double)x * pixels.width / fmax(1, points.width) - box.x;
    double down = (double)y * pixels.height / fmax(1, points.height) - box.y;
    Vector position = {floor(across * window->screen.width / box.width),
                       floor(down * window->screen.height / box.height)};
    input_set_pointer(input, position, window->pointer_down);
}

static void handle_button(GameWindow *window, const SDL_MouseButtonEvent *event, Input *input) {
    static const char *const names[] = {[SDL_BUTTON_LEFT] = "mouse:left",
                                        [SDL_BUTTON_MIDDLE] = "mouse:middle",
                                        [SDL_BUTTON_RIGHT] = "mouse:right"};
    bool down = event->state == SDL_PRESSED;
    if (event->button == SDL_BUTTON_LEFT) {
        window->pointer_down = down;
    }
    if (event->button >= SDL_BUTTON_LEFT && event->button < COUNT_OF(names)) {
        input_set_key(input, input_find(names[event->button]), down);
    }
    move_pointer(window, event->x, event->y, input);
}

void window_describe(GameWindow *window, Input *input) {
    learn_layout(&window->sdl, input);
    gamepads_describe(&window->gamepads, &window->sdl, input);
    input_report_fullscreen(input, is_fullscreen(window));
}

static void serve_scripts(GameWindow *window, Input *input) {
    if (input_take_fullscreen_request(input) && input_is_fullscreen(input) != is_fullscreen(window)) {
        switch_fullscreen(window);
    }
    if (input_wanted(input).text != window->takes_text) {
        window->takes_text = !window->takes_text;
        (window->takes_text ? window->sdl.StartTextInput : window->sdl.StopTextInput)();
    }
}

bool window_poll(GameWindow *window, Input *input) {
    serve_scripts(window, input);
    SDL_Event event;
    while (window->sdl.PollEvent(&event)) {
        switch (event.type) {
        case SDL_QUIT:
            return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            handle_key(window, &event.key, input);
            break;
        case SDL_KEYMAPCHANGED:
            learn_layout(&window->sdl, input);
            break;
        case SDL_TEXTINPUT:
            input_type(input, event.text.text);
            break;
        case SDL_MOUSEWHEEL:
            input_turn_wheel(input, event.wheel.y);
            break;
        case SDL_MOUSEMOTION:
            move_pointer(window, event.motion.x, event.motion.y, input);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            handle_button(window, &event.button, input);
            break;
        case SDL_RENDER_TARGETS_RESET:
        case SDL_RENDER_DEVICE_RESET:
            presenter_drop_stream(&window->presenter);
            window->has_lost_textures = true;
            break;
        case SDL_AUDIODEVICEADDED:
        case SDL_AUDIODEVICEREMOVED:
            sound_device_handle(&window->sound, &window->sdl, &event.adevice);
            break;
        default:
            gamepads_handle(&window->gamepads, &window->sdl, &event, input);
            break;
        }
    }
    input_report_fullscreen(input, is_fullscreen(window));
    sound_device_recover(&window->sound, &window->sdl);
    return true;
}

bool window_is_dismissed(GameWindow *window) {
    SDL_Event event;
    while (window->sdl.PollEvent(&event)) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.sym == SDLK_ESCAPE) ||
            (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_START)) {
            return true;
        }
    }
    return false;
}

void window_set_icon(GameWindow *window, const Image *icon) {
    const Sdl *sdl = &window->sdl;
    SDL_Surface *surface =
        sdl->CreateRGBSurfaceWithFormatFrom(icon->pixels, icon->width, icon->height, 32,
                                            icon->width * (int)sizeof(Colour), SDL_PIXELFORMAT_RGBA32);
    if (surface != NULL) {
        sdl->SetWindowIcon(window->handle, surface);
        sdl->FreeSurface(surface);
    }
}

bool window_show(GameWindow *window, const Image *frame) {
    GpuTexture *picture = presenter_take(&window->presenter, frame);
    if (picture == NULL) {
        return sdl_report_no_window(&window->diagnostics, window->sdl.GetError());
    }
    window_show_texture(window, picture, (Size){frame->width, frame->height});
    return true;
}

void window_show_texture(GameWindow *window, GpuTexture *picture, Size size) {
    window->screen = size;
    presenter_show(&window->presenter, picture, size);
}

bool window_find_gpu(GameWindow *window, bool may_be_emulated, GpuDevice *device) {
    return presenter_find_gpu(&window->presenter, may_be_emulated, device);
}

bool window_has_lost_textures(GameWindow *window) {
    bool has_lost = window->has_lost_textures;
    window->has_lost_textures = false;
    return has_lost;
}

bool window_wants_debug_view(const GameWindow *window) {
    return window->wants_debug_view;
}

bool window_has_sound(const GameWindow *window) {
    return window->sound.id != 0;
}

void window_play(GameWindow *window, const int16_t *samples) {
    sound_device_play(&window->sound, &window->sdl, samples);
}
