/* trogc validate: checks files as a build would, and writes no pack. */
#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "formats/document/document.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/compile/check_pack.h"
#include "trogc/project/locate.h"

static const Option options[] = {
    {"release", .help = "Require written Scene_IDs, as `build --release` does."},
    {0},
};

static bool validate_pack(Invocation *invocation, const char *path) {
    Arena *arena = invocation->arena;
    LoggedRun run;
    logged_run_open(&run, invocation);
    bool valid = check_pack(path, &run.diagnostics);
    logged_run_close(&run, (ErrorLogUpdate){.folder = path_folder(arena, locate_project_of(arena, path)),
                                            .checked = {&path, 1}});
    if (valid) {
        command_say(invocation, "%s is valid", path);
    }
    return valid;
}

static bool validate_source(Invocation *invocation, const char *path) {
    CompileOptions settings = {.path = path, .release = arguments_has(&invocation->arguments, "release")};
    CompileResult result;
    bool valid = run_compiler(invocation, settings, &result);
    if (valid) {
        command_say(invocation, "%s is valid%s (%zu file%s checked)", path,
                    result.skipped_count > 0 ? " but for what was skipped" : "", result.checked.count,
                    result.checked.count == 1 ? "" : "s");
    }
    compile_result_free(&result);
    return valid;
}

typedef struct {
    Arena *arena;
    StringList *paths;
} Collection;

/* Takes sources and packs. A folder that holds a project stands for its files. */
static bool collect(void *context, const FolderEntry *entry) {
    const Collection *collection = context;
    FileKind kind;
    bool is_taken = entry->info.kind == OS_FOLDER
                        ? locate_folder_has_project(collection->arena, entry->path)
                        : file_kind_of_path(entry->path, &kind) || path_has_extension(entry->path, "TBF");
    if (is_taken) {
        string_list_push(collection->arena, collection->paths, entry->path);
    }
    return !is_taken;
}

static bool validate(Invocation *invocation, const char *operand) {
    const char *path = operand;
    FileKind kind;
    if (!operand || os_is_folder(operand)) {
        path = locate_project(invocation->arena, operand, &invocation->diagnostics);
    } else if (file_kind_of_path(operand, &kind)) {
        Diagnostics scope = invocation->diagnostics;
        scope.code = kind == FILE_OBJECT ? CODE_A3 : file_kind_info(kind)->code;
        path = locate_file(invocation->arena, operand, (Span){0}, &scope);
    }
    if (!path) {
        return false;
    }
    return path_has_extension(path, "TBF") ? validate_pack(invocation, path)
                                           : validate_source(invocation, path);
}

static bool validate_operand(Invocation *invocation, const char *operand) {
    StringList paths = {0};
    if (operand && os_is_folder(operand) && !locate_folder_has_project(invocation->arena, operand) &&
        !folder_walk(invocation->arena, operand, collect, &(Collection){invocation->arena, &paths},
                     &invocation->diagnostics)) {
        return false;
    }
    bool valid = paths.count > 0 || validate(invocation, operand);
    for (size_t index = 0; index < paths.count && !invocation->reporter->aborted; index++) {
        valid &= validate(invocation, paths.items[index]);
    }
    return valid;
}

static ExitStatus run(Invocation *invocation) {
    bool valid = validate_operand(invocation, command_operand(invocation, 0));
    for (size_t index = 1; index < invocation->arguments.operands.count && !invocation->reporter->aborted;
         index++) {
        valid &= validate_operand(invocation, command_operand(invocation, index));
    }
    return command_result(invocation, valid);
}

const Command command_validate = {
    .name = "validate",
    .operands = "[PATH...]",
    .most_operands = ANY_OPERANDS,
    .summary = "check files and what they refer to, without writing a pack",
    .description =
        "Checks each TOF, TSF, TLF, TPF or Lua script with all that it refers to, as a build would. "
        "For a pack (TBF) it checks every checksum, reference and script. A folder means the project "
        "in it, or else every source file and pack within it; the default is the nearest project upward.",
    .options = options,
    .run = run,
};
