/* Getting at a unit's content. */
#include "trogc/compile/passes/read.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "base/version.h"
#include "formats/document/document.h"
#include "formats/fields/field.h"
#include "formats/schema/project.h"

/* A text file is shared among threads only if each gets this much. */
#define BYTES_FOR_A_THREAD (256 * 1024)

static int threads_for(const Compilation *compilation, size_t size) {
    size_t useful = size / BYTES_FOR_A_THREAD;
    return useful < (size_t)compilation->worker_count ? (int)useful + (useful == 0)
                                                      : compilation->worker_count;
}

static bool report_change(const char *path, const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_file_in_use, .path = path, .hint = "build again"};
    return diagnose_report(diagnostics, &report, "the file changed during the build");
}

static bool read_source(const Unit *unit, Worker *worker, Bytes *bytes, const Diagnostics *diagnostics) {
    if (unit->override) {
        *bytes = *unit->override;
        return true;
    }
    if (worker->file.failed) {
        buffer_free(&worker->file);
    }
    worker->file.size = 0;
    bool read = source_read_bytes(unit->path, role_info(unit->role)->size_limit, (Span){0}, &worker->file,
                                  diagnostics);
    *bytes = buffer_bytes(&worker->file);
    return read;
}

static void read_external_files(const Unit *unit, Parsed *parsed, const Diagnostics *diagnostics) {
    Scene *scene = unit->role == FILE_ROLE_SCENE ? parsed->record : NULL;
    Sprite *sprite = unit->role == FILE_ROLE_OBJECT ? ((Object *)parsed->record)->sprite : NULL;
    const char *written = NULL;
    bool was_read = true;
    size_t earlier_inputs = parsed->external.inputs.count;
    if (scene && scene->map.path) {
        written = scene->map.path;
        was_read = external_read_map(&parsed->arena, unit->path, scene, &parsed->external, diagnostics);
    } else if (sprite && sprite->aseprite.path) {
        written = sprite->aseprite.path;
        was_read = external_read_aseprite(&parsed->arena, unit->path, sprite, &parsed->external, diagnostics);
    }
    /* --watch must see the file appear. */
    if (!was_read && parsed->external.inputs.count == earlier_inputs) {
        string_list_push(&parsed->arena, &parsed->external.inputs,
                         path_beside(&parsed->arena, unit->path, written));
    }
}

static const Bytes *unsaved_text(const void *context, Arena *arena, const char *path) {
    return compilation_override(context, arena, path);
}

static void read_object(const Compilation *compilation, const TextDocument *document, Parsed *parsed,
                        const Diagnostics *diagnostics) {
    Arena *arena = &parsed->arena;
    parsed->bases = (Bases){unsaved_text, .context = compilation};
    const TextEntry *root = bases_merge(arena, document, &parsed->bases, diagnostics);
    record_read_noting_losses(arena, &object_type, root, parsed->record, &parsed->lost_keys, 1, diagnostics);
    bases_flatten(arena, document, &parsed->bases, parsed->record);
    for (size_t index = 0; index < parsed->bases.paths.count; index++) {
        string_list_push(arena, &parsed->external.inputs, parsed->bases.paths.items[index]);
    }
    if (parsed->bases.is_broken) {
        string_list_push(arena, &parsed->lost_keys, "");
    }
}

static void read_record(const Compilation *compilation, const Unit *unit, const TextDocument *document,
                        Parsed *parsed, const Diagnostics *diagnostics) {
    const RecordType *type = file_kind_info(role_info(unit->role)->kind)->type;
    parsed->record = arena_allocate(&parsed->arena, 1, type->size);
    if (!parsed->record) {
        return;
    }
    parsed->source = unit->generator ? NULL : document->source;
    parsed->lost_keys = (StringList){0};
    if (unit->role == FILE_ROLE_OBJECT) {
        read_object(compilation, document, parsed, diagnostics);
    } else {
        int thread_count = threads_for(compilation, document->source ? document->source->size : 0);
        record_read_noting_losses(&parsed->arena, type, document->root, parsed->record, &parsed->lost_keys,
                                  thread_count, diagnostics);
    }
    if (!parsed->arena.failed) {
        read_external_files(unit, parsed, diagnostics);
    }
    if (unit->role == FILE_ROLE_SCENE && !parsed->arena.failed) {
        scene_assign_ids(parsed->record, compilation->options->release, diagnostics);
    }
    if (parsed->arena.failed) {
        parsed->record = NULL;
    }
}

static void parse_bytes(const Compilation *compilation, const Unit *unit, Bytes bytes, Parsed *parsed,
                        const Diagnostics *diagnostics) {
    const TextDocument *document =
        document_parse_recovering(&parsed->arena, unit->path, bytes, role_info(unit->role)->kind,
                                  threads_for(compilation, bytes.size), diagnostics);
    if (!document) {
        return;
    }
    /* Where a brace is missing, what seems wrong with the fields may follow from that alone. */
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = diagnostics->code, .edition = diagnostics->edition};
    parsed->nesting_in_doubt = document->nesting_in_doubt;
    read_record(compilation, unit, document, parsed, document->nesting_in_doubt ? &quiet : diagnostics);
}

int read_edition(Compilation *compilation) {
    Parsed parsed = {.arena = {.sink = &compilation->sink}};
    Bytes bytes;
    if (compilation->project &&
        read_source(compilation->project, &compilation->workers[0], &bytes, UNHEARD)) {
        parse_bytes(compilation, compilation->project, bytes, &parsed, UNHEARD);
    }
    int edition = parsed.record ? ((const Project *)parsed.record)->edition : TROG_FIRST_EDITION;
    /* To go on under the wrong edition would pass what the right one refuses. */
    compilation->arena.failed |=
        parsed.arena.failed || !buffer_check(&compilation->workers[0].file, &compilation->diagnostics);
    parsed_free(&parsed);
    return edition;
}

