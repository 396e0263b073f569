/* The names of keys, gamepad controls and pointer buttons, and the actions that every game has. */
#include "formats/schema/keys.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"

/* Keys and pad buttons are spelled as SDL spells them, which is how the window finds them here. */
/* clang-format off */
static const char *const names[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "Left", "Right", "Up", "Down", "Space", "Return", "Escape", "Tab", "Backspace",
    "Insert", "Delete", "Home", "End", "PageUp", "PageDown", "CapsLock", "Pause",
    "Left Shift", "Right Shift", "Left Ctrl", "Right Ctrl", "Left Alt", "Right Alt",
    "-", "=", "[", "]", "\\", ";", "'", "`", ",", ".", "/",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Keypad 0", "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4",
    "Keypad 5", "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9",
    "Keypad +", "Keypad -", "Keypad *", "Keypad /", "Keypad .", "Keypad Enter",
    "mouse:left", "mouse:middle", "mouse:right",
    "pad:a", "pad:b", "pad:x", "pad:y", "pad:back", "pad:guide", "pad:start",
    "pad:leftstick", "pad:rightstick", "pad:leftshoulder", "pad:rightshoulder",
    "pad:dpup", "pad:dpdown", "pad:dpleft", "pad:dpright",
    "pad:leftx-", "pad:leftx+", "pad:lefty-", "pad:lefty+",
    "pad:rightx-", "pad:rightx+", "pad:righty-", "pad:righty+",
    "pad:lefttrigger", "pad:righttrigger",
};

static const struct {
    const char *spelling;
    const char *name;
} other_spellings[] = {
    {"Enter", "Return"}, {"Esc", "Escape"}, {"Spacebar", "Space"}, {"Del", "Delete"}, {"Ins", "Insert"},
    {"PgUp", "PageUp"}, {"PgDn", "PageDown"},
    {"Shift", "Left Shift"}, {"LShift", "Left Shift"}, {"RShift", "Right Shift"},
    {"Ctrl", "Left Ctrl"}, {"Control", "Left Ctrl"}, {"LCtrl", "Left Ctrl"}, {"RCtrl", "Right Ctrl"},
    {"Alt", "Left Alt"}, {"LAlt", "Left Alt"}, {"RAlt", "Right Alt"},
    {"ArrowLeft", "Left"}, {"ArrowRight", "Right"}, {"ArrowUp", "Up"}, {"ArrowDown", "Down"},
    {"Minus", "-"}, {"Equals", "="}, {"Comma", ","}, {"Period", "."}, {"Slash", "/"}, {"Backslash", "\\"},
    {"Semicolon", ";"},
    {"pad:up", "pad:dpup"}, {"pad:down", "pad:dpdown"}, {"pad:left", "pad:dpleft"}, {"pad:right", "pad:dpright"},
    {"pad:select", "pad:back"}, {"pad:lb", "pad:leftshoulder"}, {"pad:rb", "pad:rightshoulder"},
    {"pad:lt", "pad:lefttrigger"}, {"pad:rt", "pad:righttrigger"},
};
/* clang-format on */

_Static_assert(COUNT_OF(names) == INPUT_COUNT, "keys.h says where each kind begins");

const DefaultAction default_actions[] = {
    {"left", {"Left", "A", "pad:dpleft", "pad:leftx-"}},
    {"right", {"Right", "D", "pad:dpright", "pad:leftx+"}},
    {"up", {"Up", "W", "pad:dpup", "pad:lefty-"}},
    {"down", {"Down", "S", "pad:dpdown", "pad:lefty+"}},
    {"jump", {"Space", "Z", "pad:a"}},
    {"action", {"Return", "E", "X", "Keypad Enter", "pad:x"}},
    {"pause", {"Escape", "P", "pad:start"}},
    {NULL, {NULL}},
};

size_t input_count(void) {
    return COUNT_OF(names);
}

const char *input_name(size_t input) {
    return names[input];
}

static const char *skip_gaps(const char *text) {
    while (*text == ' ' || *text == '_') {
        text++;
    }
    return text;
}

/* "left_shift" and "LeftShift" are both "Left Shift". */
static bool same_spelling(const char *first, const char *second) {
    for (;; first++, second++) {
        first = skip_gaps(first);
        second = skip_gaps(second);
        if (char_to_lower(*first) != char_to_lower(*second)) {
            return false;
        }
        if (*first == '\0') {
            return true;
        }
    }
}

int input_find(const char *name) {
    for (size_t index = 0; index < COUNT_OF(other_spellings); index++) {
        if (same_spelling(name, other_spellings[index].spelling)) {
            name = other_spellings[index].name;
            break;
        }
    }
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (same_spelling(name, names[index])) {
            return (int)index;
        }
    }
    return -1;
}

const char *input_suggest(const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        suggester_offer(&suggester, names[index]);
    }
    return suggester.best;
}

ActionWord action_word_split(const char *word) {
    ActionWord split = {strlen(word), 1, -1};
    const char *equals = strrchr(word, '=');
    double value = 0;
    if (equals && number_parse(equals + 1, strlen(equals + 1), &value) && value >= 0 && value <= 1) {
        split.name_length = (size_t)(equals - word);
        split.value = value;
    }
    const char *end = word + split.name_length;
    if (split.name_length > 2 && end[-2] == '@' && end[-1] >= '1' && end[-1] <= '0' + TROG_MAX_PLAYERS) {
        split.name_length -= 2;
        split.player = end[-1] - '0';
    }
    return split;
}
