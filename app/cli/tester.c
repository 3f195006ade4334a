#include "app/cli/tester.h"

#include "app/cli/output.h"

enum { MOST_REPEATS = 100 };

static void show_on_terminal(Crossing crossing, const TestRun *finished) {
    if (finished)
        fputs("\r\033[K", stderr);
    else
        fprintf(stderr, "\rTesting: %s\033[K", crossing_name(crossing));
}

static void log_run(Crossing crossing, const TestRun *finished) {
    if (finished)
        fprintf(stderr, "assay: %-8s %8.1f ms  %s\n", "tests", finished->seconds * 1000,
                crossing_name(crossing));
}

bool verify_request_read(VerifyRequest *out, const Arguments *arguments, Error *err) {
    *out = (VerifyRequest){.repeats = 1,
                           .expects_fix = argument_given(arguments, FLAG_EXPECT_FIX),
                           .allowed = arguments->values[FLAG_ALLOW_TEST_CHANGES],
                           .announce = is_interactive(stderr) ? show_on_terminal : NULL};
    if (argument_given(arguments, FLAG_VERBOSE))
        out->announce = log_run;
    if (arguments->leading_operands)
        return fail(
            err,
            "put -- before the test command, as in `-- %s`. A pattern goes after =, as in --allow-test-changes=tests/.",
            arguments->operands.items[0]);
    return argument_number(&out->repeats, arguments, FLAG_RUNS, MOST_REPEATS, err) &&
           (!arguments->operands.count || tester_open(&out->tester, arguments, err));
}

bool gate_workspace_open(CliWorkspace *out, const Arguments *arguments, const char *revision, Error *err) {
    Arguments adjusted = *arguments;
    adjusted.values[FLAG_CONFIG_FROM] = (StringList){&revision, revision != NULL};
    /* The verdict deals with these, and knows which changes were accepted. */
    array_push(arguments->arena, adjusted.values[FLAG_SET], "weakened-test=off");
    bool ok = cli_workspace_open(out, &adjusted, (StringList){0}, err);
    out->request.coverage_is_optional = out->request.plugins_are_optional = true;
    out->progress.is_interactive = false; /* the line belongs to the tests */
    return ok;
}
