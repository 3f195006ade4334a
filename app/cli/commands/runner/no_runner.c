/* Stands in for the commands that need the runner, in a build without it. */
#include "app/cli/command.h"
#include "app/cli/search_run.h"
#include "app/cli/tester.h"

static ExitCode refuse(const Arguments *arguments, Error *err) {
    (void)arguments;
    error_set(err, "this assay was built without its sandbox. Install libseccomp-dev, and build it with "
                   "-Drunner=enabled.");
    return EXIT_TROUBLE;
}

bool tester_open(Tester *out, const Arguments *arguments, Error *err) {
    (void)out;
    return refuse(arguments, err) == EXIT_PASSED;
}

ExitCode search_run(const SearchResult *found, const char *top, const Arguments *arguments, Error *err) {
    (void)found;
    (void)top;
    return refuse(arguments, err);
}

#define UNAVAILABLE(word)                                                                                    \
    {                                                                                                        \
        .name = (word), .operands = "", .summary = "Not in this build: it needs the sandbox",                \
        .examples = "", .flags = COMMON_FLAGS | RUN_FLAGS, .run = refuse                                     \
    }

const CliCommand command_serve = UNAVAILABLE("serve");
const CliCommand command_run = UNAVAILABLE("run");
const CliCommand command_box = UNAVAILABLE("box");
const CliCommand command_doctor = UNAVAILABLE("doctor");
