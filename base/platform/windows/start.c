/* Where a program starts. It gives main what POSIX would: words and variables in UTF-8, "/" in paths, and
 * streams that pass bytes on unchanged. */
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/windows/win32.h"

#define OUT_OF_MEMORY_STATUS 3

int main(int word_count, char **words);
int wmain(int word_count, wchar_t **wide_words, wchar_t **wide_settings);

static Arena arena; /* lasts as long as the process */
static StringList settings;

const char *os_environment(const char *name) {
    size_t length = strlen(name);
    for (size_t index = 0; index < settings.count; index++) {
        const char *setting = settings.items[index];
        if (_strnicmp(setting, name, length) == 0 && setting[length] == '=') {
            return setting[length + 1] ? setting + length + 1 : NULL;
        }
    }
    return NULL;
}

/* A windowed program has streams only where they were redirected. The others go to the console that started
 * it, or nowhere, so that printing never fails. */
static void connect_stream(FILE *stream) {
    if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0) {
        AttachConsole(ATTACH_PARENT_PROCESS);
        if (!freopen("CONOUT$", "w", stream) && !freopen("NUL", "w", stream)) {
            return;
        }
    }
    _setmode(_fileno(stream), _O_BINARY);
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    if (GetConsoleMode(handle, &mode)) {
        SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

int wmain(int word_count, wchar_t **wide_words, wchar_t **wide_settings) {
    char **words = arena_allocate(&arena, (size_t)word_count + 1, sizeof *words);
    for (int index = 0; words && index < word_count; index++) {
        words[index] = win32_narrow_path(&arena, wide_words[index]);
    }
    for (; *wide_settings; wide_settings++) {
        string_list_push(&arena, &settings, win32_narrow(&arena, *wide_settings));
    }
    if (arena.failed) {
        return OUT_OF_MEMORY_STATUS;
    }
    if (_fileno(stdin) >= 0 && !os_is_terminal(stdin)) {
        _setmode(_fileno(stdin), _O_BINARY);
    }
    connect_stream(stdout);
    connect_stream(stderr);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = main(word_count, words);
    (void)fflush(NULL);
    SetConsoleOutputCP(code_page);
    return status;
}
