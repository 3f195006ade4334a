/* GitLab Code Quality. GitLab compares it with the target branch's, so old findings are in it too. */
#include "base/json_writer.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"

static void write_finding(JsonWriter *json, const Finding *finding, Arena *arena) {
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    json_open_row(json, NULL);
    json_write_string(json, "description", finding_sentence(arena, finding));
    json_write_string(json, "check_name", finding->rule->id);
    json_write_string(json, "fingerprint", finding_fingerprint(arena, finding));
    json_write_string(json, "severity", severities[finding->severity]);
    json_open_row(json, "location");
    json_write_string(json, "path", finding->path);
    json_open_row(json, "lines");
    json_write_number(json, "begin", finding->line);
    json_write_number(json, "end", finding->end_line);
    json_close_object(json);
    json_close_object(json);
    json_close_object(json);
}

/* The format has only findings, so each reason for not reviewing files is a note. */
static void write_omissions(JsonWriter *json, const Review *review, Arena *arena) {
    OmissionList groups = omissions_grouped(omissions_of(review, true, arena), arena);
    for (size_t i = 0; i < groups.count; i++) {
        const Omission *group = &groups.items[i];
        write_finding(json,
                      &(Finding){.rule = &(Rule){.id = omission_class(group)},
                                 .path = group->path,
                                 .line = 1,
                                 .end_line = 1,
                                 .message = group->reason,
                                 .previous = NAN,
                                 .fingerprint = hash_str(str_of(group->reason))},
                      arena);
    }
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    JsonWriter json = {.stream = stream};
    Arena arena = {0};
    (void)options;
    json_open_list(&json, NULL);
    for (size_t i = 0; i < review->findings.count; i++, arena_reset(&arena))
        if (review->findings.items[i].state != STATE_SUPPRESSED)
            write_finding(&json, &review->findings.items[i], &arena);
    write_omissions(&json, review, &arena);
    json_close_list(&json);
    arena_free(&arena);
}

const ReportFormat report_gitlab = {"gitlab", write_report};
