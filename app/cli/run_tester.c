#include "app/cli/run_job.h"
#include "app/cli/run_limits.h"
#include "app/cli/tester.h"
#include "runner/suite/suite.h"

bool tester_open(Tester *out, const Arguments *arguments, Error *err) {
    Job job;
    if (!run_job_read(&job, arguments, err))
        return false;
    if (job.backend == BACKEND_NONE)
        return fail(err,
                    "tests never run outside the sandbox, so --backend takes only native or container here");
    job.steps[STEP_RUN].limits = suite_limits;
    if (!read_limit_flags(&job.steps[STEP_RUN].limits, arguments, err))
        return false;
    *out = sandbox_tester(job, arguments->operands, arguments->arena);
    return true;
}
