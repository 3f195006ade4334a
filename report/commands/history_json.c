/* docs/history.md lists these fields; none may be renamed or removed. */
#include "model/score.h"
#include "report/history.h"
#include "report/json_parts.h"

/* Only the numbers that the dashboard draws, as there is a row for each folder of each point. */
static void write_groups(JsonWriter *json, const char *key, const char *name, FolderSummaryList groups) {
    static const Metric drawn[] = {METRIC_FILES,
                                   METRIC_CODE_LINES,
                                   METRIC_TOTAL_ERRORS,
                                   METRIC_TOTAL_WARNINGS,
                                   METRIC_DUPLICATION_PERCENT,
                                   METRIC_AVERAGE_COGNITIVE,
                                   METRIC_DEBT_MINUTES,
                                   METRIC_SCORE};
    json_open_list(json, key);
    for (size_t i = 0; i < groups.count; i++) {
        json_open_row(json, NULL);
        json_write_string(json, name, groups.items[i].path);
        json_open_row(json, "summary");
        for (size_t j = 0; j < COUNT(drawn) + SCORE_PART_COUNT; j++) {
            Metric metric = j < COUNT(drawn) ? drawn[j] : score_parts[j - COUNT(drawn)].metric;
            json_write_number(json, metric_names[metric],
                              metric_rounded(groups.items[i].summary.values[metric]));
        }
        json_close_object(json);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_point(JsonWriter *json, const HistoryPoint *point, bool with_folders) {
    json_open_row(json, NULL);
    json_write_string(json, "commit", point->commit.id);
    json_write_string(json, "date", point->commit.date);
    json_write_string(json, "author", point->commit.author);
    json_write_string(json, "subject", point->commit.subject);
    json_write_number(json, "age", (double)point->age);
    json_write_summary(json, "summary", &point->summary);
    if (with_folders) {
        write_groups(json, "folders", "path", point->folders);
        write_groups(json, "owners", "name", point->owners);
    }
    json_close_object(json);
}

static void write_hotspot(JsonWriter *json, const Review *review, const Advice *advice, Hotspot hotspot) {
    const Churn *churn = &advice->churn[hotspot.file];
    json_open_row(json, NULL);
    json_write_string(json, "path", review->files.items[hotspot.file].path);
    json_write_number(json, "heat", metric_rounded(hotspot.heat));
    json_write_number(json, "complexity", hotspot.complexity);
    json_write_number(json, "commits", churn->commits);
    json_write_number(json, "authors", churn->authors);
    json_write_string(json, "last_date", churn->last_date);
    json_close_object(json);
}

static void write_coupled(JsonWriter *json, const Review *review, CoupleList pairs) {
    json_open_list(json, "coupled");
    for (const Couple *pair = pairs.items; pair != array_end(pairs); pair++) {
        const char *paths[] = {review->files.items[pair->files[0]].path,
                               review->files.items[pair->files[1]].path};
        json_open_row(json, NULL);
        json_write_strings(json, "paths", (StringList){paths, COUNT(paths)});
        json_write_number(json, "commits", pair->commits);
        json_write_number(json, "share", metric_rounded(pair->share));
        json_write_bool(json, "imported", pair->has_import);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_fixes(JsonWriter *json, const char *key, const Review *review, FixList fixes) {
    json_open_list(json, key);
    for (size_t i = 0; i < fixes.count; i++) {
        const Fix *fix = &fixes.items[i];
        const Finding *lead = &review->findings.items[fix->findings.items[0]];
        json_open_row(json, NULL);
        json_write_string(json, "action", fix->action);
        json_write_string(json, "reason", fix->reason);
        json_write_string(json, "advice", lead->rule->advice);
        json_write_string(json, "rule", lead->rule->id);
        json_write_string(json, "path", lead->path);
        json_write_number(json, "line", lead->line);
        json_write_number(json, "minutes", fix->minutes);
        json_write_number(json, "priority", metric_rounded(fix->priority));
        json_close_object(json);
    }
    json_close_list(json);
}

void json_write_history(JsonWriter *json, const History *history, bool with_folders) {
    json_write_number(json, "commits", (double)history->commits);
    json_write_string(json, "shallow_end", history->shallow_end);
    json_write_string(json, "note", history->note);
    json_open_list(json, "points");
    for (size_t i = 0; i < history->points.count; i++)
        write_point(json, &history->points.items[i], with_folders);
    json_close_list(json);
}

void json_write_advice(JsonWriter *json, const Review *review, const Advice *advice) {
    json_open_list(json, "hotspots");
    for (size_t i = 0; i < advice->hotspots.count; i++)
        write_hotspot(json, review, advice, advice->hotspots.items[i]);
    json_close_list(json);
    write_coupled(json, review, advice->coupled);
    write_fixes(json, "fix_first", review, advice->fix_first);
    write_fixes(json, "quick_wins", review, advice->quick_wins);
}

void report_history_json(FILE *stream, HistoryReport report) {
    JsonWriter json = {.stream = stream};
    json_open_document(&json);
    json_write_history(&json, report.history, false);
    json_write_advice(&json, report.review, report.advice);
    json_close_object(&json);
}
