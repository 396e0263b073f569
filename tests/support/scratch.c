#include "tests/support/scratch.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/platform/os.h"

/* Each test has a process, and so these, to itself. */
static Arena arena;
static const char *area;
static const char *repository;

Arena *scratch_arena(void) {
    return &arena;
}

const char *repository_path(const char *relative) {
    if (!repository) {
        repository = os_working_folder(&arena);
    }
    return path_join(&arena, repository, relative);
}

const char *outside_data_path(const char *relative) {
    const char *path = path_join(&arena, os_environment("TROG_TEST_DATA"), relative);
    if (!path || !os_exists(path)) {
        fprintf(stderr, "skipped a test: $TROG_TEST_DATA has no %s\n", relative);
        cr_skip_test("$TROG_TEST_DATA has no %s", relative);
    }
    return path;
}

void require_tool(bool is_present, const char *name) {
    if (!is_present) {
        cr_assert_null(os_environment("CI"), "CI must run every test, and this one needs %s", name);
        fprintf(stderr, "skipped a test: it needs %s\n", name);
        cr_skip_test("it needs %s", name);
    }
}

void require_program(const char *name) {
    require_tool(run("command -v %s", name).status == 0, name);
}

static void set_environment(void) {
    const char *programs = os_environment("TROG_BIN") ? os_environment("TROG_BIN") : repository_path("bin");
    setenv("TROG_ROOT", repository_path("."), 1);
    setenv("PATH", arena_format(&arena, "%s:%s", programs, os_environment("PATH")), 1);
    setenv("HOME", path_join(&arena, area, "home"), 1);
    setenv("XDG_DATA_HOME", path_join(&arena, area, "home/data"), 1);
    /* Or a project file that someone left in the temporary folder would own every test's files. */
    setenv("TROG_CEILING", os_real_path(&arena, area), 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    const char *unwanted[] = {"DISPLAY",   "WAYLAND_DISPLAY", "NO_COLOR", "TROG_TOKEN",
                              "MAKEFLAGS", "MAKELEVEL",       "BXFI_MAP"};
    for (size_t index = 0; index < sizeof unwanted / sizeof unwanted[0]; index++) {
        unsetenv(unwanted[index]);
    }
}

void scratch_enter(void) {
    cr_assert_eq(os_make_temporary_folder(&arena, &area), 0);
    set_environment();
    setenv("TROG_PLAYERS", path_join(&arena, area, "players"), 1);
    const char *folder = path_join(&arena, area, "work");
    cr_assert_eq(os_make_folders(folder), 0);
    cr_assert_eq(os_make_folders(os_environment("HOME")), 0);
    cr_assert_eq(chdir(folder), 0);
}

void scratch_leave(void) {
    if (area && chdir(repository) == 0) {
        os_remove_tree(area);
    }
    arena_free(&arena);
    area = NULL;
    repository = NULL;
}

void scratch_write_bytes(const char *path, Bytes bytes) {
    OsFile file;
    cr_assert_eq(os_make_folders(path_folder(&arena, path)), 0);
    cr_assert_eq(os_open_for_writing(path, &file), 0, "cannot write %s", path);
    cr_assert_eq(os_write(file, bytes), 0);
    os_close(&file);
}

void scratch_write(const char *path, const char *text) {
    scratch_write_bytes(path, bytes_of_text(text));
}

Bytes scratch_read(const char *path) {
    Buffer contents = {0};
    cr_assert_eq(os_read_file(path, INT_MAX, &contents), 0, "cannot read %s", path);
    Bytes bytes = {(const uint8_t *)arena_substring(&arena, (const char *)contents.data, contents.size),
                   contents.size};
    buffer_free(&contents);
    return bytes;
}

const char *scratch_read_text(const char *path) {
    return (const char *)scratch_read(path).data;
}

void scratch_copy_sample(const char *name) {
    run_ok("cp -R \"$TROG_ROOT/tests/samples/%s/.\" .", name);
}

__attribute__((format(printf, 1, 0))) static Run run_formatted(const char *format, va_list arguments,
                                                               const char **shown) {
    char *command = NULL;
    cr_assert_geq(vasprintf(&command, format, arguments), 0);
    *shown = arena_string(&arena, command);
    free(command);
    cr_assert_not_null(area, "run needs scratch_enter");
    const char *output = path_join(&arena, area, "stdout");
    const char *errors = path_join(&arena, area, "stderr");
    int status = system(arena_format(&arena, "{ %s\n} </dev/null >'%s' 2>'%s'", *shown, output, errors));
    return (Run){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 .output = scratch_read_text(output),
                 .errors = scratch_read_text(errors)};
}

Run run(const char *format, ...) {
    const char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    Run result = run_formatted(format, arguments, &command);
    va_end(arguments);
    return result;
}

const char *run_ok(const char *format, ...) {
    const char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    Run result = run_formatted(format, arguments, &command);
    va_end(arguments);
    cr_assert_eq(result.status, 0, "`%s` exited with %d:\n%s%s", command, result.status, result.errors,
                 result.output);
    return result.output;
}

const char *records_text(const DiagnosticList *list) {
    const char *text = "";
    for (size_t index = 0; index < list->count; index++) {
        const Diagnostic *record = &list->items[index];
        text =
            arena_format(&arena, "%s%s:%u:%u: %s: %s\n", text, record->place.path ? record->place.path : "",
                         record->place.line, record->place.column, record->rule->slug, record->message);
    }
    return text;
}

uint32_t random_below(uint64_t *state, uint32_t bound) {
    /* A linear congruential step; its high bits are the well-mixed ones. */
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * bound) >> 32);
}
