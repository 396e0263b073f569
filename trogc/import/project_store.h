/* The Store of `trogc import`: art goes to Art/ and object files to Objects/. A file that is there already is
 * used if it serves, and is otherwise left alone, with the new one under the next free name. */
#ifndef TROGC_IMPORT_PROJECT_STORE_H
#define TROGC_IMPORT_PROJECT_STORE_H

#include "trogc/import/convert/convert.h"
#include "trogc/import/output.h"

typedef struct {
    Store store; /* first, so that a Store is a ProjectStore */
    Output *output;
    bool is_repeat;   /* the map's scene exists, so tile sets that came from the same file are replaced too */
    StringMap images; /* the path of each MapImage */
} ProjectStore;

ProjectStore project_store_make(Output *output);
/* The comment at the top of a file made from `source`. */
const char *import_comment(Importer *importer, Span source);

#endif
