#include "base/buffer.h"
#include "report/formats/text_parts.h"
#include "report/verify/phrases.h"
#include "report/verify/reports.h"
#include "report/wording.h"

enum { MOST_CALLERS = 4, MOST_TESTS = 10, MOST_CAUSES = 3, TAIL_LINES = 15 };

static const char *without_tabs(Terminal *terminal, Str line) {
    return str_replace(&terminal->arena, line, "\t", "    ").data;
}

static void print_source(Terminal *terminal, const Diagnosis *diagnosis) {
    for (uint32_t i = 0; i < diagnosis->source.count; i++) {
        bool is_place = diagnosis->source_line + i == diagnosis->place.line;
        terminal_line(terminal, is_place ? STYLE_PLAIN : STYLE_DIM, "  %c %4u | %s", is_place ? '>' : ' ',
                      diagnosis->source_line + i, without_tabs(terminal, str_of(diagnosis->source.items[i])));
    }
}

static void print_callers(Terminal *terminal, const Diagnosis *diagnosis) {
    const Frame *last = &diagnosis->place;
    for (size_t i = 0, shown = 0; i < diagnosis->frames.count && shown < MOST_CALLERS; i++) {
        const Frame *frame = &diagnosis->frames.items[i];
        if (!frame->is_in_project || (frame->line == last->line && strcmp(frame->path, last->path) == 0))
            continue;
        terminal_line(terminal, STYLE_DIM, "  from %s", place_text(&terminal->arena, frame));
        last = frame;
        shown++;
    }
}

static void print_diagnosis(Terminal *terminal, const Diagnosis *diagnosis) {
    terminal_print(terminal, STYLE_RED, "%s:", diagnosis->kind);
    terminal_print(terminal, STYLE_BOLD, " %s", diagnosis->message);
    if (diagnosis->count > 1)
        terminal_print(terminal, STYLE_DIM, " (%zu times)", diagnosis->count);
    terminal_end_line(terminal);
    if (diagnosis->test)
        terminal_line(terminal, STYLE_PLAIN, "  in the test %s", diagnosis->test);
    if (diagnosis->place.path)
        terminal_line(terminal, STYLE_PLAIN, "  at %s", place_text(&terminal->arena, &diagnosis->place));
    print_source(terminal, diagnosis);
    if (strcmp(diagnosis->kind, "compile_error") != 0)
        print_callers(terminal, diagnosis);
    terminal_line(terminal, STYLE_CYAN, "  Hint: %s", diagnosis->hint);
}

void diagnoses_print(Terminal *terminal, const Diagnoses *diagnoses, size_t most) {
    size_t shown = min_size(diagnoses->list.count, most),
           others = diagnoses->list.count - shown + diagnoses->omitted;
    for (size_t i = 0; i < shown; i++) {
        if (i)
            terminal_end_line(terminal);
        print_diagnosis(terminal, &diagnoses->list.items[i]);
    }
    if (others)
        terminal_line(terminal, STYLE_DIM, "Not shown: %s.",
                      count_text(&terminal->arena, (double)others, "further failure"));
}

static void print_runs(Terminal *terminal, const Verification *verification) {
    for (size_t i = 0; i < verification->runs.count; i++) {
        const TestRun *run = verification->runs.items[i].run;
        terminal_print(terminal, STYLE_PLAIN, "%s  ", crossing_name(verification->runs.items[i].crossing));
        terminal_print(terminal, test_run_failed(run) ? STYLE_RED : STYLE_GREEN, "%-15s",
                       ending_text(&terminal->arena, run));
        terminal_line(terminal, STYLE_PLAIN, " %7.1f s  %s", run->seconds, tally_text(&terminal->arena, run));
    }
    terminal_end_line(terminal);
}

static void print_tests(Terminal *terminal, const char *title, StringList names, size_t most) {
    if (!title || !names.count)
        return;
    terminal_line(terminal, STYLE_BOLD, "%s (%zu)", title, names.count);
    for (size_t i = 0; i < min_size(names.count, most); i++)
        terminal_line(terminal, STYLE_PLAIN, "  %s", names.items[i]);
    if (names.count > most)
        terminal_line(terminal, STYLE_DIM, "  Add --all to see the other %zu.", names.count - most);
    terminal_end_line(terminal);
}

static void print_failure(Terminal *terminal, const TestRun *run, const char *title, size_t causes) {
    if (run->tail.count) {
        terminal_line(terminal, STYLE_BOLD, "The end of the output (%s)", title);
        for (size_t i = run->tail.count - min_size(run->tail.count, TAIL_LINES); i < run->tail.count; i++)
            terminal_line(terminal, STYLE_DIM, "  | %s", without_tabs(terminal, str_of(run->tail.items[i])));
        terminal_end_line(terminal);
    }
    diagnoses_print(terminal, &run->diagnoses, causes);
    if (run->diagnoses.list.count)
        terminal_end_line(terminal);
}

