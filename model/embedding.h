/* The code that a host file holds, such as a component's scripts or a notebook's cells. Each line of it has
 * the number of its line in the file, unless the file packs several into one. */
#pragma once

#include "base/buffer.h"
#include "model/facts.h"

/* In place of `unwritten`, for a line that only keeps the numbers of the later ones. */
#define WHOLLY_UNWRITTEN (UINT32_MAX - 1)

/* Where a line of the code is written, as part of a JSON string. */
typedef struct {
    uint32_t offset;       /* in the file */
    uint32_t line, column; /* of that offset */
    uint32_t unwritten;    /* how many columns of the code come before it */
} LineOrigin;

typedef struct Embedding {
    Str file;
    Str code;
    Str rest;                  /* the file with blanks in place of that code */
    Buffer names;              /* the words in the rest that may name something in the code */
    Array(LineOrigin) origins; /* for each line of the code; none if every offset is the file's own */
    PlaceList cells;           /* where each starts, whether it holds code or not */
    uint32_t lines;            /* that are the code's, blank ones included */
    bool is_open;              /* the host may define names for the code, and assign to its variables */
} Embedding;

/* The offset that many characters further on in a JSON string, or that of its end. */
size_t embedding_skip(Str file, size_t offset, size_t characters);
/* Where a place in the code is in the file. Line 0 and column 0 stay so. */
Place embedding_place(const Embedding *embedding, Place place);
/* Moves all places in the facts, other than those of matches, to the file. */
void embedding_relocate(const Embedding *embedding, Facts *facts);
void embedding_relocate_matches(const Embedding *embedding, Facts *found);

/* In a notebook, code outside any function is the rule, and the value of a cell's last statement is shown. */
static inline bool outline_is_notebook(const Outline *outline) {
    return outline->embedding && outline->embedding->cells.count;
}
