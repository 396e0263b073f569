/* Source files as an XML object graph: keyed nodes, a table of their types, then their values. It holds the
 * same data as the JSON form, through which it is written and read. docs/manual/editing.md has the layout. */
#ifndef FORMATS_DOCUMENT_CONVERT_XML_H
#define FORMATS_DOCUMENT_CONVERT_XML_H

#include "formats/text/tree.h"

bool xml_write_document(Buffer *xml, FileKind kind, const void *record, const Diagnostics *diagnostics);
/* As for JSON, the values are checked afterwards, by record_read. */
TextDocument *xml_read_document(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics);

#endif
