/* JPEG files through libjpeg-turbo, whose jumps go no further than this file. The library fills in what it
 * cannot decode and only warns, so its warnings have to be sorted into harmless ones and damage. */
#include <assert.h>
#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h, and jerror.h what jpeglib.h defines. */
#include <jpeglib.h>

#include <jerror.h>

#include "trogc/image/decoders.h"

/* Encoders write about ten. Each takes a pass over the picture, however few bytes it has. */
#define MOST_SCANS 200
#define EXIF_MARKER (JPEG_APP0 + 1)

static_assert(sizeof((Decoding){0}.fault) >= JMSG_LENGTH_MAX, "the library writes its messages there");

static const char CUT_SHORT[] = "the file is cut short";

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Decoding *decoding;
    bool passed_the_end;
} Decoder;

static void note(Decoder *decoder, const char *fault) {
    (void)snprintf(decoder->decoding->fault, sizeof decoder->decoding->fault, "%s", fault);
}

static _Noreturn void refuse(Decoder *decoder, const char *fault) {
    note(decoder, fault);
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    Decoder *decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    decoder->decoding->out_of_memory = jpeg->err->msg_code == JERR_OUT_OF_MEMORY;
    refuse(decoder, decoder->passed_the_end ? CUT_SHORT : message);
}

static void on_message(j_common_ptr jpeg, int trace_level) {
    Decoder *decoder = jpeg->client_data;
    if (trace_level >= 0) {
        return;
    }
    switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:
        decoder->passed_the_end = true;
        note(decoder, "its end mark is missing");
        break;
    case JWRN_EXTRANEOUS_DATA:
        if (decoder->jpeg.input_scan_number > 0) {
            note(decoder, "stray bytes follow them, so check that it looks right");
        }
        break;
    case JWRN_ADOBE_XFORM:
    case JWRN_JFIF_MAJOR:
    case JWRN_NOT_SEQUENTIAL:
        break; /* odd values in a header, for which the usual ones are taken */
    default:
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    Decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number > MOST_SCANS) {
        refuse(decoder, "it has more than 200 scans");
    }
}

static void copy_exif(const Decoder *decoder) {
    for (jpeg_saved_marker_ptr marker = decoder->jpeg.marker_list; marker != NULL; marker = marker->next) {
        if (bytes_start_with((Bytes){marker->data, marker->data_length}, EXIF_SIGNATURE)) {
            buffer_append(&decoder->decoding->exif, marker->data, marker->data_length);
            return;
        }
    }
}

/* For a file without an end mark. The library notices a Huffman scan that is cut, but not a missing one. */
static bool has_every_scan(struct jpeg_decompress_struct *jpeg) {
    if (jpeg->arith_code || !jpeg->progressive_mode) {
        return !jpeg->arith_code && !jpeg_has_multiple_scans(jpeg);
    }
    for (int index = 0; index < jpeg->num_components * DCTSIZE2; index++) {
        if (jpeg->coef_bits[index / DCTSIZE2][index % DCTSIZE2] != 0) {
            return false;
        }
    }
    return true;
}

/* Each pixel holds cyan, magenta, yellow and black. Adobe's files store the light that an ink leaves. */
static void convert_inks(Colour *row, size_t width, bool is_adobe) {
    int inversion = is_adobe ? 0 : 255;
    for (Colour *pixel = row; pixel < row + width; pixel++) {
        int light = pixel->alpha ^ inversion;
        *pixel = (Colour){(uint8_t)(((pixel->red ^ inversion) * light + 127) / 255),
                          (uint8_t)(((pixel->green ^ inversion) * light + 127) / 255),
                          (uint8_t)(((pixel->blue ^ inversion) * light + 127) / 255), 255};
    }
}

static void read_pixels(Decoder *decoder) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        Colour *row = decoder->decoding->pixels + (size_t)jpeg->output_scanline * jpeg->output_width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (has_inks) {
            convert_inks(row, jpeg->output_width, jpeg->saw_Adobe_marker);
        }
    }
    if (decoder->passed_the_end && !has_every_scan(jpeg)) {
        refuse(decoder, CUT_SHORT);
    }
    jpeg_finish_decompress(jpeg);
}

static bool run(Decoder *decoder) {
    if (setjmp(decoder->escape)) {
        return false;
    }
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    Decoding *decoding = decoder->decoding;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, decoding->file.data, (unsigned long)decoding->file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    decoding->size = (Size){(int32_t)jpeg->image_width, (int32_t)jpeg->image_height};
    if (decoding->pixels == NULL) {
        copy_exif(decoder);
    } else {
        read_pixels(decoder);
    }
    return true;
}

bool decode_jpeg(Decoding *decoding) {
    Decoder decoder = {.decoding = decoding, .progress.progress_monitor = on_progress};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool decoded = run(&decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    return decoded;
}
