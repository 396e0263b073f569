/* What the player writes down of a run. */
#include "runtime/player/captures/captures.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/media/sound.h"
#include "runtime/audio/mixer.h"
#include "runtime/player/captures/output.h"

typedef enum {
    CAPTURE_RECORDING,
    CAPTURE_AUDIO,
    CAPTURE_TRACE,
    CAPTURE_OVERVIEW,
    CAPTURE_SCREENSHOT,
    CAPTURE_STATE,
    CAPTURE_HASHES,
    CAPTURE_COUNT
} CaptureKind;

typedef struct {
    Player *player;
    Diagnostics diagnostics;
    Output outputs[CAPTURE_COUNT];
    InputRecorder recorder;
    Image picture; /* the last one that was hashed */
    uint64_t audio_frames;
} Captures;

static const char *const option_names[CAPTURE_COUNT] = {
    [CAPTURE_RECORDING] = "record",  [CAPTURE_AUDIO] = "audio-out",       [CAPTURE_TRACE] = "trace",
    [CAPTURE_OVERVIEW] = "overview", [CAPTURE_SCREENSHOT] = "screenshot", [CAPTURE_STATE] = "dump-state",
    [CAPTURE_HASHES] = "hash",
};

/* The other captures can be made again. A recording cannot, and nor can a source named here by a slip. */
static bool is_precious(const char *path, bool is_recording) {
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
    return is_recording;
}

bool captures_may_write(Player *player, const char *path) {
    return !is_precious(path, false) || reporter_may_overwrite(player->reporter, path);
}

static bool is_wanted(const Captures *captures, CaptureKind kind) {
    return captures->outputs[kind].path != NULL;
}

static void write_audio_header(Buffer *header, uint64_t frame_count) {
    sound_write_wav_header(header, &(SoundInfo){MIXER_RATE, 2, frame_count, {0}}, sizeof(int16_t));
}

static bool open_outputs(Captures *captures) {
    Player *player = captures->player;
    for (CaptureKind kind = 0; kind < CAPTURE_COUNT; kind++) {
        const char *path = arguments_text(player->arguments, option_names[kind]);
        if (path != NULL && is_precious(path, kind == CAPTURE_RECORDING) &&
            !reporter_may_overwrite(player->reporter, path)) {
            return false;
        }
        if (!output_open(&captures->outputs[kind], path, &captures->diagnostics)) {
            return false;
        }
    }
    if (is_wanted(captures, CAPTURE_RECORDING)) {
        input_record_start(&captures->outputs[CAPTURE_RECORDING].pending, &player->start);
    }
    if (is_wanted(captures, CAPTURE_AUDIO)) {
        write_audio_header(&captures->outputs[CAPTURE_AUDIO].pending, UINT32_MAX);
    }
    return true;
}

static void close_outputs(Captures *captures) {
    for (CaptureKind kind = 0; kind < CAPTURE_COUNT; kind++) {
        output_close(&captures->outputs[kind]);
    }
    image_free(&captures->picture);
    input_recorder_free(&captures->recorder);
}

static void trace(Captures *captures, int64_t frame, const GameState *state, StateMessage message) {
    if (!is_wanted(captures, CAPTURE_TRACE) || message == MESSAGE_UPDATE) {
        return;
    }
    JsonWriter json = {.out = &captures->outputs[CAPTURE_TRACE].pending, .compact = true};
    json_begin_object(&json);
    json_put_integer(json_key(&json, "frame"), frame);
    json_put_integer(json_key(&json, "state_id"), state->id);
    json_put_string(json_key(&json, "kind"), state_kind_name(state->kind));
    json_put_string(json_key(&json, "name"), state->name);
    json_put_string(json_key(&json, "message"), state_message_name(message));
    json_end_object(&json);
    buffer_append_char(json.out, '\n');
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

static bool write_overview(Captures *captures, Game *game) {
    bool with_objects = !arguments_has(captures->player->arguments, "no-objects");
    return !is_wanted(captures, CAPTURE_OVERVIEW) ||
           write_picture(captures, CAPTURE_OVERVIEW, game_draw_overview(game, with_objects));
}

static void record_input(Captures *captures, int64_t frame, Game *game) {
    if (is_wanted(captures, CAPTURE_RECORDING)) {
        input_record_step(&captures->recorder, &captures->outputs[CAPTURE_RECORDING].pending, frame,
                          game_input(game));
    }
}

/* A game that has failed has no picture or state to speak of. */
static bool write_hashes(Captures *captures, Game *game, const int16_t *samples) {
    Output *output = &captures->outputs[CAPTURE_HASHES];
    if (!is_wanted(captures, CAPTURE_HASHES) || game_failed(game)) {
        return true;
    }
    Buffer state = {0};
    const Image *picture = &captures->picture;
    const DrawList *list = game_dump_state(game, &state) ? game_draw(game) : NULL;
    bool is_drawn = list != NULL && draw_list_render(list, &captures->picture, &captures->diagnostics);
    if (is_drawn) {
        size_t picture_size = (size_t)picture->width * (size_t)picture->height * sizeof(Colour);
        buffer_format(
            &output->pending, "%" PRId64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n",
            captures->player->step_count, hash_bytes(buffer_bytes(&state)).low,
            hash_bytes((Bytes){(const uint8_t *)picture->pixels, picture_size}).low,
            hash_bytes((Bytes){(const uint8_t *)samples, sizeof *samples * 2 * MIXER_STEP_FRAMES}).low);
    }
    buffer_free(&state);
    return is_drawn && output_drain(output, &captures->diagnostics);
}

static bool after_step(Captures *captures, const int16_t *samples) {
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

static void last_frame(Captures *captures, Game *game, int64_t step_count) {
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

static bool notice(void *context, const PlayerEvent *event) {
    Captures *captures = context;
    const Player *player = captures->player;
    switch (event->kind) {
    case PLAYER_READY:
        record_input(captures, INPUT_BEFORE_START, player->game);
        return true;
    case PLAYER_STARTED:
        return write_overview(captures, player->game);
    case PLAYER_BEFORE_STEP:
        record_input(captures, game_frame(player->game), player->game);
        return true;
    case PLAYER_AFTER_STEP:
        return after_step(captures, event->samples) && write_hashes(captures, player->game, event->samples);
    case PLAYER_MESSAGE:
        trace(captures, event->frame, event->state, event->message);
        return true;
    case PLAYER_ENDING:
        last_frame(captures, player->game, player->step_count);
        return true;
    case PLAYER_ENDED:
        return finish(captures, CAPTURE_TRACE) && finish(captures, CAPTURE_HASHES);
    case PLAYER_CLOSED:
        close_outputs(captures);
        return true;
    default:
        return true;
    }
}

bool captures_attach(Player *player) {
    Captures *captures = arena_allocate(player->arena, 1, sizeof(Captures));
    if (captures == NULL) {
        return false;
    }
    *captures = (Captures){.player = player, .diagnostics = reporter_scope(player->reporter, CODE_C5)};
    player->wants_sound = arguments_has(player->arguments, option_names[CAPTURE_AUDIO]) ||
                          arguments_has(player->arguments, option_names[CAPTURE_HASHES]);
    return player_attach(player, (Attachment){notice, captures}) && open_outputs(captures);
}
