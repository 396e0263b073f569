/* A file that the player was asked to write. */
#include "runtime/player/captures/output.h"

#include <errno.h>
#include <stdio.h>

#include "base/strings.h"

#define DRAIN_BYTES 65536

bool output_open(Output *output, const char *path, const Diagnostics *diagnostics) {
    *output = (Output){.path = path, .device = {-1}};
    if (path == NULL) {
        return true;
    }
    if (string_equal(path, "-") || string_equal(path, "/dev/stdout")) {
        output->kind = OUTPUT_STANDARD;
        return true;
    }
    OsFileInfo info;
    if (os_file_info(path, &info) == 0 && info.kind == OS_OTHER) {
        output->kind = OUTPUT_DEVICE;
        int error = os_open_for_writing(path, &output->device);
        return error == 0 || diagnose_system(diagnostics, "write", path, error);
    }
    return file_writer_open(&output->writer, path, diagnostics);
}

static bool write_bytes(Output *output, Bytes bytes, const Diagnostics *diagnostics) {
    if (output->kind == OUTPUT_FILE) {
        return file_writer_write(&output->writer, bytes, diagnostics);
    }
    int error = 0;
    if (output->kind == OUTPUT_DEVICE) {
        error = os_write(output->device, bytes);
    } else if (fwrite(bytes.data, 1, bytes.size, stdout) != bytes.size || fflush(stdout) != 0) {
        error = errno;
    }
    return error == 0 || diagnose_system(diagnostics, "write", output->path, error);
}

static bool write_pending(Output *output, const Diagnostics *diagnostics) {
    output->failed =
        output->failed || !buffer_check(&output->pending, diagnostics) ||
        (output->pending.size > 0 && !write_bytes(output, buffer_bytes(&output->pending), diagnostics));
    output->pending.size = 0;
    return !output->failed;
}

bool output_drain(Output *output, const Diagnostics *diagnostics) {
    bool is_due =
        output->pending.failed || output->pending.size >= (output->kind == OUTPUT_FILE ? DRAIN_BYTES : 1);
    return !is_due || write_pending(output, diagnostics);
}

bool output_finish(Output *output, Bytes header, const Diagnostics *diagnostics) {
    if (output->path == NULL) {
        return true;
    }
    if (!write_pending(output, diagnostics)) {
        return false;
    }
    if (output->kind != OUTPUT_FILE) {
        return true;
    }
    int error = header.size > 0 ? os_write_at(output->writer.file, 0, header) : 0;
    return error != 0 ? diagnose_system(diagnostics, "write", output->path, error)
                      : file_writer_commit(&output->writer, diagnostics);
}

void output_close(Output *output) {
    if (output->path != NULL && output->kind == OUTPUT_FILE) {
        file_writer_close(&output->writer);
    } else if (output->path != NULL) {
        os_close(&output->device);
    }
    buffer_free(&output->pending);
    *output = (Output){0};
}
