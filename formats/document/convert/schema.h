/* The field tables, for other programs and for people. */
#ifndef FORMATS_DOCUMENT_CONVERT_SCHEMA_H
#define FORMATS_DOCUMENT_CONVERT_SCHEMA_H

#include "formats/fields/field.h"

typedef LIST_OF(const RecordType *) TypeList;

/* Every record type once: those of objects, scenes, levels, projects, then a pack's manifest. */
bool schema_list_types(Arena *arena, TypeList *types);
/* A record of the type with every default. */
void *schema_defaults(Arena *arena, const RecordType *type);

/* Every column of every table. A failure shows in the arena or the buffer. */
void schema_write_json(Arena *arena, Buffer *output);
/* docs/reference/file-reference.md. */
void schema_write_markdown(Arena *arena, Buffer *page);

#endif
