/* What the server's features are given, and the protocol's small types. Whatever gives JSON gives the caller
 * its reference, or NULL, which Jansson's functions accept. */
#ifndef TROGC_LSP_REQUEST_H
#define TROGC_LSP_REQUEST_H

#include "trogc/lsp/channel.h"
#include "trogc/lsp/workspace.h"

typedef struct {
    Arena *arena; /* lasts until it is answered */
    Channel *channel;
    Workspace *workspace;
    const json_t *parameters;
    const json_t *problems; /* see problems_find */
    /* For a request about a document, which can be read as text. */
    const Symbols *symbols;
    const ProjectFile *file;
    uint32_t offset;     /* of its `position` */
    const char *refusal; /* set it to answer with an error */
} Request;

typedef json_t *Feature(Request *request);

Feature answer_completion, answer_hover, answer_definition, answer_references, answer_prepare_rename,
    answer_rename, answer_will_rename_files, answer_formatting, answer_code_action;

/* The compiler's messages on all projects that have an open document: an object from URIs to lists. */
json_t *problems_find(Workspace *workspace, Arena *arena);

/* Positions count lines from 0, and UTF-16 code units within a line. */
uint32_t offset_of_position(const ProjectFile *file, const json_t *position);
json_t *range_json(const ProjectFile *file, size_t offset, size_t length);
json_t *text_edit_json(const ProjectFile *file, size_t offset, size_t length, const char *text);
/* Ends before a byte that is not UTF-8. NULL gives NULL. */
json_t *text_json(const char *text);
/* The list under a key, which is made if need be. The object owns it. */
json_t *list_under(json_t *object, const char *key);

#endif
