/* Memory that is freed all at once. One arena serves one lifetime and one thread at a time. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/diagnostics.h"

/* All zero is an empty arena. `Arena arena = {.sink = diagnostics->sink}` also reports its first failure
 * there, so that code which gets NULL from it has only to give up. Functions that take both an arena and a
 * Diagnostics expect such an arena. */
typedef struct {
    DiagnosticSink *sink;
    struct ArenaBlock *blocks;
    char *next;
    size_t left;
    size_t total_bytes;
    bool failed;
} Arena;

/* Zeroed and aligned for any model type; NULL on failure. */
void *arena_allocate(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *text); /* NULL gives NULL, so a failure can be passed along */
char *arena_substring(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
/* Takes over the memory of `other`, but not its failure, and leaves it empty. */
void arena_adopt(Arena *arena, Arena *other);
void arena_free(Arena *arena); /* leaves it empty and usable */

/* A list in an arena: `LIST_OF(Tile) tiles`. Every such list has the layout of AnyList. */
#define LIST_OF(Type)                                                                          \
    struct {                                                                                   \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be in parentheses */ \
        size_t count;                                                                          \
    }
typedef LIST_OF(void) AnyList;
typedef LIST_OF(const char *) StringList;

/* Adds a zeroed item and returns it, or NULL. Earlier items may move. The capacity follows from the count,
 * so use it only on a list that was empty or was built by it. */
#define LIST_PUSH(arena, list) arena_push((arena), (list), sizeof(*(list)->items))
void *arena_push(Arena *arena, void *list, size_t item_size);
/* The same for a ready value. False if memory ran out. It evaluates `list` more than once. */
#define LIST_ADD(arena, list, ...) \
    list_added(LIST_PUSH(arena, list) && ((list)->items[(list)->count - 1] = (__VA_ARGS__), true))
/* Lets a caller of LIST_ADD leave the result to `arena->failed`, without a warning. */
static inline bool list_added(bool added) {
    return added;
}
bool string_list_push(Arena *arena, StringList *list, const char *text); /* borrows text; NULL fails */
bool string_list_has(StringList list, const char *text);

#endif
