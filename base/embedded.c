#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const EmbeddedFile *set, const char *path) {
    for (; set->path; set++) {
        if (strcmp(set->path, path) == 0) {
            return set;
        }
    }
    return NULL;
}
