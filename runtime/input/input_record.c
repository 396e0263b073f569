/* Writing input files. It records what each step sees, whichever key, pad or tool caused it. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "runtime/input/input_script.h"

static void write_name(Buffer *text, const char *name) {
    bool quoted = name[0] == '\0' || strpbrk(name, " \t#\"\xc2") != NULL;
    buffer_append_repeated(text, '"', quoted);
    for (; *name != '\0'; name++) {
        buffer_append_repeated(text, *name, *name == '"' ? 2 : 1);
    }
    buffer_append_repeated(text, '"', quoted);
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

/* Between two steps an action may go down and up again, or up and down. Three changes say all that can be
 * seen. */
static void record_action(Buffer *text, int64_t frame, const Input *input, int action, uint8_t *held) {
    bool owes_press = input_pressed(input, action);
    bool owes_release = input_released(input, action);
    while (owes_press || owes_release || *held != input_down(input, action)) {
        *held = !*held;
        owes_press = owes_press && !*held;
        owes_release = owes_release && *held;
        buffer_format(text, "%" PRId64 " %c", frame, *held ? '+' : '-');
        write_name(text, input_action_name(input, action));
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

void input_record_step(InputRecorder *recorder, Buffer *text, int64_t frame, const Input *input) {
    size_t count = input_action_count(input);
    if (recorder->held.size < count) {
        buffer_append_repeated(&recorder->held, 0, count - recorder->held.size);
    }
    if (recorder->held.failed) {
        text->failed = true;
        return;
    }
    for (size_t action = 0; action < count; action++) {
        record_action(text, frame, input, (int)action, &recorder->held.data[action]);
    }
    record_pointer(recorder, text, frame, input);
}

void input_record_end(Buffer *text, int64_t frame) {
    buffer_format(text, "%" PRId64 " end\n", frame);
}

void input_recorder_free(InputRecorder *recorder) {
    buffer_free(&recorder->held);
}
