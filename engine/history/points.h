/* Measures the points of a history, and adds those that explain its large steps. */
#pragma once

#include "engine/workspace.h"
#include "model/history.h"
#include "sources/git/commits.h"

/* Fills in points that have their commits. With `has_oldest`, the first keeps its deep folders too.
 * Both fail if Git's objects cannot be read. The results belong to `workspace`. */
bool points_measure(HistoryPointList points, bool has_oldest, Workspace *workspace, Error *err);
/* Where a step between two samples is large, the commit that did most of it becomes a point, as does its
 * parent. */
bool points_trace_steps(HistoryPointList *points, const CommitLine *line, Workspace *workspace, Error *err);

/* Nothing at all would score 100, and make a project's first code look like a decline. */
static inline bool point_is_empty(const HistoryPoint *point) {
    return point->summary.values[METRIC_FILES] + point->summary.values[METRIC_UNREVIEWED_FILES] == 0;
}
