/* What goes into the pack of one level, and in which order. */
#include "trogc/compile/passes/plan.h"

#include "base/version.h"
#include "formats/api/modules.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/names/names.h"
#include "trogc/compile/passes/read.h"
#include "trogc/compile/passes/resolve.h"
#include "trogc/compile/state/walk.h"

bool plan_project(Compilation *compilation, Manifest *shared) {
    Unit *project = compilation->project;
    Resolver resolver;
    if (!unit_parse_again(compilation, project, &compilation->workers[0], &compilation->diagnostics) ||
        !resolver_open(&resolver, project, &compilation->diagnostics)) {
        return false;
    }
    resolve_paths(&resolver);
    *shared = (Manifest){.project = project->parsed.record};
    for (size_t index = 0; index < project->facts.of[FACT_LISTED].count; index++) {
        const Unit *level = fact_target(project, &project->facts.of[FACT_LISTED].items[index]);
        if (!string_list_push(&compilation->arena, &shared->level_names, unit_title(level))) {
            return false;
        }
    }
    return true;
}

static StringList earlier_names(Arena *arena, const Unit *unit) {
    StringList names = {0};
    for (size_t index = 0; index < unit->facts.of[FACT_WAS].count; index++) {
        string_list_push(arena, &names, unit->facts.of[FACT_WAS].items[index].name);
    }
    return names;
}

static bool encode_manifest(Compilation *compilation, Manifest *manifest, const Unit *level, PackPlan *plan) {
    Arena *arena = &compilation->arena;
    for (size_t index = 0; index < level->facts.of[FACT_LISTED].count; index++) {
        Unit *scene = fact_target(level, &level->facts.of[FACT_LISTED].items[index]);
        ManifestScene *entry = LIST_PUSH(arena, &manifest->scenes);
        if (!entry || !scene_leads_to(compilation, level, scene, &entry->leads_to)) {
            return false;
        }
        entry->id = facts_first(&scene->facts, FACT_SCENE_ID)->number;
        entry->name = unit_title(scene);
        entry->was = earlier_names(arena, scene);
        entry->file = scene->name;
    }
    manifest->was = earlier_names(arena, level);
    Buffer bytes = {0};
    plan->manifest_version = record_encode(&bytes, &manifest_type, manifest);
    if (buffer_check(&bytes, &compilation->diagnostics)) {
        plan->manifest = (Bytes){arena_copy(arena, bytes.data, bytes.size), bytes.size};
    }
    buffer_free(&bytes);
    return plan->manifest.data != NULL;
}

static bool list_units(Compilation *compilation, const Unit *level, bool is_first, UnitList *units) {
    Walk walk = walk_begin(compilation, &compilation->arena, reference_is_usable);
    const Facts *project = &compilation->project->facts;
    for (size_t index = 0; index < project->of[FACT_FONT_FILE].count; index++) {
        walk_through(&walk, fact_reference(project, &project->of[FACT_FONT_FILE].items[index]));
    }
    for (size_t index = 0; index < project->references.count; index++) {
        if (project->references.items[index].role == FILE_ROLE_TRANSLATIONS) {
            walk_through(&walk, &project->references.items[index]);
        }
    }
    for (size_t index = 0; index < level->facts.references.count; index++) {
        walk_through(&walk, &level->facts.references.items[index]);
    }
    walk_to_data(compilation, &walk);
    /* The project's only image is its icon. */
    for (size_t index = 0; is_first && index < project->references.count; index++) {
        if (project->references.items[index].role == FILE_ROLE_IMAGE) {
            walk_through(&walk, &project->references.items[index]);
        }
    }
    *units = walk.units;
    return !compilation->arena.failed;
}

static bool needs_module_search(const Unit *unit) {
    for (size_t index = 0; index < unit->facts.references.count; index++) {
        if (unit->facts.references.items[index].needs_search) {
            return true;
        }
    }
    return false;
}

