/* The protocol, over the job's channel. The interpreter replies once when it is ready, and once for
 * each request. A size of 0 in a reply is no value.
 *
 *   request   SIZE \n CODE
 *   reply     EXIT_CODE CPU_SECONDS PEAK_BYTES SIZE \n VALUE
 */
#include "runner/sandbox/session.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "base/system.h"
#include "runner/sandbox/runtime.h"
#include "runner/sandbox/sandbox.h"

#define LIFETIME_SECONDS (7 * 24 * 3600.0)
#define START_SECONDS 60.0
#define INTERRUPT_SECONDS 1.0 /* for the code to stop by itself */
#define CHECK_SECONDS 0.05

enum { INTERRUPTS = 2 };

extern const char *const embedded_session_py, *const embedded_session_cjs;

typedef enum { REPLY_PENDING, REPLY_WHOLE, REPLY_GARBLED, REPLY_NEVER } ReplyState;

struct Session {
    Job base, job;
    bool is_python;
    const char *project;
    Sandbox *sandbox; /* NULL if the last one has ended */
    Arena arena;      /* of the job and the sandbox */
    Buffer streams[CHANNEL_OUT + 1];
    size_t received;
};

bool session_has_language(const char *language) {
    return str_in(str_of(language), "python javascript");
}

static void collect(void *context, StepKind step, int stream, Str bytes) {
    Session *session = context;
    (void)step;
    session->received += bytes.size;
    if (session->streams[stream].arena)
        buffer_add(&session->streams[stream], bytes);
}

/* With NULL, what comes is dropped. */
static void collect_into(Session *session, Arena *arena) {
    for (size_t i = 0; i < COUNT(session->streams); i++)
        session->streams[i] = (Buffer){.arena = arena};
}

static ReplyState read_reply(RunResult *out, Session *session) {
    enum { EXIT_CODE, CPU_SECONDS, PEAK_BYTES, SIZE, FIELDS };
    Str reply = buffer_str(&session->streams[CHANNEL_OUT]);
    size_t head = str_find(reply, "\n");
    double fields[FIELDS];
    char *end = (char *)reply.data;
    if (head == reply.size)
        return REPLY_PENDING;
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = strtod(end, &end);
    double size = (double)(reply.size - head - 1);
    if (head == 0 || end != reply.data + head || !(size <= fields[SIZE]))
        return REPLY_GARBLED;
    out->reply = str_from(reply, head + 1);
    out->ending = (Ending){(int)fmax(0, fmin(fields[EXIT_CODE], 255)),
                           0,
                           LIMIT_NONE,
                           {0, fields[CPU_SECONDS], fields[PEAK_BYTES], NAN}};
    return size < fields[SIZE] ? REPLY_PENDING : REPLY_WHOLE;
}

static ReplyState await_reply(RunResult *out, Session *session, double seconds, CancelCheck cancel) {
    double now = clock_seconds(), deadline = now + seconds, next_check = now + CHECK_SECONDS;
    while (now < deadline) {
        bool is_alive = sandbox_advance(session->sandbox, fmin(deadline - now + 0.001, CHECK_SECONDS));
        ReplyState state = is_alive ? read_reply(out, session) : REPLY_NEVER;
        if (state != REPLY_PENDING)
            return state;
        now = clock_seconds();
        if (now < next_check)
            continue;
        next_check = now + CHECK_SECONDS;
        if (cancel.is_given_up && cancel.is_given_up(cancel.context))
            break;
    }
    return REPLY_PENDING;
}

/* The result's own texts are gone afterwards, but for its message. */
static RunResult end_interpreter(Session *session, Arena *arena) {
    sandbox_stop(session->sandbox);
    RunResult ended = sandbox_finish(session->sandbox);
    RunResult kept = {ended.status, ended.message ? str_copy(arena, str_of(ended.message)) : NULL,
                      ended.ending, .backend = ended.backend, .enforced = ended.enforced};
    session->sandbox = NULL;
    arena_free(&session->arena);
    return kept;
}

static bool start_interpreter(Session *session, Error *err) {
    Source source = session->is_python ? (Source){"python", "snippet.py", str_of(embedded_session_py)}
                                       : (Source){"javascript", "snippet.cjs", str_of(embedded_session_cjs)};
    Job *job = &session->job;
    *job = session->base;
    job->has_channel = true;
    job->steps[STEP_RUN].limits.of[LIMIT_TIME] = LIFETIME_SECONDS;
    job->steps[STEP_RUN].limits.of[LIMIT_CPU] = 0;
    source.arguments = (StringList){&session->project, session->project != NULL};
    if ((session->project && !job_add_mount(job, session->project, &session->arena, err)) ||
        !job_set_source(job, &source, &session->arena, err))
        return false;
    Arena scratch = {0};
    RunResult ready = {0};
    collect_into(session, &scratch);
    session->sandbox = sandbox_start(job, (RunObserver){-1, collect, .context = session}, &session->arena);
    if (await_reply(&ready, session, START_SECONDS, (CancelCheck){0}) != REPLY_WHOLE) {
        const char *cause = end_interpreter(session, &scratch).message;
        error_set(err, "the interpreter did not start: %s %s", cause ? cause : "it ended.",
                  buffer_str(&session->streams[STDERR_FILENO]).data);
    }
    collect_into(session, NULL);
    arena_free(&scratch);
    return session->sandbox != NULL;
}

