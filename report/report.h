/* A review to text in one of the formats. Write errors show in ferror(stream). */
#pragma once

#include <stdio.h>

#include "model/dashboard.h"

typedef struct {
    bool colour;
    bool all_findings;          /* text: not only the worst screenful */
    bool all_numbers;           /* text: every function's numbers, and no verdict */
    size_t columns;             /* of the display; 0 if not known */
    bool is_hook;               /* text: one line will do for a pass with nothing to say */
    const char *link_base;      /* markdown: the address below which the files are; NULL for no links */
    const Dashboard *dashboard; /* html: required */
    size_t jobs;                /* html: the threads that pack it */
} ReportOptions;

typedef struct {
    const char *name;
    void (*write)(FILE *stream, const Review *review, const ReportOptions *options);
} ReportFormat;

/* Generated from the list in report/meson.build. */
extern const ReportFormat *const report_formats[];
extern const size_t report_format_count;

/* Those that other code names. A new format needs no line here. */
extern const ReportFormat report_text, report_json, report_html;

/* The names of all formats, in `arena`. */
StringList report_format_names(Arena *arena);
/* NULL if there is none by that name. */
const ReportFormat *report_format(const char *name);

/* The rules in force, and where each value came from. */
void report_rules_text(FILE *stream, const Settings *settings, const ReportOptions *options);
void report_rule_schema(FILE *stream);
void report_rules_json(FILE *stream, const Settings *settings);

void report_suppressions_text(FILE *stream, const Review *review, const ReportOptions *options);
void report_suppressions_json(FILE *stream, const Review *review);

void report_explanation_text(FILE *stream, const Explanation *explanation, const ReportOptions *options);
void report_explanation_json(FILE *stream, const Explanation *explanation);
/* `settings` may be NULL for a built-in rule. */
void report_rule_page(FILE *stream, const Settings *settings, const Rule *rule, bool as_json);
