#include "trogc/compile/passes/cook_font.h"

#include "formats/rules/image.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/state/characters.h"
#include "trogc/font/font_file.h"
#include "trogc/font/subset.h"

/* The project's next fact of a kind that is about the file, after `last`; NULL starts and ends the search. */
static const Fact *next_fact(const Compilation *compilation, const Unit *unit, FactKind kind,
                             const Fact *last) {
    const Unit *project = compilation->project;
    FactList facts = project ? project->facts.of[kind] : (FactList){0};
    for (size_t index = last ? (size_t)(last - facts.items) + 1 : 0; index < facts.count; index++) {
        if (fact_target(project, &facts.items[index]) == unit) {
            return &facts.items[index];
        }
    }
    return NULL;
}

static size_t count_facts(const Compilation *compilation, const Unit *unit, FactKind kind) {
    size_t count = 0;
    for (const Fact *fact = NULL; (fact = next_fact(compilation, unit, kind, fact)) != NULL;) {
        count++;
    }
    return count;
}

/* Every font that names the file must ask for it. */
static bool is_cut_down(const Compilation *compilation, const Unit *unit) {
    size_t asking = count_facts(compilation, unit, FACT_FONT_SUBSET);
    return asking > 0 && asking == count_facts(compilation, unit, FACT_FONT_FILE);
}

Hash cook_font_key(Compilation *compilation, const Unit *unit, Hash key) {
    CharacterList characters;
    if (is_cut_down(compilation, unit) && characters_of_game(compilation, &compilation->arena, &characters)) {
        key = key_with_hash(key, characters_key(characters));
    }
    return key_with_hash(key, compilation->project->identity);
}

static bool check_sizes(const Compilation *compilation, const Unit *unit, Bytes file,
                        const Diagnostics *diagnostics) {
    for (const Fact *font = NULL; (font = next_fact(compilation, unit, FACT_FONT_FILE, font)) != NULL;) {
        if (!font_check(file, unit->path, font->number, diagnostics)) {
            return false;
        }
    }
    return true;
}

static void report_idle_keys(const Compilation *compilation, const Unit *unit, FontFileKind kind,
                             const Diagnostics *diagnostics) {
    const Fact *weight = next_fact(compilation, unit, FACT_FONT_WEIGHT, NULL);
    if (weight && !kind.is_variable) {
        diagnose_file(diagnostics, &rule_idle_font_key, unit->path,
                      "the font '%s' has a `weight`, but this is not a variable font", weight->name);
    }
    if (count_facts(compilation, unit, FACT_FONT_SUBSET) > 0 &&
        !(kind.is_open_type && is_cut_down(compilation, unit))) {
        diagnose_file(diagnostics, &rule_idle_font_key, unit->path, "this file is packed whole, since %s",
                      kind.is_open_type ? "not every `font` that names it has `subset = true`"
                                        : "`subset` needs a TrueType or OpenType font of outlines");
    }
}

static bool cut_down(const Compilation *compilation, const Unit *unit, Arena *arena, Bytes *file,
                     const Diagnostics *diagnostics) {
    CharacterList characters;
    if (!characters_of_game(compilation, arena, &characters)) {
        return false;
    }
    FontSubset subset = {.characters = characters.items, .count = characters.count};
    for (const Fact *fact = NULL; (fact = next_fact(compilation, unit, FACT_FONT_SUBSET, fact)) != NULL;) {
        if (fact->name && !string_list_push(arena, &subset.keep, fact->name)) {
            return false;
        }
    }
    return font_subset(arena, file, unit->path, subset, diagnostics) &&
           check_sizes(compilation, unit, *file, diagnostics);
}

bool cook_font_file(const Compilation *compilation, const Unit *unit, Arena *arena, Bytes *file,
                    const Diagnostics *diagnostics) {
    FontFileKind kind;
    if (!font_file_unpack(arena, file, unit->path, diagnostics) ||
        !check_sizes(compilation, unit, *file, diagnostics) ||
        !font_file_kind(*file, unit->path, &kind, diagnostics)) {
        return false;
    }
    if (!font_file_check_for_shaping(*file, unit->path, diagnostics)) {
        return false;
    }
    report_idle_keys(compilation, unit, kind, diagnostics);
    return !kind.is_open_type || !is_cut_down(compilation, unit) ||
           cut_down(compilation, unit, arena, file, diagnostics);
}
