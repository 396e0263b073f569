/* Files built into the programs. The Makefile's EMBEDDED list says which folder each set comes from. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include "base/buffer.h"

/* A set is in byte order of its paths, and ends with a NULL path. A NUL follows each file's bytes. */
typedef struct {
    const char *path; /* within the folder */
    Bytes bytes;
} EmbeddedFile;

extern const EmbeddedFile embedded_error_logs[];
extern const EmbeddedFile embedded_new_project[];
extern const EmbeddedFile embedded_editor_page[];
extern const EmbeddedFile embedded_code_editor[];
extern const EmbeddedFile embedded_licence[];

const EmbeddedFile *embedded_find(const EmbeddedFile *set, const char *path);

#endif
