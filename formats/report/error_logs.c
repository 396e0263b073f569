/* Works out which records are current and which log each belongs in. project.jsonl is the memory between
 * runs. */
#include "formats/report/error_logs.h"

#include <errno.h>
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/report/log_folder.h"
#include "formats/report/render.h"

typedef struct {
    const ErrorLogUpdate *update;
    Arena arena;
    const char *project_folder; /* absolute */
    const char *logs_folder;
    StringMap checked;
    StringMap seen;
    StringMap files_by_name;
    LogFileList files;
} Logs;

static const char *logged_path(Logs *logs, const char *path) {
    if (!path || logs->update->keep_paths) {
        return path;
    }
    return path_relative(&logs->arena, logs->project_folder, os_absolute_path(&logs->arena, path));
}

static const char *folder_of_kind(const char *path) {
    for (size_t index = 0; path && log_kind_folders[index]; index++) {
        if (path_has_extension(path, log_kind_folders[index])) {
            return log_kind_folders[index];
        }
    }
    return NULL;
}

/* A script or an image has no log of its own: its faults go with the file that names it. */
static const char *file_at_fault(const Diagnostic *record) {
    if (folder_of_kind(record->place.path)) {
        return record->place.path;
    }
    for (size_t index = 0; index < record->note_count; index++) {
        if (record->notes[index].is_chain && folder_of_kind(record->notes[index].place.path)) {
            return record->notes[index].place.path;
        }
    }
    return NULL;
}

static Buffer *log_named(Logs *logs, const char *stem, const char *extension) {
    const char *name = arena_format(&logs->arena, "%s.%s", stem, extension);
    LogFile *file = name ? string_map_get(&logs->files_by_name, name) : NULL;
    if (!file && name) {
        file = arena_allocate(&logs->arena, 1, sizeof *file);
        if (!file || !LIST_ADD(&logs->arena, &logs->files, file)) {
            return NULL;
        }
        file->name = name;
        string_map_put(&logs->arena, &logs->files_by_name, name, file);
    }
    return file ? &file->contents : NULL;
}

static void add_to_pair(Logs *logs, const char *stem, const Diagnostic *record) {
    Buffer *text = stem ? log_named(logs, stem, "log") : NULL;
    Buffer *json = stem ? log_named(logs, stem, "jsonl") : NULL;
    if (text && json && record) {
        render_text(text, record, false);
        render_json(json, record);
    }
}

static void add_record(Logs *logs, const Diagnostic *record) {
    char *key = arena_format(&logs->arena, "%s:%u:%u:%s", record->place.path ? record->place.path : "",
                             record->place.line, record->place.column, record->message);
    if (!key || string_map_get(&logs->seen, key) || !string_map_put(&logs->arena, &logs->seen, key, key)) {
        return;
    }
    add_to_pair(logs, "project", record);
    const char *owner = file_at_fault(record);
    if (owner) {
        const char *inside = path_stays_inside_on_disk(owner) ? owner : path_name(owner);
        add_to_pair(logs, path_join(&logs->arena, folder_of_kind(owner), inside), record);
    }
}

static void add_new_record(Logs *logs, Diagnostic record) {
    DiagnosticNote *notes = arena_copy(&logs->arena, record.notes, record.note_count * sizeof *notes);
    if (!notes) {
        return;
    }
    for (size_t index = 0; index < record.note_count; index++) {
        notes[index].place.path = logged_path(logs, notes[index].place.path);
    }
    record.notes = notes;
    record.place.path = logged_path(logs, record.place.path);
    add_record(logs, &record);
}

static bool is_stale(Logs *logs, const Diagnostic *record) {
    const char *paths[] = {record->place.path, file_at_fault(record)};
    for (size_t index = 0; index < COUNT_OF(paths); index++) {
        const char *on_disk = path_join(&logs->arena, logs->project_folder, paths[index]);
        if (on_disk && (string_map_get(&logs->checked, paths[index]) || !os_exists(on_disk))) {
            return true;
        }
    }
    /* A refusal by the system concerned one run, not a file's contents. */
    return !record->place.path || record->code == CODE_C1 || record->code == CODE_C5;
}

static void keep_old_records(Logs *logs) {
    const StringList *checked = &logs->update->checked;
    for (size_t index = 0; index < checked->count; index++) {
        string_map_put(&logs->arena, &logs->checked, logged_path(logs, checked->items[index]), logs);
    }
    const char *path = path_join(&logs->arena, logs->logs_folder, "project.jsonl");
    Buffer old = {0};
    if (path && os_read_file(path, TROG_MAX_TEXT_BYTES, &old) == 0) {
        for (const char *line = buffer_text(&old); *line; line += *line == '\n') {
            Bytes bytes = {(const uint8_t *)line, strcspn(line, "\n")};
            Diagnostic record;
            if (parse_json_record(&logs->arena, bytes, &record) && !is_stale(logs, &record)) {
                add_record(logs, &record);
            }
            line += bytes.size;
        }
    }
    buffer_free(&old);
}

static int rewrite(Logs *logs) {
    add_to_pair(logs, "project", NULL);
    if (!logs->update->checked_everything) {
        keep_old_records(logs);
    }
    const DiagnosticList *records = logs->update->records;
    for (size_t index = 0; index < records->count; index++) {
        add_new_record(logs, records->items[index]);
    }
    return logs->arena.failed ? ENOMEM : log_folder_write(&logs->arena, logs->logs_folder, logs->files);
}

void error_logs_update(const ErrorLogUpdate *update, const Diagnostics *diagnostics) {
    Logs logs = {.update = update};
    logs.project_folder = os_absolute_path(&logs.arena, update->folder);
    logs.logs_folder = path_join(&logs.arena, update->folder, "Error Logs");
    int error = logs.project_folder && logs.logs_folder ? os_make_folders(logs.logs_folder) : ENOMEM;
    OsFile lock = {-1};
    if (!error) {
        /* Where the file system has no locks, two runs at once can at worst drop each other's records. */
        os_lock_existing(logs.logs_folder, true, &lock);
        error = rewrite(&logs);
    }
    os_close(&lock);
    if (error) {
        diagnose_file(diagnostics, &rule_logs_not_kept, logs.logs_folder, "cannot keep the error logs: %s",
                      os_error_text(error));
    }
    for (size_t index = 0; index < logs.files.count; index++) {
        buffer_free(&logs.files.items[index]->contents);
    }
    arena_free(&logs.arena);
}
