/* libsndfile names every format and encoder that it knows, but a pack holds only Ogg and FLAC files for it to
 * read. The linker takes these functions, which fail, in place of the libraries' own. WebAssembly checks that
 * the parameters agree, where a pointer is an int. */

/* NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-parameters, readability-identifier-naming) */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define GIVES(result, name, ...) \
    int name(__VA_ARGS__);       \
    int name(__VA_ARGS__) {      \
        return result;           \
    }
#define DOES_NOTHING(name, ...) \
    void name(__VA_ARGS__);     \
    void name(__VA_ARGS__) {    \
    }

/* SF_ERR_UNRECOGNISED_FORMAT */
#define FORMAT(name) GIVES(1, name##_open, int file)

/* clang-format off */
FORMAT(aiff) FORMAT(au) FORMAT(avr) FORMAT(caf) FORMAT(dwd) FORMAT(htk) FORMAT(ircam) FORMAT(mat4) FORMAT(mat5)
FORMAT(mpc2k) FORMAT(nist) FORMAT(paf) FORMAT(pvf) FORMAT(raw) FORMAT(rf64) FORMAT(rx2) FORMAT(sd2) FORMAT(sds)
FORMAT(svx) FORMAT(txw) FORMAT(voc) FORMAT(w64) FORMAT(wav) FORMAT(wve) FORMAT(xi)
GIVES(1, float32_init, int file)
GIVES(1, double64_init, int file)
GIVES(1, dither_init, int file, int mode)

/* Making an encoder gives NULL, so the others are never called. */
GIVES(0, FLAC__stream_encoder_new, void)
GIVES(0, FLAC__stream_encoder_finish, int encoder)
GIVES(0, FLAC__stream_encoder_init_stream, int encoder, int write, int seek, int tell, int metadata, int context)
GIVES(0, FLAC__stream_encoder_process_interleaved, int encoder, int samples, int count)
GIVES(0, FLAC__stream_encoder_set_bits_per_sample, int encoder, int value)
GIVES(0, FLAC__stream_encoder_set_channels, int encoder, int value)
GIVES(0, FLAC__stream_encoder_set_compression_level, int encoder, int value)
GIVES(0, FLAC__stream_encoder_set_metadata, int encoder, int blocks, int count)
GIVES(0, FLAC__stream_encoder_set_sample_rate, int encoder, int value)
DOES_NOTHING(FLAC__stream_encoder_delete, int encoder)
GIVES(0, opus_multistream_encoder_create, int rate, int channels, int streams, int pairs, int map, int use, int error)
GIVES(0, opus_multistream_surround_encoder_create, int rate, int channels, int family, int streams, int pairs,
      int map, int use, int error)
GIVES(0, opus_multistream_encoder_ctl, int encoder, int request, ...)
GIVES(0, opus_multistream_encode_float, int encoder, int samples, int count, int packet, int room)
DOES_NOTHING(opus_multistream_encoder_destroy, int encoder)
GIVES(1, vorbis_analysis_init, int encoder, int info)
GIVES(0, vorbis_analysis_blockout, int encoder, int block)
GIVES(0, vorbis_analysis_wrote, int encoder, int count)
GIVES(1, vorbis_analysis_headerout, int encoder, int comments, int first, int second, int third)
GIVES(0, floor1_fit, int block, int look, int spectrum, int mask)
GIVES(0, floor1_encode, int bits, int block, int look, int posts, int mask)
GIVES(0, vorbis_bitrate_addblock, int block)
DOES_NOTHING(mdct_forward, int look, int samples, int spectrum)
DOES_NOTHING(_vorbis_apply_window, int samples, int numbers, int sizes, int before, int current, int after)
DOES_NOTHING(drft_init, int look, int size)
DOES_NOTHING(drft_forward, int look, int samples)
DOES_NOTHING(_vp_psy_init, int look, int info, int global, int size, int rate)
DOES_NOTHING(_vp_noisemask, int look, int spectrum, int mask)
DOES_NOTHING(_vp_tonemask, int look, int spectrum, int mask, float global_peak, float peak)
DOES_NOTHING(_vp_offset_and_mix, int look, int noise, int tone, int offset, int mask, int spectrum, int logarithms)
DOES_NOTHING(_vp_couple_quantize_normalize, int blob, int global, int look, int mapping, int spectrum, int work,
             int nonzero, int lowpass, int channels)
    /* clang-format on */
    /* NOLINTEND(bugprone-macro-parentheses, misc-unused-parameters, readability-identifier-naming) */
