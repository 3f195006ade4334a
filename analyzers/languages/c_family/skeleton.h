/* Writes a function body out again with only its statements and its decisions. Each operand, with
 * whatever macros, types and extensions are in it, becomes `_`:
 *
 *   list_for_each(p, head) if (p->n > 1 KB && !done(p)) total += (u64 __force)p->n;
 *   if(_&&_)_;
 *
 * The grammar accepts what is left, and needs no knowledge of types to read it in one way only. */
#pragma once

#include "analyzers/languages/c_family/stream.h"
#include "base/buffer.h"

/* Start with `source`, `arena` and `text.arena` set. */
typedef struct {
    const CSource *source;
    Buffer text;
    IndexList offsets, origins; /* for each piece of `text`: where it starts, and its token in the source */
    IndexList errors;           /* source offsets where a semicolon is missing */
    IndexList macros;           /* where in `text` one stood as a statement, or governed one */
    Arena *arena;
} Skeleton;

/* Appends these tokens as a list of statements. */
void skeleton_write(Skeleton *skeleton, IndexList tokens);
/* The source token that the text at `offset` stands for. At least one must have been written. */
const CToken *skeleton_origin(const Skeleton *skeleton, uint32_t offset);
