#include "runner/sandbox/sandbox.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "runner/sandbox/launch.h"

/* The warden keeps the time. These only guard against one that has stopped answering. */
#define START_SECONDS 120.0
#define GRACE_SECONDS 30.0

enum { TIMELINE_POINTS = 1000 };

typedef enum { PHASE_STARTING, PHASE_RUNNING, PHASE_DONE, PHASE_BROKEN } Phase;

struct Sandbox {
    const Job *job;
    RunObserver observer;
    Arena *arena;
    Launch launch;
    Queue incoming, outgoing;
    Phase phase;
    StepKind step;
    bool is_launched, wants_input;
    double deadline;
    size_t samples, sample_stride;
    Buffer kept[CHANNEL_OUT + 1]; /* the compiler's output, and the program's by descriptor */
    RunResult result;
};

static void keep_sample(Sandbox *sandbox, Usage usage) {
    RunResult *result = &sandbox->result;
    if (result->timeline.count == TIMELINE_POINTS) {
        result->timeline.count /= 2;
        sandbox->sample_stride *= 2;
        for (size_t i = 0; i < result->timeline.count; i++)
            result->timeline.items[i] = result->timeline.items[2 * i];
    }
    if (sandbox->samples++ % sandbox->sample_stride == 0)
        array_push(sandbox->arena, result->timeline, usage);
}

static bool take_sample(Sandbox *sandbox, const Message *message) {
    Usage usage;
    if (!wire_read_struct(&usage, sizeof usage, message))
        return false;
    if (sandbox->observer.sample)
        sandbox->observer.sample(sandbox->observer.context, sandbox->step, usage);
    if (sandbox->observer.keeps_timeline && sandbox->step == STEP_RUN)
        keep_sample(sandbox, usage);
    return true;
}

static bool take_output(Sandbox *sandbox, const Message *message) {
    int stream =
        message->tag == STDOUT_FILENO || message->tag == CHANNEL_OUT ? (int)message->tag : STDERR_FILENO;
    if (sandbox->observer.output)
        sandbox->observer.output(sandbox->observer.context, sandbox->step, stream, message->body);
    else
        buffer_add(&sandbox->kept[sandbox->step == STEP_RUN ? stream : 0], message->body);
    return true;
}

static bool take_ending(Sandbox *sandbox, const Message *message) {
    RunResult *result = &sandbox->result;
    Ending ending;
    if (!wire_read_struct(&ending, sizeof ending, message) || ending.exceeded > LIMIT_NONE)
        return false;
    result->ending = ending;
    if (sandbox->observer.keeps_timeline && sandbox->step == STEP_RUN)
        array_push(sandbox->arena, result->timeline,
                   (Usage){ending.usage.wall_seconds, ending.usage.cpu_seconds});
    return true;
}

static bool take_start(Sandbox *sandbox, const Message *message) {
    sandbox->step = message->tag == STEP_RUN ? STEP_RUN : STEP_COMPILE;
    sandbox->deadline =
        clock_seconds() + sandbox->job->steps[sandbox->step].limits.of[LIMIT_TIME] + GRACE_SECONDS;
    return true;
}

static bool take_message(Sandbox *sandbox, const Message *message) {
    switch (message->type) {
    case WIRE_READY:
        sandbox->result.enforced = message->tag & ALL_CONTROLS;
        sandbox->phase = PHASE_RUNNING;
        return true;
    case WIRE_STARTED:
        return take_start(sandbox, message);
    case WIRE_WANTS_INPUT:
        sandbox->wants_input = !sandbox->job->has_channel;
        return true;
    case WIRE_OUTPUT:
        return take_output(sandbox, message);
    case WIRE_SAMPLE:
        return take_sample(sandbox, message);
    case WIRE_ENDED:
        return take_ending(sandbox, message);
    case WIRE_FILE:
        array_push(sandbox->arena, sandbox->result.files, wire_read_file(message, sandbox->arena));
        return true;
    case WIRE_DONE:
        sandbox->phase = PHASE_DONE;
        return true;
    default:
        return false;
    }
}

