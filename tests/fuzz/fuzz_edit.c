/* The editor's operations, as JSON. Whatever they are, the scene stays valid and undoing restores its bytes.
 */
#include <stdlib.h>

#include "editor/edits.h"

static const char scene[] =
    "troglodyte scene 2\nid = 1; name = \"A\"; orientation = platform; grid = 8\n"
    "use B = \"B.TOF\"\n"
    "layer 1 {\n    tiles a {\n        row 2 = 1*3 2h  # beside\n    }\n"
    "    shape { box = 0 0 8 8 }\n    # above\n"
    "    object B { id = 4; collider { box = 0 0 1 1 }; var c = 1 }\n    object B\n}\n"
    "layer 2\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink};
    Arena arena = {.sink = &sink};
    Workspace workspace = {.folder = {.path = "/nonexistent", .project_name = "A.TPF"}};
    char name[] = "A.TSF";
    char path[] = "/nonexistent/A.TSF";
    Draft draft = {.name = name, .path = path, .kind = FILE_SCENE};
    buffer_append_text(&draft.history.text, scene);
    json_t *operations = json_loadb(size ? (const char *)data : "", size, 0, NULL);
    Edit edit;
    edit_apply(&edit, &arena, &workspace, &draft, "Edit", operations, &diagnostics);
    if (!draft_read(&draft, &arena, NULL, &diagnostics) || !draft_travel(&draft, false, &diagnostics) ||
        !bytes_equal(draft_text(&draft), bytes_of_text(scene))) {
        abort();
    }
    json_decref(operations);
    history_free(&draft.history);
    arena_free(&arena);
    return 0;
}
