#pragma once

#include "analyzers/syntax/tree.h"
#include "model/facts.h"
#include "report/report.h"

typedef struct {
    const char *path, *language;
    TreeNodes nodes;
    const Outline *lines;
    const Facts *secrets;
    uint32_t only_line; /* show just the nodes that touch it; 0 for all */
    bool has_tokens;    /* show keywords and punctuation even where they have no field */
} TreeView;

/* In the notation of queries. */
void report_tree_text(FILE *stream, const TreeView *view, const ReportOptions *options);
void report_tree_json(FILE *stream, const TreeView *view);
