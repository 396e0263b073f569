/* The `{name}`s in a text. "{{" and "}}" stand for one brace, and any other brace for itself. */
#ifndef FORMATS_TRANSLATION_PLACEHOLDERS_H
#define FORMATS_TRANSLATION_PLACEHOLDERS_H

#include "base/buffer.h"

typedef struct {
    Bytes text; /* what to show if there is no value */
    Bytes name; /* of a placeholder; otherwise empty */
} TextPiece;

/* Cuts off the next piece. False at the end. */
bool text_next_piece(Bytes *rest, TextPiece *piece);

#endif
