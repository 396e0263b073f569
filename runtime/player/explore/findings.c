#include "runtime/player/explore/findings.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "formats/pack/saved_game.h"
#include "runtime/player/explore/shrink.h"

void findings_note(Findings *findings, const Trial *trial, const char *path) {
    const Diagnostic *fault = trial->fault;
    Arena *arena = findings->arena;
    const char *key = fault ? arena_format(arena, "%s %s:%" PRIu32, fault->rule->slug,
                                           fault->place.path ? fault->place.path : "", fault->place.line)
                            : NULL;
    if (!key) {
        return;
    }
    Recording recording = trial->recording;
    recording.end = trial->step_count;
    Finding *finding = string_map_get(&findings->by_place, key);
    bool in_full_play =
        (finding && finding->in_full_play) || (!recording.start.scene && recording.start.level <= 1);
    if (finding && (finding->path || (!path && finding->recording.end <= recording.end))) {
        finding->in_full_play = in_full_play;
        return;
    }
    recording.events = arena_copy(arena, recording.events, recording.event_count * sizeof(InputEvent));
    if (!finding) {
        finding = arena_allocate(arena, 1, sizeof *finding);
        if (!finding || !LIST_ADD(arena, &findings->list, finding)) {
            return;
        }
        string_map_put(arena, &findings->by_place, key, finding);
    }
    diagnostic_list_free(&finding->fault);
    diagnostic_sink_send(&finding->fault.sink, fault);
    finding->recording = recording;
    finding->path = path;
    finding->in_full_play = in_full_play;
}

/* From a game of its own, since the trial's has started, and its scripts may have changed them. */
static void record_devices_at_start(Trial *trial, Buffer *text) {
    Input *input = input_open(&(Project){0}, &(Diagnostics){.sink = &(DiagnosticSink){0}});
    text->failed |= input == NULL;
    if (input != NULL) {
        input_script_apply(&(InputScript){.events = trial->script.events}, INPUT_BEFORE_START, input);
        input_record_step(&trial->recorder, text, INPUT_BEFORE_START, input);
    }
    input_close(input);
}

/* The input is written as a game sees it, in the words of --record. */
static bool write_input(TrialSetup *setup, const Finding *finding, const char *path,
                        const Diagnostics *diagnostics) {
    const Diagnostic *fault = finding->fault.items;
    Buffer text = {0};
    buffer_append_text(&text, "# Found by exploring: ");
    if (fault->place.path && fault->place.line > 0) {
        escape_for_terminal(&text, fault->place.path);
        buffer_format(&text, ":%" PRIu32 ": ", fault->place.line);
    }
    escape_for_terminal(&text, fault->message);
    buffer_append_char(&text, '\n');
    input_record_start(&text, &finding->recording.start);
    /* An interrupt must not cut the file short. */
    static const atomic_bool never;
    TrialSetup steady = *setup;
    steady.interrupted = &never;
    Trial trial;
    trial_open(&trial, &steady, finding->recording, (LineWatcher){0});
    trial.transcript = &text;
    record_devices_at_start(&trial, &text);
    trial_play_until(&trial, finding->recording.end);
    trial_close(&trial);
    input_record_end(&text, finding->recording.end);
    bool written = buffer_check(&text, diagnostics) && file_write(path, buffer_bytes(&text), diagnostics);
    buffer_free(&text);
    return written;
}

static bool copy_saves(Arena *arena, const char *folder, const char *path, const Diagnostics *diagnostics) {
    const char *database = path_join(arena, folder, SAVES_FILE);
    if (!database || !path) {
        return false;
    }
    Buffer bytes = {0};
    int error = os_read_file(database, SIZE_MAX / 2, &bytes);
    bool copied = error == 0 ? file_write(path, buffer_bytes(&bytes), diagnostics)
                             : diagnose_system(diagnostics, "read", database, error);
    buffer_free(&bytes);
    return copied;
}

/* Without its extension. What is left of an earlier test of that name must not pass for this one's. */
static const char *free_name(Arena *arena, const char *folder) {
    static const char *const extensions[] = {"input", "expected", "saves"};
    for (size_t number = 1; !arena->failed; number++) {
        const char *stem = path_join(arena, folder, arena_format(arena, "found-%zu", number));
        bool is_taken = false;
        for (size_t index = 0; stem && index < COUNT_OF(extensions); index++) {
            const char *path = arena_format(arena, "%s.%s", stem, extensions[index]);
            is_taken |= !path || os_exists(path);
        }
        if (!is_taken) {
            return stem;
        }
    }
    return NULL;
}

static const char *store(Arena *arena, TrialSetup *setup, Finding *finding, const char *folder,
                         const Diagnostics *diagnostics) {
    shrink_recording(arena, setup, &finding->recording, finding->fault.items);
    const char *stem = free_name(arena, folder);
    const char *path = stem ? arena_format(arena, "%s.input", stem) : NULL;
    const char *saves = finding->recording.saves_folder;
    bool stored = path &&
                  (!saves || copy_saves(arena, saves, arena_format(arena, "%s.saves", stem), diagnostics)) &&
                  write_input(setup, finding, path, diagnostics);
    return stored ? path : NULL;
}

void findings_report(Findings *findings, TrialSetup *setup, const char *folder,
                     const Diagnostics *diagnostics) {
    Arena *arena = findings->arena;
    for (size_t index = 0; index < findings->list.count && !arena->failed; index++) {
        Finding *finding = findings->list.items[index];
        if (finding->fault.count == 0) {
            diagnose_out_of_memory(diagnostics);
            return;
        }
        bool jumps_in = !finding->path && !finding->in_full_play;
        const char *path = finding->path ? finding->path : store(arena, setup, finding, folder, diagnostics);
        Diagnostic fault = finding->fault.items[0];
        if (path) {
            fault.hint = arena_format(
                arena, "%s replays this%s", path,
                jumps_in ? "; it was met only in play that began at a scene, without what comes before" : "");
        }
        diagnostics_forward(diagnostics, &fault);
    }
}

void findings_free(Findings *findings) {
    for (size_t index = 0; index < findings->list.count; index++) {
        diagnostic_list_free(&findings->list.items[index]->fault);
    }
}
