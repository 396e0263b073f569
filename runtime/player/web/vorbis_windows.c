/* libvorbis holds its windows as tables, which do not compress. The linker takes these functions in their
 * place. They work out the same numbers, to the last bit, by the formula in the Vorbis specification. */
#include <math.h>

#include "base/portable_math.h"

#define WINDOW_COUNT 8
#define SHORTEST 32 /* each of the others is twice the one before */
#define QUARTER_TURN 1.57079632679489661923
#define TEN_DECIMALS 1e10 /* as the tables are written */

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the library's */
const float *_vorbis_window_get(int number);

const float *_vorbis_window_get(int number) {
    static float windows[SHORTEST << WINDOW_COUNT];
    int length = SHORTEST << number;
    float *window = windows + length;
    if (window[length - 1] == 0) {
        for (int index = 0; index < length; index++) {
            double sine = portable_sin((index + 0.5) / length * QUARTER_TURN);
            window[index] =
                (float)(round(portable_sin(QUARTER_TURN * sine * sine) * TEN_DECIMALS) / TEN_DECIMALS);
        }
    }
    return window;
}
/* NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming) */
