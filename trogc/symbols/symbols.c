/* Finding and reading a project's files, and looking things up in its symbol table. */
#include "trogc/symbols/symbols.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "formats/document/document.h"
#include "trogc/project/bases.h"
#include "trogc/symbols/collect.h"
#include "trogc/symbols/source_names.h"

static const struct {
    const char *word;
    ApiNaming naming;
} kinds[SYMBOL_KIND_COUNT] = {
    [SYMBOL_NONE] = {"", NAMES_NOTHING},           [SYMBOL_PROJECT] = {"project", NAMES_NOTHING},
    [SYMBOL_LEVEL] = {"level", NAMES_LEVEL},       [SYMBOL_SCENE] = {"scene", NAMES_SCENE},
    [SYMBOL_TYPE] = {"type", NAMES_TYPE},          [SYMBOL_PLACEMENT] = {"placement", NAMES_PLACEMENT},
    [SYMBOL_VAR] = {"var", NAMES_NOTHING},         [SYMBOL_ACTION] = {"action", NAMES_ACTION},
    [SYMBOL_SOUND] = {"sound", NAMES_SOUND},       [SYMBOL_ANIMATION] = {"animation", NAMES_ANIMATION},
    [SYMBOL_STATE] = {"state", NAMES_STATE},       [SYMBOL_MESSAGE] = {"message", NAMES_MESSAGE},
    [SYMBOL_FONT] = {"font", NAMES_FONT},          [SYMBOL_VIDEO] = {"video", NAMES_VIDEO},
    [SYMBOL_TILES] = {"tiles", NAMES_TILES},       [SYMBOL_LOCAL] = {"local", NAMES_NOTHING},
    [SYMBOL_GLOBAL] = {"global", NAMES_NOTHING},   [SYMBOL_MEMBER] = {"member", NAMES_NOTHING},
    [SYMBOL_PATH] = {"path", NAMES_SCRIPT_FILE},   [SYMBOL_MODULE] = {"module", NAMES_MODULE},
    [SYMBOL_TEXT] = {"text", NAMES_NOTHING},       [SYMBOL_DATA] = {"data", NAMES_DATA},
    [SYMBOL_EMITTER] = {"emitter", NAMES_EMITTER},
};

const char *symbol_kind_word(SymbolKind kind) {
    return kinds[kind].word;
}

SymbolKind symbol_kind_of_naming(ApiNaming naming) {
    for (SymbolKind kind = SYMBOL_NONE; kind < SYMBOL_KIND_COUNT; kind++) {
        if (kinds[kind].naming == (naming == NAMES_USED_TYPE ? NAMES_TYPE : naming)) {
            return kind;
        }
    }
    return SYMBOL_NONE;
}

uint32_t project_file_offset(const ProjectFile *file, uint32_t line, uint32_t column) {
    if (!file->source || line == 0) {
        return 0;
    }
    if (line > file->line_starts.count) {
        return (uint32_t)file->source->size;
    }
    uint32_t start = file->line_starts.items[line - 1];
    uint32_t end =
        line < file->line_starts.count ? file->line_starts.items[line] - 1 : (uint32_t)file->source->size;
    uint32_t within = column > 0 ? column - 1 : 0;
    return within < end - start ? start + within : end;
}

Span project_file_span(const ProjectFile *file, size_t offset, size_t length) {
    if (file->line_starts.count == 0) {
        return (Span){0};
    }
    size_t low = 0;
    size_t high = file->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(file->line_starts.items[middle] <= offset ? &low : &high) = middle;
    }
    return (Span){file->source, (uint32_t)low + 1, (uint32_t)(offset - file->line_starts.items[low]) + 1,
                  (uint32_t)length};
}

Span occurrence_span(const Occurrence *occurrence) {
    return project_file_span(occurrence->file, occurrence->offset, occurrence->length);
}

int occurrence_compare(const void *first, const void *second) {
    const Occurrence *one = *(const Occurrence *const *)first;
    const Occurrence *other = *(const Occurrence *const *)second;
    return one->file != other->file ? strcmp(one->file->path, other->file->path)
                                    : (one->offset > other->offset) - (one->offset < other->offset);
}

