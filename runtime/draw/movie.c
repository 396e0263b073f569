/* Keeps a video's pictures and sound in time with the simulation. */
#include "runtime/draw/movie.h"

#include "base/memory.h"
#include "formats/media/video.h"
#include "runtime/world/world.h"

/* The mixer needs some samples past the step that it is mixing, to change their rate. */
#define STEPS_FED_AHEAD 2

struct Movie {
    HmlStream *stream;
    VideoPictures *pictures;
    VideoSound *sound;
    Mixer *mixer;
    uint32_t steps;
    uint64_t frames_fed;
    uint64_t steps_fed;
    bool sound_ended;
    bool failed;
};

Movie *movie_open(Hml *hml, const char *file, Mixer *mixer, const Diagnostics *diagnostics) {
    Movie *movie = memory_allocate_zeroed(1, sizeof(*movie));
    if (movie == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    Diagnostics of_pack = *diagnostics;
    of_pack.code = CODE_D3;
    movie->mixer = mixer;
    movie->stream = hml_stream_open(hml, ENTRY_VIDEO, file);
    if (movie->stream != NULL) {
        movie->pictures = video_pictures_open(hml_stream_parts(movie->stream), &of_pack);
    }
    if (movie->pictures != NULL) {
        movie->sound = video_sound_open(hml_stream_parts(movie->stream), &of_pack);
    }
    if (movie->sound == NULL) {
        movie_close(movie);
        return NULL;
    }
    return movie;
}

void movie_close(Movie *movie) {
    if (movie == NULL) {
        return;
    }
    mixer_end_feed(movie->mixer);
    video_sound_close(movie->sound);
    video_pictures_close(movie->pictures);
    hml_stream_close(movie->stream);
    memory_free(movie);
}

static bool feed_sound(Movie *movie) {
    while (!movie->sound_ended && movie->steps_fed < (uint64_t)movie->steps + STEPS_FED_AHEAD) {
        VideoSamples read;
        if (!video_sound_read(movie->sound, &read)) {
            return false;
        }
        movie->sound_ended = read.frame_count == 0;
        if (!movie->sound_ended) {
            if (!mixer_feed(movie->mixer, read.samples, read.frame_count, read.channels, read.sample_rate)) {
                return false;
            }
            movie->frames_fed += read.frame_count;
            movie->steps_fed = movie->frames_fed * STEPS_PER_SECOND / (uint64_t)read.sample_rate;
        }
    }
    return true;
}

bool movie_step(Movie *movie, bool *ended) {
    bool pictures_ended = false;
    movie->failed = movie->failed || !feed_sound(movie) ||
                    !video_pictures_advance(movie->pictures, movie->steps, STEPS_PER_SECOND, &pictures_ended);
    *ended = pictures_ended && movie->sound_ended && movie->steps >= movie->steps_fed;
    movie->steps++;
    return !movie->failed;
}

void movie_draw(Movie *movie, DrawList *list) {
    const Image *picture = movie->failed ? NULL : video_pictures_current(movie->pictures);
    if (picture == NULL) {
        movie->failed = true; /* it has been reported, and the next step ends play */
        return;
    }
    double width = picture->width * video_pictures_pixel_shape(movie->pictures);
    double scale = fmin(list->size.width / width, (double)list->size.height / picture->height);
    Vector size = {width * scale, picture->height * scale};
    draw_list_add_image(
        list, picture,
        (Box){(list->size.width - size.x) / 2, (list->size.height - size.y) / 2, size.x, size.y});
}
