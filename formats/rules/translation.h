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
RULE(untranslated, "untranslated", CODE_D2, RULE_WARNING,
     "Some of the game's texts have no translation in a language, or only a fuzzy one. Players see those in "
     "the "
     "first language. `trogc strings` adds the entries that a PO file lacks.")
RULE(missing_glyph, "missing-glyph", CODE_OF_SCOPE, RULE_WARNING,
     "A translation, a caption, or a string, var or cell that is drawn has a character that its font and "
     "that font's fallbacks lack. Reported from edition 2027, and in any project that has a `language`.")
RULE(untraced_text, "untraced-text", CODE_S1, RULE_WARNING,
     "`trogc strings` finds no string, var or cell that reaches this call of game.text, as when the text is "
     "put together in play; or a script is too large for its text to be gathered.")
RULE(texts_unknown, "texts-unknown", CODE_D2, RULE_ERROR,
     "`trogc strings` could not read or follow all of the game's scripts, source files and data. It changes "
     "nothing, since the translations of what it missed would seem to be obsolete.")
