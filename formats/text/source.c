#include "formats/text/source.h"

#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"

#define UTF8_BOM "\xef\xbb\xbf"

enum {
    LARGEST_LFS_POINTER = 1024,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_MASK = 0xfc00,
    FIRST_PAIRED_CHARACTER = 0x10000
};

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

static TextEncoding detect_encoding(Bytes bytes) {
    if (bytes_start_with(bytes, "\xff\xfe")) {
        return ENCODING_UTF16_LITTLE;
    }
    if (bytes_start_with(bytes, "\xfe\xff")) {
        return ENCODING_UTF16_BIG;
    }
    return bytes_start_with(bytes, UTF8_BOM) ? ENCODING_UTF8_WITH_BOM : ENCODING_UTF8;
}

static bool is_utf16(TextEncoding encoding) {
    return encoding == ENCODING_UTF16_LITTLE || encoding == ENCODING_UTF16_BIG;
}

static uint16_t in_byte_order(uint16_t unit, TextEncoding encoding) {
    return encoding == ENCODING_UTF16_BIG ? __builtin_bswap16(unit) : unit;
}

/* Damage becomes a byte that is not UTF-8, so that the usual check reports it with its line. */
static void convert_utf16(Buffer *text, Bytes bytes, TextEncoding encoding) {
    Cursor cursor = {.bytes = bytes};
    while (cursor_left(&cursor) > 0) {
        int32_t character = in_byte_order(cursor_read_u16(&cursor), encoding);
        bool whole = !cursor.failed && (character & SURROGATE_MASK) != LOW_SURROGATE;
        if ((character & SURROGATE_MASK) == HIGH_SURROGATE) {
            int32_t low = in_byte_order(cursor_read_u16(&cursor), encoding);
            whole = (low & SURROGATE_MASK) == LOW_SURROGATE;
            character = FIRST_PAIRED_CHARACTER + (character - HIGH_SURROGATE) * 1024 + (low - LOW_SURROGATE);
        }
        if (whole) {
            utf8_append(text, character);
        } else {
            buffer_write_u8(text, 0xff);
        }
    }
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
    Report report = {.rule = &rule_bad_encoding, .hint = "save the file again as UTF-8"};
    size_t length = strlen(source->text);
    if (length < source->size) {
        report.span = span_at_offset(source, length, 1);
        bool looks_like_utf16 = length < 2 && source->size > 3 && source->text[length + 2] == 0;
        return diagnose_report(diagnostics, &report, "%s",
                               looks_like_utf16 ? "this looks like UTF-16 without a byte order mark"
                                                : "this is not a text file: it holds a NUL byte");
    }
    size_t valid = utf8_valid_prefix((Bytes){(const uint8_t *)source->text, source->size});
    if (valid == source->size) {
        return true;
    }
    report.span = span_at_offset(source, valid, 1);
    if (is_utf16(encoding)) {
        return diagnose_report(diagnostics, &report, "this UTF-16 file is damaged here");
    }
    return diagnose_report(
        diagnostics, &report,
        "byte 0x%02x is not UTF-8; the file may be in an older encoding such as Windows-1252",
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
    if (is_utf16(encoding)) {
        convert_utf16(&converted, bytes, encoding);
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
        if (index % SOURCE_MARK_LINES == 0) {
            size_t *mark = LIST_PUSH(arena, &marks);
            if (!mark) {
                return false;
            }
            *mark = (size_t)(line - source->text);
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
    TextStyle found = {.encoding = detect_encoding(bytes)};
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

static void encode_character(Buffer *bytes, int32_t character, TextEncoding encoding) {
    if (!is_utf16(encoding)) {
        utf8_append(bytes, character);
    } else if (character < FIRST_PAIRED_CHARACTER) {
        buffer_write_u16(bytes, in_byte_order((uint16_t)character, encoding));
    } else {
        int32_t pair = character - FIRST_PAIRED_CHARACTER;
        buffer_write_u16(bytes, in_byte_order((uint16_t)(HIGH_SURROGATE + pair / 1024), encoding));
        buffer_write_u16(bytes, in_byte_order((uint16_t)(LOW_SURROGATE + pair % 1024), encoding));
    }
}

void source_encode(Buffer *bytes, Bytes text, TextStyle style) {
    if (style.encoding != ENCODING_UTF8) {
        encode_character(bytes, 0xfeff, style.encoding);
    }
    if (!style.crlf && !is_utf16(style.encoding)) {
        buffer_append(bytes, text.data, text.size);
        return;
    }
    for (size_t position = 0; position < text.size;) {
        int32_t character = utf8_next(text, &position);
        if (character == '\n' && style.crlf) {
            encode_character(bytes, '\r', style.encoding);
        }
        encode_character(bytes, character < 0 ? 0xfffd : character, style.encoding);
    }
}
