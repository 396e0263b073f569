/* Theora pictures through libtheora. Packets wait undecoded until a picture is wanted, and a key frame drops
 * those before it, so a video that nobody watches costs little more than reading it.
 *
 * Time is counted in frames, at the video's rate, from its first picture. A picture may last many frames: an
 * encoder can repeat it with empty packets, or leave those out and move the granule position on. So the next
 * packet is always read ahead, to know when it is due. */
#include "formats/media/video.h"

#include <string.h>
#include <theora/theoradec.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "formats/media/video_stream.h"

#define HEADER_PACKETS 3
#define MAX_WAITING_BYTES (4 * TROG_MIB)
#define MAX_SECONDS_A_PICTURE 3600

struct VideoPictures {
    VideoStream stream;
    th_info info;
    th_dec_ctx *decoder;
    ogg_packet next;
    uint64_t next_due; /* once the stream has ended, the end of the last picture */
    uint64_t origin;   /* the frame of the granule positions that is our frame 0 */
    Buffer waiting;    /* packets, each after its size */
    uint64_t identity; /* follows from every packet so far */
    Image image;
};

static bool read_headers(VideoPictures *pictures, th_comment *comment, th_setup_info **setup) {
    VideoStream *stream = &pictures->stream;
    for (int header = 0; header < HEADER_PACKETS; header++) {
        ogg_packet packet;
        if (!video_stream_next(stream, &packet)) {
            return false;
        }
        if (stream->ended || th_decode_headerin(&pictures->info, comment, setup, &packet) <= 0) {
            return video_stream_fault(stream, "its Theora headers are damaged");
        }
    }
    const th_info *info = &pictures->info;
    if (!image_size_allowed(info->pic_width, info->pic_height) || info->frame_width > TROG_MAX_SCREEN_SIDE ||
        info->frame_height > TROG_MAX_SCREEN_SIDE) {
        return video_stream_fault(stream, "its pictures are empty, or larger than the largest screen");
    }
    if (info->fps_numerator == 0 || info->fps_denominator == 0 ||
        info->fps_denominator / info->fps_numerator > MAX_SECONDS_A_PICTURE) {
        return video_stream_fault(stream, "it has no usable frame rate");
    }
    pictures->decoder = th_decode_alloc(info, *setup);
    return pictures->decoder != NULL || video_stream_fault(stream, "its Theora headers are damaged");
}

static bool decode_waiting(VideoPictures *pictures) {
    Cursor cursor = {.bytes = buffer_bytes(&pictures->waiting)};
    pictures->waiting.size = 0;
    while (cursor_left(&cursor) > 0) {
        Bytes bytes = cursor_read_sized(&cursor);
        ogg_packet packet = {
            .packet = (unsigned char *)bytes.data, .bytes = (long)bytes.size, .granulepos = -1};
        if (th_decode_packetin(pictures->decoder, &packet, NULL) < 0) {
            return video_stream_fault(&pictures->stream, "one of its pictures is damaged");
        }
    }
    return true;
}

/* `earliest` is the frame after that of the packet before. */
static bool read_ahead(VideoPictures *pictures, uint64_t earliest) {
    VideoStream *stream = &pictures->stream;
    pictures->next_due = earliest;
    if (!video_stream_next(stream, &pictures->next)) {
        return false;
    }
    int64_t last_on_page = th_granule_frame(pictures->decoder, stream->granule);
    if (stream->ended || last_on_page < stream->packets_in_store) {
        return true;
    }
    uint64_t stated = (uint64_t)(last_on_page - stream->packets_in_store);
    uint64_t pause = stated - pictures->origin - earliest;
    const th_info *info = &pictures->info;
    /* A position that goes back wraps round. It, or a leap, is a cut between recordings and takes no time. */
    if (earliest == 0 ||
        pause > (uint64_t)MAX_SECONDS_A_PICTURE * info->fps_numerator / info->fps_denominator) {
        pictures->origin = stated - earliest;
    } else {
        pictures->next_due += pause;
    }
    return true;
}

static bool take_picture(VideoPictures *pictures) {
    VideoStream *stream = &pictures->stream;
    ogg_packet packet = pictures->next;
    if (packet.bytes == 0) {
        return true; /* repeats the picture before it */
    }
    if (th_packet_isheader(&packet)) {
        return video_stream_fault(stream, "one of its pictures is damaged");
    }
    if (th_packet_iskeyframe(&packet) == 1) {
        pictures->waiting.size = 0;
    }
    Bytes bytes = {packet.packet, (size_t)packet.bytes};
    pictures->identity = pictures->identity * 31 + hash_bytes(bytes).low;
    buffer_write_sized(&pictures->waiting, bytes.data, bytes.size);
    return buffer_check(&pictures->waiting, &stream->diagnostics) &&
           (pictures->waiting.size < MAX_WAITING_BYTES || decode_waiting(pictures));
}

