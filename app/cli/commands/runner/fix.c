#include <stdlib.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/tester.h"
#include "report/json_parts.h"
#include "report/verify/reports.h"
#include "runner/fix/fix.h"
#include "runner/patch/write.h"

enum { FLAG_APPLY = FLAG_OWN, FLAG_GENERATOR, FLAG_ATTEMPTS };

enum { USUAL_ATTEMPTS = 3, MOST_ATTEMPTS = 100, GENERATOR_SECONDS = 600 };

static bool read_request(FixRequest *out, const Arguments *arguments, Error *err) {
    const char *limit = argument_value(arguments, FLAG_TIME_LIMIT);
    double seconds = limit ? strtod(limit, NULL) : 0;
    /* A short limit is meant for tests that hang, and not for a generator. */
    *out = (FixRequest){.generator = {argument_value(arguments, FLAG_GENERATOR),
                                      seconds > GENERATOR_SECONDS ? seconds : GENERATOR_SECONDS},
                        .attempts = USUAL_ATTEMPTS};
    return verify_request_read(&out->verify, arguments, err) &&
           argument_number(&out->attempts, arguments, FLAG_ATTEMPTS, MOST_ATTEMPTS, err);
}

/* A generator that never gave a patch that applies is a fault of the setup, and not a verdict. */
static bool has_working_generator(const FixResult *result, Error *err) {
    const char *error = NULL;
    for (size_t i = 0; i < result->attempts.count; i++) {
        const Attempt *attempt = &result->attempts.items[i];
        if (!attempt->error && strcmp(attempt->source, "generator") == 0)
            return true;
        error = attempt->error;
    }
    return !error || fail(err, "%s", error);
}

static bool apply(FixResult *result, const char *top, const Arguments *arguments, Error *err) {
    result->is_applied = result->chosen && argument_given(arguments, FLAG_APPLY);
    return !result->is_applied || edits_write(result->chosen->edits, top, arguments->arena, err);
}

static bool print(const FixResult *result, const Arguments *arguments, Error *err) {
    const char *path = argument_value(arguments, FLAG_OUTPUT);
    Destination destination;
    if (!destination_open(&destination, path, arguments->arena, err))
        return false;
    Terminal terminal = {destination.stream, destination.colour};
    JsonWriter json = {destination.stream};
    if (wants_json(arguments)) {
        json_open_document(&json);
        fix_write_json(&json, result);
        json_close_object(&json);
    } else {
        fix_print(&terminal, result, isatty(fileno(destination.stream)));
    }
    arena_free(&terminal.arena);
    return destination_close(&destination, err);
}

static ExitCode outcome_of(const FixResult *result) {
    bool has_trouble = result->attempts.count || (result->baseline && test_run_failed(result->baseline));
    return result->chosen || !has_trouble ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    FixRequest request;
    if (!read_request(&request, arguments, err))
        return EXIT_TROUBLE;
    CliWorkspace cli;
    FixResult result;
    bool ok = gate_workspace_open(&cli, arguments, NULL, err) &&
              fix_find(&result, &request, &cli.workspace, arguments->arena, err) &&
              has_working_generator(&result, err) &&
              apply(&result, cli.workspace.project.top, arguments, err) && print(&result, arguments, err);
    ExitCode code = ok ? outcome_of(&result) : EXIT_TROUBLE;
    workspace_close(&cli.workspace);
    return code;
}

const CliCommand command_fix = {
    .name = "fix",
    .operands = "[-- TEST_COMMAND...]",
    .summary = "Propose a patch, and prove it with the tests",
    .examples = "  assay fix                                     remove dead code; unverified\n"
                "  assay fix --apply -- pytest                   write only what verifies\n"
                "  assay fix --generator ./ask-model --attempts 5 -- make check >fix.diff\n"
                "\nThe tests run with the limits of `verify`.\n",
    .flags = COMMON_FLAGS | GATE_FLAGS | TESTER_FLAGS | FLAG(RUNS) | FLAG(ALLOW_TEST_CHANGES) | FLAG(OUTPUT),
    .options = {{"--apply", 0, NULL, "write the patch to the files"},
                {"--generator", 0, "COMMAND", "a tool that reads the diagnosis as JSON and prints a diff"},
                {"--attempts", 0, "N", "try at most N patches from each source (default: 3)"}},
    .run = run,
};
