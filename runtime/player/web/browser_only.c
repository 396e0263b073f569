/* For the smaller modules, which only a browser runs. It takes no screenshots, and its console is the log. */
#include <errno.h>

#include "formats/media/image.h"
#include "formats/report/error_logs.h"

bool image_write_png(Buffer *png, const Image *image, const Diagnostics *diagnostics) {
    (void)png;
    (void)image;
    return diagnose_system(diagnostics, "write", "a screenshot", ENOTSUP);
}

void error_logs_update(const ErrorLogUpdate *update, const Diagnostics *diagnostics) {
    (void)update;
    (void)diagnostics;
}
