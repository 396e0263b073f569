/* Which fields of the source files hold names. */
#ifndef TROGC_SYMBOLS_SOURCE_NAMES_H
#define TROGC_SYMBOLS_SOURCE_NAMES_H

#include "formats/fields/field.h"
#include "trogc/symbols/symbols.h"

/* SYMBOL_NONE if its value is no name or path. */
SymbolKind source_field_names(const RecordType *type, const Field *field);
bool source_field_is_key(const Field *field); /* and not a label, an inline value or the compiler's own */
/* The field that an entry sets; NULL for an unknown key. */
const Field *source_entry_field(const TextDocument *document, const TextEntry *entry);
/* The object file that a scene or object uses under this name, or NULL. */
const ProjectFile *source_used_type(const Symbols *symbols, Arena *arena, const ProjectFile *user,
                                    const char *name);
/* Its `name`, or else the name of the file. */
const char *source_title(Arena *arena, const ProjectFile *file);
/* An entry's label, or its first value. NULL if it has none. */
const char *source_label(Arena *arena, const TextEntry *entry);
const char *source_value(Arena *arena, const TextEntry *entry);

#endif
