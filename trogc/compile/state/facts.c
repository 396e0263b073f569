/* What one file says that matters to other files. */
#include "trogc/compile/state/facts.h"

enum {
    SHORT_LIST = 8
};

Fact *facts_first(const Facts *facts, FactKind kind) {
    return facts->of[kind].count > 0 ? facts->of[kind].items : NULL;
}

static const StringMap *index_of(Arena *arena, Facts *facts, FactKind kind) {
    if (!facts->indexes) {
        facts->indexes = arena_allocate(arena, FACT_KIND_COUNT, sizeof(StringMap));
    }
    if (facts->indexes && facts->indexes[kind].count == 0) {
        for (size_t index = facts->of[kind].count; index-- > 0;) {
            Fact *fact = &facts->of[kind].items[index];
            string_map_put(arena, &facts->indexes[kind], fact->name, fact);
        }
    }
    return arena->failed ? NULL : &facts->indexes[kind];
}

Fact *facts_find(Arena *arena, Facts *facts, FactKind kind, const char *name) {
    const StringMap *map = facts->of[kind].count > SHORT_LIST ? index_of(arena, facts, kind) : NULL;
    if (map) {
        return string_map_get(map, name);
    }
    for (size_t index = 0; index < facts->of[kind].count; index++) {
        if (string_equal(facts->of[kind].items[index].name, name)) {
            return &facts->of[kind].items[index];
        }
    }
    return NULL;
}

void facts_offer(const Facts *facts, FactKind kind, Suggester *suggester) {
    for (size_t index = 0; index < facts->of[kind].count; index++) {
        suggester_offer(suggester, facts->of[kind].items[index].name);
    }
}

Reference *fact_reference(const Facts *facts, const Fact *fact) {
    return fact->reference > 0 ? &facts->references.items[fact->reference - 1] : NULL;
}

bool facts_are_complete(const Facts *facts, FactKind kind) {
    return facts->known && !(facts->incomplete & (1U << kind));
}

bool facts_name_all_behaviour(const Facts *facts) {
    return facts_are_complete(facts, FACT_USE) && facts_are_complete(facts, FACT_SCRIPT);
}
