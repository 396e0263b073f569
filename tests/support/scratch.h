/* What most tests need: a folder of their own, files in it, and the programs. Any failure fails the test.
 * Tests start in the repository's root, each in a process of its own. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <criterion/criterion.h>
#include <string.h>

#include "base/diagnostic_list.h"

/* `TestSuite(name, .init = scratch_enter, .fini = scratch_leave);` makes a new empty folder the working
 * folder, and removes it afterwards. It puts the programs under test on PATH, points HOME and XDG_DATA_HOME
 * into the scratch area, unsets DISPLAY, and sets TROG_ROOT to the repository. */
void scratch_enter(void);
void scratch_leave(void);

/* Holds what these functions return, until scratch_leave. */
Arena *scratch_arena(void);
void scratch_write(const char *path, const char *text); /* makes missing folders */
void scratch_write_bytes(const char *path, Bytes bytes);
Bytes scratch_read(const char *path); /* a NUL follows the bytes */
const char *scratch_read_text(const char *path);
/* Copies a project from tests/samples/ into the working folder itself. */
void scratch_copy_sample(const char *name);

const char *repository_path(const char *relative);
/* A path within other people's test files ($TROG_TEST_DATA). Skips the test, visibly, if they are absent. */
const char *outside_data_path(const char *relative);
/* For what `bootstrap` installs. If it is absent the test is skipped, visibly, or fails where $CI is set. */
void require_tool(bool is_present, const char *name);
void require_program(const char *name); /* the same, for one on PATH */

typedef struct {
    int status;
    const char *output; /* stdout */
    const char *errors; /* stderr */
} Run;

/* Runs a shell command with no input. */
Run run(const char *format, ...) PRINTF_LIKE(1);
/* The same, but fails the test unless it exits with 0, and gives its stdout. */
const char *run_ok(const char *format, ...) PRINTF_LIKE(1);

/* Each record of the list as a line, "path:line:column: slug: message". */
const char *records_text(const DiagnosticList *list);
/* A small seeded generator for property tests: a number below `bound`. */
uint32_t random_below(uint64_t *state, uint32_t bound);

#define assert_contains(text, part) \
    cr_assert(strstr((text), (part)) != NULL, "expected \"%s\" in:\n%s", (part), (text))

#endif
