/* Removing the `use` of a type whose last object an edit took away. */
#include "editor/unused_uses.h"

#include "base/diagnostic_list.h"
#include "base/strings.h"
#include "editor/build_plan.h"
#include "editor/entry_at.h"
#include "formats/rules/project.h"

static StringMap placed_types(Arena *arena, Scene *scene) {
    StringMap types = {0};
    PlacementWalk walk = {0};
    for (Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        string_map_put(arena, &types, placement->type, placement);
    }
    return types;
}

/* By name. */
static StringMap abandoned_uses(Arena *arena, Scene *before, Scene *after) {
    StringMap placed_before = placed_types(arena, before);
    StringMap placed_after = placed_types(arena, after);
    StringMap abandoned = {0};
    for (size_t index = 0; index < after->uses.count; index++) {
        Use *use = &after->uses.items[index];
        if (string_map_get(&placed_before, use->name) && !string_map_get(&placed_after, use->name)) {
            string_map_put(arena, &abandoned, use->name, use);
        }
    }
    return abandoned;
}

static bool remove_reported(TextDocument *document, const Draft *draft, const DiagnosticList *problems,
                            const StringMap *abandoned) {
    bool removed = false;
    for (size_t index = 0; index < problems->count; index++) {
        Place place = problems->items[index].place;
        bool is_here = problems->items[index].rule == &rule_unused_use &&
                       string_equal(os_absolute_path(document->arena, place.path), draft->path);
        TextEntry *entry = is_here ? entry_at(document, place.line, place.column) : NULL;
        TextValue label;
        const char *name =
            entry && text_label(entry, &label) ? text_value_string(document->arena, label) : NULL;
        if (name && text_key_is(entry, "use") && string_map_get(abandoned, name)) {
            text_remove(document, entry);
            removed = true;
        }
    }
    return removed;
}

void remove_unused_uses(Editor *editor, Arena *arena, Draft *draft, Scene *before, Scene *after) {
    StringMap abandoned = abandoned_uses(arena, before, after);
    BuildPlan plan;
    if (abandoned.count == 0 || !build_plan_project(&plan, arena, &editor->workspace, NULL)) {
        return;
    }
    plan.options.path = draft->path;
    plan.options.is_project = false;
    DiagnosticList problems;
    diagnostic_list_init(&problems);
    Diagnostics scope = diagnostic_list_scope(&problems, CODE_C5);
    CompileResult result;
    editor_compile(editor, &plan.options, &result, &scope);
    compile_result_free(&result);
    TextDocument *document = draft_parse(draft, arena, UNHEARD);
    const char *label = arena_string(arena, history_undo_label(&draft->history));
    if (document && label && remove_reported(document, draft, &problems, &abandoned) &&
        draft_travel(draft, false, UNHEARD) && !draft_commit(draft, label, document, UNHEARD)) {
        draft_travel(draft, true, UNHEARD);
    }
    diagnostic_list_free(&problems);
}
