#include "runner/job/job.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "runner/job/state.h"

enum { NOBODY = 65534 };

const char *const backend_names[BACKEND_FIRST_THAT_WORKS] = {"native", "container", "none"};

Job job_start(Backend backend, Arena *arena) {
    Job job = {.steps = {{.limits = compiler_limits}, {.limits = default_limits}},
               .scratch_folder = "/tmp",
               .backend = backend,
               .identity = {geteuid(), getegid()}};
    if (backend == BACKEND_NONE)
        job.scratch_folder = path_join(arena, temporary_folder(), unique_name(arena));
    else if (job.identity.user == 0)
        job.identity = (Account){NOBODY, NOBODY};
    return job;
}

static bool is_reserved(const char *path) {
    return str_in(str_of(path), "/ /tmp /etc /dev /dev/shm /run") || path_below("/proc", path) ||
           path_below("/sys", path) || path_below(WORK_FOLDER, path);
}

bool job_add_mount(Job *job, const char *path, Arena *arena, Error *err) {
    const char *source = file_real_path(path, arena);
    if (!source)
        return fail(err, "cannot mount %s: %s", path, strerror(errno));
    const char *target = path[0] == '/' ? path_normalize(arena, path) : source;
    if (is_reserved(source) || is_reserved(target))
        return fail(err, "cannot mount %s: the sandbox has its own. Name only what the program needs.", path);
    array_push(arena, job->mounts, (Mount){MOUNT_VIEW, source, target});
    return true;
}

bool job_add_variable(Job *job, const char *assignment, Arena *arena, Error *err) {
    if (assignment[0] == '=' || !strchr(assignment, '='))
        return fail(err, "a variable is given as NAME=VALUE, not \"%s\"", assignment);
    array_push(arena, job->environment, assignment);
    return true;
}

/* 0 unless `text` is an id other than root's. */
static uint32_t parse_id(Str text) {
    bool is_number = text.size <= 10 && strspn(text.data, "0123456789") == text.size;
    unsigned long long id = is_number ? strtoull(text.data, NULL, 10) : 0;
    return id < UINT32_MAX ? (uint32_t)id : 0;
}

bool job_set_identity(Job *job, const char *text, Error *err) {
    Account identity = {parse_id(str_before_last(str_of(text), ':')),
                        parse_id(str_after_last(str_of(text), ':'))};
    if (!identity.user || !identity.group)
        return fail(err, "--user takes UID:GID, two numbers other than root's 0, not \"%s\"", text);
    if (geteuid() != 0 && (identity.user != geteuid() || identity.group != getegid()))
        return fail(err, "only root can run a program as another user. Leave out --user.");
    job->identity = identity;
    return true;
}

static const char *place_in_mounts(const Job *job, const char *path, Arena *arena) {
    for (size_t i = 0; path && i < job->mounts.count; i++) {
        const char *rest = path_below(job->mounts.items[i].source, path);
        if (rest)
            return path_normalize(arena, path_join(arena, job->mounts.items[i].target, rest));
    }
    return NULL;
}

void job_set_command(Job *job, StringList arguments, Arena *arena) {
    const char *program = arguments.items[0];
    StringList *command = &job->steps[STEP_RUN].arguments;
    if (!job->kept_folder)
        job->start_folder = place_in_mounts(job, file_real_path(".", arena), arena);
    /* In a kept folder, ./program is one of its files. Elsewhere it can only mean the host's. */
    if (program[0] != '/' && strchr(program, '/') && !job->kept_folder && file_exists(program))
        program = path_normalize(arena, path_join(arena, file_real_path(".", arena), program));
    array_push(arena, *command, program);
    for (size_t i = 1; i < arguments.count; i++)
        array_push(arena, *command, arguments.items[i]);
    if (program[0] == '/' || !strchr(program, '/'))
        array_push(arena, job->tools, program);
    if (!job->image)
        job->image = COMMAND_IMAGE;
}
