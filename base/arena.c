#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier): Clang's way of saying it */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { ALL_ARE_LARGE = 1 };
#else
enum { ALL_ARE_LARGE = 0 };
#endif
enum { FIRST_BLOCK_SIZE = 512 * 1024, LARGE_SIZE = HUGE_PAGE_SIZE / 2, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *next, *previous;
    size_t size; /* of a shared one */
    char bytes[];
};

static bool is_large(size_t size) {
    return ALL_ARE_LARGE || size >= LARGE_SIZE;
}

/* A first block may stay nearly empty, and so is not worth a huge page. */
static ArenaBlock *new_block(bool is_first, size_t least) {
    size_t size =
        is_first && least <= FIRST_BLOCK_SIZE ? FIRST_BLOCK_SIZE : HUGE_PAGE_SIZE - sizeof(ArenaBlock);
    ArenaBlock *block = memory_huge(sizeof(ArenaBlock) + size);
    block->size = size;
    return block;
}

static void *link_large(Arena *arena, ArenaBlock *block) {
    if (block->next)
        block->next->previous = block;
    *(block->previous ? &block->previous->next : &arena->large) = block;
    return block->bytes;
}

static void start_block(Arena *arena, size_t least) {
    ArenaBlock **spare = &arena->spare;
    if (*spare && (*spare)->size < least)
        spare = &(*spare)->next;
    ArenaBlock *block = *spare;
    if (block)
        *spare = block->next;
    else
        block = new_block(!arena->blocks && !arena->spare, least);
    block->next = arena->blocks;
    arena->blocks = block;
    arena->used = 0;
}

void *arena_take(Arena *arena, size_t size) {
    if (is_large(size)) {
        ArenaBlock *block = memory_huge(sizeof(ArenaBlock) + size);
        block->next = arena->large;
        block->previous = NULL;
        return link_large(arena, block);
    }
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->blocks || arena->used + size > arena->blocks->size)
        start_block(arena, size);
    arena->used += size;
    return arena->blocks->bytes + arena->used - size;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(arena_take(arena, count * size), 0, count * size);
}

void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (!block)
        return arena_take(arena, new_size);
    if (!is_large(old_size))
        return memcpy(arena_take(arena, new_size), block, old_size);
    return link_large(arena,
                      memory_resize((char *)block - sizeof(ArenaBlock), sizeof(ArenaBlock) + new_size));
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    char start[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(start, sizeof start, format, arguments) + 1;
    va_end(arguments);
    if (size <= sizeof start)
        return arena_copy(arena, start, size);
    char *text = arena_take(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(ArenaBlock **list) {
    while (*list) {
        ArenaBlock *block = *list;
        *list = block->next;
        free(block);
    }
}

void arena_reset(Arena *arena) {
    free_blocks(&arena->large);
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        block->next = arena->spare;
        arena->spare = block;
    }
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    free_blocks(&arena->spare);
}
