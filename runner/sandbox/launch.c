#include "runner/sandbox/launch.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/path.h"
#include "runner/sandbox/cgroup.h"
#include "runner/sandbox/host.h"
#include "runner/sandbox/toolchain.h"
#include "runner/sandbox/warden_image.h"

enum { PARTING_MILLISECONDS = 2000 };

static void add_folders(Plan *plan, const Job *job, Arena *arena) {
    const char *work = WORK_FOLDER;
    if (plan->settings.backend == BACKEND_NONE)
        work = job->kept_folder ? job->kept_folder : path_join(arena, job->scratch_folder, "box");
    else if (job->kept_folder)
        array_push(arena, plan->mounts, (Mount){MOUNT_WRITABLE, job->kept_folder, WORK_FOLDER});
    const char *folders[] = {[FOLDER_WORK] = work,
                             [FOLDER_SCRATCH] = job->scratch_folder,
                             [FOLDER_START] = job->start_folder ? job->start_folder : work};
    plan->lists[LIST_FOLDERS] = (StringList){arena_copy(arena, folders, sizeof folders), COUNT(folders)};
}

/* `search_path` is NULL where an image sets its own. */
static void add_environment(Plan *plan, const Job *job, const char *search_path, Arena *arena) {
    StringList *variables = &plan->lists[LIST_ENVIRONMENT];
    if (search_path)
        array_push(arena, *variables, arena_printf(arena, "PATH=%s", search_path));
    array_push(arena, *variables, arena_printf(arena, "HOME=%s", job->scratch_folder));
    array_push(arena, *variables, arena_printf(arena, "TMPDIR=%s", job->scratch_folder));
    array_push(arena, *variables, "LANG=C.UTF-8");
    for (size_t i = 0; i < job->environment.count; i++)
        array_push(arena, *variables, job->environment.items[i]);
}

static Plan start_plan(const Job *job, Backend backend, Arena *arena) {
    ControlSet required = ALL_CONTROLS & ~(job->has_network ? CONTROL(NETWORK) : 0);
    Plan plan = {.settings = {.backend = backend,
                              .identity = job->identity,
                              .required = job->is_strict ? required : 0,
                              .has_network = job->has_network,
                              .has_channel = job->has_channel,
                              .keeps_work = job->kept_folder != NULL,
                              .merges_output = job->merges_output,
                              .allows_unmetered_memory = job->allows_unmetered_memory},
                 .files = job->files};
    for (StepKind step = 0; step < STEP_COUNT; step++) {
        plan.settings.limits[step] = job->steps[step].limits;
        plan.lists[LIST_ARGUMENTS + step] = job->steps[step].arguments;
    }
    plan.lists[LIST_COLLECTED] = job->collected;
    for (size_t i = 0; i < job->mounts.count; i++)
        array_push(arena, plan.mounts, job->mounts.items[i]);
    add_folders(&plan, job, arena);
    return plan;
}

static bool is_shown(const Plan *plan, const char *path) {
    for (size_t i = 0; i < plan->mounts.count; i++)
        if (path_below(plan->mounts.items[i].target, path))
            return true;
    return false;
}

static void show_tool(Plan *plan, const Tool *tool, Arena *arena) {
    for (size_t i = 0; i < tool->mounts.count; i++)
        if (!is_shown(plan, tool->mounts.items[i].target))
            array_push(arena, plan->mounts, tool->mounts.items[i]);
}

static bool add_tools(Plan *plan, const Job *job, Arena *arena, Error *err) {
    const char *search_path = SYSTEM_PATH;
    for (size_t i = 0; i < job->tools.count; i++) {
        Tool tool;
        if (!tool_find(&tool, job->tools.items[i], arena)) {
            if (job->package)
                return fail(err,
                            "%s is not installed. Install the package %s, or name an --image that has it.",
                            job->tools.items[i], job->package);
            continue;
        }
        show_tool(plan, &tool, arena);
        if (tool.search_folder)
            search_path = arena_printf(arena, "%s:%s", tool.search_folder, search_path);
    }
    add_environment(plan, job, search_path, arena);
    return true;
}

/* The work folder goes first, since it holds the layers of others. */
static const char *sort_key(const Mount *mount) {
    return strcmp(mount->target, WORK_FOLDER) == 0 ? "" : mount->target;
}

static int compare_mounts(const void *a, const void *b) {
    return strcmp(sort_key(a), sort_key(b));
}

static bool start_warden(Launch *launch, Arena *arena, Error *err) {
    launch->knows_plan = launch->plan.settings.backend == BACKEND_NATIVE && warden_can_be_copy();
    return launch->knows_plan ? warden_start_copy(&launch->process, &launch->plan, arena, err)
                              : warden_start(&launch->process, arena, err);
}

static bool start_on_host(Launch *launch, const Job *job, Arena *arena, Error *err) {
    Plan *plan = &launch->plan;
    bool is_native = plan->settings.backend == BACKEND_NATIVE;
    if (is_native)
        host_add_system_mounts(&plan->mounts, job->has_network, arena);
    launch->is_job_at_fault = !add_tools(plan, job, arena, err);
    if (launch->is_job_at_fault || (is_native && !host_has_recent_kernel(err)))
        return false;
    array_sort(plan->mounts, compare_mounts); /* a folder before what is mounted in it */
    launch->is_job_at_fault = is_native && !cgroups_create(plan, arena, err);
    return !launch->is_job_at_fault && start_warden(launch, arena, err);
}

bool launch_start(Launch *out, const Job *job, Backend backend, Arena *arena, Error *err) {
    *out = (Launch){.plan = start_plan(job, backend, arena)};
    if (backend == BACKEND_CONTAINER) {
        add_environment(&out->plan, job, NULL, arena);
        return container_start(&out->container, &out->process, &out->plan, job->image, arena, err);
    }
    if (start_on_host(out, job, arena, err))
        return true;
    cgroups_remove(&out->plan);
    return false;
}

const char *launch_end(Launch *launch, bool is_orderly, Arena *arena) {
    shutdown(launch->process.input, SHUT_WR);
    if (!is_orderly && poll(&(struct pollfd){launch->process.input, POLLRDHUP}, 1, PARTING_MILLISECONDS) <= 0)
        kill(launch->process.id, SIGKILL);
    ProcessResult ended = process_finish(&launch->process, arena);
    cgroups_remove(&launch->plan);
    if (launch->plan.settings.backend == BACKEND_CONTAINER)
        container_end(&launch->container, is_orderly && ended.status == 0, arena);
    Str complaint = str_trim(ended.errors);
    if (complaint.size)
        return str_replace(arena, complaint, "\n", " ").data;
    return ended.status < 0 ? "the sandbox was killed, or stopped answering"
                            : arena_printf(arena, "the sandbox ended early, with code %d", ended.status);
}
