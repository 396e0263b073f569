/* Changing a 64-bit Windows program without a linker. */
#ifndef TROGC_EXPORT_EXECUTABLE_H
#define TROGC_EXPORT_EXECUTABLE_H

#include "base/buffer.h"

#define RESOURCE_LANGUAGE 0x409 /* English, which Windows falls back on */

typedef struct {
    uint16_t type;
    uint16_t id;
    Buffer bytes;
} Resource;

/* Gives the program these resources, which ascend by type and id, and no console. `path` is for messages. */
bool executable_make_windowed(Buffer *program, const char *path, const Resource *resources, size_t count,
                              const Diagnostics *diagnostics);
/* Overwrites four bytes, unless the buffer has failed. */
void executable_patch(Buffer *buffer, size_t offset, uint32_t value);

#endif
