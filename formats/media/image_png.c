/* Reading and writing PNG files through libpng, whose jumps go no further than this file. */
#include "formats/media/image.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/media/file_kind.h"
#include "formats/rules/image.h"

#define SIGNATURE_BYTES 8

typedef struct {
    png_structp png;
    png_infop info;
    Cursor input;
    Buffer *output;
    bool out_of_memory;
    const char *oddity; /* a fault that leaves the pixels whole */
    char fault[160];
    char last_warning[100]; /* libpng gives the cause of a bad header as a warning before the error */
} Codec;

static void on_error(png_structp png, png_const_charp message) {
    Codec *codec = png_get_error_ptr(png);
    bool explained = strstr(message, "IHDR data") != NULL && codec->last_warning[0] != '\0';
    (void)snprintf(codec->fault, sizeof(codec->fault), "%s", explained ? codec->last_warning : message);
    png_longjmp(png, 1);
}

/* libpng drops a lesser chunk that fails its checksum. That must not be the transparency, even under a
 * garbled name, so only these are let go. */
static bool is_about_a_remark(const char *message) {
    static const char *const remarks[] = {"tEXt", "zTXt", "iTXt", "tIME", "pHYs", "iCCP",
                                          "sRGB", "gAMA", "cHRM", "sBIT", "bKGD", "eXIf"};
    for (size_t index = 0; index < COUNT_OF(remarks); index++) {
        if (string_starts_with(message, remarks[index])) {
            return true;
        }
    }
    return false;
}

static void on_warning(png_structp png, png_const_charp message) {
    Codec *codec = png_get_error_ptr(png);
    if (strstr(message, "CRC error") != NULL) {
        if (!is_about_a_remark(message)) {
            on_error(png, message);
        }
        codec->oddity = "a chunk beside them fails its checksum";
    }
    if (codec->last_warning[0] == '\0') {
        (void)snprintf(codec->last_warning, sizeof(codec->last_warning), "%s", message);
    }
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    void *block = memory_allocate(size);
    if (block == NULL) {
        Codec *codec = png_get_mem_ptr(png);
        codec->out_of_memory = true;
    }
    return block;
}

static void on_free(png_structp png, png_voidp block) {
    (void)png;
    memory_free(block);
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    Codec *codec = png_get_io_ptr(png);
    if (size > cursor_left(&codec->input)) {
        png_error(png, "the file is cut short");
    }
    memcpy(bytes, cursor_read_bytes(&codec->input, size).data, size);
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
    Codec *codec = png_get_io_ptr(png);
    buffer_append(codec->output, bytes, size);
}

static void on_flush(png_structp png) {
    (void)png;
}

static bool check_signature(Bytes file, const char *path, const Diagnostics *diagnostics) {
    if (file.size >= SIGNATURE_BYTES && png_sig_cmp(file.data, 0, SIGNATURE_BYTES) == 0) {
        return true;
    }
    const char *kind = file_kind_of(file);
    if (kind == NULL && file.size >= 4 && memcmp(file.data + 1, "PNG", 3) == 0) {
        Report report = {.rule = &rule_bad_png,
                         .path = path,
                         .hint = "this happens when a file is copied as text; mark *.png as binary in "
                                 ".gitattributes and export it again"};
        return diagnose_report(diagnostics, &report, "this PNG image is damaged: its signature is altered");
    }
    Report report = {.rule = &rule_not_png, .path = path, .hint = "export the picture as PNG"};
    if (kind == NULL) {
        return diagnose_report(diagnostics, &report, "this file is not a PNG, JPEG or WebP image");
    }
    return diagnose_report(diagnostics, &report, "this file is %s, not a PNG, JPEG or WebP image", kind);
}

