#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/consent.h"
#include "app/cli/output.h"
#include "app/cli/tester.h"
#include "report/json_parts.h"
#include "report/verify/phrases.h"
#include "report/verify/reports.h"
#include "runner/patch/patch.h"
#include "runner/verify/command.h"

enum { FLAG_PATCH = FLAG_OWN, FLAG_MUTATE, FLAG_MUST_FIX, FLAG_HIDDEN_TESTS, FLAG_KEEP_COMMAND };

enum { USUAL_MUTANTS = 30, MOST_MUTANTS = 100000 };

#define FORMATS "text json markdown junit"

static void print(Destination *destination, Str format, const Verification *verification,
                  const Arguments *arguments) {
    Terminal terminal = {destination->stream, destination->colour};
    JsonWriter json = {destination->stream};
    if (str_is(format, "json")) {
        json_open_document(&json);
        verification_write_json(&json, verification);
        json_close_object(&json);
    } else if (str_is(format, "markdown")) {
        verification_write_markdown(destination->stream, verification);
    } else if (str_is(format, "junit")) {
        verification_write_junit(destination->stream, verification);
    } else {
        verification_print(&terminal, verification,
                           &(ReportOptions){.all_findings = argument_given(arguments, FLAG_ALL)});
    }
    arena_free(&terminal.arena);
}

static bool write_report(Str format, const char *path, const Verification *verification,
                         const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, path, arguments->arena, err))
        return false;
    print(&destination, format, verification, arguments);
    return destination_close(&destination, err);
}

/* Without a verification, only checks what is asked for: the tests may take long. */
static bool write_reports(const Verification *verification, const Arguments *arguments, Error *err) {
    for (size_t i = 0; i < arguments->values[FLAG_REPORT].count; i++) {
        const char *request = arguments->values[FLAG_REPORT].items[i];
        Str path = str_of(request), format = {"", 0};
        str_split(&path, '=', &format);
        if (!path.size || !str_in(format, FORMATS))
            return fail(err, "--report takes FORMAT=FILE with text, json, markdown or junit, not \"%s\"",
                        request);
        if (verification && !write_report(format, path.data, verification, arguments, err))
            return false;
    }
    const char *format = argument_value(arguments, FLAG_FORMAT);
    return !verification ||
           write_report(str_of(format ? format : "text"), argument_value(arguments, FLAG_OUTPUT),
                        verification, arguments, err);
}

static bool add_patch(Delta *delta, const char *path, Arena *arena, Error *err) {
    int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    Str bytes = {"", 0};
    int code = file < 0 ? errno : file_read_stream(&bytes, file, PATCH_LIMIT_MB << 20, arena);
    close(file);
    if (code || bytes.size >> 20 >= PATCH_LIMIT_MB)
        return fail(err, "cannot read the patch %s: %s", path,
                    code ? strerror(code) : arena_printf(arena, "the limit is %d MB", PATCH_LIMIT_MB));
    Patch patch;
    EditList edits = {0};
    if (!patch_parse(&patch, bytes, arena, err) ||
        !patch_apply(&edits, &patch, delta->disk.project->top, arena, err))
        return fail(err, "cannot apply %s: %s", path, err->message);
    *delta = delta_with_patch(*delta, edits, arena);
    return true;
}

static bool find_delta(Delta *out, Workspace *workspace, const char *revision, const Arguments *arguments,
                       Error *err) {
    const char *patch = argument_value(arguments, FLAG_PATCH);
    bool ok =
        delta_open(out, &workspace->project, workspace->settings.include.count, arguments->arena, err) &&
        (!revision || delta_reach_back(out, revision, arguments->arena, err)) &&
        (!patch || add_patch(out, patch, arguments->arena, err));
    workspace_end_stage(workspace, "changes");
    return ok;
}

/* NULL if the old snapshot is the working tree. */
static const char *old_revision(const Arguments *arguments) {
    const char *since = argument_value(arguments, FLAG_SINCE);
    return since || argument_given(arguments, FLAG_PATCH) ? since : "HEAD";
}

static bool read_request(VerifyRequest *out, const Arguments *arguments, Error *err) {
    if (!verify_request_read(out, arguments, err) || !write_reports(NULL, arguments, err))
        return false;
    LabelState label = consent_label_state(arguments->arena);
    if (label == LABEL_SET)
        array_push(arguments->arena, out->allowed, "");
    out->consent_label = label == LABEL_ABSENT ? CONSENT_LABEL : NULL;
    out->must_fix = arguments->values[FLAG_MUST_FIX];
    const char *budget = argument_value(arguments, FLAG_MUTATE);
    out->mutants = budget ? USUAL_MUTANTS : 0;
    return !budget || !*budget || argument_number(&out->mutants, arguments, FLAG_MUTATE, MOST_MUTANTS, err);
}

