#include "engine/explain/test_rules.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "report/commands/rule_tests.h"

enum { FLAG_SHIPPED = FLAG_OWN };

static bool print_tests(const Arguments *arguments, RuleTestList tests, Error *err) {
    Destination destination;
    if (!destination_open(&destination, NULL, arguments->arena, err))
        return false;
    if (wants_json(arguments))
        report_rule_tests_json(destination.stream, tests);
    else
        report_rule_tests_text(destination.stream, tests, &(ReportOptions){.colour = destination.colour});
    return destination_close(&destination, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    RuleTestList tests;
    ExitCode code = EXIT_TROUBLE;
    if (cli_workspace_open(&cli, arguments, (StringList){0}, err) &&
        test_rules(&tests, &cli.workspace, arguments->operands, argument_given(arguments, FLAG_SHIPPED),
                   err) &&
        print_tests(arguments, tests, err))
        code = rule_tests_failed(tests) ? EXIT_GATE_FAILED : EXIT_PASSED;
    workspace_close(&cli.workspace);
    return code;
}

const CliCommand command_test_rules = {
    .name = "test-rules",
    .operands = "[RULE...]",
    .summary = "Try query rules on their own good and bad examples",
    .examples = "  assay test-rules                              every query in the rule file\n"
                "  assay test-rules no-eval --config team/rules.json\n",
    .flags = COMMON_FLAGS | FLAG(CONFIG),
    .options = {{"--shipped", 0, NULL, "test the rules that come with assay too"}},
    .run = run,
};
