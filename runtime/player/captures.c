/* What the player writes down of a run. */
#include "runtime/player/captures.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/media/sound.h"
#include "runtime/audio/mixer.h"

static const char *const option_names[CAPTURE_COUNT] = {
    [CAPTURE_RECORDING] = "record",  [CAPTURE_AUDIO] = "audio-out",       [CAPTURE_TRACE] = "trace",
    [CAPTURE_OVERVIEW] = "overview", [CAPTURE_SCREENSHOT] = "screenshot", [CAPTURE_STATE] = "dump-state",
};

/* The other captures can be made again. A recording cannot, and nor can a source named here by a slip. */
static bool is_precious(CaptureKind kind, const char *path) {
    static const char *const extensions[] = {"TOF", "TSF", "TLF", "TPF", "TBF", "lua", "input"};
    OsFileInfo info;
    if (os_file_info(path, &info) != 0 || info.kind != OS_FILE || info.size == 0) {
        return false;
    }
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (path_has_extension(path, extensions[index])) {
            return true;
        }
    }
    return kind == CAPTURE_RECORDING;
}

static bool is_wanted(const Captures *captures, CaptureKind kind) {
    return captures->outputs[kind].path != NULL;
}

static void write_audio_header(Buffer *header, uint64_t frame_count) {
    sound_write_wav_header(header, &(SoundInfo){MIXER_RATE, 2, frame_count}, sizeof(int16_t));
}

bool captures_open(Captures *captures, const Arguments *arguments, const InputStart *start,
                   Reporter *reporter) {
    *captures = (Captures){.diagnostics = reporter_scope(reporter, CODE_C5)};
    for (CaptureKind kind = 0; kind < CAPTURE_COUNT; kind++) {
        const char *path = arguments_text(arguments, option_names[kind]);
        if (path != NULL && is_precious(kind, path) && !reporter_may_overwrite(reporter, path)) {
            return false;
        }
        if (!output_open(&captures->outputs[kind], path, &captures->diagnostics)) {
            return false;
        }
    }
    if (is_wanted(captures, CAPTURE_RECORDING)) {
        input_record_start(&captures->outputs[CAPTURE_RECORDING].pending, start);
    }
    if (is_wanted(captures, CAPTURE_AUDIO)) {
        write_audio_header(&captures->outputs[CAPTURE_AUDIO].pending, UINT32_MAX);
    }
    return true;
}

void captures_close(Captures *captures) {
    for (CaptureKind kind = 0; kind < CAPTURE_COUNT; kind++) {
        output_close(&captures->outputs[kind]);
    }
    input_recorder_free(&captures->recorder);
}

bool captures_want_sound(const Captures *captures) {
    return is_wanted(captures, CAPTURE_AUDIO);
}

void captures_trace(Captures *captures, int64_t frame, const GameState *state, StateMessage message) {
    if (!is_wanted(captures, CAPTURE_TRACE) || message == MESSAGE_UPDATE) {
        return;
    }
    Buffer *line = &captures->outputs[CAPTURE_TRACE].pending;
    buffer_format(line, "{\"frame\":%" PRId64 ",\"state_id\":%" PRIu32 ",\"kind\":\"%s\",\"name\":", frame,
                  state->id, state_kind_name(state->kind));
    escape_for_json(line, bytes_of_text(state->name));
    buffer_format(line, ",\"message\":\"%s\"}\n", state_message_name(message));
}

static bool finish(Captures *captures, CaptureKind kind) {
    return output_finish(&captures->outputs[kind], (Bytes){0}, &captures->diagnostics);
}

static bool write_picture(Captures *captures, CaptureKind kind, const DrawList *list) {
    Image image = {0};
    bool written = list != NULL && draw_list_render(list, &image, &captures->diagnostics) &&
                   image_write_png(&captures->outputs[kind].pending, &image, &captures->diagnostics) &&
                   finish(captures, kind);
    image_free(&image);
    return written;
}

bool captures_overview(Captures *captures, Game *game, bool with_objects) {
    return !is_wanted(captures, CAPTURE_OVERVIEW) ||
           write_picture(captures, CAPTURE_OVERVIEW, game_draw_overview(game, with_objects));
}

void captures_before_step(Captures *captures, Game *game) {
    if (is_wanted(captures, CAPTURE_RECORDING)) {
        input_record_step(&captures->recorder, &captures->outputs[CAPTURE_RECORDING].pending,
                          game_frame(game), game_input(game));
    }
}

bool captures_after_step(Captures *captures, const int16_t *samples) {
    if (is_wanted(captures, CAPTURE_AUDIO)) {
        for (size_t index = 0; index < 2 * (size_t)MIXER_STEP_FRAMES; index++) {
            buffer_write_u16(&captures->outputs[CAPTURE_AUDIO].pending, (uint16_t)samples[index]);
        }
        captures->audio_frames += MIXER_STEP_FRAMES;
    }
    return output_drain(&captures->outputs[CAPTURE_RECORDING], &captures->diagnostics) &&
           output_drain(&captures->outputs[CAPTURE_AUDIO], &captures->diagnostics) &&
           output_drain(&captures->outputs[CAPTURE_TRACE], &captures->diagnostics);
}

void captures_last_frame(Captures *captures, Game *game, int64_t step_count) {
    if (is_wanted(captures, CAPTURE_RECORDING)) {
        input_record_end(&captures->outputs[CAPTURE_RECORDING].pending, step_count);
        finish(captures, CAPTURE_RECORDING);
    }
    if (is_wanted(captures, CAPTURE_AUDIO)) {
        Buffer header = {0};
        write_audio_header(&header, captures->audio_frames);
        if (buffer_check(&header, &captures->diagnostics)) {
            output_finish(&captures->outputs[CAPTURE_AUDIO], buffer_bytes(&header), &captures->diagnostics);
        }
        buffer_free(&header);
    }
    if (is_wanted(captures, CAPTURE_STATE) &&
        game_dump_state(game, &captures->outputs[CAPTURE_STATE].pending)) {
        finish(captures, CAPTURE_STATE);
    }
    if (is_wanted(captures, CAPTURE_SCREENSHOT)) {
        write_picture(captures, CAPTURE_SCREENSHOT, game_draw(game));
    }
}

void captures_finish_trace(Captures *captures) {
    finish(captures, CAPTURE_TRACE);
}
