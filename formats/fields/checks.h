/* Rules between fields that several record types share. See RecordType.check. */
#ifndef FORMATS_FIELDS_CHECKS_H
#define FORMATS_FIELDS_CHECKS_H

#include "formats/fields/field.h"

bool report_missing_key(const RecordCheck *check, const RecordType *type, Origin origin, const char *key);
/* For a key whose value is absent. Keeps quiet if the key is there but failed, or if a broken or misspelt
 * entry may be the one. Always false. */
bool require_key(const RecordCheck *check, const RecordType *type, Origin origin, const char *key);
/* Whether a fault in the key's entry, or in one that may have been meant for it, has been reported. */
bool key_may_have_failed(const RecordCheck *check, const RecordType *type, Origin origin, const char *key);
bool report_conflict(const RecordCheck *check, Origin origin, const char *first, const char *second,
                     const char *hint);

#endif
