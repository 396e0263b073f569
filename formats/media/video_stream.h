/* The packets of one stream of an Ogg file, which is read a piece at a time. For the video*.c files. */
#ifndef FORMATS_MEDIA_VIDEO_STREAM_H
#define FORMATS_MEDIA_VIDEO_STREAM_H

#include <ogg/ogg.h>

#include "formats/media/parts.h"

typedef struct {
    PartSource parts;
    Diagnostics diagnostics;
    uint32_t next_part;
    Buffer piece;
    ogg_sync_state pages;
    ogg_stream_state packets;
    int64_t granule;      /* the position of the last packet that ends on the latest page; -1 if none does */
    int packets_in_store; /* how many of those are still to come */
    bool found;
    bool ended;
} VideoStream;

/* Finds the first stream whose first packet starts with `signature`; `found` says whether there is one. Call
 * video_stream_close whatever the result. */
bool video_stream_open(VideoStream *stream, PartSource parts, const char *signature,
                       const Diagnostics *diagnostics);
void video_stream_close(VideoStream *stream);
/* The packet is valid until the next call. After the last one, sets `ended` in its place. */
bool video_stream_next(VideoStream *stream, ogg_packet *packet);
/* Reports the reason, and returns false. */
bool video_stream_fault(const VideoStream *stream, const char *reason);

#endif
