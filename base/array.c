#include "base/array.h"

#include <stdlib.h>

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}

size_t count_at_most(const uint32_t *values, size_t count, uint32_t key) {
    size_t low = 0;
    /* No branch depends on the values, since none could be predicted. */
    for (; count > 1; count -= count / 2)
        low += values[low + count / 2 - 1] <= key ? count / 2 : 0;
    return low + (count && values[low] <= key);
}
