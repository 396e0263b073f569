/* The blend modes are those of the W3C's "Compositing and Blending", and three of plain arithmetic. */
#include "trogc/import/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

const char *const aseprite_mode_names[] = {
    "normal",     "multiply",       "screen",     "overlay",    "darken",    "lighten", "color_dodge",
    "color_burn", "hard_light",     "soft_light", "difference", "exclusion", "hsl_hue", "hsl_saturation",
    "hsl_color",  "hsl_luminosity", "addition",   "subtract",   "divide",    NULL};

int aseprite_multiply(int first, int second) {
    return (first * second + 127) / 255;
}

static int divide(int part, int whole) {
    return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

static int screen(int below, int above) {
    return below + above - aseprite_multiply(below, above);
}

static int hard_light(int lit, int light) {
    return light < 128 ? aseprite_multiply(lit, 2 * light) : screen(lit, 2 * light - 255);
}

static double soft_light(double below, double above) {
    double bright = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    return below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : bright - below);
}

static int mix_channel(int below, int above, MixMode mode) {
    switch (mode) {
    case MIX_MULTIPLY:
        return aseprite_multiply(below, above);
    case MIX_SCREEN:
        return screen(below, above);
    case MIX_OVERLAY:
        return hard_light(above, below);
    case MIX_DARKEN:
        return below < above ? below : above;
    case MIX_LIGHTEN:
        return below > above ? below : above;
    case MIX_DODGE:
        return divide(below, 255 - above);
    case MIX_BURN:
        return 255 - divide(255 - below, above);
    case MIX_HARD_LIGHT:
        return hard_light(below, above);
    case MIX_SOFT_LIGHT:
        return (int)lround(255 * soft_light(below / 255.0, above / 255.0));
    case MIX_DIFFERENCE:
        return abs(below - above);
    case MIX_EXCLUSION:
        return below + above - 2 * aseprite_multiply(below, above);
    case MIX_ADDITION:
        return below + above < 255 ? below + above : 255;
    case MIX_SUBTRACT:
        return below > above ? below - above : 0;
    case MIX_DIVIDE:
        return divide(below, above);
    default:
        return above;
    }
}

static double luminosity(Colour colour) {
    return 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue;
}

static double darkest(Colour colour) {
    return fmin(colour.red, fmin(colour.green, colour.blue));
}

static double saturation(Colour colour) {
    return fmax(colour.red, fmax(colour.green, colour.blue)) - darkest(colour);
}

/* Spreads the hue's channels about the luminosity, as far as the saturation asks and their range allows. */
static Colour colour_from(Colour hue, double wanted_saturation, double light) {
    double spread = 0;
    double middle = luminosity(hue);
    if (saturation(hue) > 0) {
        double under = middle - darkest(hue);
        double over = saturation(hue) - under;
        spread = fmin(wanted_saturation / saturation(hue), fmin(light / under, (255 - light) / over));
    }
    return (Colour){(uint8_t)lround(light + (hue.red - middle) * spread),
                    (uint8_t)lround(light + (hue.green - middle) * spread),
                    (uint8_t)lround(light + (hue.blue - middle) * spread), 255};
}

static Colour mix(Colour below, Colour above, MixMode mode) {
    if (mode >= MIX_HUE && mode <= MIX_LUMINOSITY) {
        return colour_from(mode == MIX_HUE || mode == MIX_COLOUR ? above : below,
                           saturation(mode == MIX_SATURATION || mode == MIX_COLOUR ? above : below),
                           luminosity(mode == MIX_LUMINOSITY ? above : below));
    }
    return (Colour){(uint8_t)mix_channel(below.red, above.red, mode),
                    (uint8_t)mix_channel(below.green, above.green, mode),
                    (uint8_t)mix_channel(below.blue, above.blue, mode), 255};
}

/* Keeps the opacity of `from`. */
static Colour towards(Colour from, Colour to, int part, int whole) {
    return (Colour){(uint8_t)(from.red + (to.red - from.red) * part / whole),
                    (uint8_t)(from.green + (to.green - from.green) * part / whole),
                    (uint8_t)(from.blue + (to.blue - from.blue) * part / whole), from.alpha};
}

Colour aseprite_blend(Colour below, Colour above, MixMode mode, int opacity) {
    int cover = aseprite_multiply(above.alpha, opacity);
    if (cover == 0) {
        return below;
    }
    int backing = below.alpha;
    Colour base = {below.red, below.green, below.blue, (uint8_t)screen(backing, cover)};
    Colour plain = towards(base, above, cover, base.alpha);
    if (mode == MIX_NORMAL || backing == 0) {
        return plain;
    }
    /* A mode counts only as far as there is something below to mix with. */
    Colour mixed = towards(base, mix(below, above, mode), cover, base.alpha);
    return towards(plain, mixed, screen(backing, aseprite_multiply(backing, cover)), 255);
}
