/* The steps of saving and of loading a scene, and the stages that they need. */
#include "runtime/save/saved.h"

#include "runtime/save/capture.h"

typedef struct {
    Buffer *bytes;
    bool lenient;
} Saving;

static void save_scene(SaveWork *work, void *argument) {
    const Saving *saving = argument;
    Snapshot snapshot = capture_present(work);
    if (!saving->lenient) {
        capture_check(work, &snapshot);
    }
    capture_conditions(work, &snapshot);
    snapshot.has_latest_vars = work->stage->session->vars_holder == work->stage;
    snapshot.tiles = tiles_capture(work);
    snapshot_write(work, &snapshot, saving->bytes);
}

bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes) {
    return work_run(stage, save_scene, &(Saving){bytes, lenient});
}

/* Leaves no trace of a stage that will not be played. */
static void discard(Stage *stage) {
    if (stage) {
        mixer_end_scene(stage->session->mixer, stage->world.state_id);
        scene_data_undo_tiles(stage->world.data);
        stage_close(stage);
    }
}

static bool update_unseen(Session *session, SceneData *data, uint32_t state_id, Updating updating) {
    const Session seen = *session;
    session->print = NULL;
    session->watcher = (GameWatcher){0};
    Stage *stage = stage_open(session, data, state_id);
    bool done = stage && work_run(stage, update_scene, &updating);
    discard(stage);
    session->print = seen.print;
    session->watcher = seen.watcher;
    return done;
}

static bool open_and_restore(Session *session, SceneData *data, uint32_t state_id, Restoring *restoring,
                             Stage **stage) {
    *stage = stage_open(session, data, state_id);
    return *stage && vars_take(*stage) && work_run(*stage, restore_scene, restoring);
}

bool saved_open_scene(Session *session, SceneData *data, uint32_t state_id, Bytes saved, Stage **stage) {
    if (session->saved_version == 1) {
        *stage = stage_open(session, data, state_id);
        return *stage && vars_take(*stage) && format1_restore_scene(*stage, saved);
    }
    /* Each `init` runs with the random state and the frame that it had at first. */
    RandomState random = session->random;
    int64_t frame = session->frame;
    Buffer updated = {0};
    Restoring restoring = {saved, saved, false};
    bool done = true;
    if (snapshot_peek_build(saved) != scene_data_build(data)) {
        done = update_unseen(session, data, state_id, (Updating){saved, &updated});
        restoring.saved = buffer_bytes(&updated);
    }
    done = done && open_and_restore(session, data, state_id, &restoring, stage);
    if (done && restoring.as_at_first) {
        discard(*stage);
        done = open_and_restore(session, data, state_id, &restoring, stage);
    }
    buffer_free(&updated);
    session->random = random;
    session->frame = frame;
    return done;
}