static bool external_inputs_are_unchanged(const Unit *unit, const Diagnostics *diagnostics) {
    for (size_t index = 0; index < unit->external_inputs.count; index++) {
        FileState input = unit->external_inputs.items[index];
        if (file_state_changed(&input)) {
            return report_change(input.path, diagnostics);
        }
    }
    return true;
}

/* Parses a unit that has been loaded, and passes on only errors: its warnings are known. */
static bool parse_loaded(const Compilation *compilation, const Unit *unit, Worker *worker, Parsed *parsed,
                         const Diagnostics *diagnostics) {
    Bytes bytes;
    if (!read_source(unit, worker, &bytes, diagnostics)) {
        return false;
    }
    if (!hash_equal(hash_bytes(bytes), unit->file.hash)) {
        return report_change(unit->path, diagnostics);
    }
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics scope = compilation_scope(compilation, &records, role_info(unit->role)->code);
    parsed->arena.sink = diagnostics->sink;
    parse_bytes(compilation, unit, bytes, parsed, &scope);
    bool failed = records_have_errors(&records) && !records_have_errors(&unit->load.records);
    if (failed) {
        diagnostic_list_replay(&records, diagnostics);
    }
    diagnostic_list_free(&records);
    return !failed && parsed->record && external_inputs_are_unchanged(unit, diagnostics);
}

static bool is_generated_as(const Compilation *compilation, const Unit *unit, const char *path,
                            Arena *arena) {
    return string_equal(path_name(path), path_name(unit->name)) &&
           string_equal(compilation_name_of(compilation, arena, path), unit->name);
}

static bool read_generated_object(const Compilation *compilation, Unit *unit, ExternalFiles external,
                                  const Diagnostics *diagnostics) {
    Parsed *parsed = &unit->parsed;
    parsed->record = NULL;
    parsed->external = (ExternalFiles){0};
    for (size_t index = 0; index < external.objects.count; index++) {
        if (is_generated_as(compilation, unit, external.objects.items[index].path, &parsed->arena)) {
            read_record(compilation, unit, external.objects.items[index].document, parsed, diagnostics);
            return parsed->record != NULL;
        }
    }
    return !parsed->arena.failed && report_change(unit->generator->path, diagnostics);
}

static void copy_generated_png(const Compilation *compilation, Unit *unit, const ExternalFiles *external) {
    for (size_t index = 0; index < external->images.count && !unit->generated_png.data; index++) {
        const GeneratedImage *image = &external->images.items[index];
        if (is_generated_as(compilation, unit, image->path, &unit->arena)) {
            unit->generated_png.data = arena_copy(&unit->arena, image->png.data, image->png.size);
            unit->generated_png.size = image->png.size;
        }
    }
}

void unit_take_generated_png(const Compilation *compilation, Unit *unit) {
    copy_generated_png(compilation, unit, &unit->generator->parsed.external);
}

static bool read_generated_png(const Compilation *compilation, Unit *unit, Worker *worker, Bytes *bytes,
                               const Diagnostics *diagnostics) {
    if (!unit->generated_png.data) {
        Parsed parsed = {0};
        bool found = parse_loaded(compilation, unit->generator, worker, &parsed, diagnostics);
        if (found) {
            copy_generated_png(compilation, unit, &parsed.external);
        }
        parsed_free(&parsed);
        if (!unit->generated_png.data) {
            return found && report_change(unit->generator->path, diagnostics);
        }
    }
    *bytes = unit->generated_png;
    return true;
}

bool unit_read_bytes(const Compilation *compilation, Unit *unit, Worker *worker, Bytes *bytes,
                     const Diagnostics *diagnostics) {
    if (unit->generator) {
        return read_generated_png(compilation, unit, worker, bytes, diagnostics);
    }
    if (!read_source(unit, worker, bytes, diagnostics)) {
        return false;
    }
    Hash hash = hash_bytes(*bytes);
    if (unit->file.hashed && !hash_equal(hash, unit->file.hash)) {
        unit->file.settled = false;
        return report_change(unit->path, diagnostics);
    }
    unit->file.hash = hash;
    unit->file.hashed = true;
    return true;
}

/* The generator's own tree may be gone, or in another task's hands, so this parses a copy. */
static bool generate_again(const Compilation *compilation, Unit *unit, Worker *worker,
                           const Diagnostics *diagnostics) {
    return parse_loaded(compilation, unit->generator, worker, &unit->parsed, diagnostics) &&
           read_generated_object(compilation, unit, unit->parsed.external, diagnostics);
}

void unit_parse(const Compilation *compilation, Unit *unit, Worker *worker, const Diagnostics *diagnostics) {
    unit->parsed.arena.sink = diagnostics->sink;
    Bytes bytes;
    if (!unit->generator) {
        if (unit_read_bytes(compilation, unit, worker, &bytes, diagnostics)) {
            parse_bytes(compilation, unit, bytes, &unit->parsed, diagnostics);
        }
    } else if (unit->generator->parsed.record) {
        read_generated_object(compilation, unit, unit->generator->parsed.external, diagnostics);
    } else if (!generate_again(compilation, unit, worker, diagnostics)) {
        parsed_free(&unit->parsed);
    }
}

bool unit_parse_again(const Compilation *compilation, Unit *unit, Worker *worker,
                      const Diagnostics *diagnostics) {
    unit->parsed.arena.sink = diagnostics->sink;
    if (unit->parsed.record) {
        return true;
    }
    return unit->generator ? generate_again(compilation, unit, worker, diagnostics)
                           : parse_loaded(compilation, unit, worker, &unit->parsed, diagnostics);
}
