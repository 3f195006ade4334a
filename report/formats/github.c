/* GitHub workflow commands. A step shows only ten annotations of each level, so the worst come first. */
#include "base/buffer.h"
#include "base/escape.h"
#include "report/entries.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"

static void print_data(FILE *stream, const char *text, const char *reserved, Arena *arena) {
    Buffer encoded = {.arena = arena};
    for (; *text; text++) {
        if (strchr(reserved, *text))
            buffer_printf(&encoded, "%%%02X", *text);
        else
            buffer_add_byte(&encoded, *text);
    }
    print_escaped(stream, buffer_str(&encoded).data);
}

static void print_message(FILE *stream, const char *text, Arena *arena) {
    fputs("::", stream);
    print_data(stream, text, "%\r\n", arena);
    fputc('\n', stream);
}

static void print_annotation(FILE *stream, Entry entry, Arena *arena) {
    const Finding *finding = entry_lead(entry);
    static const char *const levels[] = {
        [SEVERITY_NOTE] = "notice", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    fprintf(stream, "::%s file=", levels[finding->severity]);
    print_data(stream, finding->path, "%\r\n:,", arena);
    fprintf(stream, ",line=%u,endLine=%u,col=%u,title=%s", finding->line, finding_last_line(finding),
            finding->column, finding->rule->id);
    const char *text = entry_text(entry, arena), *extraction = extraction_sentence(finding, arena);
    text = finding->function_name ? arena_printf(arena, "%s: %s", finding->function_name, text) : text;
    print_message(stream, extraction ? arena_printf(arena, "%s. %s", text, extraction) : text, arena);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    Arena arena = {0};
    EntryList entries = entries_of(review, &arena);
    (void)options;
    for (size_t i = 0; i < entries.count; i++)
        if (finding_counts(entry_lead(entries.items[i])))
            print_annotation(stream, entries.items[i], &arena);
    for (size_t i = 0; i < review->gates.count; i++) {
        const GateResult *result = &review->gates.items[i];
        /* A gate on the number of findings has them for its annotations. */
        if (result->status != GATE_FAILED || gate_counts_findings(result->gate))
            continue;
        fputs("::error title=assay gate", stream);
        print_message(stream, gate_sentence(&arena, result), &arena);
    }
    OmissionList groups = omissions_grouped(omissions_of(review, false, &arena), &arena);
    for (size_t i = 0; i < groups.count; i++) {
        fputs("::notice title=assay", stream);
        print_message(stream, groups.items[i].reason, &arena);
    }
    for (size_t i = 0; i < review->notices.count; i++) {
        fputs("::notice title=assay", stream);
        print_message(stream, review->notices.items[i], &arena);
    }
    fprintf(stream, "%s\n", score_sentence(&arena, &review->summary));
    fprintf(stream, "%s: %s\n", review->passed ? "PASSED" : "FAILED", counts_text(&arena, review));
    arena_free(&arena);
}

const ReportFormat report_github = {"github", write_report};
