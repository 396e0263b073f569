#include "formats/rules/rules.h"

#include <string.h>

#include "base/memory.h"
#include "base/strings.h"

/* The Makefile writes rule_tables.inc, which includes every rule table. */
#include "rule_tables.inc"

#undef RULE
#define RULE(name, slug, code, class, ...) \
    const Rule rule_##name = {slug, code, class, MANUAL_TEXT(explanation, __VA_ARGS__)};
#include "rule_tables.inc"

#undef RULE
#define RULE(name, slug, code, class, ...) &rule_##name,
static const Rule *const rules[] = {
#include "rule_tables.inc"
};

#define SKIPS_THE_OBJECT "non-critical: the object can be skipped"

static const ErrorCodeInfo codes[CODE_COUNT] = {
    [CODE_OF_SCOPE] = {"", "", "", ""},
    [CODE_A1] = {"A1", "An object's image, sound or script is missing or unreadable", SKIPS_THE_OBJECT,
                 "Correct the path, which is relative to the object file, or export the file again."},
    [CODE_A2] = {"A2", "An object file is corrupt", SKIPS_THE_OBJECT,
                 "Correct the line that the message points at."},
    [CODE_A3] =
        {"A3", "An object file is missing", SKIPS_THE_OBJECT,
         "Correct the path in the `use` or `tileset` line, which is relative to the file that holds it."},
    [CODE_A4] = {"A4", "An object exceeds a memory limit", "critical",
                 "Make the named object's images smaller, or stop its script from keeping so much."},
    [CODE_B1] = {"B1", "A scene file is corrupt, invalid or missing", "critical",
                 "Correct the line that the message points at. `trogc fix` repairs Scene_IDs."},
    [CODE_B2] =
        {"B2", "A scene exceeds a memory limit", "critical",
         "Split the named scene, use fewer or smaller images, or stop its script from keeping so much."},
    [CODE_B3] =
        {"B3", "Wrong file type, by extension or by header", "critical",
         "Objects are .TOF, scenes .TSF, levels .TLF, projects .TPF and packs .TBF. A source file's first "
         "line names its kind."},
    [CODE_B4] = {"B4", "The file has another format version", "older: a warning; newer: critical",
                 "An older file is upgraded in memory, and `trogc upgrade` rewrites it. For a newer one, "
                 "update trogc."},
    [CODE_C1] = {"C1", "A file or output is in use by another writer", "the save fails",
                 "Wait for the other program to finish, then try again. Nothing was changed."},
    [CODE_C2] = {"C2", "Required data is missing", "the save or build fails",
                 "Add the key that the message names."},
    [CODE_C3] = {"C3", "Data in memory fails its checks, or does not read back equal", "the save fails",
                 "The file on disk was left as it was. Correct what the message names."},
    [CODE_C4] = {"C4", "The file exists", "a prompt; without a terminal, the command fails",
                 "Choose another name, or pass --force to overwrite the file."},
    [CODE_C5] = {"C5", "The system refused: disk full, no permission, or out of memory", "the command fails",
                 "Remove the cause and try again. Every file is still whole."},
    [CODE_D1] = {"D1", "A level file is invalid", "critical", "Correct the line that the message points at."},
    [CODE_D2] = {"D2", "A project file is invalid", "critical",
                 "Correct the line that the message points at."},
    [CODE_D3] = {"D3", "A pack is invalid", "critical", "Build the pack again, or fetch a fresh copy of it."},
    [CODE_D4] = {"D4", "A saved game is missing, damaged or newer", "critical",
                 "Ask `game.has_save` before `game.load`. A save from a newer player needs that player."},
    [CODE_S1] =
        {"S1", "The compiler rejected a script", "critical",
         "Correct the script. If the checker is mistaken, `-- trogc: allow RULE` silences that line."},
    [CODE_S2] = {"S2", "A script failed while playing", "critical",
                 "The message names the object, the scene and the line, and a traceback shows the calls."},
};

const ErrorCodeInfo *error_code_info(ErrorCode code) {
    return &codes[code];
}

ErrorCode error_code_find(const char *name) {
    for (int code = CODE_A1; code < CODE_COUNT; code++) {
        if (string_equal_ignoring_case(codes[code].name, name)) {
            return (ErrorCode)code;
        }
    }
    return CODE_OF_SCOPE;
}

size_t rule_count(void) {
    return COUNT_OF(rules);
}

const Rule *rule_at(size_t index) {
    return rules[index];
}

const Rule *rule_find(const char *slug) {
    for (size_t index = 0; index < COUNT_OF(rules); index++) {
        if (strcmp(rules[index]->slug, slug) == 0) {
            return rules[index];
        }
    }
    return NULL;
}
