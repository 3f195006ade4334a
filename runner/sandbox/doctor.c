#include "runner/sandbox/doctor.h"

#include "runner/sandbox/host.h"
#include "runner/sandbox/launch.h"
#include "runner/sandbox/runtime.h"
#include "runner/sandbox/sandbox.h"
#include "runner/sandbox/toolchain.h"

#define CGROUP_ADVICE                                                                                        \
    "Without a cgroup, a watchdog holds the memory limit and --strict refuses to run. To delegate one, "     \
    "start assay with `systemd-run --user --scope -p Delegate=yes`, or name one in ASSAY_CGROUP."

static const char *bare_reason(const char *message, Backend backend, Arena *arena) {
    Str text = str_replace(arena, str_of(message),
                           arena_printf(arena, NO_SANDBOX "%s: ", backend_names[backend]), "");
    return str_replace(arena, text, SEE_DOCTOR, "").data;
}

static Diagnosis try_command(Job *job, const char *program, Arena *arena) {
    job_set_command(job, (StringList){&program, 1}, arena);
    RunResult result = sandbox_run(job, arena);
    bool works = result.status == STATUS_OK;
    return (Diagnosis){backend_names[job->backend], works,
                       works ? NULL : bare_reason(result.message, job->backend, arena), NULL,
                       result.enforced};
}

static Diagnosis examine_native(Arena *arena) {
    Job job = job_start(BACKEND_NATIVE, arena);
    Diagnosis found = try_command(&job, "true", arena);
    if (!found.works && !str_contains(str_of(found.detail), "CGROUP"))
        found.advice = host_namespace_advice();
    else if (!(found.enforced & CONTROL(CGROUP)))
        found.advice = CGROUP_ADVICE;
    return found;
}

static Diagnosis examine_container(const char *image, Arena *arena) {
    const char *engine = NULL;
    Error err;
    if (!container_engine(&engine, arena, &err))
        return (Diagnosis){backend_names[BACKEND_CONTAINER], false, str_copy(arena, str_of(err.message)),
                           "Install the package podman."};
    Job job = job_start(BACKEND_CONTAINER, arena);
    job.image = image;
    Diagnosis found = try_command(&job, "true", arena);
    if (found.works)
        found.detail = arena_printf(arena, "%s, with %s", engine, job.image);
    else
        found.advice =
            arena_printf(arena, "See that `%s info` works, and run `%s pull %s`.", engine, engine, job.image);
    return found;
}

static Diagnosis examine_toolchain(const Runtime *runtime, Arena *arena) {
    Tool first = {0}, other = {0};
    for (size_t i = 0; i < runtime->tools.count; i++)
        if (!tool_find(i ? &other : &first, runtime->tools.items[i], arena))
            return (Diagnosis){runtime->id, false,
                               arena_printf(arena, "%s is not installed", runtime->tools.items[i]),
                               arena_printf(arena, "Install the package %s.", runtime->package)};
    return (Diagnosis){runtime->id, true, first.path};
}

HostReport doctor_examine(const char *image, Arena *arena) {
    HostReport host_report = {{examine_native(arena), examine_container(image, arena)}};
    RuntimeList runtimes = runtimes_load(arena);
    for (size_t i = 0; i < runtimes.count; i++)
        array_push(arena, host_report.toolchains, examine_toolchain(&runtimes.items[i], arena));
    return host_report;
}
