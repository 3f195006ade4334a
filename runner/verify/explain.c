/* What a verification says besides its verdict. */
#include "base/buffer.h"
#include "runner/verify/work.h"

enum { MOST_NAMES = 8 };

static bool is_same_failure(const Diagnosis *a, const Diagnosis *b) {
    if (a->test && b->test)
        return strcmp(a->test, b->test) == 0;
    return strcmp(a->message, b->message) == 0;
}

/* The end of the output would be about the old failures too. */
static const TestRun *without_old_failures(const Work *work, const TestRun *run) {
    const Diagnoses *old = &work->runs[OLD_CODE_OLD_TESTS][0]->diagnoses;
    TestRun *own = arena_copy(work->arena, run, sizeof *run);
    own->diagnoses = (Diagnoses){.omitted = run->diagnoses.omitted};
    for (size_t i = 0; i < run->diagnoses.list.count; i++) {
        size_t at = 0;
        while (at < old->list.count && !is_same_failure(&old->list.items[at], &run->diagnoses.list.items[i]))
            at++;
        if (at == old->list.count)
            array_push(work->arena, own->diagnoses.list, run->diagnoses.list.items[i]);
    }
    own->tail = own->diagnoses.list.count ? (StringList){0} : run->tail;
    return own;
}

static CrossedRun failed_run(const Work *work) {
    for (size_t i = work->out->runs.count; i-- > 0;)
        if (test_run_failed(work->out->runs.items[i].run))
            return work->out->runs.items[i];
    return (CrossedRun){0};
}

static CrossedRun telling_run(const Work *work) {
    const Judgement *judgement = &work->out->judgement;
    if (judgement->verdict == VERDICT_FLAKY)
        return failed_run(work);
    Crossing crossing =
        judgement->verdict == VERDICT_TESTS_WEAKENED ? NEW_CODE_OLD_TESTS : NEW_CODE_NEW_TESTS;
    const TestRun *run = work->runs[crossing][0];
    if (judgement->verdict == VERDICT_NOT_FIXED)
        return (CrossedRun){crossing, test_run_failed(run) || !work->request->expects_fix ? run : NULL};
    bool is_caused = judgement->verdict == VERDICT_REGRESSED ||
                     (crossing == NEW_CODE_OLD_TESTS && judgement->tests[TESTS_WEAKENED].count);
    return (CrossedRun){crossing, !is_caused ? NULL
                                  : judgement->tests[TESTS_STILL_FAILING].count
                                      ? without_old_failures(work, run)
                                      : run};
}

static void note(Work *work, bool applies, const char *text) {
    if (applies)
        array_push(work->arena, work->out->notes, text);
}

static void note_variables(Work *work, const TestRun *run) {
    for (size_t i = 0; test_run_failed(run) && i < min_size(run->dropped.count, MOST_NAMES); i++)
        note(
            work, true,
            arena_printf(
                work->arena,
                "A failure mentions %s, which is set here and not in the sandbox. To pass it, add --env \"%s=$%s\".",
                run->dropped.items[i], run->dropped.items[i], run->dropped.items[i]));
}

static void add_notes(Work *work, size_t ignored_suppressions) {
    const TestRun *run = work->runs[NEW_CODE_NEW_TESTS][0];
    StringList parts[] = {work->delta->notes, work->crossings.notes};
    note(
        work, work->is_miscounted,
        "The failures that were read do not add up to the test tool's own total, so only the exit status was compared.");
    note(
        work, !work->out->judgement.is_per_test && !work->is_miscounted,
        "No per-test results were found, so only the exit status was compared. A test that was skipped or removed cannot be seen in it.");
    note(
        work, run->seen.results.is_coarse,
        "The output does not name every test, so one that was skipped or removed may go unseen. Make the test tool verbose.");
    note(work, array_last(work->out->runs).run->note, array_last(work->out->runs).run->note);
    note(
        work, ignored_suppressions,
        "The gate paid no heed to the assay-ignore comments or the marks of generated code that the change adds.");
    note_variables(work, run);
    for (size_t part = 0; part < COUNT(parts); part++)
        for (size_t i = 0; i < parts[part].count; i++)
            note(work, true, parts[part].items[i]);
}

/* As a pattern that matches only itself, in a shell's quotes. */
static void add_option(Buffer *text, const char *name) {
    buffer_add(text, str_of(" '--allow-test-changes="));
    for (const char *at = name; *at; at++)
        if (*at == '\'')
            buffer_add(text, str_of("'\\''"));
        else
            buffer_printf(text, "%s%c",
                          is_among(*at, "*?[{\\") || (at == name && is_among(*at, "!#")) ? "\\" : "", *at);
    buffer_add_byte(text, '\'');
}

static const char *consent_text(const Work *work) {
    StringList names = work->out->judgement.unaccepted;
    Buffer text = {.arena = work->arena};
    buffer_add(&text, str_of("If that is meant, "));
    if (work->request->consent_label)
        buffer_printf(
            &text,
            "a maintainer can set the label \"%s\" on the request and have the job run again. Elsewhere, ",
            work->request->consent_label);
    buffer_add(&text, str_of("add"));
    for (size_t i = 0; names.count <= MOST_NAMES && i < names.count; i++)
        add_option(&text, names.items[i]);
    buffer_add(&text, str_of(names.count > MOST_NAMES ? " --allow-test-changes" : ""));
    return buffer_str(&text).data;
}

void work_explain(Work *work, size_t ignored_suppressions) {
    work->out->telling = telling_run(work);
    work->out->faults = work->survey.diff.faults;
    work->out->consent = work->out->judgement.verdict == VERDICT_TESTS_WEAKENED ? consent_text(work) : NULL;
    add_notes(work, ignored_suppressions);
}
