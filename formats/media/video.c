/* Checking a video, by playing it as the player would, and cutting it into pieces. */
#include "formats/media/video.h"

#include "base/memory.h"
#include "formats/media/file_kind.h"
#include "formats/media/video_stream.h"

/* Kinds of sound that Ogg can hold and we cannot play. Such a video would be silent without a word. */
static const struct {
    const char *signature;
    const char *reason;
} other_sounds[] = {
    {"OpusHead", "its sound is Opus, not Vorbis"},
    {"\177FLAC", "its sound is FLAC, not Vorbis"},
    {"Speex   ", "its sound is Speex, not Vorbis"},
};

static bool check_no_other_sound(PartSource parts, const Diagnostics *diagnostics) {
    bool playable = true;
    for (size_t index = 0; playable && index < COUNT_OF(other_sounds); index++) {
        VideoStream stream;
        playable = video_stream_open(&stream, parts, other_sounds[index].signature, diagnostics) &&
                   (!stream.found || video_stream_fault(&stream, other_sounds[index].reason));
        video_stream_close(&stream);
    }
    return playable;
}

/* Every page's checksum is tested on the way; past its headers, Theora takes any bytes for a picture. */
static bool check_pictures(PartSource parts, const Diagnostics *diagnostics) {
    VideoPictures *pictures = video_pictures_open(parts, diagnostics);
    bool ended = false;
    bool playable = pictures != NULL && video_pictures_current(pictures) != NULL &&
                    video_pictures_advance(pictures, UINT32_MAX, 1, &ended);
    video_pictures_close(pictures);
    return playable;
}

static bool check_sound(PartSource parts, const Diagnostics *diagnostics) {
    VideoSound *sound = video_sound_open(parts, diagnostics);
    VideoSamples samples = {0};
    bool playable = sound != NULL && video_sound_read(sound, &samples);
    if (playable && samples.frame_count == 0) {
        playable = check_no_other_sound(parts, diagnostics);
    }
    while (playable && samples.frame_count > 0) {
        playable = video_sound_read(sound, &samples);
    }
    video_sound_close(sound);
    return playable;
}

bool video_verify(PartSource parts, const Diagnostics *diagnostics) {
    return check_pictures(parts, diagnostics) && check_sound(parts, diagnostics);
}

static Bytes piece_of(Bytes file, uint32_t part) {
    size_t start = part * VIDEO_PIECE_BYTES;
    size_t left = file.size - start;
    return (Bytes){file.data + start, left < VIDEO_PIECE_BYTES ? left : VIDEO_PIECE_BYTES};
}

static bool read_from_file(const void *context, const void *entry, uint32_t part, Buffer *bytes,
                           const Diagnostics *diagnostics) {
    (void)entry;
    Bytes piece = piece_of(*(const Bytes *)context, part);
    bytes->size = 0;
    buffer_append(bytes, piece.data, piece.size);
    return buffer_check(bytes, diagnostics);
}

static bool diagnose_not_ogg(Bytes file, PartSource parts, const Diagnostics *diagnostics) {
    const char *kind = file_kind_of(file);
    Buffer reason = {0};
    buffer_format(&reason, "it is %s%snot an Ogg file", kind ? kind : "", kind ? ", " : "");
    VideoStream stream = {.parts = parts, .diagnostics = *diagnostics};
    if (buffer_check(&reason, diagnostics)) {
        video_stream_fault(&stream, buffer_text(&reason));
    }
    buffer_free(&reason);
    return false;
}

bool video_cook(Bytes file, const char *path, PartSink sink, const Diagnostics *diagnostics) {
    PartSource parts = {.read = read_from_file,
                        .context = &file,
                        .part_count = (uint32_t)((file.size + VIDEO_PIECE_BYTES - 1) / VIDEO_PIECE_BYTES),
                        .path = path};
    if (!bytes_start_with(file, "OggS")) {
        return diagnose_not_ogg(file, parts, diagnostics);
    }
    bool cooked = video_verify(parts, diagnostics);
    for (uint32_t part = 0; cooked && part < parts.part_count; part++) {
        cooked = sink.add(sink.context, piece_of(file, part), false);
    }
    return cooked;
}
