/* The comments that tell another linter that something is unused on purpose. */
#pragma once

#include "base/map.h"
#include "model/outline.h"

typedef struct {
    Map lines;
    bool is_for_file;
} LintMarkers;

/* The result belongs to `arena`. */
LintMarkers lint_markers_collect(const Outline *outline, Arena *arena);

static inline bool lint_markers_cover(const LintMarkers *markers, uint32_t line) {
    return markers->is_for_file || map_get(&markers->lines, line);
}
