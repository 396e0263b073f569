#include "tests/support/transcript.h"

#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

typedef struct {
    const char *path;
    const char *next; /* the line to read */
    Buffer rewritten;
    Buffer complaints;
    int command_count;
    bool has_skipped;
} Transcript;

static const char *after_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static const char *take_line(Transcript *transcript) {
    const char *line = transcript->next;
    transcript->next = after_line(line);
    buffer_append(&transcript->rewritten, line, (size_t)(transcript->next - line));
    return arena_substring(scratch_arena(), line, strcspn(line, "\n"));
}

/* The lines up to the next section or, in a run section, the next command. */
static const char *take_block(Transcript *transcript, bool stop_at_command) {
    const char *start = transcript->next;
    const char *end = start;
    while (*end && !string_starts_with(end, "--- ") && !(stop_at_command && string_starts_with(end, "$ "))) {
        end = after_line(end);
    }
    transcript->next = end;
    return arena_substring(scratch_arena(), start, (size_t)(end - start));
}

static bool matches(const char *pattern, const char *text) {
    while (!string_starts_with(pattern, "...")) {
        if (*pattern != *text) {
            return false;
        }
        if (*pattern == 0) {
            return true;
        }
        pattern++;
        text++;
    }
    for (;; text++) {
        if (matches(pattern + 3, text)) {
            return true;
        }
        if (*text == 0 || *text == '\n') {
            return false;
        }
    }
}

static const char *with_pwd(const char *text, const char *folder) {
    for (const char *found = strstr(text, folder); found; found = strstr(text, folder)) {
        text = arena_format(scratch_arena(), "%.*s$PWD%s", (int)(found - text), text, found + strlen(folder));
    }
    return text;
}

static const char *observe(const char *command) {
    Arena *arena = scratch_arena();
    Run result = run("%s", command);
    const char *text = arena_format(arena, "%s%s", result.errors, result.output);
    const char *folder = os_working_folder(arena);
    text = with_pwd(with_pwd(text, arena_format(arena, "Z:%s", folder)), folder); /* Wine's drive first */
    if (text[0] && !string_ends_with(text, "\n")) {
        text = arena_format(arena, "%s\n", text);
    }
    return result.status ? arena_format(arena, "%s[exit %d]\n", text, result.status) : text;
}

/* An update keeps each expected line that still matches, with its wildcards. */
static void rewrite_output(Transcript *transcript, const char *expected, const char *actual) {
    Arena *arena = scratch_arena();
    for (; *actual; actual = after_line(actual)) {
        const char *line = arena_substring(arena, actual, strcspn(actual, "\n"));
        const char *kept = line;
        for (const char *old = expected; *old; old = after_line(old)) {
            const char *pattern = arena_substring(arena, old, strcspn(old, "\n"));
            if (strcmp(pattern, "...") != 0 && matches(pattern, line)) {
                kept = pattern;
            }
        }
        buffer_format(&transcript->rewritten, "%s\n", kept);
    }
}

static void check_command(Transcript *transcript) {
    const char *command = take_line(transcript) + strlen("$ ");
    const char *expected = take_block(transcript, true);
    const char *actual = observe(command);
    transcript->command_count++;
    if (matches(expected, actual)) {
        buffer_append_text(&transcript->rewritten, expected);
        return;
    }
    rewrite_output(transcript, expected, actual);
    buffer_format(&transcript->complaints, "$ %s\n----- expected\n%s----- got\n%s", command, expected,
                  actual);
}

static void check_section(Transcript *transcript) {
    const char *header = take_line(transcript);
    if (string_starts_with(header, "--- sample ")) {
        scratch_copy_sample(header + strlen("--- sample "));
    } else if (string_starts_with(header, "--- file ")) {
        const char *text = take_block(transcript, false);
        buffer_append_text(&transcript->rewritten, text);
        scratch_write(header + strlen("--- file "), text);
    } else if (strcmp(header, "--- run on posix") == 0 &&
               string_equal(os_environment("TROG_VARIANT"), "windows")) {
        buffer_append_text(&transcript->rewritten, take_block(transcript, false));
        transcript->has_skipped = true;
    } else if (strcmp(header, "--- run") == 0 || strcmp(header, "--- run on posix") == 0) {
        while (string_starts_with(transcript->next, "$ ")) {
            check_command(transcript);
        }
    } else {
        cr_assert(header[0] == '#' || header[0] == 0, "%s: stray line: %s", transcript->path, header);
    }
}

void transcript_check(const char *path) {
    Transcript transcript = {.path = path, .next = scratch_read_text(path)};
    while (*transcript.next) {
        check_section(&transcript);
    }
    const char *complaints = arena_string(scratch_arena(), buffer_text(&transcript.complaints));
    if (complaints[0] && os_environment("TROG_GOLDEN_UPDATE")) {
        scratch_write_bytes(path, buffer_bytes(&transcript.rewritten));
        fprintf(stderr, "rewrote %s\n", path);
        complaints = "";
    }
    buffer_free(&transcript.rewritten);
    buffer_free(&transcript.complaints);
    if (transcript.has_skipped && transcript.command_count == 0) {
        cr_skip_test("%s needs POSIX", path);
    }
    cr_assert_gt(transcript.command_count, 0, "%s runs nothing", path);
    cr_assert(complaints[0] == 0, "%s differs:\n%s", path, complaints);
}
