#include "base/colour.h"

#include <stdio.h>
#include <string.h>

#include "base/strings.h"

const char *const blend_names[] = {"normal", "add", "multiply", NULL};

bool colour_parse(const char *text, Colour *colour) {
    static const char digits[] = "0123456789abcdef";
    size_t length = strlen(text);
    if (text[0] != '#' || (length != 4 && length != 7 && length != 9)) {
        return false;
    }
    uint8_t channels[4] = {0, 0, 0, length == 9 ? 0 : UINT8_MAX};
    for (size_t index = 0; index + 1 < length; index++) {
        const char *digit = strchr(digits, char_to_lower(text[index + 1]));
        if (!digit) {
            return false;
        }
        if (length == 4) {
            channels[index] = (uint8_t)(0x11 * (digit - digits));
        } else {
            channels[index / 2] = (uint8_t)(channels[index / 2] * 16 + (digit - digits));
        }
    }
    *colour = (Colour){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

ColourText colour_format(Colour colour) {
    ColourText word;
    snprintf(word.text, sizeof word.text, "#%02x%02x%02x%02x", colour.red, colour.green, colour.blue,
             colour.alpha);
    word.text[colour.alpha == UINT8_MAX ? 7 : 9] = '\0';
    return word;
}
