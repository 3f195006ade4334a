/* What the Markdown reports share. Untrusted text stays text, and is cut to the length of a table's cell. */
#pragma once

#include <stdio.h>

#include "model/review.h"

void markdown_print_plain(FILE *stream, const char *whole);
void markdown_print_code(FILE *stream, const char *text);
/* As code if it could become a link, and otherwise plain. */
void markdown_print_text(FILE *stream, const char *text);
/* The first items as code, and how many more there are. Nothing if there is none. */
void markdown_print_list(FILE *stream, const char *title, StringList items);
/* Tables of the worst that count, the bugs first. `link_base` is as in ReportOptions. */
void markdown_print_findings(FILE *stream, const Review *review, const char *link_base, Arena *arena);
