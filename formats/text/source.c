#include "formats/text/source.h"

#include <errno.h>
#include <string.h>

#include "base/encodings.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define LARGEST_LFS_POINTER 1024

static bool report_unread(const char *path, size_t limit, Report report, int error,
                          const Diagnostics *diagnostics) {
    report.rule = &rule_missing_file;
    switch (error) {
    case ENOENT:
    case ENOTDIR:
    case ENAMETOOLONG:
    case ELOOP:
        return diagnose_report(diagnostics, &report, "there is no file '%s'", path);
    case EISDIR:
        return diagnose_report(diagnostics, &report, "'%s' is a folder, not a file", path);
    case ENOTSUP:
        return diagnose_report(diagnostics, &report, "'%s' is not an ordinary file", path);
    case EFBIG:
        report.rule = &rule_file_too_large;
        return diagnose_report(diagnostics, &report, "'%s' is larger than the limit of %zu MiB", path,
                               limit / TROG_MIB);
    default:
        return diagnose_system(diagnostics, "read", path, error);
    }
}

bool source_read_bytes(const char *path, size_t limit, Span named_at, Buffer *contents,
                       const Diagnostics *diagnostics) {
    Report report = {.span = named_at, .path = named_at.file ? NULL : path};
    size_t start = contents->size;
    int error = os_read_file(path, limit, contents);
    if (error) {
        return report_unread(path, limit, report, error, diagnostics);
    }
    Bytes bytes = {contents->data + start, contents->size - start};
    if (bytes.size < LARGEST_LFS_POINTER && bytes_start_with(bytes, "version https://git-lfs.")) {
        report.rule = &rule_lfs_pointer;
        report.hint = "run `git lfs pull`; in CI, check out with LFS turned on";
        return diagnose_report(diagnostics, &report, "'%s' is a Git LFS pointer, not the file itself", path);
    }
    return true;
}

static const struct {
    const char *mark;
    bool is_utf16;
} encodings[] = {
    [ENCODING_UTF8] = {"", false},
    [ENCODING_UTF8_WITH_BOM] = {UTF8_BOM, false},
    [ENCODING_UTF16_LITTLE] = {"\xff\xfe", true},
    [ENCODING_UTF16_BIG] = {"\xfe\xff", true},
};

static TextEncoding marked_encoding(Bytes bytes) {
    TextEncoding encoding = ENCODING_UTF16_BIG;
    while (!bytes_start_with(bytes, encodings[encoding].mark)) {
        encoding--;
    }
    return encoding;
}

/* Returns the new size. A run of CRs before an LF, as a doubled conversion leaves, is one line end. */
static size_t unify_line_ends(char *text, size_t size, bool *crlf) {
    const char *first = memchr(text, '\r', size);
    if (!first) {
        return size;
    }
    size_t written = (size_t)(first - text);
    *crlf = first[strspn(first, "\r")] == '\n';
    for (size_t index = written; index < size;) {
        size_t returns = text[index] == '\r' ? strspn(text + index, "\r") : 0;
        if (returns == 0) {
            text[written++] = text[index++];
            continue;
        }
        index += returns;
        if (text[index] != '\n') {
            memset(text + written, '\n', returns);
            written += returns;
        }
    }
    text[written] = 0;
    return written;
}

static bool check_encoding(const SourceFile *source, TextEncoding encoding, const Diagnostics *diagnostics) {
    size_t valid = utf8_valid_prefix(bytes_of_text(source->text));
    if (valid == source->size) {
        return true;
    }
    Report report = {.rule = &rule_bad_encoding,
                     .span = span_at_offset(source, valid, 1),
                     .hint = "save the file again as UTF-8"};
    if (path_has_extension(source->path, "csv")) {
        report.hint = "save the file again as UTF-8; in Excel, as \"CSV UTF-8\"";
    }
    if (encodings[encoding].is_utf16) {
        return diagnose_report(diagnostics, &report, "this UTF-16 file is damaged here");
    }
    return diagnose_report(diagnostics, &report, "byte 0x%02x does not belong in UTF-8 text",
                           (uint8_t)source->text[valid]);
}

static const char *find_marker(const SourceFile *source, const char *from, const char *marker) {
    for (const char *found = strstr(from, marker); found; found = strstr(found + 1, marker)) {
        if (found == source->text || found[-1] == '\n') {
            return found;
        }
    }
    return NULL;
}

