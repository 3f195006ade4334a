/* Phrases that several formats share. Results belong to `arena` or to the review, and are not escaped. */
#pragma once

#include "model/review.h"

/* "1,234", or "3.25" for a number that is not whole. */
const char *number_text(Arena *arena, double value);
/* "1 file", "2 files". */
const char *count_text(Arena *arena, double count, const char *noun);
/* "assay.json:3:5", or only the name for a shipped file or an option. */
const char *origin_text(Arena *arena, JsonPlace origin);
/* "legacy/, old/ (c)"; "" for all files. */
const char *selector_text(Arena *arena, const Selector *selector);
/* "duplication_percent of the change in src/". */
const char *gate_subject(Arena *arena, const Gate *gate);
/* "at most 3". */
const char *gate_bounds(Arena *arena, const Gate *gate);
/* "errors: 3 (at most 0)", and the remark if there is one. */
const char *gate_sentence(Arena *arena, const GateResult *result);
/* "1 error, 2 warnings, 0 notes", then why any errors pass, and how much was not reviewed. */
const char *counts_text(Arena *arena, const Review *review);
/* What was reviewed, and how much is old. */
const char *scope_sentence(Arena *arena, const Review *review);
/* "Score 87.2, grade B (complexity 75.7, duplication 98.8). Debt: 3 h." It omits the parts at 100. */
const char *score_sentence(Arena *arena, const Summary *summary);

/* The message, with the step from the base or the baseline: "... (17 → 19)". */
const char *finding_text(Arena *arena, const Finding *finding);
/* That, after the name of its function. */
const char *finding_sentence(Arena *arena, const Finding *finding);
/* For an annotation, which should mark a function's header and not all of it. */
uint32_t finding_last_line(const Finding *finding);
const char *finding_fingerprint(Arena *arena, const Finding *finding);
/* Indexes of the findings, the worst first: by state, severity, then how far past the limit. */
IndexList findings_by_gravity(const Review *review, Arena *arena);

typedef struct {
    const char *subject; /* a path and a function */
    const char *step;    /* "cognitive-complexity 30 → 12, resolved" */
} Improvement;

typedef Array(Improvement) ImprovementList;

/* The resolved findings, then the old ones that went down. */
ImprovementList improvements_of(const Review *review, Arena *arena);
