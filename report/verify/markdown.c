/* A verification for a pull request. */
#include "report/formats/markdown.h"
#include "base/buffer.h"
#include "report/verify/phrases.h"
#include "report/verify/reports.h"
#include "report/wording.h"

enum { MOST_CAUSES = 3, MOST_RUNS = 20, MOST_NOTES = 10 };

static void print_runs(FILE *stream, const Verification *verification, Arena *arena) {
    fputs("\n| Run | Result | Tests | Time |\n| --- | --- | --- | --- |\n", stream);
    for (size_t i = 0; i < min_size(verification->runs.count, MOST_RUNS); i++) {
        const TestRun *run = verification->runs.items[i].run;
        fprintf(stream, "| %s | %s | %s | %.1f s |\n", crossing_name(verification->runs.items[i].crossing),
                ending_text(arena, run), tally_text(arena, run), run->seconds);
    }
}

static void print_failure(FILE *stream, CrossedRun telling, Arena *arena) {
    const Diagnoses *diagnoses = &telling.run->diagnoses;
    fputs(diagnoses->list.count ? "\n**Causes**\n\n" : "", stream);
    for (size_t i = 0; i < min_size(diagnoses->list.count, MOST_CAUSES); i++) {
        const Diagnosis *diagnosis = &diagnoses->list.items[i];
        fputs("- ", stream);
        markdown_print_code(stream, diagnosis->message);
        if (diagnosis->place.path) {
            fputs(" at ", stream);
            markdown_print_code(stream, place_text(arena, &diagnosis->place));
        }
        fprintf(stream, ". %s\n", diagnosis->hint);
    }
    if (!telling.run->tail.count)
        return;
    fprintf(stream, "\n<details><summary>The end of the output (%s)</summary>\n\n<pre>\n",
            crossing_name(telling.crossing));
    for (size_t i = 0; i < telling.run->tail.count; i++) {
        markdown_print_plain(stream,
                             str_replace(arena, str_of(telling.run->tail.items[i]), "\t", "    ").data);
        fputc('\n', stream);
    }
    fputs("</pre>\n\n</details>\n", stream);
}

static void print_paragraph(FILE *stream, const char *mark, const char *text) {
    if (!text)
        return;
    fprintf(stream, "\n%s", mark);
    markdown_print_text(stream, text);
    fputc('\n', stream);
}

void verification_write_markdown(FILE *stream, const Verification *verification) {
    Arena arena = {0};
    const Judgement *judgement = &verification->judgement;
    fprintf(stream, "### assay verify: `%s`\n", verdict_names[judgement->verdict]);
    print_paragraph(stream, "", judgement->reason);
    print_paragraph(stream, "", verification->consent);
    print_runs(stream, verification, &arena);
    for (TestListId id = 0; id < TEST_LIST_COUNT; id++)
        if (test_list_titles[id] && id != TESTS_LOOSENED)
            markdown_print_list(stream, test_list_titles[id], judgement->tests[id]);
    markdown_print_list(stream, FAULTS_TITLE, fault_lines(&arena, verification->faults));
    markdown_print_list(stream, UNLOADED_TITLE, verification->unloaded);
    print_paragraph(stream, "", verification->mutants ? mutants_text(&arena, verification->mutants) : NULL);
    if (verification->telling.run)
        print_failure(stream, verification->telling, &arena);
    fprintf(stream, "\nThe quality gate %s: %s.\n", verification->review.passed ? "passed" : "**failed**",
            counts_text(&arena, &verification->review));
    markdown_print_findings(stream, &verification->review, NULL, &arena);
    for (size_t i = 0; i < min_size(verification->notes.count, MOST_NOTES); i++)
        print_paragraph(stream, "> ", verification->notes.items[i]);
    arena_free(&arena);
}
