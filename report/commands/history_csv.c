#include "model/score.h"
#include "report/formats/csv.h"
#include "report/history.h"

static void print_number(FILE *stream, double value) {
    fputc(',', stream);
    if (!isnan(value))
        fprintf(stream, "%.10g", metric_rounded(value));
}

void report_history_csv(FILE *stream, const History *history) {
    Arena arena = {0};
    AddedMetricList added =
        history->points.count ? history->points.items[0].summary.added : (AddedMetricList){0};
    fputs("commit,date,author,subject,grade", stream);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        fprintf(stream, ",%s", metric_names[metric]);
    for (size_t i = 0; i < added.count; i++)
        fprintf(stream, ",%s", added.items[i].name);
    fputs("\r\n", stream);
    for (size_t i = 0; i < history->points.count; i++, arena_reset(&arena)) {
        const HistoryPoint *point = &history->points.items[i];
        fprintf(stream, "%s,%s,", point->commit.id, point->commit.date);
        csv_print_text(stream, point->commit.author, &arena);
        csv_print_text(stream, point->commit.subject, &arena);
        const char *grade = score_grade(point->summary.values[METRIC_SCORE]);
        fputs(grade ? grade : "", stream);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            print_number(stream, point->summary.values[metric]);
        for (size_t j = 0; j < added.count; j++)
            print_number(stream, point->summary.values[METRIC_FIRST_ADDED + j]);
        fputs("\r\n", stream);
    }
    arena_free(&arena);
}
