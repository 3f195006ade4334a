/* The sections of the text report. */
#pragma once

#include "report/report.h"
#include "report/terminal.h"

/* The findings that count, grouped by function, the worst first. */
void print_findings(Terminal *terminal, const Review *review, const ReportOptions *options);
/* A table of each file's functions. */
void print_numbers(Terminal *terminal, const Review *review);