const char *path_below(const char *folder, const char *path) {
    return path_lies_within(folder, path) ? path + strlen(folder) - string_ends_with(folder, "/") : NULL;
}

const ProjectFile *symbols_file(const Symbols *symbols, const char *path) {
    return path ? string_map_get(&symbols->files_by_path, path) : NULL;
}

const Occurrence *symbols_at(const Symbols *symbols, const ProjectFile *file, size_t offset) {
    const Occurrence *found = NULL;
    for (size_t index = 0; index < symbols->occurrences.count; index++) {
        const Occurrence *each = &symbols->occurrences.items[index];
        bool holds = each->file == file && each->offset <= offset && offset <= each->offset + each->length;
        if (holds && !each->is_implied && each->kind != SYMBOL_TEXT && (!found || each->kind < found->kind)) {
            found = each;
        }
    }
    return found;
}

bool project_file_is(const ProjectFile *file, const ProjectFile *base) {
    for (int depth = 0; file && file != base && depth < MOST_BASES; depth++) {
        file = file->base;
    }
    return file && file == base;
}

static bool scopes_meet(SymbolKind kind, const void *first, const void *second) {
    return first == second || !first || !second ||
           (symbol_has_owner(kind) && (project_file_is(first, second) || project_file_is(second, first)));
}

bool symbols_match(const Occurrence *first, const Occurrence *second) {
    if (symbol_is_file(first->kind) && symbol_is_file(second->kind)) {
        return first->target && string_equal(first->target, second->target);
    }
    return first->kind == second->kind && first->name && string_equal(first->name, second->name) &&
           scopes_meet(first->kind, first->scope, second->scope);
}

void collect_occurrence(Symbols *symbols, Occurrence occurrence) {
    if (occurrence.file && occurrence.kind != SYMBOL_NONE) {
        LIST_ADD(&symbols->arena, &symbols->occurrences, occurrence);
    }
}

static const SourceOverride *find_override(const Symbols *symbols, const char *path) {
    for (size_t index = 0; index < symbols->options.override_count; index++) {
        if (string_equal(symbols->options.overrides[index].path, path)) {
            return &symbols->options.overrides[index];
        }
    }
    return NULL;
}

const char *collect_target(Symbols *symbols, const ProjectFile *base, const char *written) {
    const char *path = path_beside(&symbols->arena, base->path, written);
    const char *found =
        path && !symbols_file(symbols, path) ? locator_find(&symbols->locator, &symbols->arena, path) : NULL;
    return found ? found : path;
}

static bool read_bytes(Symbols *symbols, const char *path, size_t limit, Bytes *bytes) {
    const SourceOverride *override = find_override(symbols, path);
    if (override) {
        *bytes = override->bytes;
        return true;
    }
    FileState state = file_state_take(NULL, path);
    LIST_ADD(&symbols->arena, &symbols->inputs, state);
    Buffer contents = {0};
    if (os_read_file(path, limit, &contents) == 0 && contents.size > 0) {
        *bytes = (Bytes){arena_copy(&symbols->arena, contents.data, contents.size), contents.size};
    }
    buffer_free(&contents);
    return state.exists && state.info.kind == OS_FILE && !symbols->arena.failed;
}

