/* Command lines, read by table. The same tables give --help, the man pages and shell completion. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/arena.h"
#include "base/buffer.h"

typedef enum {
    EXIT_DONE = 0,
    EXIT_FAULTY_INPUT = 1,
    EXIT_WRONG_USAGE = 2,
    EXIT_SYSTEM_REFUSED = 3
} ExitStatus;

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name; /* "output" for --output */
    char letter;      /* 'o' for -o, or 0 */
    /* A word for each value that it takes, such as "DIR" or "X Y"; NULL for a flag. Lower-case words joined
     * by "|" are the only values allowed. */
    const char *values;
    const char *help;
    /* If the maximum is above the minimum, the value must be a whole number in this range. */
    int64_t minimum;
    int64_t maximum;
    bool required;
    const char *usual; /* for a number that may be left out: what is then taken. `values` is in brackets */
} Option;

typedef struct {
    const Option *option;
    const char *values[2];
} GivenOption;

typedef struct {
    LIST_OF(GivenOption) given;
    StringList operands;
} Arguments;

/* Reads `words` against a NULL-ended array of tables. Takes "--name value", "--name=value", "-j 2", "-j2" and
 * "--". On failure `complaint` says what is wrong, or is NULL if memory ran out. With --help among the words,
 * required options may be missing. */
bool arguments_parse(Arena *arena, const Option *const *tables, int word_count, char *const *words,
                     Arguments *arguments, const char **complaint);
/* The last use of an option, or NULL. */
const GivenOption *arguments_find(const Arguments *arguments, const char *name);
bool arguments_has(const Arguments *arguments, const char *name);
const char *arguments_text(const Arguments *arguments, const char *name); /* NULL if not given */
int64_t arguments_integer(const Arguments *arguments, const char *name, int64_t otherwise);

#define HELP_WIDTH 100

bool option_has_choices(const Option *option);
void options_write_help(Buffer *help, const Option *const *tables);
/* Breaks the text into lines. The first starts where the buffer is, which must be column `indent`. */
void help_write_wrapped(Buffer *help, const char *text, size_t indent);

#endif
