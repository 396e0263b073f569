#include "trogc/cli/delayed.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/options.h"
#include "base/platform/loader.h"

void *delayed_bind(DelayedFunction *function) {
    int callers_error = errno;
    /* Fixes it now, so that it does not depend on what this run happens to load. */
    (void)loader_program_identity();
    SharedLibrary *library = loader_open(function->library);
    void *address = library ? loader_find(library, function->name) : NULL;
    if (!address) {
        fprintf(stderr, "trogc: cannot load %s: %s\n", function->library, loader_error());
        fflush(stdout);
        _Exit(EXIT_SYSTEM_REFUSED);
    }
    atomic_store(&function->address, address);
    errno = callers_error;
    return address;
}
