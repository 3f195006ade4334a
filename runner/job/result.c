#include "runner/job/result.h"

#include <math.h>

#include "base/buffer.h"

const char *const status_names[STATUS_COUNT] = {
    "ok",           "runtime_error",   "compile_error", "time_limit",   "memory_limit", "process_limit",
    "output_limit", "file_size_limit", "signaled",      "sandbox_error"};

const char *const control_names[CONTROL_COUNT] = {"filesystem",    "network", "pid_namespace",
                                                  "no_privileges", "seccomp", "mount_sockets",
                                                  "limits",        "cgroup"};

static const RunStatus status_of_limit[LIMIT_COUNT] = {
    [LIMIT_TIME] = STATUS_TIME_LIMIT,     [LIMIT_CPU] = STATUS_TIME_LIMIT,
    [LIMIT_MEMORY] = STATUS_MEMORY_LIMIT, [LIMIT_PROCESSES] = STATUS_PROCESS_LIMIT,
    [LIMIT_OUTPUT] = STATUS_OUTPUT_LIMIT, [LIMIT_FILE_SIZE] = STATUS_FILE_SIZE_LIMIT,
    [LIMIT_DISK] = STATUS_FILE_SIZE_LIMIT};

static const char *describe_excess(Limit limit, const Job *job, StepKind step, Arena *arena) {
    const char *excess = arena_printf(arena, "passed its %s limit of %s.", limit_noun(limit),
                                      limit_amount(limit, job->steps[step].limits.of[limit], arena));
    if (step != STEP_RUN)
        return excess;
    if (job->is_served)
        return arena_printf(arena, "%s Raise it with limits.%s in the request, up to the server's %s.",
                            excess, limit_key(limit), limit_option(limit));
    return arena_printf(arena, "%s Raise it with %s.", excess, limit_option(limit));
}

void result_judge(RunResult *result, const Job *job, StepKind step, Arena *arena) {
    const Ending *ending = &result->ending;
    const char *what = NULL;
    if (ending->exceeded != LIMIT_NONE) {
        result->status = status_of_limit[ending->exceeded];
        what = describe_excess(ending->exceeded, job, step, arena);
    } else if (ending->signal) {
        result->status = STATUS_SIGNALED;
        what = arena_printf(arena, "was ended by signal %d (%s).", ending->signal, strsignal(ending->signal));
    } else if (ending->exit_code) {
        result->status = STATUS_RUNTIME_ERROR;
        what = arena_printf(arena, "exited with code %d.", ending->exit_code);
    } else {
        result->status = STATUS_OK;
        return;
    }
    if (step == STEP_COMPILE)
        result->status = STATUS_COMPILE_ERROR;
    result->message = arena_printf(arena, "the %s %s", step == STEP_RUN ? "program" : "compiler", what);
}

const char *controls_text(ControlSet controls, Arena *arena) {
    Buffer text = {.arena = arena};
    for (Control control = 0; control < CONTROL_COUNT; control++)
        if (controls >> control & 1)
            buffer_printf(&text, "%s%s", text.size ? ", " : "", control_names[control]);
    return buffer_str(&text).data;
}

static void write_controls(JsonWriter *json, const char *key, ControlSet controls) {
    json_open_list(json, key);
    for (Control control = 0; control < CONTROL_COUNT; control++)
        if (controls >> control & 1)
            json_write_string(json, NULL, control_names[control]);
    json_close_list(json);
}

void controls_write_json(JsonWriter *json, ControlSet enforced) {
    write_controls(json, "enforced", enforced);
    write_controls(json, "missing", ~enforced);
}

static void write_usage(JsonWriter *json, Usage usage, const char *memory_key, const char *processes_key) {
    json_write_number(json, "cpu_seconds", round(usage.cpu_seconds * 1e4) / 1e4);
    json_write_number(json, "wall_seconds", round(usage.wall_seconds * 1e4) / 1e4);
    json_write_number(json, memory_key, usage.memory_bytes);
    json_write_number(json, processes_key, usage.processes);
}

static void write_extras(JsonWriter *json, const RunResult *result) {
    if (result->files.count) {
        json_open_list(json, "files");
        for (size_t i = 0; i < result->files.count; i++) {
            json_open_row(json, NULL);
            json_write_string(json, "path", result->files.items[i].path);
            json_write_text(json, "content", result->files.items[i].content);
            json_close_object(json);
        }
        json_close_list(json);
    }
    if (result->timeline.count) {
        json_open_list(json, "timeline");
        for (size_t i = 0; i < result->timeline.count; i++) {
            json_open_row(json, NULL);
            write_usage(json, result->timeline.items[i], "memory_bytes", "processes");
            json_close_object(json);
        }
        json_close_list(json);
    }
}

void result_write_json(JsonWriter *json, const RunResult *result) {
    const Ending *ending = &result->ending;
    bool has_ended = result->status != STATUS_SANDBOX_ERROR;
    json_write_string(json, "status", status_names[result->status]);
    json_write_string(json, "message", result->message);
    json_write_string(json, "exceeded", ending->exceeded == LIMIT_NONE ? NULL : limit_key(ending->exceeded));
    json_write_number(json, "exit_code", has_ended && !ending->signal ? (double)ending->exit_code : NAN);
    json_write_number(json, "signal", ending->signal ? (double)ending->signal : NAN);
    json_write_text(json, "stdout", result->output);
    json_write_text(json, "stderr", result->errors);
    json_write_text(json, "compile_output", result->compile_output);
    write_usage(json, ending->usage, "peak_memory_bytes", "peak_processes");
    json_open_row(json, "isolation");
    json_write_string(json, "backend", backend_names[result->backend]);
    controls_write_json(json, result->enforced);
    json_close_object(json);
    write_extras(json, result);
}
