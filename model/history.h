/* What the past commits of a project measure, by today's rules. */
#pragma once

#include "model/review.h"

enum { HISTORY_FOLDER_DEPTH = 2 };

/* The author and the subject are untrusted text. */
typedef struct {
    const char *id; /* hexadecimal, whole */
    const char *author, *subject;
    int64_t time;     /* of the committer, in seconds since 1970 */
    const char *date; /* the same in UTC, as in 2024-05-17T09:30:00Z */
} Commit;

typedef struct {
    Commit commit;
    size_t age;      /* how many first parents lie between HEAD and it; 0 for HEAD */
    Summary summary; /* with no baseline, so follow `total_errors` rather than `errors` */
    /* By path. The oldest point has all, and the others those at most HISTORY_FOLDER_DEPTH deep. */
    FolderSummaryList folders;
    FolderSummaryList owners; /* by today's CODEOWNERS */
} HistoryPoint;

typedef Array(HistoryPoint) HistoryPointList;

typedef struct {
    HistoryPointList points; /* oldest first; the last is HEAD. None outside Git or before a commit */
    size_t commits;          /* in the period; more than there are points if it was sampled */
    const char *shallow_end; /* the commit at which a shallow clone cut the period short, or NULL */
    const char *note;        /* a sentence on what is missing and how to get it, or NULL */
} History;
