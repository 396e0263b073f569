/* A video's sound through libvorbis. */
#include "formats/media/video.h"

#include <vorbis/codec.h>

#include "base/memory.h"
#include "formats/media/sound.h"
#include "formats/media/video_stream.h"

#define HEADER_PACKETS 3
#define MAX_CHANNELS 8
#define MIN_SAMPLE_RATE 1000
#define MAX_SAMPLE_RATE 384000
#define SAMPLE_ROOM 4096

struct VideoSound {
    VideoStream stream;
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state decoder;
    vorbis_block block;
    float samples[SAMPLE_ROOM];
};

static bool read_headers(VideoSound *sound) {
    VideoStream *stream = &sound->stream;
    for (int header = 0; header < HEADER_PACKETS; header++) {
        ogg_packet packet;
        if (!video_stream_next(stream, &packet)) {
            return false;
        }
        if (stream->ended || vorbis_synthesis_headerin(&sound->info, &sound->comment, &packet) != 0) {
            return video_stream_fault(stream, "its Vorbis headers are damaged");
        }
    }
    if (sound->info.channels > MAX_CHANNELS || sound->info.rate < MIN_SAMPLE_RATE ||
        sound->info.rate > MAX_SAMPLE_RATE) {
        return video_stream_fault(stream, "its sound has more than 8 channels, or an unusable sample rate");
    }
    if (vorbis_synthesis_init(&sound->decoder, &sound->info) != 0 ||
        vorbis_block_init(&sound->decoder, &sound->block) != 0) {
        return video_stream_fault(stream, "its Vorbis headers are damaged");
    }
    return true;
}

VideoSound *video_sound_open(PartSource parts, const Diagnostics *diagnostics) {
    VideoSound *sound = memory_allocate_zeroed(1, sizeof(*sound));
    if (sound == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    vorbis_info_init(&sound->info);
    vorbis_comment_init(&sound->comment);
    if (!video_stream_open(&sound->stream, parts, "\x01vorbis", diagnostics) ||
        (sound->stream.found && !read_headers(sound))) {
        video_sound_close(sound);
        return NULL;
    }
    return sound;
}

void video_sound_close(VideoSound *sound) {
    if (sound == NULL) {
        return;
    }
    vorbis_block_clear(&sound->block);
    vorbis_dsp_clear(&sound->decoder);
    vorbis_comment_clear(&sound->comment);
    vorbis_info_clear(&sound->info);
    video_stream_close(&sound->stream);
    memory_free(sound);
}

static size_t take_decoded(VideoSound *sound) {
    int channels = sound->info.channels;
    float **planes = NULL;
    int count = vorbis_synthesis_pcmout(&sound->decoder, &planes);
    if (count > SAMPLE_ROOM / channels) {
        count = SAMPLE_ROOM / channels;
    }
    for (int frame = 0; frame < count; frame++) {
        for (int channel = 0; channel < channels; channel++) {
            sound->samples[frame * channels + channel] = planes[channel][frame];
        }
    }
    sound_reorder_vorbis_channels(sound->samples, (size_t)count, (uint32_t)channels);
    vorbis_synthesis_read(&sound->decoder, count);
    return (size_t)count;
}

bool video_sound_read(VideoSound *sound, VideoSamples *samples) {
    *samples = (VideoSamples){sound->samples, 0, sound->info.channels, (int)sound->info.rate};
    while (!sound->stream.ended) {
        samples->frame_count = take_decoded(sound);
        if (samples->frame_count > 0) {
            return true;
        }
        ogg_packet packet;
        if (!video_stream_next(&sound->stream, &packet)) {
            return false;
        }
        /* The Vorbis specification has a decoder pass over a packet that is not sound. */
        if (!sound->stream.ended && vorbis_synthesis(&sound->block, &packet) == 0) {
            vorbis_synthesis_blockin(&sound->decoder, &sound->block);
        }
    }
    return true;
}
