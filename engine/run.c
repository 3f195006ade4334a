#include "engine/run.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/parallel.h"
#include "base/path.h"
#include "engine/policy.h"

const Snapshot *run_source_of(const Run *run, const char *name) {
    if (run->request->config_from)
        return &run->rules_snapshot;
    if (!run->request->is_staged && !run->request->until)
        return NULL;
    /* A file that Git has never known, such as a rule file being tried out, is read from the disk. */
    bool is_tracked = snapshot_find(&run->change.head, name) ||
                      (run->change.bases.count && snapshot_find(&run->change.bases.items[0], name));
    return is_tracked ? &run->change.head : NULL;
}

const Snapshot *run_trusted_snapshot(const Run *run) {
    if (run->request->config_from)
        return &run->rules_snapshot;
    return run->request->change && run->request->change->bases.count ? run->request->change->bases.items
                                                                     : NULL;
}

static void open_workers(Run *run) {
    run->worker_count = run->request->jobs ? run->request->jobs : parallel_cores();
    run->workers = arena_new(&run->arena, Worker, run->worker_count);
}

/* A head that Git holds comes first, since the rules are read from it. */
static bool open_from_git(Run *run, Error *err) {
    const ReviewRequest *request = run->request;
    if (request->until)
        return change_until(&run->change, &run->project, request->since, request->until, &run->arena, err);
    if (request->is_staged)
        run_read_ahead(run);
    return !request->is_staged || change_staged(&run->change, &run->project, &run->arena, err);
}

bool run_open(Run *run, const ReviewRequest *request, Error *err) {
    Arena *arena = &run->arena;
    *run = (Run){.request = request, .stage_started = clock_seconds()};
    open_workers(run);
    if (!project_locate(&run->project, request->paths, arena, err))
        return false;
    /* Without the other files, moved code would look new. */
    run->project.reads_all |= request->is_staged || request->since;
    if (!open_from_git(run, err) ||
        (request->config_from &&
         !snapshot_of_revision(&run->rules_snapshot, &run->project, request->config_from, arena, err)))
        return false;
    if (!policy_load_settings(
            &run->settings, run,
            (PolicySource){run_source_of(run, RULE_FILE_NAME), request->config_from != NULL}, err))
        return policy_blame_revision(run, err);
    if (!matchers_open(&run->matchers, &run->settings, request->plugins, arena, err))
        return false;
    run_end_stage(run, "rules");
    return true;
}

/* Another user's Git directory is neither written to nor trusted. */
static const char *usual_cache_folder(Run *run) {
    const GitPaths *git = run->project.repository ? repository_paths(run->project.repository) : NULL;
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (git && repository_is_ours(git))
        return path_join(&run->arena, git->common_dir, "assay");
    if (caches && caches[0] == '/')
        return path_join(&run->arena, caches, "assay");
    return home && home[0] == '/' ? path_join(&run->arena, home, ".cache/assay") : NULL;
}

const char *run_cache_folder(Run *run) {
    const ReviewRequest *request = run->request;
    if (request->no_cache)
        return NULL;
    return request->cache_dirs.count ? request->cache_dirs.items[0] : usual_cache_folder(run);
}

Cache *run_cache(Run *run) {
    const ReviewRequest *request = run->request;
    if (run->cache)
        return run->cache;
    const char *first = run_cache_folder(run);
    StringList folders =
        first && request->cache_dirs.count ? request->cache_dirs : (StringList){&first, first != NULL, 0};
    /* A folder that is named may travel as an artifact, and the user's own serves many projects. */
    bool keeps_bundle = !request->cache_dirs.count && run->project.reads_all && run->project.repository &&
                        repository_is_ours(repository_paths(run->project.repository));
    return run->cache = cache_open(folders, keeps_bundle, &run->arena);
}

void run_read_ahead(Run *run) {
    if (run->project.repository && run->worker_count > 1)
        cache_start_opening(run_cache(run));
}

void run_close(Run *run) {
    if (run->cache) {
        cache_close(run->cache);
        run_end_stage(run, "cache");
    }
    matchers_close(run->matchers);
    project_close(&run->project);
    for (size_t i = 0; i < run->worker_count; i++)
        arena_free(&run->workers[i].results);
    arena_free(&run->arena);
}

void run_end_stage(Run *run, const char *name) {
    double now = clock_seconds();
    StageTime stage = {name, now - run->stage_started};
    run->stage_started = now;
    array_push(&run->arena, run->stages, stage);
    const Observer *observer = &run->request->observer;
    if (observer->stage_done)
        observer->stage_done(observer->context, stage);
}
