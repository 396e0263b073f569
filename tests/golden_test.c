/* Runs each transcript under tests/golden/ as a test of its own. */
#include <criterion/parameterized.h>
#include <glob.h>
#include <stdio.h>

#include "base/platform/os.h"
#include "tests/support/scratch.h"
#include "tests/support/transcript.h"

enum {
    MOST_CASES = 2000
};

typedef struct {
    char path[200];
} GoldenCase;

ParameterizedTestParameters(golden, transcript) {
    static GoldenCase cases[MOST_CASES];
    const char *chosen = os_environment("TROG_GOLDEN_CASES");
    glob_t found = {0};
    glob("tests/golden/*/*.case", 0, NULL, &found);
    size_t count = 0;
    for (size_t index = 0; index < found.gl_pathc && count < MOST_CASES; index++) {
        if (!chosen || strstr(chosen, found.gl_pathv[index])) {
            snprintf(cases[count++].path, sizeof cases[0].path, "%s", found.gl_pathv[index]);
        }
    }
    globfree(&found);
    return cr_make_param_array(GoldenCase, cases, count);
}

ParameterizedTest(GoldenCase *golden_case, golden, transcript, .init = scratch_enter, .fini = scratch_leave) {
    transcript_check(repository_path(golden_case->path));
}
