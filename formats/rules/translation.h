/* Faults of languages and their PO files. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(bad_language, "bad-language", CODE_OF_SCOPE, RULE_ERROR,
     "A language's code is not like `fr`, `pt_BR` or `zh-Hant`, two spellings of one code are both in the "
     "project, or it has more than 256 languages.")
RULE(bad_po, "bad-po", CODE_D2, RULE_ERROR,
     "The file is not a gettext PO file, or translates the same text in the same context twice.")
RULE(bad_plural_forms, "bad-plural-forms", CODE_D2, RULE_ERROR,
     "A PO file's `Plural-Forms` header is missing or wrong, or an entry has more or fewer forms than it "
     "says.")
RULE(wrong_placeholder, "wrong-placeholder", CODE_D2, RULE_ERROR,
     "A translation has a `{name}` that its text lacks, or other `%` conversions than its text.")
RULE(missing_placeholder, "missing-placeholder", CODE_D2, RULE_WARNING,
     "A translation leaves out a `{name}` of its text. A plural form for only one or two numbers may leave "
     "out "
     "`{count}`.")
RULE(unknown_language, "unknown-language", CODE_D2, RULE_ERROR,
     "A script, an input file or --language names a language that the project does not have.")
