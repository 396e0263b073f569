/* trogc inspect: what is inside a pack, and what takes the space. It reads the table of contents alone. */
#include <inttypes.h>

#include "base/json.h"
#include "base/sort.h"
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
    sort_stably(survey->entries, count, sizeof *survey->entries, compare_largest_first);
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

static void write_json_list(JsonWriter *json, StringList list) {
    json_begin_array(json);
    for (size_t index = 0; index < list.count; index++) {
        json_put_string(json, list.items[index]);
    }
    json_end_array(json);
}

static void write_json_usage(JsonWriter *json, const Usage *usage) {
    json_begin_object(json);
    if (usage->entry) {
        json_put_string(json_key(json, "kind"), entry_kind_name(usage->entry->kind));
        json_put_string(json_key(json, "name"), usage->entry->name);
    }
    json_put_integer(json_key(json, usage->entry ? "parts" : "entries"), (int64_t)usage->count);
    json_put_integer(json_key(json, "size"), (int64_t)usage->size);
    json_put_integer(json_key(json, "stored"), (int64_t)usage->stored);
    json_put_integer(json_key(json, "shared"), (int64_t)usage->shared);
    json_end_object(json);
}

static void write_json_heading(JsonWriter *json, const Survey *survey) {
    const Pack *pack = survey->pack;
    const Manifest *manifest = pack_manifest(pack);
    json_put_string(json_key(json, "project"), manifest->project->name);
    json_put_string(json_key(json, "level"), pack_level_name(pack));
    json_put_integer(json_key(json, "level_number"), manifest->level_number);
    write_json_list(json_key(json, "levels"), manifest->level_names);
    json_put_integer(json_key(json, "version"), pack_version(pack));
    json_put_integer(json_key(json, "size"), (int64_t)pack_file_size(pack));
    json_put_integer(json_key(json, "index_size"), (int64_t)survey->index_bytes);
    json_put_integer(json_key(json, "chunks"), (int64_t)pack_chunk_count(pack));
    json_begin_array(json_key(json, "scenes"));
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        const ManifestScene *scene = &manifest->scenes.items[index];
        json_begin_object(json);
        json_put_integer(json_key(json, "id"), scene->id);
        json_put_string(json_key(json, "name"), scene->name);
        json_put_string(json_key(json, "file"), scene->file);
        write_json_list(json_key(json, "leads_to"), scene->leads_to);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_json(Buffer *output, const Survey *survey) {
    JsonWriter *json = &(JsonWriter){.out = output, .compact = true};
    json_begin_object(json);
    write_json_heading(json, survey);
    json_begin_object(json_key(json, "kinds"));
    for (int kind = ENTRY_MANIFEST; kind < ENTRY_KIND_END; kind++) {
        write_json_usage(json_key(json, entry_kind_name((EntryKind)kind)), &survey->kinds[kind]);
    }
    json_end_object(json);
    json_begin_array(json_key(json, "entries"));
    for (size_t index = 0; index < pack_entry_count(survey->pack); index++) {
        write_json_usage(json, &survey->entries[index]);
    }
    json_end_array(json);
    json_end_object(json);
    buffer_append_char(output, '\n');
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
    return command_output(invocation, &output);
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
