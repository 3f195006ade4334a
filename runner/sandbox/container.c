#include "runner/sandbox/container.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/system.h"
#include "runner/job/state.h"
#include "runner/sandbox/toolchain.h"
#include "runner/sandbox/warden_image.h"

#define WARDEN_PATH "/.assay-warden"

enum { MOST_PROCESSORS = 4 };

static const char fixed_options[] =
    "run --rm --interactive --pull=never --read-only --cap-drop=ALL --security-opt=no-new-privileges "
    "--init=false --sig-proxy=false --stop-timeout=0 --log-driver=none --no-healthcheck --hostname=sandbox "
    "--workdir=/ --entrypoint=" WARDEN_PATH;

bool container_engine(const char **out, Arena *arena, Error *err) {
    const char *named = getenv("ASSAY_CONTAINER_ENGINE");
    if (named && *named) {
        *out = named[0] == '/' && file_exists(named) ? named : program_in_path(named, arena);
        return *out || fail(err, "ASSAY_CONTAINER_ENGINE names %s, which is not installed", named);
    }
    *out = program_in_path("podman", arena);
    if (!*out)
        *out = program_in_path("docker", arena);
    return *out || fail(err, "neither podman nor docker is installed");
}

static void add_words(StringList *arguments, const char *words, Arena *arena) {
    Str word;
    for (Str rest = str_of(words); str_split(&rest, ' ', &word);)
        array_push(arena, *arguments, str_copy(arena, word));
}

static void discard_container(const char *marker, Arena *arena) {
    Command command = {0};
    Process process;
    Error ignored;
    const char *engine = NULL;
    if (!container_engine(&engine, arena, &ignored))
        return;
    array_push(arena, command.arguments, engine);
    add_words(&command.arguments, "rm --force --volumes", arena);
    array_push(arena, command.arguments, path_name(marker));
    if (process_start(&process, &command, arena, &ignored) && process_finish(&process, arena).status >= 0)
        unlink(marker);
}

/* The engine holds the most that any step may use, and the warden each step's own limits. */
static void add_limits(StringList *arguments, const Plan *plan, bool is_podman, Arena *arena) {
    double memory = plan_ceiling(plan, LIMIT_MEMORY), disk = plan_ceiling(plan, LIMIT_DISK);
    add_words(arguments,
              arena_printf(arena, "--memory=%.0f --memory-swap=%.0f --pids-limit=%.0f --shm-size=%.0f",
                           memory, memory, plan_ceiling(plan, LIMIT_PROCESSES), disk),
              arena);
    /* Rootless Podman is seldom given the cpu controller, and refuses to start if it is asked for. */
    if (!is_podman || geteuid() == 0)
        add_words(arguments, arena_printf(arena, "--cpus=%zu", min_size(system_cores(), MOST_PROCESSORS)),
                  arena);
    const char *options = arena_printf(arena, "rw,exec,nosuid,nodev,mode=1777,size=%.0f", disk);
    add_words(arguments, arena_printf(arena, "--tmpfs=/tmp:%s", options), arena);
    if (!plan->settings.keeps_work)
        add_words(arguments, arena_printf(arena, "--tmpfs=" WORK_FOLDER ":%s", options), arena);
}

static void add_isolation(StringList *arguments, const Plan *plan, bool is_podman, Arena *arena) {
    Account identity = plan->settings.identity;
    add_words(arguments, arena_printf(arena, "--user=%u:%u", identity.user, identity.group), arena);
    if (!plan->settings.has_network)
        add_words(arguments, "--network=none", arena);
    if (is_podman)
        add_words(arguments, "--read-only-tmpfs=false --image-volume=ignore --http-proxy=false", arena);
    if (is_podman && geteuid() != 0)
        add_words(arguments, "--userns=keep-id", arena);
}

/* "z" has SELinux let containers in. It relabels, so it is only for assay's own files. */
static bool add_volume(StringList *arguments, Mount mount, Arena *arena, Error *err) {
    static const char *const options[] = {
        [MOUNT_VIEW] = "ro", [MOUNT_SYSTEM] = "ro,z", [MOUNT_WRITABLE] = "rw,z"};
    if (strchr(mount.source, ':') || strchr(mount.target, ':'))
        return fail(err, "an engine cannot mount %s, whose path has a colon", mount.source);
    array_push(arena, *arguments,
               arena_printf(arena, "--volume=%s:%s:%s", mount.source, mount.target, options[mount.kind]));
    return true;
}

static bool add_volumes(StringList *arguments, const Plan *plan, Arena *arena, Error *err) {
    Mount warden = {MOUNT_SYSTEM, NULL, WARDEN_PATH};
    bool ok = warden_file(&warden.source, arena, err) && add_volume(arguments, warden, arena, err);
    for (size_t i = 0; ok && i < plan->mounts.count; i++)
        ok = add_volume(arguments, plan->mounts.items[i], arena, err);
    return ok;
}

bool container_start(Container *out, Process *process, const Plan *plan, const char *image, Arena *arena,
                     Error *err) {
    const char *engine = NULL, *markers = NULL, *name = unique_name(arena);
    if (!image || !is_word_byte(image[0]))
        return fail(err, "\"%s\" is not the name of an image. Give one with --image", image ? image : "");
    if (!container_engine(&engine, arena, err) || !state_folder(&markers, "containers", arena, err))
        return false;
    sweep_leftovers(markers, discard_container, arena);
    bool is_podman = str_contains(str_of(path_name(engine)), "podman");
    Command command = {0};
    array_push(arena, command.arguments, engine);
    add_words(&command.arguments, arena_printf(arena, "%s --name=%s", fixed_options, name), arena);
    add_limits(&command.arguments, plan, is_podman, arena);
    add_isolation(&command.arguments, plan, is_podman, arena);
    out->marker = path_join(arena, markers, name);
    if (!add_volumes(&command.arguments, plan, arena, err) || !file_create(out->marker, str_of(""), err))
        return false;
    array_push(arena, command.arguments, image);
    if (process_start(process, &command, arena, err))
        return true;
    unlink(out->marker);
    return false;
}

void container_end(const Container *container, bool is_gone, Arena *arena) {
    if (is_gone)
        unlink(container->marker);
    else
        discard_container(container->marker, arena);
}
