/* What a file shares with others: its includes, and which of its functions they cannot call. */
#pragma once

#include "analyzers/languages/c_family/head.h"

/* For the function outside any class whose body opens at `open`. */
Reach c_reach(const CStream *stream, const CHead *head, uint32_t open, bool is_in_unnamed_namespace);
/* Adds the includes to the outline, in `arena`. Call it once the outline has its functions. */
void c_read_includes(Outline *outline, const CSource *source, Arena *arena);
