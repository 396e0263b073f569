#include "formats/media/mp3_decoder.h"

#include <stdatomic.h>

/* As the ports build it, the library works out its tables in the first call, which must not overlap another.
 */
mpg123_handle *mp3_decoder_new(const char *kind) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_busy)) {
    }
    mpg123_handle *decoder = mpg123_new(kind, NULL);
    atomic_flag_clear(&is_busy);
    return decoder;
}
