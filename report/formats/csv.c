/* A row for each finding and for each file that was not reviewed, as RFC 4180 has it. */
#include "report/formats/csv.h"

#include "base/buffer.h"
#include "base/escape.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
void csv_print_text(FILE *stream, const char *text, Arena *arena) {
    Str start = str_trim(str_of(text));
    fputs(start.size && strchr("=+-@", start.data[0]) ? "\"'" : "\"", stream);
    print_escaped(stream, str_replace(arena, str_of(text), "\"", "\"\"").data);
    fputs("\",", stream);
}

static void print_number(FILE *stream, double value) {
    if (!isnan(value))
        fprintf(stream, "%.10g", value);
    fputc(',', stream);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    Arena arena = {0};
    (void)options;
    fputs(
        "path,line,end_line,column,function,rule,severity,state,value,limit,previous,message,fingerprint\r\n",
        stream);
    for (size_t i = 0; i < review->findings.count; i++, arena_reset(&arena)) {
        const Finding *finding = &review->findings.items[i];
        csv_print_text(stream, finding->path, &arena);
        fprintf(stream, "%u,%u,%u,", finding->line, finding->end_line, finding->column);
        csv_print_text(stream, finding->function_name ? finding->function_name : "", &arena);
        fprintf(stream, "%s,%s,%s,", finding->rule->id, severity_names[finding->severity],
                state_names[finding->state]);
        print_number(stream, finding->value);
        print_number(stream, finding->limit);
        print_number(stream, finding->previous);
        csv_print_text(stream, finding->message, &arena);
        fprintf(stream, "%s\r\n", finding_fingerprint(&arena, finding));
    }
    OmissionList omissions = omissions_of(review, false, &arena);
    for (size_t i = 0; i < omissions.count; i++) {
        csv_print_text(stream, omissions.items[i].path, &arena);
        fprintf(stream, ",,,,,,%s,,,,", omission_class(&omissions.items[i]));
        csv_print_text(stream, omissions.items[i].reason, &arena);
        fputs("\r\n", stream);
    }
    arena_free(&arena);
}

const ReportFormat report_csv = {"csv", write_report};
