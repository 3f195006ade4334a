/* Where work on the code pays most. Indexes are those of the review that the advice was drawn from. */
#pragma once

#include "model/review.h"

/* How one file was edited in the recent commits, under this or an earlier name. */
typedef struct {
    uint32_t commits, authors;
    double weight;         /* the commits, each counting less the older it is */
    const char *last_date; /* as Commit.date; NULL if there was no commit */
} Churn;

typedef struct {
    uint32_t file;
    uint32_t complexity; /* the cognitive complexity of all its functions */
    double heat;         /* complexity times the weight of its churn, where the hottest file has 100 */
} Hotspot;

/* Two files that are usually edited together. */
typedef struct {
    uint32_t files[2];
    uint32_t commits; /* that edited both */
    double share;     /* of the commits of the one that was edited more often */
    bool has_import, has_test;
} Couple;

typedef Array(Couple) CoupleList;

/* One piece of work: the findings of one function, or one finding that concerns more. */
typedef struct {
    IndexList findings; /* at least one; the first is the gravest, and gives the place */
    const char *action; /* "Simplify parse_header" */
    const char *reason; /* "Cognitive complexity 61 (limit 25), in a file with 14 recent commits." */
    int urgency;        /* bugs and secrets have most, then errors */
    double minutes;     /* the estimated effort */
    double priority;    /* the highest has 100 */
} Fix;

typedef Array(Fix) FixList;

typedef struct {
    size_t commits;          /* how many recent ones were read; 0 outside Git */
    const char *since;       /* the date of the oldest of them, or NULL */
    Churn *churn;            /* for each of the review's files */
    Array(Hotspot) hotspots; /* hottest first: each reported file with complexity and churn, but no test */
    CoupleList coupled;      /* those with no import between them first */
    FixList fix_first;       /* bugs, then errors, then the rest; each by priority */
    FixList quick_wins;      /* a few minutes each, and none of them in `fix_first` */
} Advice;
