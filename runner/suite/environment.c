#include "runner/suite/environment.h"

#include <stdlib.h>

#include "base/path.h"
#include "runner/results/results.h"
#include "runner/suite/run_folder.h"
#include "runner/suite/stores.h"

/* What a script or a makefile is likely to call. The later ones come first in PATH. */
#define USUAL_TOOLS "java mvn go node npm npx cargo rustc"
#define PASSED_VARIABLES                                                                                     \
    "PYTHONPATH VIRTUAL_ENV NODE_PATH RUSTFLAGS TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_COLLATE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME"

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

/* True if it is told to run only some tests. */
static bool add_options(TestEnvironment *environment, const TestTool *tool, StringList only) {
    Arena *arena = environment->arena;
    const char *name = tool->options_variable,
               *selection = tool->select && only.count ? tool->select(only, arena) : NULL;
    if (name)
        set(environment, name,
            arena_printf(arena, "%s %s %s", tool->options, selection ? selection : "",
                         variable_or(name, "")));
    if (tool->helper)
        array_push(arena, environment->job->files, (JobFile){tool->helper_name, str_of(*tool->helper)});
    return selection != NULL;
}

static void add_variables(TestEnvironment *environment) {
    Arena *arena = environment->arena;
    set(environment, "HOME", RUN_FOLDER_HOME);
    for (Str rest = str_of(PASSED_VARIABLES), name; str_split(&rest, ' ', &name);)
        if (getenv(str_copy(arena, name)))
            set(environment, str_copy(arena, name), getenv(str_copy(arena, name)));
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

static void add_all(TestEnvironment *environment, StringList variables) {
    for (size_t i = 0; i < variables.count; i++)
        array_push(environment->arena, environment->variables, variables.items[i]);
}

bool job_set_environment(Job *job, const TestSetting *setting, Arena *arena) {
    TestEnvironment environment = {job, .top = setting->project->top, .here = setting->here, .arena = arena};
    StringList command = setting->command;
    bool is_narrowed = false;
    add_variables(&environment);
    if (job->backend != BACKEND_CONTAINER) {
        add_all(&environment, stores_add(job, setting, arena));
        add_tools(&environment, command.items[0]);
    }
    for (size_t i = 0; i < test_tool_count; i++) {
        is_narrowed |= add_options(&environment, test_tools[i], setting->only);
        command = test_tools[i]->adapt ? test_tools[i]->adapt(command, arena) : command;
    }
    add_all(&environment, job->environment);
    job->environment = environment.variables;
    job->steps[STEP_RUN].arguments = command;
    job->start_folder = setting->here;
    job->merges_output = job->allows_unmetered_memory = true;
    return is_narrowed;
}
