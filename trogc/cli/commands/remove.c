/* trogc remove: takes a placed object out of a scene. */
#include <string.h>

#include "base/number.h"
#include "formats/rules/upgrade.h"
#include "trogc/cli/sources.h"

static bool remove_placement(Invocation *invocation, const char *path, int64_t id) {
    EditedScene edited;
    if (!source_open_scene(invocation, path, &edited)) {
        return false;
    }
    PlacementWalk walk = {0};
    const Placement *placement = scene_next_placement(edited.scene, &walk);
    while (placement && placement->id != id) {
        placement = scene_next_placement(edited.scene, &walk);
    }
    if (!placement) {
        Report report = {.rule = &rule_no_such_scene_id,
                         .path = path,
                         .hint = edited.scene->map.path
                                     ? "an object of the linked map is removed in the map's own editor"
                                     : NULL};
        return diagnose_report(&edited.scope, &report, "no object in this file has Scene_ID %lld",
                               (long long)id);
    }
    text_remove(edited.document, (TextEntry *)placement->origin);
    if (!document_store(edited.document, path, &edited.scope)) {
        return false;
    }
    command_say(invocation, "removed %s %d from %s", placement->type, placement->id, path);
    return true;
}

static ExitStatus run(Invocation *invocation) {
    const char *word = command_operand(invocation, 1);
    int64_t id = 0;
    if (!number_parse_integer(word, strlen(word), &id)) {
        return command_wrong_usage(invocation, "a Scene_ID is a whole number, not '%s'", word);
    }
    return command_result(invocation, remove_placement(invocation, command_operand(invocation, 0), id));
}

const Command command_remove = {
    .name = "remove",
    .operands = "SCENE ID",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "take an object out of a scene",
    .description = "Removes the object with this Scene_ID. The scene's next_id is written down, so the id "
                   "never returns.",
    .run = run,
};
