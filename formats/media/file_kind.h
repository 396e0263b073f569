/* Says what a file is from its first bytes, for messages about a file of the wrong kind. */
#ifndef FORMATS_MEDIA_FILE_KIND_H
#define FORMATS_MEDIA_FILE_KIND_H

#include "base/buffer.h"

/* Words to follow "is", such as "a JPEG image" or "empty"; NULL if it is not a kind that we know. */
const char *file_kind_of(Bytes file);

#endif
