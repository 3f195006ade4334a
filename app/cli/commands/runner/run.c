#include <signal.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/run_diagnosis.h"
#include "app/cli/run_display.h"
#include "app/cli/run_review.h"
#include "base/escape.h"
#include "report/json_parts.h"
#include "report/verify/reports.h"

#define SIGNAL_CHECK_SECONDS 0.2

enum { CAUSES_SHOWN = 3 };

static volatile sig_atomic_t interruption;

static void note_interruption(int number) {
    interruption = number;
}

/* The first signal stops the run in good order. A second ends assay, and with it the sandbox. */
static void catch_interruptions(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND}, before;
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    signal(SIGCHLD, SIG_DFL);
}

static RunResult execute(const RunRequest *request, const Arguments *arguments, Diagnoses *diagnoses,
                         int *write_error) {
    RunObserver observer = {request->input, .keeps_timeline = argument_given(arguments, FLAG_TIMELINE)};
    RunDisplay display;
    run_display_open(&display, &observer, !wants_json(arguments));
    catch_interruptions();
    RunDiagnosis diagnosis;
    Sandbox *sandbox =
        sandbox_start(&request->job, run_diagnosis_start(&diagnosis, observer), arguments->arena);
    while (!interruption && !display.write_error && sandbox_advance(sandbox, SIGNAL_CHECK_SECONDS))
        continue;
    *write_error = display.write_error;
    display.write_error |= interruption; /* nothing more is shown */
    sandbox_stop(sandbox);
    RunResult result = sandbox_finish(sandbox);
    display.write_error = interruption == SIGPIPE ? SIGPIPE : *write_error;
    run_display_close(&display);
    *diagnoses = run_diagnosis_finish(&diagnosis, request, &result, arguments->arena);
    return result;
}

static void print_summary(const RunResult *result, const Arguments *arguments) {
    Arena *arena = arguments->arena;
    bool is_verbose = argument_given(arguments, FLAG_VERBOSE);
    if (result->status == STATUS_OK && !is_verbose && !is_interactive(stderr))
        return;
    fprintf(stderr, "assay: %s (%s)%s", status_names[result->status], usage_text(result->ending.usage, arena),
            result->message ? ": " : "");
    print_escaped(stderr, result->message ? result->message : "");
    fputc('\n', stderr);
    if (is_verbose)
        fprintf(stderr, "assay: back end %s; enforced: %s; missing: %s\n", backend_names[result->backend],
                controls_text(result->enforced, arena),
                result->enforced == ALL_CONTROLS ? "nothing" : controls_text(~result->enforced, arena));
}

/* The summary has told of a limit or a signal, so only its hint is new. */
static void print_causes(Terminal *terminal, Diagnoses causes, const RunResult *result) {
    if (causes.list.count == 1 && result->message &&
        strcmp(causes.list.items[0].message, result->message) == 0)
        terminal_line(terminal, STYLE_CYAN, "  Hint: %s", causes.list.items[0].hint);
    else
        diagnoses_print(terminal, &causes, CAUSES_SHOWN);
}

static void print_result(const RunResult *result, const Diagnoses *diagnoses, const CodeReview *review,
                         const Arguments *arguments) {
    if (wants_json(arguments)) {
        JsonWriter json = {.stream = stdout};
        json_open_document(&json);
        result_write_json(&json, result);
        diagnoses_write_json(&json, diagnoses);
        if (review->report.size)
            json_write_document(&json, "review", review->report);
        json_close_object(&json);
    } else if (result->status != STATUS_SANDBOX_ERROR) {
        Terminal terminal = {.stream = stderr};
        print_summary(result, arguments);
        print_causes(&terminal, *diagnoses, result);
        arena_free(&terminal.arena);
        if (review->report.size)
            fputs(review->report.data, stdout);
    }
}

static bool was_carried_out(const RunResult *result, int write_error, Error *err) {
    return destination_close(&(Destination){.stream = stdout}, err) &&
           (!write_error || fail(err, "cannot pass on the program's output: %s", strerror(write_error))) &&
           (result->status != STATUS_SANDBOX_ERROR || fail(err, "%s", result->message));
}

static ExitCode run_and_report(RunRequest *request, const CodeReview *review, const Arguments *arguments,
                               Error *err) {
    int write_error = 0;
    Diagnoses diagnoses;
    RunResult result = execute(request, arguments, &diagnoses, &write_error);
    bool is_recorded = !request->box.id || box_record_run(&request->box, &result, arguments->arena, err);
    if (interruption)
        raise(interruption);
    print_result(&result, &diagnoses, review, arguments);
    if (!is_recorded || !was_carried_out(&result, write_error, err))
        return EXIT_TROUBLE;
    return result.status == STATUS_OK && review->passed ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    RunRequest request;
    CodeReview review;
    ExitCode code = EXIT_TROUBLE;
    if (run_request_open(&request, arguments, err) &&
        review_requested_code(&review, &request, arguments, err))
        code = run_and_report(&request, &review, arguments, err);
    run_request_close(&request);
    return code;
}

const CliCommand command_run = {
    .name = "run",
    .operands = "FILE [ARG...] | --language L --code TEXT | -- COMMAND [ARG...]",
    .summary = "Run untrusted code in a sandbox",
    .examples = "  assay run solution.cpp --stdin input.txt --time-limit 2\n"
                "  assay run --language python --code 'print(6 * 7)' --format json\n"
                "  assay run --mount . -- python3 -m unittest    the project, read-only\n"
                "  sort names.txt | assay run filter.js | head\n"
                "  assay run --box demo -- ls                    in a folder that lasts; see `assay box`\n",
    .flags = COMMON_FLAGS | RUN_FLAGS,
    .run = run,
};
