/* What follows from the role of a file, on its way into a pack. */
#ifndef FORMATS_PACK_ROLES_H
#define FORMATS_PACK_ROLES_H

#include "formats/fields/record.h"
#include "formats/pack/pack.h"

typedef struct {
    const char *word; /* in messages and the schema: "image" */
    ErrorCode code;   /* of faults in such a file */
    size_t size_limit;
    EntryKind entry;  /* 0 if it has no entry of its own in a pack */
    bool is_external; /* another editor's file, which is read with the file that names it */
    bool is_text;     /* a TOF, TSF, TLF or TPF, and then */
    FileKind kind;    /* which */
} RoleInfo;

const RoleInfo *role_info(FileRole role);
FileRole role_of_kind(FileKind kind);

#endif
