/* The files that an import will write. They are held in memory until all are ready, and written all or none.
 */
#ifndef TROGC_IMPORT_OUTPUT_H
#define TROGC_IMPORT_OUTPUT_H

#include "trogc/import/common/importer.h"

typedef struct {
    const char *path; /* absolute */
    Bytes bytes;
    bool is_edit;       /* of a project or level, which keeps all that it had */
    const void *record; /* what the text was made from; may be NULL */
} OutputFile;

typedef struct {
    Importer *importer;
    const char *folder; /* absolute */
    LIST_OF(OutputFile *) files;
    StringMap by_path;
    StringMap spellings; /* by lower-case path: what is on the disk or will be */
    StringMap listed_folders;
} Output;

/* The path of FOLDER/SUBFOLDER/NAME.EXTENSION, spelled as it already is if only letter case differs. */
const char *output_path(Output *output, const char *subfolder, const char *name, const char *extension);
OutputFile *output_find(const Output *output, const char *path); /* NULL if it is not to be written */
/* What the file will hold, or else holds now. False if it is neither to be written nor on the disk. */
bool output_contents(Output *output, const char *path, Bytes *bytes);
/* Borrows the bytes. */
OutputFile *output_add(Output *output, const char *path, Bytes bytes);
/* The document as it is to be saved, after checking that it reads back. Empty on failure. */
Bytes output_text(Output *output, const TextDocument *document, const char *path);
bool output_holds(const Output *output, const char *path); /* whether it lies within the folder */

/* Writes the files in the order in which they were added. If one fails, the others are undone. */
bool output_commit(Output *output);

#endif
