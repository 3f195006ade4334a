#include "runner/warden/watch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "runner/warden/meter.h"
#include "runner/warden/must.h"
#include "runner/warden/program.h"

#define REPORT_SECONDS 0.05

typedef struct {
    Link *link;
    Program program;
    Meter meter;
    Ending ending;
    bool has_ended;
    int child_signals;
    Queue input;
    double output_room, reply_room, next_report;
} Watch;

/* The program's own streams come first, by their numbers. */
enum { POLL_LINK_IN = STDERR_FILENO + 1, POLL_LINK_OUT, POLL_REPLIES, POLL_CHILDREN, POLL_COUNT };

static void close_stream(Watch *watch, int stream) {
    if (watch->program.streams[stream] >= 0)
        close(watch->program.streams[stream]);
    watch->program.streams[stream] = -1;
}

static void exceed(Watch *watch, Limit limit) {
    if (watch->ending.exceeded == LIMIT_NONE)
        watch->ending.exceeded = limit;
}

static void note_reaped(void *context, pid_t id, int status, const struct rusage *usage) {
    Watch *watch = context;
    meter_add_reaped(&watch->meter, usage);
    if (id != watch->program.id || watch->has_ended)
        return;
    watch->has_ended = true;
    watch->ending.usage.wall_seconds = clock_seconds() - watch->meter.started;
    watch->ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    watch->ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void reap(Watch *watch) {
    struct signalfd_siginfo ignored;
    while (read(watch->child_signals, &ignored, sizeof ignored) > 0)
        continue;
    int status = 0;
    struct rusage usage;
    for (pid_t id; (id = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0;)
        note_reaped(watch, id, status, &usage);
}

/* False if there was nothing to pass on. */
static bool pass_output(Watch *watch, int stream) {
    static char chunk[WIRE_CHUNK];
    ssize_t got = read(watch->program.streams[stream], chunk, sizeof chunk);
    if (got == 0)
        close_stream(watch, stream);
    if (got <= 0)
        return false;
    size_t kept = min_size((size_t)got, (size_t)watch->output_room);
    watch->output_room -= (double)kept;
    wire_put(&watch->link->outgoing, WIRE_OUTPUT, (uint32_t)stream, (Str){chunk, kept});
    if (kept < (size_t)got)
        exceed(watch, LIMIT_OUTPUT);
    return kept == (size_t)got;
}

/* What was printed before a reply goes first, so that the reply marks its end. */
static bool pass_reply(Watch *watch) {
    static char chunk[WIRE_CHUNK];
    ssize_t got = read(watch->program.replies, chunk, sizeof chunk);
    if (got == 0) {
        close(watch->program.replies);
        watch->program.replies = -1;
    }
    if (got <= 0)
        return false;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        while (pass_output(watch, stream))
            continue;
    watch->reply_room -= (double)got;
    watch->meter.is_resting = true;
    if (watch->reply_room < 0)
        exceed(watch, LIMIT_OUTPUT);
    if (watch->ending.exceeded == LIMIT_NONE)
        wire_put(&watch->link->outgoing, WIRE_OUTPUT, CHANNEL_OUT, (Str){chunk, (size_t)got});
    return watch->ending.exceeded == LIMIT_NONE;
}

static void pass_input(Watch *watch) {
    Str pending = queue_pending(&watch->input);
    ssize_t sent = write(watch->program.streams[STDIN_FILENO], pending.data, pending.size);
    watch->meter.is_resting = false;
    if (sent < 0 && errno != EAGAIN)
        close_stream(watch, STDIN_FILENO);
    watch->input.taken += sent > 0 ? (size_t)sent : 0;
    if (queue_pending(&watch->input).size)
        return;
    watch->input.taken = watch->input.bytes.size = 0;
    if (watch->program.replies < 0)
        wire_put(&watch->link->outgoing, WIRE_WANTS_INPUT, 0, (Str){0});
}

static void renew_limits(Watch *watch, const Limits *limits) {
    meter_renew(&watch->meter, limits);
    watch->output_room = watch->meter.limits->of[LIMIT_OUTPUT];
    watch->reply_room = CHANNEL_REPLY_LIMIT;
}

static void take_messages(Watch *watch) {
    link_receive(watch->link);
    for (Message message; wire_take(&message, &watch->link->incoming);) {
        Limits limits;
        if (message.type == WIRE_INTERRUPT)
            kill(-watch->program.id, SIGINT);
        else if (message.type == WIRE_LIMITS && wire_read_struct(&limits, sizeof limits, &message))
            renew_limits(watch, &limits);
        else if (message.type != WIRE_INPUT)
            give_up("the warden was sent a message that it does not know");
        else if (message.body.size)
            buffer_add(&watch->input.bytes, message.body);
        else
            close_stream(watch, STDIN_FILENO);
    }
}

static void wait_for_events(Watch *watch, struct pollfd events[POLL_COUNT]) {
    const int *streams = watch->program.streams;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        events[stream] = (struct pollfd){link_is_behind(watch->link) ? -1 : streams[stream], POLLIN};
    events[STDIN_FILENO] =
        (struct pollfd){queue_pending(&watch->input).size ? streams[STDIN_FILENO] : -1, POLLOUT};
    events[POLL_LINK_IN] = (struct pollfd){STDIN_FILENO, POLLIN};
    events[POLL_LINK_OUT] =
        (struct pollfd){queue_pending(&watch->link->outgoing).size ? STDOUT_FILENO : -1, POLLOUT};
    events[POLL_REPLIES] = (struct pollfd){watch->program.replies, POLLIN};
    events[POLL_CHILDREN] = (struct pollfd){watch->child_signals, POLLIN};
    if (poll(events, POLL_COUNT, (int)(meter_pause(&watch->meter) * 1000) + 1) < 0 && errno != EINTR)
        must(-1, "watch", "the program");
}

static void serve(Watch *watch) {
    struct pollfd events[POLL_COUNT];
    wait_for_events(watch, events);
    if (events[STDIN_FILENO].revents)
        pass_input(watch);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (events[stream].revents)
            pass_output(watch, stream);
    if (events[POLL_REPLIES].revents)
        pass_reply(watch);
    if (events[POLL_LINK_IN].revents)
        take_messages(watch);
    if (events[POLL_CHILDREN].revents)
        reap(watch);
}

static void measure(Watch *watch) {
    exceed(watch, meter_check(&watch->meter));
    const Usage *now = &watch->meter.now;
    /* Nobody reads from a session between its calls. */
    if (watch->program.replies < 0 && now->processes > 0 && now->wall_seconds >= watch->next_report &&
        !link_is_behind(watch->link)) {
        wire_put(&watch->link->outgoing, WIRE_SAMPLE, 0, WIRE_STRUCT(*now));
        watch->next_report = now->wall_seconds + REPORT_SECONDS;
    }
}

static void finish(Watch *watch) {
    census_kill_all(note_reaped, watch);
    while (watch->program.replies >= 0 && pass_reply(watch))
        continue;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        while (pass_output(watch, stream))
            continue;
        close_stream(watch, stream);
    }
    close_stream(watch, STDIN_FILENO);
    close(watch->child_signals);
    meter_finish(&watch->meter, &watch->ending);
    wire_put(&watch->link->outgoing, WIRE_ENDED, 0, WIRE_STRUCT(watch->ending));
}

static int open_child_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    sigprocmask(SIG_BLOCK, &set, NULL);
    return must(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK), "watch", "for processes that end");
}

bool watch_step(const Plan *plan, StepKind step, const Counters *counters, Link *link, Arena *arena) {
    Watch watch = {.link = link,
                   .ending.exceeded = LIMIT_NONE,
                   .child_signals = open_child_signals(),
                   .input.bytes.arena = arena,
                   .reply_room = CHANNEL_REPLY_LIMIT,
                   .output_room = plan->settings.limits[step].of[LIMIT_OUTPUT]};
    meter_start(&watch.meter, plan, step, counters);
    watch.program = program_start(plan, step, counters, arena);
    wire_put(&link->outgoing, WIRE_STARTED, step, (Str){0});
    if (step == STEP_RUN)
        wire_put(&link->outgoing, WIRE_WANTS_INPUT, 0, (Str){0});
    else
        close_stream(&watch, STDIN_FILENO);
    while (!watch.has_ended && watch.ending.exceeded == LIMIT_NONE && !link->is_closed) {
        link_send(link);
        serve(&watch);
        if (!watch.has_ended)
            measure(&watch);
    }
    finish(&watch);
    return watch.ending.exceeded == LIMIT_NONE && !watch.ending.signal && !watch.ending.exit_code;
}
