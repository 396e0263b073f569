/* A server of the Language Server Protocol 3.17, for scripts and source files. */
#ifndef TROGC_LSP_SERVER_H
#define TROGC_LSP_SERVER_H

#include <stdio.h>

#include "base/diagnostics.h"

/* Serves one client. Gives whether that shut it down in the protocol's way. */
bool lsp_serve(FILE *input, FILE *output, const Diagnostics *diagnostics);

#endif
