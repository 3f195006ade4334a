/* The findings that a project has accepted. docs/old-and-new.md describes the file. */
#pragma once

#include <stdio.h>

#include "analyzers/change/body_sketch.h"
#include "model/review.h"
#include "sources/project.h"

enum { BASELINE_LIMIT_MB = 256 };

/* A clone has one entry for each of its places, whose body is its shape and whose value its tokens.
 * Similar functions have one each, with no value. */
typedef struct {
    const char *rule; /* may be one that this build does not have */
    Identity identity;
    double value;       /* NAN where the rule has none */
    uint32_t line;      /* in the file that it was read from */
    bool is_unseen;     /* its file exists, but the review did not read it */
    bool is_broken;     /* its file could not be measured whole */
    BodySketch sketch;  /* as it was read; see baseline_sketch */
    const Facts *facts; /* with `function`, for today's finding of a rule that measures functions */
    uint32_t function;
} BaselineEntry;

typedef Array(BaselineEntry) Baseline;

/* All results belong to `arena`. The error gives the place of the mistake. */
bool baseline_parse(Baseline *out, Str text, const char *file, Arena *arena, Error *err);
/* Whether text that does not parse still holds entries that a new baseline would lose: it has a merge
 * conflict, or a newer schema. */
bool baseline_is_worth_keeping(Str text, Arena *arena);
/* Sorts the entries and writes them. */
void baseline_write(FILE *stream, Baseline *baseline);

/* An entry for each finding that is not suppressed. */
Baseline baseline_of(const Review *review, Arena *arena);
/* Empty unless its rule measures functions, and in older baselines. Few are ever needed, so that of today's
 * finding is made only when asked for. */
static inline BodySketch baseline_sketch(const BaselineEntry *entry) {
    return entry->facts ? body_sketch_of(entry->facts, &entry->facts->functions.items[entry->function])
                        : entry->sketch;
}
/* For each entry of `later`, the position of the one that it is in `earlier`, or NO_INDEX. */
uint32_t *baseline_match(const Baseline *earlier, const Baseline *later, Arena *arena);
/* Sets `accepted` in the findings that are in the baseline. */
void baseline_apply(Review *review, const Baseline *baseline, Arena *arena);
/* `baseline` without what the review no longer finds, and with what it finds lower lowered. */
Baseline baseline_tighten(const Baseline *baseline, const Review *review, Arena *arena);
/* Today's findings, and the entries whose code or tool is out of sight or has left the `named` paths. */
Baseline baseline_renew(const Baseline *earlier, const Review *review, const Project *named, Arena *arena);
/* `later` within the `named` paths, and `earlier` outside them. */
Baseline baseline_narrow(const Baseline *earlier, Baseline later, const Project *named, Arena *arena);
