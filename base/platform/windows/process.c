/* process.h, on Windows. A process's id is its handle. */
#include "base/platform/process.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <wchar.h>

#include "base/path.h"
#include "base/platform/windows/win32.h"
#include "base/strings.h"

enum {
    /* A pipe cannot be waited for. */
    PIPE_CHECK_MS = 2,
    READ_SIZE = 16384,
    PIPE_SIZE = 65536,
    STREAM_COUNT = 3
};

/* As the C library of the other program will take it apart: backslashes count double before a quote. */
static void append_quoted(Buffer *line, const char *word) {
    if (word[0] && !strpbrk(word, " \t\n\"")) {
        buffer_format(line, "%s ", word);
        return;
    }
    buffer_append_char(line, '"');
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || *word == '\0') {
            buffer_append_repeated(line, '\\', backslashes + (*word == '"'));
        }
        if (*word == '\0') {
            break;
        }
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        buffer_append_char(line, *word);
    }
    buffer_append_text(line, "\" ");
}

static wchar_t *make_command_line(Arena *arena, const char *const *arguments) {
    Buffer line = {0};
    for (; *arguments; arguments++) {
        append_quoted(&line, *arguments);
    }
    line.size -= line.size > 0; /* the last space */
    wchar_t *wide = line.failed ? NULL : win32_widen(arena, buffer_text(&line));
    buffer_free(&line);
    return wide;
}

static bool is_overridden(const char *setting, const char *const *variables) {
    for (; variables && *variables; variables++) {
        if (_strnicmp(*variables, setting, strcspn(*variables, "=") + 1) == 0) {
            return true;
        }
    }
    return false;
}

static void append_setting(Buffer *block, const wchar_t *setting) {
    block->failed |= !setting;
    buffer_append(block, setting, setting ? (wcslen(setting) + 1) * sizeof *setting : 0);
}

static void write_environment(Buffer *block, Arena *arena, const char *const *variables) {
    wchar_t *ours = GetEnvironmentStringsW();
    for (const wchar_t *setting = ours; setting && *setting; setting += wcslen(setting) + 1) {
        const char *narrow = win32_narrow(arena, setting);
        if (!narrow || !is_overridden(narrow, variables)) {
            append_setting(block, setting);
        }
    }
    FreeEnvironmentStringsW(ours);
    for (; variables && *variables; variables++) {
        append_setting(block, win32_widen(arena, *variables));
    }
    append_setting(block, L"");
}

/* A copy that a child can inherit, of that handle or else of the empty device. */
static HANDLE lend(HANDLE handle) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    if (handle && handle != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, handle, self, &copy, 0, true, DUPLICATE_SAME_ACCESS)) {
        return copy;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, true};
    return CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
}

/* The child inherits its three streams and nothing else, whatever other threads are starting. */
static int spawn(Arena *arena, const ProcessOptions *options, HANDLE *streams, Process *process) {
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]}};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    startup.lpAttributeList = arena_allocate(arena, size, 1);
    wchar_t *line = make_command_line(arena, options->arguments);
    Buffer environment = {0};
    write_environment(&environment, arena, options->variables);
    int error = ENOMEM;
    if (startup.lpAttributeList && line && !environment.failed &&
        InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        PROCESS_INFORMATION started = {0};
        error = win32_result(UpdateProcThreadAttribute(startup.lpAttributeList, 0,
                                                       PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                                       STREAM_COUNT * sizeof *streams, NULL, NULL) &&
                             CreateProcessW(NULL, line, NULL, NULL, true,
                                            CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                                            environment.data, NULL, &startup.StartupInfo, &started));
        DeleteProcThreadAttributeList(startup.lpAttributeList);
        CloseHandle(started.hThread);
        process->id = HandleToLong(started.hProcess);
    }
    buffer_free(&environment);
    return error;
}

int process_start(const ProcessOptions *options, Process *process) {
    *process = (Process){.pipe = {-1}};
    HANDLE reading = NULL;
    HANDLE writing = NULL;
    if (!CreatePipe(&reading, &writing, NULL, PIPE_SIZE)) {
        return win32_error();
    }
    HANDLE streams[STREAM_COUNT] = {lend(NULL),
                                    lend(options->capture_output ? writing : GetStdHandle(STD_OUTPUT_HANDLE)),
                                    lend(options->capture_errors ? writing : GetStdHandle(STD_ERROR_HANDLE))};
    Arena arena = {0};
    int error = spawn(&arena, options, streams, process);
    arena_free(&arena);
    for (size_t index = 0; index < STREAM_COUNT; index++) {
        CloseHandle(streams[index]);
    }
    CloseHandle(writing);
    process->pipe = file_of(reading);
    if (error) {
        os_close(&process->pipe);
    }
    return error;
}

int process_read(Process *process, int timeout_ms, Buffer *output) {
    HANDLE pipe = handle_of(process->pipe);
    int64_t deadline_ns = os_monotonic_ns() + (int64_t)timeout_ms * NS_PER_MS;
    for (DWORD count = 0; PeekNamedPipe(pipe, NULL, 0, NULL, &count, NULL); Sleep(PIPE_CHECK_MS)) {
        char bytes[READ_SIZE];
        if (count > 0 && ReadFile(pipe, bytes, count < sizeof bytes ? count : sizeof bytes, &count, NULL)) {
            buffer_append(output, bytes, count);
            return output->failed ? ENOMEM : 0;
        }
        if (timeout_ms >= 0 && os_monotonic_ns() >= deadline_ns) {
            return 0;
        }
    }
    return ENODATA;
}

static void reap(Process *process, DWORD timeout_ms) {
    HANDLE handle = LongToHandle(process->id);
    if (process->id > 0 && WaitForSingleObject(handle, timeout_ms) != WAIT_TIMEOUT) {
        DWORD status = 1;
        GetExitCodeProcess(handle, &status);
        CloseHandle(handle);
        process->status = (int)status;
        process->id = 0;
    }
}

bool process_is_running(Process *process) {
    reap(process, 0);
    return process->id > 0;
}

void process_wait(Process *process) {
    os_close(&process->pipe);
    reap(process, INFINITE);
}

/* There is no way to ask just one program on a console to stop. */
void process_stop(Process *process) {
    if (process_is_running(process)) {
        TerminateProcess(LongToHandle(process->id), PROCESS_STATUS_OF_SIGNAL + SIGTERM);
    }
    process_wait(process);
}

const char *process_find_sibling(Arena *arena, const char *name) {
    const char *file = arena_format(arena, "%s.exe", name);
    const char *folder = path_folder(arena, os_program_path(arena));
    for (char *rest = arena_string(arena, os_environment("PATH")); folder;
         folder = string_split(&rest, ";")) {
        const char *path = folder[0] ? os_absolute_path(arena, path_join(arena, folder, file)) : NULL;
        if (path && os_exists(path) && !os_is_folder(path)) {
            return path;
        }
    }
    return NULL;
}

/* By its full path, since Windows would look for it in the working folder first. */
int process_open_browser(const char *url, Process *process) {
    *process = (Process){.pipe = {-1}};
    Arena arena = {0};
    const char *words[] = {path_join(&arena, os_environment("SystemRoot"), "System32/rundll32.exe"),
                           "url.dll,FileProtocolHandler", url, NULL};
    int error = words[0] ? process_start(&(ProcessOptions){.arguments = words}, process) : ENOTSUP;
    arena_free(&arena);
    return error;
}
