#include "base/memory.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/system.h"

void memory_exhausted(void) {
    fputs("assay: out of memory. Try fewer --jobs, or exclude the largest files.\n", stderr);
    _Exit(2);
}

void *memory_checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_alloc(size_t size) {
    return memory_checked(malloc(max_size(size, 1)));
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(max_size(count, 1), max_size(size, 1)));
}

/* On a virtual machine that has been idle, the host takes milliseconds to back each huge page. A short run
 * would touch too little of them to gain. */
enum { SHORT_RUN_SIZE = 32 * HUGE_PAGE_SIZE };

void *memory_huge(size_t size) {
    static atomic_size_t asked;
    if (size < HUGE_PAGE_SIZE / 2 || atomic_fetch_add(&asked, size) + size <= SHORT_RUN_SIZE)
        return memory_alloc(size);
    size_t whole = max_size(size + -size % HUGE_PAGE_SIZE, size);
    void *block = memory_checked(aligned_alloc(HUGE_PAGE_SIZE, whole));
    system_advise_huge(block, whole);
    return block;
}

void *memory_resize(void *block, size_t size) {
    return memory_checked(realloc(block, max_size(size, 1)));
}
