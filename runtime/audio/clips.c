/* The sound files in use, and reading them while they play. */
#include "runtime/audio/clips.h"

#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#define FRAME_BYTES (2 * sizeof(float))
#define LONGEST_SHARED_FRAMES 262144U
/* Going back in a compressed file takes too long to be done more often than this. */
#define LONGEST_KEPT_LOOP_FRAMES 65536U
#define MOST_DECODED_BYTES (32 * TROG_MIB)

static void clip_free(Clips *clips, Clip *clip) {
    if (clip->decoded != NULL) {
        clips->decoded_bytes -= clip->info.frame_count * FRAME_BYTES;
    }
    sound_reader_close(clip->reader);
    hml_stream_close(clip->stream);
    memory_free(clip->decoded);
    memory_free(clip->file);
    memory_free(clip);
}

static Clip *clip_open(Clips *clips, const char *file, uint64_t file_hash) {
    Clip *clip = memory_allocate_zeroed(1, sizeof(Clip));
    char *name = clip != NULL ? memory_copy_string(file) : NULL;
    if (name == NULL) {
        memory_free(clip);
        diagnose_out_of_memory(&clips->diagnostics);
        return NULL;
    }
    *clip = (Clip){.next = clips->first, .file = name, .file_hash = file_hash};
    clip->stream = hml_stream_open(clips->hml, ENTRY_SOUND, file);
    if (clip->stream == NULL) {
        clip_free(clips, clip);
        return NULL;
    }
    clips->first = clip;
    return clip;
}

Clip *clips_use(Clips *clips, const char *file) {
    uint64_t file_hash = hash_bytes(bytes_of_text(file)).low;
    Clip *clip = clips->first;
    while (clip != NULL && (clip->file_hash != file_hash || strcmp(clip->file, file) != 0)) {
        clip = clip->next;
    }
    if (clip == NULL) {
        clip = clip_open(clips, file, file_hash);
    }
    if (clip != NULL) {
        clip->users++;
    }
    return clip;
}

void clips_drop_unused(Clips *clips) {
    Clip **link = &clips->first;
    while (*link != NULL) {
        Clip *clip = *link;
        if (clip->users == 0) {
            *link = clip->next;
            clip_free(clips, clip);
        } else {
            link = &clip->next;
        }
    }
}

bool clip_measure(Clips *clips, Clip *clip) {
    return clip->info.sample_rate != 0 ||
           sound_measure(hml_stream_parts(clip->stream), &clip->info, &clips->diagnostics);
}

SoundLoop clip_loop(const Clip *clip, LoopPoints points) {
    uint64_t length = clip->info.frame_count;
    SoundLoop loop = clip->info.loop;
    if (points.start >= 0 && (uint64_t)points.start < length) {
        loop.start = (uint64_t)points.start;
    }
    if (points.end > 0 && (uint64_t)points.end <= length) {
        loop.end = (uint64_t)points.end;
        loop.start = loop.start < loop.end ? loop.start : 0;
    }
    return (SoundLoop){loop.start, loop.start < loop.end ? loop.end : length};
}

static bool open_reader(Clips *clips, const Clip *clip, SoundReader **reader) {
    if (*reader == NULL) {
        *reader = sound_reader_open(hml_stream_parts(clip->stream), &clips->diagnostics);
    }
    return *reader != NULL;
}

static bool decode_up_to(Clips *clips, Clip *clip, size_t end) {
    size_t start = clip->decoded_count;
    if (end <= start) {
        return true;
    }
    if (!open_reader(clips, clip, &clip->reader) ||
        !sound_reader_read(clip->reader, start, end - start, clip->decoded + 2 * start)) {
        return false;
    }
    clip->decoded_count = end;
    if (end == clip->info.frame_count) {
        sound_reader_close(clip->reader);
        clip->reader = NULL;
    }
    return true;
}

