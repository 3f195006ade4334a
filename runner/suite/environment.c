#include "runner/suite/environment.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "runner/results/results.h"
#include "runner/suite/run_folder.h"

/* What a script or a makefile is likely to call. The later ones come first in PATH. */
#define USUAL_TOOLS "java mvn go node npm npx cargo rustc"
#define PASSED_VARIABLES "PYTHONPATH VIRTUAL_ENV NODE_PATH RUSTFLAGS"

/* Only the packages are shown: credentials lie beside them. */
typedef struct {
    const char *marker;   /* a file of the projects that use it */
    const char *variable; /* names the folder, on the host and in the sandbox */
    const char *usual, *part;
    bool needs_writing;
} Store;

static const Store stores[] = {
    {"go.mod", "GOMODCACHE", "go/pkg/mod", "."},
    {"go.mod", "GOCACHE", ".cache/go-build", ".", true},
    {"Cargo.toml", "CARGO_HOME", ".cargo", "registry"},
    {"Cargo.toml", "CARGO_HOME", ".cargo", "git"},
    {".", "PYTHONUSERBASE", ".local", "lib"},
    {"pom.xml", "MAVEN_REPOSITORY", ".m2/repository", "."},
};

typedef struct {
    Job *job;
    StringList variables;
    const char *top, *here;
    Arena *arena;
} TestEnvironment;

static void set(TestEnvironment *environment, const char *name, const char *value) {
    array_push(environment->arena, environment->variables,
               arena_printf(environment->arena, "%s=%s", name, value));
}

static const char *variable_or(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static bool project_has(const TestEnvironment *environment, const char *name) {
    return file_exists(path_join(environment->arena, environment->top, name)) ||
           file_exists(path_join(environment->arena, environment->here, name));
}

static void add_store(TestEnvironment *environment, const Store *store, bool may_overlay) {
    Arena *arena = environment->arena;
    const char *folder =
        variable_or(store->variable, path_join(arena, variable_or("HOME", ""), store->usual));
    const char *part = path_normalize(arena, path_join(arena, folder, store->part));
    Error reserved;
    if (folder[0] != '/' || !file_is_folder(part))
        return;
    if (!path_below(environment->top, part) && job_add_mount(environment->job, part, arena, &reserved) &&
        may_overlay && store->marker[0] != '.')
        array_last(environment->job->mounts).kind = MOUNT_THROWAWAY;
    set(environment, store->variable, folder);
    if (strcmp(store->marker, "pom.xml") == 0)
        set(environment, "MAVEN_OPTS", arena_printf(arena, "-Dmaven.repo.local=%s", folder));
}

static void add_stores(TestEnvironment *environment, bool may_overlay) {
    for (const Store *store = stores; store < stores + COUNT(stores); store++)
        if (project_has(environment, store->marker) && (may_overlay || !store->needs_writing))
            add_store(environment, store, may_overlay);
}

static void add_variables(TestEnvironment *environment) {
    Arena *arena = environment->arena;
    set(environment, "HOME", RUN_FOLDER_HOME);
    for (Str rest = str_of(PASSED_VARIABLES), name; str_split(&rest, ' ', &name);)
        if (getenv(str_copy(arena, name)))
            set(environment, str_copy(arena, name), getenv(str_copy(arena, name)));
    for (size_t i = 0; i < test_tool_count; i++) {
        const char *name = test_tools[i]->options_variable;
        if (name)
            set(environment, name,
                arena_printf(arena, "%s %s", test_tools[i]->options, variable_or(name, "")));
    }
    set(environment, "PYTHONUNBUFFERED", "1");
    /* The search for leaks needs ptrace, and without it would fail every sanitized program. */
    set(environment, "LSAN_OPTIONS", "detect_leaks=0");
    set(environment, "RUST_BACKTRACE", "1");
    set(environment, "GCC_EXTRA_DIAGNOSTIC_OUTPUT", "fixits-v1");
    set(environment, "CCC_OVERRIDE_OPTIONS", "#+-fdiagnostics-parseable-fixits");
    if (!environment->job->has_network) {
        set(environment, "CARGO_NET_OFFLINE", "true");
        set(environment, "MAVEN_ARGS", "--offline");
    }
}

static void add_tool(TestEnvironment *environment, const char *name) {
    array_push(environment->arena, environment->job->tools, name);
}

static void add_each_tool(TestEnvironment *environment, const char *names) {
    for (Str rest = str_of(names ? names : ""), name; str_split(&rest, ' ', &name);)
        add_tool(environment, str_copy(environment->arena, name));
}

/* A virtual environment links to an interpreter that lies elsewhere. */
static void add_tools(TestEnvironment *environment, const char *program) {
    Arena *arena = environment->arena;
    add_each_tool(environment, USUAL_TOOLS);
    for (size_t i = 0; i < test_tool_count; i++)
        add_each_tool(environment, test_tools[i]->programs);
    add_each_tool(environment, "python python3");
    add_tool(environment, path_join(arena, environment->top, ".venv/bin/python"));
    add_tool(environment, path_join(arena, environment->top, "venv/bin/python"));
    if (strchr(program, '/')) {
        program = path_normalize(arena, path_join(arena, environment->here, program));
        add_tool(environment, path_join(arena, path_parent(arena, program), "python"));
    }
    add_tool(environment, program);
}

void job_set_environment(Job *job, StringList command, const char *top, const char *here, bool may_overlay,
                         Arena *arena) {
    TestEnvironment environment = {job, .top = top, .here = here, .arena = arena};
    StringList given = job->environment;
    add_variables(&environment);
    if (job->backend != BACKEND_CONTAINER) {
        add_stores(&environment, may_overlay);
        add_tools(&environment, command.items[0]);
    }
    for (size_t i = 0; i < given.count; i++)
        array_push(arena, environment.variables, given.items[i]);
    job->environment = environment.variables;
    for (size_t i = 0; i < test_tool_count; i++)
        if (test_tools[i]->adapt)
            command = test_tools[i]->adapt(command, arena);
    job->steps[STEP_RUN].arguments = command;
    job->start_folder = here;
    job->merges_output = job->allows_unmetered_memory = true;
}
