/* The tags that programs put around and inside sound files, and the loop points in them. */
#ifndef FORMATS_MEDIA_TAGS_H
#define FORMATS_MEDIA_TAGS_H

#include "base/buffer.h"

/* What is left without the ID3v2 and APE tags at the start, and the zeros that pad them. */
Bytes tags_strip_leading(Bytes file);
/* What is left without the ID3v1, ID3v2, APE and Lyrics3 tags at the end, in any order. */
Bytes tags_strip_trailing(Bytes file);
bool tag_begins(Bytes bytes);

/* A tag gives a place as a count of frames or as a time. */
typedef struct {
    double value;
    bool is_seconds;
} TagPlace;

/* All zero: no loop is stated. */
typedef struct {
    TagPlace start;
    TagPlace end; /* the first frame after the loop, or its length; 0 for the end of the sound */
    bool end_is_length;
    bool unreadable; /* one of the values */
} LoopTags;

/* Vorbis comments, as Opus and FLAC have them too, from the length of the vendor's name on. */
void loop_tags_read_comments(LoopTags *loop, Bytes comments);
/* The TXXX frames of the ID3v2 tag that the bytes begin with, if they do. False if memory ran out. */
bool loop_tags_read_id3(LoopTags *loop, Bytes bytes);

#endif
