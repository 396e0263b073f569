/* Checking a finished pack. */
#include "trogc/compile/check_pack.h"

#include "base/path.h"
#include "base/system_rules.h"
#include "formats/pack/verify.h"
#include "trogc/compile/names/pack_names.h"
#include "trogc/compile/passes/gather.h"

static void check_named_files(Arena *arena, const Pack *pack, const PackEntry *script,
                              const ScriptFacts *facts, const Diagnostics *diagnostics) {
    for (size_t index = 0; index < facts->mentions.count; index++) {
        const Mention *mention = &facts->mentions.items[index];
        Reference file = file_of_mention(arena, mention);
        const char *name = file.optional ? NULL : path_beside(arena, script->name, file.written);
        if (name && !pack_find(pack, role_info(file.role)->entry, name)) {
            diagnose(diagnostics, &rule_missing_file, mention->span, "the pack has no %s '%s'",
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

static void check_scripts(const Pack *pack, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    Diagnostics scope = scope_of_scripts(&arena, pack, diagnostics);
    ScriptFacts all = {0};
    bool all_are_sound = true;
    for (size_t index = 0; index < pack_entry_count(pack) && !arena.failed; index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        if (entry->kind != ENTRY_SCRIPT) {
            continue;
        }
        Buffer bytes = {0};
        const char *path = arena_format(&arena, "%s#%s", pack_file_path(pack), entry->name);
        const SourceFile *source = path && pack_read(pack, entry, 0, &bytes, diagnostics)
                                       ? source_decode(&arena, path, buffer_bytes(&bytes), NULL, &scope)
                                       : NULL;
        buffer_free(&bytes);
        ScriptFacts facts = {0};
        all_are_sound &= source && script_scan(&arena, source, &facts, &scope);
        check_named_files(&arena, pack, entry, &facts, &scope);
        for (size_t number = 0; number < facts.mentions.count; number++) {
            LIST_ADD(&arena, &all.mentions, facts.mentions.items[number]);
        }
    }
    /* A script that could not be read may supply any name. */
    if (all_are_sound && !arena.failed) {
        check_pack_names(&arena, pack, &all, &scope);
    }
    arena_free(&arena);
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
