/* process.h, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/platform/process.h"

enum {
    STOP_CHECKS = 200,
    STOP_CHECK_NS = 5000000,
    READ_SIZE = 16384
};

static bool is_overridden(const char *setting, const char *const *variables) {
    size_t name_length = strcspn(setting, "=") + 1;
    for (; variables && *variables; variables++) {
        if (strncmp(*variables, setting, name_length) == 0) {
            return true;
        }
    }
    return false;
}

static char *const *make_environment(Arena *arena, const char *const *variables) {
    StringList settings = {0};
    for (const char *const *setting = variables; setting && *setting; setting++) {
        string_list_push(arena, &settings, *setting);
    }
    for (char **setting = environ; *setting; setting++) {
        if (!is_overridden(*setting, variables)) {
            string_list_push(arena, &settings, *setting);
        }
    }
    return LIST_PUSH(arena, &settings) && !arena->failed ? (char *const *)settings.items : NULL;
}

static int spawn(const ProcessOptions *options, char *const *environment, int pipe_end, Process *process) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error && options->capture_output) {
        error = posix_spawn_file_actions_adddup2(&actions, pipe_end, STDOUT_FILENO);
    }
    if (!error && options->capture_errors) {
        error = posix_spawn_file_actions_adddup2(&actions, pipe_end, STDERR_FILENO);
    }
    pid_t id = 0;
    if (!error) {
        error = posix_spawnp(&id, options->arguments[0], &actions, NULL, (char *const *)options->arguments,
                             environment);
    }
    process->id = error ? 0 : id;
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int process_start(const ProcessOptions *options, Process *process) {
    *process = (Process){.pipe = {-1}};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    Arena arena = {0};
    char *const *environment = make_environment(&arena, options->variables);
    int error = environment ? spawn(options, environment, ends[1], process) : ENOMEM;
    arena_free(&arena);
    close(ends[1]);
    process->pipe.descriptor = ends[0];
    if (error) {
        os_close(&process->pipe);
    }
    return error;
}

int process_read(Process *process, int timeout_ms, Buffer *output) {
    struct pollfd waited = {.fd = process->pipe.descriptor, .events = POLLIN};
    if (waited.fd < 0) {
        return ENODATA;
    }
    char bytes[READ_SIZE];
    int ready = poll(&waited, 1, timeout_ms);
    ssize_t count = ready > 0 ? read(waited.fd, bytes, sizeof bytes) : ready;
    if (count < 0) {
        return errno == EINTR ? 0 : errno;
    }
    buffer_append(output, bytes, (size_t)count);
    if (output->failed) {
        return ENOMEM;
    }
    return ready > 0 && count == 0 ? ENODATA : 0;
}

static void reap(Process *process, int flags) {
    while (process->id > 0) {
        int status = 0;
        pid_t ended = waitpid(process->id, &status, flags);
        if (ended == 0) {
            return;
        }
        if (ended > 0 || errno != EINTR) {
            process->status =
                WIFSIGNALED(status) ? PROCESS_STATUS_OF_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
            process->id = 0;
        }
    }
}

bool process_is_running(Process *process) {
    reap(process, WNOHANG);
    return process->id > 0;
}

void process_wait(Process *process) {
    os_close(&process->pipe);
    reap(process, 0);
}

void process_stop(Process *process) {
    if (process_is_running(process)) {
        kill(process->id, SIGTERM);
    }
    for (int check = 0; check < STOP_CHECKS && process_is_running(process); check++) {
        os_sleep_ns(STOP_CHECK_NS);
    }
    if (process_is_running(process)) {
        kill(process->id, SIGKILL);
    }
    process_wait(process);
}

/* Without a display, xdg-open would start a text browser on our terminal. */
int process_open_browser(const char *url, Process *process) {
    *process = (Process){.pipe = {-1}};
    if (!os_environment("DISPLAY") && !os_environment("WAYLAND_DISPLAY")) {
        return ENOTSUP;
    }
    return process_start(&(ProcessOptions){.arguments = (const char *[]){"xdg-open", url, NULL}}, process);
}

static bool is_program(const char *path) {
    return path && access(path, X_OK) == 0 && !os_is_folder(path);
}

const char *process_find_sibling(Arena *arena, const char *name) {
    const char *beside = path_join(arena, path_folder(arena, os_program_path(arena)), name);
    if (is_program(beside)) {
        return beside;
    }
    for (const char *folders = os_environment("PATH"); folders && *folders; folders += *folders == ':') {
        size_t length = strcspn(folders, ":");
        const char *path =
            os_absolute_path(arena, path_join(arena, arena_substring(arena, folders, length), name));
        if (is_program(path)) {
            return path;
        }
        folders += length;
    }
    return NULL;
}
