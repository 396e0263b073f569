/* Making a decoder of mpg123, from any thread. */
#ifndef FORMATS_MEDIA_MP3_DECODER_H
#define FORMATS_MEDIA_MP3_DECODER_H

#include <mpg123.h>

/* `kind` is one of the library's, or NULL for its fastest. NULL if memory runs out. */
mpg123_handle *mp3_decoder_new(const char *kind);

#endif
