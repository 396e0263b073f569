/* WebP files through libwebp. Its reader of animations also takes a still picture, as one of a single frame.
 */
#include <stdio.h>
#include <string.h>
#include <webp/demux.h>

#include "trogc/image/decoders.h"

static void copy_exif(const WebPDemuxer *demuxer, Buffer *exif) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &found)) {
        if (!bytes_start_with((Bytes){found.chunk.bytes, found.chunk.size}, EXIF_SIGNATURE)) {
            buffer_append(exif, EXIF_SIGNATURE, sizeof EXIF_SIGNATURE);
        }
        buffer_append(exif, found.chunk.bytes, found.chunk.size);
    }
    WebPDemuxReleaseChunkIterator(&found);
}

static bool read_header(const WebPData *data, Decoding *decoding) {
    WebPDemuxer *demuxer = WebPDemux(data);
    if (demuxer == NULL) {
        return false;
    }
    decoding->size = (Size){(int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                            (int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT)};
    copy_exif(demuxer, &decoding->exif);
    WebPDemuxDelete(demuxer);
    return true;
}

static bool read_first_frame(const WebPData *data, Decoding *decoding) {
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(data, NULL); /* RGBA, not premultiplied */
    uint8_t *canvas = NULL;
    bool read = decoder != NULL && WebPAnimDecoderGetNext(decoder, &canvas, &(int){0});
    if (read) {
        memcpy(decoding->pixels, canvas, sizeof(Colour) * decoding->size.width * decoding->size.height);
    }
    WebPAnimDecoderDelete(decoder);
    return read;
}

bool decode_webp(Decoding *decoding) {
    WebPData data = {decoding->file.data, decoding->file.size};
    if (decoding->pixels == NULL ? read_header(&data, decoding) : read_first_frame(&data, decoding)) {
        return true;
    }
    uint64_t stated_size = 8 + (uint64_t)cursor_read_u32(&(Cursor){.bytes = bytes_from(decoding->file, 4)});
    (void)snprintf(decoding->fault, sizeof decoding->fault, "the file is %s",
                   stated_size > data.size ? "cut short" : "damaged");
    return false;
}
