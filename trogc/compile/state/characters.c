#include "trogc/compile/state/characters.h"

#include <utf8proc.h>

#define WORD_BITS 64
#define FIRST_AFTER_CONTROLS 0xa0
#define FIRST_ACCENT 0x300

int32_t character_with_accent(int32_t letter, int32_t accent) {
    int32_t pair[] = {letter, accent};
    bool are_one = letter > 0 && accent >= FIRST_ACCENT &&
                   utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) == 1;
    return are_one ? pair[0] : 0;
}

void character_set_add(CharacterSet *set, int32_t character) {
    size_t word = (size_t)character / WORD_BITS;
    while (!set->failed && set->bits.count <= word) {
        set->failed = !ARRAY_PUSH(&set->bits, 0);
    }
    if (!set->failed) {
        set->bits.items[word] |= UINT64_C(1) << character % WORD_BITS;
    }
}

void character_set_add_text(CharacterSet *set, Bytes text) {
    int32_t letter = 0;
    for (size_t position = 0; position < text.size;) {
        if (text.data[position] <= INT8_MAX) {
            letter = text.data[position++];
            continue;
        }
        int32_t character = utf8_next(text, &position);
        if (character >= FIRST_AFTER_CONTROLS) {
            character_set_add(set, character);
        }
        int32_t composed = character_with_accent(letter, character);
        if (composed) {
            character_set_add(set, composed);
        }
        letter = composed ? composed : character;
    }
}

bool character_set_has(const CharacterSet *set, int32_t character) {
    size_t word = (size_t)character / WORD_BITS;
    return character >= 0 && word < set->bits.count && set->bits.items[word] >> character % WORD_BITS & 1;
}

CharacterList character_set_finish(CharacterSet *set, Arena *arena) {
    CharacterList list = {0};
    for (size_t word = 0; word < set->bits.count; word++) {
        for (uint64_t bits = set->bits.items[word]; bits; bits &= bits - 1) {
            LIST_ADD(arena, &list, (int32_t)(word * WORD_BITS) + __builtin_ctzll(bits));
        }
    }
    if (set->failed && !arena->failed && arena->sink) {
        diagnose_out_of_memory(&(Diagnostics){.sink = arena->sink});
    }
    arena->failed |= set->failed;
    ARRAY_FREE(&set->bits);
    return list;
}

void characters_note(Unit *unit, CharacterSet *set) {
    Arena scratch = {.sink = unit->arena.sink};
    CharacterList list = character_set_finish(set, &scratch);
    Buffer text = {0};
    for (size_t index = 0; index < list.count; index++) {
        utf8_append(&text, list.items[index]);
    }
    if (text.size > 0) {
        Fact fact = {.name = arena_string(&unit->arena, buffer_text(&text))};
        LIST_ADD(&unit->arena, &unit->facts.of[FACT_CHARACTERS], fact);
    }
    unit->arena.failed |= scratch.failed || !buffer_check(&text, &(Diagnostics){.sink = unit->arena.sink});
    buffer_free(&text);
    arena_free(&scratch);
}

static void add_names(CharacterSet *set, const FactList *facts) {
    for (size_t index = 0; index < facts->count; index++) {
        character_set_add_text(set, bytes_of_text(facts->items[index].name));
    }
}

static void add_unit(CharacterSet *set, const Facts *facts) {
    /* Scripts can read, and so show, the names of scenes, types and animations. */
    static const FactKind kinds[] = {FACT_CHARACTERS, FACT_CAPTION, FACT_NAME, FACT_ANIMATION};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        add_names(set, &facts->of[kinds[index]]);
    }
    for (size_t index = 0; index < facts->declarations.count; index++) {
        const GameDeclaration *declared = &facts->declarations.items[index].declared;
        character_set_add_text(set, bytes_of_text(declared->name));
        if (declared->value.kind == VALUE_STRING) {
            character_set_add_text(set, bytes_of_text(declared->value.string));
        }
    }
}

bool characters_of_game(const Compilation *compilation, Arena *arena, CharacterList *characters) {
    CharacterSet set = {0};
    for (int32_t character = ' '; character <= '~'; character++) {
        character_set_add(&set, character);
    }
    for (size_t index = 0; index < compilation->order.count; index++) {
        add_unit(&set, &compilation->order.items[index]->facts);
    }
    *characters = character_set_finish(&set, arena);
    return !arena->failed;
}

Hash characters_key(CharacterList characters) {
    return hash_bytes(
        (Bytes){(const uint8_t *)characters.items, characters.count * sizeof *characters.items});
}
