/* Finding what a place in a file refers to. */
#ifndef TROGC_LSP_NAVIGATION_H
#define TROGC_LSP_NAVIGATION_H

#include "trogc/lsp/request.h"

typedef LIST_OF(const Occurrence *) OccurrenceList;

/* The places that define what is written at an occurrence's place: the source files', if there are any. */
OccurrenceList navigation_definitions(const Request *request, const Occurrence *origin);

#endif
