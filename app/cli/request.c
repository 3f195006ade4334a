#include "app/cli/request.h"

#include <stdlib.h>

#include "app/cli/output.h"
#include "base/clock.h"

enum { MOST_JOBS = 1024, MOST_COMMITS = 10000 };

/* A run shorter than this shows no progress at all. */
#define QUIET_SECONDS 0.3
#define UPDATE_SECONDS 0.1

static void show_progress(void *context, size_t done, size_t total, const char *things) {
    Progress *progress = context;
    double now = progress->is_interactive ? clock_seconds() : 0;
    if (now < progress->next_update)
        return;
    fprintf(stderr, "\rReviewing: %zu of %zu %s (%zu%%)\033[K", done, total, things, done * 100 / total);
    progress->has_line = true;
    progress->next_update = now + UPDATE_SECONDS;
}

static void show_stage(void *context, StageTime stage) {
    Progress *progress = context;
    if (progress->has_line)
        fputs("\r\033[K", stderr);
    progress->has_line = false;
    if (progress->is_verbose)
        fprintf(stderr, "assay: %-8s %8.1f ms\n", stage.name, stage.seconds * 1000);
}

static bool read_shard(ReviewRequest *request, const char *text, Error *err) {
    char *slash = NULL, *end = NULL;
    if (!text)
        return true;
    request->shard = strtoul(text, &slash, 10);
    request->shards = *slash == '/' && is_digit(slash[1]) ? strtoul(slash + 1, &end, 10) : 0;
    if (!end || *end || request->shard < 1 || request->shard > request->shards || request->shards > MOST_JOBS)
        return fail(err, "--shard takes K/N with K from 1 to N and N up to %d, such as 2/4, not \"%s\"",
                    MOST_JOBS, text);
    return !request->no_cache || fail(err, "--shard only fills the cache, so it cannot go with --no-cache");
}

/* Hooks that earlier releases installed pass only --coverage-optional, and must not start to block every
 * commit. Git names the index to each of them. */
static bool may_lack_plugins(const Arguments *arguments) {
    return argument_given(arguments, FLAG_PLUGINS_OPTIONAL) ||
           (argument_given(arguments, FLAG_COVERAGE_OPTIONAL) && argument_given(arguments, FLAG_STAGED) &&
            getenv("GIT_INDEX_FILE"));
}

bool review_request_read(ReviewRequest *out, const Arguments *arguments, Error *err) {
    *out = (ReviewRequest){.is_staged = argument_given(arguments, FLAG_STAGED),
                           .since = argument_value(arguments, FLAG_SINCE),
                           .until = argument_value(arguments, FLAG_UNTIL),
                           .config = argument_value(arguments, FLAG_CONFIG),
                           .config_from = argument_value(arguments, FLAG_CONFIG_FROM),
                           .assignments = arguments->values[FLAG_SET],
                           .plugins = arguments->values[FLAG_PLUGIN],
                           .coverage = arguments->values[FLAG_COVERAGE],
                           .compile_commands = arguments->values[FLAG_COMPILE_COMMANDS],
                           .imports = arguments->values[FLAG_IMPORT],
                           .coverage_is_optional = argument_given(arguments, FLAG_COVERAGE_OPTIONAL),
                           .plugins_are_optional = may_lack_plugins(arguments),
                           .owner = argument_value(arguments, FLAG_OWNER),
                           .no_exclude = argument_given(arguments, FLAG_NO_EXCLUDE),
                           .no_baseline = argument_given(arguments, FLAG_NO_BASELINE),
                           .no_suppressions = argument_given(arguments, FLAG_NO_SUPPRESSIONS),
                           .no_cache = argument_given(arguments, FLAG_NO_CACHE),
                           .cache_dirs = arguments->values[FLAG_CACHE_DIR]};
    if (out->is_staged && (out->since || out->until))
        return fail(err, "--staged and %s name different changes. Choose one.",
                    out->since ? "--since" : "--until");
    return argument_number(&out->jobs, arguments, FLAG_JOBS, MOST_JOBS, err) &&
           read_shard(out, argument_value(arguments, FLAG_SHARD), err);
}

bool cli_request_read(CliWorkspace *out, const Arguments *arguments, StringList paths, Error *err) {
    *out = (CliWorkspace){0};
    out->progress = (Progress){argument_given(arguments, FLAG_VERBOSE), is_interactive(stderr), false,
                               clock_seconds() + QUIET_SECONDS};
    if (!review_request_read(&out->request, arguments, err))
        return false;
    out->request.paths = paths;
    out->request.observer = (Observer){show_progress, show_stage, &out->progress};
    return true;
}

bool cli_workspace_open(CliWorkspace *out, const Arguments *arguments, StringList paths, Error *err) {
    return cli_request_read(out, arguments, paths, err) &&
           workspace_open(&out->workspace, &out->request, err);
}

bool argument_period(Period *out, const Arguments *arguments, Error *err) {
    *out = (Period){.from = argument_value(arguments, FLAG_FROM)};
    return argument_number(&out->commits, arguments, FLAG_COMMITS, MOST_COMMITS, err);
}

/* Takes a trailing ":NUMBER" off `*text`. */
static bool take_number(Str *text, uint32_t *number) {
    size_t start = text->size;
    while (start > 0 && is_digit(text->data[start - 1]))
        start--;
    if (start == text->size || start < 2 || text->data[start - 1] != ':')
        return false;
    *number = (uint32_t)min_size(strtoull(text->data + start, NULL, 10), UINT32_MAX);
    text->size = start - 1;
    return true;
}

bool argument_place(const char **place, uint32_t *line, Arena *arena) {
    Str path = str_of(*place);
    path.size -= str_ends(path, ":");
    if (!take_number(&path, line))
        return false;
    if (!file_exists(str_copy(arena, path)))
        take_number(&path, line);
    *place = project_path_from_here(str_copy(arena, path), arena);
    return true;
}