/* Stops at the message that ends the start, so that sandbox_start calls no observer. */
static void take_messages(Sandbox *sandbox) {
    Message message;
    for (Phase phase = sandbox->phase; phase == sandbox->phase && wire_take(&message, &sandbox->incoming);)
        if (!take_message(sandbox, &message))
            sandbox->phase = PHASE_BROKEN;
}

static void send_pending(Sandbox *sandbox) {
    Str pending = queue_pending(&sandbox->outgoing);
    ssize_t sent =
        send(sandbox->launch.process.input, pending.data, pending.size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || (errno != EAGAIN && errno != EINTR))
        sandbox->outgoing.taken += sent >= 0 ? (size_t)sent : pending.size;
}

static void send_input(Sandbox *sandbox) {
    char chunk[WIRE_CHUNK];
    ssize_t got = sandbox->observer.input < 0 ? 0 : read(sandbox->observer.input, chunk, sizeof chunk);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    wire_put(&sandbox->outgoing, WIRE_INPUT, 0, (Str){chunk, got > 0 ? (size_t)got : 0});
    sandbox->wants_input = false;
}

/* A job in the background that reads its terminal would be suspended. */
static int readable_input(const Sandbox *sandbox) {
    pid_t foreground = sandbox->wants_input ? tcgetpgrp(sandbox->observer.input) : -1;
    return sandbox->wants_input && (foreground <= 0 || foreground == getpgrp()) ? sandbox->observer.input
                                                                                : -1;
}

static void receive(Sandbox *sandbox) {
    ssize_t got = queue_fill(&sandbox->incoming, sandbox->launch.process.input);
    if (got == 0 || (got < 0 && errno != EINTR))
        sandbox->phase = PHASE_BROKEN;
    else
        take_messages(sandbox);
    /* After a slow observer, the warden needs a moment to send what has piled up. */
    sandbox->deadline = fmax(sandbox->deadline, clock_seconds() + GRACE_SECONDS);
}

static void exchange(Sandbox *sandbox, double seconds) {
    if (sandbox->wants_input && sandbox->observer.input < 0)
        send_input(sandbox);
    short wanted = POLLIN | (queue_pending(&sandbox->outgoing).size ? POLLOUT : 0);
    struct pollfd events[] = {{sandbox->launch.process.input, wanted}, {readable_input(sandbox), POLLIN}};
    int ready = poll(events, COUNT(events), (int)(fmin(seconds, 1) * 1000));
    if (events[1].revents)
        send_input(sandbox);
    if (events[0].revents & POLLOUT)
        send_pending(sandbox);
    if (events[0].revents & ~POLLOUT)
        receive(sandbox);
    else if (ready == 0 && clock_seconds() > sandbox->deadline)
        sandbox->phase = PHASE_BROKEN;
}

static const char *end_launch(Sandbox *sandbox, bool is_orderly) {
    sandbox->is_launched = false;
    return launch_end(&sandbox->launch, is_orderly, sandbox->arena);
}

/* NULL if the sandbox stands, else why not. */
static const char *try_backend(Sandbox *sandbox, Backend backend) {
    Error err;
    sandbox->incoming = sandbox->outgoing = (Queue){.bytes.arena = sandbox->arena};
    sandbox->result.backend = backend;
    if (!launch_start(&sandbox->launch, sandbox->job, backend, sandbox->arena, &err))
        return str_copy(sandbox->arena, str_of(err.message));
    sandbox->is_launched = true;
    sandbox->deadline = clock_seconds() + START_SECONDS;
    if (!sandbox->launch.knows_plan)
        plan_put(&sandbox->outgoing, &sandbox->launch.plan);
    for (sandbox->phase = PHASE_STARTING; sandbox->phase == PHASE_STARTING;)
        exchange(sandbox, 1);
    ControlSet lacking = sandbox->launch.plan.settings.required & ~sandbox->result.enforced;
    if (sandbox->phase == PHASE_RUNNING && !lacking)
        return NULL;
    bool is_refusal = sandbox->phase == PHASE_RUNNING;
    const char *complaint = end_launch(sandbox, is_refusal);
    sandbox->phase = PHASE_BROKEN;
    sandbox->result.enforced = 0;
    if (is_refusal)
        return arena_printf(sandbox->arena, "--strict needs %s", controls_text(lacking, sandbox->arena));
    return complaint;
}

