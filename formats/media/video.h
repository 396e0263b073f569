/* Ogg Theora video with Vorbis sound. A pack holds the file in pieces, which joined are the file again: each
 * is VIDEO_PIECE_BYTES long but the last, and is not compressed again. */
#ifndef FORMATS_MEDIA_VIDEO_H
#define FORMATS_MEDIA_VIDEO_H

#include "formats/media/image.h"

#define VIDEO_PIECE_BYTES ((size_t)128 * 1024)

/* Checks that the player could play it. */
bool video_cook(Bytes file, const char *path, PartSink sink, const Diagnostics *diagnostics);
/* The same check on a packed video. */
bool video_verify(PartSource parts, const Diagnostics *diagnostics);

/* The pictures of a video, read in pieces and decoded only when one is asked for. */
typedef struct VideoPictures VideoPictures;

/* Borrows the parts and copies the diagnostics. */
VideoPictures *video_pictures_open(PartSource parts, const Diagnostics *diagnostics);
void video_pictures_close(VideoPictures *pictures); /* accepts NULL */
/* Moves forward to the picture that shows at `ticks / ticks_per_second`. Past the end, the last one stays. */
bool video_pictures_advance(VideoPictures *pictures, uint32_t ticks, uint32_t ticks_per_second, bool *ended);
/* Valid until the next call; NULL after reporting a fault. */
const Image *video_pictures_current(VideoPictures *pictures);
/* The width of a pixel over its height. */
double video_pictures_pixel_shape(const VideoPictures *pictures);

/* The sound of a video. It reads the file for itself, so it does not matter how the two are interleaved. */
typedef struct VideoSound VideoSound;

typedef struct {
    const float *samples; /* interleaved; valid until the next call */
    size_t frame_count;   /* 0: the sound has ended, or there is none */
    int channels;
    int sample_rate;
} VideoSamples;

/* Borrows the parts and copies the diagnostics. */
VideoSound *video_sound_open(PartSource parts, const Diagnostics *diagnostics);
void video_sound_close(VideoSound *sound); /* accepts NULL */
bool video_sound_read(VideoSound *sound, VideoSamples *samples);

#endif
