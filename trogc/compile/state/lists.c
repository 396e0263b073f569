/* Going through a project's levels and a level's scenes. */
#include "trogc/compile/state/lists.h"

bool leads_to_scripts(const Reference *reference) {
    return reference->role == FILE_ROLE_OBJECT || reference->role == FILE_ROLE_SCRIPT;
}

static const Fact *listed_fact(const Unit *list, size_t index, FactKind kind) {
    const Unit *unit = fact_target(list, &list->facts.of[FACT_LISTED].items[index]);
    return unit ? facts_first(&unit->facts, kind) : NULL;
}

Fact *find_listed(const Unit *list, const char *name) {
    for (size_t index = 0; index < list->facts.of[FACT_LISTED].count; index++) {
        const Fact *listed_name = listed_fact(list, index, FACT_NAME);
        if (listed_name && string_equal(listed_name->name, name)) {
            return &list->facts.of[FACT_LISTED].items[index];
        }
    }
    return NULL;
}

bool listed_names_are_known(const Unit *list) {
    for (size_t index = 0; list && index < list->facts.of[FACT_LISTED].count; index++) {
        if (!listed_fact(list, index, FACT_NAME)) {
            return false;
        }
    }
    return list && facts_are_complete(&list->facts, FACT_LISTED);
}

void check_each_scene(Compilation *compilation, SceneVisitor *visit, void *context) {
    Unit *root = compilation->root;
    if (root->role != FILE_ROLE_PROJECT && root->role != FILE_ROLE_LEVEL) {
        visit(compilation, NULL, root->role == FILE_ROLE_SCENE ? root : NULL, context);
        return;
    }
    for (size_t number = 0; number < compilation->order.count; number++) {
        Unit *level = compilation->order.items[number];
        bool lists_scenes = level->role == FILE_ROLE_LEVEL && !level->shallow;
        for (size_t index = 0; lists_scenes && index < level->facts.references.count; index++) {
            const Reference *reference = &level->facts.references.items[index];
            if (reference->target) {
                reference->target->reached_by = reference;
                visit(compilation, level, reference->target, context);
            }
        }
    }
}
