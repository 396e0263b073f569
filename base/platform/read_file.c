/* Reading a whole file, on any system. */
#include <errno.h>

#include "base/platform/os.h"

int os_read_file(const char *path, size_t limit, Buffer *contents) {
    OsFile file;
    OsFileInfo info;
    int error = os_open_for_reading(path, &file, &info);
    if (error) {
        return error;
    }
    size_t size_before = contents->size;
    if (info.size > limit) {
        error = EFBIG;
    } else {
        uint8_t *bytes = buffer_extend(contents, (size_t)info.size);
        error = bytes ? os_read_at(file, 0, bytes, (size_t)info.size) : ENOMEM;
    }
    if (error) {
        contents->size = size_before;
    }
    os_close(&file);
    return error;
}