Session *session_open(const Job *base, const char *language, const char *project, Error *err) {
    Session *session = memory_zeroed(1, sizeof *session);
    session->base = *base;
    session->project = project;
    session->is_python = strcmp(language, "python") == 0;
    if (start_interpreter(session, err))
        return session;
    session_close(session);
    return NULL;
}

/* Takes in what has come since the last call, which may be the interpreter's end. */
static bool has_survived(Session *session) {
    size_t before = 0;
    do {
        before = session->received;
        if (!sandbox_advance(session->sandbox, 0))
            return false;
    } while (session->received != before);
    return session->streams[CHANNEL_OUT].size == 0;
}

/* What a call leaves running may use no more processor time than the call itself could have. */
static void renew_limits(Session *session, Limits limits) {
    if (limits.of[LIMIT_CPU] == 0)
        limits.of[LIMIT_CPU] = (session->base.steps[STEP_RUN].limits.of[LIMIT_TIME] + 2 * INTERRUPT_SECONDS) *
                               (double)system_cores();
    sandbox_renew_limits(session->sandbox, &limits);
}

static void judge(SessionResult *result, const Session *session, const Limits *limits, Arena *arena) {
    Job job = session->base;
    job.steps[STEP_RUN].limits = *limits;
    if (result->run.status != STATUS_SANDBOX_ERROR)
        result_judge(&result->run, &job, STEP_RUN, arena);
}

static void run_code(SessionResult *result, Session *session, const Limits *limits, CancelCheck cancel,
                     Arena *arena) {
    RunResult *run = &result->run;
    double started = clock_seconds();
    run->backend = sandbox_so_far(session->sandbox)->backend;
    run->enforced = sandbox_so_far(session->sandbox)->enforced;
    ReplyState state = await_reply(run, session, limits->of[LIMIT_TIME], cancel);
    bool is_late = state == REPLY_PENDING;
    /* On a busy machine the first may come before the code has begun, and be ignored. */
    for (int sent = 0; state == REPLY_PENDING && sent < INTERRUPTS; sent++) {
        sandbox_interrupt(session->sandbox);
        state = await_reply(run, session, INTERRUPT_SECONDS / INTERRUPTS, (CancelCheck){0});
    }
    if (state != REPLY_WHOLE) {
        *run = end_interpreter(session, arena);
        run->ending.usage.cpu_seconds = NAN; /* that of all its calls together */
        result->restarted = true;
    }
    run->ending.usage.wall_seconds = clock_seconds() - started;
    if (is_late && run->ending.exceeded == LIMIT_NONE)
        run->ending.exceeded = LIMIT_TIME;
    judge(result, session, limits, arena);
}

static bool revive(SessionResult *result, Session *session, Arena *arena) {
    Error err;
    collect_into(session, arena);
    if (session->sandbox && has_survived(session))
        return true;
    if (session->sandbox) {
        end_interpreter(session, arena);
        result->restarted = true;
    }
    bool is_started = start_interpreter(session, &err);
    collect_into(session, arena);
    if (!is_started)
        result->run = (RunResult){STATUS_SANDBOX_ERROR, str_copy(arena, str_of(err.message)),
                                  .ending.exceeded = LIMIT_NONE};
    return is_started;
}

SessionResult session_call(Session *session, Str code, const Limits *limits, CancelCheck cancel,
                           Arena *arena) {
    const Limits *own = &session->base.steps[STEP_RUN].limits;
    SessionResult result = {0};
    if (revive(&result, session, arena)) {
        renew_limits(session, *limits);
        sandbox_send(session->sandbox, str_of(arena_printf(arena, "%zu\n%.*s", code.size, STR_ARG(code))));
        run_code(&result, session, limits, cancel, arena);
    }
    if (session->sandbox && limits->of[LIMIT_MEMORY] + limits->of[LIMIT_PROCESSES] <
                                own->of[LIMIT_MEMORY] + own->of[LIMIT_PROCESSES]) {
        renew_limits(session, *own);
        sandbox_advance(session->sandbox, 0);
    }
    result.run.output = buffer_str(&session->streams[STDOUT_FILENO]);
    result.run.errors = buffer_str(&session->streams[STDERR_FILENO]);
    result.run.compile_output = str_of("");
    collect_into(session, NULL);
    return result;
}

void session_stop(Session *session) {
    if (session->sandbox)
        sandbox_stop(session->sandbox);
}

void session_close(Session *session) {
    Arena scratch = {0};
    if (!session)
        return;
    if (session->sandbox)
        end_interpreter(session, &scratch);
    arena_free(&scratch);
    arena_free(&session->arena);
    free(session);
}
