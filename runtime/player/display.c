#include "runtime/player/display.h"

#include "base/limits.h"
#include "base/strings.h"
#include "formats/rules/player.h"
#include "hml/hml.h"

bool display_open(Display *display, GameWindow *window, const Arguments *arguments,
                  const Diagnostics *diagnostics) {
    const char *choice = arguments_text(arguments, "renderer");
    bool insists = choice != NULL && string_equal(choice, "gpu");
    Textures *textures = &display->gpu.textures;
    textures->budget =
        (size_t)arguments_integer(arguments, "memory-budget", HML_DEFAULT_BUDGET_MIB) * TROG_MIB;
    display->has_gpu = (choice == NULL || insists) && window_find_gpu(window, insists, &textures->device);
    Report report = {.rule = &rule_no_window, .hint = "choose the software renderer, or none"};
    return display->has_gpu || !insists ||
           diagnose_report(diagnostics, &report,
                           "cannot draw on a GPU: that needs OpenGL or Direct3D and SDL 2.0.18, or WebGL");
}

void display_close(Display *display) {
    gpu_reset(&display->gpu);
    image_free(&display->frame);
}

bool display_recover(Display *display, GameWindow *window) {
    if (!window_has_lost_textures(window)) {
        return false;
    }
    display_close(display);
    display->is_on_gpu = false;
    return true;
}

bool display_draw(Display *display, const DrawList *list, const Diagnostics *diagnostics) {
    display->is_on_gpu = display->has_gpu && gpu_draw(&display->gpu, list);
    return display->is_on_gpu || draw_list_render(list, &display->frame, diagnostics);
}

bool display_show(const Display *display, GameWindow *window) {
    if (display->is_on_gpu) {
        window_show_texture(window, display->gpu.picture, display->gpu.size);
        return true;
    }
    return display->frame.pixels == NULL || window_show(window, &display->frame);
}
