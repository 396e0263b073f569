/* Chooses an image's decoder, words its faults, and turns the picture upright. */
#include "trogc/image/image_file.h"

#include <libexif/exif-data.h>

#include "formats/rules/image.h"
#include "trogc/image/decoders.h"

typedef struct {
    const char *name;
    const char *extension;
    bool (*decode)(Decoding *decoding);
} Format;

/* How to find an upright pixel among the stored ones: swap x and y, then count each from the far end. */
typedef struct {
    bool swaps;
    bool flips_x;
    bool flips_y;
} Turn;

/* NULL leaves the file to the PNG reader, which also names the kinds that nothing reads. */
static const Format *format_of(Bytes file) {
    static const Format jpeg = {"JPEG", "jpg", decode_jpeg};
    static const Format webp = {"WebP", "webp", decode_webp};
    if (bytes_start_with(file, "\xff\xd8\xff")) {
        return &jpeg;
    }
    return bytes_start_with(file, "RIFF") && bytes_start_with(bytes_from(file, 8), "WEBP") ? &webp : NULL;
}

const char *image_file_extension(Bytes file) {
    const Format *format = format_of(file);
    if (format != NULL) {
        return format->extension;
    }
    return bytes_start_with(file, "\x89PNG") ? "png" : NULL;
}

/* Exif data that cannot be read turns nothing, as in other programs. */
static Turn read_turn(Bytes exif) {
    static const Turn turns[9] = {
        [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
        [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
        [8] = {true, true, false}};
    ExifData *data = exif.size > 0 ? exif_data_new_from_data(exif.data, (unsigned)exif.size) : NULL;
    if (data == NULL) {
        return turns[0];
    }
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    bool is_stated = entry != NULL && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort);
    ExifShort orientation = is_stated ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 0;
    exif_data_unref(data);
    return turns[orientation <= 8 ? orientation : 0];
}

static bool changes_anything(Turn turn) {
    return turn.swaps || turn.flips_x || turn.flips_y;
}

static Size turned_size(Size size, Turn turn) {
    return turn.swaps ? (Size){size.height, size.width} : size;
}

static bool turn_upright(Image *image, Turn turn, const Diagnostics *diagnostics) {
    if (!changes_anything(turn)) {
        return true;
    }
    Image upright;
    if (!image_allocate(&upright, turned_size((Size){image->width, image->height}, turn), diagnostics)) {
        return false;
    }
    Colour *pixel = upright.pixels;
    for (int32_t y = 0; y < upright.height; y++) {
        for (int32_t x = 0; x < upright.width; x++) {
            int32_t column = turn.swaps ? y : x;
            int32_t row = turn.swaps ? x : y;
            column = turn.flips_x ? image->width - 1 - column : column;
            row = turn.flips_y ? image->height - 1 - row : row;
            *pixel++ = image->pixels[(size_t)row * image->width + column];
        }
    }
    image_free(image);
    *image = upright;
    return true;
}

static bool decode(const Format *format, Decoding *decoding, const char *path,
                   const Diagnostics *diagnostics) {
    if (format->decode(decoding)) {
        return true;
    }
    if (decoding->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    Report report = {
        .rule = &rule_bad_image, .path = path, .hint = "export it again, or restore it from version control"};
    return diagnose_report(diagnostics, &report, "this %s image cannot be read: %s", format->name,
                           decoding->fault);
}

static bool read_header(const Format *format, Decoding *decoding, const char *path, Turn *turn,
                        const Diagnostics *diagnostics) {
    bool read = decode(format, decoding, path, diagnostics) && buffer_check(&decoding->exif, diagnostics);
    *turn = read_turn(buffer_bytes(&decoding->exif));
    buffer_free(&decoding->exif);
    Size size = turned_size(decoding->size, *turn);
    return read && image_check_size((uint32_t)size.width, (uint32_t)size.height, path, diagnostics);
}

bool image_file_measure(Bytes file, const char *path, Size *size, const Diagnostics *diagnostics) {
    const Format *format = format_of(file);
    if (format == NULL) {
        return image_measure_png(file, path, size, diagnostics);
    }
    Decoding decoding = {.file = file};
    Turn turn;
    bool measured = read_header(format, &decoding, path, &turn, diagnostics);
    *size = turned_size(decoding.size, turn);
    return measured;
}

bool image_file_is_turned(Bytes file) {
    const Format *format = format_of(file);
    Diagnostics quiet = {.sink = &(DiagnosticSink){0}, .code = CODE_A1};
    Turn turn;
    return format != NULL && read_header(format, &(Decoding){.file = file}, "", &turn, &quiet) &&
           changes_anything(turn);
}

static bool read_image(Bytes file, const char *path, bool upright, Image *image,
                       const Diagnostics *diagnostics) {
    const Format *format = format_of(file);
    if (format == NULL) {
        return image_read_png(file, path, image, diagnostics);
    }
    *image = (Image){0};
    Decoding decoding = {.file = file};
    Turn turn;
    if (!read_header(format, &decoding, path, &turn, diagnostics) ||
        !image_allocate(image, decoding.size, diagnostics)) {
        return false;
    }
    decoding.pixels = image->pixels;
    if (!decode(format, &decoding, path, diagnostics) ||
        (upright && !turn_upright(image, turn, diagnostics))) {
        image_free(image);
        return false;
    }
    if (decoding.fault[0] != '\0') {
        diagnose_file(diagnostics, &rule_irregular_image, path, "this %s image has all its pixels, but %s",
                      format->name, decoding.fault);
    }
    return true;
}

bool image_file_read(Bytes file, const char *path, Image *image, const Diagnostics *diagnostics) {
    return read_image(file, path, true, image, diagnostics);
}

bool image_file_read_as_stored(Bytes file, const char *path, Image *image, const Diagnostics *diagnostics) {
    return read_image(file, path, false, image, diagnostics);
}
