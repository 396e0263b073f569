/* libsndfile over bytes that are in memory or in a pack's pieces. */
#include "formats/media/sound_file.h"

#include <string.h>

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

bool sound_file_open(SoundFile *file) {
    SF_VIRTUAL_IO calls = {
        .get_filelen = file_length, .seek = file_seek, .read = file_read, .tell = file_tell};
    file->position = 0;
    file->handle = sf_open_virtual(&calls, SFM_READ, &file->format, file);
    return file->handle != NULL && !file->fetch_failed;
}

void sound_file_close(SoundFile *file) {
    if (file->handle != NULL) {
        sf_close(file->handle);
    }
    file->handle = NULL;
    file->format = (SF_INFO){0};
}