static bool any_script_sets(const UnitList *units, const char *name) {
    for (size_t index = 0; name[0] != '\0' && index < units->count; index++) {
        const FactList *mentions = &units->items[index]->facts.of[FACT_MENTION];
        for (size_t place = 0; place < mentions->count; place++) {
            if (mentions->items[place].number == MENTION_GLOBAL_SET &&
                string_equal(mentions->items[place].name, name)) {
                return true;
            }
        }
    }
    return false;
}

/* Raises the pack's version to what this unit's script needs of the player. */
static void allow_for_script(PackPlan *plan, const Unit *unit) {
    if (plan->manifest_version < MODULE_SEARCH_PACK_VERSION && needs_module_search(unit)) {
        plan->manifest_version = MODULE_SEARCH_PACK_VERSION;
    }
    const FactList *mentions = &unit->facts.of[FACT_MENTION];
    for (size_t index = 0; index < mentions->count; index++) {
        const Fact *mention = &mentions->items[index];
        if (mention->pack_version > plan->manifest_version && !any_script_sets(&plan->units, mention->name)) {
            plan->manifest_version = mention->pack_version;
        }
    }
}

bool plan_pack(Compilation *compilation, const Manifest *shared, int level_number, PackPlan *plan) {
    const Unit *project = compilation->project;
    const Unit *level = fact_target(project, &project->facts.of[FACT_LISTED].items[level_number - 1]);
    Manifest manifest = *shared;
    manifest.level_number = level_number;
    manifest.is_release = compilation->options->release && manifest.project->edition > TROG_FIRST_EDITION;
    *plan = (PackPlan){0};
    if (!encode_manifest(compilation, &manifest, level, plan) ||
        !list_units(compilation, level, level_number == 1, &plan->units)) {
        return false;
    }
    plan->key = key_with_number(compilation->compiler_key, compilation->options->release);
    plan->key = key_with_hash(plan->key, hash_bytes(plan->manifest));
    for (size_t index = 0; index < plan->units.count; index++) {
        const Unit *unit = plan->units.items[index];
        plan->key = key_with_hash(key_with_text(plan->key, unit->name), unit->cook.key);
        plan->transient |= unit->transient;
        allow_for_script(plan, unit);
    }
    plan->key = key_with_number(plan->key, plan->manifest_version);
    return true;
}

/* Gives the number of entries that it added: a scene with tiles has two. */
static size_t add_entries(NewEntry *entries, const Unit *unit) {
    entries[0] = (NewEntry){role_info(unit->role)->entry, unit->name, unit->chunks.items, unit->chunks.count};
    if (unit->role != FILE_ROLE_SCENE || unit->chunks.count == 1) {
        return 1;
    }
    size_t region_count = unit->chunks.count - 1;
    entries[0] = (NewEntry){ENTRY_SCENE, unit->name, unit->chunks.items + region_count, 1};
    entries[1] = (NewEntry){ENTRY_TILES, unit->name, unit->chunks.items, region_count};
    return 2;
}

bool plan_write(const PackPlan *plan, Compressor *compressor, FileWriter *file, uint64_t *size,
                const Diagnostics *diagnostics) {
    Arena scratch = {.sink = diagnostics->sink};
    Chunk manifest;
    NewEntry *entries = arena_allocate(&scratch, 2 * plan->units.count + 1, sizeof *entries);
    bool written =
        entries && chunk_compress(compressor, &scratch, plan->manifest, true, &manifest, diagnostics);
    if (written) {
        size_t count = 0;
        manifest.pack_version = plan->manifest_version;
        entries[count++] = (NewEntry){ENTRY_MANIFEST, MANIFEST_NAME, &manifest, 1};
        for (size_t index = 0; index < plan->units.count; index++) {
            count += add_entries(entries + count, plan->units.items[index]);
        }
        written = pack_write(file, entries, count, size, diagnostics);
    }
    arena_free(&scratch);
    return written;
}
