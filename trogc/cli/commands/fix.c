/* trogc fix: writes down and repairs Scene_IDs. */
#include "formats/document/scene_edit.h"
#include "trogc/cli/sources.h"

static void describe(const Invocation *invocation, const char *path, IdChange change) {
    const Placement *placement = change.placement;
    unsigned line = text_key_span(placement->origin).line;
    if (change.old_id) {
        command_say(invocation, "%s:%u: renumbered %s from %d to %d", path, line, placement->type,
                    change.old_id, placement->id);
    } else {
        command_say(invocation, "%s:%u: gave %s Scene_ID %d", path, line, placement->type, placement->id);
    }
}

static bool fix(Invocation *invocation, TextDocument *document, const Diagnostics *scope) {
    if (document->kind != FILE_SCENE) {
        return true;
    }
    const char *path = document->source->path;
    bool merged = scene_merge_next_ids(document);
    Scene *scene = document_read(document->arena, document, scope);
    IdRepairs repairs = {0};
    Scene view;
    if (!scene || !source_view_ids(document, scene, &view, scope) ||
        !scene_repair_ids(document, &view, &repairs, scope)) {
        return false;
    }
    /* A linked map keeps its own count of ids. */
    if (!merged && repairs.changes.count == 0 && (!repairs.next_id_changed || scene->map.path)) {
        return true;
    }
    if (!source_require_current(document, scope) || !document_store(document, path, scope)) {
        return false;
    }
    for (size_t index = 0; index < repairs.changes.count; index++) {
        describe(invocation, path, repairs.changes.items[index]);
    }
    command_say(invocation, "%s: next_id is %d", path, view.next_id);
    return true;
}

static ExitStatus run(Invocation *invocation) {
    return command_result(invocation, sources_visit(invocation, true, fix));
}

const Command command_fix = {
    .name = "fix",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_OPERANDS,
    .summary = "write down and repair Scene_IDs",
    .description =
        "In each scene, every scene within a folder, or every scene of a project file (.TPF): writes down "
        "missing Scene_IDs, renumbers the later of two objects that share one, and raises next_id. No other "
        "line changes.",
    .run = run,
};
