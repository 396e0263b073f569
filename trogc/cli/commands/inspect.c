/* trogc inspect: what is inside a pack, and what takes the space. It reads the table of contents alone. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/strings.h"
#include "formats/pack/reader.h"
#include "trogc/cli/command.h"

typedef struct {
    const PackEntry *entry; /* NULL in a total */
    uint64_t count;         /* parts of an entry; entries in a total */
    uint64_t size;
    uint64_t stored; /* a chunk counts for the first part that has it */
    uint64_t shared; /* what the other parts would have taken */
} Usage;

typedef struct {
    const Pack *pack;
    Usage *entries;
    Usage kinds[ENTRY_KIND_END];
    uint64_t index_bytes; /* the header and the table of contents */
} Survey;

static void take_survey(Survey *survey) {
    const Pack *pack = survey->pack;
    uint32_t chunks_seen = 0;
    survey->index_bytes = pack_file_size(pack);
    for (size_t index = 0; index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        Usage usage = {.entry = entry, .count = entry->part_count, .size = entry->size};
        for (uint32_t part = 0; part < entry->part_count; part++) {
            uint32_t number = pack_part_chunk(pack, entry, part);
            bool is_new = number == chunks_seen;
            *(is_new ? &usage.stored : &usage.shared) += pack_chunk_at(pack, number)->stored_size;
            chunks_seen += is_new;
        }
        survey->entries[index] = usage;
        survey->index_bytes -= usage.stored;
        Usage *total = &survey->kinds[entry->kind];
        total->count++;
        total->size += usage.size;
        total->stored += usage.stored;
        total->shared += usage.shared;
    }
}

static int compare_largest_first(const void *first, const void *second) {
    const Usage *left = first;
    const Usage *right = second;
    if (left->stored != right->stored) {
        return left->stored > right->stored ? -1 : 1;
    }
    return left->entry->index < right->entry->index ? -1 : 1;
}

static void write_heading(Buffer *text, const Pack *pack) {
    const Manifest *manifest = pack_manifest(pack);
    escape_for_terminal(text, manifest->project->name);
    buffer_format(text, ", level %" PRId32 " of %zu: ", manifest->level_number, manifest->level_names.count);
    escape_for_terminal(text, pack_level_name(pack));
    buffer_format(text, "\n%" PRIu64 " bytes, %zu entries in %zu chunks, format version %" PRIu32 "\n\n",
                  pack_file_size(pack), pack_entry_count(pack), pack_chunk_count(pack), pack_version(pack));
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        const ManifestScene *scene = &manifest->scenes.items[index];
        buffer_format(text, "scene %2" PRId32 "  ", scene->id);
        escape_for_terminal(text, scene->name);
        for (size_t way = 0; way < scene->leads_to.count; way++) {
            buffer_append_text(text, way == 0 ? " -> " : ", ");
            escape_for_terminal(text, scene->leads_to.items[way]);
        }
        buffer_append_char(text, '\n');
    }
}

static void write_columns(Buffer *text, const Survey *survey, const char *kind, const Usage *usage) {
    uint64_t file_size = pack_file_size(survey->pack);
    uint64_t per_mille = (usage->stored * 1000 + file_size / 2) / file_size;
    buffer_format(text, "%-8s %7" PRIu64 " %11" PRIu64 " %11" PRIu64 " %3" PRIu64 ".%" PRIu64 "%%", kind,
                  usage->count, usage->size, usage->stored, per_mille / 10, per_mille % 10);
}

static void write_text(Buffer *text, Survey *survey) {
    write_heading(text, survey->pack);
    buffer_append_text(text, "\nkind     entries    inflated      stored  share\n");
    for (int kind = ENTRY_MANIFEST; kind < ENTRY_KIND_END; kind++) {
        if (survey->kinds[kind].count > 0) {
            write_columns(text, survey, entry_kind_name((EntryKind)kind), &survey->kinds[kind]);
            buffer_append_char(text, '\n');
        }
    }
    buffer_format(text, "%-28s %11" PRIu64 "\n", "header and table of contents", survey->index_bytes);
    buffer_append_text(text, "\nkind       parts    inflated      stored  share  name\n");
    size_t count = pack_entry_count(survey->pack);
    qsort(survey->entries, count, sizeof *survey->entries, compare_largest_first);
    for (const Usage *usage = survey->entries; usage < survey->entries + count; usage++) {
        write_columns(text, survey, entry_kind_name(usage->entry->kind), usage);
        buffer_append_text(text, "  ");
        escape_for_terminal(text, usage->entry->name);
        if (usage->shared > 0) {
            buffer_format(text, " (shares %" PRIu64 " more)", usage->shared);
        }
        buffer_append_char(text, '\n');
    }
}

