/* Fonts from the packages that `./bootstrap test` installs. */
#ifndef TESTS_SUPPORT_FONTS_H
#define TESTS_SUPPORT_FONTS_H

#include "base/platform/os.h"
#include "tests/support/scratch.h"

#define SYSTEM_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf" /* with Arabic and Hebrew */
#define DEVANAGARI_FONT "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf"
#define JAPANESE_FONT "/usr/share/fonts/truetype/motoya-l-cedar/MTLc3m.ttf"
#define VARIABLE_FONT "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"

/* Into the scratch folder, as f.ttf, d.ttf, j.ttf and v.ttf. */
static inline void copy_fonts(void) {
    static const char *const fonts[] = {SYSTEM_FONT, DEVANAGARI_FONT, JAPANESE_FONT, VARIABLE_FONT};
    for (size_t index = 0; index < sizeof(fonts) / sizeof(fonts[0]); index++) {
        require_tool(os_exists(fonts[index]), fonts[index]);
        run_ok("cp %s %c.ttf", fonts[index], "fdjv"[index]);
    }
}

#endif
