#include "app/cli/search_run.h"

#include <unistd.h>

#include "app/cli/output.h"
#include "app/cli/run_display.h"
#include "app/cli/run_job.h"
#include "report/commands/hits.h"
#include "report/json_parts.h"
#include "runner/sandbox/call.h"

static bool prepare(Job *job, const Hit *hit, const char *top, const Arguments *arguments, Error *err) {
    Call call = {top, hit->path, hit->language, hit->qualified_name, argument_value(arguments, FLAG_RUN)};
    return read_sandbox_flags(job, arguments, err) && job_set_call(job, &call, arguments->arena, err);
}

static void print_json(const SearchResult *found, const RunResult *result) {
    JsonWriter json = {.stream = stdout};
    json_open_document(&json);
    json_write_search(&json, found);
    json_open_object(&json, "run");
    result_write_json(&json, result);
    result_write_value(&json, result);
    json_close_object(&json);
    json_close_object(&json);
}

/* Through the display of `assay run`, which keeps a program from taking over the terminal. */
static bool print_text(const RunResult *result, Arena *arena, Error *err) {
    RunObserver observer = {0};
    RunDisplay display;
    bool is_mid_line = result->output.size && !str_ends(result->output, "\n");
    run_display_open(&display, &observer, true);
    observer.output(&display, STEP_COMPILE, STDERR_FILENO, result->compile_output);
    observer.output(&display, STEP_RUN, STDOUT_FILENO, result->output);
    observer.output(&display, STEP_RUN, STDERR_FILENO, result->errors);
    if (result->reply.size)
        observer.output(&display, STEP_RUN, STDOUT_FILENO,
                        str_of(arena_printf(arena, "%s%s\n", is_mid_line ? "\n" : "", result->reply.data)));
    run_display_close(&display);
    if (result->message)
        print_notice(arena_printf(arena, "%s: %s", status_names[result->status], result->message));
    return !display.write_error || fail(err, "cannot write the value: %s", strerror(display.write_error));
}

static bool run_first(RunResult *out, const SearchResult *found, const char *top, const Arguments *arguments,
                      Error *err) {
    const Hit *hit = found->hits.items;
    Job job;
    if (found->hits.count == 0)
        return fail(err, "nothing was found, so nothing was run. Search without --run first.");
    if (!prepare(&job, hit, top, arguments, err))
        return false;
    if (!wants_json(arguments))
        print_notice(arena_printf(arguments->arena, "running in %s:%u (%s)", hit->path, hit->facts.line,
                                  hit->qualified_name));
    *out = sandbox_run(&job, arguments->arena);
    return out->status != STATUS_SANDBOX_ERROR || fail(err, "%s", out->message);
}

ExitCode search_run(const SearchResult *found, const char *top, const Arguments *arguments, Error *err) {
    RunResult result;
    if (!run_first(&result, found, top, arguments, err))
        return EXIT_TROUBLE;
    if (wants_json(arguments))
        print_json(found, &result);
    else if (!print_text(&result, arguments->arena, err))
        return EXIT_TROUBLE;
    if (!destination_close(&(Destination){.stream = stdout}, err))
        return EXIT_TROUBLE;
    return result.status == STATUS_OK ? EXIT_PASSED : EXIT_GATE_FAILED;
}
