/* Parsing one large file on several threads, for the parser alone.
 *
 * The file is cut where a line starts with a key, on the guess that an entry of the root begins there. A
 * piece that is parsed from a true beginning, and ends exactly at the next cut, proves the next guess. So the
 * tree is the one that a single thread gives, or there is none. */
#ifndef FORMATS_TEXT_PIECES_H
#define FORMATS_TEXT_PIECES_H

#include "formats/text/tree.h"

/* Gives `root` the entries from the offset `start` on. Reports nothing: after a fault or a wrong guess it
 * returns false, and has changed nothing. */
bool text_parse_in_pieces(Arena *arena, const SourceFile *source, size_t start, TextEntry *root,
                          int thread_count);

/* In parse.c. Whether whole entries without a fault fill the text between two offsets. */
bool text_parse_piece(Arena *arena, const SourceFile *source, size_t start, size_t stop, TextEntry *root);

#endif
