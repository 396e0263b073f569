#include "formats/media/sound_file.h"
#include "formats/media/mp3_decoder.h"

#include <assert.h>
#include <string.h>

/* Bits of the header of an MP3's frame. */
#define MP3_LAYER 0x60000U
#define MP3_LAYER_III 0x20000U
#define MP3_NO_CHECKSUM 0x10000U
#define MP3_BIT_RATE 0xf000U
#define MP3_PADDING 0x200U

static sf_count_t file_length(void *context) {
    const SoundFile *file = context;
    return (sf_count_t)file->size;
}

static sf_count_t file_tell(void *context) {
    const SoundFile *file = context;
    return (sf_count_t)file->position;
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *context) {
    SoundFile *file = context;
    uint64_t base = 0;
    if (whence != SEEK_SET) {
        base = whence == SEEK_CUR ? file->position : file->size;
    }
    uint64_t target = base + (uint64_t)offset;
    if (target > INT64_MAX) {
        return -1;
    }
    file->position = target;
    return (sf_count_t)target;
}

static Bytes bytes_at_position(SoundFile *file) {
    if (file->fetch == NULL) {
        return (Bytes){file->bytes.data + file->position, file->size - file->position};
    }
    Bytes bytes = file->fetch(file->context, file->position);
    file->fetch_failed = bytes.size == 0;
    return bytes;
}

static sf_count_t file_read(void *target, sf_count_t wanted, void *context) {
    SoundFile *file = context;
    sf_count_t done = 0;
    while (done < wanted && file->position < file->size && !file->fetch_failed) {
        Bytes bytes = bytes_at_position(file);
        size_t size = bytes.size < (uint64_t)(wanted - done) ? bytes.size : (size_t)(wanted - done);
        if (size > 0) {
            memcpy((uint8_t *)target + done, bytes.data, size);
        }
        done += (sf_count_t)size;
        file->position += size;
    }
    return done;
}

static mpg123_ssize_t mp3_read(void *context, void *target, size_t wanted) {
    return (mpg123_ssize_t)file_read(target, (sf_count_t)wanted, context);
}

static off_t mp3_seek(void *context, off_t offset, int whence) {
    return (off_t)file_seek(offset, whence, context);
}

static bool open_mp3(SoundFile *file) {
    /* NO_FRANKENSTEIN ends the sound at its stated length, or where its format changes. Tags and padding of
     * any length are passed over. */
    long flags = MPG123_FORCE_FLOAT | MPG123_GAPLESS | MPG123_NO_FRANKENSTEIN | MPG123_QUIET;
    long rate = 0;
    /* The decoders for particular processors each round in their own way. */
    file->mp3 = mp3_decoder_new(file->only_counts ? NULL : "generic");
    bool opened = file->mp3 != NULL && mpg123_param(file->mp3, MPG123_FLAGS, flags, 0) == MPG123_OK &&
                  mpg123_param(file->mp3, MPG123_RESYNC_LIMIT, -1, 0) == MPG123_OK &&
                  mpg123_replace_reader_handle(file->mp3, mp3_read, mp3_seek, NULL) == MPG123_OK &&
                  mpg123_open_handle(file->mp3, file) == MPG123_OK &&
                  mpg123_getformat(file->mp3, &rate, &file->format.channels, NULL) == MPG123_OK;
    file->format.samplerate = (int)rate;
    file->format.format = SF_FORMAT_MPEG;
    file->format.frames = SF_COUNT_MAX;
    return opened;
}

bool sound_file_open(SoundFile *file) {
    SF_VIRTUAL_IO calls = {
        .get_filelen = file_length, .seek = file_seek, .read = file_read, .tell = file_tell};
    assert(file->handle == NULL && file->mp3 == NULL);
    file->position = 0;
    if (file->is_mp3) {
        return open_mp3(file) && !file->fetch_failed;
    }
    file->handle = sf_open_virtual(&calls, SFM_READ, &file->format, file);
    return file->handle != NULL && !file->fetch_failed;
}

