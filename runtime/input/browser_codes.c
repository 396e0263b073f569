/* The names that browsers give to keys and to a gamepad's controls. The web player's page and the editor's
 * both pass them on as they are. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "runtime/input/devices.h"

/* The codes that input_find does not know, even without their prefixes. */
static const char *const browser_codes[][2] = {
    {"ShiftLeft", "Left Shift"},
    {"ShiftRight", "Right Shift"},
    {"ControlLeft", "Left Ctrl"},
    {"ControlRight", "Right Ctrl"},
    {"AltLeft", "Left Alt"},
    {"AltRight", "Right Alt"},
    {"Equal", "="},
    {"BracketLeft", "["},
    {"BracketRight", "]"},
    {"Quote", "'"},
    {"Backquote", "`"},
    {"NumpadAdd", "Keypad +"},
    {"NumpadSubtract", "Keypad -"},
    {"NumpadMultiply", "Keypad *"},
    {"NumpadDivide", "Keypad /"},
    {"NumpadDecimal", "Keypad ."},
    {"Button0", "pad:a"},
    {"Button1", "pad:b"},
    {"Button2", "pad:x"},
    {"Button3", "pad:y"},
    {"Button4", "pad:leftshoulder"},
    {"Button5", "pad:rightshoulder"},
    {"Button6", "pad:lefttrigger"},
    {"Button7", "pad:righttrigger"},
    {"Button8", "pad:back"},
    {"Button9", "pad:start"},
    {"Button10", "pad:leftstick"},
    {"Button11", "pad:rightstick"},
    {"Button12", "pad:dpup"},
    {"Button13", "pad:dpdown"},
    {"Button14", "pad:dpleft"},
    {"Button15", "pad:dpright"},
    {"Button16", "pad:guide"},
};
static const char *const browser_prefixes[][2] = {{"Key", ""},
                                                  {"Digit", ""},
                                                  {"Numpad", "Keypad "},
                                                  {"Axis0", "pad:leftx"},
                                                  {"Axis1", "pad:lefty"},
                                                  {"Axis2", "pad:rightx"},
                                                  {"Axis3", "pad:righty"}};

int input_find_browser_code(const char *code) {
    int key = input_find(code);
    if (key >= 0) {
        return key;
    }
    for (size_t index = 0; index < COUNT_OF(browser_codes); index++) {
        if (string_equal(code, browser_codes[index][0])) {
            return input_find(browser_codes[index][1]);
        }
    }
    for (size_t index = 0; index < COUNT_OF(browser_prefixes); index++) {
        if (string_starts_with(code, browser_prefixes[index][0])) {
            char name[32];
            snprintf(name, sizeof name, "%s%.16s", browser_prefixes[index][1],
                     code + strlen(browser_prefixes[index][0]));
            return input_find(name);
        }
    }
    return -1;
}
