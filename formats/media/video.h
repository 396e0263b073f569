/* Ogg Theora video with Vorbis sound. A pack holds the file in pieces, which joined are the file again. */
#ifndef FORMATS_MEDIA_VIDEO_H
#define FORMATS_MEDIA_VIDEO_H

#include "formats/pack/pack.h"

/* Checks that the player could play it. */
bool video_cook(Bytes file, const char *path, PartSink sink, const Diagnostics *diagnostics);
/* The same check on a packed video. */
bool video_verify(PartSource parts, const Diagnostics *diagnostics);

#endif