static void print_verdict(Terminal *terminal, const Judgement *judgement) {
    terminal_print(terminal, verdict_passes(judgement->verdict) ? STYLE_GREEN : STYLE_RED,
                   "%s:", verdict_names[judgement->verdict]);
    terminal_line(terminal, STYLE_PLAIN, " %s", judgement->reason);
}

/* The faults say more of the loosened tests than their names would. */
static void print_lists(Terminal *terminal, const Verification *verification, size_t most) {
    for (TestListId id = 0; id < TEST_LIST_COUNT; id++)
        print_tests(terminal, id == TESTS_LOOSENED ? NULL : test_list_titles[id],
                    verification->judgement.tests[id], most);
    print_tests(terminal, FAULTS_TITLE, fault_lines(&terminal->arena, verification->faults), most);
    print_tests(terminal, UNLOADED_TITLE, verification->unloaded, most);
}

void verification_print(Terminal *terminal, const Verification *verification, const ReportOptions *options) {
    const Review *review = &verification->review;
    print_runs(terminal, verification);
    if (verification->telling.run)
        print_failure(terminal, verification->telling.run, crossing_name(verification->telling.crossing),
                      options->all_findings ? SIZE_MAX : MOST_CAUSES);
    print_lists(terminal, verification, options->all_findings ? SIZE_MAX : MOST_TESTS);
    print_findings(terminal, review, options);
    if (verification->mutants)
        terminal_line(terminal, STYLE_PLAIN, "%s", mutants_text(&terminal->arena, verification->mutants));
    for (size_t i = 0; i < review->gates.count; i++)
        if (review->gates.items[i].status == GATE_FAILED)
            terminal_line(terminal, STYLE_RED, "Gate failed: %s",
                          gate_sentence(&terminal->arena, &review->gates.items[i]));
    for (size_t i = 0; i < verification->notes.count; i++)
        terminal_line(terminal, STYLE_YELLOW, "Note: %s", verification->notes.items[i]);
    print_verdict(terminal, &verification->judgement);
    if (verification->consent)
        terminal_line(terminal, STYLE_PLAIN, "%s", verification->consent);
}

static void print_rejections(Terminal *terminal, const FixResult *result) {
    for (size_t i = 0; i < result->attempts.count; i++) {
        const Attempt *attempt = &result->attempts.items[i];
        if (attempt == result->chosen)
            continue;
        terminal_print(terminal, STYLE_PLAIN, "Attempt %zu (%s): ", i + 1, attempt->source);
        if (attempt->verification)
            print_verdict(terminal, &attempt->verification->judgement);
        else
            terminal_line(terminal, STYLE_PLAIN, "%s", attempt->error);
    }
}

static void print_diff(Terminal *terminal, Str diff) {
    for (Str line; str_split(&diff, '\n', &line);) {
        Style style = str_starts(line, "+") ? STYLE_GREEN : STYLE_PLAIN;
        line.size -= str_ends(line, "\r");
        terminal_line(terminal, str_starts(line, "-") ? STYLE_RED : style, "%s",
                      without_tabs(terminal, line));
    }
}

static void print_state(Terminal *terminal, const FixResult *result) {
    const Verification *verification = result->chosen->verification;
    if (verification) {
        for (size_t i = 0; i < verification->notes.count; i++)
            terminal_line(terminal, STYLE_YELLOW, "Note: %s", verification->notes.items[i]);
        size_t left = verification->judgement.tests[TESTS_STILL_FAILING].count;
        terminal_line(terminal, STYLE_GREEN, "The patch is verified: %s.%s",
                      verdict_names[verification->judgement.verdict],
                      left ? arena_printf(&terminal->arena, " Still failing: %s.",
                                          count_text(&terminal->arena, (double)left, "test"))
                           : "");
    } else {
        terminal_line(terminal, STYLE_YELLOW,
                      "The patch is unverified. To prove it, give a test command after --.");
    }
    terminal_line(terminal, STYLE_PLAIN, result->is_applied ? "Applied to %s." : "Add --apply to change %s.",
                  count_text(&terminal->arena, (double)result->chosen->edits.count, "file"));
}

void fix_print(Terminal *terminal, const FixResult *result, bool is_for_person) {
    bool has_failed = result->baseline && test_run_failed(result->baseline);
    if (!result->chosen && has_failed)
        print_failure(terminal, result->baseline, "as the code is", MOST_CAUSES);
    print_rejections(terminal, result);
    if (!result->chosen) {
        terminal_line(terminal, STYLE_BOLD, "%s",
                      has_failed || result->attempts.count ? "No patch was found that verifies."
                                                           : "Nothing to fix.");
        return;
    }
    for (size_t i = 0; i < result->chosen->changes.count; i++)
        terminal_line(terminal, STYLE_PLAIN, "* %s", result->chosen->changes.items[i]);
    print_state(terminal, result);
    terminal_end_line(terminal);
    if (is_for_person)
        print_diff(terminal, result->chosen->diff);
    else
        fwrite(result->chosen->diff.data, 1, result->chosen->diff.size, terminal->stream);
}
