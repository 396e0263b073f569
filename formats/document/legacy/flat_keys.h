/* Finding version 1's lines by key, and carrying each into the new tree with the comments above it. Those
 * that take or carry a line accept NULL, and then do nothing. */
#ifndef FORMATS_DOCUMENT_LEGACY_FLAT_KEYS_H
#define FORMATS_DOCUMENT_LEGACY_FLAT_KEYS_H

#include "formats/document/legacy/steps.h"

typedef struct {
    OldFile *file;
    Arena *arena;
    TextDocument *document;
    StringMap lines; /* by key, in lower case */
    bool is_sound;
} Upgrade;

void flat_index_line(Upgrade *upgrade, FlatLine *line);
FlatLine *flat_find(Upgrade *upgrade, const char *key);
FlatLine *flat_find_numbered(Upgrade *upgrade, const char *prefix, size_t number, const char *suffix);
void flat_write_as_comment(Upgrade *upgrade, FlatLine *line, TextEntry *parent);
/* Marks a line as carried over, and writes the comments and unknown keys above it. */
FlatLine *flat_take(Upgrade *upgrade, FlatLine *line, TextEntry *parent);
/* NULL if there is no such line. */
TextEntry *flat_add_entry(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key,
                          const char *label);
void flat_carry_string(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key);
const char *flat_path(Upgrade *upgrade, const FlatLine *line);
void flat_carry_path(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key);
/* "64,96" and "32X32" are each two numbers. */
void flat_carry_numbers(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key);
void flat_carry_boolean(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key);
bool flat_read_integer(Upgrade *upgrade, const FlatLine *line, int64_t least, int64_t most, int64_t *value);
/* How many of PREFIX1SUFFIX, PREFIX2SUFFIX, ... there are, which PREFIX_Count must agree with. */
size_t flat_count_entries(Upgrade *upgrade, const char *prefix, const char *suffix);
FlatLine *flat_find_filled(Upgrade *upgrade, const char *key);

#endif
