#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/path.h"
#include "report/report.h"

enum { FLAG_SCHEMA = FLAG_OWN };

static bool print_rules(const Arguments *arguments, const Settings *settings, Error *err) {
    Destination destination;
    if (!destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err))
        return false;
    if (!settings)
        report_rule_schema(destination.stream);
    else if (wants_json(arguments))
        report_rules_json(destination.stream, settings);
    else
        report_rules_text(destination.stream, settings, &(ReportOptions){.colour = destination.colour});
    return destination_close(&destination, err);
}

/* A folder stands for a file in it whose name no pattern matches. */
static void focus_on(Workspace *workspace, const char *given) {
    const char *real = file_real_path(given, &workspace->arena),
               *path = real ? path_below(workspace->project.top, real) : NULL;
    if (!path || !*path)
        return;
    const Language *language = file_is_folder(given) ? NULL : language_hint(path).language;
    workspace->settings.focus = file_is_folder(given) ? path_join(&workspace->arena, path, "\x01") : path;
    workspace->settings.focus_language = language ? language_id(language) : NULL;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    if (argument_given(arguments, FLAG_SCHEMA))
        return print_rules(arguments, NULL, err) ? EXIT_PASSED : EXIT_TROUBLE;
    CliWorkspace cli;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              matchers_compile(cli.workspace.matchers, err);
    if (ok && arguments->operands.count)
        focus_on(&cli.workspace, arguments->operands.items[0]);
    ok = ok && print_rules(arguments, &cli.workspace.settings, err);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_rules = {
    .name = "rules",
    .operands = "[PATH]",
    .summary = "Show the rules in force, and where each value came from",
    .examples =
        "  assay rules\n"
        "  assay rules packages/web                      those that apply in one folder, or to one file\n"
        "  assay rules --config assay:strict --format json\n"
        "  assay rules --schema --output assay.schema.json\n",
    .flags = COMMON_FLAGS | RULE_FLAGS | FLAG(CONFIG_FROM) | FLAG(OUTPUT),
    .options = {{"--schema", 0, NULL, "print the JSON Schema of rule files, for editors"}},
    .run = run,
};
