#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "engine/open_source.h"
#include "report/commands/syntax_tree.h"

enum { FLAG_TOKENS = FLAG_OWN };

static bool print_tree(const Arguments *arguments, TreeView *view, OpenSource *source, Error *err) {
    Destination destination;
    if (!tree_nodes(&view->nodes, source->tree, err))
        return fail(err, "cannot parse %s: %s", view->path, err->message);
    view->language = language_id(tree_language(source->tree));
    view->lines = tree_lines(source->tree);
    if (view->only_line > view->lines->line_starts.count)
        return fail(err, "%s ends at line %zu. Name a line up to that.", view->path,
                    view->lines->line_starts.count);
    if (!destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err))
        return false;
    if (wants_json(arguments))
        report_tree_json(destination.stream, view);
    else
        report_tree_text(destination.stream, view, &(ReportOptions){.colour = destination.colour});
    return destination_close(&destination, err);
}

/* The rule file is read for what it calls a secret. */
static bool show(const Arguments *arguments, TreeView *view, Error *err) {
    OpenSource source;
    CliWorkspace cli = {0};
    bool ok = source_open(&source, view->path, arguments->arena, err) &&
              cli_workspace_open(&cli, arguments, (StringList){&view->path, 1, 1}, err) &&
              source_find_secrets(&view->secrets, &source, cli.workspace.matchers, err) &&
              print_tree(arguments, view, &source, err);
    workspace_close(&cli.workspace);
    source_close(&source);
    return ok;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    TreeView view = {.has_tokens = argument_given(arguments, FLAG_TOKENS)};
    if (arguments->operands.count != 1) {
        error_set(err, "name one file: `assay tree FILE` or `assay tree FILE:LINE`");
        return EXIT_TROUBLE;
    }
    view.path = arguments->operands.items[0];
    argument_place(&view.path, &view.only_line, arguments->arena);
    return show(arguments, &view, err) ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_tree = {
    .name = "tree",
    .operands = "FILE[:LINE]",
    .summary = "Print a file's syntax tree, to write queries against",
    .examples = "  assay tree src/app.py\n"
                "  assay tree src/app.py:120 --tokens            the nodes that touch one line\n",
    .flags = COMMON_FLAGS | FLAG(CONFIG) | FLAG(OUTPUT),
    .options = {{"--tokens", 0, NULL, "show keywords and punctuation too"}},
    .run = run,
};
