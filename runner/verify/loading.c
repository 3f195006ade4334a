/* Whether the tests ran the changed code, or some other copy of it. */
#include <glob.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/suggest.h"
#include "runner/verify/work.h"

#define NONSENSE "this ) is } no ] program (\n"
/* Where tools put a copy of a project, below its top. */
#define COPIES                                                                                               \
    ".venv/lib/*/site-packages:venv/lib/*/site-packages:.[tn]ox/*/lib/*/site-packages:build/lib*:dist:lib:out:build:node_modules/*"

static const char *first_match(const char *pattern, Arena *arena) {
    glob_t found = {0};
    const char *path =
        glob(pattern, 0, NULL, &found) == 0 ? str_copy(arena, str_of(found.gl_pathv[0])) : NULL;
    globfree(&found);
    return path;
}

static const char *copy_below(const char *root, const char *top, const char *path, Arena *arena) {
    Str stem = str_ends(str_of(path), ".ts") ? str_before_last(str_of(path), '.') : str_of(path);
    for (Str rest = stem, folder; rest.size; str_split(&rest, '/', &folder)) {
        const char *copy = str_starts(rest, "__init__")
                               ? NULL
                               : first_match(path_join(arena, path_join(arena, top, root),
                                                       arena_printf(arena, "%.*s%s", STR_ARG(rest),
                                                                    stem.size < strlen(path) ? ".js" : "")),
                                             arena);
        if (copy && strcmp(path_normalize(arena, copy), path_join(arena, top, path)) != 0)
            return path_below(top, copy) ? path_below(top, copy) : copy;
    }
    return NULL;
}

static const char *copy_of(const char *top, const char *path, Arena *arena) {
    const char *given = getenv("PYTHONPATH"), *environment = getenv("VIRTUAL_ENV"), *home = getenv("HOME"),
               *copy = NULL;
    Str roots =
        str_of(arena_printf(arena,
                            "%s:%s/lib/*/site-packages:" COPIES
                            ":%s/.local/lib/*/site-packages:/usr{,/local}/lib/python3*/{site,dist}-packages",
                            given ? given : "", environment ? environment : "", home ? home : ""));
    for (Str root; !copy && str_split(&roots, ':', &root);)
        copy = root.size ? copy_below(str_copy(arena, root), top, path, arena) : NULL;
    return copy;
}

static const char *explain(const Work *work) {
    enum { MOST_SEARCHED = 8 };
    for (size_t i = 0; i < min_size(work->survey.sources.count, MOST_SEARCHED); i++) {
        const char *path = work->survey.sources.items[i],
                   *copy = copy_of(work->delta->disk.project->top, path, work->arena);
        if (copy)
            return arena_printf(
                work->arena,
                "The tests do not load %s. They find a copy at %s: have the command build or install it first, or install the project as editable.",
                path, copy);
    }
    return "The tests load none of the changed source. Add a test for it, or give a command that builds and runs it.";
}

/* Tests that go the same way when the files are nonsense do not load them. */
static bool passes_on_nonsense(bool *out, Work *work, Error *err) {
    EditList edits = edits_copy(work->crossings.files[NEW_CODE_NEW_TESTS], work->arena);
    for (size_t i = 0; i < work->survey.sources.count; i++)
        edits_find(edits, work->survey.sources.items[i])->after.bytes = str_of(NONSENSE);
    const TestRun *run =
        work_run(work, NEW_CODE_NEW_TESTS, edits, (RunOptions){.stops_at_failure = true}, err);
    *out = run && !test_run_failed(run);
    work->out->reruns++;
    return run != NULL;
}

static bool is_unread(const TestRun *run, const char *path) {
    return name_index(path, run->unread.items, run->unread.count) < run->unread.count;
}

static bool has_unread_hidden_tests(const Work *work, const TestRun *run) {
    for (size_t i = 0; i < work->request->hidden.count; i++)
        if (!is_unread(run, work->request->hidden.items[i].path))
            return false;
    return work->request->hidden.count > 0;
}

/* Jest reads every file to map the imports. */
static bool reads_tell_nothing(const TestRun *run) {
    return run->hides_reads || (run->seen.results.format && strcmp(run->seen.results.format, "Jest") == 0);
}

static bool judge_sources(Work *work, const TestRun *run, Error *err) {
    bool is_unloaded = work->out->unloaded.count == work->survey.sources.count;
    if (!is_unloaded && reads_tell_nothing(run) && work->out->judgement.verdict == VERDICT_PRESERVED &&
        !passes_on_nonsense(&is_unloaded, work, err))
        return false;
    if (is_unloaded) {
        work->out->unloaded = work->survey.sources;
        work->evidence.unproven = explain(work);
    }
    return true;
}

bool work_prove_loading(Work *work, Error *err) {
    const TestRun *run = work->runs[NEW_CODE_NEW_TESTS][0];
    StringList sources = work->survey.sources, *unloaded = &work->out->unloaded;
    for (size_t i = 0; i < sources.count; i++)
        if (is_unread(run, sources.items[i]))
            array_push(work->arena, *unloaded, sources.items[i]);
    if (has_unread_hidden_tests(work, run))
        work->evidence.unproven =
            "The command does not load the hidden tests. Lay their folder out like the project, so that it finds them.";
    /* A test that goes from failing to passing is proof enough, and so is a command that never got to a test.
     */
    bool has_tested = test_results_count(&run->seen.results, TEST_PASSED) +
                              test_results_count(&run->seen.results, TEST_FAILED) >
                          0 ||
                      !(run->seen.results.format || run->seen.has_failed);
    if (!sources.count || work->out->judgement.tests[TESTS_FIXED].count || !has_tested)
        return true;
    return judge_sources(work, run, err);
}
