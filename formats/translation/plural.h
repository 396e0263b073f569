/* gettext's plural rules: C's integer expressions in `n`, such as "n%10==1 && n%100!=11 ? 0 : 1". */
#ifndef FORMATS_TRANSLATION_PLURAL_H
#define FORMATS_TRANSLATION_PLURAL_H

#include "base/buffer.h"

#define PLURAL_MAX_FORMS 16
#define PLURAL_MAX_RULE_BYTES 1024
#define PLURAL_RULE_OF_ENGLISH "n != 1"

/* Gives the number of the form for a count. False if the text is no rule, whatever the count. */
bool plural_form(Bytes rule, uint64_t count, uint64_t *form);

#endif
