/* The four kinds of source file. */
#ifndef FORMATS_SCHEMA_FILE_KINDS_H
#define FORMATS_SCHEMA_FILE_KINDS_H

#include "formats/fields/record.h"

typedef struct {
    const char *word;      /* "object" */
    const char *extension; /* "TOF" */
    ErrorCode code;        /* of faults in such a file */
    const RecordType *type;
} FileKindInfo;

const FileKindInfo *file_kind_info(FileKind kind);
bool file_kind_of_path(const char *path, FileKind *kind);

#endif
