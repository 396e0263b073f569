/* Where a fault is. */
#include "trogc/compile/state/scope.h"

#include "base/limits.h"
#include "base/path.h"

enum {
    LONGEST_CHAIN = 12
};

/* A file that is binary, or is gone, still has a path to show. */
static const SourceFile *read_again(Arena *arena, const char *path, const Bytes *override) {
    const SourceFile *source = override
                                   ? source_decode(arena, path, *override, NULL, UNHEARD)
                                   : source_load(arena, path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, UNHEARD);
    return source ? source : arena_copy(arena, &(SourceFile){.path = path}, sizeof *source);
}

Span unit_span(Compilation *compilation, const Unit *unit, Position position) {
    Arena *arena = &compilation->arena;
    const char *path = position.file ? path_join(arena, compilation->folder, position.file) : unit->path;
    const SourceFile *source = path ? string_map_get(&compilation->sources, path) : NULL;
    if (path && !source) {
        source = read_again(arena, path,
                            position.file ? compilation_override(compilation, arena, path) : unit->override);
        string_map_put(arena, &compilation->sources, path, (void *)source);
    }
    return (Span){source, position.line, position.column, position.length};
}

static const char *describe_step(Arena *arena, const Reference *reference) {
    const Unit *holder = reference->holder;
    bool is_listed = reference->role == FILE_ROLE_LEVEL || reference->role == FILE_ROLE_SCENE;
    return arena_format(arena, "%s '%s' %s %s '%s'", role_info(holder->role)->word, unit_title(holder),
                        is_listed ? "lists" : "uses", role_info(reference->role)->word,
                        unit_title(reference->target));
}

static void take_name(Diagnostics *scope, const Unit *unit) {
    const Fact *name = facts_first(&unit->facts, FACT_NAME);
    const char **member = NULL;
    if (unit->role == FILE_ROLE_LEVEL) {
        member = &scope->level;
    } else if (unit->role == FILE_ROLE_SCENE) {
        member = &scope->scene;
    } else if (unit->role == FILE_ROLE_OBJECT) {
        member = &scope->object;
    }
    if (member && !*member && name) {
        *member = name->name;
    }
}

Diagnostics unit_scope(Compilation *compilation, const Unit *unit, DiagnosticSink *sink) {
    Arena *arena = &compilation->arena;
    Diagnostics scope = {
        .sink = sink, .code = role_info(unit->role)->code, .edition = compilation->diagnostics.edition};
    const DiagnosticChain **link = &scope.chain;
    take_name(&scope, unit);
    for (int length = 0; unit != compilation->root && unit->reached_by && length < LONGEST_CHAIN; length++) {
        const Reference *reference = unit->reached_by;
        unit = reference->holder;
        take_name(&scope, unit);
        DiagnosticChain *step = arena_allocate(arena, 1, sizeof *step);
        const char *message = describe_step(arena, reference);
        if (!step || !message) {
            break;
        }
        *step =
            (DiagnosticChain){.span = unit_span(compilation, unit, reference->position), .message = message};
        *link = step;
        link = &step->outer;
    }
    return scope;
}

Diagnostics unit_findings(Compilation *compilation, Unit *unit) {
    Diagnostics scope = unit_scope(compilation, unit, &unit->findings.sink);
    if (unit->role == FILE_ROLE_SCRIPT) {
        scope.code = CODE_S1;
    }
    return scope;
}
