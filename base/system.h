/* What base/ itself needs of the system. Each platform defines these, but they are declared here, since
 * base/platform/ includes base/. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>

/* Whether paths are those of Windows: with drives and servers, "\" for "/", devices, and no letter case. */
extern const bool os_has_drives;

/* What an errno value means. */
const char *os_error_text(int error);

#endif
