/* trogc extract: a pack's contents as ordinary files, which never land outside the folder given. */
#include <string.h>

#include "base/platform/file_writer.h"
#include "formats/rules/pack.h"
#include "trogc/cli/command.h"
#include "trogc/unpack/unpack.h"

typedef struct {
    Invocation *invocation;
    Diagnostics diagnostics;
    const char *folder;
    UnpackPlan plan;
    size_t written_count;
} Extraction;

/* Not path_join, which would resolve a ".." in the user's folder without regard to links. */
static char *full_path(const Extraction *extraction, const char *path) {
    bool has_slash = extraction->folder[strlen(extraction->folder) - 1] == '/';
    return arena_format(extraction->invocation->arena, "%s%s%s", extraction->folder, has_slash ? "" : "/",
                        path);
}

/* The folder itself may be a link: the user chose it. */
static bool check_no_symlink(const Extraction *extraction, char *full, size_t own_length) {
    size_t length = strlen(full);
    for (size_t end = length - own_length + 1; end <= length; end++) {
        char ending = full[end];
        if (ending != '/' && ending != '\0') {
            continue;
        }
        full[end] = '\0';
        if (os_is_symlink(full)) {
            Report report = {.rule = &rule_link_in_the_way,
                             .path = full,
                             .hint = "remove it, or extract into another folder"};
            return diagnose_report(&extraction->diagnostics, &report, "a link is in the way");
        }
        full[end] = ending;
    }
    return true;
}

static bool may_write(const Extraction *extraction, const char *path) {
    char *full = full_path(extraction, path);
    return full && check_no_symlink(extraction, full, strlen(path)) &&
           reporter_may_overwrite(extraction->invocation->reporter, full);
}

static bool may_write_all(const Extraction *extraction) {
    const UnpackPlan *plan = &extraction->plan;
    for (size_t index = 0; index < pack_entry_count(plan->pack); index++) {
        if (plan->entry_paths[index] && !may_write(extraction, plan->entry_paths[index])) {
            return false;
        }
    }
    return may_write(extraction, plan->level_path);
}

/* Not file_write, which would write into a pipe or a device that has the file's name. */
static bool write_file(Extraction *extraction, const char *path, Bytes contents) {
    const Diagnostics *diagnostics = &extraction->diagnostics;
    const char *full = full_path(extraction, path);
    if (!full) {
        return false;
    }
    FileWriter writer;
    bool written = file_writer_open(&writer, full, diagnostics) &&
                   file_writer_write(&writer, contents, diagnostics) &&
                   file_writer_commit(&writer, diagnostics);
    file_writer_close(&writer);
    extraction->written_count += written;
    return written;
}

/* A NULL entry stands for the level's file. */
static bool extract_one(Extraction *extraction, const PackEntry *entry) {
    const UnpackPlan *plan = &extraction->plan;
    Buffer contents = {0};
    bool done = entry ? unpack_entry(plan, entry, &contents, &extraction->diagnostics)
                      : unpack_level(plan, &contents, &extraction->diagnostics);
    done = done && write_file(extraction, entry ? plan->entry_paths[entry->index] : plan->level_path,
                              buffer_bytes(&contents));
    buffer_free(&contents);
    return done;
}

/* Damage to one entry does not cost the others, but a disk that refuses one file will refuse the next. */
static bool extract_all(Extraction *extraction) {
    const UnpackPlan *plan = &extraction->plan;
    const DiagnosticSink *sink = extraction->diagnostics.sink;
    bool done = extract_one(extraction, NULL);
    for (size_t index = 0; index < pack_entry_count(plan->pack) && !sink->system_refused; index++) {
        if (plan->entry_paths[index]) {
            done &= extract_one(extraction, pack_entry_at(plan->pack, index));
        }
    }
    return done;
}

static ExitStatus run(Invocation *invocation) {
    Extraction extraction = {.invocation = invocation,
                             .diagnostics = invocation->diagnostics,
                             .folder = command_operand(invocation, 1)};
    if (!extraction.folder[0]) {
        return command_wrong_usage(invocation, "the folder's name is empty");
    }
    extraction.diagnostics.code = CODE_D3;
    Pack *pack = pack_open(command_operand(invocation, 0), &extraction.diagnostics);
    bool done = pack && unpack_plan(invocation->arena, pack, &extraction.plan, &invocation->diagnostics) &&
                may_write_all(&extraction) && extract_all(&extraction);
    if (extraction.written_count > 0) {
        command_say(invocation, "extracted %zu files into %s", extraction.written_count, extraction.folder);
    }
    pack_close(pack);
    return command_result(invocation, done);
}

const Command command_extract = {
    .name = "extract",
    .operands = "PACK DIR",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "write a pack's contents as ordinary files",
    .description =
        "Writes the images, sounds, videos, fonts and scripts of a pack into DIR, with its objects and "
        "scenes as source text and a project of that one level. Nothing is written outside DIR or "
        "through a link inside it. Of a damaged pack, all that can be read is written.",
    .creates_files = true,
    .run = run,
};
