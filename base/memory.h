/* The one place that handles running out of memory: these functions end the program with exit
 * code 2 instead of returning NULL. Release their results with free(). */
#pragma once

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MEGABYTE = 1024 * 1024, HUGE_PAGE_SIZE = 2 * MEGABYTE };

/* `block` itself, which a library function allocated. */
void *memory_checked(void *block);
void *memory_alloc(size_t size);
void *memory_zeroed(size_t count, size_t size);
/* Once the program has asked for much, in huge pages where the system has them: one page fault then does the
 * work of 512. */
void *memory_huge(size_t size);
void *memory_resize(void *block, size_t size);
/* For when a library has run out. */
_Noreturn void memory_exhausted(void);

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* -1, 0 or 1, for qsort. */
static inline int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}