static bool read_header(Codec *codec) {
    if (setjmp(png_jmpbuf(codec->png))) {
        return false;
    }
    png_set_read_fn(codec->png, codec, on_read);
    png_set_user_limits(codec->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text, colour profiles and the like do not change the samples, so they are passed over unread. */
    png_set_keep_unknown_chunks(codec->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    /* Some encoders state a smaller window than they use. */
    png_set_option(codec->png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_read_info(codec->png, codec->info);
    return true;
}

/* Returns how many colours the file has. */
static int copy_palette(const Codec *codec, Colour palette[PNG_MAX_PALETTE_LENGTH]) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(codec->png, codec->info, &colours, &colour_count);
    png_get_tRNS(codec->png, codec->info, &alphas, &alpha_count, NULL);
    for (int index = 0; index < PNG_MAX_PALETTE_LENGTH; index++) {
        png_color colour = index < colour_count ? colours[index] : (png_color){0};
        palette[index] =
            (Colour){colour.red, colour.green, colour.blue, index < alpha_count ? alphas[index] : 255};
    }
    return colour_count;
}

/* Each row starts with its indices, a byte each. Left to libpng, one past the palette would become black. */
static void expand_palette(const Codec *codec, Image *image) {
    Colour palette[PNG_MAX_PALETTE_LENGTH];
    int colour_count = copy_palette(codec, palette);
    for (int32_t row = 0; row < image->height; row++) {
        Colour *pixels = image->pixels + (size_t)row * image->width;
        for (int32_t column = image->width - 1; column >= 0; column--) {
            uint8_t index = ((const uint8_t *)pixels)[column];
            if (index >= colour_count) {
                png_error(codec->png, "a pixel's colour is past the end of its palette");
            }
            pixels[column] = palette[index];
        }
    }
}

static bool read_pixels(Codec *codec, Image *image) {
    if (setjmp(png_jmpbuf(codec->png))) {
        return false;
    }
    bool has_palette = png_get_color_type(codec->png, codec->info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_packing(codec->png);
        png_set_check_for_invalid_index(codec->png, 0); /* expand_palette does */
    } else {
        png_set_expand(codec->png);
        png_set_scale_16(codec->png);
        png_set_gray_to_rgb(codec->png);
        png_set_add_alpha(codec->png, 0xff, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(codec->png);
    png_read_update_info(codec->png, codec->info);
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t row = 0; row < image->height; row++) {
            png_read_row(codec->png, (png_bytep)(image->pixels + (size_t)row * image->width), NULL);
        }
    }
    if (has_palette) {
        expand_palette(codec, image);
    }
    return true;
}

/* With the last row, libpng has checked the last of the pixels' chunks. */
static void read_end(Codec *codec) {
    if (setjmp(png_jmpbuf(codec->png))) {
        codec->oddity = "what follows them is damaged or missing";
        return;
    }
    png_read_end(codec->png, codec->info);
}

static bool diagnose_fault(const Codec *codec, const char *path, const Diagnostics *diagnostics) {
    if (codec->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    Report report = {
        .rule = &rule_bad_png, .path = path, .hint = "export it again, or restore it from version control"};
    return diagnose_report(diagnostics, &report, "this PNG image is damaged: %s", codec->fault);
}

/* The caller destroys the codec whatever the result. */
static bool open_png(Codec *codec, const char *path, Size *size, const Diagnostics *diagnostics) {
    if (!check_signature(codec->input.bytes, path, diagnostics)) {
        return false;
    }
    codec->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, codec, on_error, on_warning, codec,
                                          on_allocate, on_free);
    codec->info = png_create_info_struct(codec->png);
    if (codec->info == NULL) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (!read_header(codec) || codec->out_of_memory) {
        return diagnose_fault(codec, path, diagnostics);
    }
    uint32_t width = png_get_image_width(codec->png, codec->info);
    uint32_t height = png_get_image_height(codec->png, codec->info);
    if (!image_check_size(width, height, path, diagnostics)) {
        return false;
    }
    *size = (Size){(int32_t)width, (int32_t)height};
    return true;
}

bool image_measure_png(Bytes png, const char *path, Size *size, const Diagnostics *diagnostics) {
    Codec codec = {.input = {.bytes = png}};
    bool measured = open_png(&codec, path, size, diagnostics);
    png_destroy_read_struct(&codec.png, &codec.info, NULL);
    return measured;
}

bool image_read_png(Bytes png, const char *path, Image *image, const Diagnostics *diagnostics) {
    *image = (Image){0};
    Codec codec = {.input = {.bytes = png}};
    Size size = {0};
    bool read = open_png(&codec, path, &size, diagnostics) && image_allocate(image, size, diagnostics);
    bool is_whole = read && read_pixels(&codec, image);
    if (is_whole) {
        read_end(&codec);
    }
    if (read && (!is_whole || codec.out_of_memory)) {
        read = diagnose_fault(&codec, path, diagnostics);
        image_free(image);
    } else if (read && codec.oddity != NULL) {
        diagnose_file(diagnostics, &rule_irregular_image, path, "this PNG image has all its pixels, but %s",
                      codec.oddity);
    }
    png_destroy_read_struct(&codec.png, &codec.info, NULL);
    return read;
}

static bool write_pixels(Codec *codec, const Image *image, int level) {
    if (setjmp(png_jmpbuf(codec->png))) {
        return false;
    }
    png_set_write_fn(codec->png, codec, on_write, on_flush);
    png_set_IHDR(codec->png, codec->info, (uint32_t)image->width, (uint32_t)image->height, 8,
                 PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    /* Tiles and pixel art repeat exactly, and filters only hide that from deflate. */
    png_set_filter(codec->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(codec->png, level);
    png_write_info(codec->png, codec->info);
    for (int32_t row = 0; row < image->height; row++) {
        png_write_row(codec->png, (png_const_bytep)(image->pixels + (size_t)row * image->width));
    }
    png_write_end(codec->png, codec->info);
    return true;
}

static bool write_png(Buffer *png, const Image *image, int level, const Diagnostics *diagnostics) {
    Codec codec = {.output = png};
    codec.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &codec, on_error, on_warning, &codec,
                                          on_allocate, on_free);
    codec.info = png_create_info_struct(codec.png);
    bool written = codec.info != NULL && write_pixels(&codec, image, level) && !codec.out_of_memory;
    png_destroy_write_struct(&codec.png, &codec.info);
    /* With a valid size and output in memory, nothing else can fail. */
    return written ? buffer_check(png, diagnostics) : diagnose_out_of_memory(diagnostics);
}

bool image_write_png(Buffer *png, const Image *image, const Diagnostics *diagnostics) {
    return write_png(png, image, 4, diagnostics);
}

bool image_write_png_quickly(Buffer *png, const Image *image, const Diagnostics *diagnostics) {
    return write_png(png, image, 1, diagnostics);
}
