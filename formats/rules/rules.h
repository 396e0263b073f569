/* The tables of error codes and of all rules. */
#ifndef FORMATS_RULES_RULES_H
#define FORMATS_RULES_RULES_H

#include <stddef.h>

#include "base/rule.h"

typedef struct {
    const char *name; /* "A1" */
    const char *meaning;
    const char *effect;
    const char *advice;
} ErrorCodeInfo;

const ErrorCodeInfo *error_code_info(ErrorCode code);
/* Ignores letter case. CODE_OF_SCOPE if there is none. */
ErrorCode error_code_find(const char *name);

size_t rule_count(void);
const Rule *rule_at(size_t index);
const Rule *rule_find(const char *slug); /* NULL if there is none */

#endif
