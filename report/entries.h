/* What reports for people list: a finding, with those of the same function that pass other limits. */
#pragma once

#include "model/review.h"

typedef struct {
    Array(const Finding *) findings; /* the gravest first */
} Entry;

typedef Array(Entry) EntryList;

/* The gravest first. All results belong to `arena` or to the review, and are not escaped. */
EntryList entries_of(const Review *review, Arena *arena);
/* The first finding's text, then the other measures: "...; also cyclomatic complexity 31 (limit 15)". */
const char *entry_text(Entry entry, Arena *arena);
/* "cognitive-complexity, cyclomatic-complexity". */
const char *entry_rules(Entry entry, Arena *arena);
/* For an error in a change: what to extract if anything helps, else NULL. */
const char *extraction_sentence(const Finding *finding, Arena *arena);
/* The comment that accepts the entry's errors as they are, without the language's comment sign. NULL if none
 * can. */
const char *entry_suppression(Entry entry, Arena *arena);

typedef Array(Related) RelatedList;

/* The first few other places that explain it, such as the other copies. */
RelatedList related_places(const Review *review, const Finding *finding, Arena *arena);

static inline const Finding *entry_lead(Entry entry) {
    return entry.findings.items[0];
}
