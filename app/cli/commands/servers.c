/* The two servers that speak on standard input and output. */
#include "app/lsp/lsp.h"

#include "app/cli/command.h"
#include "app/cli/request.h"
#include "app/mcp/mcp.h"

static ExitCode serve_editor(const Arguments *arguments, Error *err) {
    ReviewRequest request;
    if (!review_request_read(&request, arguments, err))
        return EXIT_TROUBLE;
    return lsp_serve(&request) ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitCode serve_agent(const Arguments *arguments, Error *err) {
    ReviewRequest request;
    return review_request_read(&request, arguments, err) && mcp_serve(&request, arguments->operands, err)
               ? EXIT_PASSED
               : EXIT_TROUBLE;
}

const CliCommand command_lsp = {
    .name = "lsp",
    .operands = "",
    .summary = "Review unsaved text in an editor, as a language server",
    .examples = "  assay lsp                          new is what the branch adds to the main one\n"
                "  assay lsp --since HEAD             new is what is not committed\n",
    .flags = FLAG(HELP) | REVIEW_FLAGS | FLAG(SINCE),
    .options = {{"--stdio", 0, NULL,
                 "speak on standard input and output, as it always does; some clients add this"}},
    .run = serve_editor,
};

const CliCommand command_mcp = {
    .name = "mcp",
    .operands = "[-- TEST_COMMAND...]",
    .summary = "Give a coding agent check, explain, search and verify, as an MCP server",
    .examples = "  assay mcp                          for the project of the current folder\n"
                "  assay mcp --since origin/main -- make check\n",
    .flags = FLAG(HELP) | FLAG(SINCE),
    .own_help = {[FLAG_SINCE] =
                     "compare with the merge base of REV, and take the rules from it (default: HEAD)"},
    .run = serve_agent,
};
