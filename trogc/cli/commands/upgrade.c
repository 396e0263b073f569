/* trogc upgrade: rewrites source files of older versions. Each file is replaced on its own, and versions may
 * mix, so a run that stops halfway leaves a project that builds. */
#include "base/path.h"
#include "base/version.h"
#include "trogc/cli/sources.h"

static bool upgrade(Invocation *invocation, TextDocument *document, const Diagnostics *scope) {
    if (document->version == TROG_SOURCE_VERSION || arguments_has(&invocation->arguments, "check")) {
        return source_require_current(document, scope);
    }
    const char *path = document->source->path;
    const char *backup_path = NULL;
    Buffer text = {0};
    text_write_canonical(&text, document);
    bool succeeded = buffer_check(&text, scope) && document_read(document->arena, document, scope) &&
                     document_store_text(document, buffer_bytes(&text), path, &backup_path, scope);
    if (succeeded) {
        command_say(invocation, "upgraded %s from version %d; the original is %s", path, document->version,
                    path_name(backup_path));
    }
    buffer_free(&text);
    return succeeded;
}

static ExitStatus run(Invocation *invocation) {
    return command_result(invocation, sources_visit(invocation, true, upgrade));
}

static const Option options[] = {
    {.name = "check", .help = "change nothing, and fail if a file is of an older version"},
    {0},
};

const Command command_upgrade = {
    .name = "upgrade",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_OPERANDS,
    .summary = "rewrite older source files in the current version",
    .description = "Upgrades each file, every source file within a folder, or a TPF with its whole project. "
                   "Each original is kept beside the new file, as Apple.TOF.v1.bak; not even --force "
                   "overwrites an earlier one. What cannot be carried "
                   "over stays as a comment, and is reported.",
    .options = options,
    .creates_files = true,
    .run = run,
};
