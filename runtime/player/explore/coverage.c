#include "runtime/player/explore/coverage.h"

#include <string.h>

#include "base/sort.h"
#include "base/strings.h"

enum {
    RESTING_TICKS = 30,
    MOST_RARE_RETURNS = 12
};

/* Lua gives an `end` a jump or a return that may have no way to it, which is no line to go looking for. */
static bool only_closes(const char *line) {
    line += strspn(line, " \t)},;");
    if (string_starts_with(line, "end")) {
        line += strlen("end");
        line += strspn(line, " \t)},;");
    }
    return *line == '\n' || *line == '\0' || string_starts_with(line, "--");
}

static void find_code(Coverage *coverage, CoveredScript *script) {
    const LineList *code_lines = &script->outline.code_lines;
    for (size_t index = 0; index < code_lines->count; index++) {
        if (code_lines->items[index] <= script->line_count) {
            script->lines[code_lines->items[index]].has_code = true;
        }
    }
    const char *text = script->source.text;
    for (int number = 1; number <= script->line_count; number++) {
        script->lines[number].has_code &= !only_closes(text);
        coverage->code_count += script->lines[number].has_code;
        text += strcspn(text, "\n") + 1;
    }
}

static bool add_script(Coverage *coverage, const char *name, Bytes bytes) {
    Arena *arena = coverage->arena;
    CoveredScript *script = arena_allocate(arena, 1, sizeof *script);
    const char *text = arena_substring(arena, (const char *)bytes.data, bytes.size);
    name = arena_string(arena, name);
    if (arena->failed) {
        return false;
    }
    script->source = (SourceFile){.path = name, .text = text, .size = strlen(text)};
    script->outline = outline_script(arena, bytes);
    script->line_count = 1;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        script->line_count++;
    }
    script->lines = arena_allocate(arena, (size_t)script->line_count + 1, sizeof *script->lines);
    if (arena->failed) {
        return false;
    }
    find_code(coverage, script);
    return LIST_ADD(arena, &coverage->scripts, script) &&
           string_map_put(arena, &coverage->by_name, name, script);
}

bool coverage_add_pack(Coverage *coverage, const Pack *pack, const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    bool added = true;
    for (size_t index = 0; added && index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        if (entry->kind == ENTRY_SCRIPT && !string_map_get(&coverage->by_name, entry->name)) {
            added = pack_read(pack, entry, 0, &bytes, diagnostics) &&
                    add_script(coverage, entry->name, buffer_bytes(&bytes));
        }
    }
    buffer_free(&bytes);
    return added;
}

static void reach(void *context, const char *file, int number) {
    Coverage *coverage = context;
    if (!coverage->latest || strcmp(coverage->latest->source.path, file) != 0) {
        coverage->latest = string_map_get(&coverage->by_name, file);
    }
    if (coverage->latest && number >= 1 && number <= coverage->latest->line_count) {
        CoveredLine *line = &coverage->latest->lines[number];
        coverage->reached_count += line->has_code && line->reached_at == 0;
        if (coverage->clock - line->reached_at > RESTING_TICKS && line->return_count < MOST_RARE_RETURNS) {
            line->return_count++;
            coverage->rare_count++;
        }
        line->reached_at = coverage->clock;
    }
}

LineWatcher coverage_watcher(Coverage *coverage) {
    return (LineWatcher){reach, .context = coverage};
}

/* A range runs on over lines that have no code. */
static void write_ranges(const CoveredScript *script, Buffer *text) {
    size_t range_count = 0;
    for (int first = 1; first <= script->line_count; first++) {
        if (!script->lines[first].has_code || script->lines[first].reached_at > 0) {
            continue;
        }
        int last = first;
        for (int next = first; next <= script->line_count &&
                               !(script->lines[next].has_code && script->lines[next].reached_at > 0);
             next++) {
            last = script->lines[next].has_code ? next : last;
        }
        if (range_count++ == 0) {
            buffer_append_text(text, "  ");
            escape_for_terminal(text, script->source.path);
        }
        buffer_format(text, "%c %d", range_count == 1 ? ':' : ',', first);
        if (last > first) {
            buffer_format(text, "-%d", last);
        }
        first = last;
    }
    buffer_append_repeated(text, '\n', range_count > 0);
}

static int compare_names(const void *first, const void *second) {
    return strcmp((*(CoveredScript *const *)first)->source.path,
                  (*(CoveredScript *const *)second)->source.path);
}

void coverage_write_unreached(Coverage *coverage, Buffer *text) {
    sort_stably((void *)coverage->scripts.items, coverage->scripts.count, sizeof(CoveredScript *),
                compare_names);
    for (size_t index = 0; index < coverage->scripts.count; index++) {
        write_ranges(coverage->scripts.items[index], text);
    }
}
