#pragma once

#include <math.h>

#include "base/hash.h"
#include "model/outline.h"
#include "model/tool_finding.h"

typedef enum { STATE_NEW, STATE_WORSE, STATE_OLD, STATE_SUPPRESSED, STATE_COUNT } FindingState;

extern const char *const state_names[STATE_COUNT];

/* What a finding is known by from one version of the code to the next. No line number is in it. */
typedef struct {
    const char *path;     /* relative to the top of the project */
    const char *function; /* qualified; "" outside any */
    uint32_t signature;
    uint64_t body;
} Identity;

/* A hash of its path and its function. */
static inline uint64_t identity_place(const Identity *identity) {
    return hash_mix(hash_str(str_of(identity->path)), hash_str(str_of(identity->function)));
}

/* Another place that explains a finding. */
typedef struct {
    const char *path, *message; /* `path` is NULL where there is none */
    uint32_t line;
} Related;

typedef struct Finding {
    const Rule *rule;
    uint32_t rule_index; /* in the registry */
    Severity severity;
    FindingState state;
    uint32_t file;                 /* an index into the review's files */
    uint32_t function;             /* an index into that file's functions, or NO_INDEX */
    uint32_t clone;                /* an index into the review's clones, or NO_INDEX */
    const CycleGroup *cycle_group; /* for import-cycle */
    const ToolFinding *source;     /* for a rule that is_outside */
    IndexList cycle;               /* its edges that the message names */
    const char *path;              /* as reports show it */
    const char *function_name;     /* qualified, or NULL */
    uint32_t line, end_line, column;
    uint32_t end_column; /* one past the span; 0 if it is not known */
    uint32_t cell;       /* of a notebook, from 1; else 0 */
    Related related;
    const char *insertion; /* the text that corrects it, at that offset of the decoded file; may be NULL */
    uint32_t insertion_offset;
    uint32_t start_line; /* of its definition or statement, where that is before `line`; else 0 */
    double value, limit; /* NAN where the rule has none, as are the next three where they are not known */
    double previous;     /* the value in the base, else in the baseline */
    double accepted;     /* the value in the baseline */
    double latest;       /* for a resolved finding: the value now */
    double ceiling;      /* that a suppression of it sets, and that it has passed; else 0 */
    const char *message;
    const struct Remedy *remedy; /* for one that blocks; may be NULL */
    StringList owners;           /* of its file */
    Identity identity;
    uint64_t key;         /* a hash of its rule and its identity, where that is kept; else 0 */
    uint64_t fingerprint; /* unique within a review */
} Finding;

typedef Array(Finding) FindingList;

static inline bool finding_counts(const Finding *finding) {
    return finding->state == STATE_NEW || finding->state == STATE_WORSE;
}

static inline void finding_soften(Finding *finding) {
    if (finding->severity == SEVERITY_ERROR)
        finding->severity = SEVERITY_WARNING;
}

/* Whether it is in the baseline and has not grown since. */
static inline bool finding_is_accepted(const Finding *finding) {
    return finding->state == STATE_OLD && !isnan(finding->accepted) && !(finding->value > finding->accepted);
}
