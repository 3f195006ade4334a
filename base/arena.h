/* An arena is a lifetime: all that it hands out is released at once. A zeroed Arena is ready for
 * use. One thread uses an arena at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks; /* shared by small allocations; the first is being filled */
    ArenaBlock *spare;  /* emptied by arena_reset */
    ArenaBlock *large;  /* one allocation each */
    size_t used;        /* bytes taken from the first block */

} Arena;

/* Uninitialised memory, aligned to 8 bytes. Never NULL. */
void *arena_take(Arena *arena, size_t size);
/* Zeroed memory for `count` items. Never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
/* Enlarges `block`, which is NULL or came from this arena with `old_size`. It may move. */
void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Ends the life of all allocations, and keeps the shared blocks for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define arena_new(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
