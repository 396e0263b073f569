/* JSON-RPC messages over a pair of streams, each after a Content-Length header. A thread reads ahead, so the
 * server can tell whether the client has more to say before it starts on something long. */
#ifndef TROGC_LSP_CHANNEL_H
#define TROGC_LSP_CHANNEL_H

#include <jansson.h>
#include <stdio.h>

#include "base/diagnostics.h"

typedef struct Channel Channel;

typedef enum {
    CHANNEL_MESSAGE,
    CHANNEL_QUIET, /* nothing came in time */
    CHANNEL_ENDED  /* after `exit`, the end of the input, or a header that makes no sense */
} ChannelStatus;

Channel *channel_open(FILE *input, FILE *output, const Diagnostics *diagnostics);
/* Call it only once the channel has ended. Gives what was wrong with the input, or NULL. */
const char *channel_close(Channel *channel);

/* The caller owns the message, which is JSON's null if its text was not JSON. */
ChannelStatus channel_receive(Channel *channel, int64_t patience_ns, json_t **message);
/* Takes the message, and accepts NULL. */
void channel_send(Channel *channel, json_t *message);
void channel_notify(Channel *channel, const char *method, json_t *parameters);

#endif
