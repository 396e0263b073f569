/* Error codes and rules. A code says what kind of thing is at fault; a rule says which fault it is.
 *
 * A rule table is a header of RULE(name, slug, code, class, explanation) rows. Including it declares the
 * constants `rule_<name>`; formats/rules/rules.c includes each again to define and list them, which is why
 * the tables have no include guard. Slugs are part of the contract with users and never change. A row may end
 * in
 * `.since = 2027`. */
#ifndef BASE_RULE_H
#define BASE_RULE_H

typedef enum {
    CODE_OF_SCOPE, /* the code of the file being read: A2 in a TOF, B1 in a TSF, and so on */
    CODE_A1,
    CODE_A2,
    CODE_A3,
    CODE_A4,
    CODE_B1,
    CODE_B2,
    CODE_B3,
    CODE_B4,
    CODE_C1,
    CODE_C2,
    CODE_C3,
    CODE_C4,
    CODE_C5,
    CODE_D1,
    CODE_D2,
    CODE_D3,
    CODE_D4,
    CODE_S1,
    CODE_S2,
    CODE_COUNT
} ErrorCode;

/* An error is non-critical under the codes A1, A2 and A3, and critical under any other. */
typedef enum {
    RULE_ERROR,
    RULE_WARNING
} RuleClass;

typedef struct {
    const char *slug;
    ErrorCode code;
    RuleClass class;
    const char *explanation; /* for `trogc explain` and the manual */
    int since;               /* the edition from which it is reported; 0 if it always is */
} Rule;

/* Sets a member of a table's row to a text that only trogc prints, and which would lengthen a page's
 * download. The rest of the row follows the text. */
#define MANUAL_TEXT(member, ...) MANUAL_TEXT_BEFORE(member, __VA_ARGS__, )
#ifdef __wasm__
#define MANUAL_TEXT_BEFORE(member, text, ...) .member = "", __VA_ARGS__
#else
#define MANUAL_TEXT_BEFORE(member, text, ...) .member = (text), __VA_ARGS__
#endif

#define RULE(name, slug, code, class, ...) extern const Rule rule_##name;

#endif
