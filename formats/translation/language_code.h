/* Codes of languages, as gettext, POSIX and browsers spell them: "fr", "pt_BR.UTF-8", "zh-Hant-TW". */
#ifndef FORMATS_TRANSLATION_LANGUAGE_CODE_H
#define FORMATS_TRANSLATION_LANGUAGE_CODE_H

#include "base/buffer.h"

#define LANGUAGE_CODE_MAX_BYTES 35

/* Letters, digits, "-", "_" and "@", and not too many. */
bool language_code_is_sound(const char *code);
/* Letter case, the choice of separator and a character set make no difference. */
bool language_codes_equal(Bytes first, Bytes second);
/* How well the offered language suits one who wants the other: more is better, and 0 is not at all. */
int language_code_fit(Bytes wanted, Bytes offered);

#endif
