/* A file's text, with what the dashboard shows on its lines. */
#include "report/dashboard/dashboard_json.h"

/* Writes ascending lines as a list of [first, last]. */
typedef struct {
    JsonWriter *json;
    uint32_t first, last; /* of the range that is not written yet; 0 if there is none */
} Ranges;

static Ranges open_ranges(JsonWriter *json, const char *key) {
    json_open_list(json, key);
    return (Ranges){json};
}

static void flush_range(const Ranges *ranges) {
    if (!ranges->first)
        return;
    json_open_list(ranges->json, NULL);
    json_write_number(ranges->json, NULL, ranges->first);
    json_write_number(ranges->json, NULL, ranges->last);
    json_close_list(ranges->json);
}

static void add_line(Ranges *ranges, uint32_t line) {
    if (!ranges->first || line != ranges->last + 1) {
        flush_range(ranges);
        ranges->first = line;
    }
    ranges->last = line;
}

static void close_ranges(const Ranges *ranges) {
    flush_range(ranges);
    json_close_list(ranges->json);
}

static void write_edited(JsonWriter *json, const ReviewFile *file) {
    Ranges ranges = open_ranges(json, "edited");
    for (size_t i = 0; file->change.edited && i < file->facts->token_lines.count; i++)
        if (file->change.edited[i])
            add_line(&ranges, file->facts->token_lines.items[i].line);
    close_ranges(&ranges);
}

static void write_coverage(JsonWriter *json, const FileCoverage *coverage, bool has_run) {
    Ranges ranges = open_ranges(json, has_run ? "covered" : "uncovered");
    for (size_t i = 0; i < coverage->lines.count; i++)
        if ((coverage->lines.items[i].hits > 0) == has_run)
            add_line(&ranges, coverage->lines.items[i].line);
    close_ranges(&ranges);
}

static void write_points(JsonWriter *json, PointList points) {
    json_open_list(json, "points");
    for (size_t i = 0; i < points.count; i++) {
        json_open_list(json, NULL);
        json_write_number(json, NULL, points.items[i].line);
        json_write_number(json, NULL, points.items[i].cyclomatic);
        json_write_number(json, NULL, points.items[i].cognitive);
        json_write_string(json, NULL, points.items[i].construct);
        json_close_list(json);
    }
    json_close_list(json);
}

static void write_withheld(JsonWriter *json, IndexList lines) {
    Ranges ranges = open_ranges(json, "withheld");
    for (size_t i = 0; i < lines.count; i++)
        add_line(&ranges, lines.items[i]);
    close_ranges(&ranges);
}

static void write_former(JsonWriter *json, const FormerSource *former) {
    json_open_row(json, "former");
    json_write_string(json, "path", former->path);
    json_write_string(json, "text", former->text);
    write_withheld(json, former->withheld);
    json_close_object(json);
}

void json_write_source(JsonWriter *json, const Dashboard *dashboard, size_t file) {
    const ReviewFile *reviewed = &dashboard->review.files.items[file];
    const ShownSource *source = &dashboard->sources[file];
    json_open_row(json, NULL);
    json_write_string(json, "path", reviewed->path);
    json_write_string(json, "absence", source->absence);
    json_write_string(json, "text", source->absence ? "" : source->text.data);
    write_points(json, source->points);
    write_withheld(json, source->withheld);
    if (source->former.path)
        write_former(json, &source->former);
    write_edited(json, reviewed);
    write_coverage(json, &reviewed->coverage, true);
    write_coverage(json, &reviewed->coverage, false);
    json_close_object(json);
}
