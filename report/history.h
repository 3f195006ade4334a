/* What `assay history` prints. Write errors show in ferror(stream). */
#pragma once

#include "base/json_writer.h"
#include "model/advice.h"
#include "model/history.h"
#include "report/report.h"

/* `advice` is drawn from `review`. */
typedef struct {
    const History *history;
    const Review *review;
    const Advice *advice;
} HistoryReport;

/* The history has at least one point. */
void report_history_text(FILE *stream, HistoryReport report, const ReportOptions *options);
void report_history_json(FILE *stream, HistoryReport report);
/* A row for each point. */
void report_history_csv(FILE *stream, const History *history);

/* The members of that JSON document, which the dashboard's data has too. */
void json_write_history(JsonWriter *json, const History *history, bool with_folders);
void json_write_advice(JsonWriter *json, const Review *review, const Advice *advice);
