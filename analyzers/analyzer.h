/* An analyzer measures one thing in an outline. It knows no grammar and no limit. */
#pragma once

#include "model/facts.h"

typedef struct {
    /* `facts` has one function for each of the outline's, and what earlier analyzers in the
     * registry put there. What is added, and any scratch memory, goes in `arena`. */
    void (*measure)(Facts *facts, const Outline *outline, Arena *arena);
} Analyzer;

/* Runs every analyzer. The facts belong to `arena`, and do not refer to the outline. */
void analyzers_measure(Facts *facts, const Outline *outline, Arena *arena);

/* Adds the `assay-ignore` comments of text in no known language. `lines` needs only its text and its lines.
 */
void suppressions_find_in_text(Facts *facts, const Outline *lines, Arena *arena);
