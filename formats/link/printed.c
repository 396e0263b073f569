/* What a game prints, on its way to a terminal. */
#include "formats/link/printed.h"

#include "base/strings.h"

void printed_write(FILE *stream, Bytes text, bool harmless) {
    size_t start = 0;
    for (size_t position = 0; harmless && position < text.size;) {
        size_t before = position;
        int32_t character = utf8_next(text, &position);
        if ((character < ' ' && character != '\n' && character != '\t') ||
            (character >= 0x7f && character < 0xa0)) {
            fwrite(text.data + start, 1, before - start, stream);
            fprintf(stream, "\\x%02x", text.data[position - 1]);
            start = position;
        }
    }
    if (start < text.size) {
        fwrite(text.data + start, 1, text.size - start, stream);
    }
}
