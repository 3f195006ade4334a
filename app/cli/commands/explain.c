#include "engine/explain/explain.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/path.h"
#include "base/suggest.h"
#include "engine/explain/partner.h"
#include "report/report.h"
#include "rules/rules.h"
#include "sources/project.h"

/* Outside Git, a file elsewhere than below the current folder may lie among any number of strangers. */
static bool is_a_project(const Project *project) {
    return project->repository ||
           (!str_starts(str_of(project->shown_prefix), "..") && strcmp(project->top, "/") != 0);
}

/* A partner can be anywhere in the project, so all of it is reviewed. */
static bool find_partner(Explanation *explanation, const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    const Review *review = NULL;
    bool ok = cli_workspace_open(&cli, arguments, (StringList){&explanation->path, 1, 1}, err);
    cli.request.no_baseline = cli.request.no_suppressions = true;
    cli.request.also_enabled = &rule_similar_code;
    cli.workspace.project.reads_top = ok && is_a_project(&cli.workspace.project);
    ok = ok && explain_withhold_secrets(explanation, cli.workspace.matchers, arguments->arena, err) &&
         workspace_review(&review, &cli.workspace, err) &&
         explain_partner(explanation, review, cli.workspace.project.top, arguments->arena, err);
    workspace_close(&cli.workspace);
    return ok;
}

static bool print_rule(const Settings *settings, const Rule *rule, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, NULL, arguments->arena, err))
        return false;
    report_rule_page(destination.stream, settings, rule, wants_json(arguments));
    return destination_close(&destination, err);
}

static bool explain_added_rule(const Settings *settings, const char *name, const Arguments *arguments,
                               Error *err) {
    const Rule *rule = registry_find(settings->registry, name);
    if (rule)
        return print_rule(settings, rule, arguments, err);
    if (is_tool_rule(name) && !file_exists(name) && !file_is_folder(path_parent(arguments->arena, name)))
        return fail(err, "\"%s\" is not FILE:LINE. If it is another tool's rule, see that tool's manual.",
                    name);
    return fail(err, "\"%s\" is neither FILE:LINE nor a rule. Did you mean \"%s\"?", name,
                suggest_nearest(name, registry_ids(settings->registry, arguments->arena).items,
                                settings->registry->rules.count));
}

/* A built-in rule is explained without the rule file, which may be broken. */
static bool explain_rule(const char *name, const Arguments *arguments, Error *err) {
    const Rule *rule = builtin_rule_find(name);
    if (rule)
        return print_rule(NULL, rule, arguments, err);
    CliWorkspace cli;
    bool ok = cli_request_read(&cli, arguments, (StringList){0}, err);
    /* The current folder may be anything, and a built-in rule needs no search of it. */
    cli.request.reads_only_top_rules = builtin_rule_find(arguments->operands.items[0]) != NULL;
    ok = ok && workspace_open(&cli.workspace, &cli.request, err) &&
         explain_added_rule(&cli.workspace.settings, name, arguments, err);
    workspace_close(&cli.workspace);
    if (!ok && file_exists(name))
        return fail(err, "say which line: %s:LINE. `assay analyze %s` lists its functions.", name, name);
    return ok;
}

static bool explain(const char *subject, const Arguments *arguments, Error *err) {
    Arena *arena = arguments->arena;
    Destination destination;
    Explanation explanation;
    uint32_t line = 0;
    if (!argument_place(&subject, &line, arena))
        return explain_rule(subject, arguments, err);
    if (!explain_function(&explanation, subject, line, arena, err) ||
        !find_partner(&explanation, arguments, err) || !destination_open(&destination, NULL, arena, err))
        return false;
    if (wants_json(arguments))
        report_explanation_json(destination.stream, &explanation);
    else
        report_explanation_text(
            destination.stream, &explanation,
            &(ReportOptions){.colour = destination.colour, .columns = display_columns(destination.stream)});
    return destination_close(&destination, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    bool ok = arguments->operands.count == 1
                  ? explain(arguments->operands.items[0], arguments, err)
                  : fail(err, "say what to explain: `assay explain FILE:LINE` or `assay explain RULE`");
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_explain = {
    .name = "explain",
    .operands = "FILE:LINE | RULE",
    .summary = "Show a function's complexity and its nearest copy, or describe a rule",
    .examples = "  assay explain src/parser.c:120\n"
                "  assay explain cognitive-complexity\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS,
    .run = run,
};
