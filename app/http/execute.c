#include <errno.h>
#include <unistd.h>

#include "app/http/routes.h"
#include "base/system.h"
#include "runner/sandbox/call.h"
#include "runner/sandbox/runtime.h"
#include "runner/sandbox/sandbox.h"

#define CHECK_SECONDS 0.05

void reply_with_run(Exchange *exchange, const Job *job, int input) {
    Sandbox *sandbox = sandbox_start(job, (RunObserver){.input = input}, &exchange->arena);
    while (sandbox_advance(sandbox, CHECK_SECONDS) && !exchange_is_given_up(exchange))
        continue;
    sandbox_stop(sandbox);
    RunResult result = sandbox_finish(sandbox);
    if (exchange->reply.status)
        return;
    JsonText text;
    result_write_json(reply_open(&text), &result);
    if (job->has_channel)
        result_write_value(&text.writer, &result);
    reply_close(exchange, HTTP_OK, &text);
    exchange->run_status = result.status;
}

static void run_with_input(Exchange *exchange, const Job *job, Str text) {
    int input = system_scratch_file();
    if (input >= 0 && pwrite(input, text.data, text.size, 0) == (ssize_t)text.size)
        reply_with_run(exchange, job, input);
    else
        reply_error(exchange, HTTP_FAILED, "cannot hold the standard input: %s", strerror(errno));
    if (input >= 0)
        close(input);
}

bool answer_execute(Exchange *exchange, Error *err) {
    Job job = exchange->server->options->job;
    const char *language = NULL, *code = NULL, *input = "";
    if (!body_string(&language, exchange->json, "language", true, err) ||
        !body_string(&code, exchange->json, "code", true, err) ||
        !body_string(&input, exchange->json, "stdin", false, err) ||
        !body_limits(&job.steps[STEP_RUN].limits, exchange, err) ||
        !job_set_source(&job, &(Source){language, NULL, str_of(code)}, &exchange->arena, err))
        return false;
    if (*input)
        run_with_input(exchange, &job, str_of(input));
    else
        reply_with_run(exchange, &job, -1);
    return true;
}
