/* One typed growable array. Its items live in the arena given to array_push, which must be the
 * same on every push. A zeroed array is empty. Pushing moves the items. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/memory.h"

#define Array(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* An array may hold pointers, whose size is then meant. NOLINTBEGIN(bugprone-sizeof-expression) */

/* `array` is a plain lvalue. The value must not refer to the array itself. */
#define array_push(arena, array, ...)                                                                        \
    ((array).items =                                                                                         \
         array_reserve(arena, (array).items, (array).count, &(array).capacity, sizeof((array).items[0])),    \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

#define array_last(array) ((array).items[(array).count - 1])
/* C11 forbids adding even 0 to the NULL of an empty array. */
#define array_end(array) ((array).count ? (array).items + (array).count : (array).items)
#define array_sort(array, compare) sort_items((array).items, (array).count, sizeof((array).items[0]), compare)
/* NOLINTEND(bugprone-sizeof-expression) */

typedef Array(uint32_t) IndexList;
typedef Array(const char *) StringList;

static inline void *array_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = max_size(count * 2, 8);
    return arena_grow(arena, items, count * size, *capacity * size);
}

/* qsort that accepts an empty array without storage. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* How many of the ascending `values` are at most `key`. */
size_t count_at_most(const uint32_t *values, size_t count, uint32_t key);