static void write_json_text(Buffer *json, const char *before, const char *text) {
    buffer_append_text(json, before);
    escape_for_json(json, bytes_of_text(text));
}

static void write_json_list(Buffer *json, const char *key, StringList list) {
    buffer_format(json, ",\"%s\":[", key);
    for (size_t index = 0; index < list.count; index++) {
        write_json_text(json, index > 0 ? "," : "", list.items[index]);
    }
    buffer_append_char(json, ']');
}

static void write_json_usage(Buffer *json, const char *count_key, const Usage *usage) {
    buffer_format(json,
                  "\"%s\":%" PRIu64 ",\"size\":%" PRIu64 ",\"stored\":%" PRIu64 ",\"shared\":%" PRIu64 "}",
                  count_key, usage->count, usage->size, usage->stored, usage->shared);
}

static void write_json_heading(Buffer *json, const Survey *survey) {
    const Pack *pack = survey->pack;
    const Manifest *manifest = pack_manifest(pack);
    write_json_text(json, "{\"project\":", manifest->project->name);
    write_json_text(json, ",\"level\":", pack_level_name(pack));
    buffer_format(json, ",\"level_number\":%" PRId32, manifest->level_number);
    write_json_list(json, "levels", manifest->level_names);
    buffer_format(json,
                  ",\"version\":%" PRIu32 ",\"size\":%" PRIu64 ",\"index_size\":%" PRIu64 ",\"chunks\":%zu",
                  pack_version(pack), pack_file_size(pack), survey->index_bytes, pack_chunk_count(pack));
    buffer_append_text(json, ",\"scenes\":[");
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        const ManifestScene *scene = &manifest->scenes.items[index];
        buffer_format(json, "%s{\"id\":%" PRId32, index > 0 ? "," : "", scene->id);
        write_json_text(json, ",\"name\":", scene->name);
        write_json_text(json, ",\"file\":", scene->file);
        write_json_list(json, "leads_to", scene->leads_to);
        buffer_append_char(json, '}');
    }
    buffer_append_char(json, ']');
}

static void write_json(Buffer *json, const Survey *survey) {
    write_json_heading(json, survey);
    buffer_append_text(json, ",\"kinds\":{");
    for (int kind = ENTRY_MANIFEST; kind < ENTRY_KIND_END; kind++) {
        buffer_format(json, "%s\"%s\":{", kind > ENTRY_MANIFEST ? "," : "", entry_kind_name((EntryKind)kind));
        write_json_usage(json, "entries", &survey->kinds[kind]);
    }
    buffer_append_text(json, "},\"entries\":[");
    for (size_t index = 0; index < pack_entry_count(survey->pack); index++) {
        const Usage *usage = &survey->entries[index];
        buffer_format(json, "%s{\"kind\":\"%s\"", index > 0 ? "," : "", entry_kind_name(usage->entry->kind));
        write_json_text(json, ",\"name\":", usage->entry->name);
        buffer_append_char(json, ',');
        write_json_usage(json, "parts", usage);
    }
    buffer_append_text(json, "]}\n");
}

static bool show(const Invocation *invocation, const Pack *pack) {
    Survey survey = {.pack = pack};
    survey.entries = arena_allocate(invocation->arena, pack_entry_count(pack), sizeof *survey.entries);
    if (!survey.entries) {
        return false;
    }
    take_survey(&survey);
    Buffer output = {0};
    if (invocation->reporter->format == REPORT_JSON) {
        write_json(&output, &survey);
    } else {
        write_text(&output, &survey);
    }
    bool shown = command_output(invocation, &output);
    buffer_free(&output);
    return shown;
}

static ExitStatus run(Invocation *invocation) {
    Pack *pack = pack_open(command_operand(invocation, 0), &invocation->diagnostics);
    bool shown = pack && show(invocation, pack);
    pack_close(pack);
    return command_result(invocation, shown);
}

const Command command_inspect = {
    .name = "inspect",
    .operands = "PACK",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "show what is inside a pack, and what takes the space",
    .description =
        "Lists a pack's scenes, the bytes that each kind of entry takes, and every entry, largest "
        "first. With --format json it prints one JSON object, with the entries in the pack's order. "
        "It reads only the table of contents and the manifest; 'trogc validate' checks the rest.",
    .run = run,
};
