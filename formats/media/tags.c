#include "formats/media/tags.h"

#include <mpg123.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"
#include "formats/media/mp3_decoder.h"

#define ID3V1_BYTES 128
#define ID3V1_EXTENSION_BYTES 227
#define ID3V2_HEADER_BYTES 10
#define APE_HEADER_BYTES 32
#define LYRICS3V1_MOST_BYTES 5120

static Bytes last_bytes(Bytes bytes, size_t count) {
    return count <= bytes.size ? bytes_from(bytes, bytes.size - count) : (Bytes){bytes.data, 0};
}

static size_t id3v2_size(Bytes header) {
    if (!bytes_start_with(header, "ID3") || header.size < ID3V2_HEADER_BYTES) {
        return 0;
    }
    size_t size = 0;
    for (size_t index = 6; index < ID3V2_HEADER_BYTES; index++) {
        size = size << 7 | (header.data[index] & 0x7fU);
    }
    bool has_footer = (header.data[5] & 0x10) != 0;
    return size + ID3V2_HEADER_BYTES + (has_footer ? ID3V2_HEADER_BYTES : 0);
}

/* From its header, or from its footer, which is alike. The size that they state leaves the header out. */
static size_t ape_size(Bytes header) {
    if (!bytes_start_with(header, "APETAGEX") || header.size < APE_HEADER_BYTES) {
        return 0;
    }
    bool has_header = (header.data[23] & 0x80) != 0;
    return cursor_read_u32(&(Cursor){.bytes = bytes_from(header, 12)}) +
           (size_t)(has_header ? APE_HEADER_BYTES : 0);
}

/* Version 2 ends with its size in six digits, but each version is found as well by how it begins. */
static size_t lyrics3_size(Bytes file) {
    int64_t most = LYRICS3V1_MOST_BYTES;
    if (file.size >= 15 && bytes_start_with(last_bytes(file, 9), "LYRICS200")) {
        most = number_parse_integer((const char *)last_bytes(file, 15).data, 6, &most) ? most + 15 : 0;
    } else if (!bytes_start_with(last_bytes(file, 9), "LYRICSEND")) {
        return 0;
    }
    while (most > 0 && !bytes_start_with(last_bytes(file, (size_t)most), "LYRICSBEGIN")) {
        most--;
    }
    return most > 0 ? (size_t)most : 0;
}

/* Few have a footer, so this looks for the header whose size leads to the end. */
static size_t trailing_id3v2_size(Bytes file) {
    for (size_t size = ID3V2_HEADER_BYTES; size < file.size; size++) {
        if (file.data[file.size - size] == 'I' && id3v2_size(last_bytes(file, size)) == size) {
            return size;
        }
    }
    return 0;
}

static size_t trailing_tag_size(Bytes file) {
    size_t size = ape_size(last_bytes(file, APE_HEADER_BYTES)) + lyrics3_size(file);
    if (size > 0) {
        return size;
    }
    if (!bytes_start_with(last_bytes(file, ID3V1_BYTES), "TAG")) {
        return trailing_id3v2_size(file);
    }
    size = ID3V1_BYTES + ID3V1_EXTENSION_BYTES;
    return bytes_start_with(last_bytes(file, size), "TAG+") ? size : ID3V1_BYTES;
}

Bytes tags_strip_trailing(Bytes file) {
    for (size_t size = trailing_tag_size(file); size > 0 && size < file.size;
         size = trailing_tag_size(file)) {
        file.size -= size;
    }
    return file;
}

Bytes tags_strip_leading(Bytes file) {
    for (size_t size = 0; (size = id3v2_size(file) + ape_size(file)) > 0;) {
        while (size < file.size && file.data[size] == 0) {
            size++;
        }
        file = bytes_from(file, size);
    }
    return file;
}

bool tag_begins(Bytes bytes) {
    return bytes_start_with(bytes, "TAG") || bytes_start_with(bytes, "ID3") ||
           bytes_start_with(bytes, "APETAGEX") || bytes_start_with(bytes, "LYRICS");
}

/* Loop points */

/* Copies the text in lower case and without the given characters. Text that is too long becomes empty. */
static void simplify(Bytes text, const char *ignored, char *simple, size_t room) {
    size_t size = 0;
    for (size_t index = 0; index < text.size && size < room; index++) {
        if (strchr(ignored, text.data[index]) == NULL) {
            simple[size++] = char_to_lower((char)text.data[index]);
        }
    }
    simple[size < room ? size : 0] = '\0';
}

/* A whole number counts frames. Anything like 2.5, 0:02.5 or 0:00:02 is a time. */
static bool parse_place(Bytes value, TagPlace *place) {
    char text[40];
    simplify(value, " \t\r\n", text, sizeof text);
    *place = (TagPlace){.is_seconds = strpbrk(text, ":.") != NULL};
    for (const char *rest = text;; rest++) {
        size_t length = strspn(rest, "0123456789.");
        double part = 0;
        if (!number_parse(rest, length, &part)) {
            return false;
        }
        place->value = place->value * 60 + part;
        rest += length;
        if (*rest != ':') {
            return *rest == '\0';
        }
    }
}

/* As in SDL_mixer, the later of an end and a length holds. */
static void read_tag(LoopTags *loop, Bytes name, Bytes value) {
    char key[16];
    simplify(name, " _-", key, sizeof key);
    if (string_equal(key, "loopstart") || string_equal(key, "loopbegin") || string_equal(key, "looppoint")) {
        loop->unreadable |= !parse_place(value, &loop->start);
    } else if (string_equal(key, "loopend") || string_equal(key, "looplength")) {
        loop->unreadable |= !parse_place(value, &loop->end);
        loop->end_is_length = string_equal(key, "looplength");
    }
}

void loop_tags_read_comments(LoopTags *loop, Bytes comments) {
    Cursor cursor = {.bytes = comments};
    cursor_read_bytes(&cursor, cursor_read_u32(&cursor));
    for (uint32_t left = cursor_read_u32(&cursor); left > 0 && !cursor.failed; left--) {
        Bytes comment = cursor_read_bytes(&cursor, cursor_read_u32(&cursor));
        const uint8_t *equals = comment.size > 0 ? memchr(comment.data, '=', comment.size) : NULL;
        if (equals != NULL) {
            size_t length = (size_t)(equals - comment.data);
            read_tag(loop, (Bytes){comment.data, length}, bytes_from(comment, length + 1));
        }
    }
}

static Bytes bytes_of_string(const mpg123_string *string) {
    return bytes_of_text(string->fill > 0 ? string->p : "");
}

bool loop_tags_read_id3(LoopTags *loop, Bytes bytes) {
    size_t size = id3v2_size(bytes);
    if (size == 0 || size > bytes.size) {
        return true;
    }
    mpg123_handle *parser = mp3_decoder_new(NULL);
    bool fed = parser != NULL && mpg123_param(parser, MPG123_ADD_FLAGS, MPG123_QUIET, 0) == MPG123_OK &&
               mpg123_open_feed(parser) == MPG123_OK && mpg123_feed(parser, bytes.data, size) == MPG123_OK;
    mpg123_id3v2 *tag = NULL;
    if (fed) {
        /* It reads the tag on its way to a first frame, which never comes. */
        mpg123_framebyframe_next(parser);
        mpg123_id3(parser, NULL, &tag);
    }
    for (size_t index = 0; tag != NULL && index < tag->extras; index++) {
        read_tag(loop, bytes_of_string(&tag->extra[index].description),
                 bytes_of_string(&tag->extra[index].text));
    }
    mpg123_delete(parser);
    return fed;
}
