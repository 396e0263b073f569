/* The messages between tools and a running game, in their text and XML forms. docs/reference/link.md gives
 * the syntax.
 */
#ifndef FORMATS_LINK_MESSAGE_H
#define FORMATS_LINK_MESSAGE_H

#include "base/arena.h"
#include "base/buffer.h"

#define LINK_MAX_MESSAGE_BYTES 65536
#define LINK_TOKEN_VARIABLE "TROG_TOKEN"
/* The player's first line of output is this and its port. */
#define LINK_ANNOUNCEMENT "listening on 127.0.0.1:"

typedef struct {
    const char *name;
    const char *value; /* "" for a flag */
} LinkOption;

typedef struct {
    const char *name;
    LIST_OF(LinkOption) options;
    const char *content; /* NULL: none */
} LinkMessage;

/* Reads a line in either form. Gives NULL, or what is wrong with it. */
const char *link_message_parse(Arena *arena, Bytes line, LinkMessage *message);
/* Neither adds a line end. */
void link_message_write_text(Buffer *line, const LinkMessage *message);
void link_message_write_xml(Buffer *line, const LinkMessage *message);
const char *link_message_option(const LinkMessage *message, const char *name); /* NULL if not given */

void link_reply_write(Buffer *line, bool ok, Bytes content);
/* Appends the reply's content. False if the line is not a reply. */
bool link_reply_parse(Bytes line, bool *ok, Buffer *content);

#endif
