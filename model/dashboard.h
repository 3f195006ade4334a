/* All that the dashboard page shows. Indexes are those of its review. */
#pragma once

#include "model/advice.h"
#include "model/explanation.h"
#include "model/history.h"
#include "model/score.h"

enum { MOST_SHOWN_FILE_MB = 4 };

typedef struct {
    const char *path; /* NULL for a file that is new or untouched */
    const char *text; /* as in ShownSource; NULL if it is too large or cannot be read */
    IndexList withheld;
} FormerSource;

typedef struct {
    const char *absence; /* why there is no text, or NULL */
    Str text;            /* decoded; its withheld lines are empty */
    IndexList withheld;  /* the lines that may hold a secret, ascending */
    PointList points;
    FormerSource former;
} ShownSource;

/* Two places of a clone, side by side. */
typedef struct {
    uint32_t clone, left, right;
    const char *rows; /* a sign from ROW_SIGNS for each */
} ClonePair;

/* By RowMark. */
#define ROW_SIGNS "=~!<>"

typedef struct {
    const char *project;    /* its name */
    Review review;          /* a copy, without the comments that it must not quote */
    const History *history; /* NULL if none was asked for */
    Advice advice;
    double *debt_minutes;    /* for each file */
    const ScorePart **parts; /* for each rule that has a finding, the part that it lowers; else NULL */
    ShownSource *sources;    /* for each file; NULL if source is left out */
    Array(ClonePair) pairs;
    Array(ReviewFile) deleted; /* the base's files that the change removed */
    StringList scope;          /* the paths and the owner that were asked for; none for the whole project */
} Dashboard;

static inline bool dashboard_shows(const ReviewFile *file) {
    return file->is_reported && file_is_measured(file);
}
