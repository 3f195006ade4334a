#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/tester.h"
#include "report/json_parts.h"
#include "report/verify/reports.h"
#include "runner/diagnose/diagnoser.h"
#include "runner/log/lines.h"

enum { READ_STEP = 64 * 1024, MOST_SHOWN = 10 };

static int read_log(int file, Diagnoser *diagnoser) {
    LineReader lines = {diagnoser_take, diagnoser};
    char chunk[READ_STEP];
    for (ssize_t got = 0; (got = read(file, chunk, sizeof chunk)) != 0;) {
        if (got > 0)
            lines_feed(&lines, (Str){chunk, (size_t)got});
        else if (errno != EINTR)
            return errno;
    }
    lines_finish(&lines);
    return 0;
}

static bool diagnose_log(TestRun *out, const Project *project, const Arguments *arguments, Error *err) {
    const char *path = arguments->operands.count ? arguments->operands.items[0] : "-";
    if (arguments->operands.count > 1 || (!arguments->operands.count && isatty(STDIN_FILENO)))
        return fail(err,
                    "give one LOG, pipe one in, or put -- before a command. See `assay diagnose --help`.");
    int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (file < 0)
        return fail(err, "cannot read %s: %s. To run a command, put -- before it.", path, strerror(errno));
    Diagnoser *diagnoser = diagnoser_start();
    int code = read_log(file, diagnoser);
    close(file);
    SourceTree tree = source_tree_of(project, arguments->arena);
    out->diagnoses = diagnoser_finish(diagnoser, &tree, arguments->arena);
    out->seen.has_failed = out->diagnoses.list.count > 0;
    return !code || fail(err, "cannot read %s: %s", path, strerror(code));
}

static bool diagnose_command(TestRun *out, const Project *project, const Arguments *arguments, Error *err) {
    Tester tester;
    return tester_open(&tester, arguments, err) &&
           tester.run(tester.context, out, (TestJob){&(Snapshot){project}}, arguments->arena, err) &&
           (!out->start_failure || fail(err, "%s", out->start_failure));
}

static void print_text(Terminal *terminal, const TestRun *run, const Arguments *arguments) {
    diagnoses_print(terminal, &run->diagnoses, argument_given(arguments, FLAG_ALL) ? SIZE_MAX : MOST_SHOWN);
    if (run->diagnoses.list.count)
        return;
    if (!test_run_failed(run)) {
        terminal_line(terminal, STYLE_PLAIN,
                      run->status ? "The command succeeded." : "No failure was recognised in the log.");
        return;
    }
    terminal_line(terminal, STYLE_PLAIN,
                  "The command failed with exit code %d, and no cause was recognised in its output.",
                  run->exit_code);
    for (size_t i = 0; i < run->tail.count; i++)
        terminal_line(terminal, STYLE_DIM, "  | %s", run->tail.items[i]);
}

static bool print(const TestRun *run, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err))
        return false;
    Terminal terminal = {destination.stream, destination.colour};
    JsonWriter json = {destination.stream};
    if (wants_json(arguments)) {
        json_open_document(&json);
        if (run->status)
            test_run_write_json(&json, run);
        else
            diagnoses_write_json(&json, &run->diagnoses);
        json_close_object(&json);
    } else {
        print_text(&terminal, run, arguments);
    }
    arena_free(&terminal.arena);
    return destination_close(&destination, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    bool has_command = arguments->operands.count && !arguments->leading_operands;
    Project project = {0};
    TestRun result = {0};
    bool ok = project_locate(&project, (StringList){0}, arguments->arena, err) &&
              (has_command ? diagnose_command : diagnose_log)(&result, &project, arguments, err) &&
              print(&result, arguments, err);
    project_close(&project);
    if (!ok)
        return EXIT_TROUBLE;
    return test_run_failed(&result) ? EXIT_GATE_FAILED : EXIT_PASSED;
}

const CliCommand command_diagnose = {
    .name = "diagnose",
    .operands = "[LOG] | -- COMMAND...",
    .summary = "Turn a log or a failing run into causes",
    .examples =
        "  assay diagnose ci.log\n"
        "  make 2>&1 | assay diagnose --format json\n"
        "  assay diagnose -- pytest                      in the sandbox, with the limits of `verify`\n",
    .flags = COMMON_FLAGS | TESTER_FLAGS | FLAG(OUTPUT) | FLAG(ALL),
    .own_help = {[FLAG_ALL] = "list every cause, not only the first ten"},
    .run = run,
};
