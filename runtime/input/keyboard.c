/* Keyboard layouts: which key a place means, and what is printed on it.
 *
 * From edition 2027 a place means the key that the US layout has there, and only its label follows the
 * layout. Before, it means the key that it types. Either way a layout without Latin letters counts as the US
 * one, which its keys also have printed on them. */
#include "runtime/input/input_private.h"

#include <string.h>

#include "base/strings.h"

#define FIRST_NON_LATIN 0x370

/* Letters and signs. The digits keep their places on every layout, if only with Shift. */
static bool moves_with_layout(int place) {
    const char *name = place >= 0 ? input_name((size_t)place) : "";
    return strlen(name) == 1 && !char_is_digit(name[0]);
}

/* A browser may tell of a layout only key by key, so the signs that Hebrew and Greek have among their letters
 * count too. */
static bool shows_non_latin(char letter, int32_t typed) {
    return typed >= FIRST_NON_LATIN || (letter == 'W' && typed == '\'') ||
           (letter == 'Q' && (typed == '/' || typed == ';'));
}

static int32_t to_capital(int32_t character) {
    bool is_small = (character >= 'a' && character <= 'z') ||
                    (character >= 0xe0 && character <= 0xfe && character != 0xf7);
    return is_small ? character - ('a' - 'A') : character;
}

static void show_labels(Input *input) {
    Devices *devices = &input->devices;
    for (int place = 0; input->keys_by_place && !devices->is_replaying && place < INPUT_FIRST_PAD; place++) {
        input_set_label(input, place, devices->is_non_latin ? "" : devices->layout[place]);
    }
}

void input_learn_layout(Input *input, int place, const char *typed) {
    Bytes text = bytes_of_text(typed);
    size_t length = 0;
    int32_t character = text.size > 0 ? utf8_next(text, &length) : -1;
    /* Anything longer is the name of a key that types nothing, such as "Dead". */
    if (!moves_with_layout(place) || character <= ' ' || length < text.size) {
        return;
    }
    Devices *devices = &input->devices;
    char *label = devices->layout[place];
    memcpy(label, typed, length + 1);
    /* In UTF-8, these capitals differ only in their last byte. */
    label[length - 1] = (char)(label[length - 1] - (character - to_capital(character)));
    char letter = input_name((size_t)place)[0];
    if (char_is_letter(letter) && (char_is_letter(typed[0]) || shows_non_latin(letter, character))) {
        devices->is_non_latin = !char_is_letter(typed[0]);
    }
    show_labels(input);
}

static int key_at(const Input *input, int place) {
    bool by_place = input->keys_by_place || input->devices.is_non_latin;
    int key = by_place ? -1 : input_find(input->devices.layout[place]);
    return key >= 0 ? key : place;
}

/* A key is let go under the name that it was pressed by, whatever has become of the layout since. */
void input_set_place(Input *input, int place, bool down) {
    if (place < 0 || input_is_of_pad(place)) {
        return;
    }
    uint8_t *pressed_as = &input->devices.pressed_as[place];
    int key = *pressed_as > 0 ? *pressed_as - 1 : key_at(input, place);
    *pressed_as = (uint8_t)(down ? key + 1 : 0);
    input_set_key(input, key, down);
}
