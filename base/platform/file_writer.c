#include "base/platform/file_writer.h"

#include <assert.h>
#include <errno.h>

#include "base/path.h"
#include "base/system_rules.h"

/* The disk takes a large file in such steps while the rest is written, so that the flush has less to wait
 * for. */
#define FLUSH_STEP_BYTES ((size_t)2 * 1024 * 1024)

static bool report_lock(const FileWriter *writer, int error, const Diagnostics *diagnostics) {
    if (error != EWOULDBLOCK) {
        return diagnose_system(diagnostics, "write", writer->path, error);
    }
    Report report = {
        .rule = &rule_file_in_use, .path = writer->path, .hint = "try again when it has finished"};
    return diagnose_report(diagnostics, &report, "another program is writing '%s'", path_name(writer->path));
}

/* Renaming over a symlink would leave its target, which the user edits, behind. */
static bool choose_paths(FileWriter *writer, const char *path) {
    const char *target = os_is_symlink(path) ? os_real_path(&writer->arena, path) : NULL;
    writer->path = target ? target : arena_string(&writer->arena, path);
    const char *folder = path_folder(&writer->arena, writer->path);
    if (folder) {
        writer->temporary_path =
            arena_format(&writer->arena, "%s/.%s" FILE_WRITER_SUFFIX, folder, path_name(writer->path));
    }
    return !writer->arena.failed;
}

static bool take_over_old_file(FileWriter *writer, const Diagnostics *diagnostics) {
    OsFileInfo info;
    if (os_file_info(writer->path, &info) != 0) {
        return true;
    }
    if (info.kind != OS_FILE) {
        return diagnose_system(diagnostics, "replace", writer->path,
                               info.kind == OS_FOLDER ? EISDIR : ENOTSUP);
    }
    if (os_lock_existing(writer->path, false, &writer->old_file) == EWOULDBLOCK) {
        return report_lock(writer, EWOULDBLOCK, diagnostics);
    }
    /* The owner keeps write permission until the commit, or a leftover of this file could not be reused. */
    writer->permissions = info.permissions;
    os_set_permissions(writer->file, info.permissions | 0600);
    return true;
}

bool file_writer_open(FileWriter *writer, const char *path, const Diagnostics *diagnostics) {
    *writer = (FileWriter){.arena = {.sink = diagnostics->sink}, .file = {-1}, .old_file = {-1}};
    const char *folder = choose_paths(writer, path) ? path_folder(&writer->arena, writer->path) : NULL;
    if (!folder) {
        return false;
    }
    int error = os_make_folders(folder);
    if (error) {
        return diagnose_system(diagnostics, "make the folder", folder, error);
    }
    error = os_open_locked(writer->temporary_path, &writer->file);
    return error ? report_lock(writer, error, diagnostics) : take_over_old_file(writer, diagnostics);
}

bool file_writer_write(FileWriter *writer, Bytes bytes, const Diagnostics *diagnostics) {
    writer->flushed = false;
    int error = os_write(writer->file, bytes);
    writer->waiting_bytes += bytes.size;
    if (!error && writer->waiting_bytes >= FLUSH_STEP_BYTES) {
        os_begin_flush(writer->file);
        writer->waiting_bytes = 0;
    }
    return !error || diagnose_system(diagnostics, "write", writer->path, error);
}

bool file_writer_flush(FileWriter *writer, const Diagnostics *diagnostics) {
    int error = writer->flushed ? 0 : os_flush(writer->file);
    writer->flushed = !error;
    return !error || diagnose_system(diagnostics, "write", writer->path, error);
}

void file_writer_park(FileWriter *writer) {
    assert(writer->flushed);
    os_close(&writer->file);
    os_close(&writer->old_file);
    writer->parked = true;
}

static bool unpark(FileWriter *writer, const Diagnostics *diagnostics) {
    int error = writer->parked ? os_lock_existing(writer->temporary_path, false, &writer->file) : 0;
    writer->parked = false;
    return !error || report_lock(writer, error, diagnostics);
}

bool file_writer_commit(FileWriter *writer, const Diagnostics *diagnostics) {
    const char *folder = path_folder(&writer->arena, writer->path);
    if (!folder || !unpark(writer, diagnostics) || !file_writer_flush(writer, diagnostics)) {
        return false;
    }
    int error = os_rename(writer->temporary_path, writer->path);
    if (error) {
        return diagnose_system(diagnostics, "replace", writer->path, error);
    }
    if (writer->permissions) {
        /* Some file systems have no permissions, which is no reason to fail. */
        os_set_permissions(writer->file, writer->permissions);
    }
    os_close(&writer->file);
    os_close(&writer->old_file);
    error = os_flush_folder(folder);
    return !error || diagnose_system(diagnostics, "flush the folder", folder, error);
}

void file_writer_close(FileWriter *writer) {
    if (!writer->temporary_path) {
        arena_free(&writer->arena);
        return;
    }
    if (writer->file.descriptor >= 0 || writer->parked) {
        os_remove(writer->temporary_path);
    }
    os_close(&writer->file);
    os_close(&writer->old_file);
    arena_free(&writer->arena);
    writer->temporary_path = NULL;
}

/* A device or a pipe, such as /dev/stdout, can only be written to. */
static bool write_to_device(const char *path, Bytes bytes, const Diagnostics *diagnostics) {
    OsFile file;
    int error = os_open_for_writing(path, &file);
    if (!error) {
        error = os_write(file, bytes);
    }
    os_close(&file);
    return !error || diagnose_system(diagnostics, "write", path, error);
}

bool file_write(const char *path, Bytes bytes, const Diagnostics *diagnostics) {
    OsFileInfo info;
    if (os_file_info(path, &info) == 0 && info.kind == OS_OTHER) {
        return write_to_device(path, bytes, diagnostics);
    }
    FileWriter writer;
    bool written = file_writer_open(&writer, path, diagnostics) &&
                   file_writer_write(&writer, bytes, diagnostics) && file_writer_commit(&writer, diagnostics);
    file_writer_close(&writer);
    return written;
}
