#include "engine/workspace.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/system.h"
#include "engine/pipeline.h"

const Snapshot *workspace_source_of(const Workspace *workspace, const char *name) {
    if (workspace->request->config_from)
        return &workspace->rules_snapshot;
    if (!workspace->request->is_staged && !workspace->request->until)
        return NULL;
    /* A file that Git has never known, such as a rule file being tried out, is read from the disk. */
    bool is_tracked =
        snapshot_find(&workspace->change.head, name) ||
        (workspace->change.bases.count && snapshot_find(&workspace->change.bases.items[0], name));
    return is_tracked ? &workspace->change.head : NULL;
}

static void open_workers(Workspace *workspace) {
    workspace->worker_count = workspace->request->jobs ? workspace->request->jobs : system_cores();
    workspace->workers = arena_new(&workspace->arena, Worker, workspace->worker_count);
}

/* A head that Git holds comes first, since the rules are read from it. */
static bool open_from_git(Workspace *workspace, Error *err) {
    const ReviewRequest *request = workspace->request;
    if (request->until)
        return change_until(&workspace->change, &workspace->project, request->since, request->until,
                            &workspace->arena, err);
    if (request->is_staged)
        workspace_read_ahead(workspace);
    return !request->is_staged ||
           change_staged(&workspace->change, &workspace->project, &workspace->arena, err);
}

static PolicySource source_of_rules(Workspace *workspace) {
    const ReviewRequest *request = workspace->request;
    PolicySource source = {workspace_source_of(workspace, RULE_FILE_NAME), request->config_from != NULL};
    if (source.snapshot || !(request->is_staged || request->until))
        return source;
    source.listing = &workspace->change.head;
    bool is_on_disk = file_exists(path_join(&workspace->arena, workspace->project.top, RULE_FILE_NAME));
    source.snapshot = is_on_disk || request->config ? NULL : source.listing;
    return source;
}

bool workspace_open(Workspace *workspace, const ReviewRequest *request, Error *err) {
    Arena *arena = &workspace->arena;
    *workspace = (Workspace){.request = request, .stage_started = clock_seconds()};
    open_workers(workspace);
    if (!project_locate(&workspace->project, request->paths, arena, err))
        return false;
    /* Without the other files, moved code would look new. */
    workspace->project.reads_all |= request->is_staged || request->since;
    if (!open_from_git(workspace, err) ||
        (request->config_from && !snapshot_of_revision(&workspace->rules_snapshot, &workspace->project,
                                                       request->config_from, arena, err)))
        return false;
    if (!policy_load_settings(&workspace->settings, workspace_policy(workspace), source_of_rules(workspace),
                              err))
        return policy_blame_revision(request, err);
    if (!matchers_open(&workspace->matchers, &workspace->settings, request->plugins, arena, err))
        return false;
    workspace_end_stage(workspace, "rules");
    return true;
}

/* Another user's Git directory is neither written to nor trusted. */
static const char *usual_cache_folder(Workspace *workspace) {
    const GitPaths *git =
        workspace->project.repository ? repository_paths(workspace->project.repository) : NULL;
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (git && repository_is_ours(git))
        return path_join(&workspace->arena, git->common_dir, "assay");
    if (caches && caches[0] == '/')
        return path_join(&workspace->arena, caches, "assay");
    return home && home[0] == '/' ? path_join(&workspace->arena, home, ".cache/assay") : NULL;
}

const char *workspace_cache_folder(Workspace *workspace) {
    const ReviewRequest *request = workspace->request;
    if (request->no_cache)
        return NULL;
    return request->cache_dirs.count ? request->cache_dirs.items[0] : usual_cache_folder(workspace);
}

Cache *workspace_cache(Workspace *workspace) {
    const ReviewRequest *request = workspace->request;
    if (workspace->cache)
        return workspace->cache;
    const char *first = workspace_cache_folder(workspace);
    StringList folders =
        first && request->cache_dirs.count ? request->cache_dirs : (StringList){&first, first != NULL, 0};
    /* A folder that is named may travel as an artifact, and the user's own serves many projects. */
    bool keeps_bundle = !request->cache_dirs.count && workspace->project.reads_all &&
                        workspace->project.repository &&
                        repository_is_ours(repository_paths(workspace->project.repository));
    return workspace->cache = cache_open(folders, keeps_bundle, &workspace->arena);
}

void workspace_read_ahead(Workspace *workspace) {
    if (workspace->project.repository && workspace->worker_count > 1)
        cache_start_opening(workspace_cache(workspace));
}

void workspace_close(Workspace *workspace) {
    while (workspace->reviews)
        review_free(&workspace->reviews->review);
    if (workspace->cache) {
        cache_close(workspace->cache);
        workspace_end_stage(workspace, "cache");
    }
    matchers_close(workspace->matchers);
    project_close(&workspace->project);
    for (size_t i = 0; i < workspace->worker_count; i++)
        arena_free(&workspace->workers[i].results);
    arena_free(&workspace->arena);
}

void workspace_end_stage(Workspace *workspace, const char *name) {
    double now = clock_seconds();
    StageTime stage = {name, now - workspace->stage_started};
    workspace->stage_started = now;
    array_push(&workspace->arena, workspace->stages, stage);
    const Observer *observer = &workspace->request->observer;
    if (observer->stage_done)
        observer->stage_done(observer->context, stage);
}

Pipeline *pipeline_open(Workspace *workspace, const ReviewRequest *request) {
    Pipeline *pipeline = memory_alloc(sizeof *pipeline);
    *pipeline = (Pipeline){.workspace = workspace,
                           .request = request,
                           .project = workspace->project,
                           .settings = workspace->settings,
                           .change = request->change ? *request->change : workspace->change,
                           .next = workspace->reviews};
    pipeline->worker_arenas = arena_new(&pipeline->arena, Arena, workspace->worker_count);
    return workspace->reviews = pipeline;
}

void review_free(const Review *review) {
    Pipeline *pipeline = (Pipeline *)review, **link = &pipeline->workspace->reviews;
    while (*link != pipeline)
        link = &(*link)->next;
    *link = pipeline->next;
    for (size_t i = 0; i < pipeline->workspace->worker_count; i++)
        arena_free(&pipeline->worker_arenas[i]);
    arena_free(&pipeline->arena);
    free(pipeline);
}
