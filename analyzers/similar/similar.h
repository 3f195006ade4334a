/* Finds functions that were copied and then edited, in four steps:
 *
 *   twins        of the functions that one exact or renamed clone covers, only one takes part
 *   candidates   an index of the sketches gives each function a few others worth comparing
 *   link         a pair that is similar enough joins one group, outer functions before inner ones
 *   groups       each group becomes a clone
 */
#pragma once

#include "base/map.h"
#include "model/clone.h"
#include "model/facts.h"

typedef struct {
    const Facts *facts; /* NULL leaves the file out */
    uint32_t min_tokens, min_lines;
    double min_similarity;
    bool skips_tests; /* leaves out the functions that are marked as tests */
    uint64_t content; /* equal for equal facts; needed only to recall or learn */
} SimilarInput;

/* How alike pairs of functions are, kept from one search for another. It changes only the time taken. */
typedef struct {
    const Map *earlier;   /* what another search learnt, or NULL */
    Map *learnt;          /* gets each pair that is looked at; may be NULL, or `earlier` itself */
    double unknown_share; /* set by the search: of those pairs */
} SimilarHints;

/* Appends the groups, in file order, to `clones`, which holds the exact and renamed clones of the same
 * files and belongs to `arena`. */
void similar_find(CloneList *clones, const SimilarInput *files, size_t count, SimilarHints *hints,
                  Arena *arena);
