/* The system's loader of programs and shared libraries. */
#ifndef BASE_PLATFORM_LOADER_H
#define BASE_PLATFORM_LOADER_H

#include "base/hash.h"

typedef struct SharedLibrary SharedLibrary;

/* Takes a path, or a name for the system to search for. The library stays until the process ends. */
SharedLibrary *loader_open(const char *name);
void *loader_find(SharedLibrary *library, const char *symbol);
/* Why one of those two has just given NULL. */
const char *loader_error(void);

/* Changes with the code of this program, or of a library that it was linked with. Within a process it stays
 * as the first call found it. */
Hash loader_program_identity(void);

#endif
