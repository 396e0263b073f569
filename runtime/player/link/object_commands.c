/* The link's commands that look at and change objects. */
#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "runtime/player/link/commands.h"

static Game *game_of(const Request *request) {
    return request->player->game;
}

static Game *game_to_change(const Request *request) {
    request->player->stale = true;
    return request->player->game;
}

static int64_t id_of(const Request *request) {
    return (int64_t)request_number(request, "id", 0);
}

bool run_states(Request *request) {
    return game_list_states(game_of(request), &request->reply);
}

bool run_objects(Request *request) {
    return game_list_objects(game_of(request), &request->reply, &request->problem);
}

bool run_inspect(Request *request) {
    if (!request_has(request, "id")) {
        return game_read_vars(game_of(request), &request->reply, &request->problem);
    }
    return game_read_object(game_of(request), id_of(request), &request->reply, &request->problem);
}

/* A JSON string cannot hold a line end, so any that is there is layout, as is the indent after it. */
bool run_dump(Request *request) {
    Buffer *json = &request->reply;
    bool written = game_dump_state(game_of(request), json);
    size_t kept = 0;
    bool is_layout = false;
    for (size_t index = 0; index < json->size; index++) {
        is_layout = json->data[index] == '\n' || (is_layout && json->data[index] == ' ');
        if (!is_layout) {
            json->data[kept++] = json->data[index];
        }
    }
    json->size = kept;
    return written;
}

/* NULL stands for nil. */
static const Value *read_value(const Request *request, Value *value) {
    const char *text = request_text(request, "value");
    bool is_text = request_has(request, "string");
    if (!is_text && string_equal(text, "nil")) {
        return NULL;
    }
    if (!is_text && (string_equal(text, "true") || string_equal(text, "false"))) {
        *value = (Value){.kind = VALUE_BOOLEAN, .boolean = text[0] == 't'};
    } else if (!is_text && number_parse_integer(text, strlen(text), &value->integer)) {
        value->kind = VALUE_INTEGER;
    } else if (!is_text && number_parse(text, strlen(text), &value->number)) {
        value->kind = VALUE_NUMBER;
    } else {
        *value = (Value){.kind = VALUE_STRING, .string = text};
    }
    return value;
}

bool run_set(Request *request) {
    Value value;
    if (!request_has(request, "id")) {
        return game_set_var(game_to_change(request), request_text(request, "field"),
                            read_value(request, &value), &request->problem);
    }
    return game_set_field(game_to_change(request), id_of(request), request_text(request, "field"),
                          read_value(request, &value), &request->problem);
}

bool run_spawn(Request *request) {
    Vector position = {request_number(request, "x", 0), request_number(request, "y", 0)};
    int64_t id = 0;
    bool spawned = game_spawn(game_to_change(request), request_text(request, "type"), position,
                              (int)request_number(request, "layer", 0), &id, &request->problem);
    json_put_integer(request->json, id);
    return spawned;
}

bool run_remove(Request *request) {
    return game_remove(game_to_change(request), id_of(request), &request->problem);
}

bool run_add(Request *request) {
    return game_add_component(game_to_change(request), id_of(request), request_text(request, "component"),
                              &request->problem);
}

bool run_drop(Request *request) {
    return game_drop_component(game_to_change(request), id_of(request), request_text(request, "component"),
                               request_text(request, "name"), &request->problem);
}

bool run_camera(Request *request) {
    const World *world = request_world(request);
    if (world == NULL) {
        return false;
    }
    Camera camera = {request_number(request, "x", world->camera.x),
                     request_number(request, "y", world->camera.y),
                     request_number(request, "zoom", world->camera.zoom)};
    if (request->message->options.count > 0 &&
        !game_move_camera(game_to_change(request), camera, &request->problem)) {
        return false;
    }
    JsonWriter *json = request->json;
    json_begin_object(json);
    json_put_number(json_key(json, "x"), world->camera.x + 0.0); /* never -0 */
    json_put_number(json_key(json, "y"), world->camera.y + 0.0);
    json_put_number(json_key(json, "zoom"), world->camera.zoom);
    json_end_object(json);
    return true;
}
