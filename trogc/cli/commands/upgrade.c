/* trogc upgrade: rewrites source files of older versions, and moves a project to a new edition. Each file is
 * replaced on its own, and versions may mix, so a run that stops halfway leaves a project that builds. */
#include "formats/rules/upgrade.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/version.h"
#include "formats/schema/project.h"
#include "trogc/cli/sources.h"
#include "trogc/compile/compile.h"
#include "trogc/import/external.h"
#include "trogc/project/locate.h"
#include "trogc/script/check.h"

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

/* Under the new edition these are sound uses of built-in names, so only a scan under the old one shows them.
 */
static void list_later_names(Invocation *invocation, const char *script, int old_edition) {
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .edition = old_edition};
    Arena arena = {.sink = invocation->diagnostics.sink};
    const SourceFile *source = source_load(&arena, script, TROG_MAX_SCRIPT_BYTES, (Span){0}, NULL, &quiet);
    ScriptFacts facts = {0};
    if (source) {
        script_scan(&arena, source, &facts, &quiet);
    }
    for (size_t index = 0; index < facts.mentions.count && !arena.failed; index++) {
        const Mention *mention = &facts.mentions.items[index];
        if (mention->kind == MENTION_LATER_NAME) {
            command_say(invocation,
                        "%s:%u: '%s' is built in from edition %d on; give the game's own another name",
                        script, mention->span.line, mention->name, TROG_NEWEST_EDITION);
        }
    }
    arena_free(&arena);
}

static Vector origin_in_edition(Arena *arena, const char *path, int edition) {
    Diagnostics quiet = {.sink = &(DiagnosticSink){0}, .edition = edition};
    const TextDocument *document = document_load_any_version(arena, path, FILE_OBJECT, (Span){0}, &quiet);
    Object *object = document ? document_read(arena, document, &quiet) : NULL;
    Sprite *sprite = object ? object->sprite : NULL;
    bool is_read = sprite && sprite->aseprite.path &&
                   external_read_aseprite(arena, path, sprite, &(ExternalFiles){0}, &quiet);
    return is_read ? sprite->pivot : (Vector){0, 0};
}

/* The pivot in an export from Aseprite starts to count, which is no fault but moves the picture. */
static void list_moved_origin(Invocation *invocation, const char *object, int old_edition) {
    Arena arena = {.sink = invocation->diagnostics.sink};
    Vector before = origin_in_edition(&arena, object, old_edition);
    Vector after = origin_in_edition(&arena, object, TROG_NEWEST_EDITION);
    if (!arena.failed && (before.x != after.x || before.y != after.y)) {
        command_say(invocation,
                    "%s: a slice's pivot is the sprite's origin from edition %d on; write `origin = 0 0` to "
                    "keep the picture where it was",
                    object, TROG_NEWEST_EDITION);
    }
    arena_free(&arena);
}

/* Checks the project as it is with this TPF, and writes nothing. */
static bool list_what_needs_attention(Invocation *invocation, SourceOverride project, int old_edition) {
    CompileOptions settings = {
        .path = project.path, .no_cache = true, .overrides = &project, .override_count = 1};
    CompileResult result;
    bool builds = compile(&settings, &result, &invocation->diagnostics);
    for (size_t index = 0; index < result.checked.count; index++) {
        if (path_has_extension(result.checked.items[index], "lua")) {
            list_later_names(invocation, result.checked.items[index], old_edition);
        } else if (path_has_extension(result.checked.items[index], "TOF")) {
            list_moved_origin(invocation, result.checked.items[index], old_edition);
        }
    }
    compile_result_free(&result);
    return builds;
}

static bool store_edition(Invocation *invocation, const TextDocument *document, int old_edition,
                          const Diagnostics *scope) {
    const char *path = document->source->path;
    if (old_edition == TROG_NEWEST_EDITION) {
        command_say(invocation, "%s is already of edition %d", path, old_edition);
        return true;
    }
    if (arguments_has(&invocation->arguments, "check")) {
        Report report = {
            .rule = &rule_needs_upgrade, .path = path, .hint = "run `trogc upgrade --edition` on it"};
        return diagnose_report(scope, &report, "the project is of edition %d, and the newest is %d",
                               old_edition, TROG_NEWEST_EDITION);
    }
    bool stored = document_store(document, path, scope);
    if (stored) {
        command_say(invocation, "moved %s from edition %d to %d", path, old_edition, TROG_NEWEST_EDITION);
    }
    return stored;
}

static bool upgrade_edition(Invocation *invocation, const char *path) {
    Arena *arena = invocation->arena;
    Diagnostics scope = invocation->diagnostics;
    scope.code = CODE_D2;
    TextDocument *document = document_load_any_version(arena, path, FILE_PROJECT, (Span){0}, &scope);
    const Project *project =
        document && source_require_current(document, &scope) ? document_read(arena, document, &scope) : NULL;
    if (!project) {
        return false;
    }
    text_add_number(document, record_set_entry(document, document->root, &project_type, "edition"),
                    TROG_NEWEST_EDITION);
    Buffer text = {0};
    text_write(&text, document);
    bool succeeded = !arena->failed && buffer_check(&text, &scope);
    if (succeeded) {
        succeeded = store_edition(invocation, document, project->edition, &scope);
        succeeded &= list_what_needs_attention(invocation, (SourceOverride){path, buffer_bytes(&text)},
                                               project->edition);
    }
    buffer_free(&text);
    return succeeded;
}

static ExitStatus run(Invocation *invocation) {
    StringList projects = {0};
    size_t count =
        arguments_has(&invocation->arguments, "edition") ? invocation->arguments.operands.count : 0;
    for (size_t index = 0; index < count; index++) {
        const char *path =
            locate_project(invocation->arena, command_operand(invocation, index), &invocation->diagnostics);
        if (path && !path_has_extension(path, "TPF")) {
            return command_wrong_usage(invocation, "--edition takes a TPF or its folder, not '%s'", path);
        }
        if (!path || !string_list_push(invocation->arena, &projects, path)) {
            return command_result(invocation, false);
        }
    }
    bool succeeded = sources_visit(invocation, true, upgrade);
    for (size_t index = 0; index < projects.count; index++) {
        succeeded &= upgrade_edition(invocation, projects.items[index]);
    }
    return command_result(invocation, succeeded);
}

static const Option options[] = {
    {.name = "check", .help = "change nothing, and fail if a file is of an older version"},
    {.name = "edition",
     .help = "also move each project to the newest edition, and list what needs attention"},
    {0},
};

const Command command_upgrade = {
    .name = "upgrade",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_OPERANDS,
    .summary = "rewrite older source files in the current version",
    .description =
        "Upgrades each file, every source file within a folder, or a project file (.TPF) with all that "
        "it names. "
        "Each original is kept beside the new file, as Apple.TOF.v1.bak; not even --force "
        "overwrites an earlier one. What cannot be carried "
        "over stays as a comment, and is reported. A project keeps its edition unless --edition is given.",
    .options = options,
    .creates_files = true,
    .run = run,
};
