/* The table of the link's commands, and checking a message against it. */
#include "runtime/player/link/commands.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"
#include "runtime/input/devices.h"

static bool run_help(Request *request);

#define REQUIRED true
#define OPTIONAL false
/* An hour of play. */
#define MOST_STEPS (3600 * STEPS_PER_SECOND)

/* clang-format off */
#define TAKES(...) (const Parameter[]){__VA_ARGS__, {0}}
#define FLAG(name) {name, PARAMETER_FLAG, OPTIONAL, 0, 0}
#define TEXT(name, need) {name, PARAMETER_TEXT, need, 0, 0}
#define INTEGER(name, need, least, most) {name, PARAMETER_INTEGER, need, least, most}
#define PAD(need) INTEGER("id", need, 1, MOST_GAMEPADS)
#define AMOUNT {"value", PARAMETER_NUMBER, OPTIONAL, 0, 1}
#define ID(need) INTEGER("id", need, 0, 1e15)
#define PLACE(need) {"x", PARAMETER_NUMBER, need, -TROG_MAX_COORDINATE, TROG_MAX_COORDINATE}, \
                    {"y", PARAMETER_NUMBER, need, -TROG_MAX_COORDINATE, TROG_MAX_COORDINATE}
/* A picture takes a zoom outside TROG_MIN_ZOOM and TROG_MAX_ZOOM as the nearer of them. */
#define CAMERA PLACE(OPTIONAL), {"zoom", PARAMETER_NUMBER, OPTIONAL, 0.001, 1000}
#define VIEW INTEGER("width", OPTIONAL, 1, TROG_MAX_SCREEN_SIDE), \
             INTEGER("height", OPTIONAL, 1, TROG_MAX_SCREEN_SIDE), CAMERA, TEXT("hide", OPTIONAL)

static const LinkCommand commands[] = {
    {"hello", TAKES(TEXT("token", REQUIRED), FLAG("own")),
     "Opens the connection. With -own, the player ends when it closes.", .run = run_hello},
    {"help", NULL, "Lists the commands, or describes the one named.", .run = run_help, .takes_content = true},
    {"status", NULL, "Gives the frame, the scene and whether play goes on.", .run = run_status},
    {"states", NULL, "Lists the stack of states, from the level up.", .run = run_states},
    {"objects", NULL, "Lists the objects of the top scene.", .run = run_objects},
    {"inspect", TAKES(ID(OPTIONAL)), "Gives every field of an object, or game.vars.", .run = run_inspect},
    {"dump", NULL, "Gives the whole run-time state.", .run = run_dump},
    {"set", TAKES(ID(OPTIONAL), TEXT("field", REQUIRED), TEXT("value", REQUIRED), FLAG("string")),
     "Sets an object's field, or a game var. With -string, the value is always text.", .run = run_set},
    {"spawn", TAKES(TEXT("type", REQUIRED), PLACE(REQUIRED), INTEGER("layer", OPTIONAL, 1, TROG_MAX_LAYERS)),
     "Spawns an object, and gives its Scene_ID.", .run = run_spawn},
    {"remove", TAKES(ID(REQUIRED)), "Removes an object.", .run = run_remove},
    {"add", TAKES(ID(REQUIRED), TEXT("component", REQUIRED)),
     "Adds a component, written as in an object file.", .run = run_add},
    {"drop", TAKES(ID(REQUIRED), TEXT("component", REQUIRED), TEXT("name", OPTIONAL)),
     "Drops a component.", .run = run_drop},
    {"camera", TAKES(CAMERA), "Moves the game's camera, and gives where it is.", .run = run_camera},
    {"pause", NULL, "Stops taking steps.", .run = run_pause},
    {"resume", NULL, "Takes steps again.", .run = run_resume},
    {"step", TAKES(INTEGER("count", OPTIONAL, 0, MOST_STEPS)), "Pauses, and takes one step or more.", .run = run_step},
    {"input", TAKES(TEXT("press", OPTIONAL), TEXT("release", OPTIONAL), INTEGER("player", OPTIONAL, 1, TROG_MAX_PLAYERS),
                    AMOUNT, TEXT("type", OPTIONAL)),
     "Holds or lets go an action, or types text.", .run = run_input},
    {"key", TAKES(TEXT("name", REQUIRED), FLAG("up"), TEXT("type", OPTIONAL), PAD(OPTIONAL), AMOUNT,
                  INTEGER("count", OPTIONAL, -INPUT_MOST_NOTCHES, INPUT_MOST_NOTCHES)),
     "Holds or lets go a key or a gamepad's control, or turns the wheel.", .run = run_key},
    {"unplug", TAKES(PAD(REQUIRED)), "Unplugs a gamepad that `key` has used.", .run = run_unplug},
    {"pointer", TAKES(PLACE(REQUIRED), FLAG("down")), "Places the pointer on the screen.", .run = run_pointer},
    {"frame", TAKES(VIEW, FLAG("lit"), TEXT("format", OPTIONAL), TEXT("file", OPTIONAL)),
     "Gives the screen, or another view of the scene, as png or rgba.", .run = run_frame},
    {"outlines", TAKES(VIEW), "Gives where the objects are in a frame.", .run = run_outlines},
    {"sound", NULL, "Gives the sound of the steps since it was last asked.", .run = run_sound},
    {"animate", TAKES(INTEGER("count", OPTIONAL, 0, 10 * STEPS_PER_SECOND), ID(OPTIONAL), TEXT("name", OPTIONAL)),
     "Moves on the animations and particles of a scene that is being viewed.", .run = run_animate},
    {"break", TAKES(ID(OPTIONAL), TEXT("message", OPTIONAL), TEXT("state", OPTIONAL), FLAG("clear")),
     "Pauses when an object gets a message or enters a state.", .run = run_break},
    {"output", NULL, "Gives what scripts have printed, and the faults, since it was last asked.", .run = run_output},
    {"open", TAKES(TEXT("pack", OPTIONAL), TEXT("scene", OPTIONAL), FLAG("view"), FLAG("paused")),
     "Starts afresh. With -view, shows the scene and runs no script.", .run = run_open},
    {"reload", NULL, "Reads the packs again, and keeps the place of play.", .run = run_reload},
    {"shutdown", NULL, "Ends the player.", .run = run_shutdown},
};
/* clang-format on */

