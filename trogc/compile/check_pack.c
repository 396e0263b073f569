/* Checking a finished pack. */
#include "trogc/compile/check_pack.h"

#include "base/path.h"
#include "base/system_rules.h"
#include "formats/api/modules.h"
#include "formats/fields/field.h"
#include "formats/pack/load.h"
#include "formats/pack/verify.h"
#include "trogc/compile/names/pack_names.h"
#include "trogc/compile/passes/gather.h"

typedef struct {
    const PackEntry *entry;
    ScriptFacts facts;
    DiagnosticList records;
    bool is_sound;
    bool is_certain; /* something names it literally; any other is packed for a computed `require` */
} PackedScript;

typedef struct {
    Arena arena;
    const Pack *pack;
    Diagnostics scope;
    LIST_OF(PackedScript *) scripts;
    StringMap by_name;
    LIST_OF(PackedScript *) certain;
} PackCheck;

/* The name in the pack of the file that a mention names, or else the first name that it could have. */
static const char *find_named_file(PackCheck *check, const PackedScript *script, Reference file) {
    if (!file.is_module) {
        return path_beside(&check->arena, script->entry->name, file.written);
    }
    StringList candidates = module_candidates(&check->arena, script->entry->name, file.written);
    for (size_t index = 0; index < candidates.count; index++) {
        const PackedScript *found = string_map_get(&check->by_name, candidates.items[index]);
        if (found && (found != script || !file.eager)) {
            return candidates.items[index];
        }
    }
    return candidates.count > 0 && !module_standard_library(file.written) ? candidates.items[0] : NULL;
}

static void mark_certain(PackCheck *check, const char *name) {
    PackedScript *script = name ? string_map_get(&check->by_name, name) : NULL;
    if (script && !script->is_certain) {
        script->is_certain = LIST_ADD(&check->arena, &check->certain, script);
    }
}

static bool mark_file(void *context, FileReference *file, FileRole role) {
    mark_certain(context, role == FILE_ROLE_SCRIPT ? file->path : NULL);
    return true;
}

static void mark_followed_scripts(PackCheck *check) {
    for (size_t index = 0; index < pack_entry_count(check->pack); index++) {
        const PackEntry *entry = pack_entry_at(check->pack, index);
        PackedObject object;
        PackedScene scene;
        if (entry->kind == ENTRY_OBJECT &&
            pack_load_object(check->pack, entry, &check->arena, &object, &check->scope)) {
            record_visit_files(&object_type, &object.object, mark_file, check);
        } else if (entry->kind == ENTRY_SCENE &&
                   pack_load_scene(check->pack, entry, &check->arena, &scene, &check->scope)) {
            record_visit_files(&scene_type, &scene.scene, mark_file, check);
        }
    }
}

static void check_named_files(PackCheck *check, const PackedScript *script) {
    for (size_t index = 0; index < script->facts.mentions.count; index++) {
        const Mention *mention = &script->facts.mentions.items[index];
        Reference file = file_of_mention(&check->arena, mention);
        const char *name = find_named_file(check, script, file);
        mark_certain(check, name);
        if (name && !file.optional && !pack_find(check->pack, role_info(file.role)->entry, name)) {
            diagnose(&check->scope, &rule_missing_file, mention->span, "the pack has no %s '%s'",
                     role_info(file.role)->word, name);
        }
    }
}

static Diagnostics scope_of_scripts(Arena *arena, const Pack *pack, const Diagnostics *diagnostics) {
    const SourceFile *file = arena_copy(arena, &(SourceFile){.path = pack_file_path(pack)}, sizeof *file);
    DiagnosticChain chain = {.span = {.file = file}, .message = "the script lies in this pack"};
    Diagnostics scope = *diagnostics;
    scope.code = CODE_S1;
    scope.edition = pack_manifest(pack)->project->edition;
    scope.chain = arena_copy(arena, &chain, sizeof chain);
    return scope;
}

static void scan_script(PackCheck *check, const PackEntry *entry) {
    Arena *arena = &check->arena;
    PackedScript *script = arena_allocate(arena, 1, sizeof *script);
    if (!script || !LIST_ADD(arena, &check->scripts, script)) {
        return;
    }
    script->entry = entry;
    string_map_put(arena, &check->by_name, entry->name, script);
    diagnostic_list_init(&script->records);
    Diagnostics scope = check->scope;
    scope.sink = &script->records.sink;
    Buffer bytes = {0};
    const char *path = arena_format(arena, "%s#%s", pack_file_path(check->pack), entry->name);
    const SourceFile *source = path && pack_read(check->pack, entry, 0, &bytes, &check->scope)
                                   ? source_decode(arena, path, buffer_bytes(&bytes), NULL, &scope)
                                   : NULL;
    buffer_free(&bytes);
    script->is_sound = source && scan_thinned_script(arena, source, &script->facts, &scope);
}

/* A script that could not be read may supply any name, and one that may never run only supplies names. */
static void check_names(PackCheck *check) {
    ScriptFacts all = {0};
    for (size_t number = 0; number < check->scripts.count; number++) {
        const PackedScript *script = check->scripts.items[number];
        if (!script->is_sound) {
            return;
        }
        for (size_t index = 0; index < script->facts.mentions.count; index++) {
            const Mention *mention = &script->facts.mentions.items[index];
            if (script->is_certain || mention->kind == MENTION_GLOBAL_SET) {
                LIST_ADD(&check->arena, &all.mentions, *mention);
            }
        }
    }
    if (!check->arena.failed) {
        check_pack_names(&check->arena, check->pack, &all, &check->scope);
    }
}

static void check_scripts(const Pack *pack, const Diagnostics *diagnostics) {
    PackCheck check = {.arena = {.sink = diagnostics->sink}, .pack = pack};
    check.scope = scope_of_scripts(&check.arena, pack, diagnostics);
    for (size_t index = 0; index < pack_entry_count(pack) && !check.arena.failed; index++) {
        if (pack_entry_at(pack, index)->kind == ENTRY_SCRIPT) {
            scan_script(&check, pack_entry_at(pack, index));
        }
    }
    mark_followed_scripts(&check);
    for (size_t index = 0; index < check.certain.count; index++) {
        diagnostic_list_replay(&check.certain.items[index]->records, &check.scope);
        check_named_files(&check, check.certain.items[index]);
    }
    check_names(&check);
    for (size_t index = 0; index < check.scripts.count; index++) {
        diagnostic_list_free(&check.scripts.items[index]->records);
    }
    arena_free(&check.arena);
}

bool check_pack(const char *path, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = CODE_D3;
    Pack *pack = pack_open(path, &scope);
    bool verified = pack && pack_verify(pack, &scope);
    size_t earlier_errors = diagnostic_sink_errors(scope.sink);
    if (verified) {
        check_scripts(pack, &scope);
    }
    pack_close(pack);
    return verified && diagnostic_sink_errors(scope.sink) == earlier_errors;
}
