/* The growable array on the heap, for items that come and go. A list that lives and dies with an arena is a
 * LIST_OF (arena.h). */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

/* `ARRAY_OF(Task) tasks`. All zero is empty. The macros below evaluate `array` more than once. */
#define ARRAY_OF(Type)                                                                         \
    struct {                                                                                   \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be in parentheses */ \
        size_t count;                                                                          \
        size_t capacity;                                                                       \
    }

/* Makes room for `needed` items in all, which may move those that it has. False if memory runs out. */
#define ARRAY_RESERVE(array, needed)  \
    ((needed) <= (array)->capacity || \
     memory_reserve(&(array)->items, &(array)->capacity, (needed), sizeof(*(array)->items)))

/* Appends a value. False if memory runs out. */
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array)->count + 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Leaves it empty and usable. */
#define ARRAY_FREE(array) \
    (memory_free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

#endif
