/* The documents that the client has open, and a symbol table for each project that they belong to. */
#ifndef TROGC_LSP_WORKSPACE_H
#define TROGC_LSP_WORKSPACE_H

#include "base/array.h"
#include "trogc/symbols/symbols.h"

typedef struct {
    Arena arena; /* holds the strings */
    const char *uri;
    const char *path;
    const char *root; /* its project's file or, if it has none, its own */
    Bytes text;
} Document;

typedef struct {
    Symbols *symbols;
    bool is_outdated;
} OpenProject;

/* All zero is empty. */
typedef struct {
    ARRAY_OF(Document) documents;
    ARRAY_OF(OpenProject) projects;
    uint64_t revision; /* grows whenever a document or a table changes */
} Workspace;

void lsp_workspace_free(Workspace *workspace);
/* Opens a document, or gives it a new text. Files that the compiler does not read are passed over. */
void lsp_workspace_put(Workspace *workspace, const char *uri, Bytes text);
void lsp_workspace_close(Workspace *workspace, const char *uri);
const Document *lsp_workspace_document(const Workspace *workspace,
                                       const char *path); /* NULL if it is not open */

/* The TPF that a file belongs to or, if there is none, the file itself. */
const char *lsp_workspace_root_of(Arena *arena, const char *path);
/* The table of that root, brought up to date with the documents and the disk. It lasts until the next call.
 * NULL if memory ran out. */
const Symbols *lsp_workspace_symbols(Workspace *workspace, const char *root);
/* The options that stand the documents in for their files. */
SymbolOptions lsp_workspace_options(const Workspace *workspace, Arena *arena, const char *root);

/* NULL for a URI that is not a file's. */
const char *uri_to_path(Arena *arena, const char *uri);
/* As the client spells it, if the file is open. */
const char *lsp_workspace_uri(const Workspace *workspace, Arena *arena, const char *path);

#endif