void sound_file_close(SoundFile *file) {
    if (file->handle != NULL) {
        sf_close(file->handle);
    }
    mpg123_delete(file->mp3);
    file->handle = NULL;
    file->mp3 = NULL;
    file->format = (SF_INFO){0};
}

size_t sound_file_read(SoundFile *file, float *samples, size_t frame_count) {
    assert(file->format.channels > 0);
    if (!file->is_mp3) {
        sf_count_t count = sf_readf_float(file->handle, samples, (sf_count_t)frame_count);
        file->decoder_failed = sf_error(file->handle) != SF_ERR_NO_ERROR;
        return count > 0 ? (size_t)count : 0;
    }
    size_t frame_bytes = (size_t)file->format.channels * sizeof(float);
    size_t size = 0;
    int status = mpg123_read(file->mp3, samples, frame_count * frame_bytes, &size);
    file->decoder_failed = status != MPG123_OK && status != MPG123_DONE;
    return size / frame_bytes;
}

Mp3Extent sound_file_walk_mp3(SoundFile *file) {
    mpg123_handle *mp3 = file->mp3;
    Mp3Extent extent = {.start = (uint64_t)mpg123_framepos(mp3), .estimate = (uint64_t)mpg123_length(mp3)};
    /* Without a size to guess from, the only count that it gives is the stated one. */
    mpg123_set_filesize(mp3, 0);
    off_t stated = mpg123_framelength(mp3);
    off_t count = 0;
    bool varies = false;
    extent.end = extent.start;
    /* Opening has gone to the first frame. */
    for (int status = MPG123_OK; status == MPG123_OK || status == MPG123_NEW_FORMAT;
         status = mpg123_framebyframe_next(mp3)) {
        size_t body_size = 0;
        unsigned long header = 0;
        mpg123_framedata(mp3, &header, NULL, &body_size);
        extent.has_gap = (uint64_t)mpg123_framepos(mp3) != extent.end;
        if (extent.has_gap) {
            break;
        }
        extent.first_header = count == 0 ? (uint32_t)header : extent.first_header;
        varies = varies || ((header ^ extent.first_header) & MP3_BIT_RATE) != 0;
        extent.end += 4 + body_size;
        count++;
    }
    /* Some encoders count the frame that states the count. */
    extent.ends_early = count + 1 < stated;
    extent.is_complete = stated > 1 && count >= stated;
    extent.frame_count = (uint32_t)count;
    extent.needs_count = varies && stated <= 1 && (extent.first_header & MP3_LAYER) == MP3_LAYER_III;
    return extent;
}

void sound_file_write_counted_mp3(const SoundFile *file, const Mp3Extent *extent, Buffer *counted) {
    /* Bit rate 9 is 128 kbit/s in MPEG 1 and 80 in the others, whose frames are half as long. */
    uint32_t header = (extent->first_header & ~(MP3_BIT_RATE | MP3_PADDING)) | 9U << 12 | MP3_NO_CHECKSUM;
    bool is_mpeg_1 = file->format.samplerate >= 32000;
    size_t size = (size_t)((is_mpeg_1 ? 144 * 128000 : 72 * 80000) / file->format.samplerate);
    static const size_t side_bytes[2][2] = {{9, 17}, {17, 32}};
    buffer_write_u32(counted, __builtin_bswap32(header));
    buffer_append_repeated(counted, 0, side_bytes[is_mpeg_1][file->format.channels == 2]);
    buffer_append(counted, "Xing\0\0\0\1", 8);
    buffer_write_u32(counted, __builtin_bswap32(extent->frame_count));
    buffer_append_repeated(counted, 0, size - counted->size);
    buffer_append(counted, file->bytes.data + extent->start, (size_t)(extent->end - extent->start));
}

int64_t sound_file_seek(SoundFile *file, uint64_t frame) {
    return file->is_mp3 ? mpg123_seek(file->mp3, (off_t)frame, SEEK_SET)
                        : sf_seek(file->handle, (sf_count_t)frame, SEEK_SET);
}