static void parse_file(Arena *arena, ProjectFile *file) {
    FileKind kind;
    if (file->format == FORMAT_SOURCE && file_kind_of_path(file->path, &kind)) {
        file->document = document_parse_recovering(arena, file->path, file->bytes, kind, 1, UNHEARD);
    }
    file->source = source_decode(arena, file->path, file->bytes, &file->style, UNHEARD);
    for (const char *line = file->source ? file->source->text : NULL; line;) {
        LIST_ADD(arena, &file->line_starts, (uint32_t)(line - file->source->text));
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    if (file->source && file->format == FORMAT_SCRIPT) {
        LuaTree *tree = arena_allocate(arena, 1, sizeof *tree);
        file->tree = tree && lua_parse(arena, file->source, tree) ? tree : NULL;
    }
}

static ProjectFile *add_file(Symbols *symbols, const char *path, FileFormat format) {
    Arena *arena = &symbols->arena;
    ProjectFile *file = string_map_get(&symbols->files_by_path, path);
    if (file) {
        return file;
    }
    Bytes bytes = {0};
    size_t limit = format == FORMAT_SCRIPT
                       ? TROG_MAX_SCRIPT_BYTES
                       : (format == FORMAT_DATA ? TROG_MAX_DATA_BYTES : TROG_MAX_TEXT_BYTES);
    path = arena_string(arena, path);
    file = path && read_bytes(symbols, path, limit, &bytes) ? arena_allocate(arena, 1, sizeof *file) : NULL;
    if (!file) {
        return NULL;
    }
    *file = (ProjectFile){.path = path, .format = format, .bytes = bytes};
    parse_file(arena, file);
    return LIST_ADD(arena, &symbols->files, file) &&
                   string_map_put(arena, &symbols->files_by_path, path, file)
               ? file
               : NULL;
}

ProjectFile *collect_foreign_file(Symbols *symbols, const char *path) {
    return path ? add_file(symbols, path, FORMAT_FOREIGN) : NULL;
}

ProjectFile *collect_data_file(Symbols *symbols, const char *path) {
    return path && symbols_may_read(path) ? add_file(symbols, path, FORMAT_DATA) : NULL;
}

static bool is_of_a_map_editor(const char *path) {
    static const char *const extensions[] = {"tmx", "tsx",  "tx",    "tmj",   "tsj",
                                             "tj",  "ldtk", "ldtkl", "world", "tiled-project"};
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (path_has_extension(path, extensions[index])) {
            return true;
        }
    }
    return false;
}

bool symbols_may_read(const char *path) {
    FileKind kind;
    return file_kind_of_path(path, &kind) || is_of_a_map_editor(path) || path_has_extension(path, "json") ||
           path_has_extension(path, "csv") || path_has_extension(path, "tsv") ||
           path_has_extension(path, "txt") || path_has_extension(path, "xml") ||
           path_has_extension(path, "lua") || path_has_extension(path, "input") ||
           path_has_extension(path, "expected");
}

ProjectFile *collect_file(Symbols *symbols, const char *path) {
    FileKind kind;
    if (!path) {
        return NULL;
    }
    if (file_kind_of_path(path, &kind)) {
        return add_file(symbols, path, FORMAT_SOURCE);
    }
    if (path_has_extension(path, "lua")) {
        return add_file(symbols, path, FORMAT_SCRIPT);
    }
    if (path_has_extension(path, "input") || path_has_extension(path, "expected")) {
        return add_file(symbols, path, path_has_extension(path, "input") ? FORMAT_INPUT : FORMAT_EXPECTED);
    }
    return symbols->options.lists_foreign_paths && is_of_a_map_editor(path)
               ? collect_foreign_file(symbols, path)
               : NULL;
}

static bool visit_entry(void *context, const FolderEntry *entry) {
    static const char *const not_sources[] = {"Bin", "Export", "Error Logs", "node_modules"};
    Symbols *symbols = context;
    if (entry->info.kind != OS_FOLDER) {
        collect_file(symbols, entry->path);
        return false;
    }
    for (size_t index = 0; index < COUNT_OF(not_sources); index++) {
        if (string_equal(entry->name, not_sources[index])) {
            return false;
        }
    }
    LIST_ADD(&symbols->arena, &symbols->inputs, file_state_take(NULL, entry->path));
    return !locate_folder_has_project(&symbols->arena, entry->path);
}

