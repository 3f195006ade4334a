#include "app/cli/run_review.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/path.h"
#include "report/report.h"
#include "runner/job/state.h"
#include "runner/warden/tree.h"

static bool render(CodeReview *out, const Review *review, const Arguments *arguments, Error *err) {
    char *text = NULL;
    size_t size = 0;
    Destination destination;
    FILE *stream =
        destination_open(&destination, NULL, arguments->arena, err) ? open_memstream(&text, &size) : NULL;
    if (!stream)
        return fail(err, "cannot write the review: %s", strerror(errno));
    const ReportFormat *format = wants_json(arguments) ? &report_json : &report_text;
    format->write(stream, review, &(ReportOptions){.colour = destination.colour, .all_findings = true});
    fclose(stream);
    *out = (CodeReview){{str_copy(arguments->arena, (Str){text, size}), size}, review->passed};
    free(text);
    return true;
}

static bool review_file(CodeReview *out, const char *path, const Arguments *arguments, Error *err) {
    /* What ran is reviewed wherever it lies, and one file gains nothing from a cache. */
    Arguments options = *arguments;
    array_push(options.arena, options.values[FLAG_NO_EXCLUDE], "");
    array_push(options.arena, options.values[FLAG_NO_CACHE], "");
    CliWorkspace cli;
    const Review *review = NULL;
    bool ok = cli_workspace_open(&cli, &options, (StringList){&path, 1}, err) &&
              workspace_review(&review, &cli.workspace, err) && render(out, review, arguments, err);
    workspace_close(&cli.workspace);
    return ok;
}

/* From within a folder of its own, so that the report has its bare name. */
static bool review_copy(CodeReview *out, const JobFile *source, const Arguments *arguments, Error *err) {
    const char *folder = path_join(arguments->arena, temporary_folder(), unique_name(arguments->arena));
    const char *name = path_name(source->path);
    int home = open(".", O_PATH | O_CLOEXEC);
    bool ok = ((home >= 0 && mkdir(folder, 0700) == 0 && chdir(folder) == 0) ||
               fail(err, "cannot make %s: %s. Set TMPDIR to a writable folder.", folder, strerror(errno))) &&
              file_create(name, source->content, err) && review_file(out, name, arguments, err);
    if (home >= 0) {
        ok = (fchdir(home) == 0 || fail(err, "cannot return to the current folder: %s", strerror(errno))) &&
             ok;
        close(home);
    }
    tree_remove(folder);
    return ok;
}

bool review_requested_code(CodeReview *out, const RunRequest *request, const Arguments *arguments,
                           Error *err) {
    *out = (CodeReview){.passed = true};
    if (!argument_given(arguments, FLAG_REVIEW))
        return true;
    /* With --language, the file's own name may not tell what it is. */
    if (request->source_path && !argument_given(arguments, FLAG_LANGUAGE))
        return review_file(out, request->source_path, arguments, err);
    return review_copy(out, &array_last(request->job.files), arguments, err);
}
