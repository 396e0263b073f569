#include "trogc/lsp/channel.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/platform/os.h"
#include "base/platform/threads.h"
#include "base/strings.h"

enum {
    LONGEST_HEADER = 1024,
    BATCH_BYTES = 65536
};

struct Channel {
    FILE *input;
    FILE *output;
    Thread reader;
    const char *fault;
    Mutex mutex; /* guards all below */
    Condition changed;
    json_t *next; /* the message that was read ahead */
    bool has_ended;
};

/* Gives the length of the body, or -1. */
static int64_t read_headers(Channel *channel) {
    int64_t length = -1;
    char line[LONGEST_HEADER];
    while (fgets(line, sizeof line, channel->input)) {
        line[strcspn(line, "\r\n")] = '\0';
        char *value = strchr(line, ':');
        if (!value) {
            bool is_sound = line[0] == '\0' && length >= 0;
            channel->fault = is_sound ? NULL : "a message does not start with a Content-Length header";
            return is_sound ? length : -1;
        }
        *value++ = '\0';
        value += strspn(value, " \t");
        if (string_equal_ignoring_case(line, "Content-Length") &&
            (!number_parse_integer(value, strcspn(value, " \t"), &length) || length < 0 ||
             length > (int64_t)TROG_MAX_TEXT_BYTES)) {
            channel->fault = "a message's Content-Length is no number, or is past the limit on a source file";
            return -1;
        }
    }
    return -1;
}

static json_t *read_message(Channel *channel) {
    int64_t length = read_headers(channel);
    Buffer body = {0};
    while (length >= 0 && body.size < (size_t)length && !channel->fault) {
        size_t batch = (size_t)length - body.size < BATCH_BYTES ? (size_t)length - body.size : BATCH_BYTES;
        uint8_t *room = buffer_extend(&body, batch);
        if (!room || fread(room, 1, batch, channel->input) < batch) {
            channel->fault = room ? "the input ends within a message" : "out of memory";
        }
    }
    json_t *message = NULL;
    if (length >= 0 && !channel->fault) {
        message = json_loadb(buffer_text(&body), body.size, JSON_ALLOW_NUL, NULL);
        message = message ? message : json_null();
    }
    buffer_free(&body);
    return message;
}

static void read_messages(void *context) {
    Channel *channel = context;
    for (bool is_last = false; !is_last;) {
        json_t *message = read_message(channel);
        is_last = !message || string_equal(json_string_value(json_object_get(message, "method")), "exit");
        mutex_lock(&channel->mutex);
        while (channel->next) {
            condition_wait(&channel->changed, &channel->mutex);
        }
        channel->next = message;
        channel->has_ended = is_last;
        condition_wake_all(&channel->changed);
        mutex_unlock(&channel->mutex);
    }
}

static void destroy(Channel *channel) {
    condition_destroy(&channel->changed);
    mutex_destroy(&channel->mutex);
    memory_free(channel);
}

Channel *channel_open(FILE *input, FILE *output, const Diagnostics *diagnostics) {
    Channel *channel = memory_allocate_zeroed(1, sizeof *channel);
    if (!channel) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    channel->input = input;
    channel->output = output;
    mutex_init(&channel->mutex);
    condition_init(&channel->changed);
    /* Jansson seeds its tables at the first use, which two threads must not race for. */
    json_object_seed(0);
    int error = thread_start(&channel->reader, read_messages, channel);
    if (error) {
        diagnose_system(diagnostics, "start a thread to read", "stdin", error);
        destroy(channel);
        return NULL;
    }
    return channel;
}

const char *channel_close(Channel *channel) {
    thread_join(&channel->reader);
    const char *fault = channel->fault;
    destroy(channel);
    return fault;
}

ChannelStatus channel_receive(Channel *channel, int64_t patience_ns, json_t **message) {
    int64_t deadline_ns = os_monotonic_ns() + patience_ns;
    mutex_lock(&channel->mutex);
    for (bool in_time = true; in_time && !channel->next && !channel->has_ended;) {
        in_time = condition_wait_until(&channel->changed, &channel->mutex, deadline_ns);
    }
    *message = channel->next;
    channel->next = NULL;
    ChannelStatus status = *message ? CHANNEL_MESSAGE : (channel->has_ended ? CHANNEL_ENDED : CHANNEL_QUIET);
    condition_wake_all(&channel->changed);
    mutex_unlock(&channel->mutex);
    return status;
}

static int append_text(const char *text, size_t size, void *buffer) {
    buffer_append(buffer, text, size);
    return 0;
}

void channel_send(Channel *channel, json_t *message) {
    Buffer text = {0};
    if (json_object_set_new(message, "jsonrpc", json_string("2.0")) == 0 &&
        json_dump_callback(message, append_text, &text, JSON_COMPACT) == 0 && !text.failed) {
        /* A client that has gone closes the input too, which ends the channel. */
        fprintf(channel->output, "Content-Length: %zu\r\n\r\n", text.size);
        fwrite(text.data, 1, text.size, channel->output);
        fflush(channel->output);
    }
    buffer_free(&text);
    json_decref(message);
}

void channel_notify(Channel *channel, const char *method, json_t *parameters) {
    channel_send(channel, json_pack("{ssso}", "method", method, "params", parameters));
}