bool request_refuse(Request *request, const char *format, ...) {
    char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof(text), format, values);
    va_end(values);
    buffer_append(&request->problem, text, utf8_valid_prefix(bytes_of_text(text)));
    return false;
}

bool request_refuse_with(Request *request, const DiagnosticList *records) {
    for (size_t index = 0; index < records->count; index++) {
        const Diagnostic *record = &records->items[index];
        if (record->severity != SEVERITY_WARNING && record->place.path != NULL) {
            return request_refuse(request, "%s: %s", record->place.path, record->message);
        }
        if (record->severity != SEVERITY_WARNING) {
            return request_refuse(request, "%s", record->message);
        }
    }
    return request_refuse(request, "the game has failed");
}

bool request_has(const Request *request, const char *name) {
    return request_text(request, name) != NULL;
}

const char *request_text(const Request *request, const char *name) {
    return link_message_option(request->message, name);
}

double request_number(const Request *request, const char *name, double otherwise) {
    const char *text = request_text(request, name);
    double number = 0;
    return text != NULL && number_parse(text, strlen(text), &number) ? number : otherwise;
}

World *request_world(Request *request) {
    World *world = game_world(request->player->game);
    if (world == NULL) {
        request_refuse(request, "there is no scene");
    }
    return world;
}

static bool refuse_unknown(Request *request, const char *what, const Suggester *suggester) {
    request_refuse(request, "unknown %s '%s'", what, suggester->wanted);
    return suggester->best != NULL ? request_refuse(request, "; did you mean '%s'?", suggester->best)
                                   : request_refuse(request, "; see 'help'");
}

static const LinkCommand *find_command(Request *request, const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        if (string_equal_ignoring_case(commands[index].name, name)) {
            return &commands[index];
        }
        suggester_offer(&suggester, commands[index].name);
    }
    refuse_unknown(request, "command", &suggester);
    return NULL;
}

static void describe(Buffer *text, const LinkCommand *command) {
    static const char *const value_words[] = {[PARAMETER_FLAG] = "",
                                              [PARAMETER_TEXT] = " TEXT",
                                              [PARAMETER_INTEGER] = " N",
                                              [PARAMETER_NUMBER] = " NUMBER"};
    buffer_append_text(text, command->name);
    for (const Parameter *parameter = command->parameters; parameter != NULL && parameter->name != NULL;
         parameter++) {
        buffer_format(text, parameter->required ? " -%s%s" : " [-%s%s]", parameter->name,
                      value_words[parameter->kind]);
    }
    buffer_format(text, ": %s", command->help);
}

static bool run_help(Request *request) {
    if (request->message->content != NULL) {
        const LinkCommand *command = find_command(request, request->message->content);
        if (command != NULL) {
            describe(&request->reply, command);
        }
        return command != NULL;
    }
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        buffer_append_text(&request->reply, index > 0 ? " | " : "");
        describe(&request->reply, &commands[index]);
    }
    return true;
}

static bool check_value(Request *request, const Parameter *parameter, const char *value) {
    if (parameter->kind == PARAMETER_TEXT) {
        return true;
    }
    if (parameter->kind == PARAMETER_FLAG) {
        return value[0] == '\0' || request_refuse(request, "-%s takes no value", parameter->name);
    }
    bool is_whole = parameter->kind == PARAMETER_INTEGER;
    double number = request_number(request, parameter->name, NAN);
    return (number >= parameter->minimum && number <= parameter->maximum &&
            (!is_whole || number == floor(number))) ||
           request_refuse(request, "-%s takes a %snumber from %s to %s, not '%s'", parameter->name,
                          is_whole ? "whole " : "", number_format(parameter->minimum).text,
                          number_format(parameter->maximum).text, value);
}

static bool check_option(Request *request, const LinkCommand *command, const LinkOption *option) {
    Suggester suggester = {.wanted = option->name};
    for (const Parameter *parameter = command->parameters; parameter != NULL && parameter->name != NULL;
         parameter++) {
        if (strcmp(parameter->name, option->name) == 0) {
            return check_value(request, parameter, option->value);
        }
        suggester_offer(&suggester, parameter->name);
    }
    return refuse_unknown(request, "option", &suggester);
}

bool request_run(Request *request) {
    const LinkMessage *message = request->message;
    const LinkCommand *command = find_command(request, message->name);
    if (command == NULL) {
        return false;
    }
    for (size_t index = 0; index < message->options.count; index++) {
        if (!check_option(request, command, &message->options.items[index])) {
            return false;
        }
    }
    for (const Parameter *parameter = command->parameters; parameter != NULL && parameter->name != NULL;
         parameter++) {
        if (parameter->required && !request_has(request, parameter->name)) {
            return request_refuse(request, "%s needs -%s", command->name, parameter->name);
        }
    }
    if (message->content != NULL && !command->takes_content) {
        return request_refuse(request, "unexpected '%s'; see 'help %s'", message->content, command->name);
    }
    return command->run(request);
}
