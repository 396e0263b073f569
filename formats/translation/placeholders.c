#include "formats/translation/placeholders.h"

#include "base/strings.h"

/* Letters of any script count, so that a placeholder which has been translated is still seen to be one. */
static bool is_of_name(uint8_t byte) {
    return char_is_letter((char)byte) || char_is_digit((char)byte) || byte == '_' || byte > INT8_MAX;
}

static size_t name_length(Bytes text) {
    size_t end = 1;
    while (text.data[0] == '{' && end < text.size && is_of_name(text.data[end])) {
        end++;
    }
    return end < text.size && text.data[end] == '}' ? end - 1 : 0;
}

bool text_next_piece(Bytes *rest, TextPiece *piece) {
    if (rest->size == 0) {
        return false;
    }
    bool is_doubled = bytes_start_with(*rest, "{{") || bytes_start_with(*rest, "}}");
    *piece = (TextPiece){{rest->data, 1}, {rest->data + 1, name_length(*rest)}};
    if (piece->name.size > 0) {
        piece->text.size = piece->name.size + 2;
    } else if (!is_doubled) {
        while (piece->text.size < rest->size && rest->data[piece->text.size] != '{' &&
               rest->data[piece->text.size] != '}') {
            piece->text.size++;
        }
    }
    *rest = bytes_from(*rest, piece->text.size + is_doubled);
    return true;
}