static const char *try_backends(Sandbox *sandbox) {
    Backend wanted = sandbox->job->backend;
    Backend first = wanted == BACKEND_FIRST_THAT_WORKS ? BACKEND_NATIVE : wanted;
    const char *problem = try_backend(sandbox, first);
    if (!problem || sandbox->launch.is_job_at_fault)
        return problem;
    problem = arena_printf(sandbox->arena, "%s: %s.", backend_names[first], problem);
    if (first != wanted) {
        const char *second = try_backend(sandbox, BACKEND_CONTAINER);
        if (!second)
            return NULL;
        problem = arena_printf(sandbox->arena, "%s container: %s.", problem, second);
        sandbox->result.backend = first;
    }
    return arena_printf(sandbox->arena, NO_SANDBOX "%s" SEE_DOCTOR, problem);
}

Sandbox *sandbox_start(const Job *job, RunObserver observer, Arena *arena) {
    Sandbox *sandbox = arena_new(arena, Sandbox, 1);
    *sandbox = (Sandbox){.job = job,
                         .observer = observer,
                         .arena = arena,
                         .phase = PHASE_BROKEN,
                         .sample_stride = 1,
                         .kept = {{arena}, {arena}, {arena}, {arena}, {arena}},
                         .result = {.status = STATUS_SANDBOX_ERROR, .ending.exceeded = LIMIT_NONE}};
    sandbox->result.message = try_backends(sandbox);
    return sandbox;
}

bool sandbox_advance(Sandbox *sandbox, double seconds) {
    if (sandbox->phase == PHASE_RUNNING)
        take_messages(sandbox);
    if (sandbox->phase == PHASE_RUNNING)
        exchange(sandbox, seconds);
    return sandbox->phase == PHASE_RUNNING;
}

void sandbox_send(Sandbox *sandbox, Str bytes) {
    wire_put(&sandbox->outgoing, WIRE_INPUT, 0, bytes);
}

void sandbox_interrupt(Sandbox *sandbox) {
    wire_put(&sandbox->outgoing, WIRE_INTERRUPT, 0, (Str){0});
}

void sandbox_renew_limits(Sandbox *sandbox, const Limits *limits) {
    wire_put(&sandbox->outgoing, WIRE_LIMITS, 0, WIRE_STRUCT(*limits));
}

const RunResult *sandbox_so_far(const Sandbox *sandbox) {
    return &sandbox->result;
}

void sandbox_stop(Sandbox *sandbox) {
    if (sandbox->is_launched)
        shutdown(sandbox->launch.process.input, SHUT_WR);
}

RunResult sandbox_finish(Sandbox *sandbox) {
    RunResult *result = &sandbox->result;
    while (sandbox_advance(sandbox, 1))
        continue;
    if (sandbox->is_launched) {
        const char *complaint = end_launch(sandbox, sandbox->phase == PHASE_DONE);
        if (sandbox->phase == PHASE_DONE)
            result_judge(result, sandbox->job, sandbox->step, sandbox->arena);
        else
            result->message = complaint;
    }
    result->compile_output = buffer_str(&sandbox->kept[0]);
    result->output = buffer_str(&sandbox->kept[STDOUT_FILENO]);
    result->errors = buffer_str(&sandbox->kept[STDERR_FILENO]);
    result->reply = buffer_str(&sandbox->kept[CHANNEL_OUT]);
    return *result;
}

RunResult sandbox_run(const Job *job, Arena *arena) {
    return sandbox_finish(sandbox_start(job, (RunObserver){.input = -1}, arena));
}
