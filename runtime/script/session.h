/* What all the scenes of one game in play share, and what their scripts can reach of it. */
#ifndef RUNTIME_SCRIPT_SESSION_H
#define RUNTIME_SCRIPT_SESSION_H

#include "base/strings.h"
#include "runtime/audio/mixer.h"
#include "runtime/draw/text.h"
#include "runtime/draw/transition.h"
#include "runtime/draw/translator.h"
#include "runtime/input/input.h"
#include "runtime/sandbox/sandbox.h"
#include "runtime/script/slots.h"
#include "runtime/script/watcher.h"

#define NOTHING_TO_POP "there is nothing to pop: game.push did not start this scene"
/* The language that a script chose is among the values of game.store. */
#define STORED_LANGUAGE_KEY "game.language"

typedef struct Stage Stage;

/* With both, the slot is saved, and deleted once any load has read it. */
typedef struct {
    const char *slot;
    Bytes summary;
    bool save;
    bool delete;
} SlotRequest;

/* What scripts have asked for that waits for the end of the step. */
typedef struct {
    Arena arena;
    LIST_OF(SlotRequest) slots;
    const char *load;
    bool pause;
    bool swap; /* the HML holds a request */
} Requests;

/* The Game owns all of it. */
typedef struct {
    Diagnostics diagnostics;
    uint64_t seed;
    void (*print)(void *context, Bytes line); /* may be NULL */
    void *print_context;
    GameWatcher watcher;

    Hml *hml;
    Input *input;
    Mixer *mixer;
    Fonts *fonts;
    Translator translator;
    Slots slots;
    RandomState random;
    Stage *top_stage;

    /* Each scene has a game.vars of its own. The holder's is the true one; without a holder, `vars` is, and
     * while that is empty, the project's vars are. */
    Stage *vars_holder;
    Buffer vars;

    Requests requests;
    Transition transition;
    int64_t frame;
    int exit_code;
    int saved_version;      /* of the saved game that is being loaded */
    bool viewing;           /* no script runs and nothing moves */
    bool loading;           /* the swap that is waiting or under way is a load */
    bool save_failed;       /* the last save could not be written */
    bool load_failed;       /* the last load did not happen */
    bool bindings_restored; /* what input.bind kept has been read */
    bool failed;
} Session;

static inline const Project *session_project(const Session *session) {
    return hml_manifest(session->hml)->project;
}

/* NULL if nothing has been asked of the slot in this step. */
static inline SlotRequest *session_slot_request(const Session *session, const char *slot) {
    for (size_t index = 0; index < session->requests.slots.count; index++) {
        if (string_equal(session->requests.slots.items[index].slot, slot)) {
            return &session->requests.slots.items[index];
        }
    }
    return NULL;
}

#endif