static bool read_frames(Playback *playback, Clips *clips, Clip *clip, uint64_t first, size_t count,
                        float *frames) {
    size_t bytes = clip->info.frame_count * FRAME_BYTES;
    if (clip->decoded == NULL && clip->info.frame_count <= LONGEST_SHARED_FRAMES &&
        clips->decoded_bytes + bytes <= MOST_DECODED_BYTES) {
        clip->decoded = memory_allocate(bytes);
        if (clip->decoded == NULL) {
            return diagnose_out_of_memory(&clips->diagnostics);
        }
        clips->decoded_bytes += bytes;
    }
    if (clip->decoded == NULL) {
        return open_reader(clips, clip, &playback->reader) &&
               sound_reader_read(playback->reader, first, count, frames);
    }
    if (!decode_up_to(clips, clip, first + count)) {
        return false;
    }
    memcpy(frames, clip->decoded + 2 * first, count * FRAME_BYTES);
    return true;
}

/* The frames lie within the loop, which has been played once. */
static bool read_repeat(Playback *playback, Clips *clips, Clip *clip, SoundLoop loop, FrameRange range,
                        float *frames) {
    uint64_t length = loop.end - loop.start;
    if (clip->decoded != NULL || length > LONGEST_KEPT_LOOP_FRAMES) {
        return read_frames(playback, clips, clip, (uint64_t)range.first, range.count, frames);
    }
    if (playback->short_loop == NULL) {
        float *kept = memory_allocate(length * FRAME_BYTES);
        if (kept == NULL) {
            return diagnose_out_of_memory(&clips->diagnostics);
        }
        if (!read_frames(playback, clips, clip, loop.start, length, kept)) {
            memory_free(kept);
            return false;
        }
        playback->short_loop = kept;
    }
    memcpy(frames, playback->short_loop + 2 * ((uint64_t)range.first - loop.start),
           range.count * FRAME_BYTES);
    return true;
}

/* Steps overlap a little. Keeping what they share lets a decoder read straight on. */
static size_t keep_overlap(Playback *playback, FrameRange range) {
    int64_t skipped = range.first - playback->range.first;
    if (skipped < 0 || skipped >= (int64_t)playback->range.count) {
        return 0;
    }
    size_t kept = playback->range.count - (size_t)skipped;
    memmove(playback->frames, playback->frames + 2 * skipped, kept * FRAME_BYTES);
    return kept;
}

bool playback_load(Playback *playback, Clips *clips, Clip *clip, FrameRange range, SoundLoop loop) {
    if (!memory_reserve(&playback->frames, &playback->capacity, range.count, FRAME_BYTES)) {
        return diagnose_out_of_memory(&clips->diagnostics);
    }
    size_t done = keep_overlap(playback, range);
    int64_t start = (int64_t)loop.start;
    int64_t end = (int64_t)(loop.end != 0 ? loop.end : clip->info.frame_count);
    playback->range.count = 0;
    while (done < range.count) {
        int64_t frame = range.first + (int64_t)done;
        bool repeats = loop.end != 0 && frame >= end;
        frame = repeats ? start + (frame - start) % (end - start) : frame;
        float *target = playback->frames + 2 * done;
        size_t count = range.count - done;
        int64_t until_change = frame < 0 ? -frame : end - frame;
        count = until_change > 0 && (size_t)until_change < count ? (size_t)until_change : count;
        if (frame < 0 || frame >= end) {
            memset(target, 0, count * FRAME_BYTES);
        } else if (repeats ? !read_repeat(playback, clips, clip, loop, (FrameRange){frame, count}, target)
                           : !read_frames(playback, clips, clip, (uint64_t)frame, count, target)) {
            return false;
        }
        done += count;
    }
    playback->range = range;
    return true;
}

void playback_free(Playback *playback) {
    sound_reader_close(playback->reader);
    memory_free(playback->frames);
    memory_free(playback->short_loop);
    *playback = (Playback){0};
}