/* `*note` says which it chose, if it had to. */
static bool choose_command(VerifyRequest *request, const char **note, const Delta *delta,
                           const Settings *settings, const Arguments *arguments, Error *err) {
    if (request->tester.run)
        return true;
    TestCommand command = settings->test_command.count
                              ? (TestCommand){settings->test_command, "the rule file"}
                              : test_command_guess(delta, arguments->arena);
    if (!command.sign)
        return fail(
            err,
            "no test command was recognised in this folder. Give it after --, as in `assay verify -- pytest`, and keep it with --keep-command.");
    *note = arena_printf(arguments->arena, "The test command is `%s`, going by %s.",
                         command_text(arguments->arena, command.words), command.sign);
    Arguments adjusted = *arguments;
    adjusted.operands = command.words;
    return tester_open(&request->tester, &adjusted, err);
}

static bool has_loaded_tests(const Verification *verification, Error *err) {
    for (size_t i = 0; i < verification->runs.count; i++) {
        const TestResults *results = &verification->runs.items[i].run->seen.results;
        size_t unloadable = test_results_count(results, TEST_UNLOADABLE);
        if (!unloadable || unloadable < results->tests.count + results->unnamed)
            return true;
    }
    const TestRun *run = verification->runs.items[0].run;
    return fail(
        err,
        "no test can be loaded, before the change or after it: %s. Install what they need, or give --mount or --env.",
        run->diagnoses.list.count ? run->diagnoses.list.items[0].message
                                  : run->seen.results.tests.items[0].name);
}

static bool verify_delta(Verification *out, const Delta *delta, VerifyRequest *request, Workspace *workspace,
                         const Arguments *arguments, Error *err) {
    const char *hidden = argument_value(arguments, FLAG_HIDDEN_TESTS), *top = workspace->project.top,
               *note = NULL;
    Arena *arena = arguments->arena;
    if (!delta->edits.count)
        return fail(
            err,
            "there is no change to verify: the two snapshots are the same. To verify what is committed, add --since REV.");
    if ((hidden && !edits_from_folder(&request->hidden, hidden, top, arena, err)) ||
        !choose_command(request, &note, delta, &workspace->settings, arguments, err) ||
        !verify(out, delta, request, workspace, arena, err) || !has_loaded_tests(out, err))
        return false;
    if (note)
        array_push(arena, out->notes, note);
    return !argument_given(arguments, FLAG_KEEP_COMMAND) || test_command_keep(out->command, top, arena, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    const char *revision = old_revision(arguments), *base = NULL;
    VerifyRequest request;
    if (!read_request(&request, arguments, err) ||
        (revision && !delta_find_base(&base, revision, arguments->arena, err)))
        return EXIT_TROUBLE;
    CliWorkspace cli;
    Delta delta;
    Verification verification;
    bool ok = gate_workspace_open(&cli, arguments, base, err) &&
              find_delta(&delta, &cli.workspace, revision, arguments, err) &&
              verify_delta(&verification, &delta, &request, &cli.workspace, arguments, err) &&
              write_reports(&verification, arguments, err);
    workspace_close(&cli.workspace);
    if (!ok)
        return EXIT_TROUBLE;
    return verdict_passes(verification.judgement.verdict) ? EXIT_PASSED : EXIT_GATE_FAILED;
}

const CliCommand command_verify = {
    .name = "verify",
    .operands = "[-- TEST_COMMAND...]",
    .summary = "Prove that a change fixes something, breaks nothing and leaves the code no worse",
    .examples =
        "  assay verify                                  the working tree against HEAD, by the project's tests\n"
        "  assay verify --mutate --must-fix test_refund -- pytest\n"
        "  assay verify --since origin/main --report markdown=verdict.md -- go test ./...\n"
        "  assay verify --patch fix.diff --expect-fix --runs 3 -- cargo test\n"
        "  assay verify --allow-test-changes=tests/test_api.py -- make check\n"
        "\nIts limits are those of a test suite: 600 s, 8G of memory, 4096 processes, 256M of output,\n"
        "4G for a file and 32G of disk.\n",
    .flags = COMMON_FLAGS | GATE_FLAGS | TESTER_FLAGS | FLAG(SINCE) | FLAG_RANGE(RUNS, ALLOW_TEST_CHANGES) |
             FLAG(OUTPUT) | FLAG(REPORT) | FLAG(ALL),
    .formats = FORMATS,
    .own_help = {[FLAG_SINCE] = "take the merge base with REV for the old code, instead of HEAD",
                 [FLAG_ALL] = "list every test and cause, not only the first"},
    .options = {{"--patch", 0, "FILE", "compare the working tree with itself patched; - is standard input"},
                {"--mutate", 0, NULL,
                 "show what the tests do not pin down; with =N, in at most N runs (default: 30)", true},
                {"--must-fix", 0, "TEST", "fail unless that test goes from failing to passing; may repeat"},
                {"--hidden-tests", 0, "FOLDER", "lay its files over the project, as tests that must pass"},
                {"--keep-command", 0, NULL, "write the test command into assay.json"}},
    .run = run,
};