static bool start(VideoPictures *pictures, PartSource parts, const Diagnostics *diagnostics) {
    VideoStream *stream = &pictures->stream;
    if (!video_stream_open(stream, parts, "\x80theora", diagnostics)) {
        return false;
    }
    if (!stream->found) {
        return video_stream_fault(stream, "it has no Theora pictures");
    }
    th_comment comment;
    th_setup_info *setup = NULL;
    th_comment_init(&comment);
    bool ready = read_headers(pictures, &comment, &setup);
    th_setup_free(setup);
    th_comment_clear(&comment);
    if (!ready || !read_ahead(pictures, 0) || !video_pictures_advance(pictures, 0, 1, &(bool){false})) {
        return false;
    }
    return pictures->identity != 0 || video_stream_fault(stream, "it has no first picture");
}

VideoPictures *video_pictures_open(PartSource parts, const Diagnostics *diagnostics) {
    VideoPictures *pictures = memory_allocate_zeroed(1, sizeof(*pictures));
    if (pictures == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    th_info_init(&pictures->info);
    if (!start(pictures, parts, diagnostics)) {
        video_pictures_close(pictures);
        return NULL;
    }
    return pictures;
}

void video_pictures_close(VideoPictures *pictures) {
    if (pictures == NULL) {
        return;
    }
    th_decode_free(pictures->decoder);
    th_info_clear(&pictures->info);
    video_stream_close(&pictures->stream);
    buffer_free(&pictures->waiting);
    image_free(&pictures->image);
    memory_free(pictures);
}

bool video_pictures_advance(VideoPictures *pictures, uint32_t ticks, uint32_t ticks_per_second, bool *ended) {
    uint64_t wanted = (uint64_t)ticks * pictures->info.fps_numerator /
                      ((uint64_t)ticks_per_second * pictures->info.fps_denominator);
    while (!pictures->stream.ended && pictures->next_due <= wanted) {
        if (!take_picture(pictures) || !read_ahead(pictures, pictures->next_due + 1)) {
            return false;
        }
    }
    *ended = pictures->stream.ended && pictures->next_due <= wanted;
    return true;
}

/* From 16.16 fixed point. */
static uint8_t clamp_channel(int32_t value) {
    return (uint8_t)(value < 0 ? 0 : value > 0xffffff ? 255 : value >> 16);
}

/* Theora's colours are those of BT.601, with luma from 16 to 235. */
static Colour colour_from_video(int32_t luma, int32_t blue, int32_t red) {
    int32_t grey = 76309 * (luma - 16) + 32768;
    blue -= 128;
    red -= 128;
    return (Colour){clamp_channel(grey + 104597 * red), clamp_channel(grey - 25675 * blue - 53279 * red),
                    clamp_channel(grey + 132201 * blue), 255};
}

static const uint8_t *plane_row(const th_img_plane *plane, uint32_t row) {
    return plane->data + (ptrdiff_t)row * plane->stride;
}

static void convert(VideoPictures *pictures) {
    const th_info *info = &pictures->info;
    th_ycbcr_buffer planes;
    th_decode_ycbcr_out(pictures->decoder, planes);
    int chroma_shift_x = info->pixel_fmt != TH_PF_444;
    int chroma_shift_y = info->pixel_fmt == TH_PF_420;
    Colour *pixel = pictures->image.pixels;
    for (uint32_t y = info->pic_y; y < info->pic_y + info->pic_height; y++) {
        const uint8_t *luma = plane_row(&planes[0], y);
        const uint8_t *blue = plane_row(&planes[1], y >> chroma_shift_y);
        const uint8_t *red = plane_row(&planes[2], y >> chroma_shift_y);
        for (uint32_t x = info->pic_x; x < info->pic_x + info->pic_width; x++) {
            *pixel++ = colour_from_video(luma[x], blue[x >> chroma_shift_x], red[x >> chroma_shift_x]);
        }
    }
    pictures->image.identity = pictures->identity;
}

const Image *video_pictures_current(VideoPictures *pictures) {
    Image *image = &pictures->image;
    if (image->pixels != NULL && image->identity == pictures->identity) {
        return image;
    }
    Size size = {(int32_t)pictures->info.pic_width, (int32_t)pictures->info.pic_height};
    if (image->pixels == NULL) {
        image_allocate(image, size, &pictures->stream.diagnostics);
    }
    if (image->pixels == NULL || !decode_waiting(pictures)) {
        return NULL;
    }
    convert(pictures);
    return image;
}

double video_pictures_pixel_shape(const VideoPictures *pictures) {
    const th_info *info = &pictures->info;
    bool stated = info->aspect_numerator != 0 && info->aspect_denominator != 0;
    return stated ? (double)info->aspect_numerator / info->aspect_denominator : 1;
}
