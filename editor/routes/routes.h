/* What the page can ask for. Each route takes a JSON object and gives one; routes.c lists them. */
#ifndef EDITOR_ROUTES_ROUTES_H
#define EDITOR_ROUTES_ROUTES_H

#include <jansson.h>

#include "base/diagnostic_list.h"
#include "base/json.h"
#include "editor/editor.h"
#include "formats/document/convert/json.h"

typedef enum {
    STATUS_OK = 200,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_CONFLICT = 409,
    STATUS_GONE = 410,
    STATUS_TOO_LARGE = 413,
    STATUS_FAULTY = 422,
    STATUS_FAILED = 500
} Status;

/* Appends the JSON reply. A failure's is {"error", "problems"}. Threads may call this at once. */
Status routes_call(Editor *editor, const char *name, Bytes body, Buffer *reply);
/* The same for a file that is added under this name. */
Status routes_upload(Editor *editor, const char *name, bool replaces, Bytes contents, Buffer *reply);

/* The rest is for the routes, which run with the editor's lock held. */
typedef struct {
    Editor *editor;
    Workspace *workspace;
    json_t *body;
    Bytes upload;
    Arena arena;
    DiagnosticList problems;
    Diagnostics diagnostics; /* reports to `problems` */
    JsonWriter *reply;
    Status status;
    const char *refusal;
} Call;

/* False after refusing or reporting; whatever it wrote is then dropped. */
typedef bool Route(Call *call);

bool call_refuse(Call *call, Status status, const char *reason); /* returns false */
const char *call_text(const Call *call, const char *key);        /* NULL if it is not a string */
/* Checks the name in "file", and gives its path. */
const char *call_path(Call *call, FileKind *kind);
/* Whether a file or folder may take this name, once whatever lies at `leaving` is gone. That may be NULL. */
bool call_check_new_name(Call *call, const char *name, const char *leaving);
/* The draft of "file", which is opened if need be. */
Draft *call_draft(Call *call);
void reply_start_over(Call *call);
bool reply_nothing(Call *call); /* an empty object; returns true */
/* Each of these writes members of the object that is open in the reply. A NULL record writes none. */
void reply_hash(Call *call, const char *key, Hash hash);
void reply_record(Call *call, const char *key, const RecordType *type, const void *record, JsonStyle style);
void reply_problems(Call *call);
void reply_draft_state(Call *call, const Draft *draft);

Route route_project, route_status, route_schema, route_types;
Route route_open, route_create, route_edit, route_undo, route_redo, route_store, route_revert, route_close;
Route route_locate, route_type;
Route route_uses, route_refactor, route_delete, route_trash, route_restore, route_add;
Route route_targets, route_export;
Route route_frame, route_check, route_build, route_play, route_stop, route_link;

#endif