/* Lua can hold such a line in a comment or a long string, so there it takes both ends of a conflict. */
static bool check_conflicts(const SourceFile *source, const Diagnostics *diagnostics) {
    const char *opening = find_marker(source, source->text, "<<<<<<< ");
    const char *closing = find_marker(source, opening ? opening : source->text, ">>>>>>> ");
    bool is_conflict = path_has_extension(source->path, "lua") ? opening && closing : opening || closing;
    if (!is_conflict) {
        return true;
    }
    const char *marker = opening ? opening : closing;
    Report report = {.rule = &rule_conflict_marker,
                     .span = span_at_offset(source, (size_t)(marker - source->text), strlen("<<<<<<<")),
                     .hint = "finish the merge: keep the lines that you want, and delete the marker lines"};
    if (path_has_extension(source->path, "TSF")) {
        report.hint =
            "finish the merge; if both branches added objects, keep both, delete the marker lines and "
            "run `trogc fix`";
    }
    return diagnose_report(diagnostics, &report, "a merge conflict marker was left in this file");
}

static char *copy_as_utf8(Arena *arena, Bytes bytes, TextEncoding encoding, size_t *size,
                          const Diagnostics *diagnostics) {
    Buffer converted = {0};
    if (encodings[encoding].is_utf16) {
        /* Damage becomes a byte that is not UTF-8, so that the usual check reports it with its line. */
        utf8_from_utf16(&converted, bytes, encoding == ENCODING_UTF16_BIG);
        bytes = buffer_bytes(&converted);
    }
    while (bytes_start_with(bytes, UTF8_BOM)) {
        bytes = (Bytes){bytes.data + strlen(UTF8_BOM), bytes.size - strlen(UTF8_BOM)};
    }
    *size = bytes.size;
    char *text = buffer_check(&converted, diagnostics)
                     ? arena_substring(arena, (const char *)bytes.data, bytes.size)
                     : NULL;
    buffer_free(&converted);
    return text;
}

static bool mark_lines(Arena *arena, SourceFile *source) {
    LIST_OF(size_t) marks = {0};
    const char *line = source->text;
    for (size_t index = 0; line; index++) {
        if (index % SOURCE_MARK_LINES == 0 && !LIST_ADD(arena, &marks, (size_t)(line - source->text))) {
            return false;
        }
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    source->marks = marks.items;
    source->mark_count = marks.count;
    return true;
}

const SourceFile *source_decode(Arena *arena, const char *path, Bytes bytes, TextStyle *style,
                                const Diagnostics *diagnostics) {
    TextStyle found = {.encoding = marked_encoding(bytes)};
    size_t size = 0;
    char *text = copy_as_utf8(arena, bytes, found.encoding, &size, diagnostics);
    SourceFile *source = arena_allocate(arena, 1, sizeof *source);
    const char *own_path = arena_string(arena, path);
    if (!text || !source || !own_path) {
        return NULL;
    }
    *source = (SourceFile){.path = own_path, .text = text, .size = unify_line_ends(text, size, &found.crlf)};
    if (style) {
        *style = found;
    }
    bool clean = check_encoding(source, found.encoding, diagnostics) && check_conflicts(source, diagnostics);
    return clean && mark_lines(arena, source) ? source : NULL;
}

const SourceFile *source_load(Arena *arena, const char *path, size_t limit, Span named_at, TextStyle *style,
                              const Diagnostics *diagnostics) {
    Buffer contents = {0};
    const SourceFile *source = NULL;
    if (source_read_bytes(path, limit, named_at, &contents, diagnostics)) {
        source = source_decode(arena, path, buffer_bytes(&contents), style, diagnostics);
    }
    buffer_free(&contents);
    return source;
}

void source_encode(Buffer *bytes, Bytes text, TextStyle style) {
    Buffer with_returns = {0};
    for (size_t index = 0; style.crlf && index < text.size; index++) {
        if (text.data[index] == '\n') {
            buffer_append_char(&with_returns, '\r');
        }
        buffer_write_u8(&with_returns, text.data[index]);
    }
    text = style.crlf ? buffer_bytes(&with_returns) : text;
    bool is_utf16 = encodings[style.encoding].is_utf16;
    buffer_append_text(bytes, encodings[style.encoding].mark);
    if (is_utf16) {
        utf16_from_utf8(bytes, text, style.encoding == ENCODING_UTF16_BIG);
    } else {
        buffer_append(bytes, text.data, text.size);
    }
    bytes->failed |= with_returns.failed;
    buffer_free(&with_returns);
}
