/* Holding the literal names in a pack's scripts against all that the pack declares. */
#include "trogc/compile/names/pack_names.h"

#include "base/strings.h"
#include "formats/api/script_api.h"
#include "formats/pack/load.h"
#include "formats/rules/project.h"
#include "formats/schema/keys.h"

static const struct {
    const Rule *rule;
    const char *noun;
} name_kinds[NAMES_COUNT] = {
    [NAMES_USED_TYPE] = {&rule_unknown_type, "`use` for"}, [NAMES_SCENE] = {&rule_unknown_scene, "scene"},
    [NAMES_LEVEL] = {&rule_unknown_level, "level"},        [NAMES_VIDEO] = {&rule_unknown_video, "video"},
    [NAMES_ACTION] = {&rule_unknown_action, "action"},     [NAMES_FONT] = {&rule_unknown_font, "font"},
};

typedef struct {
    Arena *arena;
    const Pack *pack;
    const Diagnostics *diagnostics;
    StringMap declared[NAMES_COUNT];
    StringMap globals;
} Names;

static void declare(Names *names, ApiNaming kind, const char *name) {
    if (name) {
        string_map_put(names->arena, &names->declared[kind], name, names);
    }
}

static void declare_manifest(Names *names, const Manifest *manifest) {
    for (size_t index = 0; index < manifest->level_names.count; index++) {
        declare(names, NAMES_LEVEL, manifest->level_names.items[index]);
    }
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        declare(names, NAMES_SCENE, manifest->scenes.items[index].name);
    }
    for (const DefaultAction *action = default_actions; action->name; action++) {
        declare(names, NAMES_ACTION, action->name);
    }
    for (size_t index = 0; index < manifest->project->actions.count; index++) {
        declare(names, NAMES_ACTION, manifest->project->actions.items[index].name);
    }
    for (size_t index = 0; index < manifest->project->fonts.count; index++) {
        declare(names, NAMES_FONT, manifest->project->fonts.items[index].name);
    }
}

static void declare_uses(Names *names, UseList uses) {
    for (size_t index = 0; index < uses.count; index++) {
        declare(names, NAMES_USED_TYPE, uses.items[index].name);
    }
}

static bool declare_object(Names *names, const PackEntry *entry) {
    PackedObject packed;
    if (!pack_load_object(names->pack, entry, names->arena, &packed, names->diagnostics)) {
        return false;
    }
    declare_uses(names, packed.object.uses);
    return true;
}

static bool declare_scene(Names *names, const PackEntry *entry) {
    PackedScene packed;
    if (!pack_load_scene(names->pack, entry, names->arena, &packed, names->diagnostics)) {
        return false;
    }
    declare_uses(names, packed.scene.uses);
    for (size_t index = 0; index < packed.scene.videos.count; index++) {
        declare(names, NAMES_VIDEO, packed.scene.videos.items[index].name);
    }
    return true;
}

static void require_name(const Names *names, const Mention *mention, ApiNaming kind, const char *name) {
    if (name && !string_map_get(&names->declared[kind], name) &&
        !mention_allows(mention, name_kinds[kind].rule)) {
        diagnose(names->diagnostics, name_kinds[kind].rule, mention->span, "the pack has no %s '%s'",
                 name_kinds[kind].noun, name);
    }
}

/* Sounds and animations are left out: a module may name those of an object in another level. */
static void judge(const Names *names, const Mention *mention) {
    MentionKind kind = mention->kind;
    if (kind == MENTION_USED_TYPE) {
        require_name(names, mention, NAMES_USED_TYPE, mention->name);
    } else if (kind == MENTION_SCENE &&
               (!mention->level || string_equal(mention->level, pack_level_name(names->pack)))) {
        require_name(names, mention, NAMES_SCENE, mention->name);
    } else if (kind == MENTION_SCENE && mention->level[0]) {
        require_name(names, mention, NAMES_LEVEL, mention->level);
    } else if (kind == MENTION_VIDEO) {
        require_name(names, mention, NAMES_VIDEO, mention->name);
    } else if (kind == MENTION_ACTION) {
        require_name(names, mention, NAMES_ACTION, mention->name);
    } else if (kind == MENTION_FONT) {
        require_name(names, mention, NAMES_FONT, mention->name);
    } else if (kind == MENTION_GLOBAL_READ && !script_is_defined(&names->globals, mention->name)) {
        script_report_undefined(mention, NULL, names->diagnostics);
    }
}

void check_pack_names(Arena *arena, const Pack *pack, const ScriptFacts *scripts,
                      const Diagnostics *diagnostics) {
    Names names = {.arena = arena, .pack = pack, .diagnostics = diagnostics};
    declare_manifest(&names, pack_manifest(pack));
    for (size_t index = 0; index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        if ((entry->kind == ENTRY_OBJECT && !declare_object(&names, entry)) ||
            (entry->kind == ENTRY_SCENE && !declare_scene(&names, entry))) {
            return;
        }
    }
    for (size_t index = 0; index < scripts->mentions.count; index++) {
        if (scripts->mentions.items[index].kind == MENTION_GLOBAL_SET) {
            string_map_put(arena, &names.globals, scripts->mentions.items[index].name, &names);
        }
    }
    for (size_t index = 0; index < scripts->mentions.count && !arena->failed; index++) {
        judge(&names, &scripts->mentions.items[index]);
    }
}
