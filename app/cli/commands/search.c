#include "search/search.h"

#include <errno.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "app/cli/search_run.h"
#include "base/buffer.h"
#include "base/path.h"
#include "report/commands/hits.h"
#include "report/json_parts.h"

enum { FLAG_LIMIT = FLAG_OWN };

static bool read_place(SearchRequest *request, const char *place, const char *top, Arena *arena, Error *err) {
    const char *path = place;
    if (!argument_place(&path, &request->line, arena))
        return fail(err, "--like takes FILE:LINE, as in src/parser.c:120, not \"%s\".", place);
    const char *real = file_real_path(path, arena);
    if (!real)
        return fail(err, "cannot read %s: %s. Check the path.", path, file_error_text(errno));
    request->mode = SEARCH_LIKE_PLACE;
    request->path = path_below(top, real);
    return request->path ||
           fail(err, "%s is outside the project %s. Search from its own project.", path, top);
}

static bool read_request(SearchRequest *out, const Arguments *arguments, const Workspace *workspace,
                         Error *err) {
    Buffer query = {.arena = arguments->arena};
    const char *place = argument_value(arguments, FLAG_LIKE);
    for (size_t i = 0; i < arguments->operands.count; i++)
        buffer_printf(&query, "%s ", arguments->operands.items[i]);
    *out = (SearchRequest){.query = buffer_str(&query).data, .limit = USUAL_HITS};
    if (!place && arguments->operands.count == 0)
        return fail(err, "say what to find: `assay search WORDS` or `assay search --like FILE:LINE`");
    if (place && argument_given(arguments, FLAG_EMBEDDINGS))
        return fail(err, "--like compares tokens and words, not embeddings. Leave out --embeddings.");
    return argument_number(&out->limit, arguments, FLAG_LIMIT, MOST_HITS, err) &&
           embedder_configure(&out->embedder, argument_value(arguments, FLAG_EMBEDDINGS),
                              argument_value(arguments, FLAG_EMBEDDINGS_MODEL), arguments->arena, err) &&
           (!place || read_place(out, place, workspace->project.top, arguments->arena, err));
}

static bool print(const SearchResult *result, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, NULL, arguments->arena, err))
        return false;
    if (wants_json(arguments)) {
        JsonWriter json = {.stream = destination.stream};
        json_open_document(&json);
        json_write_search(&json, result);
        json_close_object(&json);
    } else {
        report_hits_text(destination.stream, result, destination.colour, display_columns(destination.stream));
    }
    return destination_close(&destination, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    SearchRequest request;
    SearchResult result;
    bool ok = cli_workspace_open(&cli, arguments, (StringList){0}, err) &&
              read_request(&request, arguments, &cli.workspace, err) &&
              search(&result, &cli.workspace, &request, arguments->arena, err) == SEARCH_DONE;
    const char *top = ok ? str_copy(arguments->arena, str_of(cli.workspace.project.top)) : NULL;
    workspace_close(&cli.workspace);
    if (!ok)
        return EXIT_TROUBLE;
    for (size_t i = 0; i < result.notices.count; i++)
        print_notice(result.notices.items[i]);
    if (argument_given(arguments, FLAG_RUN))
        return search_run(&result, top, arguments, err);
    return print(&result, arguments, err) ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_search = {
    .name = "search",
    .operands = "QUERY | --like FILE:LINE",
    .summary = "Find functions and classes by their words, their metrics or their likeness to one",
    .examples =
        "  assay search parse http header\n"
        "  assay search 'retry lang:python file:src/ cognitive:>20'\n"
        "  assay search --like src/parser.c:120\n"
        "  assay search slugify --run 'slugify(\"Hello, World\")'      in the sandbox\n"
        "  assay search 'undo an edit' --embeddings http://localhost:11434/v1 --embeddings-model NAME\n"
        "\nFilters: lang: file: sym: kind: cyclomatic: cognitive: nesting: parameters: lines:\n",
    .flags = COMMON_FLAGS | (REVIEW_FLAGS & ~FLAG(SET)) | FLAG(LIKE) | FLAG(EMBEDDINGS) |
             FLAG(EMBEDDINGS_MODEL) | FLAG(RUN) | SANDBOX_FLAGS,
    .own_help = {[FLAG_BACKEND] = "native or container"},
    .options = {{"--limit", 0, "N", "show the best N hits (default: 10)"}},
    .run = run,
};
