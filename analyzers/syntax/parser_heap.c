#include "analyzers/syntax/parser_heap.h"

#include <pthread.h>
#include <string.h>
#include <tree_sitter/api.h>

#include "base/guard.h"
#include "base/memory.h"

enum { STEP = 16, SMALL_CLASSES = 32, CLASSES = SMALL_CLASSES + 64, CHUNK_SIZE = 16 * 1024 };

/* Stands before each allocation, and links it into its class's list while it is free. */
typedef union Header {
    size_t size_class;
    union Header *next;
} Header;

typedef struct {
    Arena *arena;
    bool is_diverted;
    char *chunk;
    size_t chunk_left, size;
    Header *free[CLASSES];
} Heap;

/* tree-sitter's allocator hooks take no context. */
static _Thread_local Heap heap;

static size_t class_size(size_t size_class) {
    return size_class <= SMALL_CLASSES ? size_class * STEP
                                       : (size_t)SMALL_CLASSES * STEP << (size_class - SMALL_CLASSES);
}

static size_t class_for(size_t size) {
    size_t size_class = min_size((size + sizeof(Header) + STEP - 1) / STEP, SMALL_CLASSES);
    while (class_size(size_class) < size + sizeof(Header))
        size_class++;
    return size_class;
}

static Header *take_fresh(size_t size) {
    heap.size += size;
    if (size > CHUNK_SIZE / 8)
        return arena_take(heap.arena, size);
    if (size > heap.chunk_left) {
        heap.chunk = arena_take(heap.arena, CHUNK_SIZE);
        heap.chunk_left = CHUNK_SIZE;
    }
    heap.chunk += size;
    heap.chunk_left -= size;
    return (Header *)(heap.chunk - size);
}

static void *heap_malloc(size_t size) {
    if (heap.is_diverted)
        return guard_resize(NULL, max_size(size, 1));
    size_t size_class = class_for(size);
    Header *header = heap.free[size_class];
    if (header)
        heap.free[size_class] = header->next;
    else
        header = take_fresh(class_size(size_class));
    header->size_class = size_class;
    return header + 1;
}

static void *heap_calloc(size_t count, size_t size) {
    return memset(heap_malloc(count * size), 0, count * size);
}

static void heap_free(void *block) {
    if (!block)
        return;
    if (heap.is_diverted) {
        guard_resize(block, 0);
        return;
    }
    Header *header = (Header *)block - 1;
    size_t size_class = header->size_class;
    header->next = heap.free[size_class];
    heap.free[size_class] = header;
}

static void *heap_realloc(void *block, size_t size) {
    if (!block)
        return heap_malloc(size);
    if (heap.is_diverted)
        return guard_resize(block, max_size(size, 1));
    size_t room = class_size(((Header *)block - 1)->size_class) - sizeof(Header);
    if (size <= room)
        return block;
    void *moved = memcpy(heap_malloc(size), block, room);
    heap_free(block);
    return moved;
}

static void install(void) {
    ts_set_allocator(heap_malloc, heap_calloc, heap_realloc, heap_free);
}

void parser_heap_divert(bool is_diverted) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    heap.is_diverted = is_diverted;
}

void parser_heap_open(Arena *arena) {
    parser_heap_divert(false);
    heap = (Heap){.arena = arena};
}

size_t parser_heap_size(void) {
    return heap.size;
}

void parser_heap_close(void) {
    arena_reset(heap.arena);
    heap = (Heap){0};
}
