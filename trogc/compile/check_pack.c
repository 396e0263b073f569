/* Checking a finished pack. */
#include "trogc/compile/check_pack.h"

#include "formats/pack/verify.h"
#include "formats/support/path.h"
#include "formats/support/system_rules.h"
#include "trogc/compile/gather.h"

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

static void check_script(const Pack *pack, const PackEntry *entry, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    Buffer bytes = {0};
    SourceFile pack_file = {.path = pack_file_path(pack)};
    DiagnosticChain chain = {.span = {.file = &pack_file}, .message = "the script lies in this pack"};
    Diagnostics scope = *diagnostics;
    scope.code = CODE_S1;
    scope.chain = &chain;
    const char *path = arena_format(&arena, "%s#%s", pack_file.path, entry->name);
    if (path && pack_read(pack, entry, 0, &bytes, diagnostics)) {
        const SourceFile *source = source_decode(&arena, path, buffer_bytes(&bytes), NULL, &scope);
        ScriptFacts facts = {0};
        if (source && script_scan(&arena, source, &facts, &scope)) {
            check_named_files(&arena, pack, entry, &facts, &scope);
        }
    }
    buffer_free(&bytes);
    arena_free(&arena);
}

bool check_pack(const char *path, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = CODE_D3;
    Pack *pack = pack_open(path, &scope);
    bool verified = pack && pack_verify(pack, &scope);
    size_t earlier_errors = diagnostic_sink_errors(scope.sink);
    for (size_t index = 0; verified && index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        if (entry->kind == ENTRY_SCRIPT) {
            check_script(pack, entry, &scope);
        }
    }
    pack_close(pack);
    return verified && diagnostic_sink_errors(scope.sink) == earlier_errors;
}
