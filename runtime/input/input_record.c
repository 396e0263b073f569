/* Writing input files. It records what each step sees, whichever key, pad or tool caused it. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "runtime/input/input_private.h"
#include "runtime/input/input_script.h"

static void write_word(Buffer *text, const char *word) {
    bool quoted = word[0] == '\0' || strpbrk(word, " \t#\"\xc2") != NULL;
    buffer_append_repeated(text, '"', quoted);
    for (; *word != '\0'; word++) {
        buffer_append_repeated(text, *word, *word == '"' ? 2 : 1);
    }
    buffer_append_repeated(text, '"', quoted);
}

static void write_name(Buffer *text, const char *name) {
    write_word(text, name);
    buffer_append_char(text, '\n');
}

void input_record_start(Buffer *text, const InputStart *start) {
    buffer_format(text, "seed %" PRId64 "\n", start->seed);
    if (start->language != NULL) {
        buffer_format(text, "language %s\n", start->language);
    }
    if (start->level > 1) {
        buffer_format(text, "level %" PRId64 "\n", start->level);
    }
    if (start->slot != NULL || start->scene != NULL) {
        buffer_append_text(text, start->slot != NULL ? "load " : "scene ");
        write_name(text, start->slot != NULL ? start->slot : start->scene);
    }
}

static void begin_line(Buffer *text, int64_t frame, const char *keyword) {
    if (frame != INPUT_BEFORE_START) {
        buffer_format(text, "%" PRId64 " ", frame);
    }
    buffer_append_text(text, keyword);
}

static void write_action(Buffer *text, int64_t frame, const char *name, int player, ActionState state) {
    bool has_value = state.value != state.down;
    bool has_sign = !has_value || state.down != input_value_is_down(state.value) || strchr("+-", name[0]);
    begin_line(text, frame, !has_sign ? "" : state.down ? "+" : "-");
    write_word(text, name);
    /* With a player after it, no name can be taken for a shorter one. */
    if (player > 1 || strpbrk(name, "@=") != NULL) {
        buffer_format(text, "@%d", player);
    }
    if (has_value) {
        buffer_format(text, "=%s", number_format(state.value).text);
    }
    buffer_append_char(text, '\n');
}

/* Between two steps an action may go down and up again, or up and down. Three changes say all that can be
 * seen. */
static void record_action(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input,
                          int action, int player) {
    ActionState *said = &recorder->actions.items[action * TROG_MAX_PLAYERS + player - 1];
    ActionState now = input_state(input, action, player);
    while (now.pressed || now.released || said->down != now.down || said->value != now.value) {
        said->down ^= now.pressed || now.released || said->down != now.down;
        now.pressed &= !said->down;
        now.released &= said->down;
        bool is_last = !now.pressed && !now.released && said->down == now.down;
        said->value = is_last ? now.value : said->down;
        write_action(text, frame, input_action_name(input, action), player, *said);
        /* As input_script_apply does. */
        if (player > recorder->player_count && player > input->keyed_players) {
            recorder->player_count = player;
        }
    }
}

static void record_pointer(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input) {
    bool down = false;
    Vector pointer = input_pointer(input, &down);
    if (pointer.x == recorder->pointer.x && pointer.y == recorder->pointer.y &&
        down == recorder->pointer_down) {
        return;
    }
    buffer_format(text, "%" PRId64 " pointer %s %s", frame, number_format(pointer.x).text,
                  number_format(pointer.y).text);
    if (down != recorder->pointer_down) {
        buffer_append_text(text, down ? " down" : " up");
    }
    buffer_append_char(text, '\n');
    recorder->pointer = pointer;
    recorder->pointer_down = down;
}

static void record_happenings(Buffer *text, int64_t frame, const Input *input) {
    if (input_wheel(input) != 0) {
        buffer_format(text, "%" PRId64 " wheel %d\n", frame, input_wheel(input));
    }
    if (input_text(input)[0] != '\0') {
        begin_line(text, frame, "text ");
        write_name(text, input_text(input));
    }
    if (input_last_key(input) >= 0) {
        begin_line(text, frame, "last_key ");
        write_name(text, input_name((size_t)input_last_key(input)));
    }
}

static void record_devices(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input) {
    if (input->devices.player_count != (recorder->player_count > 1 ? recorder->player_count : 1)) {
        recorder->player_count = input->devices.player_count;
        begin_line(text, frame, "players ");
        buffer_format(text, "%d\n", recorder->player_count);
    }
    /* Scripts change it too, and will again when this is replayed. */
    if (input->step.fullscreen_set) {
        begin_line(text, frame, input_is_fullscreen(input) ? "fullscreen on\n" : "fullscreen off\n");
    }
    for (int key = 0; key < INPUT_COUNT; key++) {
        char *said = recorder->labels[key];
        if (!string_equal(said[0] != '\0' ? said : input_name((size_t)key), input_label(input, key))) {
            memcpy(said, input->devices.labels[key], INPUT_LABEL_SIZE);
            begin_line(text, frame, "label ");
            write_word(text, input_name((size_t)key));
            buffer_append_char(text, ' ');
            write_name(text, input_label(input, key));
        }
    }
}

void input_record_step(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input) {
    size_t count = input_action_count(input);
    while (!text->failed && recorder->actions.count < count * TROG_MAX_PLAYERS) {
        text->failed = !ARRAY_PUSH(&recorder->actions, (ActionState){0});
    }
    if (frame != INPUT_BEFORE_START && !text->failed) {
        for (size_t action = 0; action < count; action++) {
            for (int player = 1; player <= TROG_MAX_PLAYERS; player++) {
                record_action(recorder, text, frame, input, (int)action, player);
            }
        }
        record_pointer(recorder, text, frame, input);
        record_happenings(text, frame, input);
    }
    record_devices(recorder, text, frame, input);
}

void input_record_end(Buffer *text, int64_t frame) {
    buffer_format(text, "%" PRId64 " end\n", frame);
}

void input_recorder_free(InputRecorder *recorder) {
    ARRAY_FREE(&recorder->actions);
}
