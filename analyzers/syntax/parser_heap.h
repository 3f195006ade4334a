/* The memory that tree-sitter allocates on this thread. Counting it lets a parse be stopped at a
 * limit, and dropping it all at once spares freeing each tree node by node. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* Sends this thread's tree-sitter allocations to `arena`, until parser_heap_close. */
void parser_heap_open(Arena *arena);
/* While this is on, they go to the guard's memory instead (see base/guard.h), open or not. */
void parser_heap_divert(bool is_diverted);
/* The bytes taken since parser_heap_open. */
size_t parser_heap_size(void);
/* Ends the life of every tree-sitter object made since parser_heap_open, and resets the arena. */
void parser_heap_close(void);