static void find_files(Symbols *symbols) {
    Arena *arena = &symbols->arena;
    const ProjectFile *root = collect_file(symbols, symbols->options.path);
    if (path_has_extension(symbols->options.path, "TPF")) {
        symbols->project = root;
        LIST_ADD(arena, &symbols->inputs, file_state_take(NULL, symbols->folder));
        folder_walk(arena, symbols->folder, visit_entry, symbols, NULL);
    }
    for (size_t index = 0; index < symbols->compiled.files.count; index++) {
        ProjectFile *file = collect_file(symbols, symbols->compiled.files.items[index]);
        if (file) {
            file->in_build = true;
        }
    }
    for (size_t index = 0; index < symbols->options.override_count; index++) {
        const char *path = symbols->options.overrides[index].path;
        if (!symbols_file(symbols, path) &&
            string_equal(locate_project_of(arena, path), symbols->options.path)) {
            collect_file(symbols, path);
        }
    }
}

static void collect_all(Symbols *symbols) {
    find_files(symbols);
    /* The list grows as files lead to others. */
    for (size_t index = 0; index < symbols->files.count && !symbols->arena.failed; index++) {
        ProjectFile *file = symbols->files.items[index];
        if (file->document) {
            const char *base = source_value(&symbols->arena, text_find(file->document->root, "base", NULL));
            file->base = base ? collect_file(symbols, collect_target(symbols, file, base)) : NULL;
            collect_in_source(symbols, file);
        } else if (file->source && file->format == FORMAT_INPUT) {
            collect_in_input(symbols, file);
        } else if (file->source && file->format == FORMAT_FOREIGN && symbols->options.lists_foreign_paths) {
            collect_foreign_paths(symbols, file);
        }
    }
    if (!symbols->arena.failed) {
        collect_in_scripts(symbols);
        collect_aliases(symbols);
    }
}

static bool keep_options(Symbols *symbols, SymbolOptions options) {
    Arena *arena = &symbols->arena;
    SourceOverride *copies = arena_allocate(arena, options.override_count + 1, sizeof *copies);
    for (size_t index = 0; copies && index < options.override_count; index++) {
        Bytes bytes = options.overrides[index].bytes;
        const char *text = arena_substring(arena, bytes.data ? (const char *)bytes.data : "", bytes.size);
        copies[index] = (SourceOverride){arena_string(arena, options.overrides[index].path),
                                         {(const uint8_t *)text, bytes.size}};
    }
    options.overrides = copies;
    options.path = os_absolute_path(arena, options.path);
    symbols->options = options;
    symbols->folder = path_folder(arena, options.path);
    return symbols->folder && !arena->failed;
}

Symbols *symbols_open(SymbolOptions options, const Diagnostics *diagnostics) {
    Symbols *symbols = memory_allocate_zeroed(1, sizeof *symbols);
    if (!symbols) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    diagnostic_list_init(&symbols->records);
    symbols->locator.arena = &symbols->arena;
    bool is_open = keep_options(symbols, options);
    if (is_open) {
        CompileOptions settings = {.path = symbols->options.path,
                                   .lists_name_uses = true,
                                   .overrides = symbols->options.overrides,
                                   .override_count = options.override_count};
        Diagnostics scope = diagnostic_list_scope(&symbols->records, CODE_D2);
        compile(&settings, &symbols->compiled, &scope);
        is_open = !symbols->compiled.arena.failed;
    }
    if (is_open) {
        collect_all(symbols);
    }
    if (!is_open || symbols->arena.failed) {
        diagnose_out_of_memory(diagnostics);
        symbols_close(symbols);
        return NULL;
    }
    return symbols;
}

void symbols_close(Symbols *symbols) {
    if (symbols) {
        compile_result_free(&symbols->compiled);
        diagnostic_list_free(&symbols->records);
        arena_free(&symbols->arena);
        memory_free(symbols);
    }
}

static bool any_changed(const Symbols *symbols, FileState *states, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!find_override(symbols, states[index].path) && file_state_changed(&states[index])) {
            return true;
        }
    }
    return false;
}

bool symbols_are_stale(Symbols *symbols) {
    return any_changed(symbols, symbols->inputs.items, symbols->inputs.count) ||
           any_changed(symbols, symbols->compiled.inputs.items, symbols->compiled.inputs.count);
}
