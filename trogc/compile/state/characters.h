/* Every character that a game may draw: those of its scripts' strings, vars, captions, data and translations,
 * whether or not they reach the screen. */
#ifndef TROGC_COMPILE_STATE_CHARACTERS_H
#define TROGC_COMPILE_STATE_CHARACTERS_H

#include "base/array.h"
#include "trogc/compile/state/compilation.h"

/* All zero is empty. */
typedef struct {
    ARRAY_OF(uint64_t) bits;
    bool failed; /* memory ran out */
} CharacterSet;

typedef LIST_OF(int32_t) CharacterList; /* ascending */

/* The one character for a letter and the separate accent that follows it, or 0. Either may be drawn. */
int32_t character_with_accent(int32_t letter, int32_t accent);

void character_set_add(CharacterSet *set, int32_t character);
void character_set_add_text(CharacterSet *set,
                            Bytes text); /* passes over ASCII, controls and what is not UTF-8 */
bool character_set_has(const CharacterSet *set, int32_t character);
/* Frees the set. If memory has run out, so has the arena's. */
CharacterList character_set_finish(CharacterSet *set, Arena *arena);

/* For a unit's loader: makes the set a fact of the unit, and frees it. Vars and captions need none. */
void characters_note(Unit *unit, CharacterSet *set);
/* After the load pass, from any thread. Printable ASCII is always among them, since numbers and names become
 * text in play. False if memory ran out. */
bool characters_of_game(const Compilation *compilation, Arena *arena, CharacterList *characters);
Hash characters_key(CharacterList characters);

#endif
